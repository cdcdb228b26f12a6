"""One Ollama model, in a stock chain and through us: python benchmarks/hosted.py --data DIR --rows 60"""

import argparse
from pathlib import Path
from types import SimpleNamespace

import public_sets
import readme_lines
from grounding import MAX_TOKENS, markdown, retrieved
from peers import llama_cpp

from groundrule import ChatServer, defaults, prompts
from groundrule.evaluation.baselines import plain_task
from groundrule.evaluation.grounding import evaluate
from groundrule.evaluation.journal import Journal
from groundrule.evaluation.report import write_report

NO_SHARED_PREFILL = SimpleNamespace(saved=0.0)


def methods(url):
    options = {"max_tokens": MAX_TOKENS["workplace"], "temperature": 0}
    server = ChatServer(url, **options)

    def careful(question):
        task = plain_task(question.history, question.text, question.passages, prompts.CAREFUL)
        return server.reply(task.prompt(), **options)

    ours = readme_lines.methods(lambda: server, options["max_tokens"])
    return {"careful": careful, "langchain": ours["langchain"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--rows", type=int)
    parser.add_argument("--model", default=defaults.GENERATOR)
    parser.add_argument("--ollama", default="ollama", metavar="PROGRAM")
    parser.add_argument("--out", type=Path, default=Path("runs/hosted"))
    args = parser.parse_args()

    questions = public_sets.load(args.data, "workplace", "report", args.rows)
    questions = [retrieved(args.data, "workplace", question) for question in questions]
    journal = Journal(args.out, ("ollama", args.model))
    with llama_cpp.serve_with_ollama(args.ollama, args.model, args.out) as url:
        results = evaluate(f"workplace, {args.model} on Ollama", questions, methods(url), NO_SHARED_PREFILL, journal)
    write_report(results, args.out / "hosted")
    print(markdown(results.table(results.summary)), markdown(results.differences_table()), sep="\n\n")


if __name__ == "__main__":
    main()
