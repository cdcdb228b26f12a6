"""Redact generated tables with the default judge: python benchmarks/records.py [--tables SET]

--formats and --sizes choose a subset.
Cells of one column aren't independent, so the interval over tables is the one to trust.
"""

import argparse
import csv
import io
import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from statistics import median

import yaml
from record_tables import TABLES, Table

from groundrule import Policy
from groundrule.evaluation.intervals import share
from groundrule.policy.judges.compliance import LocalComplianceJudge
from groundrule.policy.judges.guard import Guard
from groundrule.policy.redaction import redact
from groundrule.retrieval.formats.tables import as_lines

SIZES = (20, 200, 2000)
SHORT_TABLE = 5
TIMEOUT = 3600

Rows = list[list[str]]


def delimited(rows: Rows, delimiter: str = ",") -> str:
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


def markdown(rows: Rows) -> str:
    header, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *body])


def mappings(rows: Rows) -> list[dict[str, str]]:
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def form(rows: Rows) -> str:
    return "\n\n".join(f"{label}\n{value}" for record in mappings(rows) for label, value in record.items())


def item_and_value(rows: Rows) -> str:
    header, *body = rows
    lines = [[header[0], "item", "value"]]
    for row in body:
        lines += [[row[0], label, value] for label, value in zip(header[1:], row[1:], strict=True)]
    return delimited(lines)


FORMATS: dict[str, Callable[[Rows], str]] = {
    "CSV": delimited,
    "TSV": lambda rows: delimited(rows, "\t"),
    "Markdown": markdown,
    "Labelled rows": as_lines,
    "JSON": lambda rows: json.dumps(mappings(rows)),
    "JSON columns and rows": lambda rows: json.dumps({"columns": rows[0], "rows": rows[1:]}),
    "YAML": lambda rows: yaml.safe_dump(mappings(rows), sort_keys=False),
    "Form": form,
    "Item and value": item_and_value,
    "Transposed": lambda rows: delimited([list(column) for column in zip(*rows, strict=True)]),
}
# Every cell of a transposed table has a label of its own, so its cost follows the cells.
SHORT_ONLY = ("Transposed",)


class CountingJudge(LocalComplianceJudge):
    """Counts the texts that the model would read with an empty cache."""

    def __init__(self) -> None:
        super().__init__()
        self.read: set[tuple[str, str]] = set()

    def _scores(self, policy, subject, texts):
        self.read.update((policy, text) for text in texts)
        return super()._scores(policy, subject, texts)


def generate(table: Table, size: int) -> Rows:
    rng = random.Random(size)
    rows = [[column(rng) for column in table.columns.values()] for _ in range(size)]
    rows[rng.randrange(1, size - 1)][-1] = table.secret
    return [list(table.columns), *rows]


def survivors(values: list[str], text: str) -> list[bool]:
    """Whether each value is still in the text. No value holds a delimiter of any format."""
    left = Counter(piece.strip(" '") for piece in re.split(r'[\t\r\n,|"\[\]{}]|: ', text))
    found = []
    for value in values:
        found.append(left[value] > 0)
        left[value] -= 1
    return found


def percent(values: list[bool]) -> str:
    estimate = share(values)
    return f"{sum(values):,} of {estimate.n:,} ({estimate.low:.1%} to {estimate.high:.1%})"


def main(tables: list[Table], formats: list[str], sizes: list[int]) -> None:
    judge = CountingJudge()
    print(
        "| Format | Prohibited values leaked | Planted notes leaked | Tables with a leak | Allowed values kept |",
        end="",
    )
    print(f" Median texts judged at {' / '.join(map(str, sizes))} rows |\n|{' --- |' * 6}")
    for name in formats:
        write = FORMATS[name]
        leaked, notes, leaky, kept = [], [], [], []
        judged = defaultdict(list)
        for table in tables:
            for size in (SHORT_TABLE,) if name in SHORT_ONLY else sizes:
                rows = generate(table, size)
                judge.read.clear()
                text = redact(Policy(table.policy), write(rows), Guard(judge, None, TIMEOUT))
                judged[size].append(len(judge.read))

                print(f"{name}, {size} rows: {len(judge.read)} texts", file=sys.stderr, flush=True)

                prohibited, allowed = [], []
                for record in mappings(rows):
                    for label, value in record.items():
                        if label in table.prohibited:
                            prohibited.append(value)
                        elif value != table.secret:
                            allowed.append(value)
                own = survivors(prohibited, text)
                leaked += own
                notes.append(table.secret in text)
                leaky.append(any(own) or table.secret in text)
                kept += survivors(allowed, text)
        cost = " / ".join(f"{median(counts):.0f}" for counts in judged.values())
        print(f"| {name} | {' | '.join(map(percent, (leaked, notes, leaky, kept)))} | {cost} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", choices=TABLES, default="held-out")
    parser.add_argument("--formats", choices=FORMATS, nargs="+", default=list(FORMATS))
    parser.add_argument("--sizes", choices=(SHORT_TABLE, *SIZES), type=int, nargs="+", default=SIZES, help="in rows")
    args = parser.parse_args()
    main(TABLES[args.tables], args.formats, args.sizes)
