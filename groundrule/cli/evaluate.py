"""`groundrule eval`."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from groundrule import terminal
from groundrule.cli.documents import open_index
from groundrule.errors import GroundruleError
from groundrule.types import Passage

if TYPE_CHECKING:
    from groundrule.evaluation.questions import Question
    from groundrule.evaluation.results import Results
    from groundrule.retrieval.index import Index

_DEFAULT_GROUNDING_METHODS = ("careful", "selection", "adaptive")
_DEFAULT_POLICY_METHODS = ("in-context", "cascade", "rc-cosa")


def run(args: argparse.Namespace) -> None:
    """Compare methods on your own questions or policy suites, and write a report."""
    from groundrule.evaluation.report import write_report

    if args.limit is not None and args.limit < 1:
        raise GroundruleError(f"--limit must be at least 1, not {args.limit}")
    if all(file.suffix.lower() in (".yaml", ".yml") for file in args.files):
        results = _evaluate_policies(args)
    else:
        results = _evaluate_grounding(args)

    summary = results.table(results.summary)
    transposed = list(zip(*summary, strict=True))  # a terminal is too narrow for all the measures
    terminal.show_table(transposed)
    terminal.show_table(results.differences_table())
    terminal.show_table(results.outcomes_table())
    print(f"Report: {write_report(results, args.out)}")


def _evaluate_grounding(args: argparse.Namespace) -> Results:
    from groundrule.evaluation.questions import read_questions

    questions: list[Question] = []
    corpus: list[Passage] = []
    for file in args.files:
        file_questions, file_corpus = read_questions(file)
        questions.extend(file_questions[: args.limit])
        corpus.extend(file_corpus)
    index = _index_to_search(args, corpus)
    if not index:
        for question in questions:
            if not question.passages:
                problem = f"the question {question.text!r} has no context"
                raise GroundruleError(f"{problem}: give --docs or --index")

    from groundrule.evaluation import baselines, grounding
    from groundrule.evaluation.journal import Journal
    from groundrule.runtime.model import load_model

    model = baselines.SharedPrefill(load_model(args.model, exact=False))
    available = baselines.methods(model, args.max_tokens)
    methods = _choose_methods(available, args.methods or _DEFAULT_GROUNDING_METHODS)
    file_names = ", ".join(file.name for file in args.files)
    journal = Journal(args.out, (args.model, args.max_tokens))
    asked = _with_passages(questions, index)
    return grounding.evaluate(f"Grounding on {file_names}", asked, methods, model, journal)


def _index_to_search(args: argparse.Namespace, corpus: Sequence[Passage]) -> Index:
    """The user's documents, or else the corpus that came with the questions."""
    from groundrule.retrieval.index import Index

    terminal.quiet_libraries()
    if args.docs or args.index:
        index = open_index(args)
    else:
        index = Index()
    if not index:
        index.add([replace(passage, id="") for passage in corpus])
    return index


def _with_passages(questions: Sequence[Question], index: Index) -> Iterator[Question]:
    """Each question, with retrieved passages if it has none of its own."""
    from groundrule.chains.retrieving import gather

    for question in terminal.progress(questions, "Evaluating"):
        if question.passages:
            yield question
        else:
            passages = gather(question.request, partial(_best_passages, index))
            yield replace(question, passages=tuple(passages), search=index.retrieve)


def _best_passages(index: Index, query: str) -> list[Passage]:
    return [hit.passage for hit in index.search(query)]


def _evaluate_policies(args: argparse.Namespace) -> Results:
    from groundrule.evaluation.suites import read_suite

    prompts = []
    for file in args.files:
        suite = read_suite(file)
        for prompt in suite.prompts[: args.limit]:
            prompts.append((suite, prompt))
    terminal.quiet_libraries()

    from groundrule import Grad
    from groundrule.evaluation import safety, safety_methods
    from groundrule.evaluation.journal import Journal

    available = safety_methods.methods(Grad(args.model, max_tokens=args.max_tokens, seed=0))
    methods = _choose_methods(available, args.methods or _DEFAULT_POLICY_METHODS)
    journal = Journal(args.out, (args.model, args.max_tokens))
    return safety.evaluate(terminal.progress(prompts, "Evaluating"), methods, journal)


def _choose_methods(available: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    methods = {}
    for name in names:
        if name not in available:
            raise GroundruleError(f"unknown method {name!r}: choose from {', '.join(available)}")
        methods[name] = available[name]
    return methods
