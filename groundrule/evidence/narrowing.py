"""For a model that can't judge its evidence: a few sentences with the likely answers marked, or none."""

import math
from collections.abc import Sequence
from dataclasses import replace

from groundrule.evidence.reader import Reader, ReaderThresholds
from groundrule.evidence.reranker import Reranker, RerankerThresholds
from groundrule.evidence.selection import Selection
from groundrule.evidence.sentences import split_passages
from groundrule.subqueries import SubQuery, as_bare_question
from groundrule.text import Span, stems, words
from groundrule.types import Evidence, Passage, certainty

TOKEN_BUDGET = 256
_CHARACTERS_A_TOKEN = 4
_FEWEST_SENTENCES = 4  # kept however far below the best they score
_MOST_SEARCHED = 4  # more passages than this don't raise the bar for an answer further
_USUAL_SENTENCES = 16  # documents with fewer are short


def select_sentences(
    subqueries: Sequence[SubQuery], passages: Sequence[Passage], reranker: Reranker | None, reader: Reader | None
) -> list[Selection]:
    """One selection for each sub-query. Without a reranker, every sentence is kept."""
    sentences = split_passages(passages)
    selections: list[Selection] = []
    for subquery in subqueries:
        selection = _select(subquery, sentences, reranker, reader)
        bare = as_bare_question(subquery)
        if subquery.wants_fact and words(bare.query) != words(subquery.query) and _misled(selection, selections):
            again = _select(bare, sentences, reranker, reader)
            if again.best:
                selection = replace(again, subquery=subquery)
        selections.append(selection)
    return selections


def _misled(selection: Selection, earlier: Sequence[Selection]) -> bool:
    """A preamble can hide the answer, and an earlier sub-query's words can lead back to its answer."""
    best = selection.best
    if best is None:
        return True
    return any(other.best and other.best.text == best.text for other in earlier)


def _select(
    subquery: SubQuery, sentences: Sequence[Evidence], reranker: Reranker | None, reader: Reader | None
) -> Selection:
    """Rank the sentences, fill the budget and mark the likely answers. A task gets them all."""
    if subquery.kind == "chat" or not sentences:
        return Selection(subquery, unanswerable=subquery.wants_fact)
    if reranker is None:
        return Selection(subquery, _weighted_by_words(subquery, sentences))

    thresholds = reranker.thresholds
    scores = reranker.score(subquery.query, [sentence.in_context for sentence in sentences])
    best = max(scores)
    ranked = []
    for sentence, score in zip(sentences, scores, strict=True):
        ranked.append(replace(sentence, relevance=math.exp((score - best) / thresholds.relevance_scale)))

    if subquery.kind == "task":
        if best > thresholds.relevant:
            return Selection(subquery, ranked)
        return Selection(subquery, _irrelevant(ranked))

    evidence: Sequence[Evidence] = _within_budget(ranked, scores, thresholds)
    shortness = max(math.log(_USUAL_SENTENCES / len(sentences)), 0)
    bar = thresholds.answerable - thresholds.length_allowance * shortness
    if reader is None or not subquery.wants_span:
        bar += thresholds.spanless_penalty
    else:
        reading = reader.read(subquery.query, evidence)
        passages = len({sentence.passage for sentence in sentences})
        bar += thresholds.search_penalty * math.log(min(passages, _MOST_SEARCHED))
        bar -= reader.thresholds.odds_weight * reading.log_odds
        evidence = reading.evidence

    if best <= bar:
        return Selection(subquery, _irrelevant(evidence), unanswerable=True)
    if reader and not subquery.wants_detail and certainty(evidence) >= reader.thresholds.sure:
        evidence = _without_idle(evidence, reader.thresholds)
    return Selection(subquery, evidence)


def _weighted_by_words(subquery: SubQuery, sentences: Sequence[Evidence]) -> list[Evidence]:
    wanted = stems(subquery.query)
    counts = [1 + len(wanted & stems(sentence.in_context)) for sentence in sentences]
    most = max(counts)
    return [replace(sentence, relevance=count / most) for sentence, count in zip(sentences, counts, strict=True)]


def _irrelevant(evidence: Sequence[Evidence]) -> list[Evidence]:
    return [replace(sentence, relevance=0, answer_spans=()) for sentence in evidence]


def _within_budget(
    sentences: Sequence[Evidence], scores: Sequence[float], thresholds: RerankerThresholds
) -> list[Evidence]:
    """The best sentences that fit, each with those that it needs."""
    ranking = sorted(range(len(sentences)), key=scores.__getitem__, reverse=True)
    best_score = scores[ranking[0]]
    best_passage = sentences[ranking[0]].passage
    places: dict[tuple[Passage, Span], int] = {}
    close_passages = set()
    for at, sentence in enumerate(sentences):
        places[sentence.passage, (sentence.start, sentence.end)] = at
        if scores[at] >= best_score - thresholds.passage_margin:
            close_passages.add(sentence.passage)

    kept: set[int] = set()
    chosen = 0
    room = TOKEN_BUDGET * _CHARACTERS_A_TOKEN
    for at in ranking:
        sentence = sentences[at]
        distant = scores[at] < best_score - thresholds.sentence_margin and sentence.passage != best_passage
        if sentence.passage not in close_passages or (distant and chosen >= _FEWEST_SENTENCES):
            continue
        needed = {places[sentence.passage, span] for span in sentence.needs}
        added = {at, *needed} - kept
        cost = sum(len(sentences[each].text) for each in added)
        if cost <= room or not kept:
            kept |= added
            room -= cost
            chosen += 1
    return [sentences[at] for at in sorted(kept)]


def _without_idle(evidence: Sequence[Evidence], thresholds: ReaderThresholds) -> list[Evidence]:
    """Less the sentences that neither model thinks much of, and that no other needs."""
    wanted = set()
    for sentence in evidence:
        if sentence.relevance > thresholds.idle_relevance or sentence.answer_chance >= thresholds.idle_chance:
            for start, _ in (*sentence.needs, (sentence.start, sentence.end)):
                wanted.add((sentence.passage, start))
    return [sentence for sentence in evidence if (sentence.passage, sentence.start) in wanted]
