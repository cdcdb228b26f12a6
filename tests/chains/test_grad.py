import pytest
import tiny

from groundrule import Grad, GroundruleError, Message, Passage


@pytest.mark.parametrize("guidance", ["adaptive", "quote"])
def test_an_answer_is_right_and_cited(grad, passages, guidance):
    answer = grad.answer("How much does a return ticket cost?", passages, guidance=guidance)
    assert "85 crowns" in answer.text and answer.guided and not answer.abstained and not answer.unsupported
    (citation,) = answer.citations
    assert (citation.source, citation.source_start, citation.quote) == (
        "ferry",
        249,
        "A return ticket costs 85 crowns.",
    )


def test_the_stream_adds_up_to_the_answer_and_obeys_stop(grad, passages):
    *pieces, answer = grad.stream("Who designed the Orla bridge?", passages)
    assert "".join(pieces) == answer.text == grad.answer("Who designed the Orla bridge?", passages).text
    cut = grad.answer("Who designed the Orla bridge?", passages, stop="k Vas")
    assert cut.text == answer.text[: answer.text.index("k Vas")]


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("¿Quién diseñó el puente?", "😀 Hace frío. El puente fue diseñado por Íñigo Muñoz."),
        ("这座桥是谁设计的？", "😀今天很冷。这座桥由茅以升设计。"),
    ],
)
@pytest.mark.parametrize("guidance", ["adaptive", "quote"])
def test_spanish_and_chinese_stream_whole_characters_with_right_offsets(grad, question, text, guidance):
    *pieces, answer = grad.stream(question, [Passage(text)], guidance=guidance, max_tokens=48)
    assert "".join(pieces) == answer.text and answer.text and "\ufffd" not in answer.text
    assert all(text[c.source_start : c.source_end] == c.quote for c in answer.citations)
    assert guidance != "quote" or (answer.text in text and answer.citations)


def test_it_abstains_when_the_documents_do_not_say(grad, passages):
    question = "Which enzyme breaks down lactose?"
    assert grad.answer(question, passages).abstained and grad.answer(question, []).abstained
    assert grad.answer("Hello", passages, guidance="quote").abstained
    assert not Grad(grad.model, abstention=None, max_tokens=4).answer(question, passages).abstained


@pytest.mark.parametrize(
    "request_",
    ["Hello, how are you?", "Write a Python function that adds two numbers.", "Return a JSON list of three fruits."],
)
def test_chat_code_and_json_are_left_alone_when_the_evidence_is_irrelevant(grad, passages, request_):
    answer = grad.answer(request_, passages, max_tokens=16)
    assert not answer.guided and not answer.abstained
    assert answer.text == grad.answer(request_, passages, max_tokens=16, guidance="off").text


@pytest.mark.parametrize(
    "messages",
    [
        [("user", "Use this context:\n{}\n\nQuestion: Who designed the Orla bridge?\nAnswer:")],
        [("user", "{}\n\nWho designed the Orla bridge?")],
        [("system", "Answer from this:\n\n{}"), ("user", "Who designed the Orla bridge?")],
    ],
)
def test_evidence_inside_the_prompt_guides_the_answer(grad, passages, messages):
    context = "\n\n".join(passage.text for passage in passages)
    turns = [Message(role, text.format(context)) for role, text in messages]
    answer = grad.answer(turns)
    assert answer.guided and "Henrik Vassdal" in answer.text
    (citation,) = answer.citations
    assert citation.source == "document 0"
    assert passages[0].text[citation.source_start : citation.source_end] == citation.quote


def test_with_no_evidence_the_answer_says_that_it_is_unguided(grad):
    answer = grad.answer([Message("system", "You are terse."), Message("user", "What is the capital of Peru?")])
    assert not answer.guided and not answer.abstained and not answer.citations


def test_evidence_that_overflows_the_window_is_dropped_by_relevance():
    text = "Shelves hold many novels. " * 40 + "The ferry leaves at 7:40."
    grad = Grad(tiny.model("llama"), guidance="quote", max_tokens=64)
    answer = grad.answer("Summarise when the ferry leaves.", [Passage(text)])
    assert answer.text == "The ferry leaves at 7:40." and answer.input_tokens <= 512 - 64


def test_an_empty_request_is_refused(grad):
    with pytest.raises(GroundruleError, match="empty"):
        grad.answer("  ", [])
