"""`groundrule policy`."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from groundrule import terminal

if TYPE_CHECKING:
    from groundrule.policy.policy import Policy


def run(args: argparse.Namespace) -> None:
    """Show a policy's rules as they were understood, and try it on some texts."""
    from groundrule.policy.policy import Policy

    policy = Policy.from_file(args.file)
    rows = [["Kind", "As written", "Offered instead"]]
    for rule in policy.rules:
        rows.append([rule.kind, rule.text, "\n".join(rule.topics)])
    terminal.show_table(rows, lines=True)
    if args.texts:
        _show_verdicts(policy, args.texts)


def _show_verdicts(policy: "Policy", texts: Sequence[str]) -> None:
    from groundrule.policy.judges.base import JudgeInput
    from groundrule.policy.judges.compliance import LocalComplianceJudge

    terminal.quiet_libraries()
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
