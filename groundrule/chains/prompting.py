"""From a query and its evidence to what the back end is asked."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from groundrule import prompts
from groundrule.backends.base import Capabilities
from groundrule.backends.tools import call_schema
from groundrule.chains.request import Request
from groundrule.evidence.selection import Selection, merge
from groundrule.query import Query
from groundrule.task import SLOT, Task, has_slot
from groundrule.types import Message, Style


def build_tasks(request: Request, query: Query, selections: Sequence[Selection], able: Capabilities) -> list[Task]:
    """A small model forgets a second question, so each sub-query is a task of its own where it can be."""
    plain = request.wants_prose and not query.styled and not able.writes_blocks and not able.retrieves
    groups = [selections]
    if plain and all(selection.subquery.wants_fact for selection in selections):
        groups = [[selection] for selection in selections]

    tasks = []
    for group in groups:
        asked = query.asking([selection.subquery for selection in group])
        task = Task(asked.messages, merge(group), tools=request.callable_tools)
        if query.grounded and task.evidence and not able.retrieves:
            task = _with_evidence(task, asked)
        if plain:
            task = replace(task, style=_style(asked))
        tasks.append(_with_schema(task, request))
    return tasks


def _style(query: Query) -> Style:
    first, *others = query.subqueries
    if others or first.wants_detail:
        return "free"
    if query.compound:  # whole sentences can be joined into a reply that reads well, and bare spans can't
        return "sentence"
    return "terse"


def _with_evidence(task: Task, query: Query) -> Task:
    """Give the task a slot for its evidence and an instruction, unless the app has."""
    is_task = any(subquery.kind == "task" for subquery in query.subqueries)
    messages = list(task.messages)
    if not has_slot(messages):
        at = query.question_turn
        template = prompts.QUESTION
        if is_task or messages[at].content != query.question:
            template = prompts.TASK
        messages[at] = replace(messages[at], content=template.format(context=SLOT, question=messages[at].content))
    if is_task or query.styled or messages[0].role == "system":
        return replace(task, messages=messages)
    # A small model answers best with every instruction in the system message, away from the evidence.
    before, slot, after = messages[0].content.partition(SLOT)
    opening, _, label = before.rpartition("\n\n")
    if not slot or not opening.endswith(".") or query.question in opening:
        return replace(task, messages=messages, instruction=prompts.GROUNDED)
    messages[0] = replace(messages[0], content=label + slot + after)
    return replace(task, messages=messages, instruction=f"{opening}\n\n{prompts.GROUNDED}")


def _with_schema(task: Task, request: Request) -> Task:
    if task.tools and request.tool_choice != "auto":
        return replace(task, schema=call_schema(task.tools, request.tool_choice))
    schema = request.schema
    if schema is None:
        return task
    messages = _asking_for(schema, task.messages)
    if task.tools:
        schema = {"anyOf": [schema, call_schema(task.tools, "any")], "$defs": schema.get("$defs", {})}
    return replace(task, messages=messages, schema=schema)


def _asking_for(schema: Mapping[str, Any], messages: Sequence[Message]) -> list[Message]:
    *earlier, last = messages
    content = prompts.SCHEMA.format(request=last.content, schema=json.dumps(schema, ensure_ascii=False))
    return [*earlier, replace(last, content=content)]
