"""Peers that run in environments of their own, against a loopback server for the same models."""

import json
import os
import subprocess
import threading
from collections.abc import Callable
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from groundrule import Grad, Message, Options, Task, defaults


@cache
def serve(generator: str, max_tokens: int) -> str:
    """The chat endpoint of OpenAI's API over our own engine with no guidance, which is the fastest one here."""
    models = {"generator": (Grad(generator), max_tokens), "checker": (Grad(defaults.JUDGE), 1)}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            messages = [Message(each["role"], each["content"]) for each in request["messages"]]
            grad, most = models[request["model"]]
            options = Options("off", max_tokens=most, temperature=request.get("temperature") or 0)
            *_, answer = grad.pipeline.backend.generate(Task(messages, options=options), range(1))
            choice = {"index": 0, "message": {"role": "assistant", "content": answer.text}, "finish_reason": "stop"}
            usage = dict.fromkeys(("prompt_tokens", "completion_tokens", "total_tokens"), 0)
            reply = {"id": "0", "object": "chat.completion", "created": 0, "model": request["model"]}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply | {"choices": [choice], "usage": usage}).encode())

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/v1"


def start(python: Path, script: str, url: str) -> Callable[..., dict]:
    """Run one of this folder's scripts, which turns each line of JSON into one line of JSON."""
    offline = {"NEMO_GUARDRAILS_NO_USAGE_STATS": "1", "DO_NOT_TRACK": "1"}
    command = [python, Path(__file__).with_name(script), url]
    worker = subprocess.Popen(command, stdin=-1, stdout=-1, text=True, env=os.environ | offline)

    def ask(**request):
        print(json.dumps(request), file=worker.stdin, flush=True)
        return json.loads(worker.stdout.readline())

    return ask
