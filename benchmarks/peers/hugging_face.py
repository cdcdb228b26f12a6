"""transformers at its fastest on a CPU: the checkpoint's bf16, with greedy decoding and prompt lookup."""

from functools import cache

from langchain_huggingface import ChatHuggingFace, HuggingFacePipeline
from transformers import AutoModelForCausalLM, AutoTokenizer, pipeline

NAME = "transformers, bf16"
LOOKUP = {"prompt_lookup_num_tokens": 10}


@cache
def load(model: str) -> tuple:
    network = AutoModelForCausalLM.from_pretrained(model, dtype="auto", use_kernels=False)
    return network, AutoTokenizer.from_pretrained(model)


def chat(model: str, max_tokens: int) -> ChatHuggingFace:
    network, tokenizer = load(model)
    options = {"max_new_tokens": max_tokens, "do_sample": False, "return_full_text": False, **LOOKUP}
    generator = pipeline("text-generation", network, tokenizer=tokenizer, **options)
    return ChatHuggingFace(llm=HuggingFacePipeline(pipeline=generator, model_id=model))
