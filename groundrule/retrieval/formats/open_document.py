"""OpenDocument text files, with their tracked changes accepted."""

import posixpath
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from groundrule.retrieval.formats import equations
from groundrule.retrieval.formats.document import Block, Document, Heading, Item, Paragraph, UnreadableError, text_of
from groundrule.retrieval.formats.grid import Box, lay_out
from groundrule.retrieval.formats.inline import check_box, numeral, raised
from groundrule.retrieval.formats.package import check_package, name_of, parse_xml

_NOT_SHOWN = ("tracked-changes", "annotation", "forms", "title", "desc", "image", "hidden-text", "number")
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_MOST_REPEATS = 100


def read(file: Path) -> Document:
    check_package(file)
    with zipfile.ZipFile(file) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise UnreadableError("is encrypted: save a copy with no password")
        content = parse_xml(archive.read("content.xml"))
        roots = [parse_xml(archive.read(name)) for name in archive.namelist() if name == "styles.xml"]
        reader = _Reader(archive, [*roots, content])
        return Document(reader.blocks(content.find("{*}body/{*}text"), with_notes=True))


def _attributes(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, roots: list[Any]) -> None:
        self._archive = archive
        self._styles: dict[str, Any] = {}
        self._list_styles: dict[str, Any] = {}
        self._ticks: dict[str, bool] = {}
        for root in roots:
            self._styles |= {_attributes(style)["name"]: style for style in root.iter("{*}style")}
            self._list_styles |= {_attributes(style)["name"]: style for style in root.iter("{*}list-style")}
            for box in map(_attributes, root.iter("{*}checkbox")):
                self._ticks[box.get("id", "")] = box.get("current-state") == "checked"
        self._counts: dict[str, list[int]] = {}
        self._due_notes: list[Block] = []

    def blocks(self, parent: Any, with_notes: bool = False) -> list[Block]:
        """A note comes at the end of the section that refers to it."""
        blocks: list[Block] = []
        for child in parent:
            name = name_of(child)
            if name == "h" and with_notes:
                blocks += self._due_notes
                self._due_notes = []
            if name in ("p", "h"):
                blocks += self._paragraph(child)
            elif name == "list":
                blocks += self._top_list(child)
            elif name == "table":
                blocks += lay_out(list(self._rows(child)))
            elif name not in _NOT_SHOWN and _attributes(child).get("display") != "none":
                blocks += self.blocks(child)
        if with_notes:
            blocks += self._due_notes
        return blocks

    def _paragraph(self, paragraph: Any) -> list[Block]:
        boxes: list[Block] = []
        text = self._text(paragraph, boxes)
        if name_of(paragraph) == "h":
            return [Heading(text, int(_attributes(paragraph).get("outline-level", 1))), *boxes]
        return [Paragraph(text), *boxes]

    def _text(self, element: Any, boxes: list[Block]) -> str:
        name = name_of(element)
        style = self._style(element)
        is_struck = style.get("text-line-through-style", "none") != "none"
        if name in _NOT_SHOWN or style.get("display") == "none" or is_struck:
            return ""
        if name in _CHARACTERS:
            return _CHARACTERS[name]
        if name == "note":
            mark = f"[{element.findtext('{*}note-citation')}]"
            self._due_notes.append(Paragraph(f"{mark} {text_of(self.blocks(element))}"))
            return mark
        if name in ("text-box", "custom-shape"):
            boxes += self.blocks(element)
            return ""
        if name == "control" and _attributes(element).get("control") in self._ticks:
            return check_box(self._ticks[_attributes(element)["control"]])
        if name == "object":
            return self._equation(element)

        text = str(element.text or "").replace("\n", " ")
        for child in element:
            text += self._text(child, boxes) + (child.tail or "").replace("\n", " ")
        position = style.get("text-position", "0")
        return text if position.startswith(("0", "-", "sub")) else raised(text)

    def _equation(self, element: Any) -> str:
        part = posixpath.normpath(f"{_attributes(element).get('href')}/content.xml")
        if part not in self._archive.NameToInfo:
            return ""
        root = parse_xml(self._archive.read(part))
        return equations.write(root) if name_of(root) == "math" else ""

    def _style(self, element: Any) -> dict[str, str]:
        properties: dict[str, str] = {}
        name = _attributes(element).get("style-name")
        seen = set()
        while name in self._styles and name not in seen:
            seen.add(name)
            for own in self._styles[name].iterfind("{*}text-properties"):
                properties = _attributes(own) | properties
            name = _attributes(self._styles[name]).get("parent-style-name")
        return properties

    def _top_list(self, element: Any) -> list[Block]:
        about = _attributes(element)
        style = about.get("style-name", "")
        if about.get("continue-numbering") != "true" and "continue-list" not in about:
            self._counts[style] = []
        levels = [_attributes(level) for level in self._list_styles.get(style, ())]
        return self._list(element, levels, self._counts.setdefault(style, []), 0)

    def _list(self, element: Any, levels: list[dict[str, str]], counts: list[int], depth: int) -> list[Block]:
        blocks: list[Block] = []
        for item in element:
            for at, child in enumerate(item):
                if name_of(child) == "list":
                    blocks += self._list(child, levels, counts, depth + 1)
                    continue
                found = self.blocks([child])
                if found and not at and name_of(item) == "list-item":
                    label = _advance(levels, counts, depth, _attributes(item).get("start-value"))
                    if isinstance(found[0], Heading):
                        found[0] = Heading(f"{label} {found[0].text}", found[0].level)
                    else:
                        found[0] = Item(text_of(found[:1]), label, depth)
                blocks += found
        return blocks

    def _rows(self, parent: Any) -> Iterator[list[Box]]:
        for child in parent:
            if name_of(child) != "table-row":
                yield from self._rows(child)
                continue
            boxes = []
            for cell in child.iterfind("{*}table-cell"):
                about = _attributes(cell)
                is_strong = name_of(parent) == "table-header-rows" or all(map(self._is_bold, cell))
                across = int(about.get("number-columns-spanned", 1))
                box = Box(self.blocks(cell), is_strong, across, int(about.get("number-rows-spanned", 1)))
                boxes += [box] * min(int(about.get("number-columns-repeated", 1)), _MOST_REPEATS)
            yield boxes

    def _is_bold(self, element: Any) -> bool:
        if self._style(element).get("font-weight") == "bold":
            return True
        return len(element) == 1 and not element.text and not element[0].tail and self._is_bold(element[0])


def _advance(levels: list[dict[str, str]], counts: list[int], depth: int, start: str | None) -> str:
    """Count an item, and give its label."""
    if depth >= len(levels):
        return ""
    del counts[depth + 1 :]
    if len(counts) > depth:
        counts[depth] += 1
    while len(counts) <= depth:
        counts.append(int(levels[len(counts)].get("start-value", 1)))
    if start:
        counts[depth] = int(start)
    level = levels[depth]
    if not level.get("num-format"):
        return ""
    shown = range(max(depth + 1 - int(level.get("display-levels", 1)), 0), depth + 1)
    numbers = ".".join(numeral(counts[at], levels[at].get("num-format", "1")) for at in shown)
    return f"{level.get('num-prefix', '')}{numbers}{level.get('num-suffix', '')}"
