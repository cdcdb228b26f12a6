"""Screening all that a tool can give an agent: messages, state, interrupts and streamed data."""

import copy
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

from langchain_core.documents import Document
from langchain_core.messages import AIMessage, BaseMessage, RemoveMessage, ToolMessage, convert_to_messages
from langgraph.types import Command, Overwrite, Send
from pydantic import BaseModel

from groundrule import prompts
from groundrule.integrations.langchain.convert import text_of

_PRINTABLE = (date, time, timedelta, Decimal, Enum, PurePath, UUID)


@dataclass(frozen=True)
class ToolOutputScreen:
    """`redact` gives a text less what the policy prohibits. A shape that isn't known is withheld."""

    redact: Callable[[str], str]

    def screen(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.redact(value)
        if isinstance(value, Command):
            return replace(value, update=self._update(value.update), goto=self._destinations(value.goto))
        if isinstance(value, BaseMessage):
            return self._message(value)
        if isinstance(value, Document):
            return Document(
                self.redact(value.page_content), id=self.screen(value.id), metadata=self.screen(value.metadata)
            )
        if isinstance(value, Overwrite):
            return Overwrite(self.screen(value.value))
        try:
            return self._data(value)
        except (TypeError, ValueError):  # it holds objects
            return self._parts(value)

    def _data(self, value: Any) -> Any:
        """Plain data is judged as JSON, so that each value is read with its key and its record."""
        if value is None:
            return None
        text = json.dumps(value, ensure_ascii=False, default=_printed)
        redacted = self.redact(text)
        if redacted == text:
            return value
        try:
            return json.loads(redacted)
        except ValueError:  # all of it was withheld
            return redacted

    def _parts(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            return self._fields(value)
        if isinstance(value, list | tuple | set):
            return [self.screen(item) for item in value]
        if isinstance(value, BaseModel):
            return value.model_copy(update=self._fields(dict(value)))
        if is_dataclass(value) and not isinstance(value, type):
            screened = copy.copy(value)
            for name, item in self._fields({each.name: getattr(value, each.name) for each in fields(value)}).items():
                object.__setattr__(screened, name, item)
            return screened
        return prompts.UNREADABLE.format(kind=type(value).__name__)

    def _fields(self, record: Mapping[Any, Any]) -> dict[Any, Any]:
        """A record that keeps its keys. Its plain values are judged together."""
        plain = {key: value for key, value in record.items() if isinstance(key, str) and _is_plain(value)}
        judged = self._data(plain) if plain else {}
        screened = {}
        for key, value in record.items():
            if key not in plain:
                screened[key] = self.screen(value)
            elif isinstance(judged, dict) and key in judged:
                screened[key] = judged[key]
            else:
                screened[key] = prompts.WITHHELD_VALUE
        return screened

    def _update(self, update: Any) -> Any:
        """A command's changes to the state. Its messages may be dicts, pairs or strings."""
        if isinstance(update, list | tuple) and all(isinstance(pair, tuple) and len(pair) == 2 for pair in update):
            return [next(iter(self._update({key: value}).items())) for key, value in update]
        if not isinstance(update, Mapping):
            return self.screen(update)
        update = dict(update)
        messages = update.get("messages")
        if messages is not None and not isinstance(messages, Overwrite):
            update["messages"] = convert_to_messages(messages if isinstance(messages, list) else [messages])
        return self._fields(update)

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
            content = self.redact(text_of(message))
        except ValueError:
            content = prompts.UNREADABLE.format(kind="other than text")
        changes: dict[str, Any] = {"content": content, "additional_kwargs": {}, "response_metadata": {}}
        if isinstance(message, ToolMessage):
            changes["artifact"] = None  # it usually holds the whole documents that the text came from
        if isinstance(message, AIMessage):
            changes["tool_calls"] = [{**call, "args": self._fields(call["args"])} for call in message.tool_calls]
            changes["invalid_tool_calls"] = []
        return message.model_copy(update=changes)


def _printed(value: Any) -> str:
    if not isinstance(value, _PRINTABLE):
        raise TypeError(f"a {type(value).__name__} isn't plain data")
    return str(value)


def _is_plain(value: Any) -> bool:
    try:
        json.dumps(value, default=_printed)
    except (TypeError, ValueError):
        return False
    return True
