"""Reading the user's files."""

import os
from pathlib import Path

from groundrule.errors import GroundruleError

MEGABYTE = 2**20
LARGEST_FILE = 100 * MEGABYTE


def check_size(path: str | Path) -> int:
    """A file's size in bytes, if it can be opened and is within the limit."""
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
    except OSError as error:
        raise GroundruleError(f"can't read {path}: {error.strerror}") from error
    if size > LARGEST_FILE:
        raise GroundruleError(f"{path} is larger than the limit of {LARGEST_FILE // MEGABYTE} MB")
    return size


def read_text(path: str | Path) -> str:
    """A file's text, with no byte-order mark and with `\\n` for every line end.

    Offsets refer to this form.
    """
    # Imported late, so that decoding needs only torch and transformers.
    from charset_normalizer import from_bytes

    check_size(path)
    data = Path(path).read_bytes()
    # Given the choice, the library takes some short UTF-8 texts in mixed scripts for Windows-1252.
    if _is_utf8(data):
        encodings = ["utf_8"]
    else:
        encodings = ["utf_16", "cp1252"]
    text = from_bytes(data, cp_isolation=encodings, preemptive_behaviour=False).best()
    if text is None:
        problem = f"{path} isn't text in UTF-8, UTF-16 or Windows-1252"
        raise GroundruleError(f"{problem}: save it as UTF-8")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def is_url(model: object) -> bool:
    """Whether `model` is a server's address, and not a name or a folder."""
    return isinstance(model, str) and model.lower().startswith(("http://", "https://"))
