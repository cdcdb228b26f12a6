"""Long answers to CLAPNQ's questions. Every contender gets the same prompt, and only its decoding is timed."""

import time
from contextlib import ExitStack
from functools import partial
from statistics import fmean

import openai
import public_sets
import torch
from peers import hugging_face, llama_cpp
from tasks import first_task

from groundrule import Message, Passage, prompts
from groundrule.backends.chat_template import encode_prompt
from groundrule.backends.local.generation import Generation
from groundrule.evaluation import intervals, metrics
from groundrule.runtime.model import load_model
from groundrule.types import Options
from races import ratio, run, spent_in
from races.answers import GRAPH

OPTIONS = Options(max_tokens=128)


def _prompt(model, question):
    passage: Passage = question.passages[0]
    asked = f"Explain in detail: {question.text}?"
    request = prompts.QUESTION.format(context=passage.text, question=asked)
    messages = [Message("system", "Answer the question from the context."), Message("user", request)]
    return encode_prompt(model, messages, first_task(asked, [passage]).evidence)


# Each of these three gives the text, then the tokens after the first pass and the seconds that they took.
def _ours(model, options, prompt):
    generation = Generation(model, prompt, options)
    (sequence,), steps = generation.sequences, iter(generation)
    next(steps)
    first, started = len(sequence.tokens), time.perf_counter()
    list(steps)
    return sequence.text, len(sequence.tokens) - first, time.perf_counter() - started


def _transformers(network, tokenizer, options, prompt):
    puts = []

    class Clock:
        def put(self, tokens):
            puts.append((time.perf_counter(), tokens.numel()))

        def end(self):
            pass

    options = options | {"max_new_tokens": OPTIONS.max_tokens, "do_sample": False, "streamer": Clock()}
    tokens = network.generate(torch.tensor([prompt.ids]), **options)[0, len(prompt.ids) :]
    return tokenizer.decode(tokens, skip_special_tokens=True), len(tokens) - puts[1][1], puts[-1][0] - puts[1][0]


def _llama(url, prompt):
    client = openai.OpenAI(base_url=url, api_key="none")
    reply = client.completions.create(model="", prompt=prompt.ids, temperature=0, max_tokens=OPTIONS.max_tokens)
    return reply.choices[0].text, reply.timings["predicted_n"], reply.timings["predicted_ms"] / 1000


def long_answers(args, count):
    model, questions = load_model(args.model), public_sets.load(args.data, "clapnq", args.split, count + 1)
    warm_up, *asked = (_prompt(model, question) for question in questions)
    contenders = {}
    for label, dtype in hugging_face.PRECISIONS.items():
        contenders[f"transformers, {label}"] = partial(_transformers, *hugging_face.load(args.model, dtype), {})
    lookup = partial(_transformers, *hugging_face.load(args.model, "auto"), hugging_face.LOOKUP)
    contenders["transformers with prompt lookup, bf16"] = lookup
    with ExitStack() as stack:
        if args.llama:  # without flash attention, it decodes faster here and reads a prompt slower
            url = stack.enter_context(llama_cpp.serve(args.llama, args.model, args.out, "-c", "4096", "-fa", "off"))
            contenders["llama.cpp Q8_0"] = partial(_llama, url)
        peers = list(contenders)
        contenders["groundrule, unguided"] = partial(
            _ours, model.with_own_prefix_cache(), Options("off", max_tokens=128)
        )
        contenders["groundrule"] = partial(_ours, model.with_own_prefix_cache(), OPTIONS)
        with spent_in(*GRAPH) as graph:
            total, results = run(contenders, warm_up, asked)
    _, own_tokens, own_seconds = zip(*results["groundrule"], strict=True)
    rows = [["", "Tokens a second", "groundrule is faster by", "Tokens an answer", "F1", "In the graph"]]
    for name in contenders:
        texts, tokens, seconds = zip(*results[name], strict=True)
        f1 = fmean(metrics.f1(text, question.answers) for text, question in zip(texts, questions[1:], strict=True))
        speedup = share = ""
        if name in peers:
            speedup = ratio(seconds, own_seconds, tokens, own_tokens)
        if name == "groundrule":
            share = f"{graph[0] * count / (count + 1) / sum(total[name]):.1%}"
        rows.append([name, f"{sum(tokens) / sum(seconds):.1f}", speedup, f"{fmean(tokens):.0f}", f"{f1:.2f}", share])
    return rows


@torch.inference_mode()
def agreement(args, count):
    """How often the top token is that of transformers in fp32, at each token of CLAPNQ's own answers."""
    models = {"`exact=True`": load_model(args.model), "`exact=False`": load_model(args.model, exact=False)}
    network, same = hugging_face.load(args.model, "float32")[0], {name: [] for name in models}
    for question in public_sets.load(args.data, "clapnq", args.split, count):
        ids, answer = _prompt(models["`exact=True`"], question).ids, models["`exact=True`"].encode(question.answers[0])
        expected = network(torch.tensor([ids + answer]), logits_to_keep=len(answer)).logits[0].argmax(-1)
        for name, model in models.items():
            same[name] += (model.step([answer], model.prefill(ids).cache)[0].argmax(-1) == expected).tolist()
    shares = {name: intervals.share(each) for name, each in same.items()}
    found = [[name, f"{s.mean:.1%} ({s.low:.1%}–{s.high:.1%})", str(s.n)] for name, s in shares.items()]
    return [["", "Same top token", "Tokens"], *found]
