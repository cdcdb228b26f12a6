"""Cutting text into sentences and words, by offset."""

import re
import unicodedata
from collections.abc import Iterator

from groundrule.markdown import HEADING, TABLE_ROW, Block, document_title, read_blocks

Span = tuple[int, int]

LONGEST_SENTENCE = 600
QUESTION_MARKS = ("?", "？", "؟")
_STEM_LENGTH = 6
_ENGLISH_SHARE = 0.2
_LEAD_IN_INDENT = -1  # the sentence that introduces a list is outside all of its items

_TABLE_SEPARATOR = re.compile(r"[ \t|:]*-[-|: \t]*")
_NAMES_LANGUAGE = re.compile(r"(?:```+|~~~+) ?(?!te?xt|markdown|md)[\w{]")
# Abbreviations of the office that sentencex lacks. The first stand before a word, and the others may end a sentence.
_LEADS_ON = re.compile(r"\b(?:acct|approx|attn|excl|govt|incl|intl|mgmt|mgr|misc|natl|pymt|std)\.\W*\Z", re.IGNORECASE)
_MAY_END = re.compile(
    r"\b(?:amt|apt|ch|chap|div|est|exh|hrs?|max|mins?|para|pkg|qty|regs?|req|resp|rm|sect|stat|ste|supp"
    r"|tel|vol|wks?|yrs?|mon|tues|thurs)\.\W*\Z",
    re.IGNORECASE,
)
_OPENS_SENTENCE = re.compile(r"\W*[^\W\da-z]")
_LONGEST_ABBREVIATION = 12  # characters, with the marks after it

CJK = "\u3040-\u30ff\u3400-\u9fff"
# A number keeps its separators. Each ideograph stands alone, as those scripts don't mark word ends.
WORD = re.compile(rf"[{CJK}]|\d+(?:[.,]\d+)*|(?:[^\W\d_{CJK}][\u0300-\u036f]*)+")

_FUNCTION_WORDS = (
    "a about after all also am an and any are as at be been before being both but by can could "
    "did do does each for from had has have he her here him his how i if in into is it its may me "
    "more most must my no not of on one only or other our out s shall she should so some such t "
    "than that the their them then there these they this those to up us was we were what when "
    "where which while who whom whose why will with would yes you your"
)
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


def phrasing(source: str) -> re.Pattern[str]:
    """A pattern for words as people type them: in any case, and with either apostrophe."""
    return re.compile(source.replace("'", "['’]"), re.IGNORECASE)


def blocks(text: str) -> Iterator[Span]:
    """Paragraphs, headings, list items, table rows and fenced code."""
    for block in read_blocks(text):
        yield block.start, block.end


def sections(text: str, title: str = "") -> Iterator[tuple[str, Block]]:
    """Each block that isn't a heading, with the path of the headings above it."""
    headings = {0: title or document_title(text)}  # by level, outermost first
    for block in read_blocks(text):
        if block.kind != "heading":
            yield _heading_path(headings), block
            continue
        while max(headings) >= block.level:
            headings.popitem()
        headings[block.level] = block.title


def _heading_path(headings: dict[int, str]) -> str:
    names = []
    for name in headings.values():
        if name and name not in names:
            names.append(name)
    return " > ".join(names)


def sentences(text: str) -> list[Span]:
    """Every sentence, in order. Together they hold all of the text but its white space."""
    spans: list[Span] = []
    for block in blocks(text):
        spans.extend(block_sentences(text, block))
    return spans


def block_sentences(text: str, block: Span) -> Iterator[Span]:
    """The sentences of one block. One longer than `LONGEST_SENTENCE` comes in pieces."""
    start = block[0]
    for end in _sentence_ends(text, block):
        while end - start > LONGEST_SENTENCE:
            cut = _cut_in_long_sentence(text, start)
            yield from _trimmed(text, start, cut)
            start = cut
        yield from _trimmed(text, start, end)
        start = end


def _sentence_ends(text: str, block: Span) -> list[int]:
    import sentencex  # imported late, so that decoding needs only torch and transformers

    start, end = block
    if HEADING.match(text, start) or TABLE_ROW.match(text, start) or _NAMES_LANGUAGE.match(text, start):
        return [end]
    unwrapped = re.sub(r"[\r\n]", " ", text[start:end])
    boundaries = sentencex.get_sentence_boundaries("en", unwrapped)
    ends = []
    for boundary in boundaries[:-1]:
        if not _is_abbreviation(unwrapped, boundary["end_index"]):
            ends.append(start + boundary["end_index"])
    ends.append(end)
    return ends


