"""How the command line looks. Results go to standard output, and progress to standard error."""

import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager

from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from groundrule.types import Answer, Citation

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def progress[T](items: Sequence[T], label: str) -> Iterable[T]:
    """The items, behind a progress bar if standard error is a terminal."""
    console = Console(stderr=True)
    return track(items, label, console=console, transient=True, disable=not console.is_terminal)


def working(label: str) -> AbstractContextManager[object]:
    """A spinner that shows for as long as the `with` block runs."""
    return Console(stderr=True).status(label)


def quiet_libraries() -> None:
    """Leave only the bars of model downloads, and those only on a terminal."""
    from huggingface_hub.utils.tqdm import are_progress_bars_disabled, enable_progress_bars
    from transformers.utils import logging

    wanted = Console(stderr=True).is_terminal and not are_progress_bars_disabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    if wanted:
        enable_progress_bars()


def show_answer(answer: Answer) -> None:
    """The answer with a numbered mark after each cited sentence, then the sources."""
    numbers: dict[tuple[str, int], int] = {}
    sources: dict[int, Citation] = {}
    text = _text(answer.text)
    for start, end in answer.unsupported:
        text.stylize("red underline", start, end)
    marked = Text()
    position = 0
    for citation in answer.citations:
        place = (citation.source, citation.source_start)
        number = numbers.setdefault(place, len(numbers) + 1)
        sources[number] = citation
        marked += text[position : citation.end] + Text(f" [{number}]", "cyan")
        position = citation.end

    console = Console(soft_wrap=True)
    console.print(marked + text[position:])
    for number, citation in sources.items():
        label = f"[{number}] {citation.source}"
        if citation.heading:
            label += f", {citation.heading}"
        console.print(_text(f"\n{label}", "cyan"))
        console.print(_text(f"    {_one_line(citation.quote)}", "dim"))
    if answer.unsupported:
        names = ", ".join(answer.text[start:end] for start, end in answer.unsupported)
        console.print(_text(f"\nNot in the sources: {names}", "red"))
    if answer.finish_reason != "stop":
        warn("the answer was cut off: raise --max-tokens")
    for error in getattr(answer, "errors", ()):
        warn(error)


def explain(lines: str) -> None:
    """Print an operator's notes to standard error, apart from the answer."""
    Console(stderr=True, soft_wrap=True).print(_text(f"\n{lines}", "dim"))


def warn(message: str) -> None:
    """Print a warning to standard error, on one line."""
    console = Console(stderr=True, soft_wrap=True)
    console.print(_text(f"warning: {_one_line(message)}", "yellow"))


def show_table(rows: Sequence[Sequence[str]], *, lines: bool = False) -> None:
    """Print a table whose first row is the header. `lines` draws a line between rows."""
    if not rows:
        return
    table = Table(*rows[0], show_lines=lines)
    for row in rows[1:]:
        table.add_row(*map(_text, row))
    Console().print(table)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _text(text: str, style: str = "") -> Text:
    """Neither markup nor a terminal escape in a document takes effect."""
    return Text(_CONTROL_CHARACTER.sub(" ", text), style)
