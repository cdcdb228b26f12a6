"""Tables that only the alignment of their text shows."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from groundrule.retrieval.formats.document import Cell
from groundrule.retrieval.formats.headers import filled, is_quantity
from groundrule.retrieval.formats.pdf.cells import Slots, cell_of, first_phrase, group_rows
from groundrule.retrieval.formats.pdf.columns import is_prose
from groundrule.retrieval.formats.pdf.geometry import LIST_NUMBER, Line, PlacedTable, Rule

_WIDEST_PITCH = 3.2  # of the size of the type
_TIGHT_PITCH = 1.3
_HEADER_LINES = 4
_MOST_LONE_LINES = 6
_PROSE_SHARE = 0.7
_BLANK_ROW = 1.4  # of the usual distance between rows
_RULE_INSET = 10.0
_ALIGNED_SHARE = 0.5
_SAME_EDGE = 1.5

Extent = tuple[float, float]


def find_tables(lines: Sequence[Line], rules: Sequence[Rule]) -> list[Line | PlacedTable]:
    """The lines, with a table in place of those that make one."""
    has_prose_font = any(not line.is_fixed_width for line in lines)
    found: list[Line | PlacedTable] = []
    at = 0
    while at < len(lines):
        end = _end_of_table(lines, at)
        block = lines[at:end]
        is_code = has_prose_font and all(line.is_fixed_width for line in block)
        if sum(map(_is_divided, block)) < 2 or is_code or _is_justified(block):
            found += block
        else:
            above = _take_lines_above(found, block)
            found += _read([*above, *block], rules)
        at = end
    return found


def _is_divided(line: Line) -> bool:
    if len(line.phrases) == 2 and LIST_NUMBER.fullmatch(line.phrases[0].text):  # a clause or a heading
        return not is_prose(line.phrases[1]) and not line.is_bold
    return len(line.phrases) > 1


def _is_justified(lines: Sequence[Line]) -> bool:
    """Lines of words that were stretched to one margin. In a table, only figures end flush."""
    divided = [line for line in lines if _is_divided(line)]
    ends = [line.right for line in divided]
    has_figures = any(is_quantity(line.phrases[-1].text) for line in divided)
    return max(ends) - min(ends) < _SAME_EDGE and not has_figures and any(line.text[0].islower() for line in divided)


def _is_near(upper: Line, lower: Line, pitch: float = _WIDEST_PITCH) -> bool:
    return lower.baseline - upper.baseline < pitch * max(upper.size, lower.size)


def _end_of_table(lines: Sequence[Line], start: int) -> int:
    """A line of one phrase belongs if it keeps to one side of the first gutter, and more of the table follows."""
    if not _is_divided(lines[start]):
        return start + 1
    end = start + 1
    divided = lines[start]
    left = divided.left
    for at in range(start + 1, len(lines)):
        line = lines[at]
        if not _is_near(lines[at - 1], line) or at - end >= _MOST_LONE_LINES:
            break
        if _is_divided(line):
            divided = line
            left = min(left, line.left)
            end = at + 1
            continue
        gutter = divided.phrases[1].left
        if line.left < min(left + line.size * 2, divided.phrases[0].right) and line.right > gutter:
            break
        if end == at and (line.left >= gutter - 1 or _is_near(lines[at - 1], line, _TIGHT_PITCH)):
            end = at + 1
    return end


def _overlap(extent: Extent, phrases: Sequence[Line]) -> bool:
    return any(phrase.left < extent[1] and extent[0] < phrase.right for phrase in phrases)


def _take_lines_above(found: list[Line | PlacedTable], block: Sequence[Line]) -> list[Line]:
    """The upper lines of a header, which lie right of the first column."""
    left = min(line.left for line in block)
    first_column = min(line.phrases[0].right for line in block if line.left < left + line.size)
    taken = [block[0]]
    while found and len(taken) <= _HEADER_LINES:
        line = found[-1]
        if not isinstance(line, Line) or line.left < first_column or line.size > block[0].size + 1:
            break
        if not _is_near(line, taken[0]) or (is_prose(line) and line.text.endswith((".", ":"))):
            break
        taken.insert(0, line)
        found.pop()
    return taken[:-1]


def _read(lines: Sequence[Line], rules: Sequence[Rule]) -> Sequence[Line | PlacedTable]:
    columns = _columns(lines)
    slotted = [_slots(line, columns) for line in lines]
    aligned = [at for at, line in enumerate(slotted) if len(line) > 1 and not _spanning(line)]
    if not aligned:
        return lines
    prose = [at for at in range(aligned[0], len(lines)) if any(map(is_prose, _spanning(slotted[at])))]
    if prose and prose[-1] >= _HEADER_LINES:
        return _read_between(lines, prose, rules)
    if len(aligned) < max(2, _ALIGNED_SHARE * sum(map(_is_divided, lines))):
        return lines
    if _is_by_chance([slotted[at] for at in aligned]):
        return lines
    if _is_prose_in_columns(slotted, len(columns)):
        by_column = [phrase for at in range(len(columns)) for line in slotted for phrase in line.get(at, ())]
        return list(dict.fromkeys(by_column))

    rows = _rows(slotted, columns, rules)
    if sum(len(filled(row)) > 1 for row in rows) < 2:
        return lines
    order = min(word.order for word in lines[0].words)
    return [PlacedTable(rows, columns, lines[0].baseline, lines[-1].baseline, order)]


def _rows(lines: Sequence[Slots], columns: Sequence[Extent], rules: Sequence[Rule]) -> list[list[Cell]]:
    """A wide gap becomes an empty row, since another table may begin there."""
    left, right = columns[0][0] + _RULE_INSET, columns[-1][1] - _RULE_INSET
    groups = group_rows(lines, [rule.at for rule in rules if rule.start < left and rule.end > right])
    gaps = [first_phrase(lower[0]).baseline - first_phrase(upper[-1]).baseline for upper, lower in pairwise(groups)]
    widest_gap = _BLANK_ROW * statistics.median(gaps or [0])
    rows: list[list[Cell]] = []
    for group, gap in zip(groups, [0, *gaps], strict=True):
        if gap > widest_gap:
            rows.append([])
        cells: dict[tuple[Line, ...], Cell] = {}
        row = []
        for at in range(len(columns)):
            phrases = tuple(phrase for line in group for phrase in line.get(at, ()))
            row.append(cells.setdefault(phrases, cell_of(phrases)))
        rows.append(row)
    return rows


def _read_between(lines: Sequence[Line], prose: Sequence[int], rules: Sequence[Rule]) -> list[Line | PlacedTable]:
    """Prose that runs across the columns is no part of a table."""
    found: list[Line | PlacedTable] = []
    for start, end in pairwise([-1, *prose, len(lines)]):
        found += find_tables(lines[start + 1 : end], rules)
        found += lines[end : end + 1]
    return found


def _spanning(line: Slots) -> list[Line]:
    counts = Counter(phrase for phrases in line.values() for phrase in phrases)
    return [phrase for phrase, count in counts.items() if count > 1]


def _is_by_chance(lines: Sequence[Slots]) -> bool:
    """Wide spaces in prose may fall below each other, but the words after them don't line up as cells do."""
    if not any(is_prose(phrases[0]) for line in lines for phrases in line.values()):
        return False
    for upper, lower in pairwise(lines):
        for at in (upper.keys() & lower.keys()) - {min(upper), min(lower)}:
            own, other = upper[at][0], lower[at][0]
            shifts = (own.left - other.left, own.right - other.right)
            ends_alike = abs(shifts[1]) < _SAME_EDGE and not is_prose(own)
            if ends_alike or abs(shifts[0]) < _SAME_EDGE or abs(sum(shifts)) < _SAME_EDGE:
                return False
    return True


