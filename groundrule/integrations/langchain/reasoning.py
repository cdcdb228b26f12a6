"""Signed reasoning, which a provider wants back beside its tool calls, and which no user may see."""

import uuid
from collections import OrderedDict

from langchain_core.messages import AIMessage, BaseMessage

_KEPT_REPLIES = 1024
_REASONING_TYPES = ("reasoning", "thinking", "redacted_thinking", "reasoning_content")


class ReasoningStore:
    """Keeps the latest replies as their model gave them, in memory and out of the agent's state."""

    def __init__(self) -> None:
        self._replies: OrderedDict[str | None, BaseMessage] = OrderedDict()

    def keep(self, released: AIMessage, original: BaseMessage) -> None:
        """It gives `released` an id of our own, since a provider's may not be unique among users."""
        released.id = uuid.uuid4().hex
        self._replies[released.id] = original
        if len(self._replies) > _KEPT_REPLIES:
            self._replies.popitem(last=False)

    def restored(self, message: BaseMessage) -> BaseMessage:
        """The released text and calls, after the reasoning that came with them."""
        original = self._replies.get(message.id)
        if original is None or not isinstance(message, AIMessage):
            return message
        blocks = []
        for block in original.content:
            if isinstance(block, dict) and block.get("type") in _REASONING_TYPES:
                blocks.append(block)
        content = message.content
        if blocks:
            content = [*blocks, {"type": "text", "text": str(message.text)}] if message.text else list(blocks)
        return original.model_copy(update={"content": content, "tool_calls": message.tool_calls})
