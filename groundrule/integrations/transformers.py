"""GRAD for people who call `generate` themselves."""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import LogitsProcessor

from groundrule.errors import GroundruleError
from groundrule.evidence.reader import ExtractiveReader
from groundrule.evidence.reranker import CrossEncoderReranker
from groundrule.evidence.selection import merge, select_evidence
from groundrule.guidance.encoded_prompt import locate
from groundrule.guidance.guide import Guide
from groundrule.guidance.spec import build_spec, make_guide, read_graph
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.subqueries import split_request
from groundrule.types import Guidance, Options, Passage


class GradLogitsProcessor(LogitsProcessor):
    """Guides the answer to `question` by `documents`, which the prompt must hold. Make one for each call.

    Args:
        model: The model that will generate.
        tokenizer: Its tokenizer.
        question: What the prompt asks.
        documents: The texts in the prompt to answer from.
        guidance: Any kind but "paper".
        alpha: The strength of the guidance.
    """

    def __init__(
        self,
        model: Any,
        tokenizer: Any,
        question: str,
        documents: Sequence[str],
        *,
        guidance: Guidance = Options.guidance,
        alpha: float | None = None,
    ) -> None:
        if guidance == "paper":
            raise GroundruleError('guidance="paper" needs the logits of the prompt, which generate() doesn\'t give')
        self._codec, self._options = (
            Tokenizer(tokenizer, model.generation_config.eos_token_id),
            Options(guidance, alpha),
        )
        passages = [Passage(text) for text in ([documents] if isinstance(documents, str) else documents)]
        self._evidence = merge(
            select_evidence(split_request(question), passages, CrossEncoderReranker(), ExtractiveReader())
        )
        self._prompt: list[int] = []
        self._guide = Guide()

    def __call__(self, input_ids: torch.LongTensor, scores: torch.FloatTensor) -> Any:
        rows = input_ids.tolist()
        if not self._prompt:
            self._begin(rows[0])
        if any(row[: len(self._prompt)] != self._prompt for row in rows):
            raise GroundruleError("a GradLogitsProcessor guides one prompt: make a new one for each")
        answers = zip((row[len(self._prompt) :] for row in rows), scores, strict=True)
        return torch.stack([self._guide.steer(tokens, own) for tokens, own in answers])

    def _begin(self, ids: list[int]) -> None:
        prompt = locate(self._codec, self._codec.backend.decode(ids, skip_special_tokens=False), self._evidence)
        if self._evidence and not prompt.places:
            raise GroundruleError("the prompt doesn't hold the documents that were to guide its answer")
        course = build_spec(self._codec, prompt, read_graph(prompt), self._options, "free")
        self._prompt, self._guide = ids, make_guide(self._codec, course)
