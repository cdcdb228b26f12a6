"""The default guidance. Every term is bounded and in log-probability units, so a sure model has the last word."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence

import torch

from groundrule.guidance.graph import LONGEST_MATCH, Graph, Path, branches, heaviest_branch
from groundrule.guidance.guide import DraftingGuide, boosted
from groundrule.guidance.repeats import Loops
from groundrule.names import Vocabulary
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Style

# The most that each term can add, in nats, at alpha = 1.
_EDGE = 1.0  # follow the evidence
_ENTER = 4.0  # begin a lead
_FOLLOW = 8.0  # go on with one
_OPEN = 16.0  # unless the style is free, begin with a lead rather than with the question's own words
_CLOSE = 12.0  # and end the sentence when the lead ends
_INVENTED = 10.0  # taken from a token that makes up a name or a number

_SURE_STOP = math.log(0.9)
_CHECKED = 8
_HOPELESS = 10.0  # a token this far below one that may be chosen isn't worth checking
_STRUCTURED = re.compile(r"\A\s*[{\[<|]|`")


class AdaptiveGuide(DraftingGuide):
    def __init__(
        self,
        model: Tokenizer,
        graph: Graph,
        prompt: Sequence[int],
        openings: Sequence[Path],
        inner: Sequence[Path],
        alpha: float | None,
        style: Style,
    ) -> None:
        super().__init__(prompt)
        self._model, self._graph, self._openings, self._style = model, graph, openings, style
        self._alpha = 1.0 if alpha is None else alpha
        self._inner = [(model.decode(path.tokens).removeprefix(" ").lower(), path) for path in inner]
        self._vocabulary = Vocabulary(model.codec.decode(list(prompt), skip_special_tokens=False))
        self._loops = Loops(prompt)
        self._full_stop = model.encode("a.")[-1]

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        favourite = int(logits.argmax())
        if favourite in self._model.ends and logits[favourite] - logits.logsumexp(-1) > _SURE_STOP:
            return logits
        text = self._model.decode(tokens or [favourite])
        if _STRUCTURED.search(text):
            return logits
        bonus = self._on_opening(tokens) or self._toward_leads(tokens, text.lower())
        for token, weight in self._along_edges(tokens).items():
            bonus[token] += _EDGE * weight
        logits = boosted(logits, {token: self._alpha * value for token, value in bonus.items()})
        banned = self._loops.closing(tokens)
        penalty = dict.fromkeys(self._inventions(tokens, logits, banned), -self._alpha * _INVENTED)
        return boosted(logits, penalty | dict.fromkeys(banned, -math.inf))

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        if self._style != "free" and branches(self._openings, tokens):
            return [*heaviest_branch(self._openings, tokens, most - 1), self._full_stop]
        return super().draft(tokens, most)

    def _on_opening(self, tokens: Sequence[int]) -> dict[int, float]:
        """While the whole answer so far is the start of a lead."""
        weights = branches(self._openings, tokens)
        size = _FOLLOW if tokens else _ENTER if self._style == "free" else _OPEN
        bonus = defaultdict(float, {v: size * min(weight, 1) for v, weight in weights.items() if v is not None})
        if None in weights:
            ended = sum(path.weight for path in self._openings if tuple(tokens[: len(path.tokens)]) == path.tokens)
            margin = min(ended, 1) - sum(weights.values()) + weights[None]
            closed = self._model.decode(tokens[-1:]).endswith(".")
            bonus[self._full_stop] += _CLOSE * max(margin, 0) * (self._style != "free" and not closed)
        return bonus

    def _toward_leads(self, tokens: Sequence[int], text: str) -> dict[int, float]:
        """Inside a sentence, toward the leads that haven't been said yet."""
        bonus: dict[int, float] = defaultdict(float)
        said = [lead for lead, path in self._inner if path.weight > 0.2 and lead in text]
        for lead, path in self._inner if tokens else ():
            if not any(lead in other or other in lead for other in said):
                at = max(k for k in range(len(path.tokens)) if not k or tuple(tokens[-k:]) == path.tokens[:k])
                bonus[path.tokens[at]] += (_FOLLOW if at else _ENTER) * path.weight
        return defaultdict(float, {token: min(value, _FOLLOW) for token, value in bonus.items()})

    def _along_edges(self, tokens: Sequence[int]) -> dict[int, float]:
        """Each edge that hasn't been walked, by its sentence's relevance and by how much of the past it matches."""
        walked = {tokens[at + 1] for at in range(len(tokens) - 1) if tokens[at] == tokens[-1]}
        weights: dict[int, float] = defaultdict(float)
        for edge in self._graph.edges(tokens):
            if edge.token not in walked:
                weights[edge.token] = max(weights[edge.token], edge.path.weight * edge.matched / LONGEST_MATCH)
        return weights

    def _inventions(self, tokens: Sequence[int], logits: torch.Tensor, banned: Sequence[int]) -> list[int]:
        """The likeliest tokens that would begin, continue or end a name or number that the prompt doesn't hold."""
        tail = list(tokens[-16:])
        start = len(self._model.decode(tail))
        invented, floor = [], -math.inf
        likeliest = logits.topk(min(_CHECKED, len(logits)))
        for logit, token in zip(likeliest.values.tolist(), likeliest.indices.tolist(), strict=True):
            if logit < floor:
                break
            text = self._model.decode([*tail, token])
            unfinished = token not in self._model.ends
            if "\ufffd" not in text[-1:] and any(self._vocabulary.unknown(text, start=start, unfinished=unfinished)):
                invented.append(token)
            elif token not in banned:
                floor = max(floor, logit - _HOPELESS)
        return invented
