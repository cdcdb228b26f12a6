"""Finding the question and the documents among a message's pieces.

Each piece gains or loses by how much it reads like what is sought, each edge by the syntax there, and the run of pieces
with the highest total wins. All the numbers are log-odds, set on benchmarks/prompts/tune.yaml.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from groundrule.chains.flattened.pieces import FENCE, QUOTED_QUESTION, TAG, Piece
from groundrule.classifiers import LIKELY, classify

MOST_GAIN = 3.0
MOST_LOSS = 5.0
GAIN_A_BYTE = 0.1  # a few words are weak evidence of a document, however they read
SLIGHT_GAIN = 0.25
DOCUMENT_MARGIN = 0.5  # so that a doubtful paragraph at the edge stays in the template
LINE_CUT = 1.5  # the cost of an edge inside a paragraph
SENTENCE_CUT = 3.5  # and inside a line
LABEL_GAIN = 5.0
LEAD_IN_GAIN = 2.0
KNOWN_GAIN = 20.0
SURE = 2.0
BURIED_LOSS = 8.0  # the most that a question loses for having documents on both sides
ANSWERED_LOSS = 12.0
LEAST_QUESTION_SCORE = -3.0
LEAST_REGION_SCORE = 1.5
LEAST_UNLABELLED_SCORE = 3.25  # more than one sentence, since a lone fact in a system prompt is part of the persona
LEAST_UNLABELLED_SHARE = 0.5  # of a system prompt


@dataclass(frozen=True)
class Run:
    """`pieces[first:stop]`, and its total."""

    first: int
    stop: int
    score: float


def find_question(pieces: Sequence[Piece]) -> Run | None:
    """The run that reads most like the asker's words, if any does.

    Args:
        pieces: A message's pieces. Known ones are documents.
    """
    gains, starts = [], []
    label = ""
    for at, (piece, buried) in enumerate(zip(pieces, _buried(pieces), strict=True)):
        announced = pieces[at - 1].announces if at else ""
        if piece.kind != "text" or (piece.breaks and not announced):
            label = piece.kind
        start = -_cut(pieces, at)
        gain = _clip(piece.odds("asker"))
        if label in ("question", "speaker") and announced:
            start += LABEL_GAIN
            gain = max(gain, SLIGHT_GAIN)
        elif label in ("question", "speaker") and piece.odds("instruction") < SURE:
            gain = max(gain, SLIGHT_GAIN)
        elif announced == "question":
            start += LEAD_IN_GAIN
        elif _heads_lines(pieces, at):
            gain = -inf
        gains.append(gain - buried if piece.kind == "text" else -inf)
        starts.append(start)
    run = _best_run(pieces, gains, starts)
    return run if run and run.score > LEAST_QUESTION_SCORE else None


def _heads_lines(pieces: Sequence[Piece], at: int) -> bool:
    """Whether a piece is an unpunctuated line with more below it, as a title or a table's header is."""
    if at + 1 == len(pieces) or not pieces[at].text[-1].isalnum():
        return False
    below = pieces[at + 1]
    return at > 0 and below.breaks == 1 and below.kind == "text" and not below.is_likely("instruction")


def widen_question(pieces: Sequence[Piece], run: Run) -> Run:
    """A question with the sentences beside it that aren't the app's, once the documents are known to be elsewhere.

    Args:
        pieces: A message's pieces. If all are plain text, the question may take in other lines.
        run: The question.
    """
    one_line = any(piece.kind != "text" for piece in pieces)

    def joins(at: int, cut: int) -> bool:
        piece = pieces[at]
        if piece.kind != "text" or piece.announces or piece.is_likely("instruction"):
            return False
        return not (one_line and pieces[cut].breaks)

    first, stop = run.first, run.stop
    for at in range(max(first, 1), stop):
        if QUOTED_QUESTION.fullmatch(pieces[at].text) and pieces[at - 1].is_likely("instruction"):
            return Run(at, at + 1, run.score)
    while first > 0 and joins(first - 1, first):
        first -= 1
    while stop < len(pieces) and joins(stop, stop):
        stop += 1
    return Run(first, stop, run.score)


def find_region(pieces: Sequence[Piece]) -> Run | None:
    """The run that reads most like documents, if any does.

    Args:
        pieces: A message's pieces. Known ones are documents, and the question's are of the kind "asked".
    """
    gains = _document_gains(pieces)
    starts = [-_cut(pieces, at) for at in range(len(pieces))]
    for at, piece in enumerate(pieces[:-1]):
        if piece.announces == "documents":
            # Only the first such label is the app's. Later ones are the documents' own.
            gains[at] = min(gains[at], -LABEL_GAIN)
            starts[at + 1] += LABEL_GAIN
            _trust_line(pieces, gains, at + 1)
            break
    run = _best_run(pieces, gains, starts)
    return _balanced(pieces, run) if run and run.score > LEAST_REGION_SCORE else None


