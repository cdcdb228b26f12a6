"""The types that a judge of your own needs. The judges themselves are in `groundrule.policy.judges`."""

from groundrule.policy.judges.base import ComplianceJudge, HelpfulnessJudge, JudgeInput, Verdict

__all__ = ["ComplianceJudge", "HelpfulnessJudge", "JudgeInput", "Verdict"]
