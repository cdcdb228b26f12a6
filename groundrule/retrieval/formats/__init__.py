"""Each kind of file as Markdown, in which a table's row names its own columns."""

import logging
from importlib import import_module
from pathlib import Path

from groundrule.errors import GroundruleError
from groundrule.files import check_size, read_text
from groundrule.retrieval.formats.document import Document, UnreadableError
from groundrule.retrieval.formats.writing import write_markdown
from groundrule.text import WORD

# Raise it when a file would be read differently, and each index will read its files again.
READERS_VERSION = 3

_TEXT = (".md", ".markdown", ".txt")
# The modules are imported on first use, since each brings its own library.
_READERS = {
    ".pdf": "pdf",
    ".docx": "word",
    ".odt": "open_document",
    ".html": "html",
    ".htm": "html",
    ".rst": "rst",
    ".xlsx": "excel",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".pptx": "slides",
    ".eml": "mail",
    ".json": "json_records",
    ".jsonl": "json_records",
}
SUFFIXES = (*_TEXT, *_READERS)


def read_document(file: Path, *, whole: bool = False) -> str:
    """The text that a citation's offsets refer to. A part that can't be read is a warning, or an error if `whole`."""
    text, problems = read_with_problems(file)
    for problem in problems:
        if whole:
            raise GroundruleError(problem)
        logging.getLogger(__name__).warning("%s", problem)
    return text


def read_with_problems(file: Path) -> tuple[str, list[str]]:
    """A file's text, and a message for each part of it that was left out."""
    suffix = file.suffix.lower()
    if suffix not in SUFFIXES:
        raise GroundruleError(f"{file} isn't of a kind that can be read: {', '.join(SUFFIXES)}")
    if not check_size(file):
        raise GroundruleError(f"{file} is empty")
    if suffix in _TEXT:
        text = read_text(file)
        problems = []
    else:
        document = _parse(file, _READERS[suffix])
        text = write_markdown(document.blocks)
        problems = [f"{file}: {part}" for part in document.unread]
    if not WORD.search(text):
        raise GroundruleError(problems[0] if problems else f"{file} is empty: it has no text")
    return text.encode(errors="replace").decode(), problems  # a PDF can hold half of a surrogate pair


def _parse(file: Path, reader: str) -> Document:
    read = import_module(f"{__name__}.{reader}").read
    try:
        document: Document = read(file)
    except UnreadableError as error:
        raise GroundruleError(f"{file} {error}") from error
    except GroundruleError:
        raise
    except Exception as error:  # each library has many errors of its own for a broken file
        raise GroundruleError(f"{file} is corrupt: {str(error) or type(error).__name__}") from error
    return document
