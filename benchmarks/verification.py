"""The verifier, on right answers and on altered ones: python benchmarks/verification.py --data DIR --split tune

It prints what the shipped weights pass, and the weights that these rows would give.
"""

import argparse
import json
from dataclasses import asdict, dataclass
from pathlib import Path

import public_sets
from alterations import alterations
from sklearn.linear_model import LogisticRegression

from groundrule import EntailmentVerifier, Grad, VerifierThresholds, WordOverlapVerifier
from groundrule.evaluation.journal import Journal
from groundrule.evaluation.outcomes import judge
from groundrule.evidence.entailment import Signs
from groundrule.evidence.statements import statements
from groundrule.task import render

PENALTY = 1 / 3

heard = []


@dataclass(frozen=True)
class Recorder(EntailmentVerifier):
    """Lets everything through, and keeps what is needed to verify it afterwards."""

    def verify(self, question, answer, evidence):
        heard.append((self, question, evidence))
        return WordOverlapVerifier().verify(question, answer, evidence)


def measure(grad, data, question):
    """The signs for a right opening statement and for each alteration of it."""
    if not question.answers:
        return {"signs": {}}
    heard.clear()
    answer = grad.answer(question.request, public_sets.workplace_index(data, question.corpus).retrieve)
    if not heard or not heard[0][0].examiner:
        return {"signs": {}}
    verifier, asked, evidence = heard[0]
    row = {"signs": {}}
    if judge(question, answer) == "right":
        start, end = statements(answer.text)[0]
        right = answer.text[start:end]
        for kind, statement in ({"right": right} | alterations(right, render(evidence))).items():
            row["signs"][kind] = asdict(verifier.signs(asked, statement, evidence))
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--rows", type=int)
    parser.add_argument("--out", type=Path, default=Path("runs/verification"))
    args = parser.parse_args()

    grad = Grad(abstention=None, verifier=Recorder())
    journal = Journal(args.out, "signs")
    rows = []
    for question in public_sets.load(args.data, "workplace", args.split, args.rows):
        rows.append(journal.once(question.request, lambda question=question: measure(grad, args.data, question)))

    cases = [(kind, Signs(**signs)) for row in rows for kind, signs in row["signs"].items()]
    for kind in dict.fromkeys(kind for kind, _ in cases):
        odds = sorted(round(signs.log_odds(VerifierThresholds()), 1) for own, signs in cases if own == kind)
        print(f"{kind}: {sum(each >= 0 for each in odds)} of {len(odds)} pass. Log-odds: {odds}")

    features = [list(asdict(signs).values()) for _, signs in cases]
    fitted = LogisticRegression(alpha=PENALTY).fit(features, [kind == "right" for kind, _ in cases])
    weights = dict(zip(asdict(cases[0][1]), abs(fitted.coef_[0]).round(2).tolist(), strict=True))
    print("Fitted:", json.dumps({"bias": round(float(fitted.intercept_[0]), 2), **weights}))


if __name__ == "__main__":
    main()
