"""vLLM's second runner needs Triton, which the CPU build lacks. This drives the plugin through its types instead."""

import sys
from types import SimpleNamespace

import numpy as np
import torch
from vllm import SamplingParams
from vllm.config import ModelConfig
from vllm.v1.worker.gpu.sample.logits_processor import LogitsContext, build_custom_logits_processors

from groundrule.backends.vllm import wire
from groundrule.guidance.graph import Graph, Path
from groundrule.guidance.spec import GuideSpec

history = torch.tensor([[1, 2, 100, 0], [1, 0, 0, 0], [1, 2, 3, 0]])
states = SimpleNamespace(
    device="cpu",
    max_num_reqs=3,
    vocab_size=49152,
    all_token_ids=SimpleNamespace(gpu=history),
    prompt_len=SimpleNamespace(np=np.array([2, 1, 3])),
    prefill_len=None,
    total_len=None,
)
config = SimpleNamespace(model_config=ModelConfig(sys.argv[1]))
(plugin,) = build_custom_logits_processors(config, states, False, ["groundrule.integrations.vllm:GradLogitsProcessor"])


def quoting(*tokens):
    spec = GuideSpec("quote", None, "free", [1], Graph([Path(tokens)]))
    return SamplingParams(extra_args={wire.KEY: wire.pack(plugin._tokenizer, spec)})


assert all(plugin.add_request(slot, quoting(100 + slot, 200 + slot, 300 + slot)) for slot in range(3))
assert not plugin.add_request(1, SamplingParams())  # a slot is used again

# Slot 2 ends its prompt. Slot 0 has written 100. Slot 1 is unguided.
context = LogitsContext(
    expanded_idx_mapping=torch.tensor([2, 0, 1]),
    idx_mapping=torch.tensor([2, 0, 1]),
    idx_mapping_np=np.array([2, 0, 1]),
    expanded_local_pos=torch.tensor([0, 0, 0]),
    input_ids=torch.tensor([3, 100, 1]),
    pos=torch.tensor([2, 2, 0]),
    seq_lens_upper_bound_np=np.array([3, 3, 1]),
)
logits = torch.zeros(3, 49152).index_fill(1, torch.tensor([7]), 5)
assert plugin.apply(logits, context).argmax(1).tolist() == [102, 200, 7]
