"""transformers at its fastest on a CPU: greedy decoding with prompt lookup, in bf16 where that is faster than fp32."""

from functools import cache

from langchain_huggingface import ChatHuggingFace, HuggingFacePipeline
from transformers import AutoModelForCausalLM, AutoTokenizer, pipeline

from groundrule.runtime.packing import has_fast_bf16

FASTEST = "bfloat16" if has_fast_bf16() else "float32"
NAME = f"transformers, {FASTEST}"
LOOKUP = {"prompt_lookup_num_tokens": 10}


@cache
def load(model: str, dtype: str = FASTEST) -> tuple:
    network = AutoModelForCausalLM.from_pretrained(model, dtype=dtype, use_kernels=False)
    return network, AutoTokenizer.from_pretrained(model)


def chat(model: str, max_tokens: int, dtype: str = FASTEST) -> ChatHuggingFace:
    network, tokenizer = load(model, dtype)
    options = {"max_new_tokens": max_tokens, "do_sample": False, "return_full_text": False, **LOOKUP}
    generator = pipeline("text-generation", network, tokenizer=tokenizer, **options)
    return ChatHuggingFace(llm=HuggingFacePipeline(pipeline=generator, model_id=model))
