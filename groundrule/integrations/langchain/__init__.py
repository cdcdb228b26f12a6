"""GRAD, RC-CoSA and the FAISS index for LangChain."""

from typing import TYPE_CHECKING, Any

from groundrule.integrations import require

require("langchain_core", "langchain")

from groundrule.integrations.langchain.chain import SafeCompletionChain  # noqa: E402
from groundrule.integrations.langchain.chat import ChatGrad  # noqa: E402
from groundrule.integrations.langchain.store import FaissVectorStore  # noqa: E402

if TYPE_CHECKING:
    from groundrule.integrations.langchain.middleware import PolicyMiddleware

__all__ = ["ChatGrad", "FaissVectorStore", "PolicyMiddleware", "SafeCompletionChain"]


def __getattr__(name: str) -> Any:
    """Only the middleware needs the agents package, so an app on langchain-core alone can use the rest."""
    if name != "PolicyMiddleware":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require("langchain.agents", "langchain")
    from groundrule.integrations.langchain.middleware import PolicyMiddleware

    return PolicyMiddleware
