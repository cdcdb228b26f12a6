"""What a policy adds to an answer's time, on workplace questions that it allows."""

from pathlib import Path
from statistics import fmean

import public_sets

from groundrule import Grad, Policy, SafeChain
from races import answers, ratio, run

POLICY = Path(__file__).parents[2] / "examples" / "policy.md"
UNGUARDED = "No policy"


def chain(args, count):
    *asked, warm_up = answers.questions(args, count)
    indexes = {
        question.corpus: public_sets.workplace_index(args.data, question.corpus) for question in [*asked, warm_up]
    }

    def grad():
        return Grad(answers.own_model(args), max_tokens=answers.MAX_TOKENS)

    def asking(chain):
        return lambda question: chain.answer(question.text, indexes[question.corpus].retrieve)

    contenders = {UNGUARDED: asking(grad()), "With a policy": asking(SafeChain(grad(), Policy.from_file(POLICY)))}
    seconds, _ = run(contenders, warm_up, asked)
    rows = [["", "Seconds", "Times as long"]]
    for name in contenders:
        rows.append([name, f"{fmean(seconds[name]):.1f}", ratio(seconds[name], seconds[UNGUARDED])])
    return rows
