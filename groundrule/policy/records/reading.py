"""Any text as fields. Every word of it is in one of them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from groundrule.markdown import HEADING, TABLE_ROW
from groundrule.policy.records import json_text
from groundrule.policy.records.escapes import escape, unescape
from groundrule.policy.records.fields import LONGEST_CONTEXT, MASK, Field, link_record
from groundrule.policy.records.labelled_lines import read_labelled_lines
from groundrule.policy.records.prose import read_forms, read_prose
from groundrule.policy.records.tables import read_table
from groundrule.text import WORD, Span, sections

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)?")
_FENCE = re.compile(
    r"^[ \t]*+(?:```|~~~)[`~]*+(?:json[l5]?|[ct]sv|ya?ml|python|markdown|md|text)?[ \t]*+(?=\r?$)", re.M
)
_NESTED = re.compile(r"""[\n{\[]|[.!?]\s""")
_DEEPEST_STRING = 4
_TITLE_WORDS = 8

Region = tuple[Span, list[Field]]


def read_fields(text: str, heading: str = "", depth: int = 0) -> list[Field]:
    """The fields in order. A chunk that begins inside a Markdown table has the header at the end of its `heading`."""
    header = ""
    if TABLE_ROW.match(text) and heading.endswith("|"):
        above, bar, names = f" > {heading}".partition(" > |")
        if bar:
            heading, header = above.removeprefix(" > "), f"|{names}"

    unfenced = _blank(text, [match.span() for match in _FENCE.finditer(text)])
    regions = _find_data(unfenced, header)
    spans = [span for span, _ in regions]
    forms = []
    for (_, start), (end, _) in pairwise([(0, 0), *spans, (len(text), 0)]):
        forms += read_forms(unfenced, start, end)
    data = forms + [field for _, fields in regions for field in fields]
    data = [field for field in data if field.text.strip()]
    data.sort(key=_start)
    prose = _blank(_blank(unfenced, spans), [(field.start, field.end) for field in forms])
    _add_headings(text, heading, prose, regions, data)
    _link_loose_values(data)

    fields = read_prose(prose, heading)
    for field in data:
        fields += _read_inside(text, field, depth)
    return sorted(fields, key=_start)


def _start(field: Field) -> int:
    return field.start


def _find_data(text: str, header: str) -> list[Region]:
    regions: list[Region] = []
    prose_until = 0
    opening = json_text.opening(text)
    at = 0 if opening is None else _read_json_line(text, opening, regions)
    while at < len(text):
        line = _LINE.match(text, at)
        assert line  # the pattern accepts an empty line
        said = line[0].lstrip()
        data = json_text.START.search(text, at, line.end() + LONGEST_CONTEXT) if said else None
        if data and (data.start() >= line.end() or HEADING.match(line[0])):
            data = None
        # In a chunk cut from JSON, what comes before the first whole key is no cell or label.
        is_json = data is not None and (not text[at : data.start()].strip() or (at == 0 and said.count('": ') > 1))

        found = None
        if said and not is_json:
            found = read_table(text, at, header if at == 0 else "")
        if said and not found and not data and at >= prose_until:
            fields, prose_until = read_labelled_lines(text, at)
            if fields:
                found = fields, prose_until

        if found:
            regions.append(((at, found[1]), found[0]))
            at = found[1]
        elif data:
            at = _read_json_line(text, data.start(), regions)
        else:
            at = line.end()
    return regions


def _read_json_line(text: str, start: int, regions: list[Region]) -> int:
    """Add the data that begins here, and any more on the line where that ends. Returns the start of the next line."""
    line_end = 0
    while True:
        fields, end = json_text.read_json(text, start)
        if not regions and (cut := json_text.cut_value(text, start, fields)):
            start, fields = 0, cut + fields
        regions.append(((start, end), fields))
        if end > line_end:
            line = _LINE.match(text, end)
            line_end = line.end() if line else end
        more = json_text.START.search(text, end, line_end)
        if not more:
            return line_end
        start = more.start()


def _blank(text: str, spans: Sequence[Span]) -> str:
    """The text with paragraph breaks in place of the spans, so that the rest keeps its offsets."""
    pieces = []
    at = 0
    for start, end in spans:
        start = max(start, at)
        pieces += [text[at:start], "\n" * (end - start)]
        at = max(end, at)
    return "".join([*pieces, text[at:]])


def _add_headings(text: str, heading: str, prose: str, regions: Sequence[Region], data: Sequence[Field]) -> None:
    """Each field is read under the headings above it, and under the title or lead-in of its table."""
    if not data:
        return
    marked = list(prose)
    for field in data:
        marked[field.start] = "x"  # so that a section of nothing but data has a block
    starts, paths = [0], [heading]
    for path, (_, start, *_) in sections("".join(marked), heading):
        starts.append(start)
        paths.append(path)
    for field in data:
        field.heading = paths[bisect_right(starts, field.start) - 1]

    previous_end = 0
    title = ""
    for (start, end), fields in regions:
        above = prose[previous_end:start].strip()
        if above:
            title = _title(above.splitlines()[-1].strip())
        for field in fields:
            field.heading = " > ".join(filter(None, [field.heading, title]))
        previous_end = end


def _title(line: str) -> str:
    line = line.rstrip("*_,;\t")
    if HEADING.match(line) or not WORD.search(line):
        return ""
    if line.endswith((":", "?")):
        return line.rpartition(". ")[2].rstrip(":?")[-LONGEST_CONTEXT:]
    if len(line.split()) <= _TITLE_WORDS and not line.endswith((".", "!")):
        return line[:LONGEST_CONTEXT]
    return ""


def _link_loose_values(data: Sequence[Field]) -> None:
    """A form's values, and labelled lines that stand alone, make one record until a label comes again."""
    values = [field for field in data if field.role == "value" and field.mask == MASK and not field.quote]
    shared = {field.record for field in values if field.record and field.record is not field}
    record: dict[str, Field] = {}
    heading = ""
    for field in values:
        if field.subjects or field.record in shared or not field.labels:
            continue
        if field.name in record or field.heading != heading:
            link_record(list(record.values()))
            record = {}
        record[field.name] = field
        heading = field.heading
    link_record(list(record.values()))


def _read_inside(text: str, outer: Field, depth: int) -> list[Field]:
    """A value that holds several sentences, or data of its own, as those."""
    if outer.role != "value" or depth == _DEEPEST_STRING or outer.text == MASK or not _NESTED.search(outer.text):
        return [outer]
    inside, offsets = unescape(text[outer.start : outer.end], outer.quote)
    fields = read_fields(inside, depth=depth + 1)
    if len(fields) < 2 or outer.mask != MASK:
        return [outer]
    for field in fields:
        field.start = outer.start + offsets[field.start]
        field.end = outer.start + offsets[field.end]
        field.mask = escape(field.mask or MASK, outer.quote)
        if field.role != "label":
            field.role = "value"
            field.labels = outer.labels + field.labels
            field.subjects = outer.subjects + field.subjects
            field.record = field.record or outer.record
            field.heading = " > ".join(filter(None, [outer.heading, field.heading]))
    return fields
