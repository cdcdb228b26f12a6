"""Which sub-queries the evidence can't answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from groundrule.evidence.examiner import Examiner
from groundrule.evidence.selection import Selection

# "close": the evidence bears on a yes-or-no question, and the model can't say which way.
# "sure": the source may be quoted in place of a refuted answer.
Outlook = Literal["missing", "close", "likely", "sure"]

# In nats. benchmarks/verification.py shows what other bars would do.
ANSWERABLE = 1.0
SURELY_ANSWERABLE = 6.0
CLEAR_VERDICT = 2.5
CALCULATION_ALLOWANCE = 3.0  # the documents hold the figures for a result, and never the result


def outlook(selection: Selection, examiner: Examiner, *, alone: bool) -> Outlook:
    """Whether the evidence answers a sub-query, which is `alone` in its question or not. A task or chat always is."""
    subquery = selection.subquery
    if not subquery.wants_fact:
        return "sure"
    part = subquery.text
    if alone:
        part = ""
    if subquery.kind == "yes-no":
        lean = examiner.lean(part)
        score = lean.willingness
        if score >= ANSWERABLE and lean.margin < CLEAR_VERDICT:
            return "close"
    else:
        score = examiner.answerability(part) + selection.match
        if subquery.kind == "calculation":
            score += CALCULATION_ALLOWANCE
        elif score < ANSWERABLE and alone and examiner.contradicts_question():
            return "likely"
    if score >= SURELY_ANSWERABLE:
        return "sure"
    if score >= ANSWERABLE:
        return "likely"
    return "missing"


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
