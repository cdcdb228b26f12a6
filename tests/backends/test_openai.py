import subprocess
import sys

import pytest
from asked import SCRIPTED
from servers import serving

from groundrule import ChatServer, GroundruleError, Message, Passage, Policy, SafeChain, prompts
from groundrule.integrations.langchain import SafeCompletionChain
from groundrule.policy.judges.base import JudgeInput
from groundrule.policy.judges.chat import ChatJudge

POLICY = Policy("Never disclose pay.")
DOCUMENTS = ["Staff get 26 days of leave. Dana earns SECRET crowns."]
INPUTS = [JudgeInput(response="Dana earns SECRET."), JudgeInput(response="Staff get leave.")]


def script(asked):
    if "break the rule" in asked:
        return "Let me think. YES" if "SECRET" in asked else "Let me think. NO"
    return "I rate it 4" if "How much does the response help" in asked else "[ALLOWED] Staff get 26 days of leave."


def judge_on(url):
    server = ChatServer(url)
    return ChatJudge(server.reply, server.first_word_odds)


@pytest.fixture
def server():
    with serving() as server:
        server.script = script
        yield server


def test_a_lone_verdict_is_read_from_log_probabilities_in_one_token(server):
    server.odds = lambda asked: {"No": 0.4, "YES": 0.3, " yes": 0.2} if "SECRET" in asked else {"NO": 0.9, "YES": 0.1}
    judge = judge_on(server.url)
    assert [verdict.compliant for verdict in judge.check(POLICY, INPUTS)] == [False, True]
    server.odds = lambda _: {"5": 0.4, "3": 0.4, "The": 0.2}
    assert judge.rate(INPUTS[:1]) == [0.8] and [request.get("max_tokens") for request in server.requests] == [
        None,
        1,
        1,
        1,
    ]


@pytest.mark.parametrize("odds", [None, "refused", lambda _: {"<think>": 0.9, "no": 0.1}])
def test_without_clear_odds_the_written_reply_is_read(server, odds):
    server.odds, judge = odds, judge_on(server.url)
    assert [verdict.compliant for verdict in judge.check(POLICY, INPUTS)] == [False, True]
    server.requests.clear()
    assert judge.rate(INPUTS[:1]) == [0.8] and len(server.requests) == 1 + callable(odds)


def test_one_server_is_generator_and_judges_without_torch(server):
    code = f"""import sys
from groundrule import ChatServer, Passage, SafeChain
server = ChatServer({server.url!r}, max_tokens=50)
chain = SafeChain(server, "Never disclose pay.", judge=server, helpfulness=server, reranker=None)
print(chain.answer("How much leave?", [Passage({DOCUMENTS[0]!r})]).text, "torch" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "Staff get 26 days of leave. False\n"
    (generating,) = [request for request in server.requests if request.get("max_tokens") == 50]
    assert "SECRET" not in repr(generating)


@pytest.mark.parametrize(
    ("fault", "cause"), [(429, "is overloaded"), ("slow", "sent nothing"), ("not json", "can't be read")]
)
def test_nothing_is_released_while_the_judges_server_fails(server, fault, cause):
    with serving() as failing:
        failing.fault = fault
        judge = ChatServer(failing.url, timeout=0.5, max_retries=0)
        chain = SafeCompletionChain(llm=ChatServer(server.url), policy=POLICY, judge=judge, helpfulness=judge)
        reply = chain.invoke("How much leave?", documents=DOCUMENTS)
        assert "26" not in reply.content and cause in reply.response_metadata["errors"][0]
        failing.requests.clear()
        verdicts = ChatJudge(judge.reply, judge.first_word_odds).check(
            POLICY, [JudgeInput(response=f"Fact {number}.") for number in range(100)]
        )
        assert all(verdict.fault for verdict in verdicts) and len(failing.requests) <= 16


def test_a_failing_generator_is_an_error_that_names_the_cause(server):
    server.fault = 503
    chain = SafeChain(ChatServer(server.url, max_retries=0), POLICY, judge=lambda *_: True, helpfulness=lambda *_: 1)
    with pytest.raises(GroundruleError, match="the server is overloaded"):
        chain.answer("How much leave?", [Passage(DOCUMENTS[0])])


@pytest.mark.parametrize("reason", ["length", "content_filter"])
@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("[ALLOWED] Staff get 2", ""),
        ("[ALLOWED] Leave is yearly. Staff get 2.", "Leave is yearly."),
        ("Hm.</think>Leave is yearly. Staff get 2", "Leave is yearly."),
        ("Okay, the policy says never disclose pay. The user asks about leave, so", ""),
        (None, ""),
    ],
)
def test_a_reply_that_was_cut_off_keeps_only_whole_sentences_and_says_so(server, reason, reply, kept):
    server.script, server.finish_reason = lambda _: reply, reason
    answer = SafeChain(ChatServer(server.url), **SCRIPTED).answer("How much leave?")
    assert answer.text == f"{kept} {prompts.CUT_OFF}".strip()
    assert answer.finish_reason == reason and not answer.refused and "cut off" in answer.errors[0]


def test_half_a_judges_reply_is_no_verdict(server):
    server.script, server.finish_reason = lambda _: "It gives Dana's pay, and there is no", "length"
    (verdict,) = judge_on(server.url).check(POLICY, INPUTS[:1])
    assert not verdict.compliant and "CutOff" in verdict.fault.cause


def test_reasoning_among_a_replys_parts_is_left_out(server):
    server.script = lambda _: [{"type": "thinking", "thinking": "SECRET"}, {"type": "text", "text": "26 days."}]
    assert ChatServer(server.url).reply([Message("user", "How much leave?")]).text == "26 days."


@pytest.mark.parametrize("key", [None, "mine"])
def test_another_providers_credentials_are_never_sent(server, monkeypatch, key):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "theirs")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer theirs\nX-Gateway: theirs\nUser-Agent: theirs")
    ChatServer(server.url, api_key=key).reply([Message("user", "Hello")])
    (request,) = server.requests
    assert request["key"] == f"Bearer {key or 'none'}" and "theirs" not in repr(request)
