"""Which sub-queries the evidence can't answer."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from groundrule.evidence.examiner import Examiner
from groundrule.evidence.selection import Selection

# "close": the evidence bears on a yes-or-no question, and the model can't say which way.
# "sure": the source may be quoted in place of a refuted answer.
Outlook = Literal["missing", "close", "likely", "sure"]

# In nats. benchmarks/abstention.py shows what other bars would do.
ANSWERABLE = 1.0
SURELY_ANSWERABLE = 6.0
CLEAR_VERDICT = 2.5
CALCULATION_ALLOWANCE = 3.0  # the documents hold the figures for a result, and never the result


def outlook(selection: Selection, examiner: Examiner, *, alone: bool) -> Outlook:
    """Whether the evidence answers a sub-query, which is `alone` in its question or not. A task or chat always is."""
    subquery = selection.subquery
    if not subquery.wants_fact:
        return "sure"
    odds, margin = weigh(selection, examiner, alone=alone)
    if odds < ANSWERABLE:
        is_false_premise = subquery.kind == "question" and alone and examiner.contradicts_question()
        return "likely" if is_false_premise else "missing"
    if margin < CLEAR_VERDICT:
        return "close"
    if odds < SURELY_ANSWERABLE:
        return "likely"
    return "sure"


def weigh(selection: Selection, examiner: Examiner, *, alone: bool) -> tuple[float, float]:
    """The log-odds that the evidence holds the answer, and the margin between Yes and No if it is one of those."""
    subquery = selection.subquery
    part = "" if alone else subquery.text
    if subquery.kind == "yes-no":
        lean = examiner.lean(part)
        return lean.willingness, lean.margin
    odds = examiner.answerability(part) + selection.match
    if subquery.kind == "calculation":
        odds += CALCULATION_ALLOWANCE
    return odds, math.inf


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
