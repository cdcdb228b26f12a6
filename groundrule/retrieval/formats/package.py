"""Office files, which are archives of XML."""

import zipfile
from pathlib import Path
from typing import Any

from lxml import etree

from groundrule import files
from groundrule.retrieval.formats.document import UnreadableError

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def check_package(file: Path) -> None:
    """Refuse an archive that is encrypted, or whose XML or other parts would unpack past the limit."""
    with file.open("rb") as stream:
        if stream.read(len(_COMPOUND_FILE)) == _COMPOUND_FILE:
            raise UnreadableError(f"is encrypted, or is in an old format: save it as a plain {file.suffix.lower()}")
        with zipfile.ZipFile(stream) as archive:
            parts = archive.infolist()
    markup = sum(part.file_size for part in parts if part.filename.endswith(".xml"))
    if max(markup, sum(part.file_size for part in parts) - markup) > files.LARGEST_FILE:
        raise UnreadableError(f"unpacks to more than the limit of {files.LARGEST_FILE // files.MEGABYTE} MB")


def parse_xml(data: bytes) -> Any:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def name_of(element: Any) -> str:
    """An element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]
