"""Recall on XQuAD, with keywords and with vectors alone: python benchmarks/keywords.py --data DIR"""

import argparse
from pathlib import Path

import public_sets
from grounding import markdown

from groundrule import Index, defaults, terminal
from groundrule.evaluation import intervals
from groundrule.evaluation.questions import read_questions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    args = parser.parse_args()

    terminal.quiet_libraries()
    rows = [["Language", "Questions", "k", "Vectors alone", "With keywords", "Paired difference"]]
    for language in ("en", "es", "zh"):
        questions, corpus = read_questions(args.data / f"xquad.{language}.json")
        index, tuning = Index(), public_sets.tuning_articles(args.data)
        index.add(corpus)
        questions = [q for q in questions if (public_sets.article(q.source) in tuning) == (args.split == "tune")]
        pairs = list(zip(questions, index.embedder.embed([q.text for q in questions], query=True), strict=True))
        for k in (1, defaults.PASSAGES):
            alone, both = (
                [
                    q.source in [hit.passage.source for hit in index.search(q.text * words, k, vector=v)]
                    for q, v in pairs
                ]
                for words in (False, True)
            )
            gain = intervals.difference(both, alone)
            shares = [f"{sum(found) / len(found):.1%}" for found in (alone, both)]
            rows.append(
                [language, str(len(pairs)), str(k), *shares, f"{gain.mean:+.3f} ({gain.low:+.3f} to {gain.high:+.3f})"]
            )
    print(markdown(rows))


if __name__ == "__main__":
    main()
