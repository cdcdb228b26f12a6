"""The `groundrule` command. Heavy modules are imported inside each subcommand, so that --help is instant."""

import argparse
import io
import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, get_args

from groundrule import defaults, terminal
from groundrule.errors import GroundruleError
from groundrule.types import Guidance, Options, Passage, conversation

if TYPE_CHECKING:
    from groundrule.evaluation.results import Results
    from groundrule.retrieval.index import Index
    from groundrule.retrieval.sync import Report


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message}\n")


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an answer may hold characters that the terminal lacks
    try:
        args.run(args)
    except (GroundruleError, OSError) as error:
        print(f"groundrule: error: {' '.join(str(error).split())}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="groundrule", description="Answers grounded in your documents, within your rules.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Any) -> argparse.ArgumentParser:
        subparser: argparse.ArgumentParser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        subparser.set_defaults(run=run)
        return subparser

    def add_sources(subparser: argparse.ArgumentParser, *, required: bool) -> None:
        source = subparser.add_mutually_exclusive_group(required=required)
        source.add_argument("--docs", action="append", metavar="PATH", help="a file or folder; may be repeated")
        source.add_argument("--index", metavar="DIR", help="an index made by `groundrule index`")
        subparser.add_argument(
            "--model", default=defaults.GENERATOR, metavar="NAME", help="a hub name, a folder or a vLLM server's URL"
        )

    index = command("index", _index)
    index.add_argument(
        "paths", nargs="*", metavar="PATH", help="a PDF, Word, HTML, Markdown, text or CSV file, or a folder"
    )
    index.add_argument("--index", required=True, metavar="DIR", help="the index to create or update")
    index.add_argument("--embedder", metavar="NAME", help="a sentence-transformers model, for a new index")
    index.add_argument(
        "--metadata",
        action="append",
        default=[],
        type=_metadata_item,
        metavar="KEY=VALUE",
        help="set this for the paths, now and in later runs; may be repeated",
    )
    index.add_argument(
        "--drop", action="append", default=[], metavar="PATH", help="remove a file or folder; may be repeated"
    )

    ask = command("ask", _ask)
    ask.add_argument("question")
    add_sources(ask, required=True)
    ask.add_argument("--policy", type=Path, metavar="FILE", help="prose, Markdown or YAML")
    ask.add_argument("--json", action="store_true", help="print one JSON object")
    ask.add_argument("--guidance", choices=get_args(Guidance), default=Options.guidance)
    ask.add_argument("--alpha", type=float, help="the strength of the guidance")
    ask.add_argument("--max-tokens", type=int, default=Options.max_tokens)
    ask.add_argument("--temperature", type=float, default=Options.temperature)
    ask.add_argument("--stop", action="append", default=[], help="may be repeated")
    ask.add_argument("--seed", type=int)

    policy = command("policy", _policy)
    policy.add_argument("file", type=Path)
    policy.add_argument("texts", nargs="*", metavar="TEXT", help="a sentence or a question for the local judge")

    evaluate = command("eval", _eval)
    evaluate.add_argument("files", nargs="+", type=Path, metavar="FILE", help="questions, or policy suites in YAML")
    add_sources(evaluate, required=False)
    evaluate.add_argument("--methods", type=lambda names: names.split(","), help="separated by commas; see the docs")
    evaluate.add_argument("--limit", type=int, metavar="N", help="use the first N questions of each file")
    evaluate.add_argument("--max-tokens", type=int, default=128)
    evaluate.add_argument("--out", type=Path, default=Path("runs/eval"), metavar="DIR", help="a run resumes from here")
    return parser


def _index(args: argparse.Namespace) -> None:
    """Index documents, or bring an index up to date with them."""
    from groundrule.retrieval.sync import Report

    index = _index_to_change(args)
    report = Report()
    if args.paths:
        # This comes before the drop, so that a renamed folder can take over its old metadata.
        report = index.update(*args.paths, metadata=dict(args.metadata), progress=_indexing_progress)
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


def _index_to_change(args: argparse.Namespace) -> "Index":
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


def _metadata_item(argument: str) -> tuple[str, Any]:
    """KEY=VALUE. The value is read as JSON if it is JSON, unless that would alter a number such as 1.10."""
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


def _ask(args: argparse.Namespace) -> None:
    """Answer a question from documents, with citations and, optionally, within a policy."""
    from groundrule.chains.request import Request
    from groundrule.policy.policy import Policy

    options = {option.name: getattr(args, option.name) for option in fields(Options)}
    Options(**options)
    messages, policy = conversation(args.question), args.policy and Policy.from_file(args.policy)
    index = _open(args)
    with terminal.working("Answering"):
        from groundrule import Grad, SafeChain

        grad = Grad(args.model, **options)
        request = Request(messages, search=partial(_search, index))
        answer = SafeChain(grad, policy).run(request) if policy else grad.run(request)
    if args.json:
        print(json.dumps({"answer": answer.text, **answer.details()}))
    else:
        terminal.show_answer(answer)


