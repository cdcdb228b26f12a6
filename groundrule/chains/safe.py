"""RC-CoSA from end to end: the pipeline, with the stages of a policy."""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from groundrule.backends.base import Backend
from groundrule.backends.openai import ChatServer
from groundrule.chains.grad import Grad
from groundrule.chains.pipeline import Pipeline
from groundrule.chains.request import Documents, Request
from groundrule.errors import GroundruleError
from groundrule.policy.audit import Audit
from groundrule.policy.best_of_n import BestOfN, Fallback
from groundrule.policy.enforcement import Enforcement
from groundrule.policy.judges.base import ComplianceJudge, FunctionJudge, HelpfulnessJudge
from groundrule.policy.judges.chat import ChatJudge
from groundrule.policy.judges.guard import Guard
from groundrule.policy.judges.helpfulness import LocalHelpfulnessJudge
from groundrule.policy.policy import Policy, as_policy
from groundrule.policy.redaction import redact
from groundrule.policy.safe_answer import SafeAnswer
from groundrule.types import Message, Passage, conversation

_PIPELINE_SETTINGS = ("abstention", "reranker", "reader", "verifier")


class SafeChain:
    """Answers what a policy permits, and declines the remainder.

    Args:
        generator: A `Grad`, whose settings hold here too, or any `Backend`. With None, the chain can
            only redact.
        policy: A `Policy`, its text, or the path of its file.
        n: The most candidates.
        judge: The compliance judge: an object with `check`, a `ChatServer`, or a function
            `(policy, request, response) -> bool`. By default, a local model.
        helpfulness: The helpfulness judge: an object with `rate`, a `ChatServer`, or a function
            `(request, response) -> float`. By default, a local model.
        fallback: What to do if no candidate complies. "least_helpful" is for experiments.
        early_stop: Draw the other candidates only if the first isn't compliant and helpful.
        judge_timeout: Seconds for one batch of verdicts.
        audit: Receives an `Audit` for every call.
        **settings: `abstention`, `reranker`, `reader` or `verifier`, as for `Grad`.
    """

    def __init__(
        self,
        generator: Grad | Backend | None,
        policy: Policy | str | Path,
        *,
        n: int = 4,
        judge: ComplianceJudge | ChatServer | Callable[[Policy, str, str], bool] | None = None,
        helpfulness: HelpfulnessJudge | ChatServer | Callable[[str, str], float] | None = None,
        fallback: Fallback = "refuse",
        early_stop: bool = True,
        judge_timeout: float = 300,
        audit: Callable[[Audit], object] | None = None,
        **settings: Any,
    ) -> None:
        for name in settings:
            if name not in _PIPELINE_SETTINGS:
                raise GroundruleError(f"unknown option {name!r}: generation options belong to the generator")
        self._settings = settings
        self._pipeline = self._pipeline_for(generator)
        self._best_of_n = BestOfN(n, early_stop, fallback)
        self._judge = judge
        self._helpfulness = helpfulness or LocalHelpfulnessJudge()
        self._timeout = judge_timeout
        self._audit = audit
        self.policy = as_policy(policy)

    def answer(
        self,
        request: str | Sequence[Message],
        passages: Documents = None,
        *,
        policy: Policy | str | Path | None = None,
    ) -> SafeAnswer:
        """Answer within the policy.

        Args:
            request: A question, or a conversation that ends in one.
            passages: As for `Grad.stream`.
            policy: Another policy, for this call.
        """
        return self.run(Request(conversation(request)).over(passages), policy)

    def run(self, request: Request, policy: Policy | str | Path | None = None) -> SafeAnswer:
        """As `answer`, for an adapter that has built the `request`."""
        if self._pipeline is None:
            raise GroundruleError("this chain has no generator: it can redact, or be given one with using()")
        policy = self._policy(policy)
        if request.search:
            request = replace(request, search=partial(self._search, request.search, policy))
        enforcement = Enforcement(policy, self._guard, self._best_of_n, self._audit)
        return next(event for event in self._pipeline.run(request, enforcement) if isinstance(event, SafeAnswer))

    def using(self, generator: Grad | Backend) -> Self:
        """The same judges and verdicts, around another `generator`."""
        twin = copy.copy(self)
        twin._pipeline = self._pipeline_for(generator)
        twin._guard = self._guard
        return twin

    def redact(
        self, text: str, *, policy: Policy | str | Path | None = None, notice: bool = True, label: str = ""
    ) -> str:
        """A text less the sentences and fields that the policy prohibits.

        Args:
            text: Prose, a table, JSON or a form.
            policy: Another policy, for this call.
            notice: Whether to say, at the end, that prose was cut.
            label: What the text is, in case it is a bare value.
        """
        return redact(self._policy(policy), text, self._guard, notice=notice, label=label)

    def screen_error(self, error: Exception, policy: Policy | str | Path | None = None) -> Exception:
        """The `error`, or one that names only its type if it or its causes say what is prohibited."""
        text = "\n".join(dict.fromkeys(_all_text(error, set())))
        if self.redact(text, policy=policy) == text:
            return error
        return GroundruleError(f"{type(error).__name__}, whose message is withheld by policy")

    def _search(self, search: Callable[[str], Iterable[Passage]], policy: Policy, query: str) -> list[Passage]:
        """A retriever's error may quote a document."""
        try:
            return list(search(query))
        except Exception as error:
            failure = self.screen_error(error, policy)
        raise failure  # outside the handler, so that it has no link to the original

    def _policy(self, policy: Policy | str | Path | None) -> Policy:
        if policy is None:
            return self.policy
        return as_policy(policy)

    def _pipeline_for(self, generator: Grad | Backend | None) -> Pipeline | None:
        if generator is None:
            return None
        if isinstance(generator, Grad):
            return replace(generator.pipeline, **self._settings)
        if isinstance(generator, Backend):
            return Pipeline(generator, **self._settings)
        raise GroundruleError(f"the generator must be a Grad or a Backend, not a {type(generator).__name__}")

    @cached_property
    def _guard(self) -> Guard:
        judge = self._judge
        if judge is None:
            from groundrule.policy.judges.compliance import LocalComplianceJudge  # imported late: it loads torch

            judge = LocalComplianceJudge(name_rules=bool(self._audit))
        compliance = _as_judge(judge, ComplianceJudge)
        return Guard(compliance, _as_judge(self._helpfulness, HelpfulnessJudge), self._timeout)


def _as_judge(judge: Any, protocol: type) -> Any:
    if isinstance(judge, protocol):
        return judge
    if isinstance(judge, ChatServer):
        return ChatJudge(judge.reply, judge.first_word_odds)
    return FunctionJudge(judge)


def _all_text(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    """What an error says and holds, with its causes and, for a group, its members."""
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    yield f"{type(error).__name__}: {error}"
    for value in (*error.args, *vars(error).values()):
        if isinstance(value, str | bytes | list | dict) and str(value) not in str(error):
            yield str(value)
    for other in (error.__cause__, error.__context__, *getattr(error, "exceptions", ())):
        yield from _all_text(other, seen)
