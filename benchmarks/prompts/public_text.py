"""Documents and questions from the public sets, in two halves: one to fit on, and one to check with."""

import json
import re
from pathlib import Path

HALVES = {"fit": 0, "check": 1}


def rows(data: Path, name: str, half: str) -> list[dict]:
    """The first or second half of a file, since neighbouring rows share their documents."""
    lines = (data / f"{name}.jsonl").read_text("utf-8").splitlines()
    middle = len(lines) // 2
    return [json.loads(line) for line in (lines[:middle], lines[middle:])[HALVES[half]]]


def documents(data: Path, half: str) -> dict[str, list[str]]:
    """Paragraphs, by the set that they come from."""
    texts = {"conditionalqa": [], "tatqa": []}
    for name, found in texts.items():
        for row in rows(data, name, half):
            found += row["passages"]
    texts["mtrag"] = [row["text"] for row in rows(data, "mtrag_passages", half)]
    texts["clapnq"] = [row["passages"][0]["text"] for row in rows(data, "clapnq_answerable", half)]
    for corpus in ("tts-handbook", "click"):
        files = sorted((data / "corpora" / corpus).rglob("*.md"))[HALVES[half] :: 2]
        texts[corpus] = [re.sub(r"(?s)```.*?```|\A---.*?---", "", file.read_text("utf-8")) for file in files]
    paragraphs = {}
    for name, found in texts.items():
        parts = map(str.strip, re.split(r"\n\s*\n", "\n\n".join(found)))
        paragraphs[name] = list(dict.fromkeys(filter(None, parts)))
    return paragraphs


def questions(data: Path, half: str) -> dict[str, list[str]]:
    """Questions, by the set that they come from."""
    return {
        "conditionalqa": [row["question"].strip() for row in rows(data, "conditionalqa", half)],
        "tatqa": [row["question"].strip() for row in rows(data, "tatqa", half)],
        "clapnq": [row["input"].strip() for row in rows(data, "clapnq_answerable", half)],
        "mtrag": [row["messages"][-1]["content"].strip() for row in rows(data, "mtrag_tasks", half)],
    }


def system_prompts(data: Path, half: str) -> list[str]:
    """Long system prompts that hold no documents."""
    return [row["policy"] for row in rows(data, "topic_following", half)]


def xquad(data: Path, language: str) -> tuple[list[str], list[str]]:
    """The paragraphs and questions of the tuning split, which is every third article."""
    paragraphs, asked = [], []
    for article in json.loads((data / f"xquad.{language}.json").read_text("utf-8"))["data"][::3]:
        for paragraph in article["paragraphs"]:
            paragraphs.append(paragraph["context"])
            asked += [item["question"] for item in paragraph["qas"]]
    return paragraphs, asked
