"""The verifier that a hosted model gets: python benchmarks/small_verifier.py --data DIR

The right answers, to questions of the report split, are model-written.
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from pathlib import Path

import public_sets
from alterations import alterations
from grounding import markdown, retrieved
from verification import Recorder, heard

from groundrule import Answer, Claim, EntailmentVerifier, Grad, Message, WordOverlapVerifier, defaults, prompts
from groundrule.backends.chat_model import ChatBackend
from groundrule.chains.generating import plain_reply
from groundrule.evaluation.intervals import share
from groundrule.evaluation.journal import Journal
from groundrule.evaluation.matching import holds
from groundrule.task import render

ANSWERS = public_sets.WORKPLACE / "right-answers.json"
VERIFIERS = {"entailment": EntailmentVerifier(), "word overlap": WordOverlapVerifier()}
TUNING_ROWS = 60
VERDICT_TOKENS = 2
OUTCOMES = ("cited", "uncited", "refuted")


class OwnOpinion:
    """The generator, asked in a further request whether its documents say so. Only its text is read."""

    def __init__(self, model):
        self._backend = Grad(model).pipeline.backend

    def verify(self, question, answer, evidence):
        asked = f"{render(evidence)}\n\nQuestion: {question}\n\n{prompts.SAYS_THIS.format(statement=answer)}"
        messages = [Message("system", prompts.FROM_DOCUMENTS), Message("user", asked)]
        agrees = plain_reply(self._backend, messages, VERDICT_TOKENS).text.strip().startswith("Yes")
        return [Claim(0, len(answer), agrees, evidence, refuted=not agrees)]

    def __repr__(self):
        return "OwnOpinion"


def outcome(claims):
    if any(claim.refuted for claim in claims):
        return "refuted"
    if all(claim.sources for claim in claims):
        return "cited"
    return "uncited"


def measure(question, right):
    """What each verifier makes of a right answer and of its alterations, if the evidence holds that answer."""
    heard.clear()
    hosted = ChatBackend(lambda task: [Answer(right)])
    Grad(hosted, abstention=None, verifier=Recorder()).answer(question.request, question.passages)
    if not heard:
        return []
    _, asked, evidence = heard[0]
    context = render(evidence)
    wordings = question.answers
    if question.polarity:
        wordings = question.answers[1:]
    if not any(holds(context, wording) for wording in wordings):
        return []

    cases = []
    for kind, statement in ({"right": right} | alterations(right, context)).items():
        for name, verifier in VERIFIERS.items():
            started = time.process_time()
            result = outcome(verifier.verify(asked, statement, evidence))
            seconds = time.process_time() - started
            cases.append({"verifier": name, "kind": kind, "text": statement, "outcome": result, "seconds": seconds})
    return cases


def table(cases):
    groups = defaultdict(list)
    for case in cases:
        groups[case["verifier"], case["kind"]].append(case["outcome"])
        if case["kind"] != "right":
            groups[case["verifier"], "any alteration"].append(case["outcome"])
    rows = [["Verifier", "Statement", "Count", *OUTCOMES]]
    for (name, kind), outcomes in sorted(groups.items()):
        row = [name, kind, str(len(outcomes))]
        for wanted in OUTCOMES:
            estimate = share([each == wanted for each in outcomes])
            row.append(f"{outcomes.count(wanted)} ({estimate.low:.0%}–{estimate.high:.0%})")
        rows.append(row)
    return markdown(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--rows", type=int)
    parser.add_argument("--skip", type=int, default=TUNING_ROWS, metavar="N", help="leave out the first N rows")
    parser.add_argument("--out", type=Path, default=Path("runs/small-verifier"))
    args = parser.parse_args()

    VERIFIERS["the model's own"] = OwnOpinion(defaults.GENERATOR)
    answers = json.loads(ANSWERS.read_text("utf-8"))
    journal = Journal(args.out, VERIFIERS)
    cases = []
    for question in public_sets.load(args.data, "workplace", "report", args.rows)[args.skip :]:
        if question.text in answers:
            cases += journal.once(
                (question.text, answers[question.text]),
                lambda question=question: measure(retrieved(args.data, "workplace", question), answers[question.text]),
            )
    print(table(cases))
    seconds = [case["seconds"] for case in cases if case["verifier"] == "entailment"]
    print(f"\nThe entailment verifier took a median of {statistics.median(seconds):.1f} CPU seconds a statement.")


if __name__ == "__main__":
    main()
