"""Web pages, as a browser shows them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import turbohtml
from turbohtml import Element, Node, SelectorSyntaxError, Text

from groundrule.retrieval.formats import equations
from groundrule.retrieval.formats.document import Block, Code, Document, Heading, Item, Paragraph, term, text_of
from groundrule.retrieval.formats.grid import Box, lay_out
from groundrule.retrieval.formats.inline import check_box, numeral, raised

_UNSEEN = (
    "head, script, style, template, noscript, svg, nav, iframe, [hidden], [data-unseen], s, del, strike, a.headerlink"
)
_UNSEEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through|mso-hide\s*:\s*all", re.IGNORECASE)
_NO_DISPLAY = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SHOWN_STYLE = re.compile(r"display\s*:\s*+(?!none)", re.IGNORECASE)
_RAISED_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)", re.IGNORECASE)
_STYLE_RULE = re.compile(r"([^{}]*+)\{([^{}]*+)(\})?|\}")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_SPACE = re.compile(r"\s+")

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LISTS = ("ol", "ul", "menu")
_BOXES = frozenset(
    "address article aside blockquote caption center dd details div dt fieldset figcaption figure footer form "  # noqa: SIM905
    "header hr legend li main p section summary".split()
)
_TYPED_INPUTS = ("text", "number", "date", "email", "tel", "url")


def read(file: Path) -> Document:
    return Document(parse(file.read_bytes()))


def parse(page: str | bytes) -> list[Block]:
    tree = turbohtml.parse(page, positions=False)
    _apply_styles(tree)
    for element in tree.select(_UNSEEN):
        element.extract()
    return _blocks(tree)


def _apply_styles(tree: turbohtml.Document) -> None:
    """Turn the styles that change what a text says into markup. A later rule may show what an earlier one hid."""
    styled = []
    for selector, style in _style_rules(tree):
        if any(pattern.search(style) for pattern in (_UNSEEN_STYLE, _SHOWN_STYLE, _RAISED_STYLE, _BOLD_STYLE)):
            with suppress(SelectorSyntaxError):  # a browser skips such a rule too
                styled += [(element, style) for element in tree.select(selector)]
    styled += [(element, element.attr("style") or "") for element in tree.select("[style]")]
    for element, style in styled:
        if _SHOWN_STYLE.search(style) and element.attr("data-unseen") == "display":
            del element.attrs["data-unseen"]
        if _UNSEEN_STYLE.search(style) and element.tag not in ("html", "body"):  # a script would show the page
            element.attrs["data-unseen"] = "display" if _NO_DISPLAY.search(style) else "style"
        elif _RAISED_STYLE.search(style):
            element.attrs["data-raised"] = ""
        elif _BOLD_STYLE.search(style):
            element.attrs["data-bold"] = ""


def _style_rules(tree: turbohtml.Document) -> Iterator[tuple[str, str]]:
    """The rules that always hold. Those for printing or for narrow windows are nested, and left out."""
    for sheet in tree.select("style:not([media*=print])"):
        depth = 0
        for match in _STYLE_RULE.finditer(_COMMENT.sub("", sheet.text) + "{}"):
            if match[0] == "}":
                depth = max(depth - 1, 0)
            elif not match[3]:
                depth += 1
            elif not depth:
                yield match[1].strip(), match[2]


def _blocks(parent: Node) -> list[Block]:
    """Tags that are never closed nest deeply, so this doesn't recurse. None on the stack ends a paragraph."""
    blocks: list[Block] = []
    words: list[str] = []
    stack: list[Node | None] = [None, *reversed(parent.children)]
    while stack:
        node = stack.pop()
        if isinstance(node, Text):
            words.append(_SPACE.sub(" ", node.text))
        elif node is None:
            if "".join(words).strip():
                blocks += [Paragraph(part) for part in re.split(r"\n *\n", "".join(words))]
            words = []
        elif isinstance(node, Element):
            if (inline := _inline(node)) is not None:
                words.append(inline)
            elif node.tag in _BOXES:
                stack += [None, *reversed(node.children), None]
            elif not _is_structure(node):
                stack += reversed(node.children)
            elif words:
                stack += [node, None]
            else:
                blocks += _structure(node)
    return blocks


