"""GRAD, RC-CoSA and the FAISS index for LangChain."""

from groundrule.integrations import require

require("langchain.agents", "langchain")

from groundrule.integrations.langchain.chain import SafeCompletionChain  # noqa: E402
from groundrule.integrations.langchain.chat import ChatGrad  # noqa: E402
from groundrule.integrations.langchain.middleware import PolicyMiddleware  # noqa: E402
from groundrule.integrations.langchain.store import FaissVectorStore  # noqa: E402

__all__ = ["ChatGrad", "FaissVectorStore", "PolicyMiddleware", "SafeCompletionChain"]
