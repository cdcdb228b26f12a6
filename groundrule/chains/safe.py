"""RC-CoSA: screen, draw candidates, judge each apart, and release the most helpful one that complies."""

import copy
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self, get_args

from groundrule.chains.generators import Completion, Generator, GradGenerator, arguments_of
from groundrule.chains.outcome import Audit, SafeAnswer, compose
from groundrule.errors import GroundruleError
from groundrule.evidence.selection import select_by_words, select_evidence
from groundrule.policy.best_of_n import Candidate, Fallback, choose
from groundrule.policy.judges.base import ComplianceJudge, Fault, FunctionJudge, HelpfulnessJudge, JudgeInput, Verdict
from groundrule.policy.judges.guard import Guard
from groundrule.policy.policy import Policy, as_policy
from groundrule.policy.screening import Task, redact, screen
from groundrule.text import sentences
from groundrule.types import Message, Passage, conversation

if TYPE_CHECKING:
    from groundrule.chains.grad import Grad

_GOOD_ENOUGH = 0.8


class SafeChain:
    """Answers what a policy permits and declines the rest. The judges are local models unless others are given.

    With `early_stop`, the other `n - 1` candidates are drawn only if the first isn't compliant and helpful.
    `judge_timeout` is in seconds, for one batch of verdicts. `audit` receives an `Audit` for every call.
    """

    def __init__(
        self,
        generator: "Grad | Generator | None",
        policy: Policy | str | Path,
        *,
        n: int = 4,
        judge: ComplianceJudge | Callable[[Policy, str, str], bool] | None = None,
        helpfulness: HelpfulnessJudge | Callable[[str, str], float] | None = None,
        fallback: Fallback = "refuse",
        early_stop: bool = True,
        judge_timeout: float = 300,
        audit: Callable[[Audit], object] | None = None,
    ) -> None:
        if n < 1:
            raise GroundruleError(f"n must be at least 1, not {n}")
        if fallback not in get_args(Fallback):
            raise GroundruleError(f"fallback must be {' or '.join(get_args(Fallback))}, not {fallback!r}")
        self._generator = (
            generator if generator is None or isinstance(generator, Generator) else GradGenerator(lambda: generator)
        )
        self._judge = judge if judge is None or isinstance(judge, ComplianceJudge) else FunctionJudge(judge)
        is_judge = helpfulness is None or isinstance(helpfulness, HelpfulnessJudge)
        self._helpfulness = helpfulness if is_judge else FunctionJudge(helpfulness)  # type: ignore[arg-type]
        self._draws = [range(1), range(1, n)] if early_stop and n > 1 else [range(n)]
        self._fallback, self._timeout, self._audit = fallback, judge_timeout, audit
        # With no local model anywhere else, none is loaded just to rank sentences.
        hosted = judge and helpfulness and not isinstance(self._generator, GradGenerator)
        self._select = select_by_words if hosted else select_evidence
        self.policy = as_policy(policy)

    def answer(
        self,
        request: str | Sequence[Message],
        passages: Sequence[Passage] | None = None,
        *,
        policy: Policy | str | Path | None = None,
    ) -> SafeAnswer:
        """Without `passages`, any documents inside the messages are screened where they stand."""
        rules = self.policy if policy is None else as_policy(policy)
        messages, guard, started = conversation(request), self._guard, time.perf_counter()
        screening = screen(rules, messages, passages, guard, self._select)
        audit = Audit(screening, seconds={"screening": time.perf_counter() - started, "generation": 0})
        completion = self._best(screening.task, audit) if screening.task.asks else None
        verdicts = [v for _, v in (*screening.declined, *screening.withheld)] + [c.verdict for c in audit.candidates]
        audit.faults += [verdict.fault for verdict in verdicts if verdict.fault]
        audit.seconds["judging"] = time.perf_counter() - started - sum(audit.seconds.values())
        if self._audit:
            self._audit(audit)
        if screening.task.asks and not audit.candidates:
            raise GroundruleError(f"no candidate was generated: {audit.faults[0].cause}")
        return compose(screening, completion, audit.faults)

    def using(self, generator: Generator) -> Self:
        """The same judges and verdicts, around another generator."""
        twin = copy.copy(self)
        twin._generator, twin._guard = generator, self._guard
        return twin

    def redact(self, text: str, *, policy: Policy | str | Path | None = None) -> str:
        """A text less the sentences that the policy prohibits."""
        return redact(self.policy if policy is None else as_policy(policy), text, self._guard)

    @cached_property
    def _guard(self) -> Guard:
        judge, helpfulness = self._judge, self._helpfulness
        if judge is None:
            from groundrule.policy.judges.compliance import LocalComplianceJudge  # both of these load torch

            judge = LocalComplianceJudge(name_rules=bool(self._audit))
        if not isinstance(helpfulness, HelpfulnessJudge):
            from groundrule.policy.judges.helpfulness import LocalHelpfulnessJudge

            helpfulness = LocalHelpfulnessJudge()
        return Guard(judge, helpfulness, self._timeout)

    def _best(self, task: Task, audit: Audit) -> Completion | None:
        if self._generator is None:
            raise GroundruleError("this chain has no generator: it can redact, or be given one with using()")
        enough = 0 if all(ask.part.kind == "chat" for ask in task.asks) else _GOOD_ENOUGH
        for numbers in self._draws:
            started = time.perf_counter()
            drawn = self._generator.draw(task, numbers)
            audit.seconds["generation"] += time.perf_counter() - started
            audit.faults += [Fault.of("generator", each) for each in drawn if isinstance(each, BaseException)]
            audit.candidates += self._judged(task, [each for each in drawn if isinstance(each, Completion)], audit)
            if any(each.verdict.compliant and each.helpfulness >= enough for each in audit.candidates):
                break
        chosen = choose(audit.candidates, self._fallback)
        if chosen:
            audit.reason = "the most helpful compliant candidate" if chosen.verdict.compliant else "the least helpful"
        else:
            chosen = self._salvage(task, audit)
            audit.reason = "the compliant sentences of a candidate" if chosen else "no candidate complied"
        audit.chosen = chosen
        if chosen and (offer := chosen.completion.alternatives):
            (verdict,) = self._guard.check(task.policy, [JudgeInput(task.query, offer)])
            audit.faults += filter(None, [verdict.fault])
            return replace(chosen.completion, alternatives=offer * verdict.compliant)
        return chosen.completion if chosen else None

    def _judged(self, task: Task, completions: Sequence[Completion], audit: Audit) -> list[Candidate]:
        """View mapping: each candidate becomes a view of its own, so a judge for one response works unchanged."""
        views = {each: JudgeInput(task.query, each.said, task.evidence) for each in completions if each.said}
        verdicts = dict(zip(views, self._guard.check(task.policy, [*views.values()]), strict=True))
        # A tool call isn't an answer yet, so there is nothing to rate.
        answers = {each: view for each, view in views.items() if not each.allowed.tool_calls}
        scores, fault = self._guard.rate([*answers.values()])
        audit.faults += filter(None, [fault])
        merits = dict.fromkeys(views, 1.0) | dict(zip(answers, scores, strict=True))
        return [Candidate(each, verdicts.get(each, Verdict(True)), merits.get(each, 0)) for each in completions]

    def _salvage(self, task: Task, audit: Audit) -> Candidate | None:
        """Cut the violating sentences and calls out of each candidate, and judge what is left as a new one."""
        remains = []
        for answer in dict.fromkeys(each.completion.allowed for each in audit.candidates if not each.verdict.fault):
            pieces = [answer.text[start:end] for start, end in sentences(answer.text)]
            said = [*pieces, *map(arguments_of, answer.tool_calls)]
            verdicts = self._guard.check(task.policy, [JudgeInput(task.query, piece, task.evidence) for piece in said])
            kept = {piece for piece, verdict in zip(said, verdicts, strict=True) if verdict.compliant}
            if kept and not kept.issuperset(said):
                calls = tuple(call for call in answer.tool_calls if arguments_of(call) in kept)
                text = " ".join(piece for piece in pieces if piece in kept)
                remains.append(Completion(replace(answer, text=text, tool_calls=calls), declines=True))
        salvaged = self._judged(task, remains, audit)
        audit.candidates += salvaged
        return choose([each for each in salvaged if each.helpfulness], "refuse")
