"""Whole processes on Linux: the time to a first answer, and memory."""

import os
import subprocess
import sys
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean

import public_sets

from races import guarded, ratio, run

CORPUS = public_sets.WORKPLACE_CORPORA[0]
PROGRAM = Path(sys.executable).with_name("groundrule")
APP = """import sys
from readme_lines import stock_chain
from groundrule.integrations.langchain import ChatGrad, FaissVectorStore, SafeCompletionChain
index, model, *questions = sys.argv[1:]
retriever = FaissVectorStore.load(index).as_retriever()
{llm}
for question in questions:
    stock_chain(retriever, llm).invoke(question)
"""
PEER = APP.format(llm="from peers import hugging_face\nllm = hugging_face.chat(model, 256)")
SMALLEST_PEER = APP.format(llm="from peers import hugging_face\nllm = hugging_face.chat(model, 256, 'bfloat16')")
OURS = APP.format(llm="llm = ChatGrad(model=model)")
GUARDED = APP.format(llm=f"llm = SafeCompletionChain(llm=ChatGrad(model=model), policy={guarded.POLICY.read_text()!r})")
PEER_NAME = "A script with transformers"


def _peak(*command):
    """Run a process, and give its peak memory in GB."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    child = subprocess.Popen([*map(str, command)], env=environment, **quiet)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return usage.ru_maxrss * 1024 / 1e9


def _script(args, script, *questions):
    return _peak(sys.executable, "-c", script, _index(args), args.model, *questions)


def _index(args):
    index = args.out / CORPUS
    if not index.exists():
        _peak(PROGRAM, "index", args.data / "corpora" / CORPUS, "--index", index)
    return index


def _questions(args):
    loaded = public_sets.load(args.data, "workplace", args.split, None)
    return [question.text for question in reversed(loaded) if question.corpus == CORPUS and not question.history]


def first_answer(args, count):
    *asked, warm_up = _questions(args)[: count + 1]
    contenders = {
        PEER_NAME: partial(_script, args, PEER),
        "The same with `ChatGrad`": partial(_script, args, OURS),
        "`groundrule ask`": partial(_peak, PROGRAM, "ask", "--index", _index(args), "--model", args.model),
    }
    seconds, peaks = run(contenders, warm_up, asked)
    rows = [["", "Seconds", "Times as long as the peer", "Peak memory, GB"]]
    for name in contenders:
        times = [f"{fmean(seconds[name]):.1f}", ratio(seconds[name], seconds[PEER_NAME])]
        rows.append([name, *times, f"{max(peaks[name]):.2f}"])
    return rows


def memory(args, count):
    """The peer is too slow for as many requests. Stopping it early can only lower its peak."""
    asked = list(islice(cycle(_questions(args)), count))
    theirs = _script(args, SMALLEST_PEER, asked[0])
    ours = _script(args, GUARDED, *asked)
    header = [f"Our peak over {count} requests with a policy, GB", "The peer's over one, in bf16", "Ratio"]
    return [header, [f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}"]]
