"""Text to vectors."""

import threading
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, Protocol

from numpy.typing import ArrayLike

from groundrule import defaults
from groundrule.types import Passage


def embedded_text(passage: Passage) -> str:
    return f"{passage.heading}\n{passage.text}".lstrip("\n")


class Embedder(Protocol):
    """`name` is stored with an index, so that it is never searched with another embedder's vectors."""

    @property
    def name(self) -> str: ...

    def embed(self, texts: Sequence[str], *, query: bool = False) -> ArrayLike: ...


class SentenceEmbedder:
    """A sentence-transformers model, loaded on first use."""

    _lock = threading.Lock()  # it sets its tokenizer's padding on each call

    def __init__(self, name: str = defaults.EMBEDDER) -> None:
        self.name = name

    @property
    def _model(self) -> Any:
        from groundrule.runtime.loading import load_embedder  # imported late: other embedders need no torch

        return load_embedder(self.name)

    def embed(self, texts: Sequence[str], *, query: bool = False) -> ArrayLike:
        from groundrule.runtime.machine import computing, release_workers

        encode = self._model.encode_query if query else self._model.encode_document
        # Documents may take minutes, and answers mustn't wait for them.
        with self._lock, computing() if query else nullcontext():
            vectors: ArrayLike = encode(list(texts), show_progress_bar=False)
        release_workers()
        return vectors

    def share_of_window(self, text: str) -> float:
        """How much of what the model can read at once this text takes."""
        with self._lock:
            tokens = self._model.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"]
        return len(tokens) / (int(self._model.max_seq_length) - 2)
