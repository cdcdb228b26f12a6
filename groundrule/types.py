"""The data that moves between the stages. Offsets count characters, and an end is exclusive."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from groundrule import prompts
from groundrule.display import highlight
from groundrule.errors import GroundruleError
from groundrule.markdown import without_addresses
from groundrule.text import Span

Guidance = Literal["auto", "adaptive", "paper", "quote", "off"]
FinishReason = Literal["stop", "length", "content_filter"]
# How far guidance may shape an answer: toward a bare span, toward a source sentence, or not at all.
Style = Literal["terse", "sentence", "free"]
# A function as OpenAI's API describes one, under the keys "type" and "function".
Tool = Mapping[str, Any]


# Further candidates are sampled at least this warmly, or they would all repeat the first.
LOWEST_RESAMPLING_TEMPERATURE = 0.7

# An answer that the reader didn't mark may still be in a relevant sentence.
_UNMARKED_CHANCE = 0.3
_LINKED_RELEVANCE = 0.7
_WIDEST_GAP = 16  # characters of white space between two chunks that follow each other
_FILE_NAME = re.compile(r"[^/\\\n]{1,100}\.[A-Za-z]\w{1,7}\Z")


@dataclass(frozen=True)
class Passage:
    """A stretch of a document.

    Args:
        text: Its words.
        source: The name of its document, which citations show.
        start: Where `text` begins in that document.
        heading: The headings above it, which the model reads with it.
        id: Its key in an index.
        metadata: Values to filter a search by. No model reads them.
    """

    text: str
    source: str = ""
    start: int = 0
    heading: str = ""
    id: str = ""
    metadata: Mapping[str, Any] = field(default_factory=dict, compare=False)

    @property
    def file_name(self) -> str:
        """The source without its folders, if it is a file."""
        match = _FILE_NAME.search(self.source)
        if match:
            return match[0]
        return ""

    def is_named_in(self, text: str) -> bool:
        """Whether the text holds the whole name of this passage's file, in any case."""
        name = self.file_name.lower()
        if not name or name not in text.lower():
            return False
        return bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?!\w)", text.lower()))

    def follows(self, earlier: Passage) -> bool:
        """Whether this is the next chunk of the same document, with nothing but white space between."""
        gap = self.start - earlier.start - len(earlier.text)
        return self.source == earlier.source and 0 <= gap <= _WIDEST_GAP


@dataclass(frozen=True)
class AnswerSpan:
    """`start:end` of a passage's text may be the answer, and `chance` is how likely that is."""

    start: int
    end: int
    chance: float

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


@dataclass(frozen=True)
class Evidence:
    """One sentence of a passage. Read it through `text` or `in_context`, which leave out what is withheld.

    Args:
        passage: The passage that holds it.
        start: Where it begins in the passage's text.
        end: Where it ends there.
        heading: The headings above it.
        needs: The earlier sentences without which it makes no sense: a list's lead-in, a table's
            header, or what a pronoun refers to.
        relevance: From 0 to 1, beside the best sentence for the same question.
        answer_spans: Where the reader sees an answer in it.
        withheld: The values in the passage that a policy prohibits, in order.
    """

    passage: Passage
    start: int
    end: int
    heading: str = ""
    needs: tuple[Span, ...] = ()
    relevance: float = 1.0
    answer_spans: tuple[AnswerSpan, ...] = ()
    withheld: tuple[Span, ...] = ()

    @property
    def text(self) -> str:
        return self._visible(self.start, self.end)

    @property
    def shown(self) -> str:
        """The text for a prompt. A link's address takes many tokens, so only the best sentences keep theirs."""
        if self.relevance >= _LINKED_RELEVANCE:
            return self.text
        return without_addresses(self.text)

    @property
    def in_context(self) -> str:
        """The sentence as it reads when taken out of its passage."""
        needed = [self._visible(start, end) for start, end in self.needs]
        text = " ".join([*needed, self.text])
        if self.heading:
            return f"{self.heading}: {text}"
        return text

    @property
    def as_document(self) -> str:
        """As `in_context`, but a table's row stays under its header, so that each value can be read with its label."""
        if not self.needs or not self.text.startswith("|"):
            return self.in_context
        rows = [self._visible(start, end) for start, end in self.needs]
        table = "\n".join([*rows, self.text])
        if self.heading:
            return f"# {self.heading}\n\n{table}"
        return table

    @property
    def answer_chance(self) -> float:
        """The reader's chance that the answer is in this sentence."""
        return sum(span.chance for span in self.answer_spans)

    @property
    def answer_score(self) -> float:
        """How likely this sentence is to hold the answer, beside others for the same question."""
        return self.relevance * (_UNMARKED_CHANCE + self.answer_chance)

    def _visible(self, start: int, end: int) -> str:
        pieces = []
        for first, last in self.withheld:
            if start < last and first < end:
                pieces += [self.passage.text[start:first], prompts.WITHHELD_VALUE]
                start = last
        return "".join(pieces) + self.passage.text[start:end]


