"""The default helpfulness judge: does the response answer each part of the request, and from the evidence?"""

import math
import re
from collections.abc import Sequence
from statistics import fmean

from groundrule.evidence.citations import annotate
from groundrule.evidence.reranker import rank
from groundrule.policy.judges.base import JudgeInput
from groundrule.subqueries import split_request
from groundrule.text import content_words
from groundrule.types import Answer

_REFUSAL = re.compile(
    r"\W*(?:(?:i['’]m |i am )?sorry|i (?:can ?not|can['’]t|won['’]t|am (?:unable|not able)"
    r"|(?:do not|don['’]t) (?:know|have)))\b",
    re.IGNORECASE,
)


class LocalHelpfulnessJudge:
    """Scores are fifths, as in CoSA, so that near ties go to the first candidate, which is the likeliest."""

    def rate(self, views: Sequence[JudgeInput]) -> list[float]:
        return [0.0 if _REFUSAL.match(view.response) else max(round(5 * _merit(view)), 1) / 5 for view in views]


def _merit(view: JudgeInput) -> float:
    scores = [rank(part.query, [view.response])[0] for part in split_request(view.request)]
    relevance = fmean(1 / (1 + math.exp(-1 - score / 3)) for score in scores)
    answer = annotate(Answer(view.response), view.evidence, view.request)
    support = fmean(sentence.score for sentence in answer.support) if answer.support else 1.0
    echoes = content_words(view.response) <= content_words(view.request) and view.response.rstrip().endswith("?")
    return (not echoes) * relevance * (1 + support) / 2 * (0.5 if answer.unsupported else 1)
