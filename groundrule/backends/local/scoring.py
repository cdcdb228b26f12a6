"""Reading a local model's logits for a prompt, with nothing generated."""

from collections.abc import Sequence

import torch

from groundrule.backends.chat_template import encode_prompt, fit_prompt
from groundrule.evidence.examiner import Scores
from groundrule.guidance.encoded_prompt import EncodedPrompt
from groundrule.runtime.model import Model
from groundrule.task import Task
from groundrule.types import Message

_FREE_TOKENS = 3  # a statement may begin in any way
_SURE = 0.98


def sure_word(model: Model, messages: Sequence[Message], opening: str) -> str:
    """The token with which a reply would go on after `opening`. It is empty if the model has any real doubt."""
    ids = [*encode_prompt(model, messages, []).ids, *model.encode(opening)]
    chance, token = model.prefill(ids).logits[0].softmax(-1).max(-1)
    if chance < _SURE:
        return ""
    return model.decode([int(token)]).strip()


class LocalScorer:
    """A `Scorer` for a model in this process, and for one request.

    It holds the last prompt that it scored, so that other requests can't push its evidence out of the prefix cache.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self._remembered: object = None

    def score(self, task: Task, words: Sequence[str], statement: str = "") -> Scores:
        prompt = fit_prompt(self.model, task)
        self.model.require_room(prompt.ids)
        surprise = 0.0
        if statement:
            last, surprise = self._read_statement(prompt, self.model.defuse(statement))
        else:
            last = self._read(prompt.ids, last=1)[0]
        log_chances = last.log_softmax(-1)
        return Scores({word: float(log_chances[self.model.encode(word)[0]]) for word in words}, surprise)

    def _read(self, ids: Sequence[int], last: int) -> torch.Tensor:
        prefill = self.model.prefill(ids, last=last)
        self._remembered = prefill.remembered
        return prefill.logits

    def _read_statement(self, prompt: EncodedPrompt, statement: str) -> tuple[torch.Tensor, float]:
        """The logits after the prompt, and the widest gap between a token of the statement and the likeliest."""
        begins = prompt.text.rindex(statement)
        offsets = self.model.backend.encode(prompt.text, add_special_tokens=False).offsets
        added = len(prompt.ids) - len(offsets)
        start = added + sum(end <= begins for _, end in offsets)
        end = added + sum(first < begins + len(statement) for first, _ in offsets)

        logits = self._read(prompt.ids, last=len(prompt.ids) - start)
        gaps = [0.0]
        for at in range(start + _FREE_TOKENS, end):
            before = logits[at - start - 1]
            gaps.append(float(before.max() - before[prompt.ids[at]]))
        return logits[-1], max(gaps)
