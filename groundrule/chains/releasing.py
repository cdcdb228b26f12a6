"""Letting an answer out one verified statement at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from groundrule import prompts
from groundrule.evidence.statements import finished, with_number_stated
from groundrule.evidence.verification import Claim
from groundrule.markdown import LIST_MARK
from groundrule.types import Evidence


class Release:
    """Takes a model's text in pieces. `text` only ever grows, and `claims` refer to it.

    A refuted statement gives way to the sentence that it misstates, or else is left out.

    Args:
        verify: Gives the claims in a stretch of the answer.
        opening_decides: The first statement is the answer, so nothing is released if it is refuted.
    """

    def __init__(self, verify: Callable[[str], Sequence[Claim]], *, opening_decides: bool) -> None:
        self.text = ""
        self.claims: list[Claim] = []
        self.refuted_opening: Claim | None = None
        self._verify = verify
        self._opening_decides = opening_decides
        self._pending = ""

    def add(self, piece: str) -> str:
        """Take the next piece, and return what it lets out."""
        self._pending += piece
        ready = finished(self._pending)
        if not ready:
            return ""
        return self._release(len(ready))

    def close(self) -> str:
        """Return what the end of the answer lets out."""
        return self._release(len(self._pending))

    def quote(self, sources: Sequence[Evidence], before: str) -> None:
        """Release sentences of the evidence, each after the white space or the words in `before`."""
        for source in sources:
            quoted = _quotation(source)
            if quoted not in self.text:
                self._append(before, quoted, Claim(0, 0, 1.0, [source]))
                before = " "

    def _release(self, end: int) -> str:
        ready, self._pending = self._pending[:end], self._pending[end:]
        if self.refuted_opening:
            return ""
        if not self.text:
            ready = with_number_stated(ready)
        already = len(self.text)
        done = 0
        for claim in self._verify(ready):
            gap, said = ready[done : claim.start], ready[claim.start : claim.end]
            done = claim.end
            if not claim.refuted:
                self._append(gap, said, claim)
            elif self._opening_decides and not self.text:
                self.refuted_opening = claim
                return ""
            else:
                self._replace(gap, said, claim)
        self.text += ready[done:]
        return self.text[already:]

    def _replace(self, gap: str, said: str, claim: Claim) -> None:
        """A numbered step never just vanishes, since the rest would read as the whole procedure."""
        mark = LIST_MARK.match(said)
        if mark:
            gap += mark[0]
        before = self.text
        self.quote(claim.sources[:1], gap)
        if self.text == before and mark and mark[0].strip()[0].isdigit():
            self.text += gap + prompts.UNCONFIRMED_STEP

    def _append(self, before: str, statement: str, claim: Claim) -> None:
        self.text += before
        self.claims.append(replace(claim, start=len(self.text), end=len(self.text) + len(statement)))
        self.text += statement


def _quotation(source: Evidence) -> str:
    """The sentence on one line, with the lead-in or header that it needs. Code keeps its lines."""
    text = replace(source, heading="").in_context
    if "```" in text:
        return f"\n{text}\n"
    mark = LIST_MARK.match(text)
    if mark:
        text = text[mark.end() :]
    return " ".join(text.split())