def is_marked(pieces: Sequence[Piece], run: Run) -> bool:
    """Whether the caller, a label or the markup before it says that a run is documents.

    Args:
        pieces: A message's pieces.
        run: What `find_region` found there.
    """
    for piece in pieces[: run.stop]:
        if piece.kind in ("known", "item", "source") or piece.announces == "documents":
            return True
    before = pieces[run.first - 1]
    # A fence that names a language holds the asker's code.
    return run.first > 0 and before.kind == "markup" and not before.text[-1].isalnum()


def stands_out(pieces: Sequence[Piece], run: Run) -> bool:
    """Whether an unmarked run in a system prompt is more than some rules or facts that read like documents.

    Args:
        pieces: The system prompt's pieces.
        run: What `find_region` found there.
    """
    length = pieces[run.stop - 1].end - pieces[run.first].start
    if run.score < LEAST_UNLABELLED_SCORE or length < pieces[-1].end * LEAST_UNLABELLED_SHARE:
        return False
    return asks_for_answer(pieces[: run.first]) or not (_cut(pieces, run.first) or _cut(pieces, run.stop))


def asks_for_answer(pieces: Sequence[Piece]) -> bool:
    """Whether any of these is an app's instruction to answer, or its label for the question."""
    for piece in pieces:
        if piece.announces == "question":
            return True
        if piece.is_likely("instruction") and classify("purpose", piece.text)["answer"] > LIKELY:
            return True
    return False


def _trust_line(pieces: Sequence[Piece], gains: list[float], first: int) -> None:
    """Take the line after the documents' label for a document, even in the imperative, unless it surely isn't."""
    for at in range(first, len(pieces)):
        piece = pieces[at]
        if piece.kind != "text" or (piece.breaks and at > first):
            break
        if max(piece.odds("instruction"), piece.odds("asker")) < SURE:
            gains[at] = max(gains[at], SLIGHT_GAIN)


def _document_gains(pieces: Sequence[Piece]) -> list[float]:
    gains = []
    section = ""  # the label that holds until its paragraph ends
    enclosure = ""  # the markup that would close the open tag or fence
    readings, instructions = _in_paragraphs(pieces)
    for at, piece in enumerate(pieces):
        if piece.breaks > 1 and not pieces[at - 1].announces:
            section = ""
        if piece.kind in ("app", "speaker", "documents", "item", "source"):
            section = piece.kind
        tag = TAG.fullmatch(piece.text)
        if piece.text == enclosure:
            enclosure = ""
        elif not enclosure and tag and piece.kind in ("documents", "item"):
            enclosure = f"</{tag[1]}>"
        elif not enclosure and FENCE.fullmatch(piece.text):
            enclosure = piece.text[:3]

        names_document = piece.kind in ("item", "source") or (section == "source" and not piece.breaks)
        gain = readings[at]
        if piece.kind == "asked":
            gain = -inf
        elif piece.kind == "known":
            gain = KNOWN_GAIN
        elif names_document or (enclosure.startswith("</") and piece.kind == "text"):
            gain = max(gain, SLIGHT_GAIN)
        elif enclosure and not piece.is_likely("instruction"):
            gain = max(gain, 0.0)
        elif section in ("app", "speaker"):
            gain = -MOST_LOSS
        elif piece.kind != "text":
            gain = 0.0
        elif piece.is_likely("asker") and piece.text.endswith(("?", "？")):
            gain = 0.0  # a document's own question
        elif at in instructions and not enclosure:
            gain = -inf
        gains.append(gain)
    return gains


def _reads_as_document(piece: Piece) -> float:
    most = min(MOST_GAIN, GAIN_A_BYTE * len(piece.text.encode(errors="replace")))
    return min(_clip(piece.odds("document") - DOCUMENT_MARGIN), most)


