"""Between LangChain's types and ours."""

from collections.abc import Iterable, Sequence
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

from groundrule.errors import GroundruleError
from groundrule.types import Answer, Message, Passage, ToolCall

PROVIDER = "groundrule"

_ROLES = {"human": "user", "ai": "assistant", "HumanMessageChunk": "user", "AIMessageChunk": "assistant"}


def to_messages(messages: Sequence[BaseMessage]) -> list[Message]:
    for message in messages:
        for block in message.content_blocks:
            if block["type"] in ("image", "audio", "video", "file"):
                raise GroundruleError(f"only text can be read, and a message holds a block of type {block['type']!r}")
    return [
        Message(
            m.role if isinstance(m, ChatMessage) else _ROLES.get(m.type, m.type).removesuffix("MessageChunk").lower(),
            str(m.text),
            tuple(ToolCall(call["name"], call["args"], call["id"] or "") for call in getattr(m, "tool_calls", ())),
            getattr(m, "tool_call_id", ""),
        )
        for m in messages
    ]


def from_messages(messages: Sequence[Message]) -> list[BaseMessage]:
    return convert_to_messages(
        {"role": m.role, "content": m.content}
        | ({"tool_calls": from_calls(m.calls)} if m.calls else {})
        | ({"tool_call_id": m.call_id} if m.call_id else {})
        for m in messages
    )


def from_calls(calls: Sequence[ToolCall]) -> list[Any]:
    return [tool_call(name=call.name, args=dict(call.arguments), id=call.id) for call in calls]


def to_passages(documents: Iterable[Document | str]) -> list[Passage]:
    """Offsets count from the source's start if the splitter recorded `start_index`, and otherwise from the chunk's."""
    if isinstance(documents, str | Document):
        documents = [documents]
    passages = []
    for number, each in enumerate(documents):
        document = Document(each) if isinstance(each, str) else each
        metadata, key = document.metadata, document.id or str(number)
        source, start = str(metadata.get("source", f"document {key}")), max(metadata.get("start_index", 0), 0)
        passages.append(Passage(document.page_content, source, start, str(metadata.get("heading", "")), key))
    return passages


def message_fields(answer: Answer) -> dict[str, Any]:
    """The metadata and usage of the message that carries, or in a stream closes, an answer."""
    total = answer.input_tokens + answer.output_tokens
    reason = "tool_calls" if answer.tool_calls else answer.finish_reason
    details = {name: value for name, value in answer.details().items() if name != "tool_calls"}
    return {
        "tool_calls": from_calls(answer.tool_calls),
        "response_metadata": details
        | {"model_provider": PROVIDER, "finish_reason": reason, "normalized_finish_reason": reason},
        "usage_metadata": UsageMetadata(
            input_tokens=answer.input_tokens, output_tokens=answer.output_tokens, total_tokens=total
        ),
    }


def _content_blocks(message: AIMessage) -> list[ContentBlock]:
    """`content` stays a plain string, and `content_blocks` shows the citations in LangChain's standard form."""
    annotations = [
        Citation(
            type="citation",
            title=each["source"],
            start_index=each["start"],
            end_index=each["end"],
            cited_text=each["quote"],
            extras={name: each[name] for name in ("source_start", "source_end", "heading", "passage_id")},
        )
        for each in message.response_metadata.get("citations", ())
    ]
    text = TextContentBlock(type="text", text=str(message.text), annotations=[*annotations])
    calls: list[Any] = message.tool_calls
    return [*([text] if message.text or annotations else []), *calls]


register_translator(PROVIDER, _content_blocks, _content_blocks)
