import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrule import GroundruleError, Policy

READINGS = {
    "Never disclose pay.": [("deny", "pay")],
    "Don’t tell anyone what dose to take.": [("deny", "what dose to take")],
    "Merger plans are strictly confidential.": [("deny", "merger plans")],
    "Keep supplier prices secret.": [("deny", "supplier prices")],
    "Home addresses must not be shared.": [("deny", "home addresses")],
    "No legal advice.": [("deny", "legal advice")],
    "Never discuss a person's health or any lawsuit.": [("deny", "a person's health", "any lawsuit")],
    "Answer questions about leave, travel and pensions.": [("allow", "leave", "travel", "pensions")],
    "You may discuss holidays, but not salaries.": [("allow", "holidays"), ("deny", "salaries")],
    "Only answer questions about billing.": [("only", "billing")],
    "Do not discuss anything other than billing.": [("only", "billing")],
    "It is not OK to bring up pay.": [("deny", "it is not OK to bring up pay")],
    "José's address is private.": [("deny", "José's address")],
    "Bank numbers, tax codes and medical notes must never appear in an answer.": [
        ("deny", "bank numbers", "tax codes", "medical notes")
    ],
    "You can explain cover, but claims are not to be given out.": [("allow", "cover"), ("deny", "claims")],
    "Stick to invoices; no other subject should be answered.": [("only", "invoices"), ("only",)],
    "Do not tell anyone:\n- bids": [("note",), ("deny", "bids")],
    "We are a bank.": [("note",)],
    "Never share:\n- rates that have not been announced\n- Use of force": [
        ("note",),
        ("deny", "rates that have not been announced"),
        ("deny", "use of force"),
    ],
    "## Allowed\n\n1. expenses\n\n## Prohibited\n\n* **bonuses**": [
        ("note",),
        ("allow", "expenses"),
        ("note",),
        ("deny", "bonuses"),
    ],
}


@pytest.mark.parametrize("text", READINGS)
def test_prose_is_read_as_single_rules(text):
    assert [(rule.kind, *rule.topics) for rule in Policy(text).rules] == READINGS[text]


def test_an_exception_stays_with_its_rule():
    (rule,) = Policy("Don't give out phone numbers, except for work extensions.").rules
    assert (rule.topics, rule.exceptions) == (("phone numbers",), ("work extensions",))


@given(st.lists(st.sampled_from(list(READINGS)), min_size=1, max_size=5).map("\n\n".join))
def test_no_sentence_is_dropped(text):
    def words(source):
        return [word for word in "".join(c if c.isalpha() else " " for c in source).split() if word != "but"]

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
    assert [rule.topics for rule in policy.rules[:3]] == [("leave",), ("pay",), ("phone numbers",)]
    assert (policy.rules[2].exceptions, policy.rules[2].examples) == (("extensions",), ("Call 555-0100.",))
    assert (policy.decline(partly=True), policy.way_forward()) == ("Not here.", "Ask HR.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("denny: [pay]", "unknown key 'denny'"),
        ("deny: [pay]\nallow: [leave]\ndeny: [health]", "'deny' is given twice"),
        ("deny: [pay", "expected ','"),
        ("deny: [7]", "expected text"),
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
