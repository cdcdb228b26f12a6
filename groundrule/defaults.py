"""The default models. docs/models.md gives their sizes and the measurements behind each choice."""

GENERATOR = "ibm-granite/granite-3.3-2b-instruct"
GENERATOR_CHECKSUM = 1076825443  # which tells its weights from others, under any name
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
READER = "deepset/roberta-base-squad2"
ENTAILMENT = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
JUDGE = GENERATOR

PASSAGES = 4
WIDE_SEARCH = 12  # passages, where we choose the evidence from them
