"""Linear layers with their weights repacked for the CPU. Every private torch operator in the project is in this file.

An exactly packed model computes in fp32, and gives the fp32 model's output.
"""

from functools import cached_property

import torch
from torch import nn

# Half of fp16's smallest step: a bf16 or fp16 checkpoint moves no further than this when stored as fp16.
_FP16_ROUNDING = 2.0**-25


class HalfLinear(nn.Module):
    """FBGEMM's fp16 layout. A decoding step is bound by memory traffic, and this halves it."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self.bias = bias
        self.packed = torch.ops.quantized.linear_prepack_fp16(weight, bias)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        result: torch.Tensor = torch.ops.quantized.linear_dynamic_fp16(x, self.packed)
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
        x = x.to(self.packed.dtype)
        result: torch.Tensor = torch.ops.mkldnn._linear_pointwise(x, self.packed, self.bias, "none", [], "")
        return result.float()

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
            setattr(parent, name, _packed(getattr(parent, name), exact))


def _packed(layer: nn.Linear, exact: bool) -> nn.Module:
    weight = layer.weight.detach().float()
    bias = None if layer.bias is None else layer.bias.detach().float()
    layouts: list[tuple[type[HalfLinear | BlockedLinear], torch.dtype]] = [(BlockedLinear, torch.float32)]
    if not exact or weight.half().float().sub_(weight).abs_().max() <= _FP16_ROUNDING:
        layouts.insert(0, (HalfLinear, torch.float32))
    if not exact and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)():
        layouts.insert(0, (BlockedLinear, torch.bfloat16))
    for layout, dtype in layouts:
        try:
            packed = layout(weight.to(dtype), bias)
            packed(weight[:1])
        except (AttributeError, RuntimeError):  # this build of torch, or this processor, lacks the operator
            continue
        return packed
    return layer
