"""Running a model server on this machine for as long as it is needed."""

import os
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PLUGIN = ("--logits-processors", "groundrule.integrations.vllm:GradLogitsProcessor")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def server(command: list, port: int, log: Path, health: str = "health", **environment: str) -> Iterator[str]:
    """Gives the API's URL once the server is healthy."""
    with log.open("w") as output:
        options = {"stdout": output, "stderr": output, "env": os.environ | environment, "start_new_session": True}
        process = subprocess.Popen([*map(str, command)], **options)
    try:
        while not _healthy(port, health):
            if process.poll() is not None:
                raise RuntimeError(f"{command[0]} stopped: see {log}")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _healthy(port: int, path: str) -> bool:
    with suppress(urllib.error.URLError), urllib.request.urlopen(f"http://127.0.0.1:{port}/{path}"):
        return True
    return False


def vllm(python: Path, model: str, log: Path, *options: str):
    """vLLM's CPU build. It is started as a module, since its `vllm` command looks for a package of that name."""
    port = free_port()
    command = [python, "-m", "vllm.entrypoints.openai.api_server", "--model", model, "--host", "127.0.0.1"]
    command += ["--port", port, "--max-model-len", 2048, "--enforce-eager", *options]
    private = {"VLLM_NO_USAGE_STATS": "1", "DO_NOT_TRACK": "1", "VLLM_HOST_IP": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo"}
    return server(command, port, log, VLLM_CPU_KVCACHE_SPACE="1", **private)
