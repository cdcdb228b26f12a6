"""Word files."""

import zipfile
from pathlib import Path

import mammoth

from groundrule.errors import GroundruleError
from groundrule.files import LARGEST_FILE
from groundrule.retrieval.formats.html import to_markdown

_STYLES = """p[style-name='Title'] => h1:fresh
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh"""


def read(file: Path) -> str:
    with file.open("rb") as stream:
        if stream.read(4) == b"\xd0\xcf\x11\xe0":
            raise GroundruleError(f"{file} is encrypted, or is in the old .doc format: save it as a plain .docx")
        with zipfile.ZipFile(stream) as archive:
            if sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml")) > LARGEST_FILE:
                raise GroundruleError(f"{file} unpacks to more than the limit of {LARGEST_FILE >> 20} MB")
        return to_markdown(mammoth.convert_to_html(stream, style_map=_STYLES, convert_image=lambda _: []).value)
