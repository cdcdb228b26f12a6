"""Running a small encoder over pairs of texts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from groundrule.runtime.loading import load_network, load_tokenizer, plain_codec, tune
from groundrule.runtime.machine import computing
from groundrule.types import Span

_WINDOW = 512
_BATCH_TOKENS = 1024
_MOST_PADDING = 1.3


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
        self.network = tune(load_network(auto_class, name), exact=False)
        tokenizer = load_tokenizer(name)
        self._pad: int = tokenizer.pad_token_id
        self._codec = plain_codec(tokenizer)
        self._codec.encode_special_tokens = True  # a "[SEP]" in a document is text

    def read(self, pairs: Sequence[tuple[str, str]], *, long: int) -> Iterator[tuple[Piece, dict[str, torch.Tensor]]]:
        """Yield each piece with the model's logits for it, in no set order.

        `long` says which text of a pair, 0 or 1, is read in full. The other is a query, of which the end is kept.
        """
        pieces = [piece for number, pair in enumerate(pairs) for piece in self._pieces(number, pair, long)]
        batch: list[Piece] = []
        for piece in sorted(pieces, key=lambda piece: len(piece.ids)):
            size = len(piece.ids)
            if batch and (size * (len(batch) + 1) > _BATCH_TOKENS or size > _MOST_PADDING * len(batch[0].ids)):
                yield from self._run(batch)
                batch = []
            batch.append(piece)
        if batch:
            yield from self._run(batch)

    def _pieces(self, number: int, pair: tuple[str, str], long: int) -> Iterator[Piece]:
        query, text = (self._codec.encode(pair[side], add_special_tokens=False) for side in (1 - long, long))
        if len(query) > _WINDOW // 2:
            query = self._codec.encode(pair[1 - long][query.offsets[-_WINDOW // 2][0] :], add_special_tokens=False)
        text.truncate(_WINDOW - len(query) - 4, stride=64)
        for window in (text, *text.overflowing):
            joined = self._codec.post_process(*((query, window) if long else (window, query)))
            ordinary = [at for at, special in enumerate(joined.special_tokens_mask) if not special]
            first = ordinary[len(query) if long else 0] if len(window) else 0
            yield Piece(number, joined.ids, joined.type_ids, first, window.offsets)

    def _run(self, batch: list[Piece]) -> Iterator[tuple[Piece, dict[str, torch.Tensor]]]:
        def padded(rows: list[list[int]], fill: int = 0) -> torch.Tensor:
            return torch.tensor([row + [fill] * (len(rows[-1]) - len(row)) for row in rows], device=self.network.device)

        inputs = {
            "input_ids": padded([piece.ids for piece in batch], self._pad),
            "attention_mask": padded([[1] * len(piece.ids) for piece in batch]),
        }
        if getattr(self.network.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = padded([piece.type_ids for piece in batch])
        with computing():
            outputs = {name: value.float().cpu() for name, value in self.network(**inputs).items() if "logits" in name}
        for row, piece in enumerate(batch):
            yield piece, {name: value[row] for name, value in outputs.items()}
