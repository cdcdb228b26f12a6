"""Choosing the paragraphs, lists, tables and code that a model should read."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from groundrule.evidence.reranker import Reranker, RerankerThresholds
from groundrule.evidence.units import Unit, split_units
from groundrule.markdown import without_addresses
from groundrule.subqueries import SubQuery
from groundrule.types import Evidence, Passage

# In characters. The best list or table may take more than the budget.
BUDGET = 2400
TASK_BUDGET = 4000
LONGEST_WHOLE = 6000
_HEADING_COST = 40
_LAST_RANK = 12  # later passages are no less likely than this one


@dataclass(frozen=True)
class Selection:
    """The evidence for a sub-query.

    Args:
        subquery: What is asked.
        evidence: The sentences to answer from, in their original order.
        unanswerable: A fact was asked for, and the documents don't hold it.
        match: What the reranker's best score adds to the log-odds that they do.
    """

    subquery: SubQuery
    evidence: Sequence[Evidence] = ()
    unanswerable: bool = False
    match: float = 0.0

    @property
    def best(self) -> Evidence | None:
        """The sentence that is likeliest to hold the answer, if any is relevant."""
        relevant = [sentence for sentence in self.evidence if sentence.relevance]
        return max(relevant, key=attrgetter("answer_score"), default=None)


def select_units(
    subquery: SubQuery, passages: Sequence[Passage], reranker: Reranker | None, share: float = 1
) -> Selection:
    """The best whole units for a sub-query, within a `share` of the budget. The passages come best first."""
    if subquery.kind == "task":
        named = [passage for passage in passages if passage.is_named_in(subquery.text)]
        passages = named or passages
    units = split_units(passages)
    if subquery.kind == "chat" or not units:
        return Selection(subquery, unanswerable=subquery.wants_fact)
    if reranker is None:
        return Selection(subquery, _sentences(units))

    by_search = [_unit_scores(search, units, passages, reranker) for search in subquery.searches]
    is_relevant = max(map(max, by_search)) > reranker.thresholds.relevant
    is_one_document = len({passage.source for passage in passages}) == 1
    if subquery.kind != "task":
        kept = _within_budget(units, by_search, BUDGET * share, reranker.thresholds)
    elif is_one_document or not is_relevant:
        kept = set(range(len(units)))  # as in "Summarise this", no part is more to the point than another
    else:
        kept = _within_budget(units, by_search, TASK_BUDGET * share, reranker.thresholds)
    evidence = _sentences([units[at] for at in sorted(kept)])
    if subquery.kind == "task" and not is_relevant:
        return Selection(subquery, [replace(sentence, relevance=0) for sentence in evidence])
    return _ranked(subquery, evidence, reranker)


def merge(selections: Iterable[Selection]) -> list[Evidence]:
    """The evidence of several selections, with each sentence once and each passage's together."""
    by_passage: dict[Passage, dict[int, Evidence]] = {}
    for selection in selections:
        for sentence in selection.evidence:
            by_start = by_passage.setdefault(sentence.passage, {})
            twin = by_start.get(sentence.start)
            if twin:
                relevance = max(twin.relevance, sentence.relevance)
                sentence = replace(twin, relevance=relevance, answer_spans=twin.answer_spans + sentence.answer_spans)
            by_start[sentence.start] = sentence

    merged = []
    for by_start in by_passage.values():
        merged += [by_start[start] for start in sorted(by_start)]
    return merged


def _unit_scores(search: str, units: Sequence[Unit], passages: Sequence[Passage], reranker: Reranker) -> list[float]:
    """The reranker's score, less a little for a late place in the search, or else nearly that of a neighbour."""
    thresholds = reranker.thresholds
    ranks = {passage: min(rank, _LAST_RANK) for rank, passage in enumerate(dict.fromkeys(passages), start=1)}
    section_ranks: dict[int, int] = {}
    texts = []
    for unit in units:
        first = unit.sentences[0]
        section_ranks[unit.section] = min(ranks[first.passage], section_ranks.get(unit.section, _LAST_RANK))
        texts.append(f"{first.passage.file_name} {first.heading}\n{unit.words}".strip())

    scores = []
    for unit, score in zip(units, reranker.score(search, texts), strict=True):
        scores.append(score - thresholds.rank_penalty * math.log(section_ranks[unit.section]))
    forward = list(zip(range(len(units)), range(1, len(units)), strict=False))
    backward = [(later, earlier) for earlier, later in reversed(forward)]
    for source, target in forward + backward:
        if units[source].section == units[target].section:
            scores[target] = max(scores[target], scores[source] - thresholds.neighbour_penalty)
    return scores


def _within_budget(
    units: Sequence[Unit], by_search: Sequence[Sequence[float]], budget: float, thresholds: RerankerThresholds
) -> set[int]:
    """The places of the best units that fit. Each search's very best comes with the rest of its list or table."""
    kept = set()
    for scores in by_search:
        best = scores.index(max(scores))
        whole = {at for at, unit in enumerate(units) if unit.whole == units[best].whole}
        if sum(units[at].size for at in whole) > LONGEST_WHOLE:
            whole = {best}
        kept |= whole

    scores = list(map(max, zip(*by_search, strict=True)))
    lowest = max(scores) - thresholds.unit_margin
    room = budget - sum(units[at].size + _HEADING_COST for at in kept)
    for at in sorted(range(len(units)), key=scores.__getitem__, reverse=True):
        cost = units[at].size + _HEADING_COST
        if at not in kept and cost <= room and scores[at] >= lowest:
            kept.add(at)
            room -= cost
    return kept


def _ranked(subquery: SubQuery, evidence: Sequence[Evidence], reranker: Reranker) -> Selection:
    """The selection, with each sentence's relevance."""
    thresholds = reranker.thresholds
    texts = [without_addresses(sentence.in_context) for sentence in evidence]
    relevances = [0.0] * len(evidence)
    best_scores = []
    for search in subquery.searches:
        scores = reranker.score(search, texts)
        best_scores.append(max(scores))
        for at, score in enumerate(scores):
            relevances[at] = max(relevances[at], math.exp((score - best_scores[-1]) / thresholds.relevance_scale))
    ranked = [replace(sentence, relevance=share) for sentence, share in zip(evidence, relevances, strict=True)]
    return Selection(subquery, ranked, match=thresholds.match_weight * (max(best_scores) - thresholds.understood))


def _sentences(units: Iterable[Unit]) -> list[Evidence]:
    found: list[Evidence] = []
    for unit in units:
        found += unit.sentences
    return found
