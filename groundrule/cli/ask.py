"""`groundrule ask`."""

import argparse
import json
from dataclasses import fields

from groundrule import terminal
from groundrule.cli.documents import open_index
from groundrule.errors import GroundruleError
from groundrule.types import Answer, Options, conversation


def run(args: argparse.Namespace) -> None:
    """Answer a question from documents, with citations and, optionally, within a policy."""
    from groundrule.chains.request import Request
    from groundrule.policy.policy import Policy

    options = {}
    for option in fields(Options):
        options[option.name] = getattr(args, option.name)
    Options(**options)  # a bad option fails here, before any model loads
    messages = conversation(args.question)
    policy = None
    if args.policy:
        policy = Policy.from_file(args.policy)
    elif args.user or args.explain:
        raise GroundruleError("--user and --explain need a --policy")
    index = open_index(args)

    answer: Answer
    audits: list[object] = []
    with terminal.working("Answering"):
        from groundrule import Grad, SafeChain

        grad = Grad(args.model, **options)
        request = Request(messages, search=index.retrieve, user=dict(args.user))
        if policy:
            answer = SafeChain(grad, policy, audit=audits.append if args.explain else None).run(request)
        else:
            answer = grad.run(request)

    if args.json:
        print(json.dumps({"answer": answer.text, **answer.details()}))
    else:
        terminal.show_answer(answer)
    for audit in audits:
        terminal.explain(str(audit))
