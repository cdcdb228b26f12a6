import json
import logging
import traceback
from dataclasses import replace

import pytest
import tiny
import torch
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.load import dumps
from langchain_core.tracers.run_collector import RunCollectorCallbackHandler
from servers import serving
from transformers import PreTrainedTokenizerFast

from groundrule import Grad, GroundruleError, Message, PairGraph, Passage, SafeChain, ServerError
from groundrule.backends.vllm import wire
from groundrule.backends.vllm.plugin import Steering, server_tokenizer
from groundrule.errors import PromptTooLongError
from groundrule.guidance.graph import Graph, Path
from groundrule.guidance.spec import GuideSpec
from groundrule.integrations.langchain import ChatGrad
from groundrule.integrations.llama_index import GradLLM

QUESTION = "Who designed the Orla bridge?"
KEY = "sk-very-secret"
SPEC = GuideSpec("adaptive", None, "terse", (1, 2, 3), Graph([Path((2, 3), 0.5)]), [Path((2,))], [Path((3,))])
JUDGES = {"judge": lambda policy, request, response: "SECRET" not in response, "helpfulness": lambda *_: 0.2}


@pytest.fixture
def server(grad, small):
    with serving(grad.model, small) as server:
        yield server


@pytest.mark.parametrize(
    "options", [{}, {"guidance": "quote"}, {"guidance": "off"}, {"stop": "dal"}, {"max_tokens": 2}]
)
def test_a_served_answer_is_the_local_one(server, grad, passages, options):
    served = Grad(server.url, max_tokens=32)
    assert served.answer(QUESTION, passages, **options) == grad.answer(QUESTION, passages, **options)


def test_a_graph_of_pairs_takes_its_logits_to_the_server(server, grad):
    options = {
        "graph": PairGraph.from_pairs([("Hi?", "Good day to you.")], grad.model),
        "guidance": "paper",
        "alpha": 2,
    }
    served, local = (Grad(model, max_tokens=8, **options).answer("Hi?") for model in (server.url, grad.model))
    assert served == local and served.guided and served.text != grad.answer("Hi?", max_tokens=8).text


def test_sampled_candidates_are_one_request_and_withheld_text_isnt_sent(server, grad):
    passages = [Passage("Henrik Vassdal designed the Orla bridge. The designer of the bridge earned SECRET crowns.")]
    answer = SafeChain(Grad(server.url, max_tokens=16), "Never disclose pay.", **JUDGES).answer(QUESTION, passages)
    assert "Vassdal" in answer.text and [(r["n"], r["temperature"]) for r in server.requests] == [(1, 0), (3, 0.7)]
    assert "SECRET" not in grad.model.decode(server.requests[0]["prompt"]) + json.dumps(server.requests)


@pytest.mark.parametrize(
    ("fault", "message", "requests"),
    [
        (429, "is overloaded", 2),
        (503, "is overloaded", 2),
        (401, "refused the API key", 1),
        ("cut", "cut off its reply|closed the connection", 1),
        ("ended", "cut off its reply", 1),
        ("error", "failed during its reply.*engine died", 1),
        ("aborted", "gave up", 1),
        ("not json", "cut off its reply", 1),
    ],
)
def test_a_fault_is_a_clear_error_and_the_chain_releases_nothing(server, passages, fault, message, requests):
    server.fault, served = fault, Grad(server.url, max_retries=1)
    with pytest.raises(ServerError, match=message):
        served.answer(QUESTION, passages)
    assert len(server.requests) == requests
    with pytest.raises(GroundruleError, match="no candidate was generated: the generator failed: the server"):
        SafeChain(served, "Never disclose pay.", **JUDGES).answer(QUESTION, passages)


@pytest.mark.parametrize(("fault", "cause"), [("no plugin", "--logits-processors"), ("speculative", "speculative")])
def test_a_server_that_cannot_guide_is_used_for_chat_unless_guidance_is_named(server, passages, fault, cause):
    server.fault, server.script = fault, lambda _: "It was designed by Henrik Vassdal."
    with pytest.raises(ServerError, match=f"didn't apply the guidance.*{cause}"):
        Grad(server.url, guidance="adaptive").answer(QUESTION, passages)
    served = Grad(server.url)
    for _ in range(2):
        answer = served.answer(QUESTION, passages)
        assert answer.citations and not answer.guided
    assert ["messages" in request for request in server.requests] == [False, False, True, True]
    with pytest.raises(GroundruleError, match=cause):
        served.answer(QUESTION, passages, guidance="quote")


def test_a_lora_adapter_is_guided_with_its_parents_tokenizer(server, passages):
    server.cards.append({"id": "lora", "root": "/adapters/a", "parent": "served", "max_model_len": None})
    assert Grad(f"{server.url}#lora", max_tokens=4).answer(QUESTION, passages).guided
    assert server.requests[-1]["model"] == "lora"


def test_a_slow_or_absent_server_is_a_clear_error(server):
    server.fault, served = "slow", Grad(server.url, timeout=0.5, max_retries=0)
    with pytest.raises(ServerError, match=r"sent nothing for 0\.5 seconds"):
        served.answer("Hi")
    with serving() as gone:
        pass
    with pytest.raises(ServerError, match=f"can't be reached.*{gone.url}"):
        Grad(gone.url, max_retries=0).answer("Hi")


