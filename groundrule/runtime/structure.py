"""Checks that a library's model is built as a hand-written forward pass expects.

Each gives the problem in words, for a log, or None.
"""

from collections.abc import Sequence
from operator import attrgetter

from torch import nn


def missing_attribute(module: nn.Module, attributes: Sequence[str]) -> str | None:
    """Names the first of the dotted `attributes` that the module lacks."""
    for attribute in attributes:
        try:
            value = attrgetter(attribute)(module)
        except AttributeError:
            value = None
        if value is None:
            return f"it has no {attribute}"
    return None


def unknown_module(module: nn.Module, attributes: Sequence[str]) -> str | None:
    """Names the first submodule with weights that none of the dotted `attributes` reads."""
    for name, child in module.named_modules():
        has_weights = next(child.parameters(recurse=False), None) is not None
        if name and has_weights and not _is_read(name, attributes):
            return f"it has an unknown module, {name}"
    return None


def _is_read(name: str, attributes: Sequence[str]) -> bool:
    """Whether the submodule holds one of the attributes, or is inside one."""
    path = f"{name}."
    return any(each.startswith(path) or path.startswith(f"{each}.") for each in attributes)
