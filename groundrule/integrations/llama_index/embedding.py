"""The default embedder for LlamaIndex, which would otherwise call OpenAI."""

import asyncio

import numpy as np
from llama_index.core.embeddings import BaseEmbedding

from groundrule import defaults
from groundrule.retrieval.embedder import SentenceEmbedder


class LocalEmbedding(BaseEmbedding):
    model_name: str = defaults.EMBEDDER

    def _embed(self, texts: list[str], *, query: bool) -> list[list[float]]:
        vectors: list[list[float]] = np.asarray(SentenceEmbedder(self.model_name).embed(texts, query=query)).tolist()
        return vectors

    def _get_query_embedding(self, query: str) -> list[float]:
        return self._embed([query], query=True)[0]

    def _get_text_embedding(self, text: str) -> list[float]:
        return self._embed([text], query=False)[0]

    def _get_text_embeddings(self, texts: list[str]) -> list[list[float]]:
        return self._embed(texts, query=False)

    async def _aget_query_embedding(self, query: str) -> list[float]:
        return await asyncio.to_thread(self._get_query_embedding, query)

    async def _aget_text_embeddings(self, texts: list[str]) -> list[list[float]]:
        return await asyncio.to_thread(self._get_text_embeddings, texts)
