"""Opening and searching the documents that --docs or --index names."""

import argparse
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from groundrule import terminal
from groundrule.errors import GroundruleError

if TYPE_CHECKING:
    from groundrule.retrieval.index import Index


def open_index(args: argparse.Namespace) -> Index:
    """The saved index of --index, or one in memory of the files of --docs."""
    from groundrule.retrieval.index import Index

    if args.docs:
        index = Index()
        report = index.update(*args.docs, progress=indexing_progress)
        for problem in report.problems:
            terminal.warn(problem)
        if not report.read:
            raise GroundruleError("none of the documents could be read")
    else:
        index = Index.load(args.index)
    terminal.quiet_libraries()
    return index


def indexing_progress(files: Sequence[Any]) -> Iterable[Any]:
    """The files, behind a progress bar."""
    if files:
        terminal.quiet_libraries()
    return terminal.progress(files, "Indexing")
