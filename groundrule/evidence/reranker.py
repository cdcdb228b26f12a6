"""How well a text answers a query."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from groundrule import defaults


@dataclass(frozen=True)
class RerankerThresholds:
    """What a reranker's scores mean. The defaults are in the logits of the default model.

    Args:
        unit_margin: A paragraph, list or table is dropped if it is this far below the best.
        understood: Below this best score, a question is reworded and searched for again.
        match_weight: For each point above that, the nats added to the generator's odds that the answer is there.
        rank_penalty: Taken from its score for each e-fold of its place in the search.
        neighbour_penalty: It scores at most this far below the unit beside it.
        sentence_margin: Past the first few, a sentence is dropped if it is this far below the best.
        passage_margin: A passage is dropped if its best sentence is this far below the best of all.
        relevance_scale: The fall in score that divides a sentence's relevance by e.
        relevant: The best score at which documents bear on a task, such as a summary.
        answerable: The best score, with the reader's odds added, at which a question is answered.
        search_penalty: Raises that bar for each e-fold of passages, since a search picks lookalikes.
        length_allowance: Lowers it for each e-fold by which the documents are short.
        spanless_penalty: Raises it where the reader has no say, as for a yes-or-no question.
    """

    sentence_margin: float = 5
    passage_margin: float = 8
    relevance_scale: float = 4
    relevant: float = -5
    answerable: float = -8.5
    search_penalty: float = 1.8
    length_allowance: float = 1.2
    spanless_penalty: float = 3
    unit_margin: float = 9
    understood: float = 0
    rank_penalty: float = 1.5
    neighbour_penalty: float = 2
    match_weight: float = 0.35


@runtime_checkable
class Reranker(Protocol):
    """Scores texts for a query, and says through `thresholds` what its scores mean."""

    @property
    def thresholds(self) -> RerankerThresholds: ...

    def score(self, query: str, texts: Sequence[str]) -> Sequence[float]:
        """One score for each text, which is higher the better it answers the query."""
        ...


@dataclass(frozen=True)
class CrossEncoderReranker:
    """A cross-encoder, loaded on first use.

    Args:
        model: A hub name or a folder. The default gives about -11 for an unrelated text, and up to
            10 for a direct answer.
        thresholds: Those for this model's logits.
    """

    model: str = defaults.RERANKER
    thresholds: RerankerThresholds = RerankerThresholds()

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        from groundrule.runtime.encoder import load_encoder  # imported late, since it loads torch

        distinct = list(dict.fromkeys(texts))
        scores = dict.fromkeys(distinct, -math.inf)
        encoder = load_encoder("AutoModelForSequenceClassification", self.model)
        for piece, logits in encoder.read([(query, text) for text in distinct]):
            text = distinct[piece.pair]
            scores[text] = max(scores[text], float(logits[-1]))
        return [scores[text] for text in texts]
