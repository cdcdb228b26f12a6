"""Linear layers with their weights repacked for the CPU.

An exactly packed model computes in fp32, and gives the fp32 model's output. A layer that can't be
packed stays as torch made it. Every private torch operator in the project is here or in `int8.py`.
"""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from typing import Any

import torch
from torch import nn

from groundrule.runtime.machine import return_memory

_log = logging.getLogger(__name__)

# FBGEMM packs on one core. More threads than this would add to the peak of memory.
_PACKERS = 2
# Half of fp16's smallest step: the most that a 16-bit weight moves when stored as fp16.
_FP16_ROUNDING = 2.0**-25
_ROWS_CHECKED_AT_ONCE = 1024

# oneDNN lays weights out for a typical number of tokens.
TYPICAL_TOKENS = 64
# It also compiles and keeps a kernel for each number of tokens. So a number over the first of these is
# rounded up to a multiple of the step, or of that fraction of the next power of two.
_MOST_UNROUNDED = 16
_SMALLEST_STEP = 8
_STEPS_TO_A_POWER_OF_TWO = 16


class HalfLinear(nn.Module):
    """FBGEMM's fp16 layout. A decoding step is bound by memory traffic, and this halves it.

    Args:
        weight: The layer's weight, in fp32.
        bias: Its bias, if it has one.
    """

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self.bias = bias
        self.packed = torch.ops.quantized.linear_prepack_fp16(weight, bias)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        result: torch.Tensor = torch.ops.quantized.linear_dynamic_fp16.default(x, self.packed)
        return result

    @cached_property
    def weight(self) -> torch.Tensor:
        """For the few architectures that read a layer's weight without calling the layer."""
        weight: torch.Tensor = torch.ops.quantized.linear_unpack_fp16(self.packed)[0]
        return weight


class BlockedLinear(nn.Module):
    """oneDNN's blocked layout: in fp32 for weights that fp16 would round, or in bf16.

    Args:
        weight: The layer's weight, in the precision to multiply in.
        bias: Its bias, if it has one.
    """

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self.bias = None if bias is None else bias.to(weight.dtype)
        self.packed = torch.ops.mkldnn._reorder_linear_weight(weight, TYPICAL_TOKENS)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        count = x.numel() // x.shape[-1]
        padded = padded_rows(x.reshape(count, -1), self.packed.dtype)
        linear = torch.ops.mkldnn._linear_pointwise.default
        result: torch.Tensor = linear(padded, self.packed, self.bias, "none", [], "")
        return result[:count].float().view(*x.shape[:-1], -1)

    @cached_property
    def weight(self) -> torch.Tensor:
        weight: torch.Tensor = self.packed.to_dense()
        return weight


class _Concatenated:
    """Layers that read one input, with their outputs side by side."""

    def __init__(self, layers: Sequence[nn.Module]) -> None:
        self._layers = layers

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        return torch.cat([layer(x) for layer in self._layers], -1)


def pack(network: nn.Module, *, exact: bool) -> None:
    """Replace a CPU network's linear layers one at a time, so that it is never held twice.

    Unless `exact`, weights are rounded to 16 bits, and so is the arithmetic where the processor is
    faster at that.
    """
    for parent, name in _linear_places(network):
        return_memory()
        layer = getattr(parent, name)
        packed = _packed(layer.weight, layer.bias, exact)
        if packed is not None:
            setattr(parent, name, packed)


def compute_dtype(network: Any) -> torch.dtype:
    """The precision of a network's activations: fp32 on a CPU, and the weights' own elsewhere."""
    return torch.float32 if network.device.type == "cpu" else network.dtype


def convert_layers[T](layers: nn.ModuleList, convert: Callable[[Any], T]) -> list[T]:
    """Convert each layer and drop the original, so that the weights are never held twice."""

    def convert_one(at: int) -> T:
        converted = convert(layers[at])
        layers[at] = nn.Identity()
        return_memory()
        return converted

    with ThreadPoolExecutor(_PACKERS) as pool:
        return list(pool.map(convert_one, range(len(layers))))


