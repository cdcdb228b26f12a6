"""Phi-3 scales all of its positions anew once a text outgrows its first window."""

import pytest
import tiny
import torch
import transformers as hf

from groundrule import Message
from groundrule.backends.chat_template import fit_prompt
from groundrule.backends.local.loop import decode
from groundrule.backends.local.scoring import LocalScorer
from groundrule.backends.sequence import TokenSequence
from groundrule.guidance.guide import Guide
from groundrule.runtime.model import load_model
from groundrule.task import Task
from groundrule.types import Options

FIRST_WINDOW = 32
IDS = list(range(40, 100))
ANSWER_TOKENS = 20
DRAFT_TOKENS = 5


class Knowing(Guide):
    """Drafts the answer that it is given."""

    def __init__(self, answer):
        self.answer = answer

    def draft(self, tokens, most):
        return self.answer[len(tokens) :][:most]


@pytest.fixture(params=[None, 512, 16], ids=["full attention", "wide sliding window", "narrow sliding window"])
def network(request):
    torch.manual_seed(0)
    rope = {"rope_type": "longrope", "rope_theta": 10000.0, "short_factor": [1.0] * 4, "long_factor": [8.0] * 4}
    config = hf.Phi3Config(
        **tiny.SHAPE, original_max_position_embeddings=FIRST_WINDOW, rope_parameters=rope, sliding_window=request.param
    )
    return hf.AutoModelForCausalLM.from_config(config).eval()


def write(model, ids, options, guide):
    sequences = [TokenSequence(model, ids, each) for each in options]
    list(decode(model, model.prefill(ids, draft=guide.draft([], DRAFT_TOKENS)), guide, sequences))
    return [sequence.tokens for sequence in sequences]


@pytest.mark.parametrize("length", [20, FIRST_WINDOW - 3, FIRST_WINDOW, FIRST_WINDOW + 1])
def test_an_answer_that_crosses_the_first_window_equals_generate(network, length):
    ids = IDS[:length]
    expected = network.generate(torch.tensor([ids]), max_new_tokens=ANSWER_TOKENS, do_sample=False)[0, length:].tolist()
    model = load_model(network, tiny.tokenizer())
    options = [Options(max_tokens=ANSWER_TOKENS), Options(max_tokens=ANSWER_TOKENS, temperature=1, seed=1)]
    alone = [write(model, ids, [each], Guide())[0] for each in options]
    assert alone[0] == expected and len(expected) == ANSWER_TOKENS
    assert write(model, ids, options[:1], Knowing(expected)) == alone[:1]
    assert write(model, ids, options, Knowing(expected)) == alone


def test_no_prompt_reuses_one_from_the_other_side_of_the_window(network):
    model = load_model(network, tiny.tokenizer())
    write(model, IDS[:20], [Options(max_tokens=ANSWER_TOKENS)], Guide())
    for length in (25, 50, 28, 60):
        expected = network(torch.tensor([IDS[:length]])).logits[0, -1]
        assert torch.allclose(model.prefill(IDS[:length]).logits, expected, atol=2e-3)


def test_a_statement_that_crosses_the_window_is_scored_as_the_whole_prompt_is(network):
    model = load_model(network, tiny.tokenizer())
    statement = "The bridge was opened in the spring of 1931."
    task = Task([Message("user", f"Is it so? {statement}")])
    prompt = fit_prompt(model, task)
    assert prompt.text.index(statement) < FIRST_WINDOW < len(prompt.ids)
    expected = network(torch.tensor([prompt.ids])).logits[0, -1].log_softmax(-1)[model.encode("Y")[0]]
    assert LocalScorer(model).score(task, ["Y"], statement).words["Y"] == pytest.approx(expected.item(), abs=2e-3)
