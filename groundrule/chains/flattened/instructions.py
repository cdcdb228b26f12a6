"""Reading a prompt's language: who wrote a sentence, what a label stands before, and what the app asks for.

Each reading is a logistic regression over hashed word and character n-grams, which benchmarks/prompts/fit.py fits.
"""

import re
import zlib
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from groundrule.task import SLOT
from groundrule.text import CJK, FUNCTION_WORDS

Purpose = Literal["answer", "styled", "other"]

WEIGHTS = Path(__file__).with_name("instructions.safetensors")
CLASSES = {
    "role": ("instruction", "document", "asker"),
    "label": ("documents", "item", "source", "question", "answer", "speaker", "app", "end", "plain"),
    "purpose": ("answer", "neutral", "styled", "other"),
}
BUCKETS = {"role": 24_001, "label": 3_001, "purpose": 10_007}
CHARACTER_GRAM = 4
MOST_TOKENS = 60  # of one sentence; what follows them says little more
LIKELY = 0.5

_TOKEN = re.compile(rf"[{CJK}]|[^\W_{CJK}]{{1,30}}|[?？.:\"|{{(=]")
_TURN = re.compile(r"^[ \t]*(\w{1,20}):[ \t]+\S.*", re.MULTILINE)
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s|(?<=[。！？])|\n(?![ \t]*[a-z])|</?\w+>")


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
    weights = _weights()[model]
    found = features(text, len(weights))
    odds = np.exp(weights[0] + weights.take(found, axis=0).sum(axis=0) / len(found) ** 0.5)
    return dict(zip(CLASSES[model], (odds / odds.sum()).tolist(), strict=True))


def read_purpose(instructions: str) -> Purpose:
    """Whether an app asks for a plain answer, for an answer in some style, or for something else.

    Args:
        instructions: All of the app's own words: its system prompt and template, less documents and question.
    """
    answering = other = 0.0
    styled = False
    for sentence in _SENTENCE_BREAK.split(_without_history(instructions).replace(SLOT, "\n\n")):
        if not any(character.isalpha() for character in sentence):
            continue
        chances = classify("purpose", sentence.strip())
        if chances["answer"] > LIKELY:
            answering += chances["answer"]
        if chances["other"] > LIKELY:
            other += chances["other"]
        if chances["styled"] + chances["other"] > LIKELY:
            styled = True
    if other > answering:
        return "other"
    if styled:
        return "styled"
    return "answer"


def _without_history(instructions: str) -> str:
    """The app's words less the turns of a flattened chat. One turn alone is the app's way to frame its prompt."""
    turns = set()
    for line in _TURN.finditer(instructions):
        if classify("label", line[1].lower())["speaker"] > LIKELY:
            turns.add(line[0])
    if len(turns) < 2:
        return instructions
    return "\n".join(line for line in instructions.split("\n") if line not in turns)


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
    return {model: weights.astype(np.float64) for model, weights in load_file(WEIGHTS).items()}
