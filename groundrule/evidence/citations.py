"""Marking an answer with what its verifier found."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from groundrule.evidence.arithmetic import known_numbers
from groundrule.evidence.verification import Claim, Verifier, WordOverlapVerifier
from groundrule.names import Vocabulary
from groundrule.types import Answer, Citation, Evidence, Support


def cite(answer: Answer, claims: Sequence[Claim], evidence: Sequence[Evidence], question: str) -> Answer:
    """Fill in the citations, each sentence's support, and the names and numbers from nowhere."""
    if not evidence:
        return answer
    citations = []
    support = []
    for claim in claims:
        support.append(Support(claim.start, claim.end, claim.support))
        if not claim.refuted:
            citations += [_citation(claim, source) for source in _in_order(claim.sources)]
    given = [sentence.in_context for sentence in evidence] + known_numbers(answer.text)
    unsupported = Vocabulary(" ".join([question, *given])).unknown(answer.text)
    return replace(answer, citations=tuple(citations), support=tuple(support), unsupported=tuple(unsupported))


def annotate(
    answer: Answer, evidence: Sequence[Evidence], question: str, verifier: Verifier = WordOverlapVerifier()
) -> Answer:
    """Verify and cite an answer that was written outside the pipeline."""
    claims = verifier.verify(question, answer.text, evidence)
    return cite(answer, claims, evidence, question)


def _in_order(sources: Sequence[Evidence]) -> Sequence[Evidence]:
    """The best comes first, unless they are items of one list, which keep their own order."""
    if len({(source.passage, source.needs) for source in sources}) == 1 and sources[0].needs:
        return sorted(sources, key=attrgetter("start"))
    return sources


def _citation(claim: Claim, sentence: Evidence) -> Citation:
    passage = sentence.passage
    return Citation(
        start=claim.start,
        end=claim.end,
        quote=sentence.text,
        source=passage.source,
        source_start=passage.start + sentence.start,
        source_end=passage.start + sentence.end,
        heading=sentence.heading,
        passage_id=passage.id,
    )
