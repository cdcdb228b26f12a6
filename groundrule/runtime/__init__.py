"""Loading and running Hugging Face models, for retrieval, decoding and the judges alike."""
