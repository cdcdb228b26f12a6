"""`groundrule index`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from groundrule import terminal
from groundrule.cli.documents import indexing_progress
from groundrule.errors import GroundruleError

if TYPE_CHECKING:
    from groundrule.retrieval.index import Index


def run(args: argparse.Namespace) -> None:
    """Index documents, or bring an index up to date with them."""
    from groundrule.retrieval.sync import Report

    index = _index_to_change(args)
    report = Report()
    if args.paths:
        # This comes before the drop, so that a renamed folder can take over its old metadata.
        report = index.update(*args.paths, metadata=dict(args.metadata), progress=indexing_progress)
    if args.drop:
        report.dropped += index.drop(*args.drop)
        report.settle(args.drop)
    for problem in report.problems:
        terminal.warn(problem)

    counts = f"{report.unchanged} unchanged, {report.dropped} dropped"
    if report.other_kinds:
        counts += f", {report.other_kinds} of other kinds passed over"
    print(f"Read {report.read} file(s): {counts}.")
    print(f"Embedded {report.embedded} passage(s). {args.index} now holds {len(index)}.")
    if report.problems:
        raise GroundruleError(f"{len(report.problems)} file(s) or folder(s) need attention")


def _index_to_change(args: argparse.Namespace) -> Index:
    """Open the index, but make no empty one for a command that is bound to fail."""
    from groundrule.retrieval.database import FILE_NAME
    from groundrule.retrieval.index import Index

    if args.metadata and not args.paths:
        raise GroundruleError("name the files or folders that --metadata is for")
    if not args.paths and not args.drop:
        raise GroundruleError("name a file or folder to index, or one to --drop")
    if not Path(args.index, FILE_NAME).exists():
        if args.drop:
            raise GroundruleError(f"there is no index in {args.index}")
        for path in args.paths:
            if not Path(path).exists():
                raise GroundruleError(f"{path} doesn't exist")
    return Index.open(args.index, args.embedder)
