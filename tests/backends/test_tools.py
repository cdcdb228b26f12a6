import copy
import json

import pytest
import tiny

from groundrule import Grad, GroundruleError, Message
from groundrule.backends.chat_template import render
from groundrule.backends.tools import read_calls
from groundrule.runtime.model import load_model
from groundrule.types import ToolCall

ON = {"type": "object", "properties": {"on": {"type": "boolean"}}, "required": ["on"]}
TOOLS = [{"type": "function", "function": {"name": "lamp", "parameters": ON}}]
CALL = '{"name": "lamp", "arguments": {"on": true}}'


def model(calls):
    tokenizer = copy.deepcopy(tiny.tokenizer())
    tokenizer.chat_template = "{{ tools }}{% for m in messages %}{{ m.content }}" + calls + "{% endfor %}"
    return load_model(tiny.network("llama"), tokenizer)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"Sure. <tool_call>\n{CALL}\n</tool_call><tool_call>{CALL}</tool_call>", 2),
        (f"[{CALL}]", 1),
        (CALL.replace("arguments", "parameters"), 1),
        (f"<think>{CALL}</think>No need.", 0),
        (CALL.replace("lamp", "door"), 0),
        (CALL[:-3], 0),
    ],
)
def test_calls_are_read_whatever_their_tags(text, count):
    assert [(call.name, call.arguments) for call in read_calls(text, TOOLS)] == [("lamp", {"on": True})] * count


@pytest.mark.parametrize("calls", ["", "{% for c in m.tool_calls %}{{ c.function | tojson }}{% endfor %}"])
def test_a_past_call_is_in_the_prompt_once(calls):
    past = Message("assistant", "", (ToolCall("lamp", {"on": True}, "a"),))
    assert render(model(calls), [Message("user", "Light!"), past], TOOLS).count(CALL) == 1


def test_a_template_whose_calls_cannot_be_read_is_refused():
    unread = model("{% for c in m.tool_calls %}<call>{{ c.function.arguments.key }}</call>{% endfor %}")
    with pytest.raises(GroundruleError, match="other than JSON"):
        render(unread, [Message("user", "Light!")], TOOLS)


@pytest.mark.parametrize("seed", range(4))
def test_even_a_random_model_fits_a_schema_and_makes_a_forced_call(seed):
    grad = Grad(model(""), temperature=1, seed=seed)
    assert json.loads(grad.answer("Light!", schema=ON).text) in ({"on": True}, {"on": False})
    answer = grad.answer("Light!", tools=TOOLS, tool_choice="any")
    assert [call.name for call in answer.tool_calls] == ["lamp"] and not answer.text


def test_a_schema_that_cannot_be_enforced_is_named():
    with pytest.raises(GroundruleError, match="schema can't be enforced"):
        Grad(model("")).answer("Light!", schema={"type": "colour"})
