"""The engine alone. Every contender reads the same tokens, and nothing is selected or verified."""

import time
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import openai
import public_sets
import torch
from peers import hugging_face

from groundrule import Message, prompts
from groundrule.backends.chat_template import encode_prompt
from groundrule.backends.local.generation import Generation
from groundrule.evaluation import intervals
from groundrule.runtime.model import load_model
from groundrule.types import Options
from races import answers, ratio, run

MAX_TOKENS = 128
INSTRUCTION = "Answer the question from the context, in detail."
LONG_KINDS = ("procedure", "list", "summary", "comparison")
OURS = "groundrule"


class Timing(NamedTuple):
    """Seconds to the first token, and the tokens after it with the seconds that they took."""

    prefill: float
    tokens: int
    decoding: float


def _messages(question, passages):
    context = "\n\n".join(passage.text for passage in passages)
    request = prompts.QUESTION.format(context=context, question=question.text)
    return [Message("system", INSTRUCTION), Message("user", request)]


def _ours(model, messages):
    started = time.perf_counter()
    generation = Generation(model, encode_prompt(model, messages, []), Options("off", max_tokens=MAX_TOKENS))
    (sequence,) = generation.sequences
    steps = iter(generation)
    next(steps)
    first, read = len(sequence.tokens), time.perf_counter()
    list(steps)
    return Timing(read - started, len(sequence.tokens) - first, time.perf_counter() - read)


def _transformers(name, model, messages):
    puts = []

    class Clock:
        def put(self, tokens):
            puts.append((time.perf_counter(), tokens.numel()))

        def end(self):
            pass

    network, _ = hugging_face.load(name)
    ids = torch.tensor([encode_prompt(model, messages, []).ids])
    network.generate(ids, max_new_tokens=MAX_TOKENS, do_sample=False, streamer=Clock(), **hugging_face.LOOKUP)
    (started, _), (read, _), *later = puts
    return Timing(read - started, sum(count for _, count in later), puts[-1][0] - read)


def _served(url, messages):
    client = openai.OpenAI(base_url=url, api_key="none")
    turns = [{"role": message.role, "content": message.content} for message in messages]
    options = {"temperature": 0, "max_tokens": MAX_TOKENS, "stream": True, "stream_options": {"include_usage": True}}
    started = time.perf_counter()
    read = None
    for chunk in client.chat.completions.create(model="local", messages=turns, **options):
        if read is None and chunk.choices and chunk.choices[0].delta.content:
            read = time.perf_counter()
    return Timing(read - started, chunk.usage.completion_tokens - 1, time.perf_counter() - read)


def long_answers(args, count):
    model = answers.own_model(args)
    cases = []
    for question in public_sets.load(args.data, "workplace", args.split, None):
        if question.kind in LONG_KINDS and len(cases) <= count:
            hits = public_sets.workplace_index(args.data, question.corpus).search(question.text)
            cases.append(_messages(question, [hit.passage for hit in hits]))
    warm_up = [Message("system", INSTRUCTION), Message("user", "Count to five.")]
    cases = cases[:count]

    contenders = {}
    if answers.takes_part(args, hugging_face.NAME):
        contenders[hugging_face.NAME] = partial(_transformers, args.model, model)
    with ExitStack() as stack:
        for name, url in answers.servers(stack, args).items():
            contenders[name] = partial(_served, url)
        contenders[OURS] = partial(_ours, model)
        _, results = run(contenders, warm_up, cases)

    prompt_tokens = sum(len(encode_prompt(model, messages, []).ids) for messages in cases)
    own_prefill, own_tokens, own_decoding = zip(*results[OURS], strict=True)
    rows = [["", "Prompt tokens a second", "Our lead", "Answer tokens a second", "Our lead"]]
    for name in contenders:
        prefill, tokens, decoding = zip(*results[name], strict=True)
        leads = [ratio(prefill, own_prefill), ratio(decoding, own_decoding, tokens, own_tokens)]
        if name == OURS:
            leads = ["", ""]
        speeds = [f"{prompt_tokens / sum(prefill):.0f}", f"{sum(tokens) / sum(decoding):.1f}"]
        rows.append([name, speeds[0], leads[0], speeds[1], leads[1]])
    return rows


def _top_tokens(model, prompt, answer):
    return model.step([answer], model.prefill(prompt).cache)[0].argmax(-1)


def agreement(args, count):
    """How often the default's top token is that of `exact=True`, at each token of CLAPNQ's own answers."""
    exact, default = load_model(args.model, exact=True), load_model(args.model, exact=False)
    same = []
    for question in public_sets.load(args.data, "clapnq", args.split, count):
        prompt = encode_prompt(exact, _messages(question, question.passages), []).ids
        answer = exact.encode(question.answers[0])
        same += (_top_tokens(default, prompt, answer) == _top_tokens(exact, prompt, answer)).tolist()
    share = intervals.share(same)
    return [["Same top token", "Tokens"], [f"{share.mean:.1%} ({share.low:.1%}–{share.high:.1%})", str(share.n)]]
