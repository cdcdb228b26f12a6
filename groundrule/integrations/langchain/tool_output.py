"""Screening all that a tool can give an agent: messages, state, interrupts and streamed data."""

import copy
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

from langchain_core.messages import AIMessage, BaseMessage, RemoveMessage, ToolMessage, convert_to_messages
from langgraph.types import Command, Overwrite, Send
from pydantic import BaseModel

from groundrule import prompts
from groundrule.errors import GroundruleError
from groundrule.integrations.langchain.convert import text_of

_SCALARS = (type(None), str, int, float, date, time, timedelta, Decimal, Enum, PurePath, UUID)


@dataclass(frozen=True)
class ToolOutputScreen:
    """`redact` gives a text less what the policy prohibits. A shape that isn't known is withheld."""

    redact: Callable[[str], str]

    def screen(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.redact(value)
        return self._restore(value, self._judged(value))

    def _judged(self, value: Any) -> Any:
        """A value is judged as one piece of JSON, so that each part is read with its keys and record."""
        if _is_routed(value) or value is None:
            return None
        text = self.redact(json.dumps(_as_data(value), ensure_ascii=False))
        try:
            return json.loads(text)
        except ValueError:  # all of it was withheld
            return text

    def _restore(self, value: Any, judged: Any) -> Any:
        """The value, with the changes that screening made to its JSON."""
        if isinstance(value, Command):
            return replace(value, update=self._update(value.update), goto=self._destinations(value.goto))
        if isinstance(value, BaseMessage):
            return self._message(value)
        if isinstance(value, _SCALARS):
            if value is None or judged == _as_data(value):
                return value
            return judged
        if isinstance(value, list | tuple | set):
            return self._items(value, judged)
        if isinstance(value, Mapping):
            return self._mapping(value, judged)
        attributes = _attributes(value)
        if attributes is None:
            return prompts.UNREADABLE.format(kind=type(value).__name__)
        screened = copy.copy(value)
        for name, item in self._fields(attributes, judged).items():
            object.__setattr__(screened, name, item)
        return screened

    def _items(self, items: Collection[Any], judged: Any) -> Any:
        if not isinstance(judged, list) or len(judged) != len(items):
            judged = [prompts.WITHHELD_VALUE] * len(items)
        screened = [self._restore(item, own) for item, own in zip(items, judged, strict=True)]
        if screened == list(items):
            return items
        return screened

    def _mapping(self, mapping: Mapping[Any, Any], judged: Any) -> Any:
        """Its keys may be withheld too."""
        if not isinstance(judged, dict) or len(judged) != len(mapping):
            return prompts.WITHHELD_VALUE
        screened = {}
        for (key, value), judged_key in zip(self._fields(mapping, judged).items(), judged, strict=True):
            screened[key if judged_key == str(key) else judged_key] = value
        return screened

    def _fields(self, record: Mapping[Any, Any], judged: Any) -> dict[Any, Any]:
        """A record whose keys must stay, as those of a state or an object must."""
        values: Iterable[Any] = [prompts.WITHHELD_VALUE] * len(record)
        if isinstance(judged, dict) and len(judged) == len(record):
            values = judged.values()
        return {key: self._restore(value, own) for (key, value), own in zip(record.items(), values, strict=True)}

    def _update(self, update: Any) -> Any:
        """A command's changes to the state. Its messages may be dicts, pairs or strings."""
        if isinstance(update, list | tuple) and all(isinstance(pair, tuple) and len(pair) == 2 for pair in update):
            return [(key, self._update({key: value})[key]) for key, value in update]
        if not isinstance(update, Mapping):
            return self.screen(update)
        others = dict(update)
        screened = {}
        messages = others.get("messages")
        if messages is not None and not isinstance(messages, Overwrite):
            del others["messages"]
            listed = messages if isinstance(messages, list) else [messages]
            screened["messages"] = [self._message(message) for message in convert_to_messages(listed)]
        if others:
            screened |= self._fields(others, self._judged(others))
        return screened

    def _destinations(self, goto: Any) -> Any:
        if isinstance(goto, Send):
            return Send(goto.node, self._update(goto.arg), timeout=goto.timeout)
        if isinstance(goto, list | tuple):
            return [self._destinations(each) for each in goto]
        return goto

    def _message(self, message: BaseMessage) -> BaseMessage:
        if isinstance(message, RemoveMessage):
            return message
        try:
            text = text_of(message)
        except GroundruleError:
            text = prompts.UNREADABLE.format(kind="other than text")
        changes: dict[str, Any] = {"content": self.redact(text), "additional_kwargs": {}, "response_metadata": {}}
        if isinstance(message, ToolMessage):
            changes["artifact"] = None  # it usually holds the whole documents that the text came from
        if isinstance(message, AIMessage):
            changes["invalid_tool_calls"] = []
            changes["tool_calls"] = []
            for call in message.tool_calls:
                arguments = self._fields(call["args"], self._judged(call["args"]))
                changes["tool_calls"].append({**call, "args": arguments})
        return message.model_copy(update=changes)


def _is_routed(value: Any) -> bool:
    """Messages and commands are screened by rules of their own."""
    return isinstance(value, BaseMessage | Command)


def _attributes(value: Any) -> dict[str, Any] | None:
    if isinstance(value, BaseModel):
        return dict(value)
    if is_dataclass(value) and not isinstance(value, type):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    return None


def _as_data(value: Any) -> Any:
    """As JSON's types, with None for what is screened otherwise."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, _SCALARS):
        return str(value)
    if isinstance(value, list | tuple | set):
        return [_as_data(item) for item in value]
    record = value if isinstance(value, Mapping) else _attributes(value)
    if record is None or _is_routed(value):
        return None
    return {str(key): _as_data(item) for key, item in record.items()}
