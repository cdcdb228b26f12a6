"""How the command line looks. Results go to standard output, and progress to standard error."""

import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from logging import getLogger
from typing import TypeVar

from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from groundrule.types import Answer

T = TypeVar("T")


def progress(items: Sequence[T], label: str) -> Iterable[T]:
    console = Console(stderr=True)
    return track(items, label, console=console, transient=True, disable=not console.is_terminal)


def working(label: str) -> AbstractContextManager[object]:
    return Console(stderr=True).status(label)


def quiet_libraries() -> None:
    """Leave only the bars of model downloads, and those only on a terminal."""
    from huggingface_hub.utils.tqdm import are_progress_bars_disabled, enable_progress_bars
    from transformers.utils import logging

    wanted = Console(stderr=True).is_terminal and not are_progress_bars_disabled()
    logging.set_verbosity_error()
    getLogger("pdfminer").setLevel("ERROR")
    logging.disable_progress_bar()
    if wanted:
        enable_progress_bars()


def show_answer(answer: Answer) -> None:
    """The answer with a numbered mark after each cited sentence, then the sources."""
    places = [(citation.source, citation.source_start) for citation in answer.citations]
    numbers = {place: number for number, place in enumerate(dict.fromkeys(places), start=1)}
    plain, marked, done = _text(answer.text), Text(), 0
    for start, end in answer.unsupported:
        plain.stylize("red underline", start, end)
    for citation, place in zip(answer.citations, places, strict=True):
        marked += plain[done : citation.end] + Text(f" [{numbers[place]}]", "cyan")
        done = citation.end
    console = Console(soft_wrap=True)
    console.print(marked + plain[done:])
    for place, citation in dict(zip(places, answer.citations, strict=True)).items():
        heading = f", {citation.heading}" if citation.heading else ""
        console.print(_text(f"\n[{numbers[place]}] {citation.source}{heading}", "cyan"))
        console.print(_text(f"    {' '.join(citation.quote.split())}", "dim"))
    if answer.unsupported:
        names = ", ".join(answer.text[start:end] for start, end in answer.unsupported)
        console.print(_text(f"\nNot in the sources: {names}", "red"))
    if answer.finish_reason != "stop":
        warn("the answer was cut off: raise --max-tokens")
    for error in getattr(answer, "errors", ()):
        warn(error)


def warn(message: str) -> None:
    Console(stderr=True, soft_wrap=True).print(_text(f"warning: {' '.join(message.split())}", "yellow"))


def show_table(rows: Sequence[Sequence[str]], *, lines: bool = False) -> None:
    if rows:
        table = Table(*rows[0], show_lines=lines)
        for row in rows[1:]:
            table.add_row(*map(_text, row))
        Console().print(table)


def _text(text: str, style: str = "") -> Text:
    """Neither markup nor a terminal escape in a document takes effect."""
    return Text(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text), style)
