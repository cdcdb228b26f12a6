"""Equations on one line, such as (a+b)/2. Run together, their parts would read as other numbers."""

from typing import Any

from lxml import etree

from groundrule.retrieval.formats.package import name_of, parse_xml

# How the parts of each element are written, in MathML and in Office's own markup.
_LAYOUTS = {
    "mfrac": "{}/{}",
    "f": "{}/{}",
    "msup": "{}^{}",
    "sSup": "{}^{}",
    "msub": "{}_{}",
    "sSub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "munderover": "{}_{}^{}",
    "sSubSup": "{}_{}^{}",
    "mroot": "{}^(1/{})",
}
_LISTS = ("mtable", "mtr", "m", "mr", "eqArr")
_NOT_SHOWN = ("annotation", "annotation-xml", "del")
_PROPERTIES = "Pr"


def from_mathml(markup: str | bytes) -> str:
    if isinstance(markup, str):
        markup = markup.replace("&nbsp;", " ").encode()
    return write(parse_xml(markup))


def write(element: Any) -> str:
    """The text of an element of either markup."""
    name = name_of(element)
    children = [child for child in element.iterchildren(etree.Element) if _is_shown(child)]
    parts = [write(child) for child in children]
    if not children:
        return str(element.text or "").strip()
    if name in _LAYOUTS and len(parts) == _LAYOUTS[name].count("{}"):
        written = _LAYOUTS[name].format(*map(_grouped, parts))
        return f"({written})" if "/" in _LAYOUTS[name] else written
    if name == "rad" and parts[0] and len(parts) == 2:
        return f"{_grouped(parts[1])}^(1/{parts[0]})"
    if name in ("msqrt", "rad"):
        return f"√({''.join(parts)})"
    if name in ("d", "mfenced"):
        return f"({', '.join(parts)})"
    if name == "nary":
        sign = element.xpath("string(*/*[local-name() = 'chr']/@*)") or "∫"
        return f"{sign}({', '.join(filter(None, parts))})"
    if name in _LISTS:
        return "; ".join(parts)
    return "".join(parts)


def _is_shown(element: Any) -> bool:
    return name_of(element) not in _NOT_SHOWN and not name_of(element).endswith(_PROPERTIES)


def _grouped(part: str) -> str:
    return part if part.isalnum() else f"({part})"
