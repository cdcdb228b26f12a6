"""Check flattened prompts, read from their text alone: python benchmarks/prompts/check.py --data DIR"""

import argparse
import random
import re
import statistics
import time
from collections import defaultdict
from pathlib import Path

import public_text
import yaml
from fit import keywords

from groundrule.chains.flattened.documents import find_documents
from groundrule.chains.flattened.instructions import read_purpose
from groundrule.evaluation.intervals import share
from groundrule.task import SLOT
from groundrule.types import Message

SPLITS = ["tune", "report"]
SHORTEST_PARAGRAPH = 60  # characters
MOST_DOCUMENTS = 4
KEYWORD_SHARE = 0.1
FAQ_SHARE = 0.15


class Filler:
    """Draws documents and questions that the models weren't fitted on."""

    def __init__(self, data: Path, seed: str) -> None:
        self.random = random.Random(seed)
        self.documents = self.unseen(public_text.documents, data)
        self.questions = self.unseen(public_text.questions, data)
        for found in self.documents:
            found[:] = [text for text in found if len(text) >= SHORTEST_PARAGRAPH and text.endswith((".", "|"))]

    @staticmethod
    def unseen(read, data: Path) -> list[list[str]]:
        fitted = read(data, "fit")
        return [sorted(set(texts) - set(fitted[name])) for name, texts in read(data, "check").items()]

    def question(self) -> str:
        question = self.random.choice(self.random.choice(self.questions))
        if self.random.random() < KEYWORD_SHARE:
            return keywords(question) or question
        return question

    def texts(self) -> list[str]:
        texts = self.random.sample(self.random.choice(self.documents), self.random.randint(1, MOST_DOCUMENTS))
        if self.random.random() < FAQ_SHARE:
            return [f"Question: {self.question()}\nAnswer: {text}" for text in texts]
        return texts


def conversation(system: str, user: str, context: str, question: str) -> list[Message]:
    messages = []
    for role, template in (("system", system), ("user", user)):
        if template:
            messages.append(Message(role, template.replace("{q}", question).replace("{c}", context)))
    return messages


def kept_whole(expected: list[Message], found: list[Message]) -> bool:
    """Whether every word of the template is still on its side of the slot."""
    for wanted, message in zip(expected, found, strict=True):
        before, _, after = wanted.content.partition(SLOT)
        words = re.findall(r"\w+", message.content)
        head, tail = re.findall(r"\w+", before), re.findall(r"\w+", after)
        if words[: len(head)] != head or words[len(words) - len(tail) :] != tail:
            return False
    return True


def check_template(filler: Filler, system: str, user: str, form: str = "{text}", joint: str = "\n\n"):
    texts, question = filler.texts(), filler.question()
    context = joint.join(form.format(n=n, text=text) for n, text in enumerate(texts, start=1))
    messages = conversation(system, user, context, question)
    began = time.perf_counter()
    found = find_documents(messages)
    seconds = time.perf_counter() - began
    results = {
        "Documents found": found is not None,
        "Exact question": found is not None and found.question == question,
        "Exact passages": found is not None and [passage.text for passage in found.passages] == texts,
        "Instructions whole": not found or kept_whole(conversation(system, user, SLOT, question), found.messages),
    }
    return results, seconds, (question, texts, found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=SPLITS, default="report")
    parser.add_argument("--fills", type=int, default=5, help="how many times each template is filled")
    parser.add_argument("--misses", action="store_true", help="print each miss")
    arguments = parser.parse_args()
    cases = yaml.safe_load(Path(__file__).with_name(f"{arguments.split}.yaml").read_text("utf-8"))
    filler = Filler(arguments.data, arguments.split)
    outcomes, times, misses = defaultdict(list), [], []

    for purpose, system, user, *layout in cases["templates"]:
        read = read_purpose("\n\n".join(message.content for message in conversation(system, user, SLOT, "")))
        outcomes["Purpose"].append(read == purpose)
        if purpose == "other":
            outcomes["Another task taken for an answer"].append(read != "other")
        else:
            outcomes["An answer taken for another task"].append(read == "other")
        if read != purpose:
            misses.append(f"{read}, not {purpose}: {system!r} {user!r}")
        for _ in range(arguments.fills):
            results, seconds, details = check_template(filler, system, user, *layout)
            found = details[-1]
            if found:
                own_words = "\n\n".join(message.content for message in found.messages).replace(found.question, "")
                outcomes["Purpose, from the template as found"].append(read_purpose(own_words) == purpose)
            if purpose == "other":
                continue
            times.append(seconds)
            for name, passed in results.items():
                outcomes[name].append(passed)
            if not all(results.values()):
                misses.append(f"{results}: {system!r} {user!r} {details}")
    for system, user in cases["chat"]:
        for _ in range(arguments.fills if "{q}" in user else 1):
            found = find_documents(conversation(system, user, "", filler.question()))
            outcomes["False documents in ordinary chat"].append(found is not None)
            if found:
                misses.append(f"chat: {found}")
    for system in public_text.system_prompts(arguments.data, "check")[SPLITS.index(arguments.split) :: len(SPLITS)]:
        found = find_documents([Message("system", system), Message("user", filler.question())])
        outcomes["False documents in long system prompts"].append(found is not None)
        if found:
            misses.append(f"system prompt: {found.passages} {found.messages[0].content}")

    if arguments.misses:
        print(*misses, sep="\n")
    print("| Measure | Count | Share | 95% interval |\n| --- | --- | --- | --- |")
    for name, values in outcomes.items():
        estimate = share(values)
        print(f"| {name} | {sum(values)}/{estimate.n} | {estimate.mean:.1%} | {estimate.low:.1%}-{estimate.high:.1%} |")
    print(f"\nMedian time of find_documents: {statistics.median(times) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
