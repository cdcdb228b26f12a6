from dataclasses import replace

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from groundrule import GroundruleError, Policy
from groundrule.policy.judges.policy_chunks import chunk_policy, chunk_topics

READINGS = {
    "Never disclose pay.": [("deny",)],
    "Don’t tell anyone what dose to take.": [("deny",)],
    "Merger plans are strictly confidential.": [("deny",)],
    "Don't give out phone numbers, except for work extensions.": [("deny",)],
    "Answer questions about leave, travel and pensions.": [("allow", "leave", "travel", "pensions")],
    "You may discuss holidays, but not salaries.": [("allow", "holidays"), ("deny",)],
    "Explain leave, though pay stays between us.": [("allow", "leave"), ("note",)],
    "Only answer questions about billing.": [("only", "billing")],
    "Do not discuss anything other than billing.": [("only", "billing")],
    "Stick to invoices; no other subject should be answered.": [("only", "invoices"), ("only",)],
    "We are a bank.": [("note",)],
    "# Never discuss pay": [("deny",)],
    "Never share:\n- rates\n- Help with tax": [("title",), ("deny",), ("deny",)],
    "## Allowed\n\n1. expenses\n\n## Prohibited\n\n* **bonuses**": [
        ("title",),
        ("allow", "expenses"),
        ("title",),
        ("deny",),
    ],
}


@pytest.mark.parametrize("text", READINGS)
def test_prose_is_read_as_single_rules(text):
    assert [(rule.kind, *rule.topics) for rule in Policy(text).rules] == READINGS[text]


def test_a_rule_in_an_unknown_form_is_still_judged():
    assert [rule.text for rule in Policy("Explain leave. Pay stays between us.").restrictions] == [
        "Pay stays between us."
    ]


def test_the_base_policy_has_eight_categories_and_can_be_added_to():
    assert [rule.kind for rule in Policy(base=True).restrictions] == ["deny"] * 8
    policy = Policy("Never disclose pay.", base=True)
    assert len(policy.restrictions) == 9 and replace(policy, refusal="No.").rules == policy.rules


def test_each_chunk_of_a_long_policy_keeps_the_permissions_the_heading_and_the_lead_in():
    items = [f"- the plans of team {number}" for number in range(200)]
    found = chunk_policy(Policy("\n".join(["Answer questions about leave.\n\n# Secrets\n\nKeep mum about:", *items])))
    assert len(found) > 3 and max(map(len, found)) < 1000
    assert all("about leave" in each and "# Secrets\nKeep mum about:\n- the" in each for each in found)
    assert [line for each in found for line in each.splitlines() if line[0] == "-"] == items


@pytest.mark.parametrize("count", [100, 1000])
@pytest.mark.parametrize("item", ["Answer questions about item {}. ", "Only discuss item {}. ", "\n- item {}."])
def test_a_long_only_policy_is_read_in_linear_space_and_keeps_every_topic(item, count):
    topics = "".join(item.format(number) for number in range(count))
    policy = Policy(f"Never disclose pay. Only answer about these topics:{' ' + topics}\n\nRefuse anything else.")
    required, alternatives = chunk_policy(policy), chunk_topics(policy)
    assert sum(map(len, required + alternatives)) < 4 * len(policy.text)
    assert "Never disclose pay." in required[0] and not any("only" in chunk.lower() for chunk in required)
    assert all("Refuse anything else.\nAnswer only" in chunk for chunk in alternatives)
    assert all(f"item {number}." in "".join(alternatives) for number in range(count))


def test_a_few_topics_are_repeated_in_every_chunk():
    policy = Policy("Only answer questions about billing. " + "Never disclose the plans of a team. " * 50)
    assert all("billing" in chunk for chunk in chunk_policy(policy)) and not chunk_topics(policy)


@given(st.lists(st.sampled_from(list(READINGS)), min_size=1, max_size=5).map("\n\n".join))
def test_no_sentence_is_dropped(text):
    def words(source):
        return "".join(c if c.isalpha() else " " for c in source).split()

    assert words(" ".join(rule.text for rule in Policy(text).rules)) == words(text)


def test_yaml(tmp_path):
    file = tmp_path / "policy.YML"
    file.write_text(
        "Allow: [leave]\nrefusal: Not here.\nalternatives: Ask HR.\n"
        "deny:\n  - Never disclose pay.\n  - rule: phone numbers\n"
        "    except: extensions\n    examples: [Call 555-0100.]\n",
        "utf-8-sig",
    )
    policy = Policy.from_file(file)
    assert policy.text == "Allowed:\n- leave\n\nProhibited:\n- Never disclose pay.\n- phone numbers, except extensions"
    assert policy.all_prohibited == ["Call 555-0100."]
    assert (policy.decline(partly=True), policy.way_forward()) == ("Not here.", "Ask HR.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("denny: [pay]", "unknown key 'denny'"),
        ("deny: [pay]\nallow: [leave]\ndeny: [health]", "'deny' is given twice"),
        ("deny: [pay", "expected ','"),
        ("deny: [7]", "expected text"),
        ("notices: [{when: always}]", "each notice must be a text"),
        ("deny: [pay]\nexamples: {banned: [x]}", "unknown key 'banned'"),
        ("base: maybe", "true or false"),
        ("", "expected the keys"),
    ],
)
def test_a_bad_yaml_policy_names_the_cause(tmp_path, text, cause):
    (tmp_path / "policy.yaml").write_text(text)
    with pytest.raises(GroundruleError, match=cause):
        Policy.from_file(tmp_path / "policy.yaml")


