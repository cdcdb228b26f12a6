"""Reading the user's files."""

import os
from pathlib import Path

from groundrule.errors import GroundruleError

LARGEST_FILE = 100 * 2**20


def check_size(path: str | Path) -> int:
    """A file's size in bytes, if it can be opened and is within the limit."""
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
    except OSError as error:
        raise GroundruleError(f"can't read {path}: {error.strerror}") from error
    if size > LARGEST_FILE:
        raise GroundruleError(f"{path} is larger than the limit of {LARGEST_FILE >> 20} MB")
    return size


def read_text(path: str | Path) -> str:
    """A file's text, with no byte-order mark and with `\\n` for every line end. Offsets refer to this form."""
    from charset_normalizer import from_bytes  # imported late, so that decoding needs only torch and transformers

    check_size(path)
    data = Path(path).read_bytes()
    # Given the choice, the library takes some short UTF-8 texts in mixed scripts for Windows-1252.
    encodings = ["utf_8"] if data.decode(errors="ignore").encode() == data else ["utf_16", "cp1252"]
    text = from_bytes(data, cp_isolation=encodings, preemptive_behaviour=False).best()
    if text is None:
        raise GroundruleError(f"{path} isn't text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
