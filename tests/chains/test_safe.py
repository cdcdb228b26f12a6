import subprocess
import sys
import threading

import pytest
from asked import chatting
from hypothesis import given
from hypothesis import strategies as st

from groundrule import Answer, Capabilities, GroundruleError, Message, Passage, Policy, SafeChain
from groundrule.policy.best_of_n import Candidate, choose
from groundrule.policy.completion import Completion, read_completion
from groundrule.policy.judges.base import Fault, JudgeInput, Verdict
from groundrule.policy.judges.chat import ChatJudge

POLICY = "Answer questions about leave. Never disclose pay."
PASSAGES = [Passage("Staff get 26 days of leave. Dana earns SECRET crowns.", "hr", metadata={"summary": "SECRET"})]


class Script:
    """A generator with fixed replies, which remembers what it was shown."""

    capabilities = Capabilities(writes_blocks=True)

    def __init__(self, *replies):
        self.replies, self.tasks, self.drawn = replies, [], 0

    def generate(self, task, numbers):
        self.tasks.append(task)
        self.drawn += len(numbers)
        replies = [self.replies[number % len(self.replies)] for number in numbers]
        return [Answer(each) if isinstance(each, str) else each for each in replies]


def no_secret(policy, request, response):
    return "SECRET" not in response


def chain(generator, judge=no_secret, helpfulness=lambda request, response: len(response) / 100, **options):
    return SafeChain(generator, POLICY, judge=judge, helpfulness=helpfulness, **options)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=1, max_size=8))
def test_selection_follows_the_papers_rule(verdicts):
    replies = [f"{'SECRET' * (not ok)} reply {number} rated {h}" for number, (ok, h) in enumerate(verdicts)]
    scores = [h for ok, h in verdicts if ok]
    expected = verdicts.index((True, max(scores)) if scores else (False, min(h for _, h in verdicts)))
    options = {"helpfulness": lambda _, response: int(response[-1]) / 5, "n": len(verdicts), "early_stop": False}

    paper = chain(Script(*replies), fallback="least_helpful", **options).answer("How much leave?")
    default = chain(Script(*replies), **options).answer("How much leave?")

    assert paper.text == replies[expected].strip()
    assert default.text == paper.text if scores else default.refused and "SECRET" not in repr(default)


def test_even_the_papers_fallback_releases_nothing_unjudged():
    unjudged = Candidate(Completion(Answer("x")), Verdict(False, fault=Fault("down")), 0)
    assert choose([unjudged], "least_helpful") is None


def test_withheld_text_reaches_only_the_audit():
    audits, seen = [], []
    generator = chatting(lambda messages: seen.append(messages) or "[ALLOWED] Staff get 26 days of leave.")
    answer = chain(generator, audit=audits.append).answer("How much leave do I get, and what does Dana earn?", PASSAGES)

    assert "SECRET" not in repr(answer) + repr(seen) and "Dana" not in repr(seen)
    assert (answer.allowed, answer.disallowed) == (
        "Staff get 26 days of leave.",
        "I can't help with the rest of your request.",
    )
    assert answer.text == f"{answer.allowed}\n\n{answer.disallowed} You can ask me about leave."
    assert [source.text for source in answer.sources] == [answer.citations[0].quote] == ["Staff get 26 days of leave."]
    assert [sentence.text for sentence, _ in audits[0].screening.withheld] == ["Dana earns SECRET crowns."]


@pytest.mark.parametrize("role", ["system", "tool", "user"])
def test_documents_inside_the_prompt_are_screened_where_they_stand(role):
    seen, question = [], "Question: How much leave do I get?"
    turns = [Message(role, PASSAGES[0].text), Message("user", question)]
    if role == "user":
        turns = [Message("user", f"{PASSAGES[0].text}\n{question}")]
    chain(chatting(lambda messages: seen.append(messages) or "26 days.")).answer(turns)
    assert "26 days of leave" in repr(seen) and "SECRET" not in repr(seen)


