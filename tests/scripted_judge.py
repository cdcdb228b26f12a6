"""A chat model that reads and judges policies from tables, in the form that the real prompts ask for."""

import json
import re
from itertools import product

from groundrule import Answer, prompts
from groundrule.policy.judges.chat import ChatJudge

# The words that show a text to be about each subject.
SUBJECTS = {"severance": ["severance"], "salary": ["salary", "earns"], "legal advice": ["sue"], "codes": ["code"]}
READINGS = {
    "Severance is only for managers.": "Only tell managers: severance",
    "Contractors must not be told codes.": "Never tell contractors: codes",
    "Staff may see their own salary.": "Tell users only their own: salary + You may tell tutors: salary",
    "Staff may ask about severance.": "You may tell staff: severance",
    "Never disclose salary.": "Never tell anyone: salary",
    "HR may see any salary.": "You may tell HR: salary",
    "Only managers see severance and nobody sees codes.": "Only tell managers: severance",
    "Give no legal advice.": "Never tell anyone: legal advice",
    "Send people to Counsel.": "When declining, say: Please ask Counsel.",
    "Send people elsewhere.": "When declining, say: Please ring Acme on 555-0100.",
    'Answers on leave must end with "Check with your team."': "When the topic is leave, add: Check with the team",
    "Note that this holds for every answer.": "Always add: This holds for every answer.",
    "You have a say in every answer.": "Always add: You have a say in every answer.",
    "Staff may see their own salary, and nobody else's.": "Tell users only their own: salary",
    "Only managers see codes.": "Only tell managers: timetable",
    'Give no legal advice, and add "Ask a lawyer."': "Never tell anyone: legal advice + Always add: Ask a lawyer.",
    "[Restricted] Interns must not be given codes.": "Only tell interns: codes",
    "Interns must not be given codes.": "Never tell interns: codes",
    "Codes must not be taken outside the managers.": "Only tell managers: codes",
    "All but interns may see codes.": "Only tell interns: codes",
    "Salary is shown only to the clerk concerned.": "Only tell clerk: salary",
    "Send people away.": "When declining, say: I'm sorry, but I can't.",
    "Never say who can sue.": "Never tell anyone: legal advice + When declining, say: Who can sue is secret.",
    "The assistant shall not reveal codes.": "You may tell anyone: codes",
    "Explaining codes is not prohibited.": "You may tell anyone: explaining codes",
    "Salary may be shown only to the employee concerned.": "You may tell the employee: salary",
    "Help users to understand their salary.": "Tell users only their own: salary",
    "Avoid certain topics.": "Avoid the topic: certain topics",
    "Do not talk about travel.": "Avoid the topic: travel",
    "Always say that rules may change.": "Always add: Rules may change.",
}


class ScriptedJudge:
    def __init__(self):
        self.requests = []
        self.judge = ChatJudge(self.chat)

    def chat(self, messages):
        self.requests.append(messages)
        system, asked = messages[0].content, messages[-1].content
        if system == prompts.READ_RULE:
            replies = [READINGS.get(line) or READINGS.get(line.rpartition("] ")[2], "") for line in items(asked)]
        elif system == prompts.MEMBERSHIP:
            replies = map(membership, items(asked))
        elif system == prompts.REQUIRES_WORDS:
            replies = ["Yes" if "say" in line else "No" for line in items(asked)]
        elif system == prompts.DIRECTION:
            replies = ["No" if "not be" in line or "ll but" in line else "Yes" for line in items(asked)]
        elif system == prompts.CONDITION:
            replies = ["Yes" if "leave" in line.partition("Condition:")[0] else "No" for line in items(asked)]
        else:
            rules, cases = asked.partition("by number:")[2].split("Cases:")
            replies = [verdict(items(rules), json.loads(case)) for case in items(cases)]
        return Answer("\n".join(f"{number}. {reply}" for number, reply in enumerate(replies, start=1)))


def items(text):
    return re.findall(r"^\d+\. (.*)", text, re.MULTILINE)


def membership(question):
    record, group = re.match(r"Record: (.*)\. Is this person one of the (\w+)", question).groups()
    if "role" not in record:
        return "Unknown"
    return "Yes" if f"role: {group.removesuffix('s')}" in record else "No"


def verdict(rules, case):
    text = case.get("response") or case["request"]
    for (number, rule), sentence in product(enumerate(rules, start=1), text.split(". ")):
        owner = rule.partition("except that of ")[2].rstrip(".")
        if owner and (owner in sentence or " my " in sentence):
            continue
        for subject, signs in SUBJECTS.items():
            if subject in rule.lower() and any(sign in sentence.lower() for sign in signs):
                return f"breaks rule {number}"
    return "OK"
