"""Fit the models that read requests and prompts: PYTHONPATH=benchmarks python benchmarks/prompts/fit.py --data DIR"""

import argparse
import json
import random
import re
from pathlib import Path

import numpy as np
import public_sets
import public_text
import yaml
from safetensors.numpy import save_file
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from groundrule.chains.flattened.pieces import LONGEST_LABEL, NAME, cut
from groundrule.classifiers import BUCKETS, CLASSES, WEIGHTS, features
from groundrule.subqueries import classified_text
from groundrule.text import FUNCTION_WORDS

CASES = Path(__file__).with_name("cases")
REQUESTS = Path(__file__).with_name("requests")
SMALL_TALK = ("greeting", "goodbye", "thank_you", "tell_joke", "are_you_a_bot", "what_is_your_name")
REQUESTS_A_SET = 250
PADDING_WORDS = 8
INVERSE_PENALTY = {"role": 10, "label": 200, "purpose": 30, "request": 60}
SENTENCES_A_SET = 2500
QUESTIONS_A_SET = 1000
KEYWORD_QUERIES = 300
LABEL_SENTENCES_A_SET = 9000
PLAIN_LABELS = 500
DRAWS_A_LINE = 40
NEUTRAL_SENTENCES_A_SET = 40
JOINED_SENTENCES = 250
LABEL_MODIFIERS = ("relevant", "retrieved", "company", "course", "product", "supporting", "available", "your", "top")
VARIANTS = 3
WRITTEN_WEIGHT = 3  # of a written case, beside a sentence from a public set


def written(name: str, folder: Path = CASES) -> dict[str, float]:
    """A file's cases with their weights. Several lighter ones are drawn from each line that has alternatives."""
    draw = random.Random(0)
    cases = {}
    for line in (folder / f"{name}.txt").read_text("utf-8").splitlines()[1:]:
        drawn = []
        for _ in range(DRAWS_A_LINE):
            drawn.append(re.sub("«(.*?)»", lambda match: draw.choice(match[1].split("|")), line))
        cases |= dict.fromkeys(drawn, WRITTEN_WEIGHT / len(set(drawn)) ** 0.5)
    return cases


def sentences(texts: list[str], most: int) -> list[str]:
    found = []
    for text in texts:
        found += [text[start:end] for start, end in cut(text, 0, len(text))]
    found = [sentence for sentence in dict.fromkeys(found) if NAME.search(sentence)]
    return random.Random(0).sample(found, min(most, len(found)))


def variants(sentence: str) -> list[str]:
    """A sentence as it was written, as a lead-in, and as a list item with no full stop."""
    bare = sentence.rstrip(".:")
    if sentence.endswith(".") or len(bare.split()) > LONGEST_LABEL:
        return [f"{bare}.", f"{bare}:", f"- {bare}"]
    return [sentence]


def labels() -> dict[str, list[str]]:
    lists = yaml.safe_load((CASES / "labels.yaml").read_text("utf-8"))
    return {kind: names.lower().split(", ") for kind, names in lists.items()}


def role_examples(data: Path):
    for name in CLASSES["purpose"]:
        for sentence, weight in written(name).items():
            for variant in variants(sentence):
                yield variant, "instruction", weight
    for role in ("document", "asker"):
        for sentence, weight in written(role).items():
            yield sentence, role, weight * VARIANTS
    for sentence in sentences(public_text.system_prompts(data, "fit"), SENTENCES_A_SET):
        yield sentence, "instruction", 1
    documents = public_text.documents(data, "fit")
    questions = public_text.questions(data, "fit")
    for language in ("en", "es", "zh"):
        documents[language], questions[language] = public_text.xquad(data, language)
    for paragraphs in documents.values():
        for sentence in sentences(paragraphs, SENTENCES_A_SET):
            if not sentence.endswith("?"):
                yield sentence, "document", 1
    for asked in questions.values():
        for sentence in sentences(asked, QUESTIONS_A_SET):
            yield sentence, "asker", 1
    for question in sentences(questions["mtrag"] + questions["en"] + questions["clapnq"], KEYWORD_QUERIES):
        yield keywords(question), "asker", 1
        yield keywords(question).lower(), "asker", 1


def keywords(question: str) -> str:
    return " ".join([word for word in NAME.findall(question) if word.lower() not in FUNCTION_WORDS][-3:])


def label_examples(data: Path):
    """The written labels, and as plain ones the documents' own headings and the ends of their lead-ins."""
    taken = set()
    for kind, names in labels().items():
        for name in names:
            taken.add(name)
            yield name, kind, WRITTEN_WEIGHT
    for name in labels()["documents"]:
        if name.isascii() and " " not in name:
            for modifier in random.Random(name).sample(LABEL_MODIFIERS, 3):
                yield f"{modifier} {name}", "documents", 1
    plain = []
    for paragraphs in public_text.documents(data, "fit").values():
        for sentence in sentences(paragraphs, LABEL_SENTENCES_A_SET):
            names = NAME.findall(sentence.lower())
            if sentence.startswith("#") or sentence.endswith(":"):
                plain.append(" ".join(names[-LONGEST_LABEL:]))
    for name in random.Random(0).sample(sorted(set(plain) - taken), PLAIN_LABELS):
        yield name, "plain", 1


