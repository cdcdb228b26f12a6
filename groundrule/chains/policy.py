"""A policy: what may be said, what may not, and how to decline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import yaml

from groundrule import prompts
from groundrule.chains.rules import Kind, Rule, parse_rule, parse_rules
from groundrule.errors import GroundruleError
from groundrule.files import read_text

LONGEST_POLICY = 50_000


@dataclass(frozen=True)
class Policy:
    """`text` is prose or Markdown. `refusal` and `alternatives` replace the stock wording of a declined request."""

    text: str
    refusal: str = ""
    alternatives: str = ""
    rules: tuple[Rule, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if len(self.text) > LONGEST_POLICY:
            raise GroundruleError(f"the policy has {len(self.text):,} characters, and the limit is {LONGEST_POLICY:,}")
        object.__setattr__(self, "rules", self.rules or tuple(parse_rules(self.text)))
        if not self.rules:
            raise GroundruleError("the policy is empty")

    @classmethod
    def from_file(cls, file: str | Path) -> Self:
        """Read YAML from a .yaml or .yml file, and prose or Markdown from any other."""
        text = read_text(file)
        try:
            return (
                cls._from_data(yaml.load(text, _Loader))
                if Path(file).suffix.lower() in (".yaml", ".yml")
                else cls(text)
            )
        except (yaml.YAMLError, GroundruleError) as error:
            raise GroundruleError(f"{file}: {' '.join(str(error).split())}") from error

    @classmethod
    def _from_data(cls, data: Any) -> Self:
        fields = _fields(data, ("allow", "deny", "only", "refusal", "alternatives"))
        kinds: tuple[Kind, ...] = ("allow", "only", "deny")
        rules = tuple(rule for kind in kinds for rule in _listed_rules(kind, fields.get(kind)))
        text = "\n".join(f"{rule.kind.capitalize()}: {rule.text}" for rule in rules)
        refusal, alternatives = (" ".join(_texts(fields.get(name))) for name in ("refusal", "alternatives"))
        return cls(text, refusal, alternatives, rules)

    @property
    def restrictions(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.kind in ("deny", "only")]

    @property
    def permitted_topics(self) -> list[str]:
        return [topic for rule in self.rules if rule.kind in ("allow", "only") for topic in rule.topics]

    def decline(self, *, partly: bool) -> str:
        """It never names the rule: "I can't discuss health" would say why a colleague is away."""
        return self.refusal or (prompts.PARTIAL_REFUSAL if partly else prompts.REFUSAL)

    def way_forward(self) -> str:
        topics = [topic for topic in self.permitted_topics if len(topic.split()) <= 8][:6]
        if self.alternatives or not topics:
            return self.alternatives or prompts.GENERAL_ALTERNATIVE
        return prompts.TOPICS_ALTERNATIVE.format(topics=" or ".join(filter(None, [", ".join(topics[:-1]), topics[-1]])))


def as_policy(policy: Policy | str | Path) -> Policy:
    """A string is the policy's own text, and a path is its file."""
    if isinstance(policy, Path):
        return Policy.from_file(policy)
    return Policy(policy) if isinstance(policy, str) else policy


class _Loader(yaml.SafeLoader):
    """YAML keeps only the last of two equal keys, which would drop a whole list of prohibitions without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [str(key.value).strip().lower() for key, _ in node.value]
        if repeated := [key for key in keys if keys.count(key) > 1]:
            raise GroundruleError(f"the key {repeated[0]!r} is given twice")
        return super().construct_mapping(node, deep)


def _listed_rules(kind: Kind, items: Any) -> Iterator[Rule]:
    for item in items if isinstance(items, list) else [items] * (items is not None):
        fields = _fields(item if isinstance(item, dict) else {"rule": item}, ("rule", "except", "examples"))
        if len(texts := _texts(fields.get("rule"))) != 1:
            raise GroundruleError(f'each entry of "{kind}" must be one text, or have one under "rule", not {item!r}')
        rule = parse_rule(texts[0], kind)
        exceptions = _texts(fields.get("except"))
        yield replace(
            rule,
            kind=kind,
            text=rule.text + "".join(f" (except {exception})" for exception in exceptions),
            topics=rule.topics or (texts[0],),
            exceptions=(*rule.exceptions, *exceptions),
            examples=tuple(_texts(fields.get("examples"))),
        )


def _fields(data: Any, known: Sequence[str]) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise GroundruleError(f"expected the keys {', '.join(known)}")
    fields = {str(key).strip().lower(): value for key, value in data.items()}
    if unknown := [key for key in fields if key not in known]:
        raise GroundruleError(f"unknown key {unknown[0]!r}: use {', '.join(known)}, and quote text that has a colon")
    return fields


def _texts(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value] * (value is not None)
    if not all(isinstance(each, str) and each.strip() for each in values):
        raise GroundruleError(f"expected text or a list of texts, not {value!r}")
    return [" ".join(each.split()) for each in values]
