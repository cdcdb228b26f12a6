"""Which spans of the evidence look like the answer. Their chances become weights in the graph."""

import bisect
import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import torch
from transformers import AutoModelForQuestionAnswering

from groundrule import defaults
from groundrule.runtime.encoder import PairEncoder
from groundrule.runtime.loading import shared
from groundrule.types import AnswerSpan, Evidence

_LEADS = 12
_LONGEST_LEAD = 40
# The most that the reader's "no answer" takes off the leads. It is often wrong about long, two-hop questions.
_DOUBT, _DOUBT_IF_LONG, _LONG_QUESTION = 0.7, 0.2, 13


@shared
def _encoder(name: str) -> PairEncoder:
    return PairEncoder(AutoModelForQuestionAnswering, name)


def find_leads(question: str, evidence: Sequence[Evidence]) -> tuple[list[Evidence], float]:
    """The evidence with its leads filled in, and the log-odds that it holds an answer at all."""
    context = " ".join(sentence.text for sentence in evidence)
    starts = [0, *itertools.accumulate(len(sentence.text) + 1 for sentence in evidence)]
    windows = _encoder(defaults.READER).read([(question, context)])
    readings = [(*_spans(logits, piece.first, len(piece.offsets)), piece.offsets) for piece, logits in windows]
    spans, odds, offsets = max(readings, key=lambda reading: reading[1])
    doubt = _DOUBT if len(question.split()) < _LONG_QUESTION else _DOUBT_IF_LONG
    trust = 1 - doubt / (1 + math.exp(odds))
    leads: list[list[AnswerSpan]] = [[] for _ in evidence]
    for first, last, chance in spans:
        start, end = offsets[first][0], offsets[last][1]
        at = bisect.bisect(starts, start) - 1
        splits_word = any(0 < cut < len(context) and context[cut - 1 : cut + 1].isalnum() for cut in (start, end))
        if start < end < starts[at + 1] and not splits_word:
            shift = evidence[at].start - starts[at]
            leads[at].append(AnswerSpan(start + shift, end + shift, chance * trust))
    return [replace(sentence, answer_spans=tuple(own)) for sentence, own in zip(evidence, leads, strict=True)], odds


def _spans(logits: torch.Tensor, first: int, size: int) -> tuple[list[tuple[int, int, float]], float]:
    """The likeliest token spans of one window, and the log-odds of any span against none, which is position 0."""
    starts, ends = logits.T
    scores = starts[first : first + size, None] + ends[None, first : first + size]
    scores = scores.masked_fill(~torch.ones_like(scores).triu().tril(_LONGEST_LEAD).bool(), -math.inf).flatten()
    chances, cells = scores.softmax(0).topk(min(_LEADS, size))
    spans = [(*divmod(cell, size), chance) for cell, chance in zip(cells.tolist(), chances.tolist(), strict=True)]
    return spans, float(scores.logsumexp(0) - starts[0] - ends[0])