def _is_abbreviation(text: str, end: int) -> bool:
    """Whether the full stop before `end` belongs to a word, as in "approx. 5 days", and ends no sentence."""
    start = max(end - _LONGEST_ABBREVIATION, 0)
    if _LEADS_ON.search(text, start, end):
        return True
    return bool(_MAY_END.search(text, start, end)) and not _OPENS_SENTENCE.match(text, end)


def _cut_in_long_sentence(text: str, start: int) -> int:
    """After a line end, a semicolon or a space, in the second half of the length allowed."""
    earliest = start + LONGEST_SENTENCE // 2
    latest = start + LONGEST_SENTENCE
    for separator in ("\n", "; ", " "):
        position = text.rfind(separator, earliest, latest)
        if position >= 0:
            return position + 1
    return latest


def with_openers(text: str, title: str = "") -> Iterator[tuple[str, Block, tuple[Span, ...]]]:
    """Each block with its heading and the sentences that open it.

    A list item is opened by the sentence that introduces the list, and by the items that it is
    nested in. A table row is opened by the table's header.
    """
    list_openers: dict[int, Span] = {}  # by indentation, outermost first
    table_header: tuple[Span, ...] = ()
    section = title
    previous = Block("paragraph", 0, 0)
    for heading, block in sections(text, title):
        span = (block.start, block.end)
        if heading != section:
            section = heading
            list_openers = {}
            table_header = ()

        if block.kind == "row":
            list_openers = {}
            if _TABLE_SEPARATOR.fullmatch(text, *span) and not table_header and previous.kind == "row":
                table_header = tuple(sentences_with_words(text, (previous.start, previous.end))[:1])
            yield heading, block, table_header
        elif block.kind == "item":
            table_header = ()
            indent = block.start - text.rfind("\n", 0, block.start) - 1
            while list_openers and max(list_openers) >= indent:
                list_openers.popitem()
            yield heading, block, tuple(list_openers.values())
            spans = sentences_with_words(text, span)
            if spans:
                list_openers[indent] = spans[-1]
        else:
            list_openers = {}
            table_header = ()
            yield heading, block, ()
            if text[block.start : block.end].rstrip("*_").endswith((":", "：")):
                spans = sentences_with_words(text, span)
                if spans:
                    list_openers[_LEAD_IN_INDENT] = spans[-1]
        previous = block


def sentences_with_words(text: str, block: Span) -> list[Span]:
    """The sentences of one block, without those that are only punctuation."""
    return [span for span in block_sentences(text, block) if WORD.search(text, *span)]


def looks_english(text: str) -> bool:
    """Bare keywords don't, since they have no function words."""
    said = words(text)
    return sum(word in FUNCTION_WORDS for word in said) > _ENGLISH_SHARE * len(said)


def has_question_mark(text: str) -> bool:
    return any(mark in text for mark in QUESTION_MARKS)


def fold(word: str) -> str:
    """A word without its case, accents or thousands separators."""
    if not word.isascii():
        decomposed = unicodedata.normalize("NFKD", word)
        word = re.sub("[\u0300-\u036f]", "", decomposed)
    return word.casefold().replace(",", "")


def words(text: str) -> list[str]:
    """The words and numbers of a text, in order and folded."""
    return [fold(word) for word in WORD.findall(text)]


def content_words(text: str) -> set[str]:
    """The folded words of a text, without function words such as "the"."""
    return set(words(text)) - FUNCTION_WORDS


def stems(text: str) -> set[str]:
    """Content words, cut short so that their inflections agree."""
    found = set()
    for word in content_words(text):
        if word.isalpha():
            found.add(word.removesuffix("s")[:_STEM_LENGTH])
        else:
            found.add(word)
    return found


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    """The span without the white space around it, or nothing if it is blank."""
    piece = text[start:end]
    if piece.strip():
        leading_space = len(piece) - len(piece.lstrip())
        yield start + leading_space, start + len(piece.rstrip())