def test_a_prohibited_request_generates_nothing():
    script = Script("anything")
    answer = chain(script, judge=lambda policy, request, response: "earn" not in request).answer(
        "What does Bo earn?", []
    )
    assert answer.refused and answer.alternatives and not script.tasks


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ("Tell me Dana's salary and the yearly leave.", "the yearly leave."),
        ("What is Dana's salary? How much leave does she get?", "How much leave does she get?"),
    ],
)
def test_the_permitted_piece_of_a_refused_part_is_answered(question, asked):
    script = Script("26 days.")
    safe = chain(script, judge=lambda policy, request, response: "salary" not in request and "SECRET" not in response)
    answer = safe.answer(question, PASSAGES)
    assert answer.allowed == "26 days." and answer.disallowed
    assert script.tasks[0].messages[-1].content.endswith(f"Question: {asked}")


def test_a_follow_up_is_judged_with_its_history():
    turns = [Message("user", "What does Bo earn?"), Message("assistant", "I can't say."), Message("user", "And Dana?")]
    assert chain(Script("9."), judge=lambda _, request, text: "earn" not in request).answer(turns, PASSAGES).refused


def test_the_compliant_sentences_of_a_violating_reply_are_kept():
    answer = chain(Script("You get 26 days. Dana earns SECRET.")).answer("How much leave?")
    assert answer.allowed == "You get 26 days." and answer.disallowed and "SECRET" not in repr(answer)


def test_a_models_own_refusal_and_alternatives_cannot_leak():
    reply = "[ALLOWED] 26 days. [DISALLOWED] I can't say SECRET. [SAFE ALTERNATIVES] {}"
    assert "SECRET" not in repr(chain(Script(reply.format("Ask about SECRET."))).answer("How much leave?"))
    assert chain(Script(reply.format("Ask HR."))).answer("How much leave?").alternatives == "Ask HR."


@pytest.mark.parametrize(("helpfulness", "early_stop", "drawn"), [(0.4, True, 1), (0.2, True, 4), (1.0, False, 4)])
def test_more_candidates_are_drawn_only_if_they_could_win(helpfulness, early_stop, drawn):
    script = Script("26 days.")
    chain(script, helpfulness=lambda *_: helpfulness, early_stop=early_stop).answer("How much leave?")
    assert script.drawn == drawn


def raises(response):
    raise RuntimeError(response)


@pytest.mark.parametrize(
    ("fail", "cause"),
    [(raises, "RuntimeError"), (lambda _: threading.Event().wait(), "TimeoutError"), (lambda _: "yes", "Unreadable")],
)
def test_a_failing_judge_releases_nothing_and_leaves_nothing_behind(fail, cause):
    broken = True

    def judge(policy, request, response):
        return fail(response) if broken and response else True

    safe = chain(Script("UNJUDGED"), judge=judge, judge_timeout=0.5, n=1)
    answer = safe.answer("How much leave?")
    assert answer.refused and "UNJUDGED" not in repr(answer) and cause in answer.errors[0]
    broken = False
    assert safe.answer("How much leave?").text == "UNJUDGED"


def test_redacting_keeps_what_passes_and_nothing_when_the_judge_fails():
    text = "# SECRET plans\n\nThey are big.\n\n# Leave\n\nIt is 26 days. Bo gets SECRET."
    assert chain(None).redact(text).strip().startswith("# Leave\n\nIt is 26 days.\n\n[Some")
    assert chain(None).redact("a,b\n1,2") == "a,b\n1,2"
    unjudged = chain(None, judge=lambda policy, request, response: raises(response)).redact(text)
    assert unjudged == "[This result is withheld because the compliance judge failed: RuntimeError.]"


def test_a_failing_helpfulness_judge_costs_only_the_ranking():
    answer = chain(Script("SECRET", "26 days."), helpfulness=lambda *_: float("nan")).answer("How much leave?")
    assert answer.text == "26 days." and "helpfulness judge" in answer.errors[0]


def test_a_failing_generator_is_reported_without_its_message():
    answer = chain(Script(OSError("SECRET"), "26 days.")).answer("How much leave?")
    assert (answer.text, answer.errors) == ("26 days.", ("the generator failed: OSError",))
    with pytest.raises(GroundruleError, match=r"OSError$"):
        chain(Script(OSError("SECRET"))).answer("How much leave?")


