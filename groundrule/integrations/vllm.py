"""GRAD inside vLLM.

vllm serve MODEL --logits-processors groundrule.integrations.vllm:GradLogitsProcessor
"""

from typing import Any

import torch
from vllm.tokenizers import cached_tokenizer_from_config
from vllm.v1.sample import logits_processor as first_runner
from vllm.v1.worker.gpu.sample import logits_processor as second_runner

from groundrule.backends.vllm import wire
from groundrule.backends.vllm.plugin import Steering, server_tokenizer


class GradLogitsProcessor(first_runner.AdapterLogitsProcessor, second_runner.LogitsProcessor):  # type: ignore[misc]
    """Guides each request that carries a spec. vLLM makes it, for either of its model runners.

    Args:
        vllm_config: The server's configuration.
        arguments: The second runner passes just one, which holds its requests' states.
    """

    def __init__(self, vllm_config: Any, *arguments: Any, **_: Any) -> None:
        config = vllm_config.model_config
        ends = config.try_get_generation_config().get("eos_token_id")
        self._tokenizer = server_tokenizer(cached_tokenizer_from_config(config), ends)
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
        if packed is None:
            return None
        return Steering(self._tokenizer, packed)

    def add_request(self, req_idx: int, sampling_params: Any) -> bool:
        self._slots.pop(req_idx, None)
        steering = self.new_req_logits_processor(sampling_params)
        if steering is None:
            return False
        self._slots[req_idx] = steering
        return True

    def apply(self, logits: torch.Tensor, ctx: Any = None) -> torch.Tensor:
        if ctx is None:
            logits = super().apply(logits)
        elif not self._slots.keys().isdisjoint(ctx.idx_mapping_np.tolist()):
            self._apply_to_slots(logits, ctx)
        return logits

    def _apply_to_slots(self, logits: torch.Tensor, ctx: Any) -> None:
        """Each request has one row of logits, since vLLM takes no plugin under speculative decoding."""
        states: Any = self._states
        for at, (slot, position) in enumerate(zip(ctx.idx_mapping_np.tolist(), ctx.pos.tolist(), strict=True)):
            if slot in self._slots:
                written = states.all_token_ids.gpu[slot, states.prompt_len.np[slot] : position + 1].tolist()
                logits[at] = self._slots[slot](written, logits[at])
