import pytest
import torch
from transformers import AutoTokenizer

from groundrule import Message
from groundrule.backends.chat_template import render
from groundrule.guidance.after_thinking import AfterThinking
from groundrule.guidance.guide import Guide
from groundrule.runtime.tokenizer import Tokenizer


class Recorder(Guide):
    seen = None

    def steer(self, tokens, logits):
        self.seen = list(tokens)
        return logits


@pytest.fixture(scope="module")
def tokenizer(small):
    thinking = AutoTokenizer.from_pretrained(small)
    thinking.add_tokens(["<think>", "</think>"])
    thinking.chat_template = "{{ messages[0].content }}{% if enable_thinking is not false %}<think>{% endif %}"
    return Tokenizer(thinking)


def test_thinking_is_turned_off_where_the_template_allows(tokenizer):
    assert render(tokenizer, [Message("user", "Hi")]) == "Hi"


@pytest.mark.parametrize(
    ("prompt", "written", "guided"),
    [
        ("Hi", "It is", "It is"),
        ("Hi", "<think>Let me", None),
        ("Hi", "<think>Hm.</think>\n\nIt is", "It is"),
        ("Hi<think>\n", "Let me", None),
        ("Hi<think>\n", "Hm.</think>", ""),
        ("Hi<think>\n\n</think>\n", "It is", "It is"),
    ],
)
def test_only_what_follows_the_reasoning_is_guided(tokenizer, prompt, written, guided):
    recorder = Recorder()
    logits = torch.zeros(tokenizer.backend.get_vocab_size()).index_fill(0, torch.tensor(tokenizer.encode("Yes")), 1)
    AfterThinking(recorder, tokenizer, tokenizer.encode(prompt)).steer(tokenizer.encode(written), logits)
    assert recorder.seen == (None if guided is None else tokenizer.encode(guided))
