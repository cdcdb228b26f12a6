"""GRAD, RC-CoSA and the FAISS index for LlamaIndex."""

from groundrule.integrations import require

require("llama_index.core", "llama-index")

from groundrule.integrations.llama_index.convert import citations  # noqa: E402
from groundrule.integrations.llama_index.embedding import LocalEmbedding  # noqa: E402
from groundrule.integrations.llama_index.engine import SafeQueryEngine  # noqa: E402
from groundrule.integrations.llama_index.llm import GradLLM  # noqa: E402
from groundrule.integrations.llama_index.store import FaissVectorStore  # noqa: E402

__all__ = ["FaissVectorStore", "GradLLM", "LocalEmbedding", "SafeQueryEngine", "citations"]
