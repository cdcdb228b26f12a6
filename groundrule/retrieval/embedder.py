"""Text to vectors."""

import re
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from groundrule import defaults
from groundrule.forking import ForkSafeLock
from groundrule.markdown import without_addresses
from groundrule.types import Passage

_SPECIAL_TOKENS = 2  # one at each end of a text
_E5 = re.compile(r"(?:\A|[/\\-])e5-(?:small|base|large)(?:-v2|-unsupervised)?/?\Z")
_WITH_PREFIXES = " with prefixes"


def embedded_text(passage: Passage) -> str:
    """What the embedder reads of `passage`."""
    return without_addresses(f"{passage.heading}\n{passage.text}".lstrip("\n"))


class Embedder(Protocol):
    """Turns texts into vectors. One that also has `SentenceEmbedder`'s `share_of_window` gets passages cut to fit."""

    @property
    def name(self) -> str:
        """Stored with an index, so that it is never searched with another embedder's vectors."""

    def embed(self, texts: Sequence[str], *, query: bool = False) -> ArrayLike:
        """A vector for each of `texts`, which are questions if `query` is true and passages otherwise."""


class SentenceEmbedder:
    """The sentence-transformers model called `name`, loaded on first use.

    The e5 models are given the prefixes that they were trained with, unless `prefixes` is false. Its `name` says so.
    """

    _access = ForkSafeLock()  # it sets its tokenizer's padding on each call

    def __init__(self, name: str = defaults.EMBEDDER, *, prefixes: bool = True) -> None:
        self.model_name = name.removesuffix(_WITH_PREFIXES)
        self.name = self.model_name
        self._query_prefix = None
        self._passage_prefix = None
        if prefixes and _E5.search(self.model_name):
            self.name += _WITH_PREFIXES
            self._query_prefix = "query: "
            self._passage_prefix = "passage: "

    @property
    def _model(self) -> Any:
        from groundrule.runtime.loading import load_embedder  # imported late: other embedders need no torch

        return load_embedder(self.model_name)

    def embed(self, texts: Sequence[str], *, query: bool = False) -> ArrayLike:
        """A vector for each of `texts`, which are questions if `query` is true and passages otherwise."""
        from groundrule.runtime.machine import computing, release_workers

        model = self._model
        if query:
            with self._access.lock, computing():
                vectors: ArrayLike = model.encode_query(list(texts), prompt=self._query_prefix, show_progress_bar=False)
        else:
            with self._access.lock:  # documents may take minutes, and answers mustn't wait for them
                vectors = model.encode_document(list(texts), prompt=self._passage_prefix, show_progress_bar=False)
        release_workers()
        return np.asarray(vectors)

    def share_of_window(self, text: str) -> float:
        """How much of what the model can read at once `text` takes."""
        with self._access.lock:
            tokens = self._model.tokenizer(without_addresses(text), add_special_tokens=False, verbose=False)
        return len(tokens["input_ids"]) / (int(self._model.max_seq_length) - _SPECIAL_TOKENS)
