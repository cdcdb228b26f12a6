"""The text inside a quoted value. `quote` is JSON's or Python's quotation mark, or CSV's doubled one."""

import re

_BACKSLASH = re.compile(r"\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\.")
_SURROGATES = re.compile(r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|" + _BACKSLASH.pattern)
_DOUBLED = re.compile('""')
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": " ", "f": " "}


def unescape(raw: str, quote: str) -> tuple[str, list[int]]:
    """The text, and the offset in `raw` of each of its characters and of its end."""
    if not quote:
        return raw, list(range(len(raw) + 1))
    pattern = _DOUBLED if quote == '""' else _SURROGATES
    pieces = []
    offsets: list[int] = []
    at = 0
    for match in pattern.finditer(raw):
        pieces += [raw[at : match.start()], _character(match[0])]
        offsets += range(at, match.start() + 1)
        at = match.end()
    pieces.append(raw[at:])
    offsets += range(at, len(raw) + 1)
    return "".join(pieces), offsets


def escape(text: str, quote: str) -> str:
    if quote == '""':
        return text.replace('"', '""')
    if quote:
        return text.replace("\\", "\\\\").replace(quote, f"\\{quote}")
    return text


def _character(sequence: str) -> str:
    if len(sequence) == 2:
        return _CONTROLS.get(sequence[1], sequence[1])
    units = "".join(chr(int(code[1:], 16)) for code in sequence.split("\\")[1:])
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
