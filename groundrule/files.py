"""Reading the user's text files."""

from pathlib import Path

from groundrule.errors import GroundruleError

LARGEST_FILE = 100 * 2**20


def read_text(path: str | Path) -> str:
    """A file's text, with no byte-order mark and with `\\n` for every line end. Offsets refer to this form."""
    from charset_normalizer import from_bytes  # imported late, so that decoding needs only torch and transformers

    try:
        if Path(path).stat().st_size > LARGEST_FILE:
            raise GroundruleError(f"{path} is larger than the limit of {LARGEST_FILE >> 20} MB")
        data = Path(path).read_bytes()
    except OSError as error:
        raise GroundruleError(f"can't read {path}: {error.strerror}") from error
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False).best()
    if text is None:
        raise GroundruleError(f"{path} isn't text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
