"""Linear layers with 8-bit weights and activations.

Plain rounding loses too much, since a few of a token's features are far larger than the rest. So
weights and activations are both turned by the same Hadamard rotation first, as in QuaRot. That
leaves their product as it is, and spreads each large feature over all the others.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import torch

from groundrule.runtime import int8
from groundrule.runtime.packing import has_fast_bf16, padded_rows

Quantizer = Callable[[Sequence[torch.Tensor], torch.Tensor | None], dict[str, torch.Tensor]]

_TINY = 1e-12
_ROWS_AT_ONCE = 256
# The model's family and width. Only for these has the loss been measured, by `benchmarks/speed.py agreement`.
_MEASURED = {("granite", 2048)}


def suits_eight_bits(config: Any) -> bool:
    """Whether a model keeps its answers in 8 bits, and this processor can run it so."""
    if (config.model_type, getattr(config, "hidden_size", None)) not in _MEASURED:
        return False
    return not config.attention_bias and not config.mlp_bias and int8.is_available()


def quantize(weights: Sequence[torch.Tensor], gains: torch.Tensor | None = None) -> dict[str, torch.Tensor]:
    """All that a `QuantizedLinear` needs, for layers that read one input.

    `gains` are the weights of the norm that gives that input. They show which features are large,
    so part of their size is moved into the layers, as in SmoothQuant.
    """
    weight = torch.cat(list(weights))
    tensors = {"shape": torch.tensor(weight.shape), "layout": int8.layout(*weight.shape)}
    smoothing = torch.ones(weight.shape[1])
    if gains is not None:
        sizes = weight.float().norm(dim=0).clamp(min=_TINY)
        smoothing = (gains.float().abs().clamp(min=_TINY) / sizes).sqrt()
        tensors["smoothing"] = smoothing

    integers = []
    scales = []
    for rows in weight.split(_ROWS_AT_ONCE):
        rotated = _rotated(rows * smoothing)
        scale = _scales(rotated, int8.largest_weight())
        integers.append(rotated.div_(scale).round_().to(torch.int8))
        scales.append(scale.flatten() / _block_size(rows.shape[1]))
    return tensors | {"weight": int8.pack(torch.cat(integers)), "scales": torch.cat(scales)}


def suits_this_processor(tensors: Mapping[str, torch.Tensor]) -> bool:
    """Whether what `quantize` gave, perhaps on another machine, is packed as it would be here."""
    return torch.equal(tensors["layout"], int8.layout(*tensors["shape"].tolist()))


def working_dtype() -> torch.dtype:
    """For rotations and attention. Beside 8-bit products, what bf16 loses is slight."""
    return torch.bfloat16 if has_fast_bf16() else torch.float32


class QuantizedLinear:
    """Each token has a scale of its own, so its result doesn't depend on the others in a pass.

    Args:
        tensors: What `quantize` gave.
    """

    def __init__(self, tensors: Mapping[str, torch.Tensor]) -> None:
        self._smoothing = tensors.get("smoothing")
        self._product = int8.product(tensors["weight"], tensors["scales"], int(tensors["shape"][1]))
        self._dtype = working_dtype()

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        if self._smoothing is not None:
            x = x / self._smoothing
        rotated = _rotated(padded_rows(x, self._dtype)).float()
        scales = _scales(rotated, int8.LARGEST)
        return self._product(rotated.div_(scales)).mul_(scales)[: len(x)]


def _scales(rows: torch.Tensor, bound: int) -> torch.Tensor:
    """For each row, the step at which its largest value is the integer `bound`."""
    largest = torch.maximum(rows.amax(1, keepdim=True), rows.amin(1, keepdim=True).neg_())
    return largest.div_(bound).clamp_(min=_TINY)


def _rotated(rows: torch.Tensor) -> torch.Tensor:
    """Two small rotations make up the large one, for a fraction of its work.

    Their entries are 1 and -1, which bf16 holds exactly. So a product of two results is too large by the block's size.
    """
    across, within = _factors(rows.shape[1], rows.dtype)
    blocks = rows.view(-1, len(within)) @ within
    return (across @ blocks.view(-1, len(across), len(within))).view(rows.shape)


def _block_size(width: int) -> int:
    """The largest power of two that divides `width`."""
    return width & -width


@cache
def _factors(width: int, dtype: torch.dtype) -> tuple[torch.Tensor, torch.Tensor]:
    doublings = _block_size(width).bit_length() - 1
    half = doublings // 2
    return _hadamard(half).to(dtype), _hadamard(doublings - half).to(dtype)


def _hadamard(doublings: int) -> torch.Tensor:
    matrix = torch.ones(1, 1)
    for _ in range(doublings):
        matrix = torch.kron(matrix, torch.tensor([[1.0, 1.0], [1.0, -1.0]]))
    return matrix
