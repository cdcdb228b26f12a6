"""The index beside both frameworks' stock FAISS stores: python benchmarks/index.py --peers PYTHON 10000 100000"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import faiss
import numpy as np
from grounding import markdown
from peers.faiss_stores import TEAMS, K, text

QUERIES, DIMENSIONS, TOPICS = 200, 384, 300
COLUMNS = {
    "build": ("Build, s", 1),
    "open": ("Open and first query, ms", 1e3),
    "query": ("Query, ms", 1e3),
    "keywords": ("With keywords, ms", 1e3),
    "filtered": ("Filtered, ms", 1e3),
    "update": ("Update, ms", 1e3),
    "memory": ("Memory, MB", 2**-20),
}


def make_data(folder: Path, size: int) -> dict[str, list[list[int]]]:
    """Write the passages and queries, and return each query's true neighbours. The topics overlap, as real ones do."""
    random = np.random.default_rng(0)
    topics, basis = (
        random.standard_normal((TOPICS, 32), np.float32),
        random.standard_normal((32, DIMENSIONS), np.float32),
    )
    points = (
        topics[random.integers(TOPICS, size=size + QUERIES)]
        + random.standard_normal((size + QUERIES, 32), np.float32) * 0.7
    ) @ basis
    points += random.standard_normal(points.shape, np.float32) * 3
    faiss.normalize_L2(points)
    vectors, queries = points[:size], points[size:]
    np.save(folder / "vectors.npy", vectors)
    np.save(folder / "queries.npy", queries)
    with (folder / "texts.txt").open("w") as lines:
        lines.writelines(f"{text(number)}\n" for number in range(size))
    teams = [
        np.argsort(-vectors[n % TEAMS :: TEAMS] @ query)[:K] * TEAMS + n % TEAMS for n, query in enumerate(queries)
    ]
    return {"query": faiss.knn(queries, vectors, K)[1].tolist(), "filtered": [each.tolist() for each in teams]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="+", type=int)
    parser.add_argument("--peers", metavar="PYTHON", help="has langchain-community and llama-index-vector-stores-faiss")
    args = parser.parse_args()

    stores = {"groundrule": sys.executable} | dict.fromkeys(
        ["LangChain", "LlamaIndex"] if args.peers else [], args.peers
    )
    for size in args.sizes:
        rows = [[f"{size:,} passages", *(label for label, _ in COLUMNS.values()), "Recall@10", "Filtered recall"]]
        with tempfile.TemporaryDirectory() as data:
            truth = make_data(Path(data), size)
            for name, python in stores.items():
                script, results = Path(__file__).parent / "peers" / "faiss_stores.py", {}
                for phase in ("build", "use"):
                    command = [python, "-W", "ignore", script, name, phase, Path(data, name), data, str(size)]
                    results |= json.loads(subprocess.check_output(command).splitlines()[-1])
                cells = [
                    f"{results[key] * scale:,.1f}" if key in results else "" for key, (_, scale) in COLUMNS.items()
                ]
                for key, true in truth.items():
                    shared = [len({*a} & {*b}) / K for a, b in zip(results.get(f"{key} found", []), true, strict=False)]
                    cells.append(f"{np.mean(shared):.3f}" if shared else "")
                rows.append([name, *cells])
        print(markdown(rows), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
