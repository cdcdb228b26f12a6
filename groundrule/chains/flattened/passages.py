"""Turning the text that an app made of its documents back into passages."""

import ast
import json
import re
from collections.abc import Sequence
from dataclasses import replace

from groundrule.chains.flattened.pieces import NAME, TAG, Piece, read_pieces
from groundrule.markdown import HEADING, LIST_MARK
from groundrule.text import Span
from groundrule.types import Passage

LONGEST_CAPTION = 12  # words, in a line that only names or describes a document
LONGEST_LABEL = 200  # characters
LABEL = "label"  # the key in a passage's metadata for words that an adapter took from before it

_CLOSING_TAG = re.compile(r"</[\w-]+>")
_STRING = r"""(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_DOCUMENT_LIST = re.compile(rf"\[Document\((?:{_STRING}|(?!\)\]|\[Document\()[^'\"\n])*+\)\]")
_FIELD = re.compile(rf"(Document\()|(page_content=|'source': )?({_STRING})")
_LIST = re.compile(r"""\[\s*(?:['"{(]|\w+\()""")
_FILE = re.compile(r"""(?<![^\s"'(\[=])(?:https?://[^\s"'<>)\]]+|[\w./\\-]{2,200}\.[a-z]{2,4}\b)""")
_SOURCE_ATTRIBUTE = re.compile(r"""\s(?:source|src|file|path|url|name)=["']([^"']+)""")
_RULE = re.compile(r"[-=*_#+─— ]{3,}")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_NUMBERING = re.compile(r"\A\W{0,9}\d{1,3}(?:[\]).:]+(?!\S)|\W*\Z)")


def find_document_list(text: str) -> str | None:
    """The repr of a list of LangChain documents, if `text` holds one."""
    match = _DOCUMENT_LIST.search(text)
    return match[0] if match else None


def find_insert(text: str, wanted: str) -> int:
    """Where a template had `wanted` put into it, or -1. A short string may also occur in the template's own words."""
    first = start = text.find(wanted)
    while start >= 0:
        if stands_alone(text, start, start + len(wanted)):
            return start
        start = text.find(wanted, start + len(wanted))
    return first


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether a stretch of text isn't part of a longer sentence."""
    before = text[max(start - 2, 0) : start]
    return not before.rstrip(" ")[-1:].isalnum() and not text[end : end + 2].lstrip(" ")[:1].islower()


def locate(text: str, retrieved: Sequence[Passage]) -> list[tuple[Span, Passage]]:
    """Where passages stand, in the text's order and with no overlap.

    Args:
        text: The text to search.
        retrieved: The passages to look for. Longer ones are placed first, since they may hold shorter ones.
    """
    found = []
    for passage in sorted(retrieved, key=lambda passage: -len(passage.text)):
        wanted = passage.text.strip()
        start = find_insert(text, wanted) if wanted else -1
        if start >= 0:
            end = start + len(wanted)
            found.append(((start, end), passage))
            text = text[:start] + "\0" * len(wanted) + text[end:]
    return sorted(found, key=lambda pair: pair[0])


def to_passages(context: str, retrieved: Sequence[Passage]) -> list[Passage]:
    """The passages of a context.

    Args:
        context: The documents, as the app wrote them out.
        retrieved: Passages that may be among them.
    """
    passages = _listed(context.strip(), retrieved) or _matched(context, retrieved) or _split(context)
    known = {passage.text for passage in retrieved}
    for number, passage in enumerate(passages):
        if passage.text not in known:
            passages[number] = replace(passage, source=passage.source or f"document {number}", id=str(number))
    return passages


def with_labels(context: str, passages: Sequence[Passage]) -> list[Passage]:
    """The passages, each under the number or name that the app gave it, for a model that must cite by those."""
    labels = {}
    end = 0
    for (start, next_end), passage in locate(context, passages):
        before = _CLOSING_TAG.sub("", context[end:start])[-LONGEST_LABEL:]
        first_line = passage.text.strip().partition("\n")[0]
        own = first_line if first_line.endswith(":") and _is_short(first_line) else ""
        labels[passage] = " ".join(f"{passage.metadata.get(LABEL, '')} {before} {own}".split()).strip("-=*# ")
        end = next_end
    return [_under(passage, labels.get(passage, "")) for passage in passages]


def _listed(context: str, retrieved: Sequence[Passage]) -> list[Passage]:
    """The passages of a list that went into the template as its repr, or as JSON."""
    if not _LIST.match(context) or not context.endswith("]"):
        return []
    passages = []
    for passage in retrieved:
        spellings = (repr(passage.text), json.dumps(passage.text), json.dumps(passage.text, ensure_ascii=False))
        if any(spelling in context for spelling in spellings):
            passages.append(passage)
    if passages or not _DOCUMENT_LIST.fullmatch(context):
        return passages
    documents: list[dict[str, str]] = []
    for opening, name, literal in _FIELD.findall(context):
        if opening:
            documents.append({})
        elif name:
            try:
                documents[-1][name] = ast.literal_eval(literal)
            except SyntaxError, ValueError:
                return []
    return [Passage(fields.get("page_content=", ""), fields.get("'source': ", "")) for fields in documents]


def _matched(context: str, retrieved: Sequence[Passage]) -> list[Passage]:
    """The retrieved passages under the words that stand beside them, and any other documents between them."""
    found = locate(context, retrieved)
    if not found:
        return []
    edges = [0]
    for span, _ in found:
        edges += span
    edges.append(len(context))
    gaps = [context[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    captions_follow = bool(_caption(gaps[-1])) and not _caption(gaps[0])
    passages: list[Passage] = []
    for at, gap in enumerate(gaps):
        blocks = _BLANK_LINE.split(gap)
        if at == 0:
            blocks.insert(0, "")
        elif len(blocks) == 1 and not captions_follow and at < len(found):
            blocks = list(gap.partition("\n")[::2]) if _caption(gaps[-1]) else ["", gap]
        if passages:
            passages[-1] = _under(passages[-1], _caption(blocks[0]))
        captions = []
        for number, block in enumerate(blocks[1:], start=2):
            touches = number == len(blocks) and at < len(found)
            if touches or _is_caption(block):
                captions.append(_caption(block))
            else:
                passages += _split(block)
        caption = " ".join(filter(None, captions))
        if at < len(found) and not (captions_follow and len(captions) > 1):
            passages.append(_under(found[at][1], caption))
            continue
        passages[-1] = _under(passages[-1], caption)
        if at < len(found):
            passages.append(found[at][1])
    return passages


def _is_caption(block: str) -> bool:
    return not block.rstrip().endswith((".", "!", "。")) and all(map(_is_short, block.splitlines()))


def _is_short(line: str) -> bool:
    return len(line.split()) <= LONGEST_CAPTION


def _caption(gap: str) -> str:
    """The words of a gap between passages, less its separators, numbering and tags."""
    lines = []
    for line in TAG.sub(" ", gap).splitlines():
        pieces = read_pieces(_NUMBERING.sub("", line))
        worded = [piece.text for piece in pieces if piece.kind not in ("markup", "item", "end")]
        if any(piece.kind == "text" for piece in pieces):
            lines.append(" ".join(worded).strip("#*-=|[]() \t"))
    return " ".join(lines)


def _under(passage: Passage, caption: str) -> Passage:
    if not caption or caption in passage.heading:
        return passage
    return replace(passage, heading=" > ".join(filter(None, [caption, passage.heading])))


def _split(context: str) -> list[Passage]:
    """Unknown documents, cut at blank lines and at the app's own labels, and named by its source lines."""
    pieces = read_pieces(context)
    groups: list[list[Piece]] = [[]]
    names: dict[int, str] = {}  # by how many passages came before
    fenced = False
    at = 0
    while at < len(pieces):
        piece = pieces[at]
        stop, name = (at, "") if fenced else _frame(pieces, at, context)
        if groups[-1] and not fenced and (stop > at or (piece.breaks > 1 and not _leads_in(groups[-1][-1]))):
            groups.append([])
        if name:
            names[len(groups) - 1] = name
        if stop == at:
            groups[-1].append(piece)
            if piece.breaks and piece.text.startswith(("```", "~~~")):
                fenced = not fenced
        at = max(stop, at + 1)

    groups = [group for group in groups if group]
    sources = [""] * len(groups)
    if 0 in names:
        for number in range(len(groups)):
            sources[number] = names.get(number) or sources[number - 1]
    elif len(groups) in names:  # each source line follows its document
        name = ""
        for number in reversed(range(len(groups))):
            name = sources[number] = names.get(number + 1, name)
    passages = []
    for group, source in zip(groups, sources, strict=True):
        passages.append(Passage(context[group[0].start : group[-1].end], source))
    return passages


def _leads_in(piece: Piece) -> bool:
    """A heading, a lead-in, a form's label or a question belongs with the block after it."""
    if HEADING.match(piece.text) or piece.text.rstrip("*").endswith((":", "：")):
        return True
    return _is_caption(piece.text) and not LIST_MARK.match(piece.text) and not piece.text.startswith(("```", "~~~"))


def _frame(pieces: Sequence[Piece], at: int, context: str) -> tuple[int, str]:
    """Where the app's separator, label or source line that starts at a piece stops, and the source that it names."""
    piece = pieces[at]
    if TAG.fullmatch(piece.text):
        inline = not piece.breaks and at + 1 < len(pieces) and not pieces[at + 1].breaks
        if piece.kind == "source" and at + 1 < len(pieces):
            return at + 2, pieces[at + 1].text
        if inline and piece.kind == "markup" and pieces[at + 1].kind == "text" and pieces[at - 1].kind == "text":
            return at, ""
        attribute = _SOURCE_ATTRIBUTE.search(piece.text)
        return at + 1, attribute[1] if attribute else ""
    if not piece.breaks and not (at and pieces[at - 1].kind == "item"):
        return at, ""
    stop = at + 1
    while stop < len(pieces) and not pieces[stop].breaks:
        stop += 1
    line = context[piece.start : pieces[stop - 1].end]
    file = _FILE.search(line) if _is_caption(line) else None
    if piece.kind == "source" and _is_short(line):
        return stop, context[piece.end : pieces[stop - 1].end].strip()
    if file and (piece.kind == "item" or len(NAME.findall(line.replace(file[0], ""))) <= 2) and "](" not in line:
        return stop, file[0]
    if piece.text.startswith("[") and (file := _FILE.search(piece.text)) and "](" not in piece.text:
        return at + 1, file[0]
    rule = piece.kind == "markup" and stop == at + 1 and _RULE.fullmatch(piece.text)
    if rule or piece.kind in ("item", "end"):
        return at + 1, ""
    return at, ""
