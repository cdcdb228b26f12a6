"""An OpenAI-compatible server on loopback that can be made to fail. Its completions run the real plugin's steering."""

import json
import math
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from groundrule.backends.vllm import wire
from groundrule.backends.vllm.plugin import Steering


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.reply(200, {"object": "list", "data": self.server.cards})

    def do_POST(self):
        server, request = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request | {"key": self.headers["Authorization"], "headers": dict(self.headers)})
        fault = server.faults.pop(0) if server.faults else server.fault
        with suppress(OSError):
            if fault == "slow":
                server.closing.wait()
            elif fault == "not json":
                self.reply(200, "a proxy's page")
            elif fault == "speculative" and "logit_bias" in request:
                self.reply(400, {"error": {"message": "logit_bias is not supported with speculative decoding"}})
            elif isinstance(fault, int):
                self.reply(fault, {"error": {"message": f"no to {self.headers['Authorization']}"}})
            elif "messages" in request:
                self.chat(request)
            else:
                self.complete(request, fault)

    def reply(self, status, data):
        body = json.dumps(data).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "retry-after-ms": 1,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def chat(self, request):
        """`script` turns the last message into the reply, and `odds` into the chances of its first token."""
        asked = request["messages"][-1]["content"]
        choice = {"index": 0, "finish_reason": self.server.finish_reason, "logprobs": None}
        if request.get("logprobs") and self.server.odds == "refused":
            return self.reply(400, {"error": {"message": "logprobs is unsupported"}})
        if request.get("logprobs") and self.server.odds:
            top = [{"token": token, "logprob": math.log(chance)} for token, chance in self.server.odds(asked).items()]
            choice["logprobs"] = {"content": [top[0] | {"top_logprobs": top}]}
        for name, complaint in self.server.refuses.items():
            if name in request:
                return self.reply(400, {"error": {"message": complaint}})
        message = {"content": self.server.script(asked)} | self.server.extras
        if request.get("stream"):
            return self.stream(message, choice["finish_reason"])
        return self.reply(200, {"choices": [choice | {"message": message}], "usage": USAGE})

    def stream(self, message, reason):
        """The text a letter at a time, then all else, and the usage. With no `reason`, it breaks off."""
        text = message.pop("content")
        deltas = [{"content": letter} for letter in text] + [message]
        chunks = [{"choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas]
        chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]})
        chunks.append({"choices": [], "usage": USAGE})
        body = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks).encode()
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def complete(self, request, fault):
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()

        def send(data):
            event = f"data: {json.dumps(data)}\n\n".encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(event), event))

        for count, choice in enumerate(self.choices(request, fault)):
            if count == 3 and fault in ("cut", "ended", "error", "aborted"):
                last = {"error": {"error": {"message": "engine died"}}, "aborted": {"choices": [ABORTED]}}
                send(last.get(fault, {"choices": []}))
                break
            send({"choices": [choice]})
        self.close_connection = True
        self.wfile.write(b"0\r\n\r\n" * (fault != "cut"))

    def choices(self, request, fault):
        model, packed = self.server.model, request.get("vllm_xargs", {}).get(wire.KEY)
        steering = Steering(model, packed) if packed and fault != "no plugin" else lambda _, logits: logits
        for index in range(request["n"]):
            prefill, tokens, reason = model.prefill(request["prompt"]), [], None
            logits = prefill.logits[0]
            while not reason:
                logits = logits.clone()
                for token, bias in request.get("logit_bias", {}).items():
                    logits[int(token)] += bias
                tokens.append(int(steering(tokens, logits).argmax()))
                stopped = tokens[-1] in (*model.ends, *request.get("stop_token_ids", ()))
                reason = "stop" if stopped else "length" if len(tokens) == request["max_tokens"] else None
                yield {"index": index, "text": "", "token_ids": tokens[-1:], "finish_reason": reason}
                logits = model.step([tokens[-1:]], prefill.cache)[0, -1]

    def log_message(self, *_):
        pass


USAGE = {"prompt_tokens": 50, "completion_tokens": 9, "total_tokens": 59}
ABORTED = {"index": 0, "text": "", "finish_reason": "abort"}


@contextmanager
def serving(model=None, name="served"):
    """`faults` befall the next requests, and `fault` all later ones."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
    server.request_queue_size = 64
    server.server_bind()
    server.server_activate()
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    server.model, server.cards = model, [{"id": "served", "root": name, "max_model_len": 512}]
    server.requests, server.faults, server.fault, server.closing = [], [], None, threading.Event()
    server.script, server.odds, server.finish_reason = lambda _: "NO", None, "stop"
    server.extras, server.refuses = {}, {}
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
