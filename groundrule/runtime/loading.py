"""Putting a model on the best device, in the right precision, once per process."""

import copy
import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from unittest.mock import patch

import torch
from safetensors import safe_open
from torch import nn
from transformers import AutoTokenizer

from groundrule.errors import GroundruleError
from groundrule.runtime.machine import release_workers, return_memory
from groundrule.runtime.packing import pack

T = TypeVar("T")

_loading = threading.RLock()
# Left to itself, transformers unpickles old checkpoints and fetches compiled kernels from the hub.
_DATA_ONLY = {"use_safetensors": True, "use_kernels": False}


def shared(load: Callable[..., T]) -> Callable[..., T]:
    """Cache a loader by name, so that every wrapper and thread that names a model gets one copy of its weights."""

    @lru_cache(maxsize=4)
    def cached(*key: object) -> T:
        loaded = load(*key)
        release_workers()
        return_memory()
        return loaded

    def locked(*key: object) -> T:
        with _loading:
            return cached(*key)

    return locked


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def pretrained(load: Callable[..., T], name: str, **options: Any) -> T:
    """Call a Hugging Face loader with remote code off, and name the model if it fails."""
    try:
        return load(name, trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        raise GroundruleError(f"can't load the model {name!r}: {str(error).strip().splitlines()[0]}") from error


def load_network(auto_class: Any, name: str, **config: Any) -> Any:
    """Weights are read, not mapped: a mapped file would stay resident, whole, beside its packed copy."""

    def read(*file: Any, **options: Any) -> Any:
        return safe_open(*file, **options | {"backend": "pread"})

    with _loading, patch("transformers.modeling_utils.safe_open", read, create=True):  # it has no option for this
        return pretrained(auto_class.from_pretrained, name, **_DATA_ONLY, **config).to(device())


def load_tokenizer(name: str) -> Any:
    return pretrained(AutoTokenizer.from_pretrained, name)


@shared
def load_embedder(name: str) -> Any:
    from sentence_transformers import SentenceTransformer  # slow to import, and only an index needs it

    return tune(pretrained(SentenceTransformer, name, device=device(), model_kwargs=dict(_DATA_ONLY)))


def plain_codec(tokenizer: Any, *, copied: bool = False) -> Any:
    """A tokenizer's core, which threads can share. Copy it if others use the tokenizer: their calls change the core."""
    codec = copy.deepcopy(tokenizer.backend_tokenizer) if copied else tokenizer.backend_tokenizer
    codec.no_padding()
    codec.no_truncation()
    return codec


def borrowed(network: nn.Module) -> Any:
    """A copy of the modules over the same tensors: it can be tuned while the caller's model stays as it is."""
    memo: dict[int, Any] = {id(p): nn.Parameter(p.detach(), requires_grad=False) for p in network.parameters()}
    return copy.deepcopy(network, memo)


def tune(network: Any, *, exact: bool = True) -> Any:
    """Ready a network for inference, in place. A GPU keeps the checkpoint's precision; a CPU computes in fp32."""
    network.eval().requires_grad_(False)
    if network.device.type == "cpu":
        pack(network, exact=exact)
        network.float()
    return network
