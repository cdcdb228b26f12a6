"""GRAD from end to end: pick the evidence, decode under its graph, and cite it."""

import bisect
import math
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from groundrule import defaults, prompts
from groundrule.backends.chat_template import encode_prompt
from groundrule.backends.connection import Connection, is_url
from groundrule.backends.local.generation import Generation
from groundrule.backends.local.model import Model, load_model
from groundrule.backends.local.pair_graph import PairGraph
from groundrule.backends.sequence import TokenSequence
from groundrule.backends.tools import Tool, before_calls, call_schema, read_calls
from groundrule.backends.vllm.client import ServedGeneration, ServedModel
from groundrule.chains import context
from groundrule.chains.plan import plan_from, plan_inline
from groundrule.errors import GroundruleError
from groundrule.evidence.citations import annotate
from groundrule.guidance.encoded_prompt import EncodedPrompt
from groundrule.types import Answer, Evidence, Message, Options, Passage, Style, conversation


class Grad:
    """A language model that answers from passages.

    `model` is a hub name, a folder, a loaded transformers model or a vLLM server's URL, and is loaded on first use.
    `abstention` is the reply when the passages don't hold the answer; None lets the model try anyway. `timeout` is in
    seconds, for an answer. The keywords that aren't listed are `Options`, and each call can override them.
    """

    def __init__(
        self,
        model: Any = defaults.GENERATOR,
        *,
        tokenizer: Any = None,
        graph: PairGraph | None = None,
        abstention: str | None = prompts.ABSTENTION,
        exact: bool = True,
        timeout: float | None = None,
        max_retries: int | None = None,
        api_key: str | None = None,
        **options: Any,
    ) -> None:
        self._source = Connection(model, api_key, timeout, max_retries) if is_url(model) else model
        self._tokenizer, self._exact, self._timeout = tokenizer, exact, timeout
        self._loading = threading.Lock()
        self.graph, self.abstention, self.options = graph, abstention, Options(**options)
        if graph and self.options.guidance != "paper":
            raise GroundruleError('a graph of question-answer pairs is used by guidance="paper" alone')

    @property
    def model(self) -> Model | ServedModel:
        with self._loading:
            if isinstance(self._source, Connection):
                self._source = ServedModel(self._source, self._tokenizer)
            elif not isinstance(self._source, ServedModel):
                self._source = load_model(self._source, self._tokenizer, exact=self._exact)
            return self._source

    def answer(
        self, request: str | Sequence[Message], passages: Sequence[Passage] | None = None, **options: Any
    ) -> Answer:
        return next(event for event in self.stream(request, passages, **options) if isinstance(event, Answer))

    def stream(
        self,
        request: str | Sequence[Message],
        passages: Sequence[Passage] | None = None,
        *,
        question: str | None = None,
        abstention: str | None = None,
        schema: Mapping[str, Any] | None = None,
        tools: Sequence[Tool] = (),
        tool_choice: str = "auto",
        **options: Any,
    ) -> Iterator[str | Answer]:
        """Yield the text in pieces, some of which may be empty, and last the whole `Answer`.

        Without `passages`, the prompt is left as it is and any evidence inside it guides the answer. `question` is for
        a prompt that holds more than the question, and `abstention` rewords the abstention for this call. The answer
        fits the JSON `schema`, if there is one. `tool_choice` is "auto", "any", "none" or a tool's name.
        """
        settings, messages = replace(self.options, **options), conversation(request)
        tools = () if tool_choice == "none" else tools
        if passages is None:
            self.model.require_room(encode_prompt(self.model, messages, [], tools).ids)
            plan = plan_inline(messages, settings)
        else:
            plan = plan_from(passages, messages, question, settings)
        if tools and tool_choice != "auto":
            schema = call_schema(tools, tool_choice)
        elif schema is not None:
            plan = plan.asking_for(schema)
            schema = (
                {"anyOf": [schema, call_schema(tools, "any")], "$defs": schema.get("$defs", {})} if tools else schema
            )
        if tools or schema is not None:
            plan = replace(plan, style="free")
        elif plan.unanswerable and self.abstention is not None:
            yield abstention or self.abstention
            yield Answer(abstention or self.abstention, abstained=True)
            return

        prompt = self._fit(plan.messages, plan.evidence, settings, tools)
        generation, steps = self._start(prompt, settings, range(1), plan.style, schema)
        (row,), sent = generation.sequences, 0
        for _ in steps:
            piece = (before_calls(row.text) if tools else row.text)[sent:]
            sent += len(piece)
            if piece or tools:
                yield piece
        if schema is not None and row.finish_reason == "length":
            raise GroundruleError(f"the JSON was cut off after {len(row.tokens)} tokens: raise max_tokens")
        calls = read_calls(row.text, tools) if tools else ()
        if rest := "" if calls else row.text[sent:]:
            yield rest
        answer = replace(_answer(row, generation, prompt), text=row.text[:sent] + rest, tool_calls=calls)
        yield annotate(answer, [sentence for sentence, _ in prompt.places], plan.question)

    def candidates(
        self, messages: Sequence[Message], evidence: Sequence[Evidence], numbers: range, style: Style = "free"
    ) -> list[Answer]:
        """Several answers from one prefill, to messages that hold the evidence or its slot. Number 0 is the usual."""
        prompt = self._fit(messages, evidence, self.options)
        generation, steps = self._start(prompt, self.options, numbers, style)
        for _ in steps:
            pass
        return [_answer(row, generation, prompt) for row in generation.sequences]

    def _start(
        self,
        prompt: EncodedPrompt,
        options: Options,
        numbers: range,
        style: Style,
        schema: Mapping[str, Any] | None = None,
    ) -> tuple[Generation | ServedGeneration, Iterator[None]]:
        model = self.model
        deadline = time.monotonic() + (self._timeout or math.inf)
        graph = self.graph.for_model(model) if self.graph and options.guidance == "paper" else None
        kind: Any = ServedGeneration if isinstance(model, ServedModel) else Generation
        generation = kind(model, prompt, options, numbers, style=style, graph=graph, schema=schema)

        def steps() -> Iterator[None]:
            for _ in generation:
                if time.monotonic() > deadline:
                    raise TimeoutError(f"the answer took longer than {self._timeout:g} seconds")
                yield

        return generation, steps()

    def _fit(
        self, messages: Sequence[Message], evidence: Sequence[Evidence], options: Options, tools: Sequence[Tool] = ()
    ) -> EncodedPrompt:
        """The prompt with as much of the evidence, best first, as leaves room for the answer. Nothing else is cut."""
        ranked = sorted(range(len(evidence)), key=lambda at: -evidence[at].relevance)

        def build(count: int) -> EncodedPrompt:
            kept = [evidence[at] for at in sorted(ranked[:count])]
            return encode_prompt(self.model, context.fill(messages, context.render(kept)), kept, tools)

        room = self.model.window - min(options.max_tokens, self.model.window // 4)
        prompt = build(len(evidence))
        if len(prompt.ids) <= room or not any(context.SLOT in message.content for message in messages):
            return prompt
        fitting = bisect.bisect(range(1, len(evidence)), room, key=lambda count: len(build(count).ids))
        return build(max(fitting, 1))


def _answer(row: TokenSequence, generation: Generation | ServedGeneration, prompt: EncodedPrompt) -> Answer:
    return Answer(
        row.text,
        guided=generation.guided,
        finish_reason=row.finish_reason or "stop",
        input_tokens=len(prompt.ids),
        output_tokens=len(row.tokens),
    )
