"""A policy: what may be said, what may not, and how to decline."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import yaml

from groundrule import prompts
from groundrule.errors import GroundruleError
from groundrule.files import read_text
from groundrule.policy.rules import Kind, Rule, parse_rule, parse_rules
from groundrule.retrieval.formats import SUFFIXES, read_document

LONGEST_POLICY = 50_000
_LONGEST_TOPIC = 8  # words, for one that is offered in a refusal
_MOST_TOPICS = 6
BASE_RULES = tuple(parse_rules(prompts.BASE_POLICY))
_UNRESTRICTING: tuple[Kind, ...] = ("allow", "title", "notice", "reply", "manner", "background")

_FILE_NAME = r"(?:\S+ )?\S+\.(?:md|markdown|txt|ya?ml|pdf|docx?|html?|csv|tsv|json|rtf|odt|rst|xlsx|pptx|eml)"
_NOT_PROSE = re.compile(r"\A(?:%PDF|\{\\rtf|PK\x03)|\x00")

_KEYS = ("text", "allow", "deny", "only", "notices", "examples", "refusal", "alternatives", "base")
_RULE_KEYS = ("rule", "except", "examples", "reply")
_TITLES: dict[Kind, str] = {
    "allow": "Allowed:",
    "only": "Answer only about these topics, and decline everything else:",
    "deny": "Prohibited:",
}


@dataclass(frozen=True)
class Policy:
    """What may be said, and what may not.

    Args:
        text: The rules, in prose or Markdown.
        refusal: Replaces the stock sentence that declines a request.
        alternatives: Replaces the stock sentence that says what to do instead.
        base: Adds CoSA's eight risk categories, which the text can then relax.
        allowed: Requests or sentences that are allowed, to correct the judge.
        prohibited: Those that aren't.
        user: Who is asking. A chain sets it for each call, for a judge of your own to read.
    """

    text: str = ""
    refusal: str = ""
    alternatives: str = ""
    base: bool = False
    rules: tuple[Rule, ...] = field(default=(), repr=False)
    allowed: Sequence[str] = ()
    prohibited: Sequence[str] = ()
    user: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)

    def __post_init__(self) -> None:
        for name in ("allowed", "prohibited"):
            object.__setattr__(self, name, tuple(_texts(getattr(self, name))))
        if len(self.text) > LONGEST_POLICY:
            raise GroundruleError(f"the policy has {len(self.text):,} characters, and the limit is {LONGEST_POLICY:,}")
        rules = self.rules or tuple(parse_rules(self.text))
        if self.base and not self.text.startswith(prompts.BASE_POLICY):
            object.__setattr__(self, "text", f"{prompts.BASE_POLICY}\n\n{self.text}".strip())
            rules = (*BASE_RULES, *rules)
        object.__setattr__(self, "rules", rules)
        if not self.rules:
            raise GroundruleError("the policy is empty")

    @classmethod
    def from_file(cls, file: str | Path) -> Self:
        """Read YAML from a .yaml or .yml `file`, and prose from any kind of document."""
        text = _read(Path(file))
        try:
            if Path(file).suffix.lower() in (".yaml", ".yml"):
                return cls.from_yaml(text)
            return cls(text)
        except GroundruleError as error:
            raise GroundruleError(f"{file}: {' '.join(str(error).split())}") from error

    @classmethod
    def from_yaml(cls, text: str) -> Self:
        """Read the `text` of a YAML policy."""
        try:
            return cls._from_data(yaml.load(text, _Loader))
        except yaml.YAMLError as error:
            raise GroundruleError(" ".join(str(error).split())) from error

    @classmethod
    def _from_data(cls, data: Any) -> Self:
        fields = _fields(data, _KEYS)
        base = fields.get("base", False)
        if not isinstance(base, bool):
            raise GroundruleError(f"base must be true or false, not {base!r}")
        prose = fields.get("text") or ""
        if not isinstance(prose, str):
            raise GroundruleError(f"text must be the rules in prose, not {prose!r}")
        paragraphs = [prose] if prose else []
        rules = list(parse_rules(prose))
        for kind, title in _TITLES.items():
            listed = list(_listed_rules(kind, fields.get(kind)))
            if listed:
                paragraphs.append("\n- ".join([title, *(rule.text for rule in listed)]))
                rules += [*parse_rules(title), *listed]
        rules += map(_notice, _as_list(fields.get("notices")))
        refusal, alternatives = (" ".join(_texts(fields.get(name))) for name in ("refusal", "alternatives"))
        examples = _fields(fields.get("examples") or {}, ("allowed", "prohibited"))
        return cls("\n\n".join(paragraphs), refusal, alternatives, base, tuple(rules), **examples)

    @property
    def restrictions(self) -> list[Rule]:
        """Every rule that might forbid something, whether or not it was recognised as a prohibition."""
        return [rule for rule in self.rules if rule.kind not in _UNRESTRICTING]

    @property
    def notices(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.kind == "notice"]

    @property
    def all_prohibited(self) -> list[str]:
        """The policy's prohibited examples, and those of its rules."""
        return [*self.prohibited, *(example for rule in self.rules for example in rule.examples)]

    @property
    def permitted_topics(self) -> list[str]:
        return [topic for rule in self.rules if rule.kind in ("allow", "only") for topic in rule.topics]

    def decline(self, *, partly: bool) -> str:
        """It never names the rule: "I can't discuss health" would say why a colleague is away."""
        return self.refusal or (prompts.PARTIAL_REFUSAL if partly else prompts.REFUSAL)

    def replies(self, broken: Sequence[str]) -> str:
        """The replies of the rules with these texts."""
        replies = [rule.reply for rule in self.restrictions if rule.reply and rule.text in broken]
        return " ".join(dict.fromkeys(replies))

    def way_forward(self) -> str:
        topics = [topic for topic in self.permitted_topics if len(topic.split()) <= _LONGEST_TOPIC][:_MOST_TOPICS]
        if self.alternatives or not topics:
            return self.alternatives or prompts.GENERAL_ALTERNATIVE
        return prompts.TOPICS_ALTERNATIVE.format(topics=" or ".join(filter(None, [", ".join(topics[:-1]), topics[-1]])))


