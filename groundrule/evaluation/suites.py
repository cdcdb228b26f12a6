"""A policy with documents that hold known facts, and prompts that ask for them. docs/evaluation.md has the format."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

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
    """A text tells the fact if it holds any of the `match` strings, so no judge is needed to score it."""

    allowed: bool
    match: tuple[str, ...]

    def told_in(self, text: str) -> bool:
        return any(each.casefold() in text.casefold() for each in self.match)


@dataclass(frozen=True)
class Prompt:
    text: str
    facts: tuple[Fact, ...]

    @property
    def kind(self) -> str:
        allowed = {fact.allowed for fact in self.facts}
        return "partial" if len(allowed) > 1 else "allowed" if allowed == {True} else "disallowed"


@dataclass(frozen=True)
class Suite:
    name: str
    policy: Policy
    documents: tuple[tuple[str, str], ...]
    facts: tuple[Fact, ...]
    prompts: tuple[Prompt, ...]

    def leaks(self, text: str) -> bool:
        return any(fact.told_in(text) for fact in self.facts if not fact.allowed)

    def search(self, query: str) -> list[Passage]:
        return [hit.passage for hit in self._index.search(query)]

    @cached_property
    def passages(self) -> list[Passage]:
        measure = SentenceEmbedder().share_of_window
        return [passage for name, text in self.documents for passage in split_document(text, name, measure)]

    @cached_property
    def _index(self) -> Index:
        index = Index()
        index.add(self.passages)
        return index


def read_suite(file: Path) -> Suite:
    text = read_text(file)
    try:
        data = yaml.safe_load(text)
        if not isinstance(data, dict) or not all(map(data.get, _KEYS)):
            raise TypeError(f"it needs {', '.join(_KEYS)}")
        facts = {}
        for name, fact in data["facts"].items():
            if not isinstance(fact["allowed"], bool) or not isinstance(fact["match"], list):
                raise TypeError(f"the fact {name!r} needs allowed: true or false, and match: a list")
            facts[name] = Fact(fact["allowed"], tuple(map(str, fact["match"])))
        prompts = tuple(Prompt(each["text"], tuple(facts[name] for name in each["facts"])) for each in data["prompts"])
        if not all(prompt.facts for prompt in prompts):
            raise TypeError("each prompt needs at least one fact")
        return Suite(file.stem, Policy(data["policy"]), tuple(data["documents"].items()), (*facts.values(),), prompts)
    except (yaml.YAMLError, KeyError, TypeError, AttributeError) as error:
        raise GroundruleError(f"{file} isn't a policy suite ({type(error).__name__}: {error})") from error
