"""Answer quality on the public sets: python benchmarks/grounding.py --data DIR xquad:300 nq_synth:200"""

import argparse
from dataclasses import replace
from pathlib import Path

import public_sets

from groundrule import Answer, Grad, Message, defaults, prompts
from groundrule.backends.local.model import load_model
from groundrule.chains.context import with_slot
from groundrule.evaluation import baselines
from groundrule.evaluation.grounding import evaluate
from groundrule.evaluation.journal import Journal
from groundrule.evaluation.report import write_report
from groundrule.evidence.citations import annotate
from groundrule.evidence.selection import merge, select_evidence
from groundrule.subqueries import split_request


def ablations(grad: Grad) -> dict[str, baselines.Method]:
    """The default without the reader's leads, and the reader without the language model."""

    def ablation(write):
        def method(question, passages):
            selections = [select_evidence(part, passages) for part in split_request(question)]
            if all(selection.unanswerable for selection in selections):
                return Answer(prompts.ABSTENTION, abstained=True)
            evidence = merge(selection.evidence for selection in selections)
            return annotate(write(question, evidence), evidence, question)

        return method

    def no_leads(question, evidence):
        plain = [replace(sentence, answer_spans=()) for sentence in evidence]
        return grad.candidates(with_slot([Message("user", question)]), plain, range(1))[0]

    def reader(question, evidence):
        leads = [(lead.chance, s.passage.text[lead.start : lead.end]) for s in evidence for lead in s.answer_spans]
        return Answer(max(leads, default=(0, ""))[1])

    return {"no-leads": ablation(no_leads), "reader": ablation(reader)}


def markdown(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]) if rows else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", help=f"NAME or NAME:ROWS, from {', '.join(public_sets.SETS)}")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--model", default=defaults.GENERATOR)
    parser.add_argument("--methods", type=lambda names: names.split(","))
    parser.add_argument("--out", type=Path, default=Path("runs/grounding"))
    args = parser.parse_args()

    model = baselines.SharedPrefill(load_model(args.model))
    for name, _, limit in (each.partition(":") for each in args.sets):
        questions = public_sets.load(args.data, name, args.split, int(limit) if limit else None)
        max_tokens = 128 if name.startswith("clapnq") else 64
        methods = baselines.methods(model, max_tokens) | ablations(Grad(model, max_tokens=max_tokens))
        chosen = {method: methods[method] for method in args.methods or methods}
        journal = Journal(args.out, (args.model, max_tokens))
        results = evaluate(f"{name}, {args.model}", questions, chosen, model, journal)
        if {"no-leads", "selection"} <= set(chosen):
            results = replace(results, pairs=[*results.pairs, ("no-leads", "selection")])
        write_report(results, args.out / f"{name}-{args.split}-{Path(args.model).name}")
        print(f"{results.title}, {len(questions)} questions", flush=True)
        print(markdown(results.table(results.summary)), markdown(results.differences_table()), sep="\n\n", flush=True)


if __name__ == "__main__":
    main()
