"""Whom the local judge takes for a member of an audience: python benchmarks/memberships.py"""

from collections import Counter
from pathlib import Path

import yaml

from groundrule import defaults, terminal
from groundrule.chains.safe import JUDGE_TIMEOUT, local_interpreter

CASES = Path(__file__).parent / "policies" / "memberships.yaml"
VERDICTS = {True: "yes", False: "no", None: "unknown"}


def main() -> None:
    terminal.quiet_libraries()
    interpreter = local_interpreter(defaults.JUDGE, JUDGE_TIMEOUT)
    counts = Counter()
    for audience, groups in yaml.safe_load(CASES.read_text("utf-8")).items():
        for group, users in groups.items():
            for user in users:
                (is_member,) = interpreter.memberships(user, [audience])
                counts[group, VERDICTS[is_member]] += 1
                if is_member is not (group == "members"):
                    print(f"{audience}: {user} is among the {group}, and the judge says {VERDICTS[is_member]}")
    for (group, verdict), count in sorted(counts.items()):
        print(f"{group}, {verdict}: {count}")


if __name__ == "__main__":
    main()
