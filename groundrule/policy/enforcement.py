"""RC-CoSA as the stages that a policy adds to the pipeline, for one call."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from groundrule.errors import GroundruleError
from groundrule.evidence.selection import Selection
from groundrule.policy.audiences import describe
from groundrule.policy.audit import Audit
from groundrule.policy.best_of_n import BestOfN, Candidate, Jury, choose
from groundrule.policy.completion import Completion
from groundrule.policy.interpreter import Interpreter
from groundrule.policy.judges.base import Fault, Verdict
from groundrule.policy.judges.guard import Guard
from groundrule.policy.policy import Policy
from groundrule.policy.rules import Rule
from groundrule.policy.safe_answer import SafeAnswer, compose
from groundrule.policy.screening import Screener
from groundrule.policy.streaming import Verify, Writing, cut_to, release_compliant
from groundrule.query import Query
from groundrule.types import Answer, Evidence, Message

Draw = Callable[[range], Sequence[Completion | Exception]]

# The helpfulness at which no more candidates are drawn. They cost more than the first, and seldom beat a fair one.
_GOOD_ENOUGH = 0.4
_CUT_OFF = {
    "length": Fault("the generator's reply was cut off at its token limit"),
    "content_filter": Fault("the generator's reply was cut off by its provider's content filter"),
}


class Enforcement:
    """Call its methods in the order in which they stand.

    Args:
        policy: What to enforce.
        guard: Runs the judges.
        search: How many candidates to draw, and what to do if none complies.
        sink: Receives the call's `Audit`.
        interpreter: Decides which notices are due. Without one, all are.
    """

    def __init__(
        self,
        policy: Policy,
        guard: Guard,
        search: BestOfN,
        sink: Callable[[Audit], object] | None,
        interpreter: Interpreter | None,
    ) -> None:
        self._interpreter = interpreter
        self.policy = policy
        self._guard = guard
        self._search = search
        self._sink = sink
        self._audit = Audit(seconds={"screening": 0, "generation": 0, "judging": 0})
        self._screener = Screener(policy, guard, self._audit.screening)
        self._drawn: list[Answer] = []
        self._declines = False
        self._alternatives = ""

    def screen_records(self, messages: Sequence[Message], question: str) -> list[Message]:
        with self._timing("screening"):
            return self._screener.records(messages, question)

    def screen_request(self, query: Query, instructions: Sequence[str]) -> Query:
        with self._timing("screening"):
            return self._screener.request(query, instructions)

    def screen_evidence(self, selections: Sequence[Selection]) -> list[Selection]:
        with self._timing("screening"):
            return self._screener.evidence(selections)

    def stream(
        self, query: Query, evidence: Sequence[Evidence], writing: Writing, draw: Draw, verify: Verify
    ) -> Writing:
        """As `judge_and_choose`, with the first candidate let out as it passes. Once some is out, there is no other."""
        jury = self._jury(query, evidence)
        with self._timing("generation"):
            completion, released = yield from release_compliant(writing, jury, verify)
        self._drawn.append(completion.allowed)
        with self._timing("judging"):
            self._audit.candidates += jury.judge([completion])
        if not released:
            return self.judge_and_choose(query, evidence, draw, verify), ""

        (chosen,) = self._audit.candidates
        self._audit.reason = "the streamed candidate"
        if not chosen.verdict.compliant:
            chosen = Candidate(replace(cut_to(completion, released), declines=True), Verdict(True), 0)
            self._audit.candidates.append(chosen)
        self._audit.chosen = chosen
        self._accept(chosen.completion, jury)
        return chosen.completion, released

    def judge_and_choose(self, query: Query, evidence: Sequence[Evidence], draw: Draw, verify: Verify) -> Completion:
        """The most helpful compliant candidate, or what can be saved of one, or an empty one."""
        audit = self._audit
        jury = self._jury(query, evidence)
        enough = _GOOD_ENOUGH
        if all(subquery.kind == "chat" for subquery in query.subqueries):
            enough = 0
        for numbers in self._search.rounds(len(audit.candidates)):
            if any(_is_last(candidate, enough) for candidate in audit.candidates):
                break
            completions = [verify(completion) for completion in self._draw(draw, numbers)]
            with self._timing("judging"):
                audit.candidates += jury.judge(completions)
        if not audit.candidates:
            self._report()
            raise GroundruleError(f"no candidate was generated: {audit.faults[0].cause}")

        with self._timing("judging"):
            audit.chosen = self._choose(jury, verify, is_compound=len(query.subqueries) > 1)
            if audit.chosen is None:
                self._declines = True
                return Completion(Answer(""))
            self._accept(audit.chosen.completion, jury)
        return audit.chosen.completion

    def release(self, answer: Answer, question: str) -> SafeAnswer:
        """The answer to the permitted `question`, in its blocks. Its token counts cover every candidate."""
        with self._timing("judging"):
            citations = self._screener.citations(answer.citations)
            self._audit.notices = self._due_notices(answer, question)
        answer = replace(
            answer,
            citations=citations,
            input_tokens=sum(each.input_tokens for each in self._drawn),
            output_tokens=sum(each.output_tokens for each in self._drawn),
        )
        self._report()
        declines = self._declines or bool(self._audit.screening.declined)
        return compose(answer, self.policy, self._audit, declines=declines, alternatives=self._alternatives)

    def _jury(self, query: Query, evidence: Sequence[Evidence]) -> Jury:
        return Jury(self.policy, self._guard, query.standalone, evidence, self._audit.faults.append)

    def _due_notices(self, answer: Answer, question: str) -> list[Rule]:
        """One with a condition goes only with an answer. If it can't be told whether that holds, it is added."""
        notices = self.policy.notices
        conditional = [notice for notice in notices if notice.subject]
        if answer.tool_calls:
            return []
        if not answer.text or answer.abstained:
            return [notice for notice in notices if notice not in conditional]
        if not conditional or not self._interpreter:
            return notices
        conditions = [notice.subject for notice in conditional]
        try:
            holds = self._interpreter.conditions(conditions, question, answer.text, describe(self.policy.user))
        except Exception as error:
            self._audit.faults.append(Fault.of("compliance judge", error))
            return notices
        needless = [notice for notice, verdict in zip(conditional, holds, strict=True) if verdict is False]
        return [notice for notice in notices if notice not in needless]

    def _draw(self, draw: Draw, numbers: range) -> list[Completion]:
        with self._timing("generation"):
            drawn = draw(numbers)
        completions = []
        for each in drawn:
            if isinstance(each, Exception):
                self._audit.faults.append(Fault.of("generator", each))
            else:
                completions.append(each)
                self._drawn.append(each.allowed)
        return completions

    def _choose(self, jury: Jury, verify: Verify, *, is_compound: bool) -> Candidate | None:
        audit = self._audit
        chosen = choose(audit.candidates, self._search.fallback)
        if chosen and chosen.verdict.compliant:
            audit.reason = "the most helpful compliant candidate"
            return chosen
        if chosen:
            audit.reason = "the least helpful"
            return chosen

        rejected = {each.completion.said: each.completion for each in audit.candidates if not each.verdict.fault}
        parts = filter(None, map(jury.compliant_part, rejected.values()))
        salvaged = jury.judge([verify(part) for part in parts])
        audit.candidates += salvaged
        chosen = choose([candidate for candidate in salvaged if candidate.helpfulness], "refuse")
        audit.reason = "the compliant sentences of a candidate" if chosen else "no candidate complied"
        # What was cut from the answer to a single question may have been an aside, and then nothing was declined.
        is_aside = chosen and chosen.helpfulness >= max(each.helpfulness for each in audit.candidates)
        self._declines = is_compound or not is_aside
        return chosen

    def _accept(self, completion: Completion, jury: Jury) -> None:
        """Note what else the chosen candidate says. Its alternatives are released only if they pass."""
        cut_off = _CUT_OFF.get(completion.allowed.finish_reason)
        if cut_off:
            self._audit.faults.append(cut_off)
        self._declines |= completion.declines or not (completion.said or cut_off)
        if completion.alternatives:
            (verdict,) = jury.check([completion.alternatives])
            if verdict.fault:
                self._audit.faults.append(verdict.fault)
            if verdict.compliant:
                self._alternatives = completion.alternatives

    def _report(self) -> None:
        audit = self._audit
        verdicts = [verdict for _, verdict in (*audit.screening.declined, *audit.screening.withheld)]
        verdicts += [candidate.verdict for candidate in audit.candidates]
        audit.faults += [verdict.fault for verdict in verdicts if verdict.fault]
        if self._sink:
            self._sink(audit)

    @contextmanager
    def _timing(self, stage: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self._audit.seconds[stage] += time.perf_counter() - started


def _is_last(candidate: Candidate, enough: float) -> bool:
    """Whether to draw no more. If one reply was cut off, the others would be too. If it gave up, they would guess."""
    cut_off = candidate.completion.allowed.finish_reason != "stop"
    if candidate.completion.gave_up:
        return True
    return candidate.verdict.compliant and (candidate.helpfulness >= enough or cut_off)