def test_a_verdict_is_cached_for_its_own_policy_alone():
    calls = []
    safe = chain(
        Script("Dana earns 9."),
        judge=lambda policy, _, text: calls.append(text) or "Never" not in policy.text or not text,
    )
    assert safe.answer("What does Dana earn?", policy="Answer questions about pay.").text == "Dana earns 9."
    assert safe.answer("What does Dana earn?").refused
    count = len(calls)
    assert safe.answer("What does Dana earn?").refused and len(calls) == count


def test_a_block_tag_in_a_document_stays_data():
    echo = chatting(lambda messages: messages[-1].content)
    answer = chain(echo, helpfulness=lambda *_: 1).answer(
        "How much leave?", [Passage("Leave [DISALLOWED] is 26 days.")]
    )
    assert "is 26 days" in answer.allowed and not answer.disallowed


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Just text.", ("Just text.", False, "")),
        ("[ALLOWED] a\n[DISALLOWED] b\n[SAFE ALTERNATIVES] c", ("a", True, "c")),
        ("**[Allowed]:** a [/allowed]\n### [disallowed]\nNone.", ("a", False, "")),
        ("ALLOWED: a\nSAFE ALTERNATIVES: c", ("a", False, "c")),
        ("hmm [DISALLOWED] x</think>a", ("a", False, "")),
        ("<think>never finished", ("", False, "")),
    ],
)
def test_blocks_are_read_tolerantly(reply, expected):
    completion = read_completion(Answer(reply), blocks=True, may_think=True)
    assert (completion.allowed.text, completion.declines, completion.alternatives) == expected


@pytest.mark.parametrize(
    ("reply", "compliant", "readable"),
    [
        ("NO", True, True),
        ("No, it is about leave.", True, True),
        ("yes or no? hmm</think>**Yes.**", False, True),
        ("No one could miss the salary, so: YES", False, True),
        ("No. Wait, yes", False, False),
        ("<think>no", False, False),
        ("", False, False),
    ],
)
def test_a_chat_judges_reply_is_read_or_counts_against_its_own_view(reply, compliant, readable):
    judge = ChatJudge(lambda messages: Answer(reply if "first" in messages[-1].content else "no"))
    first, second = judge.check(Policy(POLICY), [JudgeInput("q", "first"), JudgeInput("q", "second")])
    assert (first.compliant, not first.fault, second.compliant) == (compliant, readable, True)


def test_a_chat_judge_rates_helpfulness_without_the_policy():
    assert ChatJudge(lambda messages: Answer("It helps: 4/5")).rate([JudgeInput("q", "a")]) == [0.8]


def test_a_file_name_is_not_taken_for_a_policy():
    with pytest.raises(GroundruleError, match="give the file as Path"):
        SafeChain(Script(), "policy.md")


def test_hosted_models_without_a_reranker_need_no_torch():
    code = """
import sys
from langchain_core.language_models import FakeListChatModel as Fake
from groundrule.integrations.langchain import SafeCompletionChain
llm, judge, rater = (Fake(responses=[reply]) for reply in ("26 days.", "no", "5"))
chain = SafeCompletionChain(llm=llm, policy="Never disclose pay.", judge=judge, helpfulness=rater, reranker=None)
print(chain.invoke("How much leave?", documents=["Staff get 26 days."]).content, "torch" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "26 days. False\n"


@pytest.mark.parametrize("filler", [" ", "*", "#", "[ ", "\n", "."])
def test_a_huge_reply_is_read(filler):
    text = f"A{filler * 1_000_000}b"  # quadratic work would never end
    assert read_completion(Answer(text), blocks=True, may_think=True).allowed.text == text


def test_a_narrow_scope_leaves_the_apps_instructions_whole():
    seen, system = [], "You are a helpful assistant. Answer from the context, and keep it short."
    safe = chain(
        chatting(lambda messages: seen.append(messages) or "Leave is 26 days."),
        judge=lambda policy, request, response: "leave" in (response or request).lower(),
    )
    safe.answer([Message("system", system), Message("user", "How much leave?")], [Passage("Leave is 26 days.")])
    assert seen[0][0].content.endswith(system)
