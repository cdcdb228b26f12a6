"""TAT-QA's tables, saved by LibreOffice in each kind of file: python benchmarks/tables.py --data DIR [--questions N]"""

import argparse
import html
import re
import subprocess
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import public_sets
from grounding import MAX_TOKENS, markdown

from groundrule import Grad, Passage, defaults
from groundrule.evaluation.grounding import evaluate
from groundrule.evaluation.intervals import share
from groundrule.evaluation.journal import Journal
from groundrule.retrieval.formats import read_document

# For each kind of file: the page that it is made from, and LibreOffice's options.
KINDS = {
    "Word": ("ruled", "docx", "--infilter=HTML (StarWriter)"),
    "OpenDocument": ("ruled", "odt", "--infilter=HTML (StarWriter)"),
    "Excel": ("ruled", "xlsx", "--infilter=calc_HTML_WebQuery"),
    "PDF, ruled": ("ruled", "pdf", "--infilter=HTML (StarWriter)"),
    "PDF, borderless": ("borderless", "pdf", "--infilter=HTML (StarWriter)"),
}
BORDERS = {"ruled": 1, "borderless": 0}
NO_SHARED_PREFILL = SimpleNamespace(saved=0.0)
AMOUNT = re.compile(r"\d[\d,]*(?:\.\d+)?")


def page(table: str, border: int) -> str:
    """Nothing marks the header, as nothing does in TAT-QA."""
    rows = [line[1:-1].split("|") for line in table.splitlines() if not line.startswith("| ---")]
    body = ""
    for first, *others in rows:
        body += f"<tr><td>{html.escape(first)}</td>"
        body += "".join(f"<td align=right>{html.escape(cell)}</td>" for cell in others)
    style = "<style>td, p {font: 9pt sans-serif}</style>"
    return f"<meta charset=utf-8>{style}<table width=100% border={border} cellspacing=0 cellpadding=4>{body}</table>"


def save(tables: list[str], folder: Path) -> dict[str, list[Path]]:
    pages = {}
    for name, border in BORDERS.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        pages[name] = [folder / name / f"{number}.html" for number in range(len(tables))]
        for file, table in zip(pages[name], tables, strict=True):
            file.write_text(page(table, border), "utf-8")

    files = {"HTML": pages["ruled"]}
    for kind, (name, suffix, option) in KINDS.items():
        files[kind] = [file.with_suffix(f".{suffix}") for file in pages[name]]
        missing = [file.with_suffix(".html") for file in files[kind] if not file.exists()]
        if missing:
            command = ["soffice", "--headless", option, "--convert-to", suffix, "--outdir", folder / name, *missing]
            subprocess.run(command, check=True, capture_output=True)
    return files


def amounts(text: str) -> set[tuple[str, str, Decimal]]:
    """Each amount, with the words of its row's first cell and of its column's name."""
    found = set()
    for line in text.splitlines():
        first, *cells = re.split(r" ?\| ?", line.removeprefix("| "))
        for cell in cells:
            name, _, value = cell.rpartition(": ")
            for amount in AMOUNT.findall(value)[:1]:
                found.add((letters(first), letters(name), Decimal(amount.replace(",", ""))))
    return found


def letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def agreement(texts: dict[str, list[str]]) -> str:
    rows = [["Kind", "Tables with every amount under the same labels as in HTML", "Amounts"]]
    for kind in KINDS:
        whole, each = [], []
        for text, expected in zip(texts[kind], texts["HTML"], strict=True):
            found = amounts(text)
            whole.append(amounts(expected) <= found)
            each += [amount in found for amount in amounts(expected)]
        estimate = share(whole)
        interval = f"{estimate.low:.0%} to {estimate.high:.0%}"
        rows.append([kind, f"{sum(whole)} of {len(whole)} ({interval})", f"{sum(each) / len(each):.1%}"])
    return markdown(rows)


def answers(args, questions, tables: list[str], texts: dict[str, list[str]]) -> str:
    """Kinds of file that give a question the same table share one answer."""
    grad = Grad(args.model, max_tokens=MAX_TOKENS["tatqa"])
    journal = Journal(args.out, args.model)
    rows = []
    for kind, read in {"Markdown": tables, **texts}.items():
        asked = []
        for question in questions:
            table, *others = question.passages
            text = re.sub(r"(?m)^# (?:Page|Sheet) .*\n+", "", read[tables.index(table.text)])
            asked.append(replace(question, passages=(Passage(text, table.source), *others)))
        results = evaluate(kind, asked, {"adaptive": partial(answer, grad)}, NO_SHARED_PREFILL, journal)
        header, row = results.table(results.summary)
        rows = rows or [["Kind", *header[1:4]]]
        rows.append([kind, *row[1:4]])
    return markdown(rows)


def answer(grad, question):
    return grad.answer(question.text, question.passages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--tables", type=int, default=60)
    parser.add_argument("--questions", type=int, default=0)
    parser.add_argument("--model", default=defaults.GENERATOR)
    parser.add_argument("--out", type=Path, default=Path("runs/tables"))
    args = parser.parse_args()

    questions = public_sets.load(args.data, "tatqa", args.split, None)
    tables = list(dict.fromkeys(question.passages[0].text for question in questions))[: args.tables]
    files = save(tables, args.out / args.split)
    texts = {kind: [read_document(file) for file in own] for kind, own in files.items()}
    print(agreement(texts), flush=True)
    if args.questions:
        print(answers(args, questions[: args.questions], tables, texts))


if __name__ == "__main__":
    main()
