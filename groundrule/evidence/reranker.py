"""How well a text answers a query."""

import math
from collections.abc import Sequence

from transformers import AutoModelForSequenceClassification

from groundrule import defaults
from groundrule.runtime.encoder import PairEncoder
from groundrule.runtime.loading import shared


@shared
def _encoder(name: str) -> PairEncoder:
    return PairEncoder(AutoModelForSequenceClassification, name)


def rank(query: str, texts: Sequence[str]) -> list[float]:
    """A cross-encoder's logit for each text: about -11 for an unrelated one, and up to 10 for a direct answer."""
    distinct = list(dict.fromkeys(texts))
    scores = dict.fromkeys(distinct, -math.inf)
    for piece, logits in _encoder(defaults.RANKER).read([(query, text) for text in distinct]):
        text = distinct[piece.pair]
        scores[text] = max(scores[text], float(logits[0]))
    return [scores[text] for text in texts]