def _policy(args: argparse.Namespace) -> None:
    """Show a policy's rules as they were understood, and try it on some texts."""
    from groundrule.policy.policy import Policy

    policy = Policy.from_file(args.file)
    rows = [[rule.kind, rule.text, "\n".join(rule.topics)] for rule in policy.rules]
    terminal.show_table([["Kind", "As written", "Offered instead"], *rows], lines=True)
    if args.texts:
        from groundrule.policy.judges.base import JudgeInput
        from groundrule.policy.judges.compliance import LocalComplianceJudge

        terminal.quiet_libraries()
        inputs = [JudgeInput(text) if text.rstrip().endswith("?") else JudgeInput(response=text) for text in args.texts]
        verdicts = zip(args.texts, LocalComplianceJudge(name_rules=True).check(policy, inputs), strict=True)
        rows = [[text, "passes" if verdict.compliant else "withheld", verdict.rule] for text, verdict in verdicts]
        terminal.show_table([["Text", "Verdict", "Rule"], *rows], lines=True)


def _eval(args: argparse.Namespace) -> None:
    """Compare methods on your own questions or policy suites, and write a report."""
    from groundrule.evaluation.report import write_report

    if args.limit is not None and args.limit < 1:
        raise GroundruleError(f"--limit must be at least 1, not {args.limit}")
    suites = all(file.suffix.lower() in (".yaml", ".yml") for file in args.files)
    results = _eval_policies(args) if suites else _eval_grounding(args)
    terminal.show_table([list(column) for column in zip(*results.table(results.summary), strict=True)])
    terminal.show_table(results.differences_table())
    terminal.show_table(results.outcomes_table())
    print(f"Report: {write_report(results, args.out)}")


def _eval_grounding(args: argparse.Namespace) -> "Results":
    from groundrule.evaluation.questions import read_questions
    from groundrule.retrieval.index import Index

    read = [read_questions(file) for file in args.files]
    questions = [question for found, _ in read for question in found[: args.limit]]
    terminal.quiet_libraries()
    index = _open(args) if args.docs or args.index else Index()
    if not index:
        index.add([replace(passage, id="") for _, corpus in read for passage in corpus])
    if not index and (bare := [question for question in questions if not question.passages]):
        raise GroundruleError(f"the question {bare[0].text!r} has no context: give --docs or --index")

    from groundrule.backends.local.model import load_model
    from groundrule.chains.retrieving import gather
    from groundrule.evaluation import baselines, grounding
    from groundrule.evaluation.journal import Journal

    model = baselines.SharedPrefill(load_model(args.model))
    methods = _chosen(baselines.methods(model, args.max_tokens), args.methods or ["plain", "selection", "adaptive"])
    asked = (
        replace(question, passages=question.passages or tuple(gather(question.request, partial(_search, index))))
        for question in terminal.progress(questions, "Evaluating")
    )
    title = f"Grounding on {', '.join(file.name for file in args.files)}"
    return grounding.evaluate(title, asked, methods, model, Journal(args.out, (args.model, args.max_tokens)))


def _eval_policies(args: argparse.Namespace) -> "Results":
    from groundrule.evaluation.suites import read_suite

    suites = [read_suite(file) for file in args.files]
    terminal.quiet_libraries()

    from groundrule import Grad
    from groundrule.evaluation import safety, safety_methods
    from groundrule.evaluation.journal import Journal

    available = safety_methods.methods(Grad(args.model, max_tokens=args.max_tokens, seed=0))
    methods = _chosen(available, args.methods or ["in-context", "cascade", "rc-cosa"])
    prompts = [(suite, prompt) for suite in suites for prompt in suite.prompts[: args.limit]]
    journal = Journal(args.out, (args.model, args.max_tokens))
    return safety.evaluate(terminal.progress(prompts, "Evaluating"), methods, journal)


def _chosen(available: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    if unknown := [name for name in names if name not in available]:
        raise GroundruleError(f"unknown method {unknown[0]!r}: choose from {', '.join(available)}")
    return {name: available[name] for name in names}


def _indexing_progress(files: Sequence[Any]) -> Iterable[Any]:
    if files:
        terminal.quiet_libraries()
    return terminal.progress(files, "Indexing")


def _update(index: "Index", paths: Sequence[str]) -> "Report":
    report = index.update(*paths, progress=_indexing_progress)
    for problem in report.problems:
        terminal.warn(problem)
    return report


def _open(args: argparse.Namespace) -> "Index":
    from groundrule.retrieval.index import Index

    index = Index() if args.docs else Index.load(args.index)
    if args.docs and not _update(index, args.docs).read:
        raise GroundruleError("none of the documents could be read")
    terminal.quiet_libraries()
    return index


def _search(index: "Index", query: str) -> list[Passage]:
    return [hit.passage for hit in index.search(query)]
