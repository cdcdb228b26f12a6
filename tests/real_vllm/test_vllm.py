"""Against a real vLLM server on loopback. `make vllm` runs these, and `make test` doesn't."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import loopback
import openai
import pytest
from asked import MIXED, SCRIPTED

from groundrule import ChatServer, Grad, Message, Passage, SafeChain, ServerError
from groundrule.backends.vllm import wire
from groundrule.integrations.langchain import ChatGrad, FaissVectorStore, SafeCompletionChain
from groundrule.integrations.llama_index import GradLLM

PYTHON = os.environ.get("VLLM_PYTHON", ".venv-vllm/bin/python")
QUESTION = "Who designed the Orla bridge?"


@pytest.fixture(scope="module")
def url(small, tmp_path_factory):
    with loopback.vllm(PYTHON, small, tmp_path_factory.mktemp("vllm") / "log", *loopback.PLUGIN) as url:
        yield url


@pytest.mark.parametrize("guidance", ["adaptive", "quote", "paper"])
def test_a_streamed_answer_is_guided_and_cited(url, passages, guidance):
    *pieces, answer = Grad(url, guidance=guidance, max_tokens=32).stream(QUESTION, passages)
    assert "".join(pieces) == answer.text and "Vassdal" in answer.text
    assert answer.guided and answer.citations[0].source == "bridge"


def test_sixteen_guided_requests_and_eight_plain_ones_never_mix(url):
    """Sampled this hot, the model says nonsense. So an answer is right only if its guide reached it at every step."""
    grad, codes = Grad(url), [" ".join(f"{n}{n * 37 % 101}" for _ in range(1 + n % 5)) for n in range(10, 26)]

    def quoted(code):
        passages = [Passage(f"The code of the gate is {code}.")]
        return grad.answer("Summarise this.", passages, guidance="quote", temperature=2).text

    def plain(count):
        return grad.answer("Count from one to fifty.", max_tokens=count)

    with ThreadPoolExecutor(24) as pool:
        for _ in range(3):
            others = pool.map(plain, range(8, 40, 4))
            assert list(pool.map(quoted, codes)) == [f"The code of the gate is {code}." for code in codes]
            assert all(each.text and "gate" not in each.text and not each.guided for each in others)


def test_the_frameworks_and_the_chain_take_the_url(url, handbook):
    llm = ChatGrad(model=url, retriever=FaissVectorStore.from_index(handbook).as_retriever(), max_tokens=32)
    audits = []
    reply = SafeCompletionChain(llm=llm, early_stop=False, audit=audits.append, **SCRIPTED).invoke(MIXED)
    assert "26" in reply.content and "148" not in reply.content and len(audits[0].candidates) == 4
    assert GradLLM(model=url).complete("Staff get 26 days.\n\nHow many days do staff get?").additional_kwargs["guided"]
    schema = {"title": "Leave", "type": "object", "properties": {"days": {"type": "integer"}}, "required": ["days"]}
    assert list(llm.with_structured_output(schema).invoke("How much leave do I get?")) == ["days"]


@pytest.mark.parametrize("packed", ["[]", 5, "x" * (wire.MOST_CHARACTERS + 1)], ids=["empty", "number", "huge"])
def test_bad_arguments_are_refused_and_the_server_goes_on(url, small, packed, passages):
    client = openai.OpenAI(base_url=url, api_key="none")
    with pytest.raises(openai.BadRequestError, match="groundrule"):
        client.completions.create(model=small, prompt="Hi", extra_body={"vllm_xargs": {wire.KEY: packed}})
    assert Grad(url).answer(QUESTION, passages).guided


def test_another_tokenizer_is_an_error(url, passages):
    grad = Grad(url, guidance="adaptive")
    grad.model.fingerprint = "of another vocabulary"
    with pytest.raises(ServerError, match="didn't apply the guidance"):
        grad.answer(QUESTION, passages)


def test_it_serves_as_a_plain_chat_server_with_log_probabilities(url, passages):
    server = ChatServer(url, max_tokens=32)
    assert 0.5 < sum(server.first_word_odds([Message("user", "Is snow white? Say yes or no.")]).values()) <= 1.001
    assert SafeChain(server, **SCRIPTED).answer(QUESTION, passages).text


def test_a_server_without_the_plugin_is_unguided_or_an_error(small, passages, tmp_path):
    with loopback.vllm(PYTHON, small, tmp_path / "log") as url:
        assert Grad(url).answer(QUESTION, passages, guidance="off").text
        with pytest.raises(ServerError, match="--logits-processors"):
            Grad(url, guidance="adaptive").answer(QUESTION, passages)
        assert not Grad(url, max_tokens=32).answer(QUESTION, passages).guided


def test_the_second_model_runner_is_served_too(small):
    subprocess.run([PYTHON, Path(__file__).with_name("second_runner.py"), small], check=True)
