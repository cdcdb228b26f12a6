"""Text within a line: superscripts, check boxes and list numbers."""

import re

_RAISE = "\x0e"
_LOWER = "\x0f"
_RAISED = re.compile(f" ?{_RAISE}([^{_RAISE}{_LOWER}]*){_LOWER}")
_SUFFIX = re.compile(r"st|nd|rd|th|er?|re|ème|[ºª°®™©]|TM|SM|\[.*\]|\(.*\)")
_EXPONENT = re.compile(r"[-−–+]?(?:\d+(?:\.\d+)?|[kmnx])")
_BASE = re.compile(r"(?:(?<![\w.,$€£])(?:10|\d|[a-z])|(?<![^\W\d])(?:[ckm]?m|ft|yd|mi))\Z")
_BASE_LENGTH = 3
_BOXES = {"☐": "[ ]", "☑": "[x]", "☒": "[x]"}
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_UNSEEN = dict.fromkeys("\0\xad\u200b\ufeff" + _RAISE + _LOWER, "")
_PLAIN = str.maketrans(_BOXES | _LIGATURES | _UNSEEN)
_NUMERALS = {1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl", 10: "x"}
_NUMERALS |= {9: "ix", 5: "v", 4: "iv", 1: "i"}
_LARGEST_NUMERAL = 3999
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def raised(text: str) -> str:
    """Mark `text` as a superscript, for `clean` to write out once its neighbours are known."""
    if not text.strip():
        return text
    return f"{_RAISE}{text}{_LOWER}"


def is_raised(text: str) -> bool:
    """Whether `text` begins with a superscript, as a footnote does."""
    return text.startswith(_RAISE)


def check_box(is_ticked: bool) -> str:
    return "☒ " if is_ticked else "☐ "


def clean(text: str) -> str:
    """One line, in which a power reads as 10^3 and a note mark as $250[1]."""
    if _RAISE in text:
        text = _RAISED.sub(_write_raised, text.replace(_LOWER + _RAISE, ""))
    if not text.isascii() or not text.isprintable():
        text = text.translate(_PLAIN)
    return " ".join(text.split())


def _write_raised(match: re.Match[str]) -> str:
    space = match[0][: match[0].index(_RAISE)]
    mark = match[1].strip()
    after = match[1][len(match[1].rstrip()) :]
    before = match.string[max(match.start() - _BASE_LENGTH, 0) : match.start()]
    if _SUFFIX.fullmatch(mark):
        return f"{space}{mark}{after}"
    is_power = not space and mark != "1" and _EXPONENT.fullmatch(mark) and _BASE.search(before)
    if is_power:
        return f"^{mark}{after}"
    return f"{space}[{mark}]{after}"


def numeral(number: int, style: str) -> str:
    """A list's number in the style of "1", "a", "A", "i" or "I"."""
    if style not in ("a", "A", "i", "I") or not 0 < number <= _LARGEST_NUMERAL:
        return str(number)
    if style in ("a", "A"):
        rounds, letter = divmod(number - 1, len(_LETTERS))
        written = _LETTERS[letter] * (rounds + 1)
    else:
        written = ""
        for value, letters in _NUMERALS.items():
            count, number = divmod(number, value)
            written += letters * count
    return written.upper() if style.isupper() else written