def fuse_linears(layers: Sequence[Any], *, exact: bool, pieces: int = 1) -> Callable[[torch.Tensor], torch.Tensor]:
    """Layers that read the same input, as one that gives their outputs side by side.

    Off the CPU, nothing is copied. On it, packing needs a copy in fp32, which `pieces` divides.
    """
    if next(layers[0].parameters()).is_cpu:
        packed = _packed_in_pieces(layers, exact, pieces)
        if len(packed) == 1:
            return packed[0].forward
        layers = packed or [layer.float() for layer in layers]
    if len(layers) == 1:
        only: nn.Module = layers[0]
        return only
    return _Concatenated(layers)


def padded_rows(rows: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    """The rows in `dtype`, and then zeros up to a number that oneDNN has likely seen."""
    count = _rounded_up(len(rows))
    if count == len(rows):
        return rows.to(dtype).contiguous()
    padded = rows.new_empty(count, rows.shape[1], dtype=dtype)
    padded[: len(rows)] = rows
    padded[len(rows) :] = 0
    return padded


def _rounded_up(count: int) -> int:
    if count <= _MOST_UNROUNDED:
        return count
    step = max((1 << count.bit_length()) // _STEPS_TO_A_POWER_OF_TWO, _SMALLEST_STEP)
    return count + -count % step


def _linear_places(network: nn.Module) -> list[tuple[nn.Module, str]]:
    """Each plain linear layer's parent and name. Holding the layer would keep its weights alive."""
    places = []
    for parent in network.modules():
        for name, child in parent.named_children():
            if type(child) is nn.Linear:
                places.append((parent, name))
            elif isinstance(child, nn.Linear):
                _log_unpacked(f"{type(child).__name__} isn't a plain linear layer")
    return places


def _packed_in_pieces(layers: Sequence[Any], exact: bool, count: int) -> list[nn.Module]:
    """The layers' outputs, divided among `count` packed layers. Empty if they can't be packed."""
    for layer in layers:
        if type(layer) is not nn.Linear:
            _log_unpacked(f"{type(layer).__name__} isn't a plain linear layer")
            return []
    if len({layer.bias is None for layer in layers}) > 1:
        _log_unpacked("only some of the layers to be fused have a bias")
        return []

    weight = layers[0].weight
    if len(layers) > 1:
        weight = torch.cat([layer.weight for layer in layers])
    biases: Sequence[torch.Tensor | None] = [None] * count
    if layers[0].bias is not None:
        biases = torch.cat([layer.bias for layer in layers]).tensor_split(count)

    pieces = []
    for piece, bias in zip(weight.tensor_split(count), biases, strict=True):
        packed = _packed(piece, bias, exact)
        if packed is None:
            return []
        pieces.append(packed)
    return pieces


def _packed(weight: torch.Tensor, bias: torch.Tensor | None, exact: bool) -> nn.Module | None:
    """A layer in the fastest layout that works here, if any does."""
    weight = weight.detach()
    if bias is not None:
        bias = bias.detach().float()

    layouts: list[tuple[type[HalfLinear | BlockedLinear], torch.dtype]] = []
    if not exact and has_fast_bf16():
        layouts.append((BlockedLinear, torch.bfloat16))
    if not exact or _fits_fp16(weight):
        layouts.append((HalfLinear, torch.float32))
    layouts.append((BlockedLinear, torch.float32))

    for layout, dtype in layouts:
        try:
            packed = layout(weight.to(dtype), bias)
            packed(weight[:1].float())
        except AttributeError, RuntimeError, TypeError:
            continue  # the operator is missing here, or takes other arguments
        return packed
    _log_unpacked("this processor or this build of torch lacks the operators")
    return None


def has_fast_bf16() -> bool:
    is_supported = getattr(torch.cpu, "_is_avx512_bf16_supported", None)
    # oneDNN may have been limited to an older instruction set than the processor's.
    return is_supported is not None and bool(is_supported() and torch.ops.mkldnn._is_mkldnn_bf16_supported())


def _fits_fp16(weight: torch.Tensor) -> bool:
    if weight.dtype.itemsize == 2:
        lowest, highest = weight.aminmax()
        return max(abs(float(lowest)), abs(float(highest))) <= torch.finfo(torch.float16).max
    for block in weight.split(_ROWS_CHECKED_AT_ONCE):
        rounding = (block.half().float() - block).abs().max()
        if not rounding <= _FP16_ROUNDING:
            return False
    return True


@cache
def _log_unpacked(reason: str) -> None:
    """Each reason is logged once, though it may hold for hundreds of layers."""
    _log.info("linear layers are left unpacked, since %s", reason)
