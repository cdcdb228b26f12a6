"""Guidance under which the answer can only be a path through the graph."""

import math
from collections.abc import Sequence

import torch

from groundrule.decoding.codec import Codec
from groundrule.decoding.graph import Path, branches, heaviest_branch
from groundrule.decoding.guide import Guide
from groundrule.decoding.leads import sentence_lead
from groundrule.types import Evidence

# A model's logits mostly say that it would rather restate the question, so the paths' own weights count for more.
_MODEL_SAY = 0.25
# Below this chance for every lead, a whole sentence is the better quote.
_WEAK_LEAD = 0.1


class QuoteGuide(Guide):
    def __init__(self, model: Codec, evidence: Sequence[Evidence]) -> None:
        quotes = [(s.passage.text[lead.start : lead.end], lead.chance) for s in evidence for lead in s.leads]
        if all(chance < _WEAK_LEAD for _, chance in quotes):
            quotes = [(sentence_lead(evidence)[0], 1.0)]
        self._paths = [Path(tuple(model.encode(model.defuse(text))), chance) for text, chance in quotes if chance > 0]
        self._ends = model.ends

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        allowed = {
            token: math.log(weight)
            for branch, weight in branches(self._paths, tokens).items()
            for token in (self._ends if branch is None else (branch,))
        }
        steered = torch.full_like(logits, -math.inf)
        steered[list(allowed)] = _MODEL_SAY * logits[list(allowed)] + logits.new_tensor(list(allowed.values()))
        return steered

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        return heaviest_branch(self._paths, tokens, most)
