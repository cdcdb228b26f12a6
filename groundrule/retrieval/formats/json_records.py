"""JSON and JSON Lines. A record becomes a row in which each value has its key."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from groundrule.errors import GroundruleError
from groundrule.files import read_text
from groundrule.retrieval.formats.document import Block, Cell, Document, Heading, Paragraph, Table

_LONGEST_SUBJECT = 60
_BETWEEN = " > "
_TOP = "Records"


def read(file: Path) -> Document:
    text = read_text(file)
    if file.suffix.lower() == ".json":
        return Document(_once(_blocks(_parse(file, text, 0), "")))
    records = [_parse(file, line, at) for at, line in enumerate(text.split("\n")) if line.strip()]
    return Document(_once(_blocks(records, "")))


def _parse(file: Path, text: str, lines_before: int) -> Any:
    """Numbers stay as they were written."""
    try:
        return json.loads(text, parse_float=str, parse_int=str)
    except json.JSONDecodeError as error:
        raise GroundruleError(f"{file}, line {lines_before + error.lineno} isn't JSON: {error.msg}") from error


def _blocks(value: Any, path: str) -> Iterator[Block]:
    """Records come under a heading that gives the keys above them, and says whose they are."""
    if isinstance(value, list) and _holds_records(value):
        for item in value:
            yield from _blocks(item, path)
        return
    if not isinstance(value, dict):
        yield Heading(path, 1)
        yield Paragraph(_written(value))
        return

    nested = {key: item for key, item in value.items() if _holds_records(item)}
    fields = list(_fields({key: item for key, item in value.items() if key not in nested}, ""))
    if fields:
        yield Heading(path, 1)
        yield Table([[Cell(field) for field in fields]])
    for key, item in nested.items():
        subject = f" of {fields[0][:_LONGEST_SUBJECT]}" if fields else ""
        yield from _blocks(item, f"{path}{_BETWEEN}{key}{subject}".removeprefix(_BETWEEN))


def _once(blocks: Iterable[Block]) -> list[Block]:
    """The blocks without a heading that only repeats the last one. One with no path still ends the last."""
    kept: list[Block] = []
    path = ""
    for block in blocks:
        if not isinstance(block, Heading):
            kept.append(block)
        elif block.text != path:
            path = block.text
            kept.append(Heading(path or _TOP, 1))
    return kept


def _holds_records(value: Any) -> bool:
    if isinstance(value, dict):
        return any(isinstance(item, dict) or _holds_records(item) for item in value.values())
    return isinstance(value, list) and any(isinstance(item, dict | list) for item in value)


def _fields(record: dict[str, Any], path: str) -> Iterator[str]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{path}{key} ")
        elif _written(value):
            yield f"{path}{key}: {_written(value)}"


def _written(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_written, value))
    if isinstance(value, bool):
        return str(value).lower()
    return value or ""
