"""Cutting a page into its columns of prose, in the order in which the file draws them."""

from collections.abc import Sequence
from itertools import pairwise

from groundrule.retrieval.formats.pdf.geometry import Line, Word, lines_of

_PROSE_WORDS = 4
_PROSE_LETTERS = 0.6
_TALL_COLUMN = 4  # lines
_TALL_JUMP = 10  # of the size of the type


def split_columns(words: Sequence[Word]) -> list[list[Word]]:
    """A column begins where the text jumps up, to prose beside prose. A table's cells jump too, but are short."""
    runs = [list(words[:1])]
    for before, word in pairwise(words):
        if before.baseline - word.baseline > word.size / 2:
            runs.append([])
        runs[-1].append(word)

    columns = [list(runs[0])]
    for earlier, run in pairwise(runs):
        if _stand_side_by_side(earlier, run):
            columns.append([])
        columns[-1] += run
    return columns


def is_prose(line: Line) -> bool:
    letters = sum(map(str.isalpha, line.text))
    return len(line.words) >= _PROSE_WORDS and letters > _PROSE_LETTERS * len(line.text)


def _is_running_text(line: Line) -> bool:
    """A narrow column has few words on a line."""
    return is_prose(line) or (line.text[0].islower() and len(line.words) >= _PROSE_WORDS - 1)


def _stand_side_by_side(earlier: Sequence[Word], later: Sequence[Word]) -> bool:
    top = later[0].baseline - later[0].size / 2
    bottom = earlier[-1].baseline + earlier[-1].size / 2
    passed = lines_of(word for word in earlier if word.baseline > top)
    beside = lines_of(word for word in later if word.baseline < bottom)
    passed_prose = sum(map(_is_running_text, passed))
    beside_prose = sum(map(_is_running_text, beside))
    is_tall = bottom - top > _TALL_JUMP * later[0].size
    are_apart = max(line.right for line in passed) < min(line.left for line in beside)
    if is_tall and are_apart and max(passed_prose, beside_prose) >= _TALL_COLUMN:
        return True
    if passed_prose >= _TALL_COLUMN:
        return beside_prose > 0
    if beside[0].text[0].islower() and beside_prose and (is_tall or (len(passed) > 1 and passed_prose)):
        return True  # a sentence runs on
    return passed_prose > 1 and beside_prose > 1
