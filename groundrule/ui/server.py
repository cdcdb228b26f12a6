"""The playground over HTTP. It serves three fixed files, and answers only a page of its own."""

import json
import socket
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import asdict
from importlib.resources import files
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from groundrule import GroundruleError, Message
from groundrule.ui.playground import Draft, Event, Playground

_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 2**21  # bytes
_SHUTDOWN_SECONDS = 1
_FILES = {
    "/": ("index.html", "text/html"),
    "/app.js": ("app.js", "text/javascript"),
    "/app.css": ("app.css", "text/css"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

Endpoint = Callable[[Request], Awaitable[Response]]


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise GroundruleError(f"can't listen on port {port}: choose another with --port") from error


def serve(playground: Playground, listener: socket.socket) -> None:
    """Until it is interrupted."""
    build_server(playground).run([listener])


def build_server(playground: Playground) -> uvicorn.Server:
    async def status(_: Request) -> Response:
        return JSONResponse(playground.status(), headers=_HEADERS)

    def ask(body: Any) -> Iterable[Event]:
        messages = [Message(role, text) for role, text in body["messages"]]
        return playground.ask(messages, Draft(**body["policy"]), body["user"], body["compare"])

    def rules(body: Any) -> Iterable[Event]:
        return playground.rules(Draft(**body["policy"]))

    def correct(body: Any) -> Iterable[Event]:
        return [{"policy": asdict(Draft(**body["policy"]).corrected(body["example"], body["is_allowed"]))}]

    routes = [Route(path, _file(*file)) for path, file in _FILES.items()]
    routes.append(Route("/status", status))
    routes += [Route(f"/{action.__name__}", _events(action), methods=["POST"]) for action in (ask, rules, correct)]
    # Another site can point its own name at this machine, but it can't send our name as the host.
    own_host = Middleware(TrustedHostMiddleware, allowed_hosts=[_LOOPBACK, "localhost"])
    app = Starlette(routes=routes, middleware=[own_host])
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=_SHUTDOWN_SECONDS))


def _file(name: str, media_type: str) -> Endpoint:
    content = files(__package__).joinpath("static", name).read_bytes()

    async def endpoint(_: Request) -> Response:
        return Response(content, headers=_HEADERS, media_type=media_type)

    return endpoint


def _events(action: Callable[[Any], Iterable[Event]]) -> Endpoint:
    """JSON in, and a line of JSON out for each event. A browser lets no other site post JSON here."""

    async def endpoint(request: Request) -> Response:
        if request.headers.get("content-type") != "application/json":
            return JSONResponse({"error": "the request must be JSON"}, 415, _HEADERS)
        if int(request.headers.get("content-length", _LARGEST_REQUEST)) >= _LARGEST_REQUEST:
            return JSONResponse({"error": "the conversation is too long: start a new one"}, 413, _HEADERS)
        try:
            events = action(await request.json())
        except (KeyError, TypeError, ValueError) as error:
            return JSONResponse({"error": str(error)}, 400, _HEADERS)
        lines = (json.dumps(event) + "\n" for event in events)
        return StreamingResponse(lines, headers=_HEADERS, media_type="application/x-ndjson")

    return endpoint
