"""Products of 8-bit integers: oneDNN's on a processor with VNNI, and FBGEMM's on any other x86.

Without VNNI, oneDNN takes several times as long over a few tokens. torchao reaches these same operators only
through a compiler, which users may lack.
"""

import ctypes
import warnings
from collections.abc import Callable
from functools import cache

import torch

from groundrule.runtime.packing import TYPICAL_TOKENS

# The processor multiplies unsigned inputs, so they are raised by this.
_OFFSET = 128
LARGEST = 127
# Without VNNI, it adds pairs of products in 16 bits. Under this bound on weights, those seldom overflow.
_LARGEST_WITHOUT_VNNI = 90
_TRIAL_WIDTH = 64


def product(packed: torch.Tensor, scales: torch.Tensor, width: int) -> Callable[[torch.Tensor], torch.Tensor]:
    """A function that rounds its input, which must lie within 127 of zero, and multiplies it by a layer's weight.

    It may overwrite that input.

    Args:
        packed: What `pack` gave, under the present `layout`.
        scales: The step of each of the weight's rows.
        width: The number of its columns.
    """
    if has_vnni():
        return _OneDnnProduct(packed, scales, width)
    return _FbgemmProduct(packed, scales)


class _FbgemmProduct:
    def __init__(self, weight: torch.Tensor, scales: torch.Tensor) -> None:
        zero_points = torch.zeros(len(scales), dtype=torch.long)
        quantized = torch._make_per_channel_quantized_tensor(weight, scales.double(), zero_points, 0)
        self._weight = torch.ops.quantized.linear_prepack(quantized, None)

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        linear = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32.default
        result: torch.Tensor = linear(x, 1.0, _OFFSET, self._weight)
        return result


class _OneDnnProduct:
    def __init__(self, packed: torch.Tensor, scales: torch.Tensor, width: int) -> None:
        self._weight = _blank(len(scales), width).clone()
        _bytes_of(self._weight).copy_(packed)
        self._scales = scales
        self._zero_points = torch.zeros(len(scales), dtype=torch.int32)
        self._bias: torch.Tensor | None = None
        self._bias = -self(torch.zeros(1, width))[0]  # which takes away what the offset adds

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        unsigned = x.add_(_OFFSET + 0.5).to(torch.uint8)
        weight = self._weight, self._scales, self._zero_points, self._bias
        linear = torch.ops.onednn.qlinear_pointwise.default
        result: torch.Tensor = linear(unsigned, 1.0, 0, *weight, 1.0, 0, torch.float32, "none", [], "")
        return result


def has_vnni() -> bool:
    return torch.backends.cpu.get_cpu_capability() == "AVX512" and torch.cpu._is_vnni_supported()


def largest_weight() -> int:
    return LARGEST if has_vnni() else _LARGEST_WITHOUT_VNNI


def pack(weight: torch.Tensor) -> torch.Tensor:
    """A weight as it is best stored. oneDNN's packed bytes can be copied, ten times as fast as it packs them."""
    if not has_vnni():
        return weight
    packed = _prepacked(weight)
    return _bytes_of(packed).clone()


def layout(height: int, width: int) -> torch.Tensor:
    """A description of how `pack` lays out a weight of this shape here. It is empty for plain rows."""
    if not has_vnni():
        return torch.zeros(0, dtype=torch.uint8)
    description: torch.Tensor = torch.ops.mkldnn._get_mkldnn_serialized_md(_blank(height, width))
    return description


@cache
def is_available() -> bool:
    if torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"):
        return False
    weight = torch.eye(_TRIAL_WIDTH, dtype=torch.int8)
    try:
        layout(*weight.shape)
        with warnings.catch_warnings(action="ignore"):  # torch says once that FBGEMM's tensors are deprecated
            product(pack(weight), torch.ones(_TRIAL_WIDTH), _TRIAL_WIDTH)(weight.float())
    except AttributeError, RuntimeError, TypeError:
        return False  # an operator is missing here, or takes other arguments
    return True


@cache
def _blank(height: int, width: int) -> torch.Tensor:
    return _prepacked(torch.zeros(height, width, dtype=torch.int8))


def _prepacked(weight: torch.Tensor) -> torch.Tensor:
    packed: torch.Tensor = torch.ops.onednn.qlinear_prepack(weight, [TYPICAL_TOKENS, weight.shape[1]])
    return packed


def _bytes_of(packed: torch.Tensor) -> torch.Tensor:
    """A view, which is valid only while `packed` is held."""
    memory = ctypes.c_uint8 * torch.ops.mkldnn._nbytes(packed)
    return torch.frombuffer(memory.from_address(torch.ops.mkldnn.data_ptr(packed)), dtype=torch.uint8)
