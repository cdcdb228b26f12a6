"""A real vLLM server beside the local engine: python benchmarks/serving.py --data DIR --vllm PYTHON"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

import loopback
import public_sets
from grounding import markdown
from races import ratio, run
from tasks import first_task

from groundrule import Grad, defaults, terminal
from groundrule.backends.chat_template import encode_prompt
from groundrule.backends.vllm.client import ServedGeneration
from groundrule.evaluation import intervals, metrics
from groundrule.types import Options

MAX_TOKENS = 64
CROWD = 16


def accuracy(local, served, questions):
    rows = [["Guidance", "Right: local", "Served", "Paired difference", "Same text"]]
    for guidance in ("adaptive", "paper"):
        texts = [[g.answer(q.text, q.passages, guidance=guidance).text for q in questions] for g in (local, served)]
        here, there = ([metrics.contains(t, q.answers) for t, q in zip(own, questions, strict=True)] for own in texts)
        gain, same = intervals.difference(there, here), fmean(map(str.__eq__, *texts, strict=False))
        difference = f"{gain.mean:+.2f} ({gain.low:+.2f} to {gain.high:+.2f})"
        rows.append([f"`{guidance}`", f"{fmean(here):.0%}", f"{fmean(there):.0%}", difference, f"{same:.0%}"])
    return rows


def throughput(served, questions, rounds):
    """Both write every token, to prompts that the server has cached. That is the hardest case for guidance."""
    tasks = [first_task(question.text, question.passages) for question in questions[:CROWD]]
    prompts = [encode_prompt(served.model, task.prompt(), task.evidence) for task in tasks]

    def write(prompt, guidance):
        generation = ServedGeneration(served.model, prompt, Options(guidance, max_tokens=MAX_TOKENS))
        generation._extras["min_tokens"] = MAX_TOKENS
        list(generation)
        return len(generation.sequences[0].tokens)

    with ThreadPoolExecutor(CROWD) as pool:
        contenders = {
            name: lambda _, n=name: sum(pool.map(write, prompts, [n] * CROWD)) for name in ("off", "adaptive")
        }
        seconds, tokens = run(contenders, None, range(rounds))
    rows = [["Guidance", "Tokens a second", "Of unguided"]]
    for name in contenders:
        share = ratio(seconds["off"], seconds[name], tokens["off"], tokens[name])
        rows.append([f"`{name}`", f"{sum(tokens[name]) / sum(seconds[name]):.0f}", share])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--vllm", type=Path, required=True, metavar="PYTHON", help="an interpreter with vLLM")
    parser.add_argument("--model", default=defaults.GENERATOR)
    parser.add_argument("--questions", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=8)
    args = parser.parse_args()

    terminal.quiet_libraries()
    questions = public_sets.load(args.data, "xquad", "report", max(args.questions, 2 * CROWD))
    Path("runs").mkdir(exist_ok=True)
    with loopback.vllm(args.vllm, args.model, Path("runs/vllm.log"), *loopback.PLUGIN) as url:
        local, served = (Grad(model, max_tokens=MAX_TOKENS) for model in (args.model, url))
        print(markdown(throughput(served, questions, args.rounds)), end="\n\n", flush=True)
        if args.questions:
            print(markdown(accuracy(local, served, questions[: args.questions])))


if __name__ == "__main__":
    main()
