"""The arguments of each command."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, get_args

from groundrule import defaults
from groundrule.cli import ask, evaluate, index, policy, ui
from groundrule.types import Guidance, Options

_EVAL_MAX_TOKENS = 128
_UI_PORT = 8765


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message}\n")


def build_parser() -> argparse.ArgumentParser:
    """A parser that sets `run` to the chosen command's function, whose docstring is its help."""
    description = "Answers grounded in your documents, within your rules."
    parser = _Parser(prog="groundrule", description=description)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add_command(name: str, run: Callable[..., None]) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        return command

    _add_index_arguments(add_command("index", index.run))
    _add_ask_arguments(add_command("ask", ask.run))
    _add_policy_arguments(add_command("policy", policy.run))
    _add_eval_arguments(add_command("eval", evaluate.run))
    _add_ui_arguments(add_command("ui", ui.run))
    return parser


def _add_index_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="a document, such as a PDF or an Office file, or a folder",
    )
    parser.add_argument(
        "--index",
        required=True,
        metavar="DIR",
        help="the index to create or update",
    )
    parser.add_argument(
        "--embedder",
        metavar="NAME",
        help="a sentence-transformers model, for a new index",
    )
    parser.add_argument(
        "--metadata",
        action="append",
        default=[],
        type=_metadata_item,
        metavar="KEY=VALUE",
        help="set this for the paths, now and in later runs; may be repeated",
    )
    parser.add_argument(
        "--drop",
        action="append",
        default=[],
        metavar="PATH",
        help="remove a file or folder; may be repeated",
    )


def _add_ask_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question")
    _add_documents_and_model(parser, required=True)
    parser.add_argument("--policy", type=Path, metavar="FILE", help="prose, Markdown or YAML")
    _add_user(parser)
    parser.add_argument("--explain", action="store_true", help="show what the policy withheld or declined, and why")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--guidance", choices=get_args(Guidance), default=Options.guidance)
    parser.add_argument("--alpha", type=float, help="the strength of the guidance")
    parser.add_argument("--max-tokens", type=int, default=Options.max_tokens)
    parser.add_argument("--temperature", type=float, default=Options.temperature)
    parser.add_argument("--stop", action="append", default=[], help="may be repeated")
    parser.add_argument("--seed", type=int)


def _add_policy_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument(
        "texts",
        nargs="*",
        metavar="TEXT",
        help="a sentence or a question for the local judge",
    )
    _add_user(parser)


def _add_ui_arguments(parser: argparse.ArgumentParser) -> None:
    _add_documents_and_model(parser, required=True)
    parser.add_argument("--policy", type=Path, metavar="FILE", help="the policy to start from")
    parser.add_argument("--port", type=int, default=_UI_PORT, help="on 127.0.0.1; 0 takes any free one")


def _add_user(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--user",
        action="append",
        default=[],
        type=_metadata_item,
        metavar="KEY=VALUE",
        help="who is asking, such as role=manager; may be repeated",
    )


def _add_eval_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="questions, or policy suites in YAML",
    )
    _add_documents_and_model(parser, required=False)
    parser.add_argument("--methods", type=_method_names, help="separated by commas; see the docs")
    parser.add_argument(
        "--limit",
        type=int,
        metavar="N",
        help="use the first N questions of each file",
    )
    parser.add_argument("--max-tokens", type=int, default=_EVAL_MAX_TOKENS)
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("runs/eval"),
        metavar="DIR",
        help="a run resumes from here",
    )


def _add_documents_and_model(parser: argparse.ArgumentParser, *, required: bool) -> None:
    source = parser.add_mutually_exclusive_group(required=required)
    source.add_argument(
        "--docs",
        action="append",
        metavar="PATH",
        help="a file or folder; may be repeated",
    )
    source.add_argument("--index", metavar="DIR", help="an index made by `groundrule index`")
    parser.add_argument(
        "--model",
        default=defaults.GENERATOR,
        metavar="NAME",
        help="a hub name, a folder or an OpenAI-compatible server's URL",
    )


def _method_names(argument: str) -> list[str]:
    return argument.split(",")


def _metadata_item(argument: str) -> tuple[str, Any]:
    """KEY=VALUE. A value in JSON is read as JSON, unless that would alter a number such as 1.10."""
    key, _, text = argument.partition("=")
    if not key or not text:
        raise argparse.ArgumentTypeError(f"expected KEY=VALUE, not {argument!r}")
    try:
        value = json.loads(text)
    except ValueError:
        if text.startswith(("[", "{")):
            raise argparse.ArgumentTypeError(f'{text} isn\'t JSON: write a list as ["a", "b"]') from None
        return key, text
    if isinstance(value, float) and str(value) != text:
        return key, text
    return key, value
