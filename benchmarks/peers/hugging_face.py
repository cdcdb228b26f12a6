"""transformers, and each framework's wrapper of it. All decode greedily, and share one copy of each precision."""

from functools import cache

from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate
from langchain_huggingface import ChatHuggingFace, HuggingFacePipeline
from transformers import AutoModelForCausalLM, AutoTokenizer, pipeline

from groundrule import prompts

PRECISIONS = {"fp32": "float32", "default (bf16)": "auto"}
LOOKUP = {"prompt_lookup_num_tokens": 10}


@cache
def load(model: str, dtype: str) -> tuple:
    network = AutoModelForCausalLM.from_pretrained(model, dtype=dtype, use_kernels=False)
    return network, AutoTokenizer.from_pretrained(model, padding_side="left")


def rag(llm, retriever):
    """The usual LangChain chain from a question to an answer's text, with groundrule's own instruction."""
    prompt = ChatPromptTemplate([("system", prompts.GROUNDED), ("user", prompts.QUESTION)])
    context = retriever | (lambda documents: "\n\n".join(document.page_content for document in documents))
    return {"context": context, "question": lambda question: question} | prompt | llm | StrOutputParser()


def chat(model: str, dtype: str, max_tokens: int, batch_size: int = 1, **options) -> ChatHuggingFace:
    network, tokenizer = load(model, dtype)
    options |= {"max_new_tokens": max_tokens, "do_sample": False, "return_full_text": False, "batch_size": batch_size}
    generator = pipeline("text-generation", network, tokenizer=tokenizer, **options)
    return ChatHuggingFace(llm=HuggingFacePipeline(pipeline=generator, model_id=model, batch_size=batch_size))


def llama_index(model: str, dtype: str, max_tokens: int):
    from llama_index.llms.huggingface import HuggingFaceLLM

    network, tokenizer = load(model, dtype)
    return HuggingFaceLLM(model=network, tokenizer=tokenizer, max_new_tokens=max_tokens, is_chat_model=True)
