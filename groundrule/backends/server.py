"""The model at a URL: guided if the server allows that, and otherwise a chat model."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from groundrule.backends.base import Backend, Capabilities
from groundrule.backends.chat_model import CHAT_MODEL
from groundrule.backends.openai import ChatServer
from groundrule.errors import GroundruleError, UnguidedError
from groundrule.forking import ForkSafeLock
from groundrule.task import Task
from groundrule.types import Answer


class ServerBackend:
    """Finds out on first use what its server can do.

    Args:
        chat: The server as a chat model.
        tokenizer: For a vLLM server, if it can't be found by the model's name.
    """

    def __init__(self, chat: ChatServer, tokenizer: Any = None) -> None:
        self._chat = chat
        self._tokenizer = tokenizer
        self._choosing = ForkSafeLock()
        self._chosen: Backend | None = None
        self._why_unguided = ""

    @property
    def capabilities(self) -> Capabilities:
        if self._backend is self._chat:
            return replace(CHAT_MODEL, why_unguided=self._why_unguided)
        return self._backend.capabilities

    @property
    def model(self) -> Any:
        """A guided model's tokenizer, or else None."""
        return getattr(self._backend, "model", None)

    def generate(self, task: Task, numbers: range) -> Iterator[str | Answer | Exception]:
        try:
            yield from self._backend.generate(task, numbers)
        except UnguidedError as error:  # it comes with the first token
            if task.options.guidance != "auto":
                raise
            self._why_unguided = str(error)
            self._chosen = self._chat
            yield from self._chat.generate(task, numbers)

    @property
    def _backend(self) -> Backend:
        with self._choosing.lock:
            self._chosen = self._chosen or self._choose()
            return self._chosen

    def _choose(self) -> Backend:
        connection = self._chat.connection
        if not connection.vllm_card:
            self._why_unguided = f"{connection.url} isn't a vLLM server"
            return self._chat

        # Imported late, since they load torch.
        from groundrule.backends.guided import GuidedBackend
        from groundrule.backends.vllm.client import ServedModel

        try:
            return GuidedBackend(ServedModel(connection, self._tokenizer))
        except GroundruleError as error:
            if self._tokenizer is not None:
                raise
            self._why_unguided = str(error)
            return self._chat
