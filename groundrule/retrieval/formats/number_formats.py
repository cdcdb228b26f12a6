"""A spreadsheet's value as its format code displays it, in English."""

import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import lru_cache

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|e[-+]0+|y+|m+|d+|h+|s+|.', re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?[\d.]+)\]")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS |= {"=": operator.eq, "<>": operator.ne}
_PLACES = ("0", "#", "?")
_NUMERIC = (*_PLACES, ".", ",")
_PRECISION = 15  # digits, as in Excel
_LONGEST_NUMBER = 400
_THOUSAND = 1000
# These follow the reader's own settings, so they are written in the order that can't be mistaken.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}

Section = tuple[str, ...]


def display(value: object, code: str) -> str:
    sections = _sections(_LOCAL_DATES.get(code, code))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(Decimal(f"{value:.{_PRECISION}g}" if isinstance(value, float) else value), sections)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        text = f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}"
        return f"{text}:{seconds:02}" if "s" in code.lower() else text
    if isinstance(value, time):
        return _moment(datetime.combine(date.min, value), sections[0])
    if isinstance(value, datetime):
        return _moment(value, sections[0])
    return str(value)


@lru_cache(maxsize=1024)
def _sections(code: str) -> tuple[Section, ...]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return tuple(map(tuple, sections))


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token.startswith(("[", "_", "*")):
        return ""
    return token.removeprefix("\\").strip('"')


def _choose(number: Decimal, sections: tuple[Section, ...]) -> tuple[Section, bool]:
    """The section that applies, and whether it shows in its own way that a number is negative."""
    conditions = [_CONDITION.search("".join(section)) for section in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARISONS[condition[1]](number, Decimal(condition[2])):
                return section, "-" in section or "(" in section
    elif number < 0 and len(sections) > 1 and "@" not in sections[1]:
        marks = "".join(map(_literal, sections[1]))
        return sections[1], bool(marks.strip("0#?.,%$€£ "))  # red alone would be lost
    elif number == 0 and len(sections) > 2:
        return sections[2], False
    return sections[0], False


def _number(number: Decimal, sections: tuple[Section, ...]) -> str:
    section, shows_sign = _choose(number, sections)
    if not section:
        return ""
    sign = "-" if number < 0 and not shows_sign else ""
    number = abs(number)
    lowered = [token.lower() for token in section]
    places = [at for at, token in enumerate(section) if token in _PLACES]
    if "/" in section or "@" in section or any(token.startswith(("e+", "e-")) for token in lowered):
        return f"{sign}{number:f}"  # fractions and powers of ten are given in full
    if not places:
        parts = [f"{number:f}" if token.lower() == "general" else _literal(token) for token in section]
        return sign + "".join(parts)

    start = places[0]
    if start and section[start - 1] == ".":
        start -= 1
    end = places[-1] + 1
    number *= 100 ** section.count("%")
    while section[end : end + 1] == (",",):
        number /= _THOUSAND
        end += 1
    before = "".join(map(_literal, section[:start]))
    after = "".join(map(_literal, section[end:]))
    return sign + before + _digits(number, section[start:end]) + after


def _digits(number: Decimal, pattern: Section) -> str:
    point = pattern.index(".") if "." in pattern else len(pattern)
    decimals = [token for token in pattern[point:] if token in _PLACES]
    with localcontext(prec=_LONGEST_NUMBER):
        rounded = number.quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP)
    whole, _, fraction = f"{rounded:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    whole = whole.lstrip("0").zfill(pattern[:point].count("0"))

    if any(token not in _NUMERIC for token in pattern[:point]):
        whole = _fill(whole, pattern[:point])
    elif whole and "," in "".join(pattern[:point]).rstrip(","):
        whole = f"{int(whole):,}"
    return f"{whole}.{fraction}" if fraction else whole


def _fill(digits: str, pattern: Section) -> str:
    """Digits among other characters, as in a telephone number."""
    text = ""
    for token in reversed(pattern):
        if token in _PLACES:
            text = digits[-1:] + text
            digits = digits[:-1]
        else:
            text = _literal(token) + text
    return digits + text


def _moment(moment: datetime, section: Section) -> str:
    codes = [token.lower() for token in section]
    hour = int(f"{moment:%I}") if "am/pm" in codes else moment.hour
    fields = {"y": f"{moment:%y}", "yy": f"{moment:%y}", "yyyy": f"{moment:%Y}", "am/pm": f"{moment:%p}"}
    fields |= {"mmm": f"{moment:%b}", "mmmm": f"{moment:%B}", "ddd": f"{moment:%a}", "dddd": f"{moment:%A}"}
    numbers = {"d": moment.day, "m": moment.month, "h": hour, "s": moment.second}
    units = [code[0] for code in codes if code[0] in "ymdhs"]

    text = ""
    seen = 0
    for token, code in zip(section, codes, strict=True):
        if code in fields:
            text += fields[code]
        elif code[0] in numbers:
            is_minute = code[0] == "m" and ("h" in units[:seen][-1:] or "s" in units[seen + 1 : seen + 2])
            text += str(moment.minute if is_minute else numbers[code[0]]).zfill(len(code))
        else:
            text += _literal(token)
        if code[0] in "ymdhs":
            seen += 1
    return text
