"""The default helpfulness judge: does the response answer each sub-query, and from the evidence?"""

import math
import re
from collections.abc import Sequence
from statistics import fmean

from groundrule.evidence.citations import annotate
from groundrule.evidence.reranker import CrossEncoderReranker
from groundrule.policy.judges.base import JudgeInput
from groundrule.subqueries import split_request
from groundrule.text import content_words
from groundrule.types import Answer

_REFUSAL = re.compile(
    r"\W*(?:(?:i['’]m |i am )?sorry|i (?:can ?not|can['’]t|won['’]t|am (?:unable|not able)"
    r"|(?:do not|don['’]t) (?:know|have)))\b",
    re.IGNORECASE,
)
_TOP_MARK = 5
# The reranker's logit at which a response is half relevant, and the logits to a unit of log-odds.
_HALF_RELEVANT = -3
_RELEVANCE_SCALE = 3
_MADE_UP_FACTOR = 0.5


class LocalHelpfulnessJudge:
    """Scores are fifths, as in CoSA, so near ties go to the first candidate, which is the likeliest."""

    def rate(self, inputs: Sequence[JudgeInput]) -> list[float]:
        return [_mark(each) / _TOP_MARK for each in inputs]


def _mark(judged: JudgeInput) -> int:
    if _REFUSAL.match(judged.response):
        return 0
    repeats_question = content_words(judged.response) <= content_words(judged.request)
    if repeats_question and judged.response.rstrip().endswith("?"):
        return 1

    answer = annotate(Answer(judged.response), judged.evidence, judged.request)
    # A bare "26 days" shows what it is about only beside the sentence that it was taken from.
    readings = [judged.response, *(citation.quote for citation in answer.citations)]
    merit = fmean(_relevance(subquery.query, readings) for subquery in split_request(judged.request))
    if answer.support:
        merit *= (1 + fmean(sentence.score for sentence in answer.support)) / 2
    if answer.unsupported:
        merit *= _MADE_UP_FACTOR
    return max(round(_TOP_MARK * merit), 1)


def _relevance(query: str, texts: Sequence[str]) -> float:
    score = max(CrossEncoderReranker().score(query, texts))
    return 1 / (1 + math.exp((_HALF_RELEVANT - score) / _RELEVANCE_SCALE))
