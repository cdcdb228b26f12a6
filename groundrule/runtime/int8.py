"""oneDNN's product of 8-bit integers, and its packed weights as plain bytes.

torchao reaches these same operators only through a compiler, which users may lack.
"""

import ctypes
from functools import cache

import torch

from groundrule.runtime.packing import TYPICAL_TOKENS

# The processor multiplies unsigned inputs, so they are raised by this.
_OFFSET = 128
LARGEST = 127
# Without VNNI, it adds pairs of products in 16 bits. Under this bound on weights, those seldom overflow.
_LARGEST_WITHOUT_VNNI = 90
_TRIAL_WIDTH = 64


class Int8Product:
    """Rounds its input, which must lie within 127 of zero, and multiplies it by a layer's weight.

    Args:
        packed: What `pack` gave, under the present `layout`.
        scales: The step of each of the weight's rows.
        width: The number of its columns.
    """

    def __init__(self, packed: torch.Tensor, scales: torch.Tensor, width: int) -> None:
        self._weight = _blank(len(scales), width).clone()
        _bytes_of(self._weight).copy_(packed)
        self._scales = scales
        self._zero_points = torch.zeros(len(scales), dtype=torch.int32)
        self._bias: torch.Tensor | None = None
        self._bias = -self(torch.zeros(1, width))[0]  # which takes away what the offset adds

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        """`x` is overwritten."""
        unsigned = x.add_(_OFFSET + 0.5).to(torch.uint8)
        weight = self._weight, self._scales, self._zero_points, self._bias
        linear = torch.ops.onednn.qlinear_pointwise.default
        result: torch.Tensor = linear(unsigned, 1.0, 0, *weight, 1.0, 0, torch.float32, "none", [], "")
        return result


def largest_weight() -> int:
    if torch.backends.cpu.get_cpu_capability() == "AVX512" and torch.cpu._is_vnni_supported():
        return LARGEST
    return _LARGEST_WITHOUT_VNNI


def pack(weight: torch.Tensor) -> torch.Tensor:
    """The bytes of a weight in this processor's layout. Packing takes ten times as long as copying them."""
    packed = _prepacked(weight)
    return _bytes_of(packed).clone()


def layout(height: int, width: int) -> torch.Tensor:
    """oneDNN's description of how it packs a weight of this shape here."""
    description: torch.Tensor = torch.ops.mkldnn._get_mkldnn_serialized_md(_blank(height, width))
    return description


@cache
def is_available() -> bool:
    if torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"):
        return False
    try:
        largest_weight()
        layout(_TRIAL_WIDTH, _TRIAL_WIDTH)
        Int8Product(pack(torch.eye(_TRIAL_WIDTH, dtype=torch.int8)), torch.ones(_TRIAL_WIDTH), _TRIAL_WIDTH)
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
