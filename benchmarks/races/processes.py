"""Whole processes on Linux: the time to a first answer, and memory."""

import os
import random
import subprocess
import sys
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean

from groundrule.evaluation import metrics
from groundrule.evaluation.questions import read_questions
from races import ratio, run

INDEX = """import sys, pathlib, public_sets
public_sets.xquad_index(pathlib.Path(sys.argv[1])).save(sys.argv[2])"""
RETRIEVER = """import resource, sys
from groundrule.integrations.langchain import ChatGrad, FaissVectorStore
dtype, index, model, *questions = sys.argv[1:]
retriever = FaissVectorStore.load(index).as_retriever()
"""
PEER = f"""{RETRIEVER}from peers import hugging_face
chain = hugging_face.rag(hugging_face.chat(model, dtype, 64), retriever)
"""
OURS = f"""{RETRIEVER}chain = ChatGrad(model=model, retriever=retriever, max_tokens=64)
"""
ANSWER = "print(chain.invoke(questions[0]))"
SERVE = """for question in questions:
    chain.invoke(question)
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"""
PEER_REQUESTS = 30


def _finished(*command):
    """A process's output, and its peak memory in GB."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    child = subprocess.Popen([*map(str, command)], stdout=-1, stderr=subprocess.DEVNULL, text=True, env=environment)
    output, (_, status, usage) = child.stdout.read(), os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return output, usage.ru_maxrss * 1024 / 1e9


def _index(args):
    index = args.out / "xquad"
    if not index.exists():
        _finished(sys.executable, "-c", INDEX, args.data, index)
    return index


def command(args, count):
    index = _index(args)
    warm_up, *questions = read_questions(args.data / "xquad.en.json")[0][100::100][: count + 1]
    peer = partial(_finished, sys.executable, "-c", PEER + ANSWER)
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
    """The peer is too slow for as many requests, so it stops at the second mark."""
    questions = [each.text for each in read_questions(args.data / "xquad.en.json")[0]]
    random.Random(0).shuffle(questions)
    marks = [1, min(count, PEER_REQUESTS), *(mark for mark in range(200, count + 1, 200))]

    def peaks(setup, dtype, requests):
        asked = islice(cycle(questions), requests)
        output, _ = _finished(sys.executable, "-c", setup + SERVE, dtype, _index(args), args.model, *asked)
        return [int(line) * 1024 / 1e9 for line in output.split()]

    theirs, ours = peaks(PEER, "float32", marks[1]), peaks(OURS, "auto", count)
    rows = [["Requests so far", "Peak memory of `ChatGrad`, GB", "Of `ChatHuggingFace` in fp32, GB", "Ratio"]]
    for mark in marks:
        beside = [f"{peak:.2f}" for each in theirs[mark - 1 : mark] for peak in (each, ours[mark - 1] / each)]
        rows.append([f"{mark:,}", f"{ours[mark - 1]:.2f}", *(beside or ["", ""])])
    return rows
