"""Between LangChain's types and ours."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from langchain_core.documents import Document
from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    ChatMessage,
    ContentBlock,
    UsageMetadata,
    convert_to_messages,
)
from langchain_core.messages.block_translators import register_translator
from langchain_core.messages.content import Citation, TextContentBlock
from langchain_core.messages.tool import tool_call

from groundrule import prompts
from groundrule.backends.chat_model import FINISH_KEYS, finish_reason
from groundrule.errors import GroundruleError
from groundrule.types import Answer, Message, Passage, ToolCall

PROVIDER = "groundrule"

_ROLES = {"human": "user", "ai": "assistant", "function": "tool"}
# A model's own blocks that aren't part of what it says.
_UNSAID = ("reasoning", "thinking", "redacted_thinking", "tool_call", "tool_use", "function_call", "tool_call_chunk")


def to_messages(messages: Sequence[BaseMessage]) -> list[Message]:
    converted = []
    for message in messages:
        calls = [ToolCall(call["name"], call["args"], call["id"] or "") for call in getattr(message, "tool_calls", ())]
        converted.append(Message(_role(message), text_of(message), tuple(calls), getattr(message, "tool_call_id", "")))
    return converted


def text_of(message: BaseMessage) -> str:
    """All the text of a message's blocks.

    A block that isn't text is an error in the caller's own message, and a notice in a tool's or a model's.
    """
    if isinstance(message.content, str):
        return message.content
    role = _role(message)
    pieces = []
    for block in message.content:
        text = _block_text(block)
        kind = _kind(block)
        if text is not None:
            pieces.append(text)
        elif role not in ("tool", "assistant"):
            raise GroundruleError(f"only text can be read, and a message holds a block of type {kind!r}")
        elif role == "tool" or kind not in _UNSAID:
            pieces.append(prompts.UNREADABLE.format(kind=kind))
    if role == "assistant":  # a provider cuts one text into blocks wherever a citation begins
        return "".join(pieces)
    return "\n\n".join(pieces)


def _role(message: BaseMessage) -> str:
    role = message.role if isinstance(message, ChatMessage) else message.type.removesuffix("MessageChunk").lower()
    return _ROLES.get(role, role)


def _kind(block: Any) -> str:
    """A block's type. It goes into notices, so it is no more than a word."""
    kind = block.get("type") if isinstance(block, Mapping) else None
    if isinstance(kind, str) and kind.replace("_", "").replace("-", "").isalpha():
        return kind
    return "unknown"


def _block_text(block: Any) -> str | None:
    """None for a block that isn't known to be text."""
    if isinstance(block, str):
        return block
    kind = _kind(block)
    if kind == "json":
        return json.dumps(block.get("json"), ensure_ascii=False, default=str)
    if kind in ("text", "text-plain", "input_text", "output_text", "refusal"):
        parts = [block.get("text", block.get("refusal"))]
    elif kind == "search_result" and isinstance(block.get("content"), list):
        parts = [block.get("source") or "", *map(_block_text, block["content"])]
    elif kind == "document" and _kind(block.get("source")) == "text":
        parts = [block["source"].get("data")]
    else:
        return None
    parts = [block.get("title") or "", block.get("context") or "", *parts]
    if not all(isinstance(part, str) for part in parts):
        return None
    return "\n\n".join(filter(None, parts))


def to_answer(message: BaseMessage) -> Answer:
    """Another model's reply."""
    (reply,) = to_messages([message])
    usage = getattr(message, "usage_metadata", None) or {}
    metadata = message.response_metadata
    thoughts = [block.get("reasoning", "") for block in message.content_blocks if block["type"] == "reasoning"]
    return Answer(
        reply.content,
        guided=metadata.get("guided", False),
        finish_reason=finish_reason(*map(metadata.get, FINISH_KEYS)),
        input_tokens=usage.get("input_tokens", 0),
        output_tokens=usage.get("output_tokens", 0),
        tool_calls=reply.calls,
        reasoning="".join(thoughts),
    )


def from_messages(messages: Sequence[Message]) -> list[BaseMessage]:
    turns = []
    for message in messages:
        turn: dict[str, Any] = {"role": message.role, "content": message.content}
        if message.calls:
            turn["tool_calls"] = from_calls(message.calls)
        if message.call_id:
            turn["tool_call_id"] = message.call_id
        turns.append(turn)
    return convert_to_messages(turns)


def from_calls(calls: Sequence[ToolCall]) -> list[Any]:
    return [tool_call(name=call.name, args=dict(call.arguments), id=call.id) for call in calls]


def to_passages(documents: Iterable[Document | str]) -> list[Passage]:
    """Offsets count from the source's start if the splitter recorded `start_index`, or else the chunk's."""
    if isinstance(documents, str | Document):
        documents = [documents]
    passages = []
    for number, document in enumerate(documents):
        if isinstance(document, str):
            document = Document(document)
        if not isinstance(document, Document):
            raise GroundruleError(f"a document must be a Document or text, not a {type(document).__name__}")
        metadata = document.metadata
        key = document.id or str(number)
        source = str(metadata.get("source", f"document {key}"))
        start = max(metadata.get("start_index") or 0, 0)
        passages.append(Passage(document.page_content, source, start, str(metadata.get("heading", "")), key))
    return passages


def message_fields(answer: Answer) -> dict[str, Any]:
    """The metadata and usage of the message that carries, or in a stream closes, an answer."""
    reason = "tool_calls" if answer.tool_calls else answer.finish_reason
    metadata = answer.details()
    del metadata["tool_calls"]
    metadata |= {"model_provider": PROVIDER, "finish_reason": reason, "normalized_finish_reason": reason}
    usage = UsageMetadata(
        input_tokens=answer.input_tokens,
        output_tokens=answer.output_tokens,
        total_tokens=answer.input_tokens + answer.output_tokens,
    )
    fields = {"tool_calls": from_calls(answer.tool_calls), "response_metadata": metadata, "usage_metadata": usage}
    if answer.reasoning:
        fields["additional_kwargs"] = {"reasoning_content": answer.reasoning}
    return fields


def _content_blocks(message: AIMessage) -> list[ContentBlock]:
    """`content` stays a plain string, and `content_blocks` has the citations in LangChain's form."""
    annotations: list[Any] = []
    for cited in message.response_metadata.get("citations", ()):
        citation = Citation(
            type="citation",
            title=cited["source"],
            start_index=cited["start"],
            end_index=cited["end"],
            cited_text=cited["quote"],
            extras={name: cited[name] for name in ("source_start", "source_end", "heading", "passage_id")},
        )
        annotations.append(citation)
    blocks: list[Any] = []
    if message.text or annotations:
        blocks.append(TextContentBlock(type="text", text=str(message.text), annotations=annotations))
    if "reasoning_content" in message.additional_kwargs:
        blocks.append({"type": "reasoning", "reasoning": message.additional_kwargs["reasoning_content"]})
    blocks += message.tool_calls
    return blocks


register_translator(PROVIDER, _content_blocks, _content_blocks)
