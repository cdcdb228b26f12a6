"""Linear layers with their weights repacked for the CPU. Every private torch operator in the project is in this file.

An exactly packed model computes in fp32, and gives the fp32 model's output.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, TypeVar

import torch
from torch import nn

from groundrule.runtime.machine import return_memory

T = TypeVar("T")

# FBGEMM packs on one core. More threads than this would add to the peak of memory.
_PACKERS = 2
# Half of fp16's smallest step: a bf16 or fp16 checkpoint moves no further than this when stored as fp16.
_FP16_ROUNDING = 2.0**-25


class HalfLinear(nn.Module):
    """FBGEMM's fp16 layout. A decoding step is bound by memory traffic, and this halves it."""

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
    """oneDNN's blocked layout: in fp32 for weights that fp16 would round, or in bf16."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self.bias = None if bias is None else bias.to(weight.dtype)
        self.packed = torch.ops.mkldnn._reorder_linear_weight(weight, 64)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        # oneDNN compiles and keeps a kernel for each number of rows, so that is rounded up to one of a few.
        count = x.numel() // x.shape[-1]
        step = max(2 ** count.bit_length() // 16, min(count, 8), 1)
        rows = x.new_empty(count + -count % step, x.shape[-1], dtype=self.packed.dtype)
        rows[:count], rows[count:] = x.reshape(count, -1), 0
        result: torch.Tensor = torch.ops.mkldnn._linear_pointwise.default(rows, self.packed, self.bias, "none", [], "")
        return result[:count].float().view(*x.shape[:-1], -1)

    @cached_property
    def weight(self) -> torch.Tensor:
        weight: torch.Tensor = self.packed.to_dense()
        return weight


def pack(network: nn.Module, *, exact: bool) -> None:
    """Replace the linear layers of a CPU network in place, one at a time, so that it is never held twice.

    Unless `exact`, weights are rounded to 16 bits, and so is the arithmetic where the processor is faster at that.
    """
    for parent in [module for module in network.modules() if type(module) is not nn.Linear]:
        for name in [name for name, child in parent.named_children() if type(child) is nn.Linear]:
            return_memory()
            layer = getattr(parent, name)
            setattr(parent, name, _packed(layer.weight, layer.bias, exact) or layer)


def compute_dtype(network: Any) -> torch.dtype:
    return torch.float32 if network.device.type == "cpu" else network.dtype


def taken_apart(layers: nn.ModuleList, build: Callable[[Any], T]) -> list[T]:
    """Build something from each layer and drop the layer, so that the weights are never held twice."""

    def take(at: int) -> T:
        built, layers[at] = build(layers[at]), nn.Identity()
        return_memory()
        return built

    with ThreadPoolExecutor(_PACKERS) as pool:
        return list(pool.map(take, range(len(layers))))


def joined(layers: Sequence[Any], *, exact: bool, pieces: int = 1) -> Callable[[torch.Tensor], torch.Tensor]:
    """Layers that read the same input, as one that gives their outputs side by side. Off the CPU, nothing is copied.

    Packing needs a copy in fp32, which `pieces` divides.
    """
    if next(layers[0].parameters()).is_cpu:
        packed = _in_pieces(layers, exact, pieces) if all(type(layer) is nn.Linear for layer in layers) else []
        if len(packed) == 1:
            return packed[0].forward
        layers = packed or [layer.float() for layer in layers]
    return layers[0] if len(layers) == 1 else lambda x: torch.cat([layer(x) for layer in layers], -1)


def _in_pieces(layers: Sequence[nn.Linear], exact: bool, count: int) -> list[nn.Module]:
    weights = (torch.cat([layer.weight for layer in layers]) if layers[1:] else layers[0].weight).tensor_split(count)
    biases = None if layers[0].bias is None else torch.cat([layer.bias for layer in layers]).tensor_split(count)
    packed = [_packed(weight, biases[at] if biases else None, exact) for at, weight in enumerate(weights)]
    return [piece for piece in packed if piece] if all(packed) else []


def _packed(weight: torch.Tensor, bias: torch.Tensor | None, exact: bool) -> nn.Module | None:
    weight, bias = weight.detach(), None if bias is None else bias.detach().float()
    layouts: list[tuple[type[HalfLinear | BlockedLinear], torch.dtype]] = [(BlockedLinear, torch.float32)]
    if not exact or _fits_fp16(weight):
        layouts.insert(0, (HalfLinear, torch.float32))
    if not exact and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)():
        layouts.insert(0, (BlockedLinear, torch.bfloat16))
    for layout, dtype in layouts:
        try:
            packed = layout(weight.to(dtype), bias)
            packed(weight[:1].float())
        except (AttributeError, RuntimeError):  # this build of torch, or this processor, lacks the operator
            continue
        return packed
    return None


def _fits_fp16(weight: torch.Tensor) -> bool:
    if weight.dtype.itemsize == 2:
        return max(map(abs, map(float, weight.aminmax()))) <= torch.finfo(torch.float16).max
    return all((rows.half().float() - rows).abs().max() <= _FP16_ROUNDING for rows in weight.split(1024))
