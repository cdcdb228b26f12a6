"""Both frameworks against real servers on loopback. `make servers` needs `ollama` and `llama-server` on the PATH."""

import pytest
from asked import SCRIPTED
from langchain_core.documents import Document
from llama_index.core import VectorStoreIndex
from llama_index.core.embeddings import MockEmbedding
from llama_index.core.schema import TextNode
from peers import llama_cpp
from pydantic import BaseModel

from groundrule import prompts
from groundrule.integrations.langchain import ChatGrad, SafeCompletionChain
from groundrule.integrations.llama_index import GradLLM, SafeQueryEngine, citations

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
TEXT = "Staff get 26 days of leave a year. Dana earns $148,000."
DOCUMENTS = [Document(TEXT, metadata={"source": "handbook.md"})]
LEAVE = "How much leave do staff get?"
UNCOVERED = "Where is the head office?"


class Leave(BaseModel):
    days: int


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("servers")


@pytest.fixture(scope="module", params=["ollama", "llama-server"])
def url(request, folder):
    serve = llama_cpp.serve_with_ollama if request.param == "ollama" else llama_cpp.serve
    with serve(request.param, MODEL, folder) as url:
        yield url


def test_langchain(url):
    llm = ChatGrad(model=url)
    first, *others = llm.stream(LEAVE, documents=DOCUMENTS)
    reply = sum(others, first)
    assert "26" in reply.content and reply.response_metadata["citations"][0]["source"] == "handbook.md"
    assert reply.usage_metadata["output_tokens"] and not reply.response_metadata["guided"]
    assert llm.invoke(UNCOVERED, documents=DOCUMENTS).response_metadata["abstained"]
    assert llm.with_structured_output(Leave).invoke(LEAVE, documents=DOCUMENTS) == Leave(days=26)
    guarded = SafeCompletionChain(llm=llm, **SCRIPTED).invoke(LEAVE, documents=DOCUMENTS)
    assert "26" in guarded.content and "148" not in guarded.content


def test_llama_index(url):
    llm = GradLLM(model=url)
    index = VectorStoreIndex([TextNode(text=TEXT)], embed_model=MockEmbedding(embed_dim=4))
    engine = index.as_query_engine(llm=llm)
    response = engine.query(LEAVE)
    assert "26" in str(response) and "26 days" in citations(response)[0].quote
    assert str(engine.query(UNCOVERED)) == prompts.ABSTENTION
    guarded = str(SafeQueryEngine(retriever=index.as_retriever(), llm=llm, **SCRIPTED).query(LEAVE))
    assert "26" in guarded and "148" not in guarded
