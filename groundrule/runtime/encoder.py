"""Running a small encoder over pairs of texts."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
import transformers

from groundrule.background import stop_if_cancelled
from groundrule.errors import GroundruleError
from groundrule.runtime.bert import Bert, first_position, why_not_bert
from groundrule.runtime.loading import load_network, load_tokenizer, shared, tokenizer_backend, tune
from groundrule.runtime.machine import batches, computing
from groundrule.runtime.packing import compute_dtype
from groundrule.text import Span

_log = logging.getLogger(__name__)

_LONGEST_WINDOW = 512
_OVERLAP_SHARE = 1 / 8  # of a window, that the next one reads again
_SPECIAL_TOKENS = 4  # the most that a tokenizer puts around a pair
_BATCH_TOKENS = 512


@dataclass(frozen=True)
class Piece:
    """One window of a pair.

    Args:
        pair: The pair's index among those that were read.
        ids: The tokens of the query and of this window of the text, with the special ones.
        type_ids: Their token types.
        first: The position in `ids` where the text begins.
        offsets: The characters of the text that each of its tokens here covers.
    """

    pair: int
    ids: list[int]
    type_ids: list[int]
    first: int
    offsets: list[Span]


class StockEncoder:
    """Gives what `Bert` does for any architecture, through transformers' own forward pass.

    Args:
        network: A model with a sequence-classification or a question-answering head.
        takes_type_ids: Whether its tokenizer would give it token types.
    """

    def __init__(self, network: Any, takes_type_ids: bool) -> None:
        words = network.get_input_embeddings()
        table = words.weight.data
        self._network = tune(network)
        # The table may be half of the model, so it keeps the checkpoint's precision.
        words.weight.data = table
        words.register_forward_hook(lambda _, __, embedded: embedded.to(compute_dtype(network)))
        self._takes_type_ids = takes_type_ids

    def run(self, sequences: Sequence[Sequence[int]], type_ids: Sequence[Sequence[int]]) -> list[torch.Tensor]:
        """The logits for each sequence of tokens. Each is run alone, so nothing is padded."""
        results = []
        for tokens, token_types in zip(sequences, type_ids, strict=True):
            ids = torch.tensor([tokens], device=self._network.device)
            inputs = {"input_ids": ids, "attention_mask": torch.ones_like(ids)}
            if self._takes_type_ids:
                inputs["token_type_ids"] = ids.new_tensor([token_types])
            output = self._network(**inputs, return_dict=True)
            if "start_logits" in output:
                logits = torch.stack([output.start_logits, output.end_logits], -1)
            else:
                logits = output.logits
            results.append(logits[0].float().cpu())
        return results


class PairEncoder:
    """A model that reads two texts together. A long pair is read in overlapping pieces.

    Args:
        auto_class: `AutoModelForSequenceClassification` or `AutoModelForQuestionAnswering`.
        name: A hub name or a folder.
    """

    def __init__(self, auto_class: Any, name: str) -> None:
        network = load_network(auto_class, name)
        tokenizer = load_tokenizer(name)
        self._tokenizer = tokenizer_backend(tokenizer)
        self._tokenizer.encode_special_tokens = True  # a "[SEP]" in a document is text
        self._window = _window(network, tokenizer)
        self._labels = {label.lower(): at for at, label in network.config.id2label.items()}

        self._encoder: Bert | StockEncoder
        problem = why_not_bert(network)
        if problem is None:
            self._encoder = Bert(network.half())
        else:
            _log.info("%s runs through transformers' own forward pass, since %s", name, problem)
            takes_type_ids = "token_type_ids" in tokenizer.model_input_names
            self._encoder = StockEncoder(network, takes_type_ids)

    def label(self, name: str) -> int:
        """The place of a class among the logits."""
        if name not in self._labels:
            raise GroundruleError(f"the model has no class named {name!r}, only {', '.join(self._labels)}")
        return int(self._labels[name])

    def read(self, pairs: Sequence[tuple[str, str]]) -> Iterator[tuple[Piece, torch.Tensor]]:
        """Yield each piece of each (query, text) pair, with the model's logits for it.

        A text is read in full. Of a query that is too long, the end is read.
        """
        pieces: list[Piece] = []
        for number, (query, text) in enumerate(pairs):
            pieces.extend(self._pieces(number, query, text))
        for batch in batches(pieces, lambda piece: len(piece.ids), _BATCH_TOKENS):
            stop_if_cancelled()
            ids = [piece.ids for piece in batch]
            type_ids = [piece.type_ids for piece in batch]
            with computing():
                logits = self._encoder.run(ids, type_ids)
            yield from zip(batch, logits, strict=True)

    def _pieces(self, number: int, query: str, text: str) -> Iterator[Piece]:
        query_tokens = self._encode(query)
        longest_query = self._window // 2
        if len(query_tokens) > longest_query:
            start, _ = query_tokens.offsets[-longest_query]
            query_tokens = self._encode(query[start:])

        text_tokens = self._encode(text)
        room = self._window - len(query_tokens) - _SPECIAL_TOKENS
        text_tokens.truncate(room, stride=int(self._window * _OVERLAP_SHARE))
        for window in (text_tokens, *text_tokens.overflowing):
            pair = self._tokenizer.post_process(query_tokens, window)
            first = 0
            if len(window):
                first = _ordinary_positions(pair)[len(query_tokens)]
            yield Piece(number, pair.ids, pair.type_ids, first, window.offsets)

    def _encode(self, text: str) -> Any:
        return self._tokenizer.encode(text, add_special_tokens=False)


def _window(network: Any, tokenizer: Any) -> int:
    """The most tokens to read at once."""
    window: int = min(_LONGEST_WINDOW, tokenizer.model_max_length)
    positions = getattr(network.config, "max_position_embeddings", None) or 0
    if positions > 0:
        window = min(window, positions - first_position(network))
    return window


def _ordinary_positions(encoding: Any) -> list[int]:
    return [at for at, special in enumerate(encoding.special_tokens_mask) if not special]


@shared
def load_encoder(auto_class: str, name: str) -> PairEncoder:
    """`auto_class` names the transformers class that gives the model its head."""
    return PairEncoder(getattr(transformers, auto_class), name)
