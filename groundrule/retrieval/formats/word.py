"""Word files, with their tracked changes accepted."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx

from groundrule.retrieval.formats import equations
from groundrule.retrieval.formats.document import Block, Document, Heading, Item, Paragraph, text_of
from groundrule.retrieval.formats.grid import Box, lay_out
from groundrule.retrieval.formats.inline import check_box, raised
from groundrule.retrieval.formats.package import check_package, name_of, parse_xml
from groundrule.retrieval.formats.word_styles import Numbering, Styles, W, children_of, is_on, value

_NOT_SHOWN = ("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_WINGDINGS = {"F0A8": "☐", "F06F": "☐", "F071": "☐", "F0FE": "☒", "F0FD": "☒", "F078": "☒", "F0FC": "✓", "F0FB": "✗"}
_SYMBOLS = {"F0A3": "≤", "F0B3": "≥", "F0B1": "±", "F0B0": "°", "F0B4": "×", "F06D": "µ", "F02D": "−"}
_BODY_LEVEL = 9  # the outline level of text that is no heading


def read(file: Path) -> Document:
    check_package(file)
    document = docx.Document(str(file))
    parts = {}
    for relation in document.part.rels.values():
        kind = relation.reltype.rpartition("/")[2]
        if kind in ("styles", "numbering", "footnotes", "endnotes"):
            parts[kind] = parse_xml(relation.target_part.blob)
    reader = _Reader(parts)
    return Document(reader.blocks(document.element.body, with_notes=True))


class _Reader:
    def __init__(self, parts: dict[str, Any]) -> None:
        self._styles = Styles(parts.get("styles"))
        self._numbering = Numbering(parts.get("numbering"))
        self._notes = {}
        for kind in _NOTES.values():
            for note in parts.get(f"{kind}s", ()):
                self._notes[kind, note.get(f"{W}id")] = note
        self._note_count = 0
        self._due_notes: list[Block] = []

    def blocks(self, parent: Any, with_notes: bool = False) -> list[Block]:
        """A note comes at the end of the section that refers to it."""
        blocks: list[Block] = []
        for child in _find(parent, ("p", "tbl")):
            due = len(self._due_notes)
            found = self._paragraph(child) if name_of(child) == "p" else self._table(child)
            if with_notes and found and isinstance(found[0], Heading):
                blocks += self._due_notes[:due]
                del self._due_notes[:due]
            blocks += found
        if with_notes:
            blocks += self._due_notes
        return blocks

    def _paragraph(self, paragraph: Any) -> list[Block]:
        properties = self._styles.of_paragraph(paragraph)
        boxes: list[Block] = []
        text = ""
        for child in _find(paragraph, ("r", "oMath")):
            if name_of(child) == "oMath":
                text += equations.write(child)
            else:
                text += self._run(child, paragraph, boxes)
        if not text.strip() and (is_on(properties, "del") or is_on(properties, "vanish")):
            return boxes

        numbered = self._numbering.advance(properties)
        label, depth = numbered or ("", 0)
        level = int(value(properties, "outlineLvl") or _BODY_LEVEL)
        if not text.strip():
            return boxes
        if level < _BODY_LEVEL:
            return [Heading(f"{label} {text}", level + 1), *boxes]
        if numbered:
            return [Item(text, label, depth), *boxes]
        return [Paragraph(text), *boxes]

    def _run(self, run: Any, paragraph: Any, boxes: list[Block]) -> str:
        properties = self._styles.of_run(run, paragraph)
        if any(is_on(properties, name) for name in ("vanish", "strike", "dstrike")):
            return ""
        text = ""
        for child in run:
            name = name_of(child)
            if name == "t":
                text += child.text or ""
            elif name in _CHARACTERS:
                text += _CHARACTERS[name]
            elif name in _NOTES:
                return text + self._note(child)
            elif name == "sym":
                symbols = _SYMBOLS if child.get(f"{W}font") == "Symbol" else _WINGDINGS
                text += symbols.get(child.get(f"{W}char", "").upper(), " ")
            elif name == "fldChar":
                text += _form_field(child)
            elif name != "rPr":
                for box in _find(child, ("txbxContent",)):
                    boxes += self.blocks(box)
        if value(properties, "vertAlign") == "superscript":
            return raised(text)
        return text

    def _note(self, reference: Any) -> str:
        self._note_count += 1
        mark = f"[{self._note_count}]"
        note = self._notes.pop((_NOTES[name_of(reference)], reference.get(f"{W}id")), ())
        self._due_notes.append(Paragraph(f"{mark} {text_of(self.blocks(note))}"))
        return mark

    def _table(self, table: Any) -> list[Block]:
        rows: list[list[Box]] = []
        above: dict[int, tuple[int, int]] = {}  # by column, where the box is that a merged cell would extend
        for row in _find(table, ("tr",)):
            if row.find(f"{W}trPr/{W}del") is not None:
                continue
            column = _number(row, "trPr", "gridBefore", 0)
            boxes = [Box([], across=column)] if column else []
            for cell in _find(row, ("tc",)):
                merge = cell.find(f"{W}tcPr/{W}vMerge")
                across = _number(cell, "tcPr", "gridSpan", 1)
                if merge is not None and merge.get(f"{W}val") != "restart" and column in above:
                    top, at = above[column]
                    box = rows[top][at]
                    rows[top][at] = Box(box.blocks, box.is_strong, box.across, len(rows) - top + 1)
                else:
                    above[column] = (len(rows), len(boxes))
                    is_strong = self._styles.is_header_row(row, table, not rows) or self._is_bold(cell)
                    boxes.append(Box(self.blocks(cell), is_strong, across))
                column += across
            rows.append(boxes)
        return lay_out(rows)

    def _is_bold(self, cell: Any) -> bool:
        for paragraph in cell.iter(f"{W}p"):
            for run in paragraph.iter(f"{W}r"):
                if run.findtext(f"{W}t", "").strip() and not is_on(self._styles.of_run(run, paragraph), "b"):
                    return False
        return True


def _find(parent: Any, names: tuple[str, ...]) -> Iterator[Any]:
    """The outermost elements with these names, inside any links, fields, controls and insertions."""
    for child in parent:
        name = name_of(child)
        if name in names:
            yield child
        elif name not in _NOT_SHOWN:
            yield from _find(child, names)


def _number(element: Any, properties: str, name: str, default: int) -> int:
    found = element.find(f"{W}{properties}/{W}{name}")
    return default if found is None else int(found.get(f"{W}val"))


def _form_field(field: Any) -> str:
    """A check box or a drop-down list keeps its state in the field, and not in the text."""
    for box in field.iterfind(f"{W}ffData/{W}checkBox"):
        state = children_of(box)
        return check_box(is_on(state, "checked" if "checked" in state else "default"))
    for choices in field.iterfind(f"{W}ffData/{W}ddList"):
        entries = [entry.get(f"{W}val", "") for entry in choices.iterfind(f"{W}listEntry")]
        chosen = int(value(children_of(choices), "result") or 0)
        return "".join(entries[chosen : chosen + 1])
    return ""
