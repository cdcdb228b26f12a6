"""Which spans of the evidence look like the answer. Their chances become weights in the graph."""

import bisect
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from groundrule import defaults
from groundrule.types import AnswerSpan, Evidence

if TYPE_CHECKING:
    import torch

_MOST_SPANS = 12
_LONGEST_SPAN = 40  # tokens
# The most that the model's "no answer" takes off the spans. It is often wrong about long, two-hop questions.
_DOUBT = 0.7
_DOUBT_IF_LONG = 0.2
_LONG_QUESTION = 13  # words


@dataclass(frozen=True)
class ReaderThresholds:
    """What a reader's numbers mean. The defaults are for the default model.

    Args:
        odds_weight: What a unit of its log-odds is worth in the reranker's scores.
        sure: The chance of the best answer at which idle sentences are dropped.
        idle_relevance: A sentence is idle if its relevance is at most this,
        idle_chance: and its chance of holding the answer is below this.
    """

    odds_weight: float = 0.5
    sure: float = 0.5
    idle_relevance: float = 0.2
    idle_chance: float = 0.02


@dataclass(frozen=True)
class Reading:
    """The `evidence` with its `answer_spans` filled in, and the `log_odds` that it holds an answer."""

    evidence: Sequence[Evidence]
    log_odds: float


@runtime_checkable
class Reader(Protocol):
    """Marks likely answers, and says through `thresholds` what its numbers mean."""

    @property
    def thresholds(self) -> ReaderThresholds: ...

    def read(self, question: str, evidence: Sequence[Evidence]) -> Reading: ...


@dataclass(frozen=True)
class ExtractiveReader:
    """A question-answering encoder that can say "no answer", loaded on first use.

    Args:
        model: A hub name or a folder.
        thresholds: Those for this model.
    """

    model: str = defaults.READER
    thresholds: ReaderThresholds = ReaderThresholds()

    def read(self, question: str, evidence: Sequence[Evidence]) -> Reading:
        context = " ".join(sentence.text for sentence in evidence)
        spans, log_odds = self._best_window(question, context)
        doubt = _DOUBT
        if len(question.split()) >= _LONG_QUESTION:
            doubt = _DOUBT_IF_LONG
        trust = 1 - doubt / (1 + math.exp(log_odds))

        starts = [0, *itertools.accumulate(len(sentence.text) + 1 for sentence in evidence)]
        marked = list(evidence)
        for span in spans:
            at = bisect.bisect(starts, span.start) - 1
            in_one_sentence = span.start < span.end < starts[at + 1]
            if not in_one_sentence or _splits_word(context, span.start) or _splits_word(context, span.end):
                continue
            shift = evidence[at].start - starts[at]
            placed = AnswerSpan(span.start + shift, span.end + shift, span.chance * trust)
            marked[at] = replace(marked[at], answer_spans=(*marked[at].answer_spans, placed))
        return Reading(marked, log_odds)

    def _best_window(self, question: str, context: str) -> tuple[list[AnswerSpan], float]:
        """The spans of the window that is likeliest to hold an answer, and its log-odds."""
        from groundrule.runtime.encoder import load_encoder  # imported late, since it loads torch

        best_spans: list[AnswerSpan] = []
        best_odds = -math.inf
        encoder = load_encoder("AutoModelForQuestionAnswering", self.model)
        for piece, logits in encoder.read([(question, context)]):
            spans, log_odds = _likeliest_spans(logits, piece.first, piece.offsets)
            if log_odds > best_odds:
                best_spans, best_odds = spans, log_odds
        return best_spans, best_odds


def _likeliest_spans(
    logits: torch.Tensor, first: int, offsets: Sequence[tuple[int, int]]
) -> tuple[list[AnswerSpan], float]:
    """The best spans of one window, and the log-odds of any span against none, which is position 0."""
    size = len(offsets)
    starts, ends = logits.T
    scores = starts[first : first + size, None] + ends[None, first : first + size]
    possible = scores.new_ones(scores.shape).triu().tril(_LONGEST_SPAN).bool()
    scores = scores.masked_fill(~possible, -math.inf).flatten()
    chances, cells = scores.softmax(0).topk(min(_MOST_SPANS, size))
    spans = []
    for cell, chance in zip(cells.tolist(), chances.tolist(), strict=True):
        first_token, last_token = divmod(cell, size)
        spans.append(AnswerSpan(offsets[first_token][0], offsets[last_token][1], chance))
    return spans, float(scores.logsumexp(0) - starts[0] - ends[0])


def _splits_word(text: str, cut: int) -> bool:
    return 0 < cut < len(text) and text[cut - 1 : cut + 1].isalnum()
