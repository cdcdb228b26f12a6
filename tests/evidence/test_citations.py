from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrule import Answer, Passage
from groundrule.evidence.citations import annotate
from groundrule.evidence.sentences import split_passage
from groundrule.retrieval.chunking import split_document

PIECES = [
    "Ana paid 85 crowns. ",
    "El niño llegó. ",
    "这座桥很长。",
    "😀 Tolls ended. ",
    "\n\n",
    "\n# Fees\n",
    "\n- bus 12",
    "\r\n",
]


def cite(text, source, question=""):
    return annotate(Answer(text), split_passage(Passage(source)), question)


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.integers(30, 200))
def test_every_citation_points_at_the_text_that_it_quotes(source, window):
    passages = split_document(source, "file", lambda text: len(text) / window)
    evidence = [sentence for passage in passages for sentence in split_passage(passage)]
    for sentence in evidence:
        answer = annotate(Answer(f"Hm.\n\n{sentence.text}"), evidence, "")
        assert answer.citations
        for citation in answer.citations:
            assert source[citation.source_start : citation.source_end] == citation.quote
            assert answer.text[citation.start : citation.end] in sentence.text


def test_each_sentence_is_cited_and_scored_on_its_own():
    source = "The bridge opened in 1931. Tolls ended in 1958. The ferry is slow."
    answer = cite("Tolls ended in 1958. Dragons guard the summit.", source)
    assert [(c.start, c.end, c.quote) for c in answer.citations] == [(0, 20, "Tolls ended in 1958.")]
    assert [each.score for each in answer.support] == [1, 0]


def test_a_sentence_that_joins_two_facts_cites_both():
    answer = cite(
        "It opened in 1931 and tolls ended in 1958.", "The bridge opened in 1931. It is red. Tolls ended in 1958."
    )
    assert {citation.quote for citation in answer.citations} == {"The bridge opened in 1931.", "Tolls ended in 1958."}


def test_the_sentence_that_holds_a_fact_is_cited_before_a_more_relevant_one_that_leans_on_it():
    first, second = split_passage(Passage("Badges are issued at the desk. They must be worn at all times."))
    answer = annotate(Answer("The desk issues badges."), [first, replace(second, relevance=1)], "")
    assert [citation.quote for citation in answer.citations] == [first.text]


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("It was built by Henrik Vasdahl in 1932.", ["Vasdahl", "1932"]),
        ("Apparently José's 4 boats cost 1200 in Skarn.", []),
        ("1. It cost 1,200.\n2. It cost 12.", ["12"]),
    ],
)
def test_names_and_numbers_from_nowhere_are_marked(text, marked):
    answer = cite(text, "Henrik Vassdal and Jose paid 1,200 for four boats in 1931.", "What happened in Skarn?")
    assert [text[start:end] for start, end in answer.unsupported] == marked
