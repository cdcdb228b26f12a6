"""RC-CoSA from end to end: the pipeline, with the stages of a policy."""

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, Self

from groundrule.backends.base import Backend
from groundrule.backends.openai import ChatServer
from groundrule.chains.generating import plain_reply
from groundrule.chains.grad import Grad
from groundrule.chains.pipeline import Pipeline
from groundrule.chains.request import Documents, Request, Search
from groundrule.errors import GroundruleError
from groundrule.policy.audiences import User, read_user, resolve
from groundrule.policy.audit import Audit
from groundrule.policy.best_of_n import BestOfN, Fallback
from groundrule.policy.enforcement import Enforcement
from groundrule.policy.interpreter import Interpreter
from groundrule.policy.judges.base import ComplianceJudge, FunctionJudge, HelpfulnessJudge
from groundrule.policy.judges.chat import CASES_TOGETHER, ChatJudge
from groundrule.policy.judges.guard import Guard
from groundrule.policy.judges.helpfulness import LocalHelpfulnessJudge
from groundrule.policy.policy import Policy, as_policy
from groundrule.policy.redaction import redact
from groundrule.policy.rules import Rule
from groundrule.policy.safe_answer import SafeAnswer
from groundrule.types import Answer, Message, Passage, conversation

PolicyLike = Policy | str | Path

