"""Verification by meaning: does a statement follow from the sentences that it is closest to?"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from groundrule import defaults
from groundrule.evidence.arithmetic import known_numbers
from groundrule.evidence.examiner import Examiner
from groundrule.evidence.statements import statements
from groundrule.evidence.verification import Claim, WordOverlapVerifier, closest_sources
from groundrule.markdown import LIST_MARK, without_addresses
from groundrule.names import Vocabulary
from groundrule.task import render
from groundrule.text import content_words, phrasing, stems, words
from groundrule.types import Evidence

_FRAGMENT_WORDS = 4  # with fewer content words, a statement says something only after its question
_WIDEST_ODDS = 7.0
_WRONG_VERDICT = 3.0  # the log-odds of a contradiction that refute a bare yes or no
_SHARED_SHARE = 0.4  # of a statement's words, for a sentence to be about the same thing
_CACHED_PAIRS = 1024
_NEGATION = phrasing(r"\b(?:not|no|never|cannot|none|neither|nor)\b|n't\b")
_VERDICT = re.compile(r"\A(?P<word>Yes|No)[,.]\s*")


@dataclass(frozen=True)
class VerifierThresholds:
    """How the signs are weighed. benchmarks/verification.py fits them, as the log-odds that a statement is right.

    Args:
        bias: The log-odds with every sign at zero. A statement below zero is refuted.
        consistency: For each nat by which the entailment model finds no contradiction.
        assent: For each nat by which the generator says that the evidence says so.
        surprise: Against each nat by which the generator would have gone on otherwise.
        invention: Against a name or number that is in neither the evidence nor the question.
        contradiction: With no help from the generator, the log-odds of a contradiction that refute it.
        entailment: Then too, the log-odds of entailment that it needs if it is negative and its source isn't.
    """

    bias: float = 1.7
    consistency: float = 0.3
    assent: float = 0.33
    surprise: float = 0.5
    invention: float = 2.4
    contradiction: float = 0.5
    entailment: float = 3.0


@dataclass(frozen=True)
class Signs:
    """What speaks for and against a statement. `VerifierThresholds` describes each."""

    consistency: float
    assent: float
    surprise: float
    invention: bool

    def log_odds(self, weights: VerifierThresholds) -> float:
        in_favour = weights.consistency * self.consistency + weights.assent * self.assent
        against = weights.surprise * self.surprise + weights.invention * self.invention
        return weights.bias + in_favour - against


@dataclass(frozen=True)
class EntailmentVerifier:
    """Finds each statement's source by its words, and refutes it if the source doesn't bear it out.

    Args:
        model: An entailment model's hub name or folder. It is loaded on first use.
        thresholds: Those for this model and the generator.
        examiner: The generator, which the pipeline adds if it can judge. Without it, less is caught.
    """

    model: str = defaults.ENTAILMENT
    thresholds: VerifierThresholds = VerifierThresholds()
    examiner: Examiner | None = None

    def verify(self, question: str, answer: str, evidence: Sequence[Evidence]) -> list[Claim]:
        claims = []
        for start, end in statements(answer):
            claim = self._claim(question, answer[start:end], evidence)
            claims.append(replace(claim, start=start, end=end))
        return claims

    def signs(self, question: str, statement: str, evidence: Sequence[Evidence]) -> Signs:
        """It needs an `examiner`."""
        assert self.examiner
        sources, _ = closest_sources(question, statement, evidence)
        scores = self.examiner.examine(without_addresses(_unmarked(statement)))
        given = Vocabulary(f"{question} {render(evidence, file_names=True)}")
        return Signs(
            consistency=self._consistency(_hypothesis(question, statement), sources, evidence),
            assent=scores.assent,
            surprise=scores.surprise,
            invention=any(given.unknown(statement)),
        )

    def _claim(self, question: str, statement: str, evidence: Sequence[Evidence]) -> Claim:
        sources, overlap = closest_sources(question, statement, evidence)
        said = words(_unmarked(statement))
        if any(said == words(_unmarked(source.shown)) for source in sources):
            return Claim(0, 0, 1.0, sources)
        if not self.examiner:
            return self._small_models_claim(question, statement, evidence)

        log_odds = self.signs(question, statement, evidence).log_odds(self.thresholds)
        support = round(1 / (1 + math.exp(-log_odds)), 3)
        if log_odds >= 0:
            return Claim(0, 0, support, sources)
        if overlap >= WordOverlapVerifier.threshold:
            return Claim(0, 0, support, sources, refuted=True)
        return Claim(0, 0, support, refuted=True)

    def _small_models_claim(self, question: str, statement: str, evidence: Sequence[Evidence]) -> Claim:
        """With no help from the generator, a contradiction refutes it, and so does a number that its sources lack.

        The model calls many right statements neutral, so it must affirm one only if it adds a negation.
        """
        sources, overlap = closest_sources(question, statement, evidence)
        if overlap < WordOverlapVerifier.threshold:
            made_up = _unknown(statement, f"{question} {render(evidence, file_names=True)}")
            return Claim(0, 0, round(overlap, 3), refuted=any(word[0].isdigit() for word in made_up))

        sources = _with_further_sources(question, statement, sources, evidence)
        premise = _premise(sources, evidence)
        hypothesis = _hypothesis(question, statement)
        odds = _odds(self.model, premise, hypothesis)
        is_contradicted = odds.contradiction > self.thresholds.contradiction
        verdict = _VERDICT.match(_unmarked(statement))
        if verdict and not is_contradicted:  # it may be at odds with a reason that is true
            is_contradicted = (
                _odds(self.model, premise, f"{question} {verdict['word']}.").contradiction > _WRONG_VERDICT
            )

        stray = _unknown(statement, f"{question} {render(sources, file_names=True)} {premise}")
        if is_contradicted or any(word[0].isdigit() for word in stray):
            return Claim(0, 0, 0.0, sources, refuted=True)
        is_turned = _is_negative(_VERDICT.sub("", _unmarked(statement))) and not _is_negative(premise)
        if stray or (is_turned and odds.entailment < self.thresholds.entailment):
            return Claim(0, 0, 0.0)
        return Claim(0, 0, round(overlap, 3), sources)

    def _consistency(self, hypothesis: str, sources: Sequence[Evidence], evidence: Sequence[Evidence]) -> float:
        """The log-odds that the sources don't contradict it."""
        if not sources:
            return 0.0
        odds = _odds(self.model, _premise(sources, evidence), hypothesis).contradiction
        return max(-_WIDEST_ODDS, min(-odds, _WIDEST_ODDS))


