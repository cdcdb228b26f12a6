"""A model whose decoding we control, in this process or on a vLLM server, as a back end."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from groundrule import defaults
from groundrule.backends.base import Capabilities, require_whole_json
from groundrule.backends.chat_template import fit_prompt
from groundrule.backends.local.generation import Generation
from groundrule.backends.local.scoring import LocalScorer
from groundrule.backends.sequence import TokenSequence
from groundrule.backends.tools import before_calls, read_calls
from groundrule.backends.vllm.client import ServedGeneration, ServedModel
from groundrule.evidence.examiner import Scorer, can_examine
from groundrule.forking import ForkSafeLock
from groundrule.guidance.after_thinking import opens_thinking
from groundrule.guidance.encoded_prompt import EncodedPrompt
from groundrule.runtime.loading import LOADED_MODELS
from groundrule.runtime.model import Model, load_model
from groundrule.task import Task
from groundrule.thinking import answer_so_far, split_thinking
from groundrule.types import Answer


class GuidedBackend:
    """Loads its model on first use. Several candidates share one prefill.

    Args:
        source: A hub name, a folder, a loaded model, or a model on a vLLM server.
        tokenizer: For a model that has no name to find one by.
        exact: Whether a local model computes in fp32.
    """

    capabilities = Capabilities(guides=True)

    def __init__(self, source: Any, tokenizer: Any = None, *, exact: bool = False) -> None:
        self._source = source
        self._tokenizer = tokenizer
        self._exact = exact
        self._loading = ForkSafeLock()

    @property
    def model(self) -> Model | ServedModel:
        with self._loading.lock:
            if not isinstance(self._source, ServedModel):
                self._source = load_model(self._source, self._tokenizer, exact=self._exact)
            model: Model | ServedModel = self._source
        return model

    @property
    def scorer(self) -> Scorer | None:
        """The model, for one request, if it is local and can judge its evidence."""
        model = self.model
        if isinstance(model, Model) and _can_examine(model):
            return LocalScorer(model)
        return None

    def generate(self, task: Task, numbers: range) -> Iterator[str | Answer]:
        """There is a piece for each forward pass, which may be empty."""
        prompt = fit_prompt(self.model, task)
        yield ""  # the model is loaded
        generation = self._start(task, prompt, numbers)
        opened = opens_thinking(self.model, prompt.ids) and task.schema is None
        sent = 0
        for _ in generation:
            text = answer_so_far(generation.sequences[0].text, opened=opened)
            if task.tools:
                text = before_calls(text)
            yield text[sent:]
            sent = len(text)
        for sequence in generation.sequences:
            answer = _answer(task, sequence, opened=opened)
            yield replace(answer, guided=generation.guided, input_tokens=len(prompt.ids))

    def _start(self, task: Task, prompt: EncodedPrompt, numbers: range) -> Generation | ServedGeneration:
        model = self.model
        guidance: dict[str, Any] = {"style": task.style, "schema": task.schema}
        if task.graph and task.options.guidance == "paper":
            guidance["graph"] = task.graph.for_model(model)
        if isinstance(model, ServedModel):
            return ServedGeneration(model, prompt, task.options, numbers, **guidance)
        return Generation(model, prompt, task.options, numbers, **guidance)


@lru_cache(maxsize=LOADED_MODELS)
def _can_examine(model: Model) -> bool:
    if not model.tokenizer.chat_template:
        return False
    return model.checksum == defaults.GENERATOR_CHECKSUM or can_examine(LocalScorer(model))


def _answer(task: Task, sequence: TokenSequence, *, opened: bool) -> Answer:
    reasoning, text = split_thinking(sequence.text, opened=opened)
    reason = sequence.finish_reason or "stop"
    answer = Answer(text, finish_reason=reason, output_tokens=len(sequence.tokens), reasoning=reasoning)
    require_whole_json(task, answer)
    if task.tools:
        calls = read_calls(text, task.tools)
        if calls:
            return replace(answer, text=before_calls(text), tool_calls=calls)
    return answer
