"""Lines of "label: value" or "label=value", nested by indentation as in YAML."""

import re

from groundrule.markdown import HEADING
from groundrule.policy.records.escapes import unescape
from groundrule.policy.records.fields import Field
from groundrule.policy.records.tree import Node, label_tree

_LINE = re.compile(r"(?P<indent>[ \t]*+)(?P<item>[-*+•][ \t]++)?(?P<rest>[^\r\n]*+)(?:\r\n?|\n)?")
_LABEL = re.compile(r"([^\s:|`{\[][^:|\r\n]{0,79}+|\[withheld[ \d]*+\])(?::[*_]{0,2}+(?:[ \t]++|$)|：)|([\w.-]++) ?= ?")
_BLOCK_SCALAR = re.compile(r"[|>][-+]?")
_LABEL_WORDS = 5
_VALUE_WORDS = 6
_BARE_WORDS = 2


def read_labelled_lines(text: str, start: int) -> tuple[list[Field], int]:
    """The fields of the lines that begin here, and their end. There are none if the lines are prose."""
    fields: list[Field] = []
    keyed: list[Node] = []
    root = Node()
    stack = [(-1, root)]
    end = start
    while end < len(text) and (line := _LINE.match(text, end)):
        rest = line["rest"].rstrip()
        indent = len(line["indent"])
        label = _label(line)
        if not label and not (line["item"] and fields):
            break
        end = line.end()

        # A list may be indented no further than its key.
        depth = 2 * indent + 1 if line["item"] else 2 * indent
        while stack[-1][0] >= depth:
            stack.pop()
        if line["item"] and label and (len(stack) > 1 or _opens_record(text, end, indent)):
            item = Node()
            stack[-1][1].children.append(item)
            stack.append((depth, item))
            depth = 2 * (line.start("rest") - line.start())

        node = Node()
        stack[-1][1].children.append(node)
        value_start, value_end = line.start("rest"), line.start("rest") + len(rest)
        if label:
            node.key, value_start = label
            fields.append(node.key)
            keyed.append(node)
        in_block = bool(_BLOCK_SCALAR.fullmatch(text, value_start, value_end))
        if in_block:
            value_start = value_end = end
        end, value_end = _continuation(text, end, value_end, depth // 2, in_block=in_block)
        if text[value_start:value_end].strip():
            node.value = _value(text, value_start, value_end)
            fields.append(node.value)
        else:
            stack.append((depth, node))

    if not _is_data(text, [node.value for node in keyed if node.value], end):
        return [], end
    label_tree(_split_records(root))
    return fields, end


def _label(line: re.Match[str]) -> tuple[Field, int] | None:
    """A line's label, and where its value starts."""
    match = _LABEL.match(line["rest"])
    if not match or HEADING.match(line["rest"]) or line["rest"].rstrip().endswith("?"):
        return None
    raw = match[1] or match[2]
    name = raw.strip("*_ ")
    if not name or len(name.split()) > _LABEL_WORDS or ". " in name:
        return None
    start = line.start("rest") + raw.index(name)
    return Field(start, start + len(name), name, "label"), line.start("rest") + match.end()


def _opens_record(text: str, at: int, indent: int) -> bool:
    """Whether a list item has more fields on the lines below. Otherwise it is one field among its neighbours."""
    line = _LINE.match(text, at)
    return line is not None and len(line["indent"]) > indent


def _continuation(text: str, at: int, value_end: int, indent: int, *, in_block: bool) -> tuple[int, int]:
    """Take in the indented lines that a value runs on to. Returns the end of those lines, and of the value."""
    while at < len(text) and (line := _LINE.match(text, at)):
        if len(line["indent"]) <= indent or not line["rest"].strip():
            break
        if not in_block and (line["item"] or _label(line)):
            break
        at = line.end()
        value_end = line.start("rest") + len(line["rest"].rstrip())
    return at, value_end


def _value(text: str, start: int, end: int) -> Field:
    raw = text[start:end]
    start += len(raw) - len(raw.lstrip())
    quote = text[start]
    if quote in "\"'" and end - start > 1 and text.find(quote, start + 1, end) == end - 1:
        inside, _ = unescape(text[start + 1 : end - 1], quote)
        return Field(start + 1, end - 1, inside, quote=quote)
    return Field(start, end, text[start:end])


def _is_data(text: str, values: list[Field], end: int) -> bool:
    """A lead-in with its list is prose, and so is one line such as "Note: the office closes at five."."""
    if len(values) != 1:
        return len(values) > 1
    following = _LINE.match(text, end)
    runs_on = following is not None and following["rest"][:1].islower()
    longest = _BARE_WORDS if values[0].text.endswith((".", "!", ",")) or runs_on else _VALUE_WORDS
    return len(values[0].text.split()) <= longest


def _split_records(root: Node) -> Node:
    """A key that comes again opens the next record."""
    records = [Node()]
    seen: set[str] = set()
    for node in root.children:
        if node.key and node.key.text in seen:
            records.append(Node())
            seen = set()
        if node.key:
            seen.add(node.key.text)
        records[-1].children.append(node)
    return Node(children=records)
