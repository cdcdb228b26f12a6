"""JSON and Python's repr of it. The json module gives no offsets, and can't read a chunk that was cut at either end."""

import json
import re
from itertools import pairwise

from groundrule.policy.records.escapes import unescape
from groundrule.policy.records.fields import MASK, Field
from groundrule.policy.records.tree import Node, label_tree

_KEY = r"""(?:"[^"\n]{1,200}+"|'[^'\n]{1,200}+') ?:"""
_OBJECT = r"[A-Z]\w{0,60}+\((?=\w{1,60}+=)"  # the repr of an object, such as Document(page_content=...)
# A bracket that opens data, or a key in the midst of it. "[1]" and 'He said "no": twice' are prose.
START = re.compile(
    r"""\{(?=\s*+(?:["']|\d++:))|\[(?=\s*+(?:[\[{(]\s*+["'\d\[{-]|["']))|\A\s*+\[(?=[-\d\s.,]*+\]\s*+\Z)"""
    rf"|(?<![^\s,])\[?{_OBJECT}"
    rf"""|(?<![^\s,]){_KEY}(?=\s*+(?:["'\[{{]|(?:[-+.\deE]++|true|false|null|True|False|None) *+(?:[,}}\r\n]|\Z)))"""
)
_TOKEN = re.compile(
    rf"""\s*+(?:(?P<mark>[][{{}}(),:=]|{_OBJECT})"""
    r"""|(?P<quote>["'])(?P<string>(?:(?!(?P=quote))[^\\\n]|\\.?)*+)(?P=quote)?"""
    r"""|(?P<bare>[\w.+$€£-]++(?:\([^()\n]*+\))?))"""
)
_COLON = re.compile(r"\s*+:|=")
_GOES_ON = re.compile(r"""\s*+(?:[]}]|,\s*+["'\[{])""")
_CUT_VALUE = re.compile(r"""\s*+(?:(?:([^"':\n]*+)["'])?: *+)?["']?([^"'\n{}\[\],]++)["']?[]}\s]*+,\s*+""")
_ENDS_VALUE = re.compile(r"""["'}\d]\s*+,\s*+\Z""")


def opening(text: str) -> int | None:
    """Where to start reading a text that is all JSON, or that was cut from the middle of it."""
    cut = _CUT_VALUE.match(text)
    if cut and _ENDS_VALUE.search(cut[0]) and START.match(text, cut.end()):
        return cut.end()
    try:
        data = json.loads(text)
    except ValueError, RecursionError:
        return None
    if isinstance(data, dict | list) or (isinstance(data, str) and "\\" in text):  # a plain quotation is prose
        return 0
    return None


def read_json(text: str, start: int) -> tuple[list[Field], int]:
    """The fields of the data that begins at a match of START, and its end."""
    fields: list[Field] = []
    root = Node(is_list=True)
    stack = [root]
    key = None
    after_value = False
    end = start
    while token := _TOKEN.match(text, end):
        mark = token["mark"]
        if after_value and not mark:
            break
        end = token.end()
        after_value = not mark or mark in "]})"
        if not mark:
            field = _field(token)
            fields.append(field)
            if _COLON.match(text, end):
                field.role = "label"
                key = field
                if len(stack) == 1:  # the mapping's opening was cut off
                    _open(stack, Node())
            else:
                stack[-1].children.append(Node(None if stack[-1].is_list else key, field))
        elif mark.endswith(("[", "{", "(")):
            _open(stack, Node(None if stack[-1].is_list else key, is_list=mark in ("[", "(")))
            key = None
        elif mark in "]})":
            if len(stack) > 1:
                key = stack.pop().key
            if len(stack) == 1 and not _GOES_ON.match(text, end):
                break

    # The root is a list only so that it can hold several values. It is no table.
    for child in root.children:
        label_tree(Node(children=[child]))
    return fields, end


def cut_value(text: str, start: int, fields: list[Field]) -> list[Field]:
    """The value that a chunk opens with when its key was cut off. It is named as in the records that follow."""
    match = _CUT_VALUE.fullmatch(text, 0, start)
    values = [field for field in fields if field.role == "value" and field.labels]
    if not match or not values:
        return []
    if not _ENDS_VALUE.search(match[0]):  # a sentence that leads into data
        return []
    labels = values[-1].labels
    for before, value in pairwise(values):
        if value.name == values[0].name:
            labels = before.labels
            break
    value = Field(*match.span(2), match[2], labels=labels)
    if match[1]:
        return [Field(*match.span(1), match[1], "label"), value]
    return [value]


def _open(stack: list[Node], node: Node) -> None:
    stack[-1].children.append(node)
    stack.append(node)


def _field(token: re.Match[str]) -> Field:
    if token["bare"]:
        return Field(*token.span("bare"), token["bare"], mask=f'"{MASK}"')
    text, _ = unescape(token["string"], token["quote"])
    return Field(*token.span("string"), text, quote=token["quote"])
