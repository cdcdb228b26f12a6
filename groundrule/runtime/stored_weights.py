"""A checkpoint's layers in 8 bits, kept in the user's cache folder so that only the first start converts them."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from groundrule import cache_folder
from groundrule.runtime import int8
from groundrule.runtime.checkpoint import Checkpoint
from groundrule.runtime.quantization import quantize, suits_this_processor

# Raise this when `quantize` changes.
_VERSION = 1


class StoredWeights:
    """Stands in for `quantize`, and never touches the network's own weights, so that they can stay on disk.

    Args:
        checkpoint: Where the weights are read from.
        network: The model that was loaded from it, unchanged.
    """

    def __init__(self, checkpoint: Checkpoint, network: Any) -> None:
        self._checkpoint = checkpoint
        self._names = {id(weight): name for name, weight in network.named_parameters()}
        self._folder = "weights/" + hashlib.sha256(checkpoint.location.encode()).hexdigest()
        origin = [_VERSION, torch.__version__, int8.largest_weight(), *map(_identity, checkpoint.files)]
        self._origin = {"origin": json.dumps(origin)}

    def quantize(self, weights: Sequence[torch.Tensor], gains: torch.Tensor | None = None) -> dict[str, torch.Tensor]:
        names = [self._names[id(weight)] for weight in weights]
        file = f"{self._folder}/{names[0]}.safetensors"
        tensors = self._stored(file)
        if not tensors or not suits_this_processor(tensors):
            tensors = quantize([self._checkpoint.read(name) for name in names], gains)
            cache_folder.write(file, save(tensors, self._origin))
        return tensors

    def _stored(self, name: str) -> dict[str, torch.Tensor]:
        """Empty if the file is missing or broken, or was made from other weights or for another processor."""
        try:
            with safe_open(cache_folder.path(name), framework="pt", backend="pread") as file:
                if file.metadata() != self._origin:
                    return {}
                return {key: file.get_tensor(key) for key in file.offset_keys()}
        except (SafetensorError, *cache_folder.UNUSABLE):
            return {}


def _identity(path: str) -> tuple[str, int, int]:
    file = Path(path).resolve()
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns
