"""GRAD from end to end: pick the evidence, decode under its graph, and cite it."""

import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from groundrule import defaults, prompts
from groundrule.chains import context
from groundrule.decoding.citations import annotate
from groundrule.decoding.generation import Generation
from groundrule.decoding.model import Model, load_model
from groundrule.decoding.pairs import PairGraph
from groundrule.decoding.prompt import Prompt, build_prompt
from groundrule.errors import GroundruleError
from groundrule.request import read_request, split_request
from groundrule.retrieval.evidence import merge, select_evidence
from groundrule.types import Answer, Evidence, Message, Options, Passage, Style, conversation


class Grad:
    """A local language model that answers from passages.

    `model` is a hub name, a folder or a loaded transformers model, and is loaded on first use. `abstention` is the
    reply when the passages don't hold the answer; None lets the model try anyway. The other keywords are `Options`,
    and each call can override them.
    """

    def __init__(
        self,
        model: Any = defaults.GENERATOR,
        *,
        tokenizer: Any = None,
        graph: PairGraph | None = None,
        abstention: str | None = prompts.ABSTENTION,
        **options: Any,
    ) -> None:
        self._source = (model, tokenizer)
        self.graph, self.abstention, self.options = graph, abstention, Options(**options)
        if graph and self.options.guidance != "paper":
            raise GroundruleError('a graph of question-answer pairs is used by guidance="paper" alone')

    @cached_property
    def model(self) -> Model:
        return load_model(*self._source)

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
        **options: Any,
    ) -> Iterator[str | Answer]:
        """Yield the text in pieces, and last the whole `Answer`.

        Without `passages`, the prompt is left as it is and any evidence inside it guides the answer. `question` is for
        a prompt that holds more than the question, and `abstention` rewords the abstention for this call.
        """
        settings = replace(self.options, **options)
        messages = conversation(request)
        style: Style = "free"
        if passages is None:
            self.model.require_room(build_prompt(self.model, messages, []).ids)
            question, inline = context.find_inline(messages)
            wanted = inline and settings.guidance != "off"
            evidence = merge(select_evidence(part, inline).evidence for part in split_request(question) if wanted)
            evidence = [sentence for sentence in evidence if sentence.relevance]
        else:
            parts = read_request(messages) if question is None else split_request(question)
            selections = [select_evidence(part, passages) for part in parts]
            evidence = merge(selection.evidence for selection in selections)
            nothing_to_quote = settings.guidance == "quote" and not evidence
            if self.abstention is not None and (nothing_to_quote or all(each.unanswerable for each in selections)):
                yield abstention or self.abstention
                yield Answer(abstention or self.abstention, abstained=True)
                return
            own_style = question is not None or messages[0].role == "system"
            if len(parts) == 1 and not parts[0].wants_detail and not own_style:
                style = "terse"
            question = " ".join(part.query for part in parts)
            if evidence:
                messages = context.with_slot(messages, task=any(part.kind == "task" for part in parts))

        prompt = self._fit(messages, evidence, settings)
        generation = self._start(prompt, settings, range(1), style)
        (row,), sent = generation.rows, 0
        for _ in generation:
            if piece := row.text[sent:]:
                sent += len(piece)
                yield piece
        answer = Answer(
            row.text,
            guided=generation.guided,
            finish_reason=row.finish_reason or "stop",
            input_tokens=len(prompt.ids),
            output_tokens=len(row.tokens),
        )
        yield annotate(answer, [sentence for sentence, _ in prompt.places], question)

    def candidates(
        self, messages: Sequence[Message], evidence: Sequence[Evidence], numbers: range, style: Style = "free"
    ) -> list[Answer]:
        """Several answers from one prefill, to messages that hold the evidence or its slot. Number 0 is the usual."""
        prompt = self._fit(messages, evidence, self.options)
        generation = self._start(prompt, self.options, numbers, style)
        shared = Answer("", guided=generation.guided, input_tokens=len(prompt.ids))
        return [
            replace(shared, text=row.text, finish_reason=row.finish_reason or "stop", output_tokens=len(row.tokens))
            for row in generation.finish()
        ]

    def _start(self, prompt: Prompt, options: Options, numbers: range, style: Style) -> Generation:
        graph = self.graph.for_model(self.model) if self.graph and options.guidance == "paper" else None
        return Generation(self.model, prompt, options, numbers, style=style, graph=graph)

    def _fit(self, messages: Sequence[Message], evidence: Sequence[Evidence], options: Options) -> Prompt:
        """The prompt with as much of the evidence, best first, as leaves room for the answer. Nothing else is cut."""
        ranked = sorted(range(len(evidence)), key=lambda at: -evidence[at].relevance)

        def build(count: int) -> Prompt:
            kept = [evidence[at] for at in sorted(ranked[:count])]
            return build_prompt(self.model, context.fill(messages, context.render(kept)), kept)

        room = self.model.window - min(options.max_tokens, self.model.window // 4)
        prompt = build(len(evidence))
        if len(prompt.ids) <= room or not any(context.SLOT in message.content for message in messages):
            return prompt
        fitting = bisect.bisect(range(1, len(evidence)), room, key=lambda count: len(build(count).ids))
        return build(max(fitting, 1))
