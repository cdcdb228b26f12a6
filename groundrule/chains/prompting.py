"""From a query and its evidence to what the back end is asked."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from groundrule import prompts
from groundrule.backends.base import Capabilities
from groundrule.backends.tools import call_schema
from groundrule.chains.request import Request
from groundrule.chains.rewriting import earlier_turns
from groundrule.evidence.selection import Selection, merge
from groundrule.query import Query
from groundrule.task import SLOT, Task, has_slot
from groundrule.text import looks_english
from groundrule.types import Evidence, Message, Style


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
        tasks.append(_with_schema(task, request, able))
    return tasks


def reading_task(request: Request, query: Query, selections: Sequence[Selection], able: Capabilities) -> Task:
    """The one task for a model that reads whole units. It is told how to answer, and is only lightly guided."""
    asked = query.asking([selection.subquery for selection in selections])
    evidence = [replace(sentence, answer_spans=()) for sentence in merge(selections)]
    task = Task(asked.messages, evidence, tools=request.callable_tools)
    if evidence:
        task = replace(task, messages=_with_slot(asked), closing=_closing(request, asked, evidence))
    if evidence and all(subquery.wants_fact for subquery in asked.subqueries):
        task = replace(task, instruction=prompts.FROM_DOCUMENTS)
    return _with_schema(task, request, able)


def _closing(request: Request, query: Query, evidence: Sequence[Evidence]) -> str:
    """How to answer, unless the app has said."""
    if request.schema is not None and '"null"' in json.dumps(request.schema):
        return prompts.NULLS
    if query.styled or not request.wants_prose or not any(sentence.relevance for sentence in evidence):
        return ""
    is_english = looks_english(query.question)  # our closing words would draw any reply into English
    if _is_task(query):  # one in another language may ask for a third
        return prompts.CLOSINGS["task"] if is_english else ""
    first, *others = query.subqueries
    closing = prompts.CLOSINGS["question" if others else first.kind]
    if is_english:
        return closing
    return f"{closing} {prompts.SAME_LANGUAGE}"


def _with_slot(query: Query) -> list[Message]:
    """The messages with a slot for the evidence, and what a follow-up means after its own words."""
    messages = list(query.messages)
    at = query.question_turn
    content = messages[at].content
    rewrites = [text for subquery in query.subqueries for text in subquery.rewrites]
    if rewrites and earlier_turns(query) and rewrites != [query.question]:
        before, _, after = content.rpartition(query.question)
        content = f"{before}{query.question} {prompts.THAT_IS.format(question=' '.join(rewrites))}{after}"
    if not has_slot(messages):
        template = prompts.QUESTION
        if _is_task(query) or messages[at].content != query.question:
            template = prompts.TASK
        content = template.format(context=SLOT, question=content)
    messages[at] = replace(messages[at], content=content)
    return messages


def _is_task(query: Query) -> bool:
    return any(subquery.kind == "task" for subquery in query.subqueries)


def _style(query: Query) -> Style:
    first, *others = query.subqueries
    if others or first.wants_detail or not first.wants_fact:
        return "free"
    if query.compound:  # whole sentences can be joined into a reply that reads well, and bare spans can't
        return "sentence"
    return "terse"


def _with_evidence(task: Task, query: Query) -> Task:
    """Give the task a slot for its evidence and an instruction, unless the app has."""
    messages = _with_slot(query)
    if _is_task(query) or query.styled or messages[0].role == "system":
        return replace(task, messages=messages)
    # A small model answers best with every instruction in the system message, away from the evidence.
    before, slot, after = messages[0].content.partition(SLOT)
    opening, _, label = before.rpartition("\n\n")
    if not slot or not opening.endswith(".") or query.question in opening:
        return replace(task, messages=messages, instruction=prompts.GROUNDED)
    messages[0] = replace(messages[0], content=label + slot + after)
    return replace(task, messages=messages, instruction=f"{opening}\n\n{prompts.GROUNDED}")


def _with_schema(task: Task, request: Request, able: Capabilities) -> Task:
    if task.tools and request.tool_choice != "auto":
        schema_of_call = call_schema(task.tools, request.tool_choice)
        if able.is_chat_model:
            return replace(task, tool_choice=request.tool_choice)
        return replace(task, schema=schema_of_call)
    schema = request.schema
    if schema is None:
        return task
    messages = _asking_for(schema, task.messages)
    if task.tools and not able.is_chat_model:
        schema = {"anyOf": [schema, call_schema(task.tools, "any")], "$defs": schema.get("$defs", {})}
    return replace(task, messages=messages, schema=schema)


def _asking_for(schema: Mapping[str, Any], messages: Sequence[Message]) -> list[Message]:
    *earlier, last = messages
    content = prompts.SCHEMA.format(request=last.content, schema=json.dumps(schema, ensure_ascii=False))
    return [*earlier, replace(last, content=content)]