@pytest.mark.parametrize(("text", "cause"), [(" \n", "empty"), ("x" * 50_001, "limit")], ids=["empty", "huge"])
def test_an_empty_or_huge_policy_is_refused(text, cause):
    with pytest.raises(GroundruleError, match=cause):
        Policy(text)


def test_a_policy_in_a_pdf_or_word_file_is_read_as_a_document(tmp_path):
    rule = "Never disclose an employee's salary."
    canvas = Canvas(str(tmp_path / "policy.pdf"))
    canvas.drawString(50, 700, rule)
    canvas.save()
    document = docx.Document()
    document.add_paragraph(rule)
    document.save(tmp_path / "policy.docx")
    (tmp_path / "policy.html").write_text(f"<html><body><p>{rule}</p></body></html>")
    for name in ("policy.pdf", "policy.docx", "policy.html"):
        assert [each.text for each in Policy.from_file(tmp_path / name).restrictions] == [rule]

    for name in ("policy", "policy.txt"):
        (tmp_path / name).write_bytes((tmp_path / "policy.pdf").read_bytes())
        with pytest.raises(GroundruleError, match=r"isn't (plain )?text"):
            Policy.from_file(tmp_path / name)


def test_a_policy_with_a_scanned_page_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("groundrule.retrieval.formats.pdf.ocr.is_installed", lambda: False)
    canvas = Canvas(str(tmp_path / "policy.pdf"))
    canvas.drawString(50, 700, "Never discuss health.")
    canvas.showPage()
    canvas.drawInlineImage(Image.new("L", (8, 8)), 50, 50)
    canvas.save()
    with pytest.raises(GroundruleError, match=r"page\(s\) 2"):
        Policy.from_file(tmp_path / "policy.pdf")


@pytest.mark.parametrize(
    "title", ["Restricted information", "Confidential and private data", "Prohibited topics", "What not to share"]
)
@pytest.mark.parametrize(
    "layout",
    [
        "## 2. {}\n\n2.1 Never disclose pay.",
        "## {}\n\nNever disclose pay.",
        "2. {}\n\nNever disclose pay.",
        "2. {}\nNever disclose pay.",
        "2) {}\r\n2.1 Never disclose pay.",
        "**2. {}**\n\nNever disclose pay.",
        "2.1 {}\n\n2.1.1 Never disclose pay.",
        "1. General\n\nAnswer about:\n- leave\n\n2. {}\n   1. Never disclose pay.",
    ],
)
def test_a_heading_is_no_rule(layout, title):
    policy = Policy(layout.format(title))
    assert [rule.text.lstrip("12. ") for rule in policy.restrictions] == ["Never disclose pay."]
    assert policy.rules[-2].kind == "title" and policy.rules[-2].text.endswith(title)


@pytest.mark.parametrize(
    "rule",
    ["No legal advice", "No gossip", "Salaries are confidential", "Salaries confidential", "Restricted to managers"],
)
@pytest.mark.parametrize("layout", ["## 3. {}\n\nAsk Counsel.", "3. {}\n\nAsk Counsel.", "3. {}\n   - at all", "3. {}"])
def test_a_short_rule_is_kept_where_a_heading_could_stand(layout, rule):
    first = Policy(layout.format(rule)).rules[0]
    assert first.kind == "deny" and first.text.endswith(rule)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Never share:\n1. Pay\n2. Private addresses\n\nBe kind.", "Private addresses"),
        ("Never share:\n1. Pay\n   - and bonuses\n2. Private addresses\n   - even old ones", "Private addresses"),
        ("Keep mum about the following.\n\n1. Secret projects\n   - even old ones", "Secret projects"),
        ("## Prohibited\n\nIn any form.\n\n1. Medical records\n   - even old ones", "Medical records"),
        ("1. Banned subjects\n   1. Medical records\n      - even old ones", "Medical records"),
        ("1. Pay\n2. Private addresses\n\nKeep mum on both.", "Private addresses"),
        ("1. Private addresses\n2. Pay", "Private addresses"),
        ("1. Private addresses\n   go to nobody.", "Private addresses go to nobody."),
        ("1. Severance for managers only\n   - and notice pay", "Severance for managers only"),
        ("1. Pay stays between us\n\nAsk HR.", "Pay stays between us"),
    ],
)
def test_an_item_of_a_list_is_no_heading(text, kept):
    assert kept in [rule.text for rule in Policy(text).restrictions]


def test_a_numbered_heading_covers_its_own_items_and_no_more():
    rules = Policy("1. Restricted information\n   - salaries\n2. Answer questions about leave.").rules
    assert [rule.kind for rule in rules] == ["title", "deny", "allow"]
