"""Whether a reply holds a required text: words in any case, numbers by value, and code as it is written."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal

_NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
_ARTICLES = ("a", "an", "the")
_LONGEST_KEPT_WHOLE = 3  # "has" and "its" aren't plurals

_TOKEN = re.compile(
    r"""
    (?P<sign>(?<![\w)%-])-[$€£]?)?
    (?P<number>\d+(?:,\d{3}(?!\d))*(?:\.\d+)*)
    | [\u3400-\u9fff]
    | [^\W\d_\u3400-\u9fff]+(?:_[a-z]+)*
    """,
    re.VERBOSE,
)
_CODE = re.compile(r"[_=\\]|(?<!\S)--?[A-Za-z]|^\W+$")
_MARKER = re.compile(r"(?m)^ *\d{1,2}[.)] +(?=\S)|(?<!\w)\[\d{1,2}\](?!\()")

Token = str | Decimal


def holds(reply: str, wanted: str) -> bool:
    """Whether `wanted` is in `reply`. The numbers of a list's items and of references such as [1] don't count."""
    reply = strip_markers(plain(reply))
    wanted = plain(wanted)
    if _CODE.search(wanted):
        return _holds_code(reply, wanted)
    said = tokens(reply)
    expected = tokens(wanted)
    if not expected:
        return False
    for start in range(len(said) - len(expected) + 1):
        if all(map(_same, said[start : start + len(expected)], expected, strict=False)):
            return True
    return False


def plain(text: str) -> str:
    """The text without typographic quotes and minus signs, or Markdown's escaped underscores."""
    text = unicodedata.normalize("NFKC", text)
    text = text.translate(str.maketrans("‘’“”−", "''\"\"-"))
    return text.replace("\\_", "_")


def strip_markers(text: str) -> str:
    return _MARKER.sub(" ", text)


def tokens(text: str) -> list[Token]:
    """Numbers, and words in lower case with no plural ending. Articles and punctuation are left out."""
    text = text.lower().replace("cannot", "can not").replace("can't", "can not").replace("won't", "will not")
    text = text.replace("n't", " not")
    found: list[Token] = []
    for match in _TOKEN.finditer(text):
        word = match.group()
        if match["number"]:
            found.append(_number(match["number"], negative=bool(match["sign"])))
        elif word in _NUMBER_WORDS:
            found.append(Decimal(_NUMBER_WORDS.index(word)))
        elif len(word) > _LONGEST_KEPT_WHOLE:
            found.append(word.removesuffix("s"))
        elif word not in _ARTICLES:
            found.append(word)
    return found


def _number(digits: str, *, negative: bool) -> Token:
    digits = digits.replace(",", "")
    if digits.count(".") > 1:
        digits = digits.removesuffix(".0")  # version 8.4.0 is version 8.4
    if digits.count(".") > 1:
        return digits
    if negative:
        return Decimal(f"-{digits}")
    return Decimal(digits)


def _same(said: Token, expected: Token) -> bool:
    """A number may have more decimals than the expected one, if that has some and it rounds to it."""
    if said == expected:
        return True
    if isinstance(said, str) or isinstance(expected, str) or expected == int(expected):
        return False
    if abs(said - expected) >= 1:
        return False
    return said.quantize(expected, ROUND_HALF_UP) == expected


def _holds_code(reply: str, code: str) -> bool:
    """Spaces around an equals sign and the kind of quote are free. `--help` isn't in `--help-all`."""
    pattern = re.escape(_tidy(code))
    if re.match(r"\w", code):
        pattern = rf"(?<!\w){pattern}"
    if code.startswith("-"):
        pattern = rf"(?<![\w-]){pattern}(?![\w-])"
    elif re.search(r"\w$", code):
        pattern = rf"{pattern}(?!\w)"
    return re.search(pattern, _tidy(reply), re.IGNORECASE) is not None


def _tidy(code: str) -> str:
    code = " ".join(code.replace("'", '"').split())
    return re.sub(" ?= ?", "=", code)