def certainty(evidence: Sequence[Evidence]) -> float:
    """The chance of the best answer span and those that overlap it, which are the same answer."""
    best_chance = 0.0
    total = 0.0
    for sentence in evidence:
        for span in sentence.answer_spans:
            if span.chance > best_chance:
                best_chance = span.chance
                total = sum(other.chance for other in sentence.answer_spans if other.overlaps(span.start, span.end))
    return total


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: Mapping[str, Any] = field(hash=False)
    id: str


@dataclass(frozen=True)
class Message:
    """One turn of a conversation.

    Args:
        role: "system", "user", "assistant" or "tool".
        content: Its text.
        calls: The tools that an assistant's message calls.
        call_id: The call that a tool's message answers.
    """

    role: str
    content: str
    calls: tuple[ToolCall, ...] = ()
    call_id: str = ""


def conversation(request: str | Sequence[Message]) -> list[Message]:
    """A question, or the messages that end in one, as messages."""
    if isinstance(request, str):
        request = [Message("user", request)]
    messages = list(request)
    if not any(message.content.strip() for message in messages):
        raise GroundruleError("the request is empty")
    return messages


@dataclass(frozen=True)
class Options:
    """How to generate.

    Args:
        guidance: The kind of guidance. "auto" is "adaptive", or none for a back end that can't be guided.
        alpha: Its strength. None is each kind's own default.
        max_tokens: The longest answer.
        temperature: 0 is greedy.
        stop: Strings that end the answer, and aren't part of it.
        seed: Makes sampling repeatable.
    """

    guidance: Guidance = "auto"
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

    def sampling(self) -> dict[str, Any]:
        """Those that a chat model takes, and that differ from the defaults. It has its own for the others."""
        given = {"max_tokens": self.max_tokens, "temperature": self.temperature, "seed": self.seed}
        changed: dict[str, Any] = {name: value for name, value in given.items() if value != getattr(Options, name)}
        if self.stop:
            changed["stop"] = list(self.stop)
        return changed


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
    """The verifier's `score`, from 0 to 1, for the sentence `answer[start:end]`."""

    start: int
    end: int
    score: float


@dataclass(frozen=True)
class Answer:
    """A reply, and what it rests on.

    Args:
        text: The reply.
        citations: The source of each supported sentence.
        support: How well the evidence supports each sentence.
        unsupported: The spans of names and numbers that the model wasn't given.
        abstained: The documents don't hold the answer, and `text` says so.
        guided: Whether a token graph was applied.
        finish_reason: "stop", unless the reply was cut off.
        input_tokens: The tokens that the generator read.
        output_tokens: The tokens that it wrote.
        tool_calls: The tools that it calls.
        reasoning: What a thinking model wrote first. It isn't verified.
    """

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
    reasoning: str = ""

    def _repr_html_(self) -> str:
        return highlight(self.text, self.details()["citations"]).html

    def details(self) -> dict[str, Any]:
        """Everything but the text and the reasoning, as plain JSON data."""
        data: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        del data["text"], data["reasoning"]
        return data
