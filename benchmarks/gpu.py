"""Decoding on a GPU beside transformers, with random weights of the default shape: python benchmarks/gpu.py

Nothing is drafted, since random weights would only repeat themselves.
"""

import argparse
from functools import partial
from statistics import fmean

import torch
from races import ratio, run
from transformers import AutoConfig, AutoModelForCausalLM

from groundrule import defaults
from groundrule.backends.local.generation import Generation
from groundrule.guidance.encoded_prompt import EncodedPrompt
from groundrule.guidance.guide import Guide
from groundrule.runtime.model import load_model
from groundrule.types import Options

PROMPT_TOKENS = 600
NEW_TOKENS = 128
ROUNDS = 8
ROWS = (1, 4)
TEMPERATURE = 0.7


def ours(model, rows, ids):
    options = Options("off", max_tokens=NEW_TOKENS, temperature=TEMPERATURE if rows > 1 else 0)
    generation = Generation(model, EncodedPrompt("", ids, []), options, range(rows))
    generation.guide = Guide()
    assert all(len(sequence.tokens) == NEW_TOKENS for sequence in generation.finish())


def theirs(network, rows, options, ids):
    if rows > 1:
        options = options | {"do_sample": True, "temperature": TEMPERATURE, "top_k": 0, "num_return_sequences": rows}
    written = network.generate(torch.tensor([ids], device="cuda"), max_new_tokens=NEW_TOKENS, **options).cpu()
    assert written.shape == (rows, PROMPT_TOKENS + NEW_TOKENS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=defaults.GENERATOR, help="only its config and tokenizer are read")
    args = parser.parse_args()

    torch.manual_seed(0)
    config = AutoConfig.from_pretrained(args.model, eos_token_id=None)
    with torch.device("cuda"):
        network = AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval()
    model = load_model(network, args.model, exact=False)
    model.ends = frozenset()
    warm_up, *prompts = torch.randint(100, config.vocab_size - 100, (ROUNDS + 1, PROMPT_TOKENS)).tolist()

    print(f"{torch.cuda.get_device_name()}, torch {torch.__version__}")
    print("| Rows | | Seconds | Times as long as ours |\n| --- | --- | --- | --- |")
    for rows in ROWS:
        contenders = {
            "`generate`": partial(theirs, network, rows, {}),
            "`generate`, compiled": partial(theirs, network, rows, {"cache_implementation": "static"}),
            "groundrule": partial(ours, model, rows),
        }
        for contender in contenders.values():  # compiling takes more than one call
            contender(prompts[0][::-1])
        seconds, _ = run(contenders, warm_up, prompts)
        for name in contenders:
            times = f"{fmean(seconds[name]):.2f} | {ratio(seconds[name], seconds['groundrule'])}"
            print(f"| {rows} | {name} | {times} |", flush=True)


if __name__ == "__main__":
    main()
