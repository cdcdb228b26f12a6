"""Each kind of file as Markdown, in which a table's row names its own columns."""

import logging
from importlib import import_module
from pathlib import Path

from groundrule.errors import GroundruleError, PartlyReadError
from groundrule.files import check_size, read_text
from groundrule.text import WORD

# The modules are imported on first use, since each brings its own library.
_MODULES = {".pdf": "pdf", ".docx": "word", ".html": "html", ".htm": "html", ".csv": "delimited", ".tsv": "delimited"}
SUFFIXES = (".md", ".markdown", ".txt", *_MODULES)


def read_document(file: Path, *, whole: bool = False) -> str:
    """The text that a citation's offsets refer to. A part that can't be read is an error if `whole`."""
    suffix = file.suffix.lower()
    if suffix not in SUFFIXES:
        raise GroundruleError(f"{file} isn't of a kind that can be read: {', '.join(SUFFIXES)}")
    if not check_size(file):
        raise GroundruleError(f"{file} is empty")
    try:
        text = import_module(f"{__name__}.{_MODULES[suffix]}").read(file) if suffix in _MODULES else read_text(file)
    except PartlyReadError as error:
        if whole:
            raise
        logging.getLogger(__name__).warning("%s", error)
        text = error.text
    except GroundruleError:
        raise
    except Exception as error:  # each library has many errors of its own for a broken file
        raise GroundruleError(f"{file} is corrupt: {str(error) or type(error).__name__}") from error
    if not WORD.search(text):
        raise GroundruleError(f"{file} is empty: it has no text")
    return str(text).encode(errors="replace").decode()  # a PDF can hold half of a surrogate pair