def _inline(element: Element) -> str | None:
    """The text of an element that isn't simply that of its children."""
    if element.tag == "br":
        return "\n"
    if element.tag == "sup" or "data-raised" in element.attrs:
        return raised(_SPACE.sub(" ", element.text))
    if element.tag == "math":
        return equations.from_mathml(element.html)
    if element.tag == "select":
        chosen = element.select("option[selected]") or element.select("option")[:1]
        return f" {', '.join(option.text for option in chosen)} "
    if element.tag != "input":
        return None
    kind = (element.attr("type") or "text").lower()
    if kind in ("checkbox", "radio"):
        return " " + check_box("checked" in element.attrs)
    if kind in _TYPED_INPUTS:
        return f" {element.attr('value') or ''} "
    return ""


def _is_structure(element: Element) -> bool:
    return element.tag in _HEADINGS or element.tag in _LISTS or element.tag in ("dl", "pre", "table")


def _structure(element: Element) -> list[Block]:
    if element.tag in _HEADINGS:
        return [Heading(text_of(_blocks(element)), _HEADINGS[element.tag])]
    if element.tag in _LISTS:
        return _list(element)
    if element.tag == "dl":
        return _definitions(element)
    if element.tag == "table":
        return _table(element)
    for line_end in element.select("br"):
        line_end.replace_with(Text("\n"))
    return [Code(element.text)]


def _list(element: Element) -> list[Block]:
    blocks: list[Block] = []
    number = _number(element, "start", 1)
    for child in _children(element):
        inner = _structure(child) if _is_structure(child) else _blocks(child)
        if child.tag == "li":
            number = _number(child, "value", number)
            label = f"{numeral(number, element.attr('type') or '1')}." if element.tag == "ol" else ""
            number += 1
            opening = []
            while inner and isinstance(inner[0], Paragraph):
                opening.append(inner.pop(0))
            blocks.append(Item(text_of(opening), label))
        blocks += map(_nested, inner)
    return blocks


def _nested(block: Block) -> Block:
    if isinstance(block, Item):
        return Item(block.text, block.label, block.depth + 1)
    return block


def _definitions(element: Element) -> list[Block]:
    """A definition of one paragraph shares its term's item. Text that stands loose in the list makes it plain prose."""
    if any(isinstance(child, Text) and child.text.strip() for child in element.children):
        return _blocks(element)
    blocks: list[Block] = []
    open_term = None
    for child in _children(element):
        if child.tag == "div" and child.select("dt"):
            blocks += _definitions(child)
            continue
        inner = _structure(child) if _is_structure(child) else _blocks(child)
        if child.tag == "dt" and inner:
            open_term = term(text_of(inner))
            blocks.append(open_term)
        elif child.tag != "dd" or open_term is None:
            blocks += inner
        elif blocks[-1] is open_term and len(inner) == 1 and isinstance(inner[0], Paragraph):
            blocks[-1] = Item(f"{open_term.text} {inner[0].text}")
        else:
            blocks += [Item(block.text, depth=1) if isinstance(block, Paragraph) else _nested(block) for block in inner]
    return blocks


def _table(table: Element) -> list[Block]:
    caption: list[Block] = []
    rows = []
    for part in sorted(_children(table), key=lambda part: part.tag == "tfoot"):
        if part.tag == "caption":
            caption = _blocks(part)
        elif part.tag != "colgroup":
            rows += [[_box(cell, part.tag == "thead") for cell in _children(row)] for row in _children(part)]
    return caption + lay_out(rows)


def _box(cell: Element, in_head: bool) -> Box:
    is_strong = in_head or cell.tag == "th" or "data-bold" in cell.attrs
    if not is_strong and (bold := cell.select_one("b, strong, [data-bold]")):
        is_strong = bold.text.strip() == cell.text.strip()
    return Box(_blocks(cell), is_strong, _number(cell, "colspan", 1), _number(cell, "rowspan", 1))


def _children(parent: Element) -> list[Element]:
    return [child for child in parent.children if isinstance(child, Element)]


def _number(element: Element, name: str, default: int) -> int:
    value = (element.attr(name) or "").strip()
    return int(value) if value.isdecimal() else default