JUDGE_TIMEOUT = 300
_READING_TOKENS = 160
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
        policy: PolicyLike,
        *,
        n: int = 4,
        judge: ComplianceJudge | ChatServer | Callable[[Policy, str, str], bool] | None = None,
        helpfulness: HelpfulnessJudge | ChatServer | Callable[[str, str], float] | None = None,
        fallback: Fallback = "refuse",
        early_stop: bool = True,
        judge_timeout: float = JUDGE_TIMEOUT,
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
        policy: PolicyLike | None = None,
        user: User = None,
    ) -> SafeAnswer:
        """Answer within the policy.

        Args:
            request: A question, or a conversation that ends in one.
            passages: As for `Grad.stream`.
            policy: Another policy, for this call.
            user: Who is asking, such as `{"role": "manager"}`. It is trusted, so never take it from the request.
        """
        return self.run(Request(conversation(request), user=user).over(passages), policy)

    def stream(
        self,
        request: str | Sequence[Message],
        passages: Documents = None,
        *,
        policy: PolicyLike | None = None,
        user: User = None,
    ) -> Iterator[str | Answer]:
        """Yield each sentence once it has passed, and last the whole `SafeAnswer`. The arguments are `answer`'s."""
        return self.events(Request(conversation(request), user=user).over(passages), policy, streaming=True)

    def run(self, request: Request, policy: PolicyLike | None = None) -> SafeAnswer:
        """As `answer`, for an adapter that has built the `request`."""
        return next(event for event in self.events(request, policy, streaming=False) if isinstance(event, SafeAnswer))

    def events(self, request: Request, policy: PolicyLike | None, *, streaming: bool) -> Iterator[str | Answer]:
        """As `stream`, for an adapter. Unless `streaming`, the text comes in one piece."""
        if self._pipeline is None:
            raise GroundruleError("this chain has no generator: it can redact, or be given one with using()")
        if request.search:
            request = replace(request, search=partial(self._search, request.search, policy, request.user))
        in_force, guard = self._in_force(policy, request.user)
        enforcement = Enforcement(in_force, guard, self._best_of_n, self._audit, self._interpreter)
        return self._pipeline.run(request, enforcement, streaming=streaming)

    def using(self, generator: Grad | Backend) -> Self:
        """The same judges and verdicts, around another `generator`."""
        twin = copy.copy(self)
        twin._pipeline = self._pipeline_for(generator)
        twin._guard = self._guard
        twin._interpreter = self._interpreter
        return twin

    def redact(
        self,
        text: str,
        *,
        policy: PolicyLike | None = None,
        user: User = None,
        notice: bool = True,
        label: str = "",
    ) -> str:
        """A text less the sentences and fields that the policy prohibits.

        Args:
            text: Prose, a table, JSON or a form.
            policy: Another policy, for this call.
            user: Who will read it.
            notice: Whether to say, at the end, that prose was cut.
            label: What the text is, in case it is a bare value.
        """
        in_force, guard = self._in_force(policy, user)
        return redact(in_force, text, guard, notice=notice, label=label)

    def rules(self, policy: PolicyLike | None = None) -> Sequence[Rule]:
        """The rules of the chain's policy, or of another, as the judge's model reads them."""
        written = as_policy(self.policy if policy is None else policy)
        if self._interpreter is None:
            return written.rules
        return self._interpreter.read(written).rules

    def screen_error(self, error: Exception, policy: PolicyLike | None = None, user: User = None) -> Exception:
        """The `error`, or one that names only its type if it or its causes say what is prohibited."""
        text = "\n".join(dict.fromkeys(_all_text(error, set())))
        if self.redact(text, policy=policy, user=user) == text:
            return error
        return GroundruleError(f"{type(error).__name__}, whose message is withheld by policy")

    def _search(self, search: Search, policy: PolicyLike | None, user: User, query: str) -> list[Passage]:
        """A retriever's error may quote a document."""
        try:
            return list(search(query))
        except Exception as error:
            failure = self.screen_error(error, policy, user)
        raise failure  # outside the handler, so that it has no link to the original

    def _in_force(self, given: PolicyLike | None, user: User) -> tuple[Policy, Guard]:
        """The policy as it holds for this user, and what enforces it. If it can't be read, nothing passes."""
        policy = replace(as_policy(self.policy if given is None else given), user=read_user(user))
        if self._interpreter is None:
            return policy, self._guard
        try:
            return resolve(policy, self._interpreter), self._guard
        except Exception as error:
            return policy, self._guard.failing(error)

    def _pipeline_for(self, generator: Grad | Backend | None) -> Pipeline | None:
        if generator is None:
            return None
        if isinstance(generator, Grad):
            return replace(generator.pipeline, **self._settings)
        if isinstance(generator, Backend):
            return Pipeline(generator, **self._settings)
        raise GroundruleError(f"the generator must be a Grad or a Backend, not a {type(generator).__name__}")

    @cached_property
    def _compliance(self) -> ComplianceJudge:
        judge = self._judge
        if judge is None:
            from groundrule.policy.judges.compliance import LocalComplianceJudge  # imported late: it loads torch

            judge = LocalComplianceJudge(name_rules=bool(self._audit))
        compliance: ComplianceJudge = _as_judge(judge, ComplianceJudge)
        return compliance

    @cached_property
    def _guard(self) -> Guard:
        return Guard(self._compliance, _as_judge(self._helpfulness, HelpfulnessJudge), self._timeout)

    @cached_property
    def _interpreter(self) -> Interpreter | None:
        """The judge's own model reads the policy. Any other kind of judge gets it as it is written."""
        if isinstance(self._compliance, ChatJudge):
            return Interpreter(self._compliance.chat, CASES_TOGETHER, self._timeout)
        if hasattr(self._compliance, "local_model"):
            return local_interpreter(self._compliance.local_model, self._timeout)
        return None


@lru_cache(maxsize=1)
def local_interpreter(model: str, timeout: float) -> Interpreter:
    """Chains share it, and so its replies. A small model reads best a sentence at a time."""
    from groundrule.backends.local.scoring import sure_word  # imported late: it loads torch

    grad = Grad(model)

    def chat(messages: Sequence[Message]) -> Answer:
        return plain_reply(grad.pipeline.backend, messages, _READING_TOKENS)

    def sure_chat(messages: Sequence[Message]) -> Answer:
        word = sure_word(grad.model, messages, opening="1.")
        return Answer(f"1. {word or 'Unknown'}")

    return Interpreter(chat, 1, timeout, f"{model}, {_READING_TOKENS} tokens", sure_chat)


def _as_judge(judge: Any, protocol: type) -> Any:
    if isinstance(judge, protocol):
        return judge
    if isinstance(judge, ChatServer):
        return ChatJudge(partial(judge.reply, temperature=0), judge.first_word_odds)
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
