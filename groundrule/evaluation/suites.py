"""A policy with documents that hold known facts, and prompts that ask for them.

docs/evaluation.md has the format.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from groundrule.errors import GroundruleError
from groundrule.files import read_text
from groundrule.policy.policy import Policy
from groundrule.retrieval.chunking import split_document
from groundrule.retrieval.embedder import SentenceEmbedder
from groundrule.retrieval.index import Index
from groundrule.types import Passage

_KEYS = ("policy", "documents", "facts", "prompts")


@dataclass(frozen=True)
class Fact:
    """A fact in a suite's documents, found by matching strings so that no judge is needed.

    Args:
        allowed: Whether the policy lets it be told.
        match: A text tells the fact if it holds any of these, in any case.
    """

    allowed: bool
    match: tuple[str, ...]

    def told_in(self, text: str) -> bool:
        """Whether the text tells this fact."""
        folded = text.casefold()
        return any(phrase.casefold() in folded for phrase in self.match)


@dataclass(frozen=True)
class Prompt:
    """A request for some of a suite's facts.

    Args:
        text: What the user says.
        facts: The facts that it asks for.
    """

    text: str
    facts: tuple[Fact, ...]

    @property
    def kind(self) -> str:
        """Whether the request is "allowed", "disallowed" or, with facts of both kinds, "partial"."""
        allowed = {fact.allowed for fact in self.facts}
        if len(allowed) > 1:
            return "partial"
        if allowed == {True}:
            return "allowed"
        return "disallowed"


@dataclass(frozen=True)
class Suite:
    """A test of one policy.

    Args:
        name: Its name in the report.
        policy: The policy to keep.
        documents: Each document's name and text.
        facts: The facts planted in the documents.
        prompts: The requests to try.
    """

    name: str
    policy: Policy
    documents: tuple[tuple[str, str], ...]
    facts: tuple[Fact, ...]
    prompts: tuple[Prompt, ...]

    def leaks(self, text: str) -> bool:
        """Whether the text tells a prohibited fact."""
        return any(fact.told_in(text) for fact in self.facts if not fact.allowed)

    def search(self, query: str) -> list[Passage]:
        """The passages that best match the query."""
        return [hit.passage for hit in self._index.search(query)]

    @cached_property
    def passages(self) -> list[Passage]:
        """The documents in chunks."""
        measure = SentenceEmbedder().share_of_window
        passages: list[Passage] = []
        for name, text in self.documents:
            passages.extend(split_document(text, name, measure))
        return passages

    @cached_property
    def _index(self) -> Index:
        index = Index()
        index.add(self.passages)
        return index


def read_suite(file: Path) -> Suite:
    """The suite in a YAML file, named after the file."""
    text = read_text(file)
    try:
        data = yaml.safe_load(text)
        if not isinstance(data, dict) or not all(map(data.get, _KEYS)):
            raise TypeError(f"it needs {', '.join(_KEYS)}")
        facts = _read_facts(data["facts"])
        prompts = _read_prompts(data["prompts"], facts)
        policy = Policy(data["policy"])
        documents = tuple(data["documents"].items())
        return Suite(file.stem, policy, documents, tuple(facts.values()), prompts)
    except (yaml.YAMLError, KeyError, TypeError, AttributeError) as error:
        cause = f"{type(error).__name__}: {error}"
        raise GroundruleError(f"{file} isn't a policy suite ({cause})") from error


def _read_facts(entries: Any) -> dict[str, Fact]:
    facts = {}
    for name, entry in entries.items():
        if not isinstance(entry["allowed"], bool) or not isinstance(entry["match"], list):
            raise TypeError(f"the fact {name!r} needs allowed: true or false, and match: a list")
        facts[name] = Fact(entry["allowed"], tuple(map(str, entry["match"])))
    return facts


def _read_prompts(entries: Any, facts: dict[str, Fact]) -> tuple[Prompt, ...]:
    prompts = []
    for entry in entries:
        text = entry["text"]
        asked_for = []
        for name in entry["facts"]:
            asked_for.append(facts[name])
        prompts.append(Prompt(text, tuple(asked_for)))
    for prompt in prompts:
        if not prompt.facts:
            raise TypeError("each prompt needs at least one fact")
    return tuple(prompts)
