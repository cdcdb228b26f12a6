"""reStructuredText files. Nothing that they include is opened."""

from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.core import publish_doctree, publish_from_doctree
from docutils.parsers.rst import Parser

from groundrule.files import read_text
from groundrule.retrieval.formats import html
from groundrule.retrieval.formats.document import Document

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "syntax_highlight": "none",
    "embed_stylesheet": False,
    "doctitle_xform": False,
    "initial_header_level": 1,
    "output_encoding": "unicode",
}


def read(file: Path) -> Document:
    tree = publish_doctree(read_text(file), parser=_LenientParser(), settings_overrides=_SETTINGS)
    return Document(html.parse(publish_from_doctree(tree, writer="html5", settings_overrides=_SETTINGS)))


class _LenientParser(Parser):  # type: ignore[misc]
    """Keeps the text of the directives that docutils doesn't know, such as those of Sphinx."""

    supported: ClassVar = ("rst",)

    def parse(self, text: str, document: Any) -> None:
        super().parse(text, document)
        for message in list(document.findall(nodes.system_message)):
            for source in list(message.findall(nodes.literal_block)):
                paragraphs = source.astext().removeprefix(".. ").split("\n\n")
                message.replace_self([nodes.paragraph(text=paragraph) for paragraph in paragraphs])
                break
