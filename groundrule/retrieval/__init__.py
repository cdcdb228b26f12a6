"""Files to passages, passages to a FAISS index, and search results to ranked evidence."""
