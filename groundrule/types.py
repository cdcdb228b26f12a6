"""The data that moves between the stages. Offsets count characters, and an end is exclusive."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from groundrule.display import highlight
from groundrule.errors import GroundruleError
from groundrule.text import Span

Guidance = Literal["adaptive", "paper", "quote", "off"]
FinishReason = Literal["stop", "length"]
# How far guidance may shape an answer: toward a bare span, toward a source sentence, or not at all.
Style = Literal["terse", "sentence", "free"]


@dataclass(frozen=True)
class Passage:
    """A stretch of a source. `start` is where its text begins there."""

    text: str
    source: str = ""
    start: int = 0
    heading: str = ""
    id: str = ""
    metadata: Mapping[str, Any] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class AnswerSpan:
    """A span of an evidence sentence that may be the answer, and the chance that it is."""

    start: int
    end: int
    chance: float


@dataclass(frozen=True)
class Evidence:
    """One sentence of a passage.

    `needs` holds the earlier sentences without which it makes no sense: a list's lead-in, a table's header, or what a
    pronoun refers to. `relevance` is between 0 and 1.
    """

    passage: Passage
    start: int
    end: int
    heading: str = ""
    needs: tuple[Span, ...] = ()
    relevance: float = 1.0
    answer_spans: tuple[AnswerSpan, ...] = ()

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def answer_score(self) -> float:
        """How likely this sentence is to hold the answer, beside others chosen for the same question."""
        return self.relevance * (0.3 + sum(lead.chance for lead in self.answer_spans))

    @property
    def in_context(self) -> str:
        """The sentence as it reads when taken out of its passage."""
        text = " ".join([*(self.passage.text[start:end] for start, end in self.needs), self.text])
        return f"{self.heading}: {text}" if self.heading else text


def certainty(evidence: Sequence[Evidence]) -> float:
    """The chance of the best lead together with those that overlap it, which are the same answer cut differently."""
    leads = [(lead, sentence) for sentence in evidence for lead in sentence.answer_spans]
    if not leads:
        return 0.0
    top, home = max(leads, key=lambda pair: pair[0].chance)
    return sum(lead.chance for lead in home.answer_spans if lead.start < top.end and top.start < lead.end)


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: Mapping[str, Any] = field(hash=False)
    id: str


@dataclass(frozen=True)
class Message:
    """An assistant's message may hold `calls`, and a tool's message answers the one with its `call_id`."""

    role: str
    content: str
    calls: tuple[ToolCall, ...] = ()
    call_id: str = ""


def conversation(request: str | Sequence[Message]) -> list[Message]:
    messages = [Message("user", request)] if isinstance(request, str) else list(request)
    if not any(message.content.strip() for message in messages):
        raise GroundruleError("the request is empty")
    return messages


@dataclass(frozen=True)
class Options:
    """How to generate. `alpha` scales the guidance, and None is each kind's own default."""

    guidance: Guidance = "adaptive"
    alpha: float | None = None
    max_tokens: int = 256
    temperature: float = 0.0
    stop: tuple[str, ...] = ()
    seed: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "stop", (self.stop,) if isinstance(self.stop, str) else tuple(self.stop))
        if self.guidance not in get_args(Guidance):
            raise GroundruleError(f"guidance must be one of {', '.join(get_args(Guidance))}, not {self.guidance!r}")
        if self.max_tokens < 1:
            raise GroundruleError(f"max_tokens must be at least 1, not {self.max_tokens}")
        for name, value in (("alpha", self.alpha or 0), ("temperature", self.temperature)):
            if not 0 <= value < math.inf:
                raise GroundruleError(f"{name} must be a number from 0 up, not {value}")
        if "" in self.stop:
            raise GroundruleError("a stop string can't be empty")


@dataclass(frozen=True)
class Citation:
    """`answer[start:end]` rests on `quote`, which is `source_start:source_end` of the source's text."""

    start: int
    end: int
    quote: str
    source: str
    source_start: int
    source_end: int
    heading: str = ""
    passage_id: str = ""


@dataclass(frozen=True)
class Support:
    """The share of the content words of `answer[start:end]` that its closest evidence holds."""

    start: int
    end: int
    score: float


@dataclass(frozen=True)
class Answer:
    """`unsupported` marks names and numbers that the model wasn't given. `guided` is False if no graph was applied."""

    text: str
    citations: tuple[Citation, ...] = ()
    support: tuple[Support, ...] = ()
    unsupported: tuple[Span, ...] = ()
    abstained: bool = False
    guided: bool = False
    finish_reason: FinishReason = "stop"
    input_tokens: int = 0
    output_tokens: int = 0
    tool_calls: tuple[ToolCall, ...] = ()

    def _repr_html_(self) -> str:
        return highlight(self.text, self.details()["citations"]).html

    def details(self) -> dict[str, Any]:
        """Everything but the text, as plain JSON data."""
        data: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        del data["text"]
        return data
