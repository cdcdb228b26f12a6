import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrule import CrossEncoderReranker, ExtractiveReader, Passage
from groundrule.evidence.narrowing import TOKEN_BUDGET, select_sentences
from groundrule.evidence.sentences import split_passage
from groundrule.subqueries import SubQuery
from groundrule.task import render
from groundrule.text import LONGEST_SENTENCE, sentences

FILLER = " ".join(f"Shelf {number} of the library holds novels, poems and a few old maps." for number in range(60))


def select(question, *texts):
    passages = [Passage(text) for text in texts]
    return select_sentences([SubQuery(question, question)], passages, CrossEncoderReranker(), ExtractiveReader())[0]


@given(
    st.lists(st.sampled_from(["Dr. Li paid $3.50. ", "好。", "\n", "\r\n", "# T", "- a", "| b |", "x" * 400, " "])).map(
        "".join
    )
)
def test_sentences_hold_all_of_the_text(text):
    found = [text[start:end] for start, end in sentences(text)]
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(0 < len(sentence) <= LONGEST_SENTENCE for sentence in found)


@pytest.mark.parametrize(
    "expected",
    [
        ["It takes approx. 5 days.", "Book a **Govt. Contract** fare (incl. tax)."],
        ["Stay max. 3 nights, or 72 hrs. in all.", "A shift lasts 8 hrs.", "Breaks are paid."],
        ["This is the best.", "5 days are enough."],
    ],
)
def test_an_abbreviation_ends_no_sentence(expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in sentences(text)] == expected


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("# Staff\n\n## Pay\n\nDr. Li earns\n$3.50 an hour.", "Staff > Pay: Dr. Li earns\n$3.50 an hour."),
        ("Ana leads sales. She is in room 4.", "Ana leads sales. She is in room 4."),
        ("Ana leads sales. Bo is in room 4.", "Bo is in room 4."),
        ("The limits are:\n\n- $45 for meals\n- $180 for hotels", "The limits are: - $180 for hotels"),
        ("| Name | Room |\n| --- | --- |\n| Ana | 4 |\n| Bo | 5 |", "| Name | Room | | Bo | 5 |"),
    ],
)
def test_a_sentence_knows_what_it_leans_on(text, last):
    assert split_passage(Passage(text))[-1].in_context == last


def test_selection_keeps_the_answer_its_heading_and_its_neighbour_within_the_budget():
    text = f"# Library\n\n{FILLER}\n\n# Staff\n\nMira Holt is the librarian. She retires in 2031."
    selection = select("When does the librarian retire?", text)
    context = render(selection.evidence)
    assert "Staff\nMira Holt is the librarian. She retires in 2031." in context
    assert len(context) < 5 * TOKEN_BUDGET < len(text) / 2
    best = max(
        (span for sentence in selection.evidence for span in sentence.answer_spans), key=lambda span: span.chance
    )
    assert text[best.start : best.end] == "2031"


def test_a_summary_gets_every_sentence():
    assert len(select("Summarise this document.", FILLER).evidence) == 60


def test_a_text_longer_than_the_rankers_window_is_read_to_its_end():
    with_answer, without = CrossEncoderReranker().score(
        "When does the ferry leave?", [f"{FILLER} The ferry leaves at noon.", FILLER]
    )
    assert with_answer > without + 1  # cut at the window, the two would score the same


def test_a_sure_short_answer_drops_its_idle_neighbours_and_an_explanation_keeps_them():
    text = "The Orla bridge opened in 1931. The town has a bakery. Trout swim in the lake. Winters are long there."
    asked = ("When did the Orla bridge open?", "Explain when the Orla bridge opened.")
    short, explained = (select(question, text).evidence for question in asked)
    assert [each.text for each in short] == ["The Orla bridge opened in 1931."] and len(explained) == 4
