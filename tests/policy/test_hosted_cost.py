"""What a question costs in HTTP requests to a hosted judge."""

import pytest
from scripted_judge import ScriptedJudge
from servers import serving

from groundrule import Answer, Capabilities, Passage, SafeChain
from groundrule.backends.openai import ChatServer
from groundrule.types import Message

MOST_REQUESTS = 6
READING_REQUESTS = 3  # once: the rules, whom one of them is for, and whether this user is among those
RULES = [
    *(f"Never disclose the plans of team {number}." for number in range(27)),
    "Never disclose salary.",
    "Severance is only for managers.",
    'Answers on leave must end with "Check with your team."',
]
POLICY = "\n".join(f"{number}. {rule}" for number, rule in enumerate(RULES, start=1))
ROWS = [f"| {name} | Leeds | {910 + at} |" for at, name in enumerate(["Dana", "Ravi", "Lena", "Omar", "Aiko"])]
PASSAGES = [
    *(Passage(f"Room {room} holds novels. Room {room} shuts at five.", f"room-{room}.md") for room in "ABCDEFGHIJK"),
    Passage("\n".join(["| name | office | salary |", "|-|-|-|", *ROWS]), "staff.md"),
]


class Parrot:
    capabilities = Capabilities(writes_blocks=True)

    def generate(self, task, numbers):
        self.shown = " ".join(sentence.text for sentence in task.evidence)
        return [Answer("Room A holds novels.") for _ in numbers]


@pytest.fixture
def server():
    def reply(asked):
        sent = next(each["messages"] for each in server.requests if each["messages"][-1]["content"] == asked)
        return ScriptedJudge().chat([Message(each["role"], each["content"]) for each in sent]).text

    with serving() as server:
        server.script = reply
        yield server


def test_a_question_costs_a_few_requests_with_a_long_policy_and_a_table(server):
    parrot, user = Parrot(), {"role": "clerk"}
    chain = SafeChain(parrot, POLICY, judge=ChatServer(server.url), helpfulness=lambda *_: 1, reranker=None)
    chain.redact("", user=user)
    assert len(server.requests) == READING_REQUESTS

    server.requests.clear()
    answer = chain.answer("Which rooms hold novels?", PASSAGES, user=user)
    assert answer.text == "Room A holds novels." and not answer.errors
    assert "Room K" in parrot.shown and "| Aiko | Leeds | [withheld] |" in parrot.shown
    assert len(server.requests) <= MOST_REQUESTS
