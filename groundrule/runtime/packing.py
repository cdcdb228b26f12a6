"""Linear layers with their weights repacked for the CPU. Every private torch operator in the project is in this file.

Both layouts compute in fp32, so a packed model gives the fp32 model's output.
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
    """oneDNN's blocked fp32 layout, for weights that fp16 would round."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self.bias = bias
        self.packed = torch.ops.mkldnn._reorder_linear_weight(weight, 64)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        result: torch.Tensor = torch.ops.mkldnn._linear_pointwise(x, self.packed, self.bias, "none", [], "")
        return result

    @cached_property
    def weight(self) -> torch.Tensor:
        weight: torch.Tensor = self.packed.to_dense()
        return weight


def pack(network: nn.Module) -> None:
    """Replace the linear layers of a CPU network in place, one at a time, so that it is never held twice."""
    for parent in [module for module in network.modules() if type(module) is not nn.Linear]:
        for name in [name for name, child in parent.named_children() if type(child) is nn.Linear]:
            setattr(parent, name, _packed(getattr(parent, name)))


def _packed(layer: nn.Linear) -> nn.Module:
    weight = layer.weight.detach().float()
    bias = None if layer.bias is None else layer.bias.detach().float()
    fits_fp16 = bool(weight.half().float().sub_(weight).abs_().max() <= _FP16_ROUNDING)
    for layout in (HalfLinear, BlockedLinear) if fits_fp16 else (BlockedLinear,):
        try:
            packed = layout(weight, bias)
            packed(weight[:1])
        except (AttributeError, RuntimeError):  # this build of torch, or this processor, lacks the operator
            continue
        return packed
    return layer
