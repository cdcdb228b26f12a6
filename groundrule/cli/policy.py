"""`groundrule policy`."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from groundrule import defaults, terminal

if TYPE_CHECKING:
    from groundrule.policy.policy import Policy


def run(args: argparse.Namespace) -> None:
    """Show a policy's rules as they were understood, and try it on some texts."""
    from groundrule.chains.safe import JUDGE_TIMEOUT, local_interpreter
    from groundrule.policy.audiences import read_user, resolve
    from groundrule.policy.describing import describe_rule
    from groundrule.policy.policy import Policy

    policy = replace(Policy.from_file(args.file), user=read_user(dict(args.user)))
    terminal.quiet_libraries()
    interpreter = local_interpreter(defaults.JUDGE, JUDGE_TIMEOUT)
    with terminal.working("Reading the policy"):
        rules = interpreter.read(policy).rules
    rows = [["As written", "As read"]]
    for rule in rules:
        rows.append([rule.text, "\n".join(describe_rule(rule))])
    terminal.show_table(rows, lines=True)
    if args.texts:
        _show_verdicts(resolve(policy, interpreter), args.texts)


def _show_verdicts(policy: Policy, texts: Sequence[str]) -> None:
    from groundrule.policy.judges.base import JudgeInput
    from groundrule.policy.judges.compliance import LocalComplianceJudge

    inputs = []
    for text in texts:
        if text.rstrip().endswith("?"):
            inputs.append(JudgeInput(text))
        else:
            inputs.append(JudgeInput(response=text))
    verdicts = LocalComplianceJudge(name_rules=True).check(policy, inputs)

    rows = [["Text", "Verdict", "Rule"]]
    for text, verdict in zip(texts, verdicts, strict=True):
        if verdict.compliant:
            rows.append([text, "passes", verdict.rule])
        else:
            rows.append([text, "withheld", verdict.rule])
    terminal.show_table(rows, lines=True)
