"""Cutting a message into sentences, labels and markup, and reading what each one is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import log

from groundrule.classifiers import LIKELY, classify
from groundrule.markdown import LIST_MARK
from groundrule.text import Span

LONGEST_LABEL = 4  # words
LEAD_IN_WORDS = 2  # how many of a longer lead-in's last words say what follows it
SURE_LABEL = 0.6
SMALLEST_CHANCE = 1e-6

TAG = re.compile(r"</?([^\W\d][\w-]{0,40})(?:[ \t][^<>\n]{0,300})?>|\[/([^\W\d]\w{0,40})\]")
FENCE = re.compile(r"```(?:\w{1,20}(?![^\r\n]))?|~~~|\"\"\"|'''")
NAME = re.compile(r"[^\W_]+(?:'s)?")
QUOTED_QUESTION = re.compile(r"""(?<!\S)(?:"[^"\n]{1,500}\?"|'[^'\n]{1,500}\?')""")
_CUT = re.compile(
    rf"(?P<alone>{TAG.pattern}|{FENCE.pattern}|{QUOTED_QUESTION.pattern}"
    r"|^[ \t]*\[[^\[\]\n]{1,200}\](?![(\[]):?)"
    r"|[.!?][\"'”’)]{0,2}(?=\s)(?<!\b\d\.)(?<!\b[A-Z]\.)|(?<=\w \d)\.(?=\s)|[。！？：]|:\*{0,2}(?=\s)"
    r"|(?<![^\n]{40}[^\n.?!|>])\n|\n(?![ \t]*[a-z]+[ ,.])"  # a line's end, unless a long line only wraps there
    r"|(?<=\S )[^\sA-Z]\S{0,30}(?= [A-Z]\w{0,20}:(?!\S))",  # before a label in the middle of a line
    re.MULTILINE,
)


@dataclass
class Piece:
    """A sentence, a label or some markup.

    Attributes:
        start: Where it begins in the message.
        end: Where it ends.
        text: Its text.
        breaks: The line breaks before it: 0 within a line, and 2 or more at a paragraph's start.
        kind: "text", "markup", "known" for text that the caller vouches for, or the class of a label.
        announces: The class of a label, or of the last words of an instruction that ends in a colon.
        chances: For text, the chance of each role.
    """

    start: int
    end: int
    text: str
    breaks: int
    kind: str = "text"
    announces: str = ""
    chances: dict[str, float] = field(default_factory=dict)

    def odds(self, role: str) -> float:
        """The log-odds that this has the given role."""
        chance = self.chances.get(role, 0.0)
        return log(max(chance, SMALLEST_CHANCE) / max(1 - chance, SMALLEST_CHANCE))

    def is_likely(self, role: str) -> bool:
        return self.chances.get(role, 0.0) > LIKELY


def read_pieces(text: str, known: Sequence[Span] = ()) -> list[Piece]:
    """A message's pieces, in order.

    Args:
        text: The message.
        known: Stretches that don't overlap, each of which is left as one piece and isn't read.
    """
    pieces: list[Piece] = []
    previous_end = 0
    for start, end, kind in _spans(text, known):
        breaks = text.count("\n", previous_end, start) if pieces else 2
        piece = Piece(start, end, text[start:end], breaks, kind)
        if kind == "text":
            _read(piece)
        if breaks and len(pieces) > 1 and _is_apps_label(pieces[-2], pieces[-1]):
            pieces[-1].kind = pieces[-1].announces = "documents"
        pieces.append(piece)
        previous_end = end
    return pieces


def cut(text: str, start: int, end: int) -> Iterator[Span]:
    """The spans of the pieces of `text[start:end]`, without the white space between them."""
    edges = []
    for match in _CUT.finditer(text, start, end):
        if match["alone"]:
            edges.append(match.start())
        edges.append(match.end())
    for edge in [*edges, end]:
        part = text[start:edge]
        if part.strip():
            yield edge - len(part.lstrip()), start + len(part.rstrip())
        start = edge


def _spans(text: str, known: Sequence[Span]) -> Iterator[tuple[int, int, str]]:
    position = 0
    for known_start, known_end in [*sorted(known), (len(text), len(text))]:
        for start, end in cut(text, position, known_start):
            yield start, end, "text"
        if known_end > known_start:
            yield known_start, known_end, "known"
        position = known_end


def _read(piece: Piece) -> None:
    text = piece.text
    names = NAME.findall(text)
    tag = TAG.fullmatch(text)
    if FENCE.fullmatch(text) or (not names and "|" not in text) or text.startswith(("</", "[/")):
        piece.kind = "markup"
        return
    leads_in = text.rstrip("*").endswith((":", "："))
    decorated = (text[0] in "#*=-_[" and not LIST_MARK.match(text)) or text.isupper()
    if tag:
        piece.announces = _label(NAME.findall(tag[1]))
    elif len(names) <= LONGEST_LABEL and (leads_in or decorated) and text[-1] not in "?." and text[0] != "|":
        piece.announces = _label(names)
    if piece.announces:
        piece.kind = piece.announces
    elif tag:
        piece.kind = "markup"
    else:
        piece.chances = classify("role", text.strip("\"'"))
        if leads_in and piece.is_likely("instruction"):
            piece.announces = _label(names[-LEAD_IN_WORDS:]) or "something"


def _is_apps_label(before: Piece, piece: Piece) -> bool:
    """Whether a piece that ends its line is a name for the documents that the label model doesn't know."""
    is_label = piece.breaks > 1 and piece.text.endswith(":") and len(piece.text.split()) <= LEAD_IN_WORDS
    return is_label and piece.kind == "text" and before.is_likely("instruction") and not before.announces


def _label(names: Sequence[str]) -> str:
    """What a label stands before, or nothing if it is ordinary text."""
    for kind, chance in classify("label", " ".join(names).lower()).items():
        if chance > SURE_LABEL and kind != "plain":
            return kind
    return ""
