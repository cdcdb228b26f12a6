"""Random-weight models of several architectures, small enough to build in a moment."""

from functools import cache

import torch
import transformers as hf
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

from groundrule.runtime.model import load_model

END = 256
SHAPE = {
    "vocab_size": 257,
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 512,
    "initializer_range": 0.3,
    "bos_token_id": END,
    "eos_token_id": END,
    "pad_token_id": END,
}
CONFIGS = {
    "llama": lambda: hf.LlamaConfig(**SHAPE),
    "qwen": lambda: hf.Qwen2Config(**SHAPE),
    "qwen3": lambda: hf.Qwen3Config(**SHAPE, head_dim=16),
    "mistral": lambda: hf.MistralConfig(**SHAPE, sliding_window=None),
    "gemma": lambda: hf.Gemma2Config(
        **SHAPE, head_dim=8, sliding_window=8, final_logit_softcapping=3.0, attn_logit_softcapping=None
    ),
    "granite": lambda: hf.GraniteConfig(
        **SHAPE, logits_scaling=4.0, embedding_multiplier=3.0, residual_multiplier=0.5, attention_multiplier=0.2
    ),
    "phi": lambda: hf.PhiConfig(**SHAPE | {"initializer_range": 1.0}),
    "hybrid": lambda: hf.Lfm2Config(**SHAPE, layer_types=["conv", "full_attention"]),
    "gpt2": lambda: hf.GPT2Config(
        vocab_size=257, n_embd=32, n_layer=2, n_head=4, initializer_range=0.3, bos_token_id=END, eos_token_id=END
    ),
}
FUSED = ("llama", "qwen", "qwen3", "mistral", "granite")


@cache
def tokenizer():
    """One token for each byte, so every accented or Chinese character spans several tokens."""
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    backend = Tokenizer(models.BPE({char: number for number, char in enumerate(alphabet)}, []))
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = decoders.ByteLevel()
    return hf.PreTrainedTokenizerFast(tokenizer_object=backend, eos_token="<|end|>")


def network(name):
    torch.manual_seed(0)
    model = hf.AutoModelForCausalLM.from_config(CONFIGS[name]()).eval()
    for parameter in (each for each in model.parameters() if each.ndim == 1):  # biases and norms start out idle
        parameter.data += 0.03 * torch.randn_like(parameter)
    return model


@cache
def model(name):
    return load_model(network(name), tokenizer())
