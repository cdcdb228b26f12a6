"""What a back end is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from groundrule.errors import GroundruleError
from groundrule.evidence.examiner import Scorer
from groundrule.task import Task
from groundrule.types import Answer

_LARGEST_ANSWER_SHARE = 0.25


@dataclass(frozen=True)
class Capabilities:
    """What a back end can do. The pipeline asks this, and never for its class.

    Args:
        guides: It controls decoding, so it can apply guidance, a schema and tools.
        writes_blocks: It can answer several questions at once, in RC-CoSA's three blocks.
        retrieves: It is an app or an agent with evidence of its own, so its prompt is left alone.
        is_chat_model: It reads whole paragraphs, says when they lack the answer, and takes options, a schema and tools.
        why_unguided: For a caller who asks for guidance that it can't give.
    """

    guides: bool = False
    writes_blocks: bool = False
    retrieves: bool = False
    is_chat_model: bool = False
    why_unguided: str = "it gives no logits"


@runtime_checkable
class Backend(Protocol):
    """Writes text. Subclass it to take the default `capabilities`."""

    capabilities: Capabilities = Capabilities()

    def generate(self, task: Task, numbers: range) -> Iterator[str | Answer | Exception]:
        """Yield one `Answer` for each number, or the error that took its place.

        Number 0 is the usual answer, and the others should vary. Before the answers, it may yield
        the first one's text in pieces, which are streamed to the caller.
        """
        ...


def scorer_of(backend: Backend) -> Scorer | None:
    """A back end has a `scorer` if its model can judge its own evidence. To find out may load that model."""
    return getattr(backend, "scorer", None)


def answer_room(window: int, max_tokens: int) -> int:
    """How many tokens of a model's window are kept free of evidence, for the answer."""
    return min(max_tokens, int(window * _LARGEST_ANSWER_SHARE))


def require_whole_json(task: Task, answer: Answer) -> None:
    if task.schema is not None and answer.finish_reason == "length":
        raise GroundruleError(f"the JSON was cut off after {answer.output_tokens} tokens: raise max_tokens")
