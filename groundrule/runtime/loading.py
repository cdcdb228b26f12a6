"""Putting a model on the best device, in the right precision, once per process."""

import copy
import logging
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

import torch
from torch import nn
from transformers import AutoTokenizer

from groundrule.forking import ForkSafeLock
from groundrule.runtime.bert import why_not_bert, without_padding
from groundrule.runtime.checkpoint import Checkpoint
from groundrule.runtime.hub import pretrained
from groundrule.runtime.machine import release_workers, return_memory
from groundrule.runtime.packing import pack

LOADED_MODELS = 4  # of each kind

_log = logging.getLogger(__name__)
_loading = ForkSafeLock()
# Left to itself, transformers unpickles old checkpoints and fetches compiled kernels from the hub.
_DATA_ONLY = {"use_safetensors": True, "use_kernels": False}


def shared[T](load: Callable[..., T]) -> Callable[..., T]:
    """Cache a loader by name, so that all who name a model share one copy of its weights."""
    in_use: WeakValueDictionary[object, Any] = WeakValueDictionary()  # one may be held after the cache has let it go

    @lru_cache(maxsize=LOADED_MODELS)
    def cached(*key: object) -> T:
        loaded: T | None = in_use.get(key)
        if loaded is None:
            loaded = in_use[key] = load(*key)
        release_workers()
        return_memory()
        return loaded

    def locked(*key: object) -> T:
        with _loading.lock:
            return cached(*key)

    return locked


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def load_network(auto_class: Any, name: str, checkpoint: Checkpoint | None = None) -> Any:
    """Load a transformers model onto the best device, in its own precision.

    Args:
        auto_class: An auto class, or a model's own class.
        name: A hub name or a folder.
        checkpoint: Its files, if they have been found already.
    """
    checkpoint = checkpoint or find_checkpoint(auto_class, name)

    def load(name: str, **options: Any) -> Any:
        if checkpoint is None:
            return auto_class.from_pretrained(name, dtype="auto", **options)
        return checkpoint.load(**options)

    with _loading.lock:
        return pretrained(load, name, **_DATA_ONLY).to(device())


def map_network(checkpoint: Checkpoint) -> Any:
    """A model on the CPU whose weights stay on disk until they are used."""

    def load(_: str, **options: Any) -> Any:
        return checkpoint.load(mapped=True, **options)

    with _loading.lock:
        return pretrained(load, checkpoint.location, **_DATA_ONLY)


def find_checkpoint(auto_class: Any, name: str) -> Checkpoint | None:
    try:
        return Checkpoint(auto_class, name)
    except (OSError, ValueError) as error:
        _log.info("the weights of %s are left to transformers' own loader: %s", name, error)
        return None


def load_tokenizer(name: str) -> Any:
    # Where mistral-common is installed, a Mistral model would get that library's tokenizer, which gives no offsets.
    return pretrained(AutoTokenizer.from_pretrained, name, mistral_format=False)


def gives_offsets(tokenizer: Any) -> bool:
    """`is_fast` won't do: vLLM's Mistral tokenizer claims it, and transformers' has no such attribute."""
    return hasattr(tokenizer, "backend_tokenizer")


@shared
def load_embedder(name: str) -> Any:
    # It is slow to import, and only an index needs it.
    from sentence_transformers import SentenceTransformer

    options = {"device": device(), "model_kwargs": dict(_DATA_ONLY)}
    model = pretrained(SentenceTransformer, name, **options)
    network = model.transformers_model
    if network is not None and network.device.type == "cpu" and not why_not_bert(network):
        without_padding(network.float())
    return tune(model)


def tokenizer_backend(tokenizer: Any, *, copied: bool = False) -> Any:
    """A transformers tokenizer's backend, set not to pad or truncate. Threads can share it.

    Ask for a copy if others use the tokenizer, since their calls change the backend's settings.
    """
    backend = tokenizer.backend_tokenizer
    if copied:
        backend = copy.deepcopy(backend)
    backend.no_padding()
    backend.no_truncation()
    return backend


def borrowed(network: nn.Module) -> Any:
    """A copy of the modules over the same tensors, to tune while the original stays as it is."""
    memo: dict[int, Any] = {}
    for parameter in network.parameters():
        memo[id(parameter)] = nn.Parameter(parameter.detach(), requires_grad=False)
    return copy.deepcopy(network, memo)


def tune(network: Any, *, exact: bool = True) -> Any:
    """Ready a network for inference, in place.

    A GPU keeps the checkpoint's precision, and a CPU computes in fp32.
    """
    network.eval().requires_grad_(False)
    if network.device.type == "cpu":
        pack(network, exact=exact)
        network.float()
    return network
