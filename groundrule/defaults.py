"""The default models. docs/models.md gives their sizes and the measurements behind each choice."""

GENERATOR = "HuggingFaceTB/SmolLM2-360M-Instruct"
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
READER = "deepset/roberta-base-squad2"
JUDGE = "ibm-granite/granite-3.3-2b-instruct"

PASSAGES = 4
