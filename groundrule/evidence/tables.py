"""Whether a model would see only some of a table's rows, and so must not total, count or rank them."""

import re
from collections.abc import Sequence

from groundrule.evidence.selection import Selection
from groundrule.evidence.units import split_units
from groundrule.markdown import TABLE_ROW
from groundrule.types import Passage

_SHEETS = (".csv", ".tsv", ".xls", ".xlsx")
_HEADING_MARKUP = 8  # characters around the headings that may stand above a document's first chunk
_HEADER = re.compile(r"[^\n]*\n[ \t|:]*-{3}")


def is_part_of_table(selection: Selection, passages: Sequence[Passage]) -> bool:
    """Whether the best evidence is in a table, of which the search or the selection left some out."""
    best = selection.best
    if best is None:
        return False
    chunks = [passage for passage in dict.fromkeys(passages) if passage.source == best.passage.source]
    kept = {(sentence.passage, sentence.start) for sentence in selection.evidence}
    units = split_units(chunks)
    whole = next(unit.whole for unit in units if (best.passage, best.start) in unit.places)
    pieces = [unit for unit in units if unit.whole == whole]

    has_rows = any(TABLE_ROW.match(sentence.text) for unit in pieces for sentence in unit.sentences)
    if not has_rows and not _is_sheet(best.passage):
        return False
    return any(not unit.places <= kept for unit in pieces) or _misses_rows(chunks)


def _misses_rows(chunks: Sequence[Passage]) -> bool:
    """Whether a chunk begins among rows, without the chunk before it."""
    for at, chunk in enumerate(sorted(chunks, key=lambda passage: passage.start)):
        among_rows = _is_sheet(chunk) or (TABLE_ROW.match(chunk.text) and not _HEADER.match(chunk.text))
        opens_document = at == 0 and chunk.start <= len(chunk.heading) + _HEADING_MARKUP
        if among_rows and not opens_document and not any(map(chunk.follows, chunks)):
            return True
    return False


def _is_sheet(passage: Passage) -> bool:
    return passage.source.lower().endswith(_SHEETS)
