from dataclasses import replace

import pytest
import tiny
import torch
from hypothesis import given
from hypothesis import strategies as st

from groundrule import Message, Passage
from groundrule.backends.chat_template import encode_prompt
from groundrule.backends.local.generation import Generation
from groundrule.evaluation.metrics import loops
from groundrule.evidence.sentences import split_passage
from groundrule.guidance.answer_paths import answer_paths, quote_paths
from groundrule.types import AnswerSpan, Evidence, Options

TEXT = "Ana built it in 1931. It cost 85 crowns."


def start(model, text=TEXT, answer_spans=(), style="terse", **options):
    first, *others = split_passage(Passage(text))
    prompt = encode_prompt(
        model, [Message("user", f"{text} When?")], [replace(first, answer_spans=answer_spans), *others]
    )
    return Generation(model, prompt, Options(**options), style=style)


def pick(model, said, preferences, **settings):
    """The token that guidance picks when the model's logits are as given, and -30 elsewhere."""
    logits = torch.full((len(model.tokenizer),), -30.0)
    for text, logit in preferences.items():
        logits[model.encode(text)[0]] = logit
    steered = start(model, **settings).guide.steer(model.encode(said), logits)
    assert torch.allclose(
        steered - logits, start(model, **settings).guide.steer(model.encode(said), logits + 99) - logits - 99, atol=1e-3
    )
    return model.tokenizer.decode(int(steered.argmax()))


YEAR = (AnswerSpan(16, 20, 0.95),)


@pytest.mark.parametrize(
    ("said", "preferences", "settings", "expected"),
    [
        ("", {"It": 0, "1": -8}, {"answer_spans": YEAR}, "1"),
        ("", {"It": 0, "1": -8}, {"answer_spans": YEAR, "style": "free"}, "It"),
        ("", {"It": 0, "1": -8, "An": -8}, {"answer_spans": YEAR, "style": "sentence"}, "An"),
        ("", {"It": 0, "1": -8}, {"answer_spans": YEAR, "alpha": 0}, "It"),
        ("", {"It": 0, "1": -25}, {"answer_spans": YEAR}, "It"),
        ("", {"{": 0, "1": -1}, {"answer_spans": YEAR}, "{"),
        ("1931", {" was": 0, ".": -5}, {"answer_spans": YEAR}, "."),
        ("Ana built", {" a": 0, " it": -0.3}, {}, " it"),
        ("Ana built", {"<|im_end|>": 0, " it": -3}, {"alpha": 50}, "<|im_end|>"),
        ("Around 19", {"5": 0, "3": -4}, {}, "3"),
        ("Around 193", {".": 0, "1": -4}, {}, "1"),
        ("Built by", {" Paul": 0, " Ana": -4}, {}, " Ana"),
        ("Built by", {" Paul": 0, " Ana": -15}, {}, " Paul"),
        ("Around 777", {".": 0, "7": -4}, {}, "."),
        ("85 + 85 = 1", {"7": 0, "9": -4}, {}, "7"),
        ("Around 19", {"5": 0, "3": -4}, {"style": "free"}, "5"),
        ("`x = 19", {"5": 0, "3": -4}, {}, "5"),
    ],
)
def test_adaptive_guidance_is_bounded_and_ignores_the_logit_offset(grad, said, preferences, settings, expected):
    assert pick(grad.model, said, preferences, **settings) == expected


def test_a_model_that_loops_is_stopped_from_looping(grad):
    model, guide = grad.model, start(grad.model).guide
    cycle, tokens = model.encode(" it was built and it was good and it was built well,"), []
    for at in range(5 * len(cycle)):
        logits = torch.zeros(len(model.tokenizer))
        logits[cycle[at % len(cycle)]] = 30
        logits[model.encode(" so we all know that now here there then too very much more")[at % 13]] += 20
        tokens.append(int(guide.steer(tokens, logits).argmax()))
    assert loops(model.decode(cycle * 5)) and not loops(model.decode(tokens))


@given(st.sampled_from([TEXT, "El niño llegó en 1931.", "这座桥于1931年建成。"]), st.data(), st.integers(0, 99))
def test_a_quote_is_verbatim_whatever_the_model_wants(text, data, seed):
    spans = data.draw(st.lists(st.tuples(st.integers(0, 5), st.integers(6, 11)), max_size=3))
    answer_spans = tuple(AnswerSpan(first, last, 0.3) for first, last in spans)
    (sequence,) = start(tiny.model("llama"), text, answer_spans, guidance="quote", temperature=2, seed=seed).finish()
    assert sequence.text in ([text[first:last] for first, last in spans] or [split_passage(Passage(text))[0].text])
    assert sequence.finish_reason == "stop"


@pytest.mark.parametrize(
    ("text", "expected"),
    [(TEXT, TEXT), (f"- {TEXT}", TEXT), (TEXT.replace(". ", ".\n\n"), "It cost 85 crowns.")],
)
def test_a_quoted_sentence_has_its_antecedent_only_if_that_is_in_the_evidence(text, expected):
    model = tiny.model("llama")
    first, second = split_passage(Passage(text))
    (path,) = quote_paths(model, [replace(first, relevance=0.1), second])
    assert model.decode(path.tokens) == expected
    (path,) = quote_paths(model, [second])
    assert model.decode(path.tokens) == "It cost 85 crowns."


class Masked(Evidence):
    @property
    def text(self):
        return super().text.replace("1931", "[year]").replace("85", "[sum]")


@pytest.mark.parametrize("style", ["terse", "sentence", "free"])
def test_paths_hold_only_words_that_the_evidence_shows(style):
    model, passage = tiny.model("llama"), Passage(TEXT)
    first = Masked(passage, 0, 21, relevance=0.1, answer_spans=(*YEAR, AnswerSpan(0, 3, 0.05)))
    evidence = [first, Masked(passage, 22, 40, needs=((0, 21),))]
    openings, inner = answer_paths(model, evidence, style)
    texts = [model.decode(path.tokens) for path in (*openings, *inner, *quote_paths(model, evidence))]
    assert texts[-1] == "Ana built it in [year]. It cost [sum] crowns."
    assert not any("1931" in text or "85" in text for text in texts)
