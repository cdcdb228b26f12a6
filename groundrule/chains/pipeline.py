"""The one pipeline. Every entry point builds a `Request` for it, and translates its `Answer`."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from groundrule import prompts
from groundrule.backends.base import Backend
from groundrule.chains.generating import as_sentence, finish, generate
from groundrule.chains.prompting import build_tasks
from groundrule.chains.request import Request
from groundrule.chains.retrieving import retrieve
from groundrule.chains.understanding import bare_instructions, understand
from groundrule.errors import GroundruleError, ServerError
from groundrule.evidence.citations import cite
from groundrule.evidence.reader import ExtractiveReader, Reader
from groundrule.evidence.reranker import CrossEncoderReranker, Reranker
from groundrule.evidence.selection import Selection, merge, select_evidence
from groundrule.evidence.verification import Verifier, WordOverlapVerifier
from groundrule.policy.completion import Completion, read_completion, under_policy
from groundrule.policy.enforcement import Enforcement
from groundrule.query import Query
from groundrule.task import Task
from groundrule.types import Answer, Evidence, Options, Passage


@dataclass(frozen=True)
class Pipeline:
    """The models and settings of the stages. `groundrule.Grad` describes them."""

    backend: Backend
    reranker: Reranker | None = field(default_factory=CrossEncoderReranker)
    reader: Reader | None = field(default_factory=ExtractiveReader)
    verifier: Verifier = field(default_factory=WordOverlapVerifier)
    abstention: str | None = prompts.ABSTENTION
    options: Options = field(default_factory=Options)
    graph: Any = None
    timeout: float | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.reranker, Reranker | None):
            raise GroundruleError("a reranker needs `score` and `thresholds`: see CrossEncoderReranker")
        if not isinstance(self.reader, Reader | None):
            raise GroundruleError("a reader needs `read` and `thresholds`: see ExtractiveReader")
        if not isinstance(self.verifier, Verifier):
            raise GroundruleError("a verifier needs `verify`: see WordOverlapVerifier")
        if self.graph and self.options.guidance != "paper":
            raise GroundruleError('a graph of question-answer pairs is used by guidance="paper" alone')

    def run(self, request: Request, enforcement: Enforcement | None = None) -> Iterator[str | Answer]:
        """Yield the text in pieces, and last the `Answer`. Under a policy it comes in one piece."""
        options = self._options(request)
        query = understand(request, self.backend.capabilities)
        if enforcement:
            query = self._screen_request(request, query, enforcement)

        passages = retrieve(request, query)
        selections = self._select(request, query, passages, options)
        if enforcement:
            selections = enforcement.screen_evidence(selections)

        answerable = [selection for selection in selections if not selection.unanswerable]
        evidence = merge(answerable)
        completion, streamed = Completion(Answer("")), ""
        if answerable:
            tasks = build_tasks(request, query, answerable, self.backend.capabilities)
            tasks = [replace(task, options=options, graph=self.graph) for task in tasks]
            query = query.asking([selection.subquery for selection in answerable])
            verify = partial(self._verify, query, evidence)
            if enforcement:
                draw = partial(self._draw, tasks, enforcement)
                completion = enforcement.judge_and_choose(query, evidence, draw, verify)
            else:
                answer, streamed = yield from self._stream(tasks)
                completion = verify(Completion(answer))

        answer = cite(completion.allowed, completion.claims, evidence, query.standalone)
        if len(answerable) < len(selections):
            answer = _abstaining(answer, request.abstention or self.abstention or "")
        if enforcement:
            answer = enforcement.release(answer)
        if answer.text != streamed:
            yield answer.text.removeprefix(streamed)
        yield answer

    def _options(self, request: Request) -> Options:
        options = replace(self.options, **request.options)
        needs_logits = options != Options(options.guidance) or options.guidance in ("paper", "quote")
        if not self.backend.capabilities.guides and (needs_logits or not request.wants_prose):
            raise GroundruleError("this back end only writes text: it takes no guidance, options, schema or tools")
        return options

    def _screen_request(self, request: Request, query: Query, enforcement: Enforcement) -> Query:
        if request.passages is None and not request.search and not request.template.retrieved:
            # Where the documents begin and end is a guess, which may have parted a value from its label.
            messages = enforcement.screen_records(request.messages, query.question)
            if messages != list(request.messages):
                query = understand(replace(request, messages=messages), self.backend.capabilities)
        return enforcement.screen_request(query, bare_instructions(query))

    def _select(self, request: Request, query: Query, passages: Sequence[Passage], options: Options) -> list[Selection]:
        """The evidence for each sub-query. One that is left `unanswerable` gets an abstention."""
        reranker = self.reranker
        guiding = self.backend.capabilities.guides and options.guidance != "off"
        if not query.grounded and not guiding:  # the model reads its tool results whole, whatever their rank
            reranker = None
        may_abstain = query.grounded and request.wants_prose and not query.structured and self.abstention is not None
        in_conversation = any(message.role == "assistant" for message in query.messages)

        selections = []
        for selection in select_evidence(query.subqueries, passages, reranker, self.reader):
            nothing_to_quote = options.guidance == "quote" and not selection.evidence
            # "Make that shorter" asks nothing of the documents.
            is_remark = in_conversation and selection.subquery.kind == "keywords"
            if may_abstain and (nothing_to_quote or (selection.unanswerable and not is_remark)):
                selections.append(Selection(selection.subquery, unanswerable=True))
            else:
                selections.append(replace(selection, unanswerable=False))
        return selections

    def _stream(self, tasks: Sequence[Task]) -> Generator[str, None, tuple[Answer, str]]:
        """Generate one answer. Return it, and as much of its text as was yielded."""
        steps = generate(self.backend, tasks, range(1), self.timeout)
        pieces = []
        while True:
            try:
                pieces.append(next(steps))
            except StopIteration as end:
                (answer,) = end.value
                break
            if pieces[-1]:
                yield pieces[-1]
        if isinstance(answer, Exception):
            raise answer
        return answer, "".join(pieces)

    def _draw(self, tasks: Sequence[Task], enforcement: Enforcement, numbers: range) -> list[Completion | Exception]:
        """Generate candidates under the policy. A server's failure or a timeout costs only these."""
        able = self.backend.capabilities
        tasks = [under_policy(task, enforcement.policy, blocks=able.writes_blocks) for task in tasks]
        try:
            replies = finish(generate(self.backend, tasks, numbers, self.timeout))
        except (ServerError, TimeoutError) as error:
            return [error] * len(numbers)
        drawn: list[Completion | Exception] = []
        for reply in replies:
            if isinstance(reply, Exception):
                drawn.append(reply)
            else:
                drawn.append(read_completion(reply, blocks=able.writes_blocks, may_think=not able.guides))
        return drawn

    def _verify(self, query: Query, evidence: Sequence[Evidence], completion: Completion) -> Completion:
        if not evidence:
            return completion
        claims = self.verifier.verify(query.standalone, completion.allowed.text, evidence)
        return replace(completion, claims=claims)


def _abstaining(answer: Answer, abstention: str) -> Answer:
    """Say that the documents don't cover the request, or some of it."""
    if answer.text:
        return replace(answer, text=f"{as_sentence(answer.text)} {prompts.PARTIAL_ABSTENTION}")
    return replace(answer, text=abstention, abstained=True)
