"""Which fields are alike, so that a judge needn't read every row of a long table."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache

from groundrule.policy.records.fields import (
    ADDRESS,
    LONGEST_CONTEXT,
    MASK,
    Field,
    has_vague_label,
    is_identifier,
    names_person,
    says_what_row_is,
)
from groundrule.text import stems

# Every cell of a column this short is read.
SMALL_COLUMN = 8
# In a longer one than this, a subject is taken to say whose a value is, and its label to say what it is.
_LONGEST_TRANSPOSED = 30
_GOLDEN_RATIO = 0.6180339887

_NAME_PART = re.compile(r"(?:[OD]['’])?[^\W\d_]++(?:-[^\W\d_]++)?\.?")
_LONGEST_NAME_WORDS = 3
_TOKEN = re.compile(rf"{ADDRESS.pattern}|[\w-]++")
_HEX = re.compile(r"[0-9a-fA-F-]{8,}")
_SHORT_LETTERS = re.compile(r"(?<![^\W\d_])[^\W\d_]{1,3}(?![^\W\d_])")


def by_column(fields: Sequence[Field]) -> list[list[Field]]:
    """Values under the same heading and label. Labels are one more column, and each sentence stands alone."""
    columns: dict[Hashable, list[Field]] = {}
    for field in fields:
        key: Hashable = field
        if field.role == "value":
            key = (field.heading, field.name, len(field.labels))
        elif field.role == "label":
            key = "labels"
        columns.setdefault(key, []).append(field)
    return list(columns.values())


def by_kind(column: Sequence[Field], policy: str) -> list[list[Field]]:
    """A column's values that differ only in digits, codes, addresses or personal names that the policy doesn't use."""
    mentioned = _mentioned(policy)
    kinds: dict[Hashable, list[Field]] = {}
    for field in column:
        if field.text == MASK:
            continue
        is_long = len(column) > _LONGEST_TRANSPOSED
        is_vague = has_vague_label(field)
        key: list[Hashable] = [_shape(field, mentioned, blur_names=is_long)]
        for context in (*field.labels[:-1], *field.subjects):
            if is_long and not is_vague and not says_what_row_is(context):
                key.append(frozenset(stems(context.text[:LONGEST_CONTEXT]) & mentioned))
            else:
                shortened = replace(context, text=context.text[:LONGEST_CONTEXT])
                key.append(re.sub("0+", "0", _shape(shortened, mentioned, blur_names=is_long or not is_vague)))
        kinds.setdefault(field if len(column) <= SMALL_COLUMN else tuple(key), []).append(field)
    return list(kinds.values())


def by_meaning(kinds: Sequence[list[Field]], policy: str) -> list[list[list[Field]]]:
    """A column's kinds that have the same real label, and that no word of the policy tells apart."""
    mentioned = _mentioned(policy)
    meanings: dict[Hashable, list[list[Field]]] = {}
    for kind in kinds:
        field = kind[0]
        key: list[Hashable] = [frozenset(stems(field.text) & mentioned)]
        for context in (*field.labels[:-1], *field.subjects):
            text = context.text[:LONGEST_CONTEXT]
            if says_what_row_is(context) or (has_vague_label(field) and not _says_whose(context)):
                key.append(text)
            else:
                key.append(frozenset(stems(text) & mentioned))
        meanings.setdefault(tuple(key), []).append(kind)
    return list(meanings.values())


def ends(fields: Sequence[Field]) -> list[Field]:
    """The first and the last, which stand for the rest."""
    return list(dict.fromkeys([fields[0], fields[-1]]))


def spread(fields: Sequence[Field], count: int) -> list[Field]:
    """The ends and some between. An even step could fall in with a table whose rows repeat."""
    if len(fields) <= count:
        return list(fields)
    chosen = dict.fromkeys(ends(fields))
    step = 0
    while len(chosen) < count:
        step += 1
        chosen[fields[int(step * _GOLDEN_RATIO % 1 * len(fields))]] = None
    return list(chosen)


@lru_cache(maxsize=64)
def _mentioned(policy: str) -> frozenset[str]:
    return frozenset(stems(policy))


def _shape(field: Field, mentioned: frozenset[str], *, blur_names: bool) -> str:
    def blur(match: re.Match[str]) -> str:
        token = match[0]
        if "@" in token:
            return "@" + token.partition("@")[2] + "".join(sorted(stems(token) & mentioned))
        if not re.search(r"\d", token):
            return token
        kept = "".join(sorted(stems(token) & mentioned))
        if _HEX.fullmatch(token) and re.search("[a-fA-F]", token):
            return "x" * len(token) + kept
        return re.sub(r"\d", "0", _SHORT_LETTERS.sub("x", token)) + kept

    if blur_names and _is_personal_name(field) and mentioned.isdisjoint(stems(field.text)):
        return "name"
    return _TOKEN.sub(blur, field.text)


def _says_whose(field: Field) -> bool:
    return is_identifier(field.text) or _is_personal_name(field)


def _is_personal_name(field: Field) -> bool:
    """Whether a value is a few capitalised words under a label such as "name" or "manager"."""
    parts = field.text.split()
    if len(parts) > _LONGEST_NAME_WORDS or not names_person(field):
        return False
    return all(part[0].isupper() and _NAME_PART.fullmatch(part) for part in parts)
