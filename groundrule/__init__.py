"""Answers grounded in your documents, within your rules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from groundrule.backends.base import Backend, Capabilities
from groundrule.errors import GroundruleError, ServerError
from groundrule.evidence.entailment import EntailmentVerifier, VerifierThresholds
from groundrule.evidence.reader import ExtractiveReader, Reader, ReaderThresholds, Reading
from groundrule.evidence.reranker import CrossEncoderReranker, Reranker, RerankerThresholds
from groundrule.evidence.verification import Claim, Verifier, WordOverlapVerifier
from groundrule.task import Task
from groundrule.types import Answer, AnswerSpan, Citation, Evidence, Message, Options, Passage, ToolCall

if TYPE_CHECKING:
    from groundrule.backends.local.pair_graph import PairGraph
    from groundrule.backends.openai import ChatServer
    from groundrule.chains.grad import Grad
    from groundrule.chains.safe import SafeChain
    from groundrule.policy.audit import Audit
    from groundrule.policy.judges.base import ComplianceJudge, HelpfulnessJudge, JudgeInput, Verdict
    from groundrule.policy.policy import Policy
    from groundrule.policy.safe_answer import SafeAnswer
    from groundrule.retrieval.index import Index

__all__ = [
    "Answer",
    "AnswerSpan",
    "Audit",
    "Backend",
    "Capabilities",
    "ChatServer",
    "Citation",
    "Claim",
    "ComplianceJudge",
    "CrossEncoderReranker",
    "EntailmentVerifier",
    "Evidence",
    "ExtractiveReader",
    "Grad",
    "GroundruleError",
    "HelpfulnessJudge",
    "Index",
    "JudgeInput",
    "Message",
    "Options",
    "PairGraph",
    "Passage",
    "Policy",
    "Reader",
    "ReaderThresholds",
    "Reading",
    "Reranker",
    "RerankerThresholds",
    "SafeAnswer",
    "SafeChain",
    "ServerError",
    "Task",
    "ToolCall",
    "Verdict",
    "Verifier",
    "VerifierThresholds",
    "WordOverlapVerifier",
]

# Imported on first use, so that importing the package loads nothing heavy.
_LAZY = {
    "Audit": "policy.audit",
    "ChatServer": "backends.openai",
    "ComplianceJudge": "policy.judges.base",
    "Grad": "chains.grad",
    "HelpfulnessJudge": "policy.judges.base",
    "Index": "retrieval.index",
    "JudgeInput": "policy.judges.base",
    "PairGraph": "backends.local.pair_graph",
    "Policy": "policy.policy",
    "SafeAnswer": "policy.safe_answer",
    "SafeChain": "chains.safe",
    "Verdict": "policy.judges.base",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'groundrule' has no attribute {name!r}")
    return getattr(import_module(f"groundrule.{_LAZY[name]}"), name)
