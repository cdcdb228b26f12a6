"""GRAD inside vLLM: `vllm serve MODEL --logits-processors groundrule.integrations.vllm:GradLogitsProcessor`."""

from typing import Any

import torch
from vllm.tokenizers import cached_tokenizer_from_config
from vllm.v1.sample import logits_processor as first_runner
from vllm.v1.worker.gpu.sample import logits_processor as second_runner

from groundrule.backends.vllm import wire
from groundrule.backends.vllm.plugin import Steering
from groundrule.runtime.tokenizer import Tokenizer


class GradLogitsProcessor(first_runner.AdapterLogitsProcessor, second_runner.LogitsProcessor):  # type: ignore[misc]
    """vLLM has two model runners, and picks one by the model and the machine. This serves either."""

    def __init__(self, vllm_config: Any, *arguments: Any, **_: Any) -> None:
        config = vllm_config.model_config
        ends = config.try_get_generation_config().get("eos_token_id")
        self._model = Tokenizer(cached_tokenizer_from_config(config), ends)
        self._states = arguments[0] if len(arguments) == 1 else None
        self._slots: dict[int, Steering] = {}
        self.req_info: dict[int, Any] = {}

    @classmethod
    def validate_params(cls, sampling_params: Any) -> None:
        if wire.KEY in (sampling_params.extra_args or {}):
            wire.unpack(sampling_params.extra_args[wire.KEY])

    def is_argmax_invariant(self) -> bool:
        return False

    def new_req_logits_processor(self, params: Any) -> Steering | None:
        packed = (params.extra_args or {}).get(wire.KEY)
        return None if packed is None else Steering(self._model, packed)

    def add_request(self, req_idx: int, sampling_params: Any) -> bool:
        self._slots.pop(req_idx, None)
        if steering := self.new_req_logits_processor(sampling_params):
            self._slots[req_idx] = steering
        return req_idx in self._slots

    def apply(self, logits: torch.Tensor, ctx: Any = None) -> torch.Tensor:
        if ctx is None:
            logits = super().apply(logits)
        elif not self._slots.keys().isdisjoint(ctx.idx_mapping_np.tolist()):
            self._apply_to_slots(logits, ctx)
        return logits

    def _apply_to_slots(self, logits: torch.Tensor, ctx: Any) -> None:
        """Under speculative decoding a request has several rows, each after one more token of its draft."""
        states: Any = self._states
        columns = (ctx.expanded_idx_mapping, ctx.expanded_local_pos, ctx.pos, ctx.input_ids)
        slots, drafted, places, fed = torch.stack([column.long() for column in columns]).tolist()
        for row, slot in enumerate(slots):
            if slot in self._slots:
                start, end = states.prompt_len.np[slot], places[row] + 1 - drafted[row]
                tokens = states.all_token_ids.gpu[slot, start:end].tolist() + fed[row + 1 - drafted[row] : row + 1]
                logits[row] = self._slots[slot](tokens, logits[row])
