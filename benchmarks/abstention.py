"""What other bars for abstention would do: python benchmarks/abstention.py --data DIR workplace clapnq_unanswerable"""

import argparse
from pathlib import Path
from unittest.mock import patch

import public_sets
from grounding import retrieved

from groundrule import Grad
from groundrule.chains import abstaining, planning
from groundrule.evaluation.journal import Journal

BARS = (-3, -1, abstaining.ANSWERABLE, 3, 5)


def odds(grad, question):
    """Those of the question's likeliest part. Each part is then called missing, so that nothing is generated."""
    found = []

    def outlook(selection, examiner, *, alone):
        if selection.subquery.wants_fact:
            found.append(abstaining.weigh(selection, examiner, alone=alone)[0])
        return "missing"

    with patch.object(planning, "outlook", outlook):
        grad.answer(question.request, question.search or question.passages)
    return max(found, default=None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", choices=public_sets.SETS)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--rows", type=int)
    parser.add_argument("--out", type=Path, default=Path("runs/abstention"))
    args = parser.parse_args()

    grad, journal = Grad(), Journal(args.out, "odds")
    for name in args.sets:
        rows = []
        for question in public_sets.load(args.data, name, "tune", args.rows):
            question = retrieved(args.data, name, question)
            rows.append((journal.once(question.request, lambda q=question: odds(grad, q)), bool(question.answers)))
        for bar in BARS:
            below = [answerable for score, answerable in rows if score is not None and score < bar]
            print(f"{name}: {bar} turns away {below.count(False)} with no answer, and {below.count(True)} with one")


if __name__ == "__main__":
    main()
