"""Indexing a folder, beside LlamaIndex with the same embedder: python benchmarks/files.py FOLDER [--rounds N]"""

import argparse
import statistics
import time
from pathlib import Path

from grounding import markdown
from llama_index.core import SimpleDirectoryReader, VectorStoreIndex
from llama_index.core.node_parser import SentenceSplitter
from llama_index.embeddings.huggingface import HuggingFaceEmbedding

from groundrule import Index, defaults, terminal

WINDOW = 256  # the embedder reads no further, so a longer chunk is mostly unsearchable
OVERLAP = 20
BATCH = 32


def ours(folder: Path) -> int:
    return len(Index.from_paths(folder))


def llama_index(folder: Path, embedder: HuggingFaceEmbedding, splitter: SentenceSplitter) -> int:
    documents = SimpleDirectoryReader(folder, recursive=True).load_data()
    index = VectorStoreIndex.from_documents(documents, embed_model=embedder, transformations=[splitter])
    return len(index.docstore.docs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    terminal.quiet_libraries()
    embedder = HuggingFaceEmbedding(defaults.EMBEDDER, embed_batch_size=BATCH)
    embedder.get_text_embedding("Loaded before the clock starts.")
    Index().embedder.embed(["Loaded before the clock starts."])
    fitted = SentenceSplitter(chunk_size=WINDOW, chunk_overlap=OVERLAP)
    contenders = {
        "groundrule": lambda: ours(args.folder),
        "LlamaIndex, chunks that fit the embedder": lambda: llama_index(args.folder, embedder, fitted),
        "LlamaIndex, default chunks": lambda: llama_index(args.folder, embedder, SentenceSplitter()),
    }

    seconds = {name: [] for name in contenders}
    chunks = {}
    for _ in range(args.rounds):
        for name, run in contenders.items():
            started = time.perf_counter()
            chunks[name] = run()
            seconds[name].append(time.perf_counter() - started)

    rows = [["", "Chunks", "Seconds", "Times as long as ours (lowest to highest)"]]
    for name, times in seconds.items():
        ratios = [own / base for own, base in zip(times, seconds["groundrule"], strict=True)]
        ratio = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        rows.append([name, str(chunks[name]), f"{statistics.median(times):.1f}", ratio])
    print(markdown(rows))


if __name__ == "__main__":
    main()
