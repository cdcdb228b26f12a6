"""A model on a vLLM server: the client, the plugin, and the guide's form on the wire."""
