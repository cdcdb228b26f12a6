"""Question to answer on XQuAD, side by side with LangChain's own model: python benchmarks/speed.py --data DIR"""

import argparse
import time
from pathlib import Path

import numpy as np
import public_sets
import torch
from grounding import markdown
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnablePassthrough
from langchain_huggingface import ChatHuggingFace, HuggingFacePipeline
from llama_index.core import StorageContext, VectorStoreIndex
from llama_index.core.schema import TextNode

from groundrule import defaults, prompts, terminal
from groundrule.evaluation import intervals, metrics
from groundrule.integrations import langchain, llama_index

MAX_TOKENS = 64
BASELINE = "ChatHuggingFace, fp32"


def contenders(data: Path, model: str) -> dict:
    """Each goes from a question to an answer's text, retrieving four passages on the way."""
    index = public_sets.xquad_index(data)
    retriever = langchain.FaissVectorStore.from_index(index).as_retriever()

    def peer(**model_kwargs):
        generation = {"max_new_tokens": MAX_TOKENS, "do_sample": False, "return_full_text": False}
        pipeline = HuggingFacePipeline.from_model_id(
            model, "text-generation", model_kwargs=model_kwargs, pipeline_kwargs=generation
        )
        prompt = ChatPromptTemplate([("system", prompts.GROUNDED), ("user", prompts.QUESTION)])
        context = retriever | (lambda documents: "\n\n".join(document.page_content for document in documents))
        chain = {"context": context, "question": RunnablePassthrough()} | prompt | ChatHuggingFace(llm=pipeline)
        return lambda question: chain.invoke(question).content

    chat = langchain.ChatGrad(model=model, retriever=retriever, max_tokens=MAX_TOKENS)
    nodes = VectorStoreIndex(
        [TextNode(text=passage.text) for passage in index.get()],
        storage_context=StorageContext.from_defaults(vector_store=llama_index.FaissVectorStore()),
        embed_model=llama_index.LocalEmbedding(),
    )
    llm = llama_index.GradLLM(model=model, max_tokens=MAX_TOKENS)
    engine = nodes.as_query_engine(llm=llm, similarity_top_k=defaults.PASSAGES)
    return {
        BASELINE: peer(dtype=torch.float32),
        "ChatHuggingFace, its default": peer(),
        "ChatGrad": lambda question: chat.invoke(question).content,
        "GradLLM in a stock engine": lambda question: str(engine.query(question)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default=defaults.GENERATOR)
    parser.add_argument("--questions", type=int, default=50)
    args = parser.parse_args()

    terminal.quiet_libraries()
    warm_up, *questions = public_sets.load(args.data, "xquad", "report", args.questions + 1)
    answerers = contenders(args.data, args.model)
    seconds, right = ({name: [] for name in answerers} for _ in range(2))
    for answer in answerers.values():
        answer(warm_up.text)
    # They take turns on each question, so that a slow spell of the machine falls on all alike.
    for question in terminal.progress(questions, "Timing"):
        for name, answer in answerers.items():
            started = time.perf_counter()
            text = answer(question.text)
            seconds[name].append(time.perf_counter() - started)
            right[name].append(metrics.contains(text, question.answers))

    resamples = np.random.default_rng(0).integers(len(questions), size=(2000, len(questions)))
    rows = [["", "Seconds a question", "Times faster than fp32", "Right", "Right, less fp32's"]]
    for name in answerers:
        own, base = np.array(seconds[name]), np.array(seconds[BASELINE])
        low, high = np.percentile(base[resamples].sum(1) / own[resamples].sum(1), [2.5, 97.5])
        gain = intervals.difference(right[name], right[BASELINE])
        ratio = f"{base.sum() / own.sum():.1f} ({low:.1f}–{high:.1f})"
        difference = f"{gain.mean:+.2f} ({gain.low:+.2f} to {gain.high:+.2f})"
        rows.append([name, f"{own.mean():.2f}", ratio, f"{np.mean(right[name]):.0%}", difference])
    print(f"{args.model}, {len(questions)} questions, {torch.get_num_threads()} threads\n{markdown(rows)}")


if __name__ == "__main__":
    main()
