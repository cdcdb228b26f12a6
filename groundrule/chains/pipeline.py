"""The one pipeline. Every entry point builds a `Request` for it, and translates its `Answer`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from groundrule import prompts
from groundrule.backends.base import Backend, scorer_of
from groundrule.chains.abstaining import only_where_allowed
from groundrule.chains.checking import Check, Mode, quotation
from groundrule.chains.generating import Clock, as_sentence, finish, generate
from groundrule.chains.planning import Plan, Planner
from groundrule.chains.request import Request
from groundrule.chains.retrieving import Rewriter, find_passages, retrieve
from groundrule.chains.understanding import bare_instructions, understand
from groundrule.errors import GroundruleError, ServerError
from groundrule.evidence.citations import cite
from groundrule.evidence.entailment import EntailmentVerifier
from groundrule.evidence.examiner import Scorer
from groundrule.evidence.narrowing import select_sentences
from groundrule.evidence.reader import ExtractiveReader, Reader
from groundrule.evidence.reranker import CrossEncoderReranker, Reranker
from groundrule.evidence.selection import Selection, select_units
from groundrule.evidence.verification import Verifier, WordOverlapVerifier
from groundrule.policy.completion import Completion, read_completion
from groundrule.policy.enforcement import Enforcement
from groundrule.query import Query
from groundrule.task import Task
from groundrule.types import Answer, Options, Passage


@dataclass(frozen=True)
class Pipeline:
    """The models and settings of the stages. `groundrule.Grad` describes them."""

    backend: Backend
    reranker: Reranker | None = field(default_factory=CrossEncoderReranker)
    reader: Reader | None = field(default_factory=ExtractiveReader)
    verifier: Verifier = field(default_factory=EntailmentVerifier)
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
            raise GroundruleError("a verifier needs `verify`: see EntailmentVerifier")
        if self.graph and self.options.guidance != "paper":
            raise GroundruleError('a graph of question-answer pairs is used by guidance="paper" alone')

    def run(
        self, request: Request, enforcement: Enforcement | None = None, *, streaming: bool = False
    ) -> Iterator[str | Answer]:
        """Yield the text in pieces, and last the `Answer`. Under a policy it comes in one piece, unless `streaming`."""
        options = self._options(request)
        query = understand(request, self.backend.capabilities)
        if enforcement:
            query = self._screen_request(request, query, enforcement)

        scorer = self._scorer(query, options)
        reads = self._reads_whole_units(query, options)
        query, passages = retrieve(request, query, self._rewriter(reads=reads, joins=not enforcement))
        if reads:
            has_local_models = bool(scorer or self.reranker)
            selections = self._select_units(query, passages, marked=enforcement is not None and has_local_models)
        else:
            selections = self._select_sentences(query, passages, options)
        may_abstain = query.grounded and request.wants_prose and not query.structured and self.abstention is not None
        selections = only_where_allowed(selections, may_abstain=may_abstain, quoting=options.guidance == "quote")
        if enforcement:
            selections = enforcement.screen_evidence(selections)

        policy = enforcement.policy if enforcement else None
        planner = Planner(request, query, self.backend.capabilities, options, policy)
        clock = Clock(self.timeout)
        if scorer:  # it reads the prompt while planning, which is most of an answer's time
            clock.check()
        plan = planner.plan(selections, passages, scorer, may_abstain=may_abstain)
        abstention = request.abstention or plan.abstention or self.abstention or prompts.ABSTENTION
        completion, streamed = Completion(Answer("")), ""
        if plan.tasks:
            tasks = [replace(task, graph=self.graph) for task in plan.tasks]
            check = self._check(request, plan, abstention, guarded=enforcement is not None)
            first = [replace(task, streaming=streaming) for task in tasks]
            writing = check.stream(generate(self.backend, first, range(1), clock))
            draw = partial(self._draw, tasks)
            if not enforcement:
                completion, streamed = yield from writing
            elif streaming and self.backend.capabilities.guides:  # any other reply is in blocks, or comes whole
                completion, streamed = yield from enforcement.stream(
                    plan.query, plan.evidence, writing, draw, check.whole
                )
            else:
                completion = enforcement.judge_and_choose(plan.query, plan.evidence, draw, check.whole)
        elif plan.evidence:
            completion = quotation(plan.evidence)

        answer = cite(completion.allowed, completion.claims, plan.evidence, plan.query.standalone)
        if plan.is_partial and not answer.abstained:
            answer = _abstaining(answer, abstention)
        if enforcement:
            answer = enforcement.release(answer, plan.query.standalone)
        if answer.text != streamed:
            yield answer.text.removeprefix(streamed)
        yield answer

    def retrieve_ahead(self, request: Request) -> Request:
        """The request with what its `search` would find in `run`, for a caller that needs that sooner."""
        query = understand(request, self.backend.capabilities)
        reads = self._reads_whole_units(query, self.options)
        query, passages = find_passages(request, query, self._rewriter(reads=reads, joins=True))
        rewrites = {subquery.text: subquery.rewrites for subquery in query.subqueries}
        return replace(request, passages=passages, rewrites=rewrites)

    def _options(self, request: Request) -> Options:
        options = replace(self.options, **request.options)
        able = self.backend.capabilities
        if able.guides:
            return options
        if options.guidance not in ("auto", "off") or options.alpha is not None:
            raise GroundruleError(f"this back end takes no guidance: {able.why_unguided}")
        if not able.is_chat_model and (options.sampling() or not request.wants_prose):
            raise GroundruleError("this back end only writes text: it takes no options, schema or tools")
        return options

    def _screen_request(self, request: Request, query: Query, enforcement: Enforcement) -> Query:
        if request.passages is None and not request.search and not request.template.retrieved:
            # Where the documents begin and end is a guess, which may have parted a value from its label.
            messages = enforcement.screen_records(request.messages, query.question)
            if messages != list(request.messages):
                query = understand(replace(request, messages=messages), self.backend.capabilities)
        return enforcement.screen_request(query, bare_instructions(query))

    def _scorer(self, query: Query, options: Options) -> Scorer | None:
        """The generator, if it is to judge its own evidence. A quotation is chosen by the reader."""
        if not query.grounded or not query.subqueries or options.guidance == "quote":
            return None
        return scorer_of(self.backend)

    def _reads_whole_units(self, query: Query, options: Options) -> bool:
        """Whether the generator is capable enough for that, and for rewording a question."""
        if self.backend.capabilities.is_chat_model:
            return query.grounded and bool(query.subqueries)
        return self._scorer(query, options) is not None

    def _rewriter(self, *, reads: bool, joins: bool) -> Rewriter | None:
        if not reads:
            return None
        return Rewriter(self.backend, self.reranker, joins)

    def _select_units(self, query: Query, passages: Sequence[Passage], *, marked: bool) -> list[Selection]:
        """Under a policy the likely answers are `marked`, since they show which value a question is after."""
        count = len(query.subqueries)
        selections = []
        for subquery in query.subqueries:
            selection = select_units(subquery, passages, self.reranker, share=(count + 1) / (2 * count))
            if marked and self.reader and subquery.wants_span and selection.evidence:
                selection = replace(selection, evidence=self.reader.read(subquery.query, selection.evidence).evidence)
            selections.append(selection)
        return selections

    def _select_sentences(self, query: Query, passages: Sequence[Passage], options: Options) -> list[Selection]:
        reranker = self.reranker
        guiding = self.backend.capabilities.guides and options.guidance != "off"
        if not query.grounded and not guiding:  # the model reads its tool results whole, whatever their rank
            reranker = None
        return select_sentences(query.subqueries, passages, reranker, self.reader)

    def _check(self, request: Request, plan: Plan, abstention: str, *, guarded: bool) -> Check:
        query = plan.query
        able = self.backend.capabilities
        mode: Mode = "filter"
        is_relevant = any(sentence.relevance for sentence in plan.evidence)
        kinds = [subquery.kind for subquery in query.subqueries]
        is_prose = request.wants_prose and not query.structured
        # A refined answer also holds facts from documents that are no longer in the prompt.
        if not query.grounded or not is_prose or not is_relevant or request.template.refines:
            mode = "mark"
        elif (plan.examiner or able.is_chat_model) and kinds == ["calculation"]:
            mode = "calculate"
        verifier = self.verifier
        if self.reranker is None and not plan.examiner and verifier == EntailmentVerifier():
            verifier = WordOverlapVerifier()  # such an app has asked for no local model
        if mode != "mark" and isinstance(verifier, EntailmentVerifier):
            verifier = replace(verifier, examiner=plan.examiner)
        # Under a policy the model may have declined, and a quotation must not overrule it.
        may_quote = (plan.is_sure or self.abstention is None) and not guarded
        return Check(
            query,
            plan.evidence,
            verifier,
            mode,
            abstention,
            may_quote=may_quote,
            by_sentence=guarded,
            may_abstain=self.abstention is not None and mode != "mark",
            must_cite=able.is_chat_model,  # nobody has asked it whether the evidence holds the answer
            is_guided=able.guides and plan.tasks[0].options.guidance != "off",
        )

    def _draw(self, tasks: Sequence[Task], numbers: range) -> list[Completion | Exception]:
        """Generate candidates under a policy. A server's failure or a timeout costs only these."""
        able = self.backend.capabilities
        try:
            replies = finish(generate(self.backend, tasks, numbers, Clock(self.timeout)))
        except (ServerError, TimeoutError) as error:
            return [error] * len(numbers)
        drawn: list[Completion | Exception] = []
        for reply in replies:
            if isinstance(reply, Exception):
                drawn.append(reply)
            else:
                drawn.append(read_completion(reply, blocks=able.writes_blocks, may_think=not able.guides))
        return drawn


def _abstaining(answer: Answer, abstention: str) -> Answer:
    """Say that the documents don't cover the request, or some of it."""
    if answer.text:
        return replace(answer, text=f"{as_sentence(answer.text)} {prompts.PARTIAL_ABSTENTION}")
    return replace(answer, text=abstention, abstained=True)
