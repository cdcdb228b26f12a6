"""Tables whose columns are ruled. Their outer sides may be open, and their rows may have no rules."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from groundrule.retrieval.formats.document import Cell
from groundrule.retrieval.formats.pdf.cells import Slots, cell_of, group_rows, stacks_amounts
from groundrule.retrieval.formats.pdf.columns import is_prose
from groundrule.retrieval.formats.pdf.geometry import Line, Page, PlacedTable, Rule, Word, lines_of

_TOLERANCE = 3.0
_MOST_RULES = 1000  # in each direction; more is a drawing
_FEWEST_BANDS = 3  # for the rules to be those of the rows
_WRAPPED_PITCH = 1.45  # of the size of the type
_PROSE_LINES = 6

Slot = tuple[int, int]


def take_tables(page: Page) -> tuple[list[PlacedTable], list[Word]]:
    """The page's ruled tables, and the words outside them."""
    tables = []
    words = page.words
    for horizontals, verticals in _frames(page):
        grid = _Grid(horizontals, verticals)
        table = grid.read([word for word in words if grid.holds(word)])
        if table:
            tables.append(table)
            words = [word for word in words if not grid.holds(word)]
    return tables, words


def _frames(page: Page) -> Iterator[tuple[list[Rule], list[Rule]]]:
    """Each set of rules that touch, the smallest first."""
    if max(len(page.horizontals), len(page.verticals)) > _MOST_RULES:
        return
    frames: list[tuple[set[Rule], set[Rule]]] = []
    for vertical in page.verticals:
        crossed = {rule for rule in page.horizontals if _covers(rule, vertical.at) and _covers(vertical, rule.at)}
        joined = (crossed, {vertical})
        for frame in [frame for frame in frames if frame[0] & crossed]:
            frames.remove(frame)
            joined = (joined[0] | frame[0], joined[1] | frame[1])
        if crossed:
            frames.append(joined)
    for horizontals, verticals in sorted(frames, key=lambda frame: max(rule.end - rule.start for rule in frame[1])):
        yield sorted(horizontals), sorted(verticals)


def _covers(rule: Rule, position: float) -> bool:
    return rule.start - _TOLERANCE <= position <= rule.end + _TOLERANCE


def _edges(rules: Sequence[Rule], crossing: Sequence[Rule]) -> list[float]:
    """Where the rules are, and where those that cross them end."""
    ends = [min(rule.start for rule in crossing), max(rule.end for rule in crossing)]
    edges: list[float] = []
    for at in sorted([*ends, *(rule.at for rule in rules)]):
        if not edges or at - edges[-1] > _TOLERANCE:
            edges.append(at)
    return edges


class _Grid:
    def __init__(self, horizontals: Sequence[Rule], verticals: Sequence[Rule]) -> None:
        self._xs = _edges(verticals, horizontals)
        self._ys = _edges(horizontals, verticals)
        self._beside: dict[int, list[Rule]] = defaultdict(list)  # the rules on each column's left
        self._above: dict[int, list[Rule]] = defaultdict(list)
        for rule in verticals:
            self._beside[bisect(self._xs, rule.at) - 1].append(rule)
        for rule in horizontals:
            self._above[bisect(self._ys, rule.at) - 1].append(rule)

    def holds(self, word: Word) -> bool:
        return self._xs[0] < word.x < self._xs[-1] and self._ys[0] < word.y < self._ys[-1]

    def read(self, words: Sequence[Word]) -> PlacedTable | None:
        """None if the rules only frame some prose, or part fewer columns than the text has."""
        bands: list[list[Slots]] = []
        words_by_band = defaultdict(list)
        for word in words:
            words_by_band[bisect(self._ys, word.y) - 1].append(word)
        for at in range(len(self._ys) - 1):
            bands.append([self._slots(line) for line in lines_of(words_by_band[at])])
        lines = [line for band in bands for line in band]
        if len({column for line in lines for column in line}) < 2 or _is_no_table(bands):
            return None

        cells = self._cells(bands)
        columns = range(len(self._xs) - 1)
        rows = []
        for at, band in enumerate(bands):
            parts = self._rows_within(band, is_last=at == len(bands) - 1)
            if len(parts) == 1:
                rows.append([cells[at, column] for column in columns])
                continue
            for part in parts:
                rows.append([cell_of([each for line in part for each in line.get(column, ())]) for column in columns])
        order = min(word.order for word in words)
        return PlacedTable(rows, list(pairwise(self._xs)), self._ys[0], self._ys[-1], order)

    def _slots(self, line: Line) -> Slots:
        slots: Slots = defaultdict(list)
        for phrase in line.phrases:
            for _, words in groupby(phrase.words, key=self._last_rule_before):
                part = Line(words)
                slots[bisect(self._xs, part.words[0].x) - 1].append(part)
        return dict(slots)

    def _last_rule_before(self, word: Word) -> int:
        column = bisect(self._xs, word.x) - 1
        while column and not any(_covers(rule, word.y) for rule in self._beside[column]):
            column -= 1
        return column

    def _rows_within(self, band: Sequence[Slots], is_last: bool) -> list[list[Slots]]:
        if not band:
            return []
        labelled = [line for line in band if 0 in line]
        has_rows = any(stacks_amounts(upper, lower) for upper, lower in pairwise(labelled))
        if has_rows or (is_last and len(self._ys) <= _FEWEST_BANDS):
            return group_rows(band, is_boxed=True)
        return [list(band)]

    def _cells(self, bands: Sequence[Sequence[Slots]]) -> dict[Slot, Cell]:
        """Slots with no rule between them are one merged cell, unless each has a text of its own."""
        texts: dict[Slot, list[Line]] = defaultdict(list)
        for row, band in enumerate(bands):
            for line in band:
                for column, phrases in line.items():
                    texts[row, column] += phrases
        cells = {}
        for region in self._regions():
            phrases = [phrase for slot in region for phrase in texts[slot]]
            if _is_one_text(phrases):
                cells.update(dict.fromkeys(region, cell_of(phrases)))
            else:
                cells.update({slot: cell_of(texts[slot]) for slot in region})
        return cells

    def _regions(self) -> list[list[Slot]]:
        regions: list[list[Slot]] = []
        region_of: dict[Slot, list[Slot]] = {}
        for row, (top, bottom) in enumerate(pairwise(self._ys)):
            for column, (left, right) in enumerate(pairwise(self._xs)):
                if column and not any(_covers(rule, (top + bottom) / 2) for rule in self._beside[column]):
                    region = region_of[row, column - 1]
                elif row and not any(_covers(rule, (left + right) / 2) for rule in self._above[row]):
                    region = region_of[row - 1, column]
                else:
                    region = []
                    regions.append(region)
                region.append((row, column))
                region_of[row, column] = region
        return regions


def _is_one_text(phrases: Sequence[Line]) -> bool:
    baselines = sorted(phrase.baseline for phrase in phrases)
    size = phrases[0].size if phrases else 0
    return all(size / 2 < lower - upper < _WRAPPED_PITCH * size for upper, lower in pairwise(baselines))


def _is_no_table(bands: Sequence[Sequence[Slots]]) -> bool:
    lines = [line for band in bands for line in band]
    crowded = [line for line in lines if any(len(phrases) > 1 for phrases in line.values())]
    if len(crowded) > len(lines) / 2:
        return True
    divided = [band for band in bands if len({column for line in band for column in line}) > 1]
    prose = [line for line in lines if len(line) > 1 and all(is_prose(phrases[0]) for phrases in line.values())]
    return len(divided) < 2 and len(prose) >= _PROSE_LINES
