"""Joining lines that were wrapped."""

import re
from collections.abc import Container, Sequence

from groundrule.text import CJK

_BROKEN_WORD = re.compile(r"(?<![\w-])([\w-]*[^\W\d_])[-‐\xad]\Z")
_FIRST_WORD = re.compile(r"\w*")
_LAST_WORD_LENGTH = 60
_PREFIXES: tuple[str, ...] = ("self", "non", "full", "half", "well", "third", "cross", "long", "short", "e")
_PREFIXES += ("one", "two", "three", "four", "five", "six")
_UNSPACED = re.compile(f"[{CJK}，。、]{{2}}")


def join_lines(lines: Sequence[str], vocabulary: Container[str] = ()) -> str:
    """`vocabulary` has the document's own words in lower case, which say whether a hyphen belongs to its word."""
    parts = list(lines[:1])
    for line in lines[1:]:
        broken = _BROKEN_WORD.search(parts[-1][-_LAST_WORD_LENGTH:])
        if broken and not _keeps_hyphen(broken[1].lower(), _FIRST_WORD.findall(line)[0], vocabulary):
            parts[-1] = parts[-1][:-1]
        elif not broken and not _UNSPACED.fullmatch(parts[-1][-1:] + line[:1]):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)


def _keeps_hyphen(start: str, end: str, vocabulary: Container[str]) -> bool:
    if not end.islower() or not end.isalpha() or f"{start}-{end}" in vocabulary:
        return True
    if start + end in vocabulary:
        return False
    return "-" in start or start in _PREFIXES or (start in vocabulary and end in vocabulary)
