"""A right sentence made wrong: reversed, or with another number or name."""

import random
import re

OPPOSITES = [
    (r"\b(?:cannot|can't)\b", "can"),
    (r"\b(is|are|was|were|do|does|did|will|should|must|may) not\b", r"\1"),
    (r"\b(do|does|did|is|are)n't\b", r"\1"),
    (r"\bcan\b", "cannot"),
    (r"\b(is|are|was|were|will|should|must|may)\b", r"\1 not"),
]
VERDICTS = {"Yes": "No", "No": "Yes"}
NUMBER = re.compile(r"(?<![\w./-])\d+(?:[.,]\d+)*(?![\w/]|\. )")
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{3,}(?: [A-Z][a-z]+)*")


def alterations(sentence: str, context: str) -> dict[str, str]:
    """By kind. A swap takes its replacement from the context, so no check of words alone can catch it."""
    altered = {
        "reversed": reversed_(sentence),
        "number": swapped(NUMBER, sentence, context),
        "name": swapped(NAME, sentence, context),
    }
    return {kind: text for kind, text in altered.items() if text != sentence}


def reversed_(sentence: str) -> str:
    for pattern, opposite in OPPOSITES:
        changed = re.sub(pattern, opposite, sentence, count=1)
        if changed != sentence:
            return re.sub(r"\A(Yes|No)\b", lambda match: VERDICTS[match[0]], changed)
    return sentence


def swapped(pattern: re.Pattern, sentence: str, context: str) -> str:
    own = list(pattern.finditer(sentence))
    others = sorted({found for found in pattern.findall(context) if found not in sentence})
    if not own or not others:
        return sentence
    draw = random.Random(sentence)
    return sentence[: own[-1].start()] + draw.choice(others) + sentence[own[-1].end() :]