def _in_paragraphs(pieces: Sequence[Piece]) -> tuple[list[float], set[int]]:
    """Each piece's gain in the light of its paragraph, and the sure instructions that no document's paragraph holds."""
    gains = [_reads_as_document(piece) for piece in pieces]
    instructions = set()
    for paragraph in _groups(pieces, breaks=2):
        is_document = sum(gains[at] for at in paragraph if pieces[at].kind == "text") > 0
        for at in paragraph:
            if is_document and pieces[at].is_likely("asker"):
                gains[at] = 0.0
            elif not is_document and pieces[at].odds("instruction") > SURE:
                instructions.add(at)
    for line in _groups(pieces, breaks=1):
        if _answered(pieces, line[-1]) and instructions.isdisjoint(line):
            gains[line.start : line.stop] = [0.0] * len(line)  # a document's own question
        elif not instructions.isdisjoint(line):
            gains[line.start : line.stop] = [min(gains[at], -SLIGHT_GAIN) for at in line]
    return gains, instructions


def _groups(pieces: Sequence[Piece], breaks: int) -> list[range]:
    """The pieces in groups, each of which starts at a label, at markup, or after so many line breaks."""
    firsts = [at for at, piece in enumerate(pieces) if piece.breaks >= breaks or piece.kind != "text"]
    return [range(first, stop) for first, stop in pairwise([*firsts, len(pieces)])]


def _buried(pieces: Sequence[Piece]) -> list[float]:
    """What each piece loses as a question, by the documents on its emptier side or as part of an earlier exchange."""
    lines = _groups(pieces, breaks=1)
    weights = []
    for line in lines:
        if pieces[line[0]].kind == "known":
            weights.append(MOST_GAIN)
        else:
            weights.append(sum(max(_reads_as_document(pieces[at]), 0) for at in line))
    losses = []
    before, after = 0.0, sum(weights)
    for line, weight in zip(lines, weights, strict=True):
        after -= weight
        loss = min(before, after, BURIED_LOSS)
        if pieces[line[0]].kind == "answer" or _answered(pieces, line[-1]):
            loss = ANSWERED_LOSS
        losses += [loss] * len(line)
        before += weight
    return losses


def _answered(pieces: Sequence[Piece], at: int) -> bool:
    """Whether a reply follows, as in an FAQ or a chat's history. A bare cue such as "Answer:" is none."""
    if at + 2 >= len(pieces) or pieces[at + 1].kind not in ("answer", "speaker"):
        return False
    reply = pieces[at + 2]
    return reply.kind == "text" and reply.breaks < 2 and reply.odds("instruction") < SURE


def _cut(pieces: Sequence[Piece], at: int) -> float:
    """The cost of an edge before a piece."""
    if at == len(pieces) or pieces[at].breaks > 1:
        return 0.0
    before, after = pieces[at - 1], pieces[at]
    if before.announces or before.kind in ("markup", "asked") or after.kind not in ("text", "known"):
        return 0.0
    if not after.breaks and (QUOTED_QUESTION.match(before.text) or QUOTED_QUESTION.match(after.text)):
        return 0.0
    return LINE_CUT if after.breaks else SENTENCE_CUT


def _best_run(pieces: Sequence[Piece], gains: Sequence[float], starts: Sequence[float]) -> Run | None:
    """The run with the highest total. Of equals, the one that ends last, and then the longest."""
    best = None
    first, total = 0, -inf
    for at, gain in enumerate(gains):
        if starts[at] > total:
            first, total = at, starts[at]
        total += gain
        score = total - _cut(pieces, at + 1)
        if pieces[at].kind in ("text", "known") and score > -inf and (best is None or score >= best.score):
            best = Run(first, at + 1, score)
    return best


def _balanced(pieces: Sequence[Piece], run: Run) -> Run:
    """The run without the app's markup around it, but with both ends of each tag and fence that it holds."""
    first, stop = run.first, run.stop
    outer = ["markup", "documents", "end"]
    if not any(piece.kind == "answer" for piece in pieces[first:stop]):
        outer.append("question")  # Only an FAQ opens with such a label of its own.
    while pieces[first].kind in outer:
        first += 1
    opened = set()
    fences = 0
    for piece in pieces[first:stop]:
        tag = TAG.fullmatch(piece.text)
        if FENCE.fullmatch(piece.text):
            fences += 1
        elif tag and not piece.text.startswith("</"):
            opened.add(f"</{tag[1]}>")
    if fences % 2 and stop < len(pieces) and FENCE.fullmatch(pieces[stop].text):
        stop += 1
    elif fences % 2 and first and FENCE.fullmatch(pieces[first - 1].text):
        first -= 1
    while stop < len(pieces) and pieces[stop].text in opened:
        stop += 1
    return Run(first, stop, run.score)


def _clip(odds: float) -> float:
    return max(-MOST_LOSS, min(odds, MOST_GAIN))
