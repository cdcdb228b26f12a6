"""`Verdict`, which a judge of your own returns. The judges are in `groundrule.policy.judges`."""

from groundrule.policy.judges.base import Verdict

__all__ = ["Verdict"]
