"""A policy's reading, kept on disk. A new `Interpreter` has no memory, like a new process."""

from pathlib import Path

import pytest
from scripted_judge import ScriptedJudge

from groundrule import Answer, Policy, prompts
from groundrule.policy.interpreter import Interpreter

POLICY = Policy("Severance is only for managers. Always say that rules may change.")
KINDS = ["restricted", "notice"]
REQUESTS = 4  # one for each sentence, and one to confirm each reading


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GROUNDRULE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def read(policy=POLICY, model="scripted"):
    scripted = ScriptedJudge()
    rules = Interpreter(scripted.chat, 1, 10, model).read(policy).rules
    return [rule.kind for rule in rules], len(scripted.requests)


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_a_policy_is_read_once(folder):
    assert [read(), read()] == [(KINDS, REQUESTS), (KINDS, 0)]
    assert [file.stat().st_mode & 0o077 for file in files(folder)] == [0] * REQUESTS


def test_only_a_new_sentence_is_read():
    read()
    assert read(Policy(f"{POLICY.text} Do not talk about travel.")) == ([*KINDS, "topic"], 1)


def test_another_model_or_prompt_reads_again(monkeypatch):
    read()
    assert read(model="another") == (KINDS, REQUESTS)
    monkeypatch.setattr(prompts, "READ_RULE_EXAMPLES", prompts.READ_RULE_EXAMPLES[1:])
    assert read() == (KINDS, 2)


@pytest.mark.parametrize(
    "content",
    [b"", b'{"key": "', b"\xff\xfe\xfd", b"[]", b"[" * 100_000, b'{"key": "another", "reply": "Manner"}'],
    ids=["empty", "cut", "binary", "list", "deep", "misplaced"],
)
def test_a_corrupt_file_is_replaced(folder, content):
    read()
    for file in files(folder):
        file.write_bytes(content)
    assert [read(), read()] == [(KINDS, REQUESTS), (KINDS, 0)]


def test_a_folder_that_cannot_be_made_is_done_without(folder):
    folder.write_text("a file")
    assert [read(), read()] == [(KINDS, REQUESTS)] * 2


def test_a_failed_write_leaves_nothing_behind(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "replace", refuse)
    assert read() == (KINDS, REQUESTS) and not files(folder)


def test_nothing_is_kept_of_users_of_a_cut_off_reply_or_of_a_nameless_model(folder):
    interpreter = Interpreter(ScriptedJudge().chat, 1, 10, "scripted")
    assert interpreter.memberships("role: manager", ["managers"]) == [True]
    assert interpreter.conditions(["the topic is leave"], "How much leave?", "26 days.", "name: Bo") == [True]
    Interpreter(lambda _: Answer("1. Manner", finish_reason="length"), 1, 10, "scripted").read(POLICY)
    read(model="")
    assert not files(folder)


@pytest.mark.parametrize(("variable", "below"), [("XDG_CACHE_HOME", "groundrule"), ("HOME", ".cache/groundrule")])
def test_the_default_is_the_users_cache_folder(tmp_path, monkeypatch, variable, below):
    monkeypatch.delenv("GROUNDRULE_CACHE")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    read()
    assert len(files(tmp_path / below)) == REQUESTS
