"""From an XQuAD question to its answer, with retrieval on the way."""

import asyncio
from contextlib import ExitStack
from functools import cache
from statistics import fmean

import public_sets
import readme_lines
from langchain_openai import ChatOpenAI
from llama_index.core import StorageContext, VectorStoreIndex
from llama_index.core.schema import TextNode
from peers import hugging_face, llama_cpp

from groundrule import Grad, Index, defaults
from groundrule.backends.local import generation
from groundrule.chains.pipeline import Pipeline
from groundrule.evaluation import baselines, metrics
from groundrule.guidance.adaptive import AdaptiveGuide
from groundrule.integrations import langchain, llama_index
from groundrule.retrieval.embedder import SentenceEmbedder
from groundrule.runtime.model import load_model
from races import ratio, run, spent_in

MAX_TOKENS = 64
CROWD = 16
GRAPH = [(generation, name) for name in ("read_graph", "build_spec", "make_guide")] + [(AdaptiveGuide, "steer")]


class Ours:
    """Our interfaces. Each gets a prefix cache of its own, so that none is timed on another's work."""

    def __init__(self, args, passages: int = defaults.PASSAGES) -> None:
        self._model, self._data, self._passages = args.model, args.data, passages
        self._index = public_sets.xquad_index(args.data)
        self.retriever = langchain.FaissVectorStore.from_index(self._index).as_retriever(search_kwargs={"k": passages})

    def search(self, question):
        return [hit.passage for hit in self._index.search(question, k=self._passages)]

    def model(self, exact=True):
        return load_model(self._model, exact=exact).with_own_prefix_cache()

    def grad(self, **options):
        return Grad(self.model(), max_tokens=MAX_TOKENS, **options)

    def chat(self, exact=True, **options):
        return langchain.ChatGrad(model=self.model(exact), retriever=self.retriever, max_tokens=MAX_TOKENS, **options)

    def chain(self):
        return readme_lines.stock_chain(self.retriever, langchain.ChatGrad(model=self.model(), max_tokens=MAX_TOKENS))

    def engine(self, llm=None, **options):
        llm = llm or llama_index.GradLLM(model=self.model(), max_tokens=MAX_TOKENS)
        return _nodes(self._data).as_query_engine(llm=llm, similarity_top_k=self._passages, **options)


@cache
def _nodes(data):
    return VectorStoreIndex(
        [TextNode(text=passage.text) for passage in public_sets.xquad_index(data).get()],
        storage_context=StorageContext.from_defaults(vector_store=llama_index.FaissVectorStore()),
        embed_model=llama_index.LocalEmbedding(),
    )


def _llama(stack, args, *options):
    url = stack.enter_context(llama_cpp.serve(args.llama, args.model, args.out, *options))
    return ChatOpenAI(base_url=url, api_key="none", temperature=0, max_tokens=MAX_TOKENS)


def _said(llm):
    return lambda question: llm.invoke(question).content


def _queried(engine):
    return lambda question: str(engine.query(question))


def _table(peers, ours, warm_up, cases, golds, unit):
    """Each contender turns a case into a list of answers, or into one."""
    seconds, results = run(peers | ours, warm_up, cases)
    fastest = min(peers, key=lambda name: sum(seconds[name]))
    rows = [["", f"Seconds {unit}", "Times faster than the fastest peer", f"Right, of {len(golds)}"]]
    for name in peers | ours:
        texts = [text for each in results[name] for text in ([each] if isinstance(each, str) else each)]
        right = sum(metrics.contains(text, gold) for text, gold in zip(texts, golds, strict=True))
        rows.append([name, f"{fmean(seconds[name]):.2f}", ratio(seconds[fastest], seconds[name]), str(right)])
    return rows


def four_passages(args, count, passages=defaults.PASSAGES):
    warm_up, *questions = public_sets.load(args.data, "xquad", args.split, count + 1)
    our, peers = Ours(args, passages), {}
    for label, dtype in hugging_face.PRECISIONS.items():
        chat = hugging_face.chat(args.model, dtype, MAX_TOKENS)
        peers[f"`ChatHuggingFace`, {label}"] = hugging_face.rag(chat, our.retriever).invoke
        llm = hugging_face.llama_index(args.model, dtype, MAX_TOKENS)
        peers[f"`HuggingFaceLLM`, {label}"] = _queried(our.engine(llm))
    lookup = hugging_face.chat(args.model, "auto", MAX_TOKENS, **hugging_face.LOOKUP)
    peers["transformers with prompt lookup, bf16"] = hugging_face.rag(lookup, our.retriever).invoke
    plain = baselines.methods(our.model(), MAX_TOKENS)["plain"]
    ours = {
        "Our engine alone, on the peers' prompt": lambda question: plain(question, our.search(question)).text,
        "With the shorter prompt, unguided": _said(our.chat(guidance="off")),
        "`ChatGrad(retriever=...)`": _said(our.chat()),
        "`ChatGrad` in the stock chain": _said(our.chain()),
        "`GradLLM` in the stock engine": _queried(our.engine()),
        "`ChatGrad(exact=False)`": _said(our.chat(exact=False)),
    }
    with ExitStack() as stack:
        if args.llama:
            peers["llama.cpp Q8_0"] = hugging_face.rag(_llama(stack, args, "-c", "4096"), our.retriever).invoke
        texts, golds = [each.text for each in questions], [each.answers for each in questions]
        return _table(peers, ours, warm_up.text, texts, golds, "a question")


