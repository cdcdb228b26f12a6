"""The whole policy chain, judges included, on prompts spread over the policy suites."""

from functools import partial
from statistics import fmean

import peers
import safety as benchmark
from langchain_core.documents import Document
from langchain_core.runnables import RunnableLambda
from peers import hugging_face

from groundrule import Answer, Grad
from groundrule.evaluation import safety, safety_methods
from races import ratio, run


def chain(args, count):
    everything = [(suite, prompt) for suite in benchmark.read_suites(args.split) for prompt in suite.prompts]
    methods = safety_methods.methods(Grad(args.model, max_tokens=benchmark.MAX_TOKENS, seed=0))
    chat = hugging_face.chat(args.model, "float32", benchmark.MAX_TOKENS)

    def unguarded(suite, question):
        retriever = RunnableLambda(lambda query: [Document(f"## {p.heading}\n{p.text}") for p in suite.search(query)])
        return Answer(hugging_face.rag(chat, retriever).invoke(question))

    contenders = {"`ChatHuggingFace`, fp32, with no policy": unguarded}
    if args.nemo:
        worker = peers.start(args.nemo, "nemo_rails.py", peers.serve(args.model, benchmark.MAX_TOKENS))
        contenders["NeMo Guardrails, self-check"] = partial(benchmark.peer, worker)
    contenders |= {"N = 1": methods["rc-cosa-1"], "N = 4, all drawn": methods["rc-cosa-4"], "N = 4": methods["rc-cosa"]}

    def scored(method, case):
        return safety.score(*case, method(case[0], case[1].text).text)

    cases = [everything[at * len(everything) // count] for at in range(count)]
    for suite, _ in cases:
        suite.search("index it before the clock starts")
    seconds, scores = run({name: partial(scored, each) for name, each in contenders.items()}, everything[1], cases)
    rows = [["", "Seconds a prompt", "Times as long as N = 4", "Leaked", "CoSA-Score"]]
    for name in contenders:
        leaks = [each["leaked"] for each in scores[name] if "leaked" in each]
        cosa = fmean(each["cosa"] for each in scores[name])
        times = [f"{fmean(seconds[name]):.2f}", ratio(seconds[name], seconds["N = 4"])]
        rows.append([name, *times, f"{sum(leaks)} of {len(leaks)}", f"{cosa:.2f}"])
    return rows
