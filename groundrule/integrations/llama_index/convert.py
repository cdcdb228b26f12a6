"""Between LlamaIndex's types and ours."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from llama_index.core.base.llms.types import ChatMessage, ChatResponse, TextBlock, ThinkingBlock, ToolCallBlock
from llama_index.core.base.response.schema import Response, StreamingResponse
from llama_index.core.schema import BaseNode, NodeWithScore, TextNode

from groundrule.backends.chat_model import FINISH_KEYS, finish_reason
from groundrule.chains.flattened.passages import LABEL
from groundrule.errors import GroundruleError
from groundrule.evidence.citations import annotate
from groundrule.evidence.entailment import EntailmentVerifier
from groundrule.evidence.sentences import split_passages
from groundrule.evidence.statements import says_dont_know
from groundrule.policy.redaction import is_bare
from groundrule.types import Answer, Citation, Message, Passage, ToolCall

_SOURCE_KEYS = ("source", "file_path", "file_name")
_PLACE_KEYS = (*_SOURCE_KEYS, "heading", "start_index")
_LONGEST_LABEL = 100  # characters of one key's metadata that are read with every sentence of a node


def to_passages(nodes: Iterable[NodeWithScore], redact: Callable[[str], str] = str) -> list[Passage]:
    """A node's text, under the metadata that its model may see. `redact` screens that metadata."""
    passages = []
    for node in (each.node for each in nodes):
        visible = _visible_metadata(node)
        lines = [f"{key}: {value}" for key, value in visible.items() if key not in _PLACE_KEYS]
        labels = redact("\n".join(lines)).splitlines()
        if labels != "\n".join(lines).splitlines() and is_bare(node.get_content()):
            continue  # what was withheld may be what its values are
        passages += _node_passages(node, visible, labels)
    return passages


def _node_passages(node: BaseNode, visible: Mapping[str, Any], labels: Sequence[str]) -> list[Passage]:
    """Short metadata joins the heading, and long metadata is a passage of its own."""
    names = (node.metadata.get(key) for key in _SOURCE_KEYS)
    source = str(next(filter(None, names), node.ref_doc_id or node.node_id))
    short = [label for label in labels if 0 < len(label) <= _LONGEST_LABEL]
    heading = " > ".join(filter(None, [str(visible.get("heading", "")), ", ".join(short)]))
    passages = [Passage(label, source, 0, heading, node.node_id) for label in labels if len(label) > _LONGEST_LABEL]
    start = getattr(node, "start_char_idx", None) or 0
    shown = ", ".join(f"{key}: {visible[key]}" for key in _SOURCE_KEYS if key in visible)
    return [*passages, Passage(node.get_content(), source, start, heading, node.node_id, {LABEL: shown})]


def _visible_metadata(node: BaseNode) -> dict[str, Any]:
    return {key: value for key, value in node.metadata.items() if key not in node.excluded_llm_metadata_keys}


def to_node(passage: Passage) -> NodeWithScore:
    metadata = {"source": passage.source, "heading": passage.heading, "node_id": passage.id}
    end = passage.start + len(passage.text)
    node = TextNode(text=passage.text, metadata=metadata, start_char_idx=passage.start, end_char_idx=end)
    return NodeWithScore(node=node)


def to_message(message: ChatMessage) -> Message:
    for block in message.blocks:
        if message.role.value != "assistant" and block.block_type not in ("text", "cache"):
            raise GroundruleError(f"only text can be read, and a message holds a block of type {block.block_type!r}")
    calls = []
    for block in message.blocks:
        if isinstance(block, ToolCallBlock):
            arguments = block.tool_kwargs
            if isinstance(arguments, str):
                arguments = json.loads(arguments or "{}")
            calls.append(ToolCall(block.tool_name, dict(arguments), block.tool_call_id or ""))
    call_id = message.additional_kwargs.get("tool_call_id", "")
    return Message(message.role.value, message.content or "", tuple(calls), call_id)


def from_message(message: Message, reasoning: str = "") -> ChatMessage:
    blocks: list[Any] = []
    if reasoning:
        blocks.append(ThinkingBlock(content=reasoning))
    if message.content or not message.calls:
        blocks.append(TextBlock(text=message.content))
    for call in message.calls:
        blocks.append(ToolCallBlock(tool_call_id=call.id, tool_name=call.name, tool_kwargs=dict(call.arguments)))
    extras = {"tool_call_id": message.call_id} if message.call_id else {}
    return ChatMessage(role=message.role, blocks=blocks, additional_kwargs=extras)


def to_answer(response: ChatResponse) -> Answer:
    """Another model's reply. LlamaIndex leaves why it ended, and its usage, in the provider's own form."""
    choices = _field(response.raw, "choices") or _field(response.raw, "candidates") or [None]
    reasons = []
    for place in (response.additional_kwargs, response.raw, choices[0]):
        reasons += [_field(place, key) for key in FINISH_KEYS]
    usage = _field(response.raw, "usage") or response.additional_kwargs
    thoughts = [block.content or "" for block in response.message.blocks if isinstance(block, ThinkingBlock)]
    return Answer(
        response.message.content or "",
        reasoning="".join(thoughts),
        finish_reason=finish_reason(*reasons),
        input_tokens=_field(usage, "prompt_tokens") or _field(usage, "input_tokens") or 0,
        output_tokens=_field(usage, "completion_tokens") or _field(usage, "output_tokens") or 0,
    )


def _field(holder: Any, name: str) -> Any:
    if isinstance(holder, Mapping):
        return holder.get(name)
    return getattr(holder, name, None)


def citations(response: Response | StreamingResponse, question: str = "", text: str = "") -> tuple[Citation, ...]:
    """The citations of a stock engine's `response`, which keeps only its text and nodes.

    Args:
        response: A stream is read to its end.
        question: What was asked.
        text: That of a stream which you have read yourself.
    """
    if isinstance(response, StreamingResponse):
        text = text or response.get_response().response or ""
        if not text:
            raise GroundruleError("this stream has been read already: pass what it gave as text=")
    else:
        text = response.response or ""
    if says_dont_know(text):
        return ()
    evidence = split_passages(to_passages(response.source_nodes))
    return annotate(Answer(text), evidence, question, EntailmentVerifier()).citations