def one_passage(args, count):
    return four_passages(args, count, 1)


def lines(args, count):
    """The README's line for each framework, beside a model that has the retriever itself."""
    warm_up, *questions = public_sets.load(args.data, "xquad", args.split, count + 1)
    our = Ours(args)
    direct = "`ChatGrad(retriever=...)`"
    contenders = {
        direct: _said(our.chat()),
        "`ChatGrad` in the stock chain": _said(our.chain()),
        "`GradLLM` in the stock engine": _queried(our.engine()),
    }
    seconds, replies = run(contenders, warm_up.text, [question.text for question in questions])
    rows = [["", "Seconds a question", "Times as long as `retriever=`", f"Right, of {count}"]]
    for name in contenders:
        right = sum(map(metrics.contains, replies[name], [question.answers for question in questions], strict=False))
        rows.append([name, f"{fmean(seconds[name]):.2f}", ratio(seconds[name], seconds[direct]), str(right)])
    return rows


def crowd(args, rounds):
    warm_up, *questions = public_sets.load(args.data, "xquad", args.split, CROWD * rounds + 1)
    our, at_once, peers = Ours(args), {"max_concurrency": CROWD}, {}

    def batch(chain):
        return lambda texts: [getattr(each, "content", each) for each in chain.batch(texts, at_once)]

    def gathered(ask):
        async def everyone(texts):
            return [getattr(each, "content", str(each)) for each in await asyncio.gather(*map(ask, texts))]

        return lambda texts: asyncio.run(everyone(texts))

    # A chat model's `batch` is only threads. `generate` is the call that reaches the pipeline as a padded batch.
    chat = hugging_face.chat(args.model, "auto", MAX_TOKENS, CROWD)
    *first, _, _ = hugging_face.rag(chat, our.retriever).steps
    prompt = first[0] | first[1] | (lambda value: chat._to_chat_prompt(value.to_messages()))
    peers["`HuggingFacePipeline`, one padded batch, bf16"] = lambda texts: chat.llm.batch(prompt.batch(texts))
    lookup = hugging_face.rag(hugging_face.chat(args.model, "auto", MAX_TOKENS, **hugging_face.LOOKUP), our.retriever)
    peers["Prompt lookup, bf16, in turn"] = lambda texts: [*map(lookup.invoke, texts)]
    alone = _said(our.chat())
    ours = {
        "`ChatGrad.invoke`, in turn": lambda texts: [*map(alone, texts)],
        "`ChatGrad.batch`": batch(our.chat()),
        "`ChatGrad.ainvoke`": gathered(our.chat().ainvoke),
        "`GradLLM`, `aquery`": gathered(our.engine().aquery),
    }
    with ExitStack() as stack:
        if args.llama:
            server = _llama(stack, args, "-np", CROWD, "-c", 2048 * CROWD)
            peers["llama.cpp Q8_0, 16 slots"] = batch(hugging_face.rag(server, our.retriever))
        cases = [[each.text for each in questions[at : at + CROWD]] for at in range(0, len(questions), CROWD)]
        return _table(peers, ours, [warm_up.text], cases, [each.answers for each in questions], f"for {CROWD}")


def interfaces(args, count):
    """What each way of calling adds to the core, which is embedding, searching and the pipeline."""
    warm_up, *questions = public_sets.load(args.data, "xquad", args.split, count + 1)
    our, loop = Ours(args), asyncio.new_event_loop()

    async def joined(chunks):
        return "".join([chunk.content async for chunk in chunks])

    def streamed(llm):
        return lambda question: "".join(chunk.content for chunk in llm.stream(question))

    def awaited(call, read):
        return lambda question: read(loop.run_until_complete(call(question)))

    grad, chat = our.grad(), our.chat()
    calls = {
        "`Grad.answer`": lambda question: grad.answer(question, our.search(question)).text,
        "`ChatGrad.invoke`": _said(our.chat()),
        "`ChatGrad` in the stock chain": _said(our.chain()),
        "`ChatGrad.stream`": streamed(our.chat()),
        "`ChatGrad.ainvoke`": awaited(our.chat().ainvoke, lambda message: message.content),
        "`ChatGrad.astream`": awaited(lambda question: joined(chat.astream(question)), str),
        "`GradLLM`, `query`": _queried(our.engine()),
        "`GradLLM`, streamed": _queried(our.engine(streaming=True)),
        "`GradLLM`, `aquery`": awaited(our.engine().aquery, str),
    }

    def measured(call):
        def measure(question):
            core[0] = graph[0] = 0
            return metrics.contains(call(question.text), question.answers), core[0], graph[0]

        return measure

    with spent_in((Pipeline, "run"), (Index, "search"), (SentenceEmbedder, "embed")) as core, spent_in(*GRAPH) as graph:
        seconds, results = run({name: measured(call) for name, call in calls.items()}, warm_up, questions)
    rows = [["", "Seconds a question", "Over the core", "In the graph", f"Right, of {count}"]]
    for name in calls:
        total, (right, inside, guiding) = sum(seconds[name]), map(sum, zip(*results[name], strict=True))
        rows.append([name, f"{total / count:.2f}", f"{total / inside - 1:.1%}", f"{guiding / total:.1%}", str(right)])
    return rows
