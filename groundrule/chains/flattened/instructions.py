"""What an app's own words ask for."""

import re
from typing import Literal

from groundrule.classifiers import LIKELY, classify
from groundrule.task import SLOT

Purpose = Literal["answer", "styled", "other"]

_TURN = re.compile(r"^[ \t]*(\w{1,20}):[ \t]+\S.*", re.MULTILINE)
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s|(?<=[。！？])|\n(?![ \t]*[a-z])|</?\w+>")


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