def _premise(sources: Sequence[Evidence], evidence: Sequence[Evidence]) -> str:
    wanted = set()
    for source in sources:
        for start, _ in (*source.needs, (source.start, source.end)):
            wanted.add((source.passage, start))
    premise = render([sentence for sentence in evidence if (sentence.passage, sentence.start) in wanted])
    return premise.replace("## ", "")


def _unknown(statement: str, given: str) -> list[str]:
    """The statement's names and numbers that are neither given nor worked out."""
    known = Vocabulary(" ".join([given, *known_numbers(statement)]))
    return [statement[start:end] for start, end in known.unknown(statement)]


def _with_further_sources(
    question: str, statement: str, sources: Sequence[Evidence], evidence: Sequence[Evidence]
) -> list[Evidence]:
    """A name or number may come from another sentence, if that is about the same thing or in the same list."""
    found = list(sources)
    said = stems(statement)
    for sentence in sorted(evidence, key=lambda sentence: -len(said & stems(sentence.in_context))):
        missing = _unknown(statement, " ".join([question, *(source.in_context for source in found)]))
        brought = set(missing) - set(_unknown(statement, sentence.in_context))
        shared = said & stems(sentence.in_context) - stems(" ".join(brought))
        is_sibling = any(sentence.needs and sentence.needs == source.needs for source in found)
        if brought and (is_sibling or len(shared) >= _SHARED_SHARE * len(said)):
            found.append(sentence)
    return found


def _is_negative(text: str) -> bool:
    return bool(_NEGATION.search(text))


def _hypothesis(question: str, statement: str) -> str:
    hypothesis = _VERDICT.sub("", _unmarked(statement))
    if len(content_words(hypothesis)) < _FRAGMENT_WORDS:
        return f"{question} {hypothesis}"
    return hypothesis


class _Odds(NamedTuple):
    """The log-odds of each label, in the window of the premise where they are highest."""

    contradiction: float
    entailment: float


@lru_cache(maxsize=_CACHED_PAIRS)
def _odds(model: str, premise: str, hypothesis: str) -> _Odds:
    from groundrule.runtime.encoder import load_encoder  # imported late, since it loads torch

    encoder = load_encoder("AutoModelForSequenceClassification", model)
    windows = [logits for _, logits in encoder.read([(without_addresses(premise), without_addresses(hypothesis))])]
    highest = []
    for label in map(encoder.label, _Odds._fields):
        others = [at for at in range(len(windows[0])) if at != label]
        highest.append(max(float(logits[label] - logits[others].logsumexp(0)) for logits in windows))
    return _Odds(*highest)


def _unmarked(statement: str) -> str:
    mark = LIST_MARK.match(statement)
    if mark:
        return statement[mark.end() :]
    return statement
