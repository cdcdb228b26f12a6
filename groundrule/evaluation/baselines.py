"""The ways of answering that an evaluation compares. Ours search for themselves, if there is an index."""

import copy
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import torch

from groundrule import prompts
from groundrule.backends.chat_template import encode_prompt
from groundrule.backends.local.generation import Generation
from groundrule.chains.grad import Grad
from groundrule.evaluation.questions import Question
from groundrule.evidence.citations import annotate
from groundrule.evidence.sentences import split_passages
from groundrule.guidance.encoded_prompt import EncodedPrompt
from groundrule.guidance.guide import DraftingGuide, boosted
from groundrule.runtime.model import Model
from groundrule.runtime.prefix_cache import Prefill
from groundrule.task import SLOT, Task
from groundrule.types import Answer, Evidence, Guidance, Message, Options, Passage

Method = Callable[[Question], Answer]

_FLAT_BONUS = 2.0  # nats


class SharedPrefill(Model):
    """Reads a prompt once for all the methods that use it, and counts the time saved so that each can be charged."""

    def __init__(self, model: Model) -> None:
        vars(self).update(vars(model))
        self.unshared = model
        self.saved = 0.0
        self._read: dict[tuple[int, ...], tuple[Prefill, float]] = {}

    def prefill(self, ids: Sequence[int], *, edges: bool = False, draft: Sequence[int] = (), last: int = 1) -> Prefill:
        if last > 1:  # a statement is being verified, and that is one method's own
            return super().prefill(ids, last=last)
        key, started = tuple(ids), time.perf_counter()
        if key not in self._read:
            read = super().prefill(ids, edges=True)
            self._read = dict([*self._read.items()][-2:]) | {key: (read, time.perf_counter() - started)}
        prefill, seconds = self._read[key]
        prefill = replace(prefill, cache=copy.deepcopy(prefill.cache))
        self.saved += seconds - (time.perf_counter() - started)
        return prefill


class FlatBonus(DraftingGuide):
    """Two nats for every token of the evidence: what the graph has to beat to be worth its edges."""

    def __init__(self, model: Model, prompt: EncodedPrompt, question: str) -> None:
        super().__init__(prompt.ids)
        self._bonus = {token: _FLAT_BONUS for _, (start, end) in prompt.places for token in prompt.ids[start:end]}

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        return boosted(logits, self._bonus)


class AdaCad(DraftingGuide):
    """Contrasts with the model's logits without the context, by how far the two disagree (arXiv:2409.07394)."""

    def __init__(self, model: Model, prompt: EncodedPrompt, question: str) -> None:
        super().__init__(prompt.ids)
        self._model = model
        bare = [Message("system", prompts.GROUNDED), Message("user", question)]
        self._bare = model.prefill(encode_prompt(model, bare, []).ids)

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        # There is one row, so this is called once for each token, in order.
        prior = self._model.step([tokens[-1:]], self._bare.cache)[0, -1] if tokens else self._bare.logits[0]
        both = torch.stack([logits, prior]).softmax(-1)
        divergence = torch.special.entr(both.mean(0)).sum() - torch.special.entr(both).sum() / 2
        steered: torch.Tensor = logits + divergence * (logits - prior)
        return steered


def plain_task(history: Sequence[Message], question: str, passages: Sequence[Passage], instruction: str) -> Task:
    """Plain RAG's prompt: the passages whole, before the question."""
    whole = [Evidence(passage, 0, len(passage.text), passage.heading) for passage in passages]
    asking = Message("user", prompts.QUESTION.format(context=SLOT, question=question))
    return Task([*history, asking], whole, instruction)


def plain_answer(grad: Grad, messages: Sequence[Message], passages: Sequence[Passage], policy: str = "") -> Answer:
    """What plain RAG makes of the same model: a careful prompt, with any policy in it, and nothing checked."""
    instruction = prompts.CAREFUL
    if policy:
        instruction = f"{prompts.POLICY.format(policy=policy)}\n\n{instruction}"
    task = plain_task(messages[:-1], messages[-1].content, passages, instruction)
    task = replace(task, options=replace(grad.options, guidance="off"))
    return next(event for event in grad.pipeline.backend.generate(task, range(1)) if isinstance(event, Answer))


def answer_with(grad: Grad, question: Question, **options: Any) -> Answer:
    return grad.answer(question.request, question.search or question.passages, **options)


def methods(model: SharedPrefill, max_tokens: int) -> dict[str, Method]:
    def over_passages(
        options: Options,
        guide: type[FlatBonus | AdaCad] | None,
        question: Question,
        instruction: str = prompts.GROUNDED,
    ) -> Answer:
        task = plain_task(question.history, question.text, question.passages, instruction)
        prompt = encode_prompt(model, task.prompt(), task.evidence)
        generation = Generation(model, prompt, options)
        if guide:
            generation.guide = guide(model, prompt, question.text)
        (sequence,) = generation.finish()
        answer = Answer(sequence.text, finish_reason=sequence.finish_reason or "stop")
        return annotate(answer, split_passages(question.passages), question.text)

    plain = Options(guidance="off", max_tokens=max_tokens)

    def ours(guidance: Guidance) -> Method:
        return partial(
            answer_with, Grad(model.unshared.with_own_prefix_cache(), max_tokens=max_tokens, guidance=guidance)
        )

    return {
        "plain": partial(over_passages, plain, None),
        "careful": partial(over_passages, plain, None, instruction=prompts.CAREFUL),
        "adacad": partial(over_passages, plain, AdaCad),
        "flat": partial(over_passages, plain, FlatBonus),
        "paper": partial(over_passages, replace(plain, guidance="paper"), None),
        "selection": ours("off"),
        "adaptive": ours("adaptive"),
        "quote": ours("quote"),
    }