def _columns(lines: Sequence[Line]) -> list[Extent]:
    """The fullest and lowest lines set the columns. A phrase over two of them spans both, and widens neither."""
    columns: list[Extent] = []
    for line in sorted(lines, key=lambda line: (-len(line.phrases), -line.baseline)):
        for phrase in line.phrases:
            touched = [column for column in columns if _overlap(column, [phrase])]
            if len(touched) < 2:
                columns = [column for column in columns if column not in touched]
                lefts, rights = zip((phrase.left, phrase.right), *touched, strict=True)
                columns.append((min(lefts), max(rights)))
    return _without_offset_names(sorted(columns), lines)


def _without_offset_names(columns: list[Extent], lines: Sequence[Line]) -> list[Extent]:
    """A name on the left of its cell may miss the figures on the right of theirs. They are one column."""
    used: list[set[int]] = [set() for _ in columns]
    for at, line in enumerate(lines):
        for phrase in line.phrases:
            touched = [own for own, column in zip(used, columns, strict=True) if _overlap(column, [phrase])]
            if len(touched) == 1:
                touched[0].add(at)
    joined = columns[:1]
    for at in range(1, len(columns)):
        before, own = used[at - 1], used[at]
        is_name = at > 1 and max(before, default=0) < min([*own, _HEADER_LINES])
        if is_name:
            joined[-1] = (joined[-1][0], columns[at][1])
        else:
            joined.append(columns[at])
    return joined


def _slots(line: Line, columns: Sequence[Extent]) -> Slots:
    slots: Slots = defaultdict(list)
    for phrase in line.phrases:
        parts = [phrase]
        spans_columns = sum(_overlap(column, [phrase]) for column in columns) > 1
        if spans_columns and all(is_quantity(word.text) for word in phrase.words):
            parts = [Line([word]) for word in phrase.words]
        for part in parts:
            for at, column in enumerate(columns):
                if _overlap(column, [part]):
                    slots[at].append(part)
    return dict(slots)


def _is_prose_in_columns(lines: Sequence[Slots], width: int) -> bool:
    """Whether each column is prose that runs on from line to line."""
    for at in range(width):
        phrases = [phrase for line in lines for phrase in line.get(at, ())]
        runs_on = any(phrase.text[0].islower() for phrase in phrases)
        if not runs_on or sum(map(is_prose, phrases)) < _PROSE_SHARE * len(phrases):
            return False
    return True