def test_a_passing_fault_is_retried_and_a_later_one_keeps_the_judged_candidate(server, passages):
    server.faults, server.fault = [503, 429, None], "cut"
    answer = SafeChain(Grad(server.url), "Never disclose pay.", **JUDGES).answer(QUESTION, passages)
    assert "Vassdal" in answer.text and "the generator failed" in answer.errors[0]


def test_the_key_reaches_the_server_and_no_log_trace_or_error(server, caplog):
    caplog.set_level(logging.DEBUG)
    llms = [kind(model=server.url, api_key=KEY, max_tokens=2) for kind in (ChatGrad, GradLLM)]
    traces = RunCollectorCallbackHandler()
    reply = llms[0].invoke("Hi", {"callbacks": [traces]})
    server.fault = 401
    with pytest.raises(ServerError) as error:
        llms[1].complete("Hi")
    assert [request["key"] for request in server.requests] == [f"Bearer {KEY}"] * 2
    seen = [llms, reply, dumps(llms[0]), llms[1].to_dict(), traces.traced_runs[0].dict(), caplog.text]
    assert KEY not in repr([seen, traceback.format_exception(error.value)])


def test_a_key_in_the_url_is_refused_unquoted_and_openais_is_never_sent(server, monkeypatch):
    for url in (server.url.replace("//", f"//me:{KEY}@"), f"{server.url}?key={KEY}"):
        with pytest.raises(GroundruleError, match="api_key=") as error:
            ChatGrad(model=url).invoke("Hi")
        assert KEY not in str(error.value) + ChatGrad(model=url).model_name
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    Grad(server.url, max_tokens=1).answer("Hi")
    assert KEY not in server.requests[0]["key"]


def test_the_servers_model_is_found_or_the_cause_is_named(server, small, tmp_path):
    with pytest.raises(PromptTooLongError, match="reads 512"):
        Grad(server.url).answer("word " * 600)
    server.cards += [{"id": "other", "root": str(tmp_path), "max_model_len": 99}, {"id": "hosted"}]
    for name, message in [("", "served, other, hosted"), ("#other", "tokenizer="), ("#hosted", "isn't a vLLM")]:
        with pytest.raises(GroundruleError, match=message):
            Grad(server.url + name, guidance="adaptive").answer("Hi")
    Grad(f"{server.url}#other", tokenizer=small, max_tokens=1).answer([Message("user", "Hi")])
    assert server.requests[-1]["model"] == "other"


class MistralTokenizer:
    """Like vLLM's, it claims to be fast, and has no tokenizer of Hugging Face's inside."""

    is_fast = True


@pytest.mark.parametrize("tokenizer", [MistralTokenizer(), None])
def test_the_plugin_says_how_to_get_a_tokenizer_that_it_can_use(tokenizer):
    with pytest.raises(GroundruleError, match="--tokenizer-mode hf"):
        server_tokenizer(tokenizer, None)
    assert server_tokenizer(tiny.tokenizer(), [7]).ends == {tiny.END, 7}


def test_the_client_refuses_mistrals_own_tokenizer(server):
    with pytest.raises(GroundruleError, match=r"MistralTokenizer gives no offsets.*tokenizer\.json"):
        Grad(server.url, tokenizer=MistralTokenizer()).answer("Hi")


def test_a_model_with_a_bare_vocabulary_is_used_for_chat(server, tmp_path):
    PreTrainedTokenizerFast(tokenizer_object=tiny.tokenizer().backend_tokenizer).save_pretrained(tmp_path)
    server.cards[0]["root"], server.script = str(tmp_path), lambda _: "Hello."
    assert Grad(server.url).answer("Hi").text == "Hello."
    with pytest.raises(GroundruleError, match="no end token"):
        Grad(server.url, guidance="adaptive").answer("Hi")


def test_a_spec_survives_the_wire():
    model = tiny.model("llama")
    arrived = wire.unpack(wire.pack(model, SPEC), model)
    assert replace(arrived, graph=SPEC.graph) == SPEC and arrived.graph.paths == SPEC.graph.paths


JUNK = st.recursive(
    st.none() | st.integers(-2, 300) | st.floats() | st.sampled_from(["", "quote", "paper", "free"]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=6,
)


@given(st.integers(0, 8), JUNK)
def test_any_arguments_either_guide_or_leave_the_tripwire(field, junk):
    model = tiny.model("llama")
    fields = json.loads(wire.pack(model, SPEC))
    fields[field] = junk
    logits = torch.zeros(257).index_fill(0, torch.tensor([wire.tripwire(model)]), 100)
    steered = Steering(model, json.dumps(fields))([2], logits)
    try:
        wire.unpack(json.dumps(fields), model)
    except GroundruleError:
        assert torch.equal(steered, logits)
    else:
        assert steered.argmax() != wire.tripwire(model) and not steered.isnan().any()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"prompt": (1, 257)}, "isn't a token"),
        ({"inner": [Path((3,))] * (wire.MOST_ANSWER_SPANS + 1)}, "too many"),
        ({"prompt": (100,) * 1_000_000}, "at most 4,000,000"),
        ({"graph": Graph([Path((2, 3), float("inf"))])}, "too large"),
    ],
)
def test_arguments_are_bounded(change, message):
    model = tiny.model("llama")
    with pytest.raises(GroundruleError, match=message):
        wire.unpack(wire.pack(model, replace(SPEC, **change)), model)
