"""The connection to an OpenAI-compatible server, and its faults in plain words."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from groundrule.errors import GroundruleError, ServerError
from groundrule.files import is_url

_TIMEOUT = 120.0
_RETRIES = 2
_MOST_MODELS_NAMED = 10
_LONGEST_DETAIL = 500
_NO_LIST = (401, 403, 404, 405)  # a key may be good for chat alone
_NO_KEY = "none"
_PLAIN_HEADERS = ("accept", "accept-encoding", "connection", "content-length", "content-type")
_STATUSES = {
    401: "refused the API key",
    403: "refused the API key, or this use of it",
    404: "has no such path or model (a URL usually ends in /v1)",
    429: "is overloaded",
    503: "is overloaded or starting",
}


def public(url: str) -> str:
    """A URL less the parts that may hold a secret."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2]
    return parts._replace(netloc=host, query="").geturl()


class Connection:
    """A client for one server. Threads may share one.

    Args:
        url: The server's address. It may end in `#` and a model's name, if the server has several.
        api_key: The server's key. The default is the variable GROUNDRULE_API_KEY.
        timeout: How many seconds the server may stay silent.
        max_retries: How many times a failed request is sent again.
    """

    def __init__(
        self,
        url: str,
        api_key: str | None = None,
        timeout: float | None = None,
        max_retries: int | None = None,
    ) -> None:
        if not is_url(url) or "@" in url.partition("#")[0] or "?" in url:
            raise GroundruleError("a server's URL begins with http:// or https://, and its key goes in api_key=")
        try:
            import openai
        except ImportError as error:
            raise GroundruleError('a server needs the "server" extra: pip install ".[server]" in a clone') from error
        self.url, _, self._wanted = url.partition("#")
        self._key = (api_key or os.environ.get("GROUNDRULE_API_KEY", "")).strip()
        self._timeout = timeout or _TIMEOUT
        if max_retries is None:
            max_retries = _RETRIES
        hooks = {"request": [self._own_headers_only]}
        self.client = openai.OpenAI(
            base_url=self.url,
            api_key=self._key or _NO_KEY,
            timeout=self._timeout,
            max_retries=max_retries,
            http_client=openai.DefaultHttpx2Client(event_hooks=hooks),
        )

    def _own_headers_only(self, request: Any) -> None:
        """The client adds headers from OPENAI_* variables: another provider's credentials."""
        for name in list(request.headers):
            if name.lower() not in _PLAIN_HEADERS:
                del request.headers[name]
        request.headers["User-Agent"] = "groundrule"
        request.headers["Host"] = request.url.netloc.decode()
        if request.url.host == urlsplit(self.url).hostname:  # a redirect may lead elsewhere
            request.headers["Authorization"] = f"Bearer {self._key or _NO_KEY}"

    @cached_property
    def name(self) -> str:
        """The name of the model to ask for."""
        return self._wanted or str(self._card.id)

    @cached_property
    def cards(self) -> list[Any]:
        """The server's list of models."""
        with self.faults():
            return list(self.client.models.list())

    @cached_property
    def vllm_card(self) -> Any:
        """The entry of the model's weights if the server is vLLM, or else None. A LoRA adapter's are its parent's."""
        try:
            card = self._card
        except ServerError as error:
            if self._wanted and error.status in _NO_LIST:
                return None
            raise
        except GroundruleError:
            if self._wanted:  # a provider may know a model by more names than it lists
                return None
            raise
        for other in self.cards:
            if other.id == getattr(card, "parent", None):
                card = other
        if getattr(card, "max_model_len", None) and getattr(card, "owned_by", None) in (None, "vllm"):
            return card
        return None

    @property
    def _card(self) -> Any:
        cards = self.cards
        chosen = []
        for card in cards:
            if self._wanted in ("", card.id):
                chosen.append(card)
        if len(chosen) != 1:
            names = ", ".join(card.id for card in cards[:_MOST_MODELS_NAMED])
            problem = f"{self.url} serves {names or 'no model'}"
            raise GroundruleError(f"{problem}: end the URL with # and the name of one")
        return chosen[0]

    def fault(self, what: str, detail: str = "", status: int | None = None) -> ServerError:
        """An error that says what the server did, with the key masked in `detail`."""
        if self._key:
            detail = detail.replace(self._key, "***")
        detail = f"{self.url} {detail[:_LONGEST_DETAIL]}".strip()
        return ServerError(f"the server {what}", detail, status)

    @contextmanager
    def faults(self) -> Iterator[None]:
        """Keep the client's own errors out of tracebacks, as a server may quote the key in one."""
        import httpx2
        import openai

        try:
            yield
        except openai.APITimeoutError, httpx2.TimeoutException:
            fault = self.fault(f"sent nothing for {self._timeout:g} seconds")
        except openai.APIConnectionError:
            fault = self.fault("can't be reached, or closed the connection")
        except httpx2.TransportError:
            fault = self.fault("cut off its reply")
        except openai.APIStatusError as error:
            what = _STATUSES.get(error.status_code, f"gave status {error.status_code}")
            fault = self.fault(what, error.message, error.status_code)
        except openai.APIError as error:
            fault = self.fault("failed during its reply", error.message)
        except GroundruleError:
            raise
        except (ValueError, AttributeError, TypeError, LookupError) as error:
            fault = self.fault("gave a reply that can't be read", type(error).__name__)
        else:
            return
        raise fault from None
