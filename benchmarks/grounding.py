"""Answer quality on the public sets: python benchmarks/grounding.py --data DIR xquad:300 nq_synth:200"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import public_sets
import readme_lines

from groundrule import Grad, defaults
from groundrule.chains.retrieving import gather
from groundrule.evaluation import baselines
from groundrule.evaluation.grounding import evaluate
from groundrule.evaluation.journal import Journal
from groundrule.evaluation.report import write_report
from groundrule.runtime.model import load_model

INDEXES = {
    "workplace": public_sets.workplace_index,
    "mtrag": public_sets.mtrag_index,
    "mtrag_unanswerable": public_sets.mtrag_index,
}
MAX_TOKENS = {
    "clapnq": 128,
    "clapnq_unanswerable": 128,
    "workplace": 256,
    "mtrag": 256,
    "mtrag_unanswerable": 256,
    "tatqa": 256,
}
SHORT_ANSWER = 64
EXTRA_PAIRS = [("adaptive", "off"), ("langchain", "adaptive"), ("llama-index", "adaptive")]


def retrieved(data, name, question):
    if name not in INDEXES:
        return question
    index = INDEXES[name](data, question.corpus)
    passages = gather(question.request, lambda query: [hit.passage for hit in index.search(query)])
    return replace(question, passages=tuple(passages), search=index.retrieve)


def markdown(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]) if rows else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", help=f"NAME or NAME:ROWS, from {', '.join(public_sets.SETS)}")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--model", default=defaults.GENERATOR)
    parser.add_argument("--exact", action="store_true")
    parser.add_argument("--methods", type=lambda names: names.split(","))
    parser.add_argument("--out", type=Path, default=Path("runs/grounding"))
    args = parser.parse_args()

    model = baselines.SharedPrefill(load_model(args.model, exact=args.exact))
    for name, _, limit in (each.partition(":") for each in args.sets):
        questions = public_sets.load(args.data, name, args.split, int(limit) if limit else None)
        questions = [retrieved(args.data, name, question) for question in questions]
        max_tokens = MAX_TOKENS.get(name, SHORT_ANSWER)
        methods = baselines.methods(model, max_tokens)
        methods |= readme_lines.methods(model.unshared.with_own_prefix_cache, max_tokens)
        # These two share their prefill, so "off" is cheap to add, and its seconds mean nothing.
        grad = Grad(model.unshared.with_own_prefix_cache(), max_tokens=max_tokens)
        methods["adaptive"] = partial(baselines.answer_with, grad)
        methods["off"] = partial(baselines.answer_with, grad, guidance="off")
        chosen = {method: methods[method] for method in args.methods or methods}
        journal = Journal(args.out, (args.model, max_tokens, args.exact))
        results = evaluate(f"{name}, {args.model}", questions, chosen, model, journal)
        pairs = [pair for pair in EXTRA_PAIRS if set(pair) <= set(chosen)]
        results = replace(results, pairs=[*results.pairs, *pairs])
        write_report(results, args.out / f"{name}-{args.split}-{Path(args.model).name}")
        print(f"{results.title}, {len(questions)} questions", flush=True)
        for table in (results.table(results.summary), results.differences_table(), results.outcomes_table()):
            print(markdown(table), end="\n\n", flush=True)
        if {"adaptive", "off"} <= set(chosen):
            changes = [
                case.replies["adaptive"].scores["outcome_right"] - case.replies["off"].scores["outcome_right"]
                for case in results.cases
            ]
            print(f"Guidance mends {changes.count(1)} and spoils {changes.count(-1)}\n", flush=True)


if __name__ == "__main__":
    main()
