"""Cutting text into sentences and words, by offset."""

import re
import unicodedata
from collections.abc import Iterator

Span = tuple[int, int]

LONGEST_SENTENCE = 600

HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.{0,200}?)[ \t#]*(?=[\r\n]|\Z)")
LIST_MARK = re.compile(r"[ \t]*(?:[-*+•]|\d{1,3}[.)-])[ \t]+")
TABLE_ROW = re.compile(r"[ \t]*\|")
_RULE = re.compile(r"[ \t|:]*-[-|: \t]*")

CJK = "\u3040-\u30ff\u3400-\u9fff"
# A number keeps its separators, and each ideograph stands alone, since those scripts don't mark word ends.
WORD = re.compile(rf"[{CJK}]|\d+(?:[.,]\d+)*|(?:[^\W\d_{CJK}][\u0300-\u036f]*)+")

_FUNCTION_WORDS = (
    "a about after all also am an and any are as at be been before being both but by can could did do does each for "
    "from had has have he her here him his how i if in into is it its may me more most must my no not of on one only "
    "or other our out s shall she should so some such t than that the their them then there these they this those to "
    "up us was we were what when where which while who whom whose why will with would yes you your"
)
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


def phrasing(source: str) -> re.Pattern[str]:
    """A pattern for words as people type them: in any case, and with either apostrophe."""
    return re.compile(source.replace("'", "['’]"), re.IGNORECASE)


def blocks(text: str) -> Iterator[Span]:
    """Paragraphs, headings, list items and table rows. A line that only wraps stays with the line before it."""
    start = end = 0
    joinable = False
    for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n|\Z)", text):
        alone = not line[0].strip() or HEADING.match(line[0]) or TABLE_ROW.match(line[0])
        if alone or not joinable or LIST_MARK.match(line[0]):
            yield from _trimmed(text, start, end)
            start = line.start()
        end, joinable = line.end(), not alone
    yield from _trimmed(text, start, end)


def sections(text: str, title: str = "") -> Iterator[tuple[str, Span]]:
    """Each block that isn't a heading, with the path of the headings above it."""
    above = {0: title}
    for block in blocks(text):
        if heading := HEADING.match(text, *block):
            level = len(heading[1])
            above = {depth: name for depth, name in above.items() if depth < level} | {level: heading[2]}
        else:
            yield " > ".join(dict.fromkeys(filter(None, above.values()))), block


def sentences(text: str) -> list[Span]:
    """Every sentence, in order. Together they hold all of the text but its white space."""
    return [span for block in blocks(text) for span in block_sentences(text, block)]


def block_sentences(text: str, block: Span) -> Iterator[Span]:
    import sentencex  # imported late, so that decoding needs only torch and transformers

    start, end = block
    if HEADING.match(text, start) or TABLE_ROW.match(text, start):
        cuts = [end]
    else:
        found = sentencex.get_sentence_boundaries("en", re.sub(r"[\r\n]", " ", text[start:end]))
        cuts = [start + boundary["end_index"] for boundary in found[:-1]] + [end]
    for cut in cuts:
        while cut - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            gaps = (text.rfind(gap, start + LONGEST_SENTENCE // 2, limit) + 1 for gap in ("\n", "; ", " "))
            middle = next(filter(None, gaps), limit)
            yield from _trimmed(text, start, middle)
            start = middle
        yield from _trimmed(text, start, cut)
        start = cut


def with_openers(text: str, title: str = "") -> Iterator[tuple[str, Span, tuple[Span, ...]]]:
    """Each block under its heading, with the sentences that open it: a lead-in and outer items, or a table's header."""
    above: list[tuple[int, Span]] = []  # by indentation, with -1 for a lead-in
    header: tuple[Span, ...] = ()
    section, before = title, (0, 0)
    for heading, block in sections(text, title):
        start, end = block
        if heading != section:
            section, above, header = heading, [], ()
        if TABLE_ROW.match(text, start):
            if _RULE.fullmatch(text, start, end) and TABLE_ROW.match(text, before[0]) and not header:
                header = _worded(text, before)[:1]
            above = []
            yield heading, block, header
        elif LIST_MARK.match(text, start):
            indent = start - text.rfind("\n", 0, start) - 1
            above, header = [(depth, span) for depth, span in above if depth < indent], ()
            yield heading, block, tuple(span for _, span in above)
            above += [(indent, span) for span in _worded(text, block)[-1:]]
        else:
            yield heading, block, ()
            opens = text[start:end].rstrip("*_").endswith((":", "："))
            above, header = [(-1, span) for span in _worded(text, block)[-1:]] if opens else [], ()
        before = block


def _worded(text: str, block: Span) -> tuple[Span, ...]:
    return tuple(span for span in block_sentences(text, block) if WORD.search(text, *span))


def without_thinking(text: str) -> str:
    """A reply less its reasoning, whose opening tag some templates leave in the prompt."""
    return text.rpartition("</think>")[2].partition("<think>")[0].strip()


def fold(word: str) -> str:
    """A word without its case, accents or thousands separators."""
    plain = word if word.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word))
    return plain.casefold().replace(",", "")


def words(text: str) -> list[str]:
    return [fold(word) for word in WORD.findall(text)]


def content_words(text: str) -> set[str]:
    return set(words(text)) - FUNCTION_WORDS


def stems(text: str) -> set[str]:
    """Content words, cut short so that their inflections agree."""
    return {word.removesuffix("s")[:6] if word.isalpha() else word for word in content_words(text)}


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    piece = text[start:end]
    if piece.strip():
        yield start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