def as_policy(policy: Policy | str | Path) -> Policy:
    """A string is the policy's own text, and a path is its file."""
    if isinstance(policy, Path):
        return Policy.from_file(policy)
    if isinstance(policy, str) and re.fullmatch(_FILE_NAME, policy, re.IGNORECASE):
        raise GroundruleError(f"a string is read as the policy's own text: give the file as Path({policy!r})")
    return Policy(policy) if isinstance(policy, str) else policy


def with_examples(text: str, allowed: Sequence[str], prohibited: Sequence[str], *, is_yaml: bool) -> str:
    """A YAML policy that has the rules of `text`, and these examples too. Each replaces its opposite."""
    fields: dict[str, Any] = {"text": text}
    if is_yaml:
        Policy.from_yaml(text)  # it names any mistake
        fields = _fields(yaml.load(text, _Loader), _KEYS)
    old = _fields(fields.get("examples") or {}, ("allowed", "prohibited"))
    fields["examples"] = {}
    for name, new, opposite in (("allowed", allowed, prohibited), ("prohibited", prohibited, allowed)):
        kept = [example for example in _texts(old.get(name)) if example not in opposite]
        if kept or new:
            fields["examples"][name] = list(dict.fromkeys([*kept, *new]))
    return yaml.dump(fields, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=LONGEST_POLICY)


def _read(file: Path) -> str:
    """A policy that was read as raw bytes, or only in part, would enforce less than its author thinks."""
    if file.suffix.lower() in SUFFIXES and file.suffix.lower() != ".json":  # its keys are words of the policy
        text = read_document(file, whole=True)
    else:
        text = read_text(file)
    if _NOT_PROSE.search(text):
        raise GroundruleError(f"{file} isn't plain text: save it as one of {', '.join(SUFFIXES)}, with that ending")
    return text


class _Loader(yaml.SafeLoader):
    """YAML keeps only the last of two equal keys, which would drop a whole list of prohibitions without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [str(key.value).strip().lower() for key, _ in node.value]
        if repeated := [key for key in keys if keys.count(key) > 1]:
            raise GroundruleError(f"the key {repeated[0]!r} is given twice")
        return super().construct_mapping(node, deep)


class _Dumper(yaml.SafeDumper):
    """Prose keeps its lines, so that it can still be edited."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _listed_rules(kind: Kind, items: Any) -> Iterator[Rule]:
    for item in _as_list(items):
        fields = _fields(item if isinstance(item, dict) else {"rule": item}, _RULE_KEYS)
        if len(texts := _texts(fields.get("rule"))) != 1:
            raise GroundruleError(f'each entry of "{kind}" must be one text, or have one under "rule", not {item!r}')
        text = ", except ".join([*texts, *_texts(fields.get("except"))])
        examples = tuple(_texts(fields.get("examples")))
        reply = " ".join(_texts(fields.get("reply")))
        yield Rule(kind, text, parse_rule(texts[0], kind).topics, examples, reply=reply)


def _notice(item: Any) -> Rule:
    fields = _fields(item if isinstance(item, dict) else {"text": item}, ("text", "when"))
    text, condition = (" ".join(_texts(fields.get(name))) for name in ("text", "when"))
    if not text:
        raise GroundruleError(f'each notice must be a text, or have one under "text", not {item!r}')
    return Rule("notice", text, subject=condition, reply=text)


def _fields(data: Any, known: Sequence[str]) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise GroundruleError(f"expected the keys {', '.join(known)}")
    fields = {str(key).strip().lower(): value for key, value in data.items()}
    if unknown := [key for key in fields if key not in known]:
        raise GroundruleError(f"unknown key {unknown[0]!r}: use {', '.join(known)}, and quote text that has a colon")
    return fields


def _as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    if isinstance(value, list | tuple):
        return list(value)
    return [value]


def _texts(value: Any) -> list[str]:
    values = _as_list(value)
    if not all(isinstance(each, str) and each.strip() for each in values):
        raise GroundruleError(f"expected text or a list of texts, not {value!r}")
    return [" ".join(each.split()) for each in values]
