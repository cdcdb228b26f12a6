"""What a Word file's styles and lists make of a paragraph."""

import re
from typing import Any

from lxml import etree

from groundrule.retrieval.formats.inline import numeral
from groundrule.retrieval.formats.package import name_of

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

# The elements that set each property, by name.
Properties = dict[str, Any]

_OFF = ("0", "false", "off")
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_HEADING_STYLE = re.compile(r"title|heading ([1-9])", re.IGNORECASE)
_LEVELS = 9


def value(properties: Properties, name: str) -> str:
    if name not in properties:
        return ""
    return str(properties[name].get(f"{W}val", ""))


def is_on(properties: Properties, name: str) -> bool:
    return name in properties and value(properties, name) not in _OFF


def children_of(element: Any) -> Properties:
    return {name_of(child): child for child in element}


def _properties(element: Any, *paths: str) -> Properties:
    found = {}
    for path in paths:
        for child in element.iterfind("/".join(W + name for name in path.split("/")) + "/*"):
            found[name_of(child)] = child
    return found


class Styles:
    """The styles in `root`, each with what it inherits."""

    def __init__(self, root: Any) -> None:
        styles = () if root is None else root.iterfind(f"{W}style")
        self._styles = {style.get(f"{W}styleId"): style for style in styles}
        self._resolved: dict[str, Properties] = {}

    def of_paragraph(self, paragraph: Any) -> Properties:
        own = _properties(paragraph, "pPr", "pPr/numPr", "pPr/rPr")
        return self._resolve(value(own, "pStyle")) | own

    def of_run(self, run: Any, paragraph: Any) -> Properties:
        own = _properties(run, "rPr")
        style = paragraph.find(f"{W}pPr/{W}pStyle")
        inherited = {} if style is None else self._resolve(style.get(f"{W}val"))
        return inherited | self._resolve(value(own, "rStyle")) | own

    def is_header_row(self, row: Any, table: Any, is_first: bool) -> bool:
        """Whether the row repeats on each page, or the table's style sets it apart."""
        if is_on(_properties(row, "trPr"), "tblHeader"):
            return True
        if not is_first:
            return False
        properties = _properties(table, "tblPr")
        style = self._styles.get(value(properties, "tblStyle"))
        if style is None or style.find(f"{W}tblStylePr[@{W}type='firstRow']") is None:
            return False
        return "tblLook" in properties and properties["tblLook"].get(f"{W}firstRow") not in _OFF

    def _resolve(self, name: str) -> Properties:
        if name not in self._resolved and name in self._styles:
            self._resolved[name] = {}  # ends a circle of styles
            style = self._styles[name]
            about = children_of(style)
            own = _properties(style, "pPr", "pPr/numPr", "rPr")
            heading = _HEADING_STYLE.fullmatch(value(about, "name"))
            if heading:
                own["outlineLvl"] = etree.Element("outlineLvl", {f"{W}val": str(int(heading[1] or 1) - 1)})
            self._resolved[name] = self._resolve(value(about, "basedOn")) | own
        return self._resolved.get(name, {})


class Numbering:
    """Counts the items of the lists that `root` defines."""

    def __init__(self, root: Any) -> None:
        self._lists = {}
        self._definitions = {}
        if root is not None:
            self._lists = {each.get(f"{W}numId"): each for each in root.iterfind(f"{W}num")}
            self._definitions = {each.get(f"{W}abstractNumId"): each for each in root.iterfind(f"{W}abstractNum")}
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def advance(self, properties: Properties) -> tuple[str, int] | None:
        """The label and depth of a paragraph that is in a list. Lists with one definition count together."""
        name = value(properties, "numId")
        if name not in self._lists:
            return None
        depth = min(int(value(properties, "ilvl") or 0), _LEVELS - 1)
        counts = self._counts.setdefault(self._definition(name), {})
        restart = self._lists[name].find(f"{W}lvlOverride[@{W}ilvl='{depth}']/{W}startOverride")
        if restart is not None and (name, depth) not in self._begun:
            counts[depth] = int(restart.get(f"{W}val"))
        elif depth in counts:
            counts[depth] += 1
        else:
            counts[depth] = self._start(name, depth)
        self._begun.add((name, depth))
        for deeper in range(depth + 1, _LEVELS):
            counts.pop(deeper, None)

        def number(match: re.Match[str]) -> str:
            at = int(match[1]) - 1
            style = "" if "isLgl" in level else value(self._level(name, at), "numFmt")
            return numeral(counts.setdefault(at, self._start(name, at)), _NUMERALS.get(style, "1"))

        level = self._level(name, depth)
        if value(level, "numFmt") == "bullet":
            return "", depth
        return re.sub(r"%([1-9])", number, value(level, "lvlText")), depth

    def _definition(self, name: str) -> str:
        return value(children_of(self._lists[name]), "abstractNumId")

    def _start(self, name: str, depth: int) -> int:
        return int(value(self._level(name, depth), "start") or 1)

    def _level(self, name: str, depth: int) -> Properties:
        level = self._lists[name].find(f"{W}lvlOverride/{W}lvl[@{W}ilvl='{depth}']")
        definition = self._definitions.get(self._definition(name))
        if level is None and definition is not None:
            level = definition.find(f"{W}lvl[@{W}ilvl='{depth}']")
        if level is None:
            return {}
        return children_of(level)
