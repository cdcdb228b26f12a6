"""The lead to fall back on where no short span is a convincing answer."""

import re
from collections.abc import Sequence

from groundrule.text import LIST_MARK
from groundrule.types import Evidence

MARKUP = re.compile(r"\||</\w+>")


def sentence_lead(evidence: Sequence[Evidence]) -> tuple[str, float]:
    """The most promising sentence, verbatim, and the chance that the best span isn't the answer."""
    best = max(evidence, key=lambda sentence: sentence.promise)
    text, start = best.passage.text, best.start
    for before, end in best.needs[-1:]:
        if not text[end:start].strip(" "):  # the sentence that a pronoun refers to
            start = before
    if mark := LIST_MARK.match(text, start):
        start = mark.end()
    return text[start : best.end], 0.0 if MARKUP.search(best.text) else max(1 - _certainty(evidence), 0)


def _certainty(evidence: Sequence[Evidence]) -> float:
    """The chance of the best lead together with those that overlap it, which are the same answer cut differently."""
    leads = [(lead, sentence) for sentence in evidence for lead in sentence.leads]
    if not leads:
        return 0.0
    top, home = max(leads, key=lambda pair: pair[0].chance)
    return sum(lead.chance for lead in home.leads if lead.start < top.end and top.start < lead.end)
