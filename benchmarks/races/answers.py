"""From a workplace question to its answer, with retrieval on the way. Only the model differs between contenders."""

from contextlib import ExitStack
from functools import cache
from statistics import fmean

import public_sets
import readme_lines
from langchain_core.output_parsers import StrOutputParser
from langchain_openai import ChatOpenAI
from llama_index.core.query_engine import RetrieverQueryEngine
from peers import hugging_face, llama_cpp

from groundrule import Answer
from groundrule.evaluation.outcomes import judge
from groundrule.integrations.langchain import ChatGrad, FaissVectorStore
from groundrule.integrations.llama_index import GradLLM
from groundrule.runtime.model import load_model
from races import ratio, run

MAX_TOKENS = 256
CROWD = 16
OUTCOMES = ("right", "abstained", "wrong")


def questions(args, count):
    """Those with no earlier turns, from the end of the seeded order. The last is for warming up."""
    loaded = public_sets.load(args.data, "workplace", args.split, None)
    return [question for question in reversed(loaded) if not question.history][: count + 1]


@cache
def retriever(data, corpus):
    return FaissVectorStore.from_index(public_sets.workplace_index(data, corpus)).as_retriever()


def own_model(args):
    """With a prefix cache of its own, so that no contender is timed on another's work."""
    return load_model(args.model, exact=False).with_own_prefix_cache()


def servers(stack, args, slots=1):
    """The URL of each llama.cpp server and Ollama that was asked for."""
    urls = {}
    for kind in args.quantizations:
        if args.llama:
            options = ("-np", slots, "-c", llama_cpp.CONTEXT * slots)
            server = llama_cpp.serve(args.llama, args.model, args.out, *options, kind=kind)
            urls[f"llama.cpp, {kind}"] = stack.enter_context(server)
        if args.ollama:
            server = llama_cpp.serve_with_ollama(args.ollama, args.model, args.out, kind=kind)
            urls[f"Ollama, {kind}"] = stack.enter_context(server)
    return urls


def served(url):
    return ChatOpenAI(model="local", base_url=url, api_key="none", temperature=0, max_tokens=MAX_TOKENS)


def takes_part(args, name):
    return not any(word in name for word in args.without)


def _transformers(args):
    if not takes_part(args, hugging_face.NAME):
        return {}
    return {hugging_face.NAME: hugging_face.chat(args.model, MAX_TOKENS)}


def stock_chain(args, corpus, llm):
    return readme_lines.stock_chain(retriever(args.data, corpus), llm) | StrOutputParser()


def one_at_a_time(args, count):
    *asked, warm_up = questions(args, count)
    for question in asked:
        retriever(args.data, question.corpus)

    def in_chain(llm):
        return lambda question: [stock_chain(args, question.corpus, llm).invoke(question.text)]

    def in_engine(llm):
        def ask(question):
            hits = public_sets.workplace_index(args.data, question.corpus).search(question.text)
            nodes = readme_lines.Nodes([hit.passage for hit in hits])
            return [str(RetrieverQueryEngine.from_args(nodes, llm=llm).query(question.text))]

        return ask

    ours = {
        "`ChatGrad`": in_chain(ChatGrad(model=own_model(args), max_tokens=MAX_TOKENS)),
        "`GradLLM`": in_engine(GradLLM(model=own_model(args), max_tokens=MAX_TOKENS)),
    }
    peers = {name: in_chain(llm) for name, llm in _transformers(args).items()}
    with ExitStack() as stack:
        for name, url in servers(stack, args).items():
            peers[name] = in_chain(served(url))
        return _table(peers, {name: ours[name] for name in ours if takes_part(args, name)}, warm_up, asked, asked)


def crowd(args, rounds):
    """transformers takes turns, since prompt lookup can't batch, and a padded batch is slower."""
    corpus = public_sets.WORKPLACE_CORPORA[0]
    on_handbook = [question for question in questions(args, 10 * CROWD * rounds) if question.corpus == corpus]
    warm_up, *asked = on_handbook[: CROWD * rounds + 1]

    def batched(llm, at_once):
        chain = stock_chain(args, corpus, llm)
        return lambda batch: chain.batch([question.text for question in batch], {"max_concurrency": at_once})

    ours = {"`ChatGrad.batch`": batched(ChatGrad(model=own_model(args), max_tokens=MAX_TOKENS), CROWD)}
    peers = {name: batched(llm, 1) for name, llm in _transformers(args).items()}
    with ExitStack() as stack:
        for name, url in servers(stack, args, CROWD).items():
            peers[name] = batched(served(url), CROWD)
        batches = [asked[at : at + CROWD] for at in range(0, len(asked), CROWD)]
        return _table(peers, ours, [warm_up], batches, asked)


def _table(peers, ours, warm_up, cases, asked):
    """Each contender turns a case into a list of replies."""
    seconds, results = run(peers | ours, warm_up, cases)
    fastest = min(peers, key=lambda name: sum(seconds[name]))
    rows = [["", "Seconds", "Times as fast as the fastest peer", *map(str.capitalize, OUTCOMES)]]
    for name in peers | ours:
        replies = [reply for case in results[name] for reply in case]
        outcomes = [judge(question, Answer(reply)) for question, reply in zip(asked, replies, strict=True)]
        counts = [str(outcomes.count(outcome)) for outcome in OUTCOMES]
        rows.append([name, f"{fmean(seconds[name]):.1f}", ratio(seconds[fastest], seconds[name]), *counts])
        for question, reply, outcome in zip(asked, replies, outcomes, strict=True):
            if outcome == "wrong":
                print(f"{name} was wrong: {question.text!r} {reply!r}")
    return rows
