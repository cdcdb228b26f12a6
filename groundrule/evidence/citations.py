"""Tying each sentence of an answer to the evidence that it rests on. This works on text, so on any model's answer."""

from collections.abc import Sequence
from dataclasses import replace

from groundrule.names import Vocabulary
from groundrule.text import sentences, stems, words
from groundrule.types import Answer, Citation, Evidence, Support

_CITABLE = 0.5
# A word taken from the question shows less about where an answer came from than a new word does.
_ECHO = 0.25


def annotate(answer: Answer, evidence: Sequence[Evidence], question: str) -> Answer:
    """Fill in the citations, each sentence's support, and the names and numbers that came from nowhere."""
    if not evidence:
        return answer
    asked = stems(question)
    holds = {sentence: stems(sentence.in_context) for sentence in evidence}
    citations, support = [], []
    for start, end in sentences(answer.text):
        sources, score = _sources(answer.text[start:end], holds, asked)
        support.append(Support(start, end, round(score, 3)))
        citations += [_citation(start, end, source) for source in sources if score >= _CITABLE]
    given = Vocabulary(" ".join([question, *(sentence.in_context for sentence in evidence)]))
    unsupported = tuple(given.unknown(answer.text))
    return replace(answer, citations=tuple(citations), support=tuple(support), unsupported=unsupported)


def _sources(claim: str, holds: dict[Evidence, set[str]], asked: set[str]) -> tuple[list[Evidence], float]:
    """The few sentences that cover the most of a claim, and the weighted share that they cover."""
    weights = {stem: _ECHO if stem in asked else 1.0 for stem in stems(claim)}
    said = f" {' '.join(words(claim))} "
    uncovered = set(weights)

    def gain(sentence: Evidence) -> float:
        return sum(weights[stem] for stem in uncovered & holds[sentence])

    def merit(sentence: Evidence) -> float:
        text = sentence.passage.text
        leads = (
            lead.chance for lead in sentence.answer_spans if f" {' '.join(words(text[lead.start : lead.end]))} " in said
        )
        verbatim = said in f" {' '.join(words(sentence.text))} "
        return gain(sentence) + 3 * sum(leads) + 0.3 * verbatim + 0.2 * sentence.relevance

    chosen: list[Evidence] = []
    while candidates := [sentence for sentence in holds if gain(sentence)]:
        best = max(candidates, key=merit)
        if chosen and gain(best) < 2 and not any(stem[0].isdigit() for stem in uncovered & holds[best]):
            break
        chosen.append(best)
        uncovered -= holds[best]
    return chosen, 1 - sum(weights[stem] for stem in uncovered) / sum(weights.values()) if weights else 0.0


def _citation(start: int, end: int, sentence: Evidence) -> Citation:
    passage = sentence.passage
    at = passage.start + sentence.start
    return Citation(
        start, end, sentence.text, passage.source, at, at + len(sentence.text), sentence.heading, passage.id
    )
