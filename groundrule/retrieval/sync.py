"""Bringing an index into line with the files on disk."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from groundrule.errors import GroundruleError
from groundrule.retrieval.chunking import split_document
from groundrule.retrieval.embedder import Embedder, SentenceEmbedder, embedded_text
from groundrule.retrieval.folders import find_files
from groundrule.retrieval.formats import read_document
from groundrule.retrieval.store import Store
from groundrule.types import Passage

Progress = Callable[[Sequence[Any]], Iterable[Any]]


@dataclass
class Report:
    """Counts of files, but for `embedded`, which counts passages. Each of `problems` names a file and its cause."""

    read: int = 0
    unchanged: int = 0
    dropped: int = 0
    other_kinds: int = 0
    embedded: int = 0
    problems: list[str] = field(default_factory=list)


def update(
    paths: Sequence[str | Path],
    embedder: Embedder,
    using: Callable[..., AbstractContextManager[Store]],
    progress: Progress,
) -> Report:
    """The slow work comes first, outside any transaction. Then all of it is written in one."""
    found = find_files(paths)
    report = Report(other_kinds=found.other_kinds, problems=found.problems)
    with using() as store:
        known = _known(store, [Path(path) for path in paths])
    if not (found.files or known or report.problems):
        raise GroundruleError(f"found no PDF, Word, HTML, Markdown, text or CSV file in {', '.join(map(str, paths))}")

    stale = [source for path, (source, _) in known.items() if found.is_gone(path)]
    report.dropped = len(stale)
    changed = [path for path, (_, stamp) in found.files.items() if known.get(path, ("", ""))[1] != stamp]
    report.unchanged = len(found.files) - len(changed)
    # Another embedder's window isn't known, and the default's is among the smallest.
    measure = (embedder if isinstance(embedder, SentenceEmbedder) else SentenceEmbedder()).share_of_window
    fresh: list[tuple[tuple[str, str, str], list[Passage], Any]] = []
    for path in progress(changed):
        source, stamp = found.files[path]
        before = known.get(path, (source, ""))[0]
        stale += {source, before}
        try:
            passages = split_document(read_document(Path(source)), source, measure)
        except GroundruleError as error:
            report.problems.append(str(error))
            continue
        with using() as store:
            old = store.find("source", [before])
            vectors = dict(zip(map(embedded_text, old.values()), store.vectors.get(list(old)), strict=True))
        texts = [embedded_text(passage) for passage in passages]
        if new := [text for text in dict.fromkeys(texts) if text not in vectors]:
            vectors.update(zip(new, np.asarray(embedder.embed(new), np.float32), strict=True))
        fresh.append(((source, path, stamp), passages, np.array([vectors[text] for text in texts])))
        report.read, report.embedded = report.read + 1, report.embedded + len(new)

    if stale:
        with using(write=True) as store:
            own = {n: p for n, p in store.find("source", stale).items() if p.id == f"{p.source}#{p.start}"}
            store.remove(own)
            store.database.executemany("DELETE FROM files WHERE source = ?", ((source,) for source in stale))
            for file, passages, matrix in fresh:
                store.add(passages, matrix)
                store.database.execute("INSERT INTO files VALUES (?, ?, ?)", file)
    return report


def _known(store: Store, roots: Sequence[Path]) -> dict[str, tuple[str, str]]:
    """The source and stamp of each indexed file under the roots, by its full path.

    A file also counts if its source is under a root as that was written, since the folder may have been moved.
    """
    known = {}
    for root in roots:
        for column, name in (("source", str(root)), ("path", os.path.abspath(root))):
            inside = os.path.join(name, "")
            query = f"SELECT source, path, stamp FROM files WHERE {column} = ? OR {column} BETWEEN ? AND ?"
            for source, path, stamp in store.database.execute(query, (name, inside, inside + "\U0010ffff")):
                known[path if column == "path" else os.path.abspath(source)] = (source, stamp)
    return known
