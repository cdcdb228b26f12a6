"""A long policy as several short ones. The local judge grows lenient when one rule is lost among many."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from groundrule.markdown import HEADING, LIST_MARK
from groundrule.policy.policy import Policy
from groundrule.policy.rules import Rule
from groundrule.text import block_sentences, blocks

# A policy within these limits is read whole. The base policy's eight categories count as one rule.
_WHOLE_CHARACTERS = 1300
_WHOLE_FOR_REQUESTS = 3000  # a request may turn on any part of a system's instructions
_WHOLE_RULES = 10
_BASE_RULES = 8

_CHUNK_CHARACTERS = 800
_CHUNK_SENTENCES = 8
_ONLY_THESE = "Answer only about these topics, and decline everything else:"


def requirements(policy: Policy, *, for_requests: bool) -> list[Sequence[str]]:
    """Groups of chunks. An input must pass one chunk of every group."""
    # Among other rules, the judge can hardly tell the user's own data from someone else's.
    groups: list[Sequence[str]] = [[rule.text] for rule in policy.rules if rule.kind == "own"]
    if for_requests and _is_short(policy, _WHOLE_FOR_REQUESTS):
        return [*groups, [policy.text]]
    groups += [[chunk] for chunk in chunk_policy(policy)]
    if chunk_topics(policy):
        groups.append(chunk_topics(policy))
    return groups


@lru_cache(maxsize=64)
def chunk_policy(policy: Policy) -> tuple[str, ...]:
    """A text must pass every chunk. Each repeats the heading and lead-in above it, and the permissions if they fit."""
    if _is_short(policy):
        return (policy.text,)
    if chunk_topics(policy):
        # Without the whole list of topics, a chunk that says "only these" would refuse everything.
        return _cut(_without_only(policy.rules), opening="")

    permissions = _permissions(policy)
    opening = ""
    if 0 < len(permissions) <= _CHUNK_CHARACTERS:
        opening = f"Allowed: {permissions}"
    return _cut(policy.text, opening)


@lru_cache(maxsize=64)
def chunk_topics(policy: Policy) -> tuple[str, ...]:
    """The topics of an "only" policy, if they are too many to repeat in every chunk. A text must pass one of these."""
    only = [rule for rule in policy.rules if rule.kind == "only"]
    if not only or _is_short(policy) or len(_permissions(policy)) <= _CHUNK_CHARACTERS:
        return ()

    # One that names no topic, such as "Refuse anything else.", holds for every chunk.
    general = " ".join(rule.text for rule in only if not rule.topics)
    opening = f"{general[:_CHUNK_CHARACTERS]}\n{_ONLY_THESE}".strip()
    items = [f"- {rule.text}" for rule in policy.rules if rule.kind in ("allow", "only")]
    return _cut("\n".join(items), opening)


def _is_short(policy: Policy, characters: int = _WHOLE_CHARACTERS) -> bool:
    rules = len(policy.restrictions)
    if policy.base:
        rules -= _BASE_RULES - 1
    return rules <= _WHOLE_RULES and len(policy.text) <= characters


def _permissions(policy: Policy) -> str:
    return "; ".join(rule.text for rule in policy.rules if rule.kind in ("allow", "only"))


def _without_only(rules: Sequence[Rule]) -> str:
    paragraphs = []
    for rule in rules:
        if rule.kind == "title":
            paragraphs.append(f"# {rule.text}")
        elif rule.kind not in ("only", "notice"):
            paragraphs.append(rule.alone)
    return "\n\n".join(paragraphs)


def _cut(text: str, opening: str) -> tuple[str, ...]:
    chunks: list[list[str]] = []
    room = 0
    for sentence, above in _sentences(text):
        cost = max(len(sentence), _CHUNK_CHARACTERS // _CHUNK_SENTENCES)
        if cost > room:
            chunks.append([opening, *above])
            room = _CHUNK_CHARACTERS
        chunks[-1].append(sentence)
        room -= cost
    return tuple("\n".join(filter(None, lines)) for lines in chunks)


def _sentences(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each sentence, with the heading and the lead-in that it falls under."""
    heading = ""
    lead_in = ""
    for start, end in blocks(text):
        if HEADING.match(text, start):
            heading = text[start:end]
            lead_in = ""
            yield heading, []
        elif LIST_MARK.match(text, start):
            for first, last in block_sentences(text, (start, end)):
                yield text[first:last], [heading, lead_in]
        else:
            for first, last in block_sentences(text, (start, end)):
                lead_in = text[first:last]
                yield lead_in, [heading]
