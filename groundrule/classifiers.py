"""Small models that read a sentence: what a request is for, and what the parts of an app's prompt are.

Each is a logistic regression over hashed word and character n-grams, which benchmarks/prompts/fit.py fits.
"""

import re
import zlib
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from groundrule.text import CJK, FUNCTION_WORDS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("classifiers.safetensors")
CLASSES = {
    "role": ("instruction", "document", "asker"),
    "label": ("documents", "item", "source", "question", "answer", "speaker", "app", "end", "plain"),
    "purpose": ("answer", "neutral", "styled", "other"),
    "request": ("question", "yes-no", "calculation", "task", "chat"),
}
BUCKETS = {"role": 24_001, "label": 3_001, "purpose": 10_007, "request": 10_007}
CHARACTER_GRAM = 4
MOST_TOKENS = 60  # of one sentence; what follows them says little more
LIKELY = 0.5

_TOKEN = re.compile(rf"[{CJK}]|[^\W_{CJK}]{{1,30}}|[?？.:\"|{{(=]")


def features(text: str, buckets: int) -> list[int]:
    """The buckets of a text's words, pairs of words and character n-grams.

    Args:
        text: A sentence or a label.
        buckets: How many buckets the model has. The first is its intercept's, and no n-gram falls in it.
    """
    tokens = _TOKEN.findall(text.lower())[:MOST_TOKENS]
    hashes = {_hash(f"length {len(tokens).bit_length()}"), _hash(f"lower {text[:1].islower()}")}
    if FUNCTION_WORDS.isdisjoint(tokens):
        hashes.add(_hash(f"no English function word in {len(tokens).bit_length()}"))
    for token in tokens:
        hashes.update(_word_hashes(token))
    for first, second in pairwise(["^", *tokens, "$"]):
        hashes.add(_hash(f"{first} {second}"))
    return [1 + value % (buckets - 1) for value in hashes]


def classify(model: str, text: str) -> dict[str, float]:
    """The chance of each class.

    Args:
        model: A key of `CLASSES`.
        text: A sentence or a label.
    """
    import numpy as np  # imported late, so that importing the package stays quick

    weights = _weights()[model]
    found = features(text, len(weights))
    odds = np.exp(weights[0] + weights.take(found, axis=0).sum(axis=0) / len(found) ** 0.5)
    return dict(zip(CLASSES[model], (odds / odds.sum()).tolist(), strict=True))


def _hash(gram: str) -> int:
    return zlib.crc32(gram.encode())


@lru_cache(maxsize=8192)
def _word_hashes(word: str) -> tuple[int, ...]:
    padded = f"<{word}>"
    grams = [f"word {word}"]
    if word.isdigit():
        grams = ["a number"]
    elif not word.isascii():
        grams.append("not ASCII")
    for start in range(len(padded) - CHARACTER_GRAM + 1):
        grams.append(padded[start : start + CHARACTER_GRAM])
    return tuple(map(_hash, grams))


@cache
def _weights() -> dict[str, NDArray[np.float64]]:
    from safetensors.numpy import load_file

    return {model: weights.astype("float64") for model, weights in load_file(WEIGHTS).items()}
