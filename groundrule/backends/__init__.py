"""Where text is generated: in this process, on a vLLM server, or by any chat model."""
