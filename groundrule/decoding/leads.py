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
    top, home = max(
        ((lead, s) for s in evidence for lead in s.leads), key=lambda pair: pair[0].chance, default=(None, best)
    )
    sure = sum(lead.chance for lead in home.leads if top and lead.start < top.end and top.start < lead.end)
    is_prose = not MARKUP.search(best.text)
    return text[start : best.end], max(1 - sure, 0) * is_prose