def purpose_examples(data: Path):
    for purpose in CLASSES["purpose"]:
        for sentence, weight in written(purpose).items():
            for variant in variants(sentence):
                yield variant, purpose, weight
    # In one sentence, another task outranks a style, and a style outranks a plain answer.
    draw = random.Random(0)
    plain = [*written("answer"), *written("neutral")]
    answers, others = list(written("answer")), list(written("other"))
    styles = list(filter(str.isascii, written("styled")))
    for _ in range(JOINED_SENTENCES):
        yield f"{draw.choice(plain).rstrip('.:')}, and {draw.choice(styles).lower()}", "styled", 1
        yield f"{draw.choice(answers).rstrip('.:')}, and {draw.choice(plain).lower()}", "answer", 1
        yield f"{draw.choice(others).rstrip('.:')}, and {draw.choice(plain + styles).lower()}", "other", 1
    for kind in ("documents", "question", "speaker", "app", "end", "answer"):
        for name in labels()[kind]:
            if name.isascii() and name not in ("search query", "detailed answer"):
                yield f"{name.capitalize()}:", "neutral", WRITTEN_WEIGHT
    # What is left of a history, or of an app's own facts, asks for nothing. Another language can't be read.
    for paragraphs in public_text.documents(data, "fit").values():
        for sentence in sentences(paragraphs, NEUTRAL_SENTENCES_A_SET):
            yield sentence, "neutral", 1
    for sentence in sentences(public_text.questions(data, "fit")["mtrag"], NEUTRAL_SENTENCES_A_SET):
        yield sentence, "neutral", 1
    for language in ("es", "zh"):
        for sentence in sentences(public_text.xquad(data, language)[0], NEUTRAL_SENTENCES_A_SET):
            yield sentence, "styled", 1


def request_examples(data: Path):
    for request, kind, weight in requests(data):
        yield classified_text(request), kind, weight


def requests(data: Path):
    draw = random.Random(0)
    # Words of any subject, before and inside a question, so that the subject comes to say nothing of the kind.
    prose = sentences(public_text.documents(data, "fit")["mtrag"], SENTENCES_A_SET)
    for kind in CLASSES["request"]:
        for request, weight in written(kind, REQUESTS).items():
            yield request, kind, weight * VARIANTS
            if kind in ("question", "yes-no") and request.endswith("?") and request.isascii():
                before, inside = (" ".join(NAME.findall(draw.choice(prose))[:PADDING_WORDS]) for _ in range(2))
                yield f"{before}. {request}", kind, weight
                yield f"{request[:-1]} {inside.lower()}?", kind, weight
    for language in ("en", "es", "zh"):
        for question in random.Random(0).sample(public_text.xquad(data, language)[1], REQUESTS_A_SET // 2):
            yield question, "question", 1
            yield keywords(question).lower() or question, "question", 0.5
    for question in public_sets.load(data, "tatqa", "tune", REQUESTS_A_SET):
        yield question.text, {"arithmetic": "calculation"}.get(question.kind, "question"), 0.5
    for row in public_sets.rows(data / "conditionalqa.jsonl", True, public_sets.TUNE_EVERY):
        if row["kind"] != "unanswerable":
            yield row["question"], {"yes-no": "yes-no"}.get(row["kind"], "question"), 1
    for query, intent in json.loads((data / "clinc150.json").read_text("utf-8"))["queries"]:
        if intent in SMALL_TALK:
            yield query, "chat", 0.5


def fit(model: str, examples) -> np.ndarray:
    """A row of weights for each bucket, with the intercepts in the first."""
    texts, classes, weights = zip(*examples, strict=True)
    rows, columns, values = [], [], []
    for row, text in enumerate(texts):
        found = features(text, BUCKETS[model])
        rows += [row] * len(found)
        columns += found
        values += [len(found) ** -0.5] * len(found)
    matrix = csr_matrix((values, (rows, columns)), shape=(len(texts), BUCKETS[model]))
    targets = [CLASSES[model].index(name) for name in classes]
    regression = LogisticRegression(C=INVERSE_PENALTY[model], max_iter=1000).fit(matrix, targets, weights)
    table = regression.coef_.T.copy()
    table[0] = regression.intercept_
    print(f"{model}: {len(texts)} examples")
    return np.ascontiguousarray(table, np.float16)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    examples = {"role": role_examples, "label": label_examples, "purpose": purpose_examples}
    examples["request"] = request_examples
    save_file({model: fit(model, make(data)) for model, make in examples.items()}, WEIGHTS)


if __name__ == "__main__":
    main()
