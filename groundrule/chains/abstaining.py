"""Which sub-queries the evidence can't answer."""

from collections.abc import Sequence
from dataclasses import replace

from groundrule.evidence.examiner import Examiner
from groundrule.evidence.selection import Selection

# In the units of `Examiner.answerability`. benchmarks/verification.py shows what other bars would do.
ANSWERABLE = 1.0
SURELY_ANSWERABLE = 6.0  # then the source is quoted in place of a refuted answer


def answerability(selections: Sequence[Selection], examiner: Examiner) -> list[float]:
    """One for each selection. A task or chat is never turned away."""
    scores = []
    for selection in selections:
        subquery = selection.subquery
        if not subquery.wants_fact:
            score = SURELY_ANSWERABLE
        elif len(selections) > 1:
            score = examiner.answerability(subquery.text)
        else:
            score = examiner.answerability()
            if score < ANSWERABLE and examiner.contradicts_question():
                score = ANSWERABLE
        scores.append(score)
    return scores


def only_where_allowed(selections: Sequence[Selection], *, may_abstain: bool, quoting: bool) -> list[Selection]:
    """An unanswerable selection loses its evidence, or else is answered anyway."""
    allowed = []
    for selection in selections:
        nothing_to_quote = quoting and not selection.evidence
        if may_abstain and (selection.unanswerable or nothing_to_quote):
            allowed.append(Selection(selection.subquery, unanswerable=True))
        else:
            allowed.append(replace(selection, unanswerable=False))
    return allowed
