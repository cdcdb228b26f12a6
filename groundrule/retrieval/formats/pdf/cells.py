"""Joining a table's lines into rows, where no rule says which lines belong together."""

import statistics
from collections.abc import Sequence
from itertools import pairwise

from groundrule.retrieval.formats.document import Cell
from groundrule.retrieval.formats.headers import is_quantity
from groundrule.retrieval.formats.inline import clean
from groundrule.retrieval.formats.pdf.geometry import Line
from groundrule.retrieval.formats.pdf.wrapping import join_lines

# What one line of text has in each column. A phrase that spans columns is in each of them.
Slots = dict[int, list[Line]]

_WRAPPED_PITCH = 0.85  # of the distance between rows
_TIGHT_PITCH = 1.3  # of the size of the type
_WIDEST_LEADING = 1.6


def cell_of(phrases: Sequence[Line]) -> Cell:
    ordered = sorted(phrases, key=lambda phrase: (round(phrase.baseline), phrase.left))
    return Cell(join_lines([phrase.text for phrase in ordered]), all(phrase.is_bold for phrase in phrases))


def stacks_amounts(upper: Slots, lower: Slots) -> bool:
    """One cell doesn't hold an amount above another."""
    return any(_is_amount(upper[column]) and _is_amount(lower[column]) for column in upper.keys() & lower.keys())


def group_rows(lines: Sequence[Slots], rules: Sequence[float] = (), is_boxed: bool = False) -> list[list[Slots]]:
    """The lines of each row. `rules` are the heights of the horizontal ones. Lines that are boxed may be one row."""
    baselines = [first_phrase(line).baseline for line in lines]
    pitch = statistics.median_high([lower - upper for upper, lower in pairwise(baselines)] or [0])
    is_drawn_by_row = is_boxed or min(_orders(lines[-1])) > max(_orders(lines[0]))
    rows = [[lines[0]]]
    for line, (upper, lower) in zip(lines[1:], pairwise(baselines), strict=True):
        row = rows[-1]
        distance = lower - upper
        if any(upper < at < lower for at in rules) or any(stacks_amounts(earlier, line) for earlier in row):
            rows.append([line])
        elif (is_drawn_by_row and _is_drawn_within(line, row, distance)) or _wraps(line, row, distance, pitch):
            row.append(line)
        else:
            rows.append([line])
    return rows


def _is_drawn_within(line: Slots, row: Sequence[Slots], distance: float) -> bool:
    """Most programs finish one cell before they begin the next, and one row before the next."""
    if distance > _WIDEST_LEADING * first_phrase(line).size:
        return False
    return min(_orders(line)) < max(order for earlier in row for order in _orders(earlier))


def _wraps(line: Slots, row: Sequence[Slots], distance: float, pitch: float) -> bool:
    first = first_phrase(line)
    used = {column for earlier in row for column in earlier}
    if distance < first.size or (distance < _WRAPPED_PITCH * pitch and distance < _TIGHT_PITCH * first.size):
        return True
    runs_on = first.text[0].islower()
    if 0 in line:
        return runs_on and used == {0} and not first_phrase(row[-1]).text.endswith(":")
    has_amount = any(map(_is_amount, line.values()))
    return line.keys() <= used and not has_amount and runs_on


def _is_amount(phrases: Sequence[Line]) -> bool:
    return is_quantity(clean(" ".join(phrase.text for phrase in phrases)))


def first_phrase(line: Slots) -> Line:
    return line[min(line)][0]


def _orders(line: Slots) -> list[int]:
    return [phrase.words[0].order for phrases in line.values() for phrase in phrases]
