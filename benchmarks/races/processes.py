"""Whole processes on Linux: the time to a first answer, and memory."""

import os
import re
import subprocess
import sys
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean

import public_sets

from groundrule import Grad
from groundrule.evaluation import metrics
from groundrule.evaluation.questions import read_questions
from races import ratio, run

INDEX = """import sys, pathlib, public_sets
public_sets.xquad_index(pathlib.Path(sys.argv[1])).save(sys.argv[2])"""
PEER = """import sys
from groundrule.integrations.langchain import FaissVectorStore
from peers import hugging_face
dtype, index, model, question = sys.argv[1:]
retriever = FaissVectorStore.load(index).as_retriever()
print(hugging_face.rag(hugging_face.chat(model, dtype, 64), retriever).invoke(question))"""


def _finished(*command):
    """A process's output, and its peak memory in GB."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    child = subprocess.Popen([*map(str, command)], stdout=-1, stderr=subprocess.DEVNULL, text=True, env=environment)
    output, (_, status, usage) = child.stdout.read(), os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return output, usage.ru_maxrss * 1024 / 1e9


def command(args, count):
    index = args.out / "xquad"
    if not index.exists():
        _finished(sys.executable, "-c", INDEX, args.data, index)
    warm_up, *questions = read_questions(args.data / "xquad.en.json")[0][100::100][: count + 1]
    peer = partial(_finished, sys.executable, "-c", PEER)
    ask = partial(_finished, Path(sys.executable).with_name("groundrule"), "ask", "--max-tokens=64", "--index", index)
    contenders = {
        "A `ChatHuggingFace` script, fp32": lambda question: peer("float32", index, args.model, question.text),
        "The same, default (bf16)": lambda question: peer("auto", index, args.model, question.text),
        "`groundrule ask`": lambda question: ask("--model", args.model, question.text),
    }
    seconds, results = run(contenders, warm_up, questions)
    peaks = {name: max(peak for _, peak in results[name]) for name in contenders}
    rows = [["", "Seconds", "Times as long as ours", "Peak memory, GB", "Of fp32's", f"Right, of {count}"]]
    for name in contenders:
        replies = [text.partition("\n[1]")[0] for text, _ in results[name]]  # less the quoted sources
        right = sum(metrics.contains(text, each.answers) for text, each in zip(replies, questions, strict=True))
        times = [f"{fmean(seconds[name]):.1f}", ratio(seconds[name], seconds["`groundrule ask`"])]
        rows.append([name, *times, f"{peaks[name]:.2f}", f"{peaks[name] / next(iter(peaks.values())):.2f}", str(right)])
    return rows


def endurance(args, count):
    grad, rows = Grad(args.model, max_tokens=64), [["Requests", "Resident memory, GB"]]
    for number, question in enumerate(islice(cycle(public_sets.load(args.data, "xquad", args.split, count)), count), 1):
        grad.answer(question.text, question.passages)
        if number % max(count // 10, 1) == 0:
            resident = re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())
            rows.append([str(number), f"{int(resident[1]) * 1024 / 1e9:.2f}"])
    return rows
