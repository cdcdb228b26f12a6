"""Loading and running Hugging Face models: what retrieval, decoding and the judges have in common."""
