"""The stage between generating and citing: nothing that the verifier refutes gets past it."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Literal

from groundrule import prompts
from groundrule.chains.generating import Candidates
from groundrule.chains.releasing import Release
from groundrule.evidence import arithmetic
from groundrule.evidence.statements import finished, says_dont_know
from groundrule.evidence.verification import Claim, Verifier, closest_sources
from groundrule.names import Vocabulary
from groundrule.policy.completion import Completion
from groundrule.query import Query
from groundrule.task import render
from groundrule.text import looks_english
from groundrule.types import Answer, Evidence

# filter: statement by statement. calculate: whole, once its sums are worked out. mark: it is only cited, since
# it is JSON, a step of an agent, or a piece of writing that the documents have no bearing on.
Mode = Literal["filter", "calculate", "mark"]

_QUOTED_RELEVANCE = 0.7  # a sentence stands in for an answer only if it is about the best for the question
_MOST_QUOTED = 2


@dataclass(frozen=True)
class Check:
    """How one request's answers are checked.

    Args:
        query: What they answer.
        evidence: What their model read.
        verifier: Finds each statement's source, or refutes it.
        mode: What may be done to an answer.
        abstention: Takes the place of one whose opening is refuted,
        may_quote: unless its source may be quoted instead.
        by_sentence: Whether even an answer that is only cited is streamed in whole sentences.
        may_abstain: An answer that says that it doesn't know is taken for an abstention,
        must_cite: and so is one that has nothing to cite.
        is_guided: For an answer that is stopped before the back end says so.
    """

    query: Query
    evidence: Sequence[Evidence]
    verifier: Verifier
    mode: Mode
    abstention: str
    may_quote: bool
    by_sentence: bool
    may_abstain: bool
    must_cite: bool
    is_guided: bool

    def stream(self, steps: Generator[str, None, Candidates]) -> Generator[str, None, tuple[Completion, str]]:
        """Yield what is released as a model writes. Return the checked answer, and as much of it as was yielded."""
        release = self._new_release()
        written = ""
        yielded = ""
        while not release.refuted_opening:
            try:
                piece = next(steps)
            except StopIteration as end:
                (answer,) = end.value
                if isinstance(answer, Exception):
                    raise answer from answer.__cause__
                return self._finish(Completion(answer), release, written), yielded
            written += piece
            if self.mode == "filter":
                release.add(piece)
                piece = "" if self._is_baseless(release) else release.text[len(yielded) :]
            elif self.by_sentence:
                piece = finished(written)[len(yielded) :]
            if piece and self.mode != "calculate":
                yielded += piece
                yield piece
        steps.close()
        return self._finish(Completion(Answer(written, guided=self.is_guided)), release, written), yielded

    def whole(self, completion: Completion) -> Completion:
        """The same, for a candidate that has been written."""
        return self._finish(completion, self._new_release(), "")

    def _new_release(self) -> Release:
        verify = partial(self.verifier.verify, self.query.in_plain_words, evidence=self.evidence)
        first, *others = self.query.subqueries
        return Release(verify, opening_decides=first.wants_fact and not others)

    def _finish(self, completion: Completion, release: Release, already_added: str) -> Completion:
        answer = completion.allowed
        if not self.evidence or not answer.text:
            return completion
        if self.mode == "mark":
            return replace(
                completion, claims=self.verifier.verify(self.query.in_plain_words, answer.text, self.evidence)
            )
        if self.mode == "calculate":
            return self._calculated(completion)

        release.add(answer.text.removeprefix(already_added))
        release.close()
        if release.refuted_opening and self.may_quote:
            release.quote(_quotable(release.refuted_opening.sources), prompts.QUOTING)
        if not release.text.strip() or self._is_baseless(release):
            return self._abstained(completion)
        return replace(completion, allowed=replace(answer, text=release.text), claims=release.claims)

    def _is_baseless(self, release: Release) -> bool:
        """A source is found by its words, so none is expected in another language, or in a style of the app's."""
        first, *others = self.query.subqueries
        if not self.may_abstain or not first.wants_fact:
            return False
        is_cited = any(claim.sources for claim in release.claims)
        if says_dont_know(release.text):
            return not others or not is_cited
        is_english = looks_english(self.query.question) or looks_english(release.text)
        return self.must_cite and is_english and not self.query.styled and not is_cited

    def _calculated(self, completion: Completion) -> Completion:
        """A result is in no document, so what is checked is where the numbers come from."""
        text = arithmetic.correct(completion.allowed.text)
        question = self.query.in_plain_words
        if not arithmetic.results(text):
            return replace(self, mode="filter").whole(completion)
        known = Vocabulary(" ".join([question, render(self.evidence), *arithmetic.known_numbers(text)]))
        if any(text[start].isdigit() for start, _ in known.unknown(text)):
            return self._abstained(completion)
        sources, overlap = closest_sources(question, text, self.evidence)
        claim = Claim(0, len(text), round(overlap, 3), sources)
        return replace(completion, allowed=replace(completion.allowed, text=text), claims=[claim])

    def _abstained(self, completion: Completion) -> Completion:
        answer = replace(completion.allowed, text=self.abstention, abstained=True, finish_reason="stop")
        return replace(completion, allowed=answer, claims=(), gave_up=says_dont_know(completion.allowed.text))


def quotation(evidence: Sequence[Evidence]) -> Completion:
    """The most relevant sentences, for the user to decide by."""
    release = Release(lambda _: [], opening_decides=False)
    best = sorted(evidence, key=attrgetter("relevance"), reverse=True)[:_MOST_QUOTED]
    release.quote(_quotable(best), prompts.UNSURE)
    return Completion(Answer(release.text), claims=release.claims)


def _quotable(sentences: Sequence[Evidence]) -> list[Evidence]:
    return [sentence for sentence in sentences if sentence.relevance >= _QUOTED_RELEVANCE]
