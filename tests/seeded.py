import numpy as np


class Seeded:
    """An embedder that needs no model: each text has its own random vector."""

    name = "seeded"

    def embed(self, texts, *, query=False):
        return np.array([np.random.default_rng(list(text.encode())).normal(size=8) for text in texts])
