"""Running a small encoder over pairs of texts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from groundrule.background import stop_if_cancelled
from groundrule.runtime.bert import Bert
from groundrule.runtime.loading import load_network, load_tokenizer, plain_codec
from groundrule.runtime.machine import batches, computing
from groundrule.text import Span

_WINDOW = 512
_BATCH_TOKENS = 512


@dataclass(frozen=True)
class Piece:
    """One window of a pair. The long text's tokens begin at position `first`, and `offsets` places them in it."""

    pair: int
    ids: list[int]
    type_ids: list[int]
    first: int
    offsets: list[Span]


class PairEncoder:
    """A model that reads two texts together. A pair that overflows the window is read in overlapping pieces."""

    def __init__(self, auto_class: Any, name: str) -> None:
        self._bert = Bert(load_network(auto_class, name, dtype=torch.float16))
        self._codec = plain_codec(load_tokenizer(name))
        self._codec.encode_special_tokens = True  # a "[SEP]" in a document is text

    def read(self, pairs: Sequence[tuple[str, str]]) -> Iterator[tuple[Piece, torch.Tensor]]:
        """Yield each piece with the model's logits for it. A pair's text is read in full, and of its query the end."""
        pieces = [piece for number, pair in enumerate(pairs) for piece in self._pieces(number, *pair)]
        for batch in batches(pieces, lambda piece: len(piece.ids), _BATCH_TOKENS):
            stop_if_cancelled()
            with computing():
                logits = self._bert.run([piece.ids for piece in batch], [piece.type_ids for piece in batch])
            yield from zip(batch, logits, strict=True)

    def _pieces(self, number: int, question: str, body: str) -> Iterator[Piece]:
        query, text = (self._codec.encode(each, add_special_tokens=False) for each in (question, body))
        if len(query) > _WINDOW // 2:
            query = self._codec.encode(question[query.offsets[-_WINDOW // 2][0] :], add_special_tokens=False)
        text.truncate(_WINDOW - len(query) - 4, stride=64)
        for window in (text, *text.overflowing):
            joined = self._codec.post_process(query, window)
            ordinary = [at for at, special in enumerate(joined.special_tokens_mask) if not special]
            first = ordinary[len(query)] if len(window) else 0
            yield Piece(number, joined.ids, joined.type_ids, first, window.offsets)
