"""Answers grounded in your documents, within your rules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from groundrule.errors import GroundruleError, ServerError
from groundrule.types import Answer, Citation, Message, Passage

if TYPE_CHECKING:
    from groundrule.backends.local.pair_graph import PairGraph
    from groundrule.chains.grad import Grad
    from groundrule.chains.hosted import ChatServer
    from groundrule.chains.safe import SafeChain
    from groundrule.policy.policy import Policy
    from groundrule.retrieval.index import Index

__all__ = [
    "Answer",
    "ChatServer",
    "Citation",
    "Grad",
    "GroundruleError",
    "Index",
    "Message",
    "PairGraph",
    "Passage",
    "Policy",
    "SafeChain",
    "ServerError",
]

# Imported on first use, so that importing the package loads nothing heavy.
_LAZY = {
    "ChatServer": "chains.hosted",
    "Grad": "chains.grad",
    "Index": "retrieval.index",
    "PairGraph": "backends.local.pair_graph",
    "Policy": "policy.policy",
    "SafeChain": "chains.safe",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'groundrule' has no attribute {name!r}")
    return getattr(import_module(f"groundrule.{_LAZY[name]}"), name)
