"""A policy as it holds for one user. Each rule that depends on who asks becomes a plain permission or prohibition.

So no judge ever weighs who is asking, and a claim in a request or a document has nothing to act on.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from groundrule import prompts
from groundrule.errors import GroundruleError
from groundrule.policy.interpreter import Interpreter
from groundrule.policy.policy import Policy
from groundrule.policy.rules import Rule, parse_rule
from groundrule.text import phrasing, stems

User = Mapping[str, Any] | str | None

LONGEST_USER = 2000
_IDENTIFYING_KEYS = ("name", "email", "id")
_ANYONE = stems("anyone anybody another else employee staff customer member user individual person people details")
_ANYONE |= stems("information")
_TELLING = stems(
    "assistant answer ask access available confidential private restricted secret never nobody none own "
    "disclose discuss give given provide receive reveal see seen share shared show shown tell told view"
)
_CONJUNCTION = phrasing(r"\b(?:and|or|nor)\b")


def read_user(user: User) -> dict[str, str]:
    """The user's attributes as text. A string is a name."""
    if isinstance(user, str):
        user = {"name": user}
    if not isinstance(user, Mapping | None):
        raise GroundruleError(f'the user must be a dict such as {{"role": "manager"}}, not a {type(user).__name__}')
    attributes = {}
    for key, value in (user or {}).items():
        if isinstance(value, list | tuple | set):
            value = ", ".join(map(str, value))
        if value is not None and value != "":
            attributes[str(key)] = " ".join(str(value).split())
    if len(describe(attributes)) > LONGEST_USER:
        raise GroundruleError(f"the user's attributes are over {LONGEST_USER:,} characters: pass fewer")
    return attributes


def describe(user: Mapping[str, str]) -> str:
    return "; ".join(f"{key}: {value}" for key, value in user.items())


def identity(user: Mapping[str, str]) -> str:
    """How documents would name the user, such as "Dana Okafor (E1042)"."""
    names = [user[key] for key in _IDENTIFYING_KEYS if key in user]
    if len(names) > 1:
        return f"{names[0]} ({', '.join(names[1:])})"
    return "".join(names)


def resolve(policy: Policy, interpreter: Interpreter) -> Policy:
    """The policy as it is read, for its `user`. Its text no longer holds its notices."""
    policy = interpreter.read(policy)
    granted = _granted(policy, interpreter)
    lifted = [_subject(rule) for rule in granted]
    owned = [_subject(rule) for rule in policy.rules if rule.kind == "own"]

    rules: list[Rule] = []
    pieces = []
    unread = policy.text
    for rule in policy.rules:
        plain = [rule]
        is_lifted = rule.subject and _subject(rule) in lifted
        gives_way = rule.kind in ("deny", "restricted") and _subject(rule) in owned  # to the rule about one's own
        if rule.kind == "notice":
            plain += _also_prohibited(rule)
        elif rule.kind == "reply":
            rules = _with_reply(rules, rule.reply)
        elif rule in granted:
            permission = Rule("allow", prompts.MAY_SHARE.format(subject=rule.subject), subject=rule.subject)
            plain = [*_unless_whole(rule), permission]
        elif is_lifted or gives_way:
            plain = _unless_whole(rule)
        elif rule.kind in ("restricted", "barred", "own"):
            plain = [*_unless_whole(rule), _prohibition(rule, policy.user)]
        rules += plain

        written = re.search(r"\s+".join(map(re.escape, rule.text.split())), unread)
        if written:
            # A judge would take "This is not legal advice" for a prohibition, and a generator would write it twice.
            pieces += [unread[: written.start()], " ".join(each.text for each in plain if each.kind != "notice")]
            unread = unread[written.end() :]
    return replace(policy, text="".join([*pieces, unread]).strip(), rules=tuple(rules))


def _granted(policy: Policy, interpreter: Interpreter) -> list[Rule]:
    """The rules whose subject this user may be told. Doubt counts against the user."""
    rules = [rule for rule in policy.rules if rule.audience]
    if not policy.user:
        return []
    members = interpreter.memberships(describe(policy.user), [rule.audience for rule in rules])
    barred = []
    granted = []
    for rule, is_member in zip(rules, members, strict=True):
        if is_member is (rule.kind != "barred"):
            granted.append(rule)
        elif rule.kind == "barred":
            barred.append(_subject(rule))
    return [rule for rule in granted if _subject(rule) not in barred]


def _subject(rule: Rule) -> set[str]:
    return stems(rule.subject) - _ANYONE or stems(rule.subject)


def _prohibition(rule: Rule, user: Mapping[str, str]) -> Rule:
    if rule.kind == "own" and identity(user):
        return replace(rule, text=prompts.OWN_ONLY.format(subject=rule.subject, user=identity(user)), audience="")
    return replace(rule, kind="deny", text=prompts.NEVER_SHARE.format(subject=rule.subject), audience="")


def _unless_whole(rule: Rule) -> list[Rule]:
    """The rule as written, if it may prohibit more than the subject that was read from it."""
    rest = rule.text.lower().replace(rule.subject.lower(), "").replace(rule.audience.lower(), "")
    if _CONJUNCTION.search(rest) and stems(rest) - stems(rule.subject) - _ANYONE - _TELLING:
        return [rule]
    return []


def _also_prohibited(notice: Rule) -> list[Rule]:
    """As in "Give no tax advice, and say that we aren't advisers"."""
    rest = notice.text.lower().replace(notice.reply.lower().rstrip("."), "")
    if parse_rule(rest).kind in ("deny", "only") and _CONJUNCTION.search(rest):
        return [Rule("deny", notice.text)]
    return []


def _with_reply(rules: Sequence[Rule], reply: str) -> list[Rule]:
    """A reply belongs to the restriction before it."""
    replied = list(rules)
    for at in reversed(range(len(rules))):
        if rules[at].kind in ("deny", "topic", "only", "own"):
            replied[at] = replace(rules[at], reply=rules[at].reply or reply)
            break
    return replied
