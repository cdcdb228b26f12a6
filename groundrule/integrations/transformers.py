"""GRAD for people who call `generate` themselves."""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import LogitsProcessor

from groundrule.errors import GroundruleError
from groundrule.evidence.narrowing import select_sentences
from groundrule.evidence.reader import ExtractiveReader
from groundrule.evidence.reranker import CrossEncoderReranker
from groundrule.evidence.selection import merge
from groundrule.guidance.encoded_prompt import locate
from groundrule.guidance.guide import Guide
from groundrule.guidance.spec import build_spec, make_guide, read_graph
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.subqueries import split_request
from groundrule.types import Guidance, Options, Passage


class GradLogitsProcessor(LogitsProcessor):
    """Guides an answer by documents, which the prompt must hold. Make one for each call.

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
        self._tokenizer = Tokenizer(tokenizer, model.generation_config.eos_token_id)
        self._options = Options(guidance, alpha)
        if isinstance(documents, str):
            documents = [documents]
        passages = [Passage(text) for text in documents]
        subqueries = split_request(question)
        selected = select_sentences(subqueries, passages, CrossEncoderReranker(), ExtractiveReader())
        self._evidence = merge(selected)
        self._prompt: list[int] = []
        self._guide = Guide()

    def __call__(self, input_ids: torch.LongTensor, scores: torch.FloatTensor) -> Any:
        sequences = input_ids.tolist()
        if not self._prompt:
            self._build_guide(sequences[0])
        prompt_length = len(self._prompt)
        for sequence in sequences:
            if sequence[:prompt_length] != self._prompt:
                raise GroundruleError("a GradLogitsProcessor guides one prompt: make a new one for each")
        steered = []
        for sequence, logits in zip(sequences, scores, strict=True):
            steered.append(self._guide.steer(sequence[prompt_length:], logits))
        return torch.stack(steered)

    def _build_guide(self, prompt_ids: list[int]) -> None:
        text = self._tokenizer.backend.decode(prompt_ids, skip_special_tokens=False)
        prompt = locate(self._tokenizer, text, self._evidence)
        if self._evidence and not prompt.places:
            raise GroundruleError("the prompt doesn't hold the documents that were to guide its answer")
        spec = build_spec(self._tokenizer, prompt, read_graph(prompt), self._options, "free")
        self._guide = make_guide(self._tokenizer, spec)
        self._prompt = prompt_ids
