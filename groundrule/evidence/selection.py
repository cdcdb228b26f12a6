"""Choosing the sentences that a model should read for one part of a request."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from groundrule.evidence.sentences import split_passage
from groundrule.subqueries import SubQuery, read_request
from groundrule.text import Span, stems
from groundrule.types import Evidence, Message, Passage, certainty

TOKEN_BUDGET = 256
_CHARACTERS_A_TOKEN = 4

# The rest are in the ranker's logits. Past the first few, a sentence must be near the best in score or in place.
_FEWEST = 4
_SENTENCE_MARGIN = 5
_PASSAGE_MARGIN = 8
_RELEVANCE_SCALE = 4
_RELEVANT = -5.0
_ANSWERABLE = -8.5

# Once the reader is this sure of a short answer, a sentence is dropped if neither model thinks much of it.
_SURE, _SOME_RELEVANCE, _SOME_CHANCE = 0.5, 0.2, 0.02


@dataclass(frozen=True)
class Selection:
    """Sentences in their original order. `unanswerable` means that a fact was asked for, and they don't hold it."""

    evidence: tuple[Evidence, ...]
    unanswerable: bool = False


def gather(messages: Sequence[Message], search: Callable[[str], Iterable[Passage]]) -> list[Passage]:
    """Search for each part of the request, so that one part can't crowd out another's passages."""
    queries = [part.query for part in read_request(messages) if part.kind != "chat"]
    return list(dict.fromkeys(passage for query in queries for passage in search(query)))


def select_evidence(part: SubQuery, passages: Sequence[Passage]) -> Selection:
    """Rank the sentences, fill the budget and mark the likely answers. A task, such as a summary, gets them all."""
    from groundrule.evidence.reader import find_leads
    from groundrule.evidence.reranker import rank  # imported late, so that a chain of hosted models loads no torch

    if part.kind == "chat":
        return Selection(())
    sentences = [sentence for passage in dict.fromkeys(passages) for sentence in split_passage(passage)]
    if not sentences:
        return Selection((), part.kind == "question")
    scores = rank(part.query, [sentence.in_context for sentence in sentences])
    best = max(scores)
    kept = range(len(sentences)) if part.kind == "task" else _within_budget(sentences, scores)
    evidence = [replace(sentences[at], relevance=math.exp((scores[at] - best) / _RELEVANCE_SCALE)) for at in kept]
    relevant = best > _RELEVANT
    if part.kind != "task":
        with_leads, odds = find_leads(part.query, evidence)
        relevant = best + (odds / 2 if part.wants_span else -3) > _bar(part, len(sentences), len(passages))
        evidence = with_leads if part.wants_span else evidence
        if relevant and not part.wants_detail and certainty(evidence) >= _SURE:
            evidence = _promising(evidence)
    if relevant:
        return Selection(tuple(evidence))
    return Selection(
        tuple(replace(sentence, relevance=0, answer_spans=()) for sentence in evidence), part.kind == "question"
    )


def select_by_words(part: SubQuery, passages: Sequence[Passage]) -> Selection:
    """Every sentence, weighted by the words that it shares with the request. It needs no model."""
    wanted = stems(part.query)
    sentences = [sentence for passage in passages if part.kind != "chat" for sentence in split_passage(passage)]
    shared = [1 + len(wanted & stems(sentence.in_context)) for sentence in sentences]
    best = max(shared, default=1)
    return Selection(tuple(replace(s, relevance=count / best) for s, count in zip(sentences, shared, strict=True)))


def merge(selections: Iterable[Iterable[Evidence]]) -> list[Evidence]:
    """The evidence for several parts as one list, with each sentence once and each passage's sentences together."""
    found: dict[Passage, dict[int, Evidence]] = {}
    for sentence in (sentence for selection in selections for sentence in selection):
        own = found.setdefault(sentence.passage, {})
        if twin := own.get(sentence.start):
            relevance = max(twin.relevance, sentence.relevance)
            sentence = replace(twin, relevance=relevance, answer_spans=twin.answer_spans + sentence.answer_spans)
        own[sentence.start] = sentence
    return [own[start] for own in found.values() for start in sorted(own)]


def _bar(part: SubQuery, sentences: int, passages: int) -> float:
    """The more text there is, the better its best sentence looks by chance, above all when a search chose it."""
    searched = 1.8 * math.log(min(passages, 4)) if part.wants_span else 0
    return _ANSWERABLE + searched - 1.2 * max(math.log(16 / sentences), 0)


def _promising(evidence: Sequence[Evidence]) -> list[Evidence]:
    kept = [
        s
        for s in evidence
        if s.relevance > _SOME_RELEVANCE or sum(lead.chance for lead in s.answer_spans) >= _SOME_CHANCE
    ]
    spans = {
        (sentence.passage, span) for sentence in kept for span in (*sentence.needs, (sentence.start, sentence.end))
    }
    return [sentence for sentence in evidence if (sentence.passage, (sentence.start, sentence.end)) in spans]


def _within_budget(sentences: Sequence[Evidence], scores: Sequence[float]) -> list[int]:
    place: dict[tuple[Passage, Span], int] = {(s.passage, (s.start, s.end)): at for at, s in enumerate(sentences)}
    order = sorted(range(len(sentences)), key=lambda at: -scores[at])
    best, room, chosen = scores[order[0]], TOKEN_BUDGET * _CHARACTERS_A_TOKEN, 0
    near = {sentences[at].passage for at in order if scores[at] >= best - _PASSAGE_MARGIN}
    kept: set[int] = set()
    for at in order:
        sentence = sentences[at]
        distant = scores[at] < best - _SENTENCE_MARGIN and sentence.passage != sentences[order[0]].passage
        if chosen >= _FEWEST and distant:
            continue
        added = {at, *(place[sentence.passage, span] for span in sentence.needs)} - kept
        cost = sum(len(sentences[each].text) for each in added)
        if sentence.passage in near and (cost <= room or not kept):
            kept |= added
            room, chosen = room - cost, chosen + 1
    return sorted(kept)
