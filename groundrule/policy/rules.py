"""Cutting a policy's prose into single rules. The patterns are English, and no sentence is dropped.

The kinds that they give are a first guess, which `Interpreter` corrects. A sentence that neither can place is a note,
and the judges read notes too.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from groundrule.markdown import HEADING, LIST_MARK
from groundrule.text import block_sentences, blocks, phrasing

# topic: nothing on a subject is allowed. only: nothing outside the permitted topics is allowed.
# title: a heading, or the lead-in of a list.
# restricted, barred: the subject is only for an audience, or for all but it. own: it is for the person concerned.
# notice, reply: words to add to an answer, or to a refusal. manner: tone, form or an action, which no judge checks.
Kind = Literal[
    "deny",
    "topic",
    "allow",
    "only",
    "note",
    "title",
    "restricted",
    "barred",
    "own",
    "notice",
    "reply",
    "manner",
    "background",
]


@dataclass(frozen=True)
class Rule:
    """One sentence of a policy.

    Args:
        kind: What it does.
        text: Its words.
        topics: What a permission is about, to offer in a refusal.
        examples: Texts that break it.
        subject: What it withholds, or the condition of a notice.
        audience: The people whom it singles out.
        reply: What to say when it declines a request, or the words of a notice.
    """

    kind: Kind
    text: str
    topics: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    subject: str = ""
    audience: str = ""
    reply: str = ""

    @property
    def alone(self) -> str:
        """The rule as a policy of its own. An item of a list is often only a subject."""
        return (
            f"Prohibited: {self.text}" if self.kind in ("deny", "topic") and not _DENY.search(self.text) else self.text
        )


_TELL = r"(?:answer|discuss|explain|share|cover|handle|help|assist|talk|respond to)s?\b"
_ABOUT = r"(?:(?: \w+){0,2}? (?:about|on|with|regarding|related to)\b)?(?: these topics:)?"
_ONLY = phrasing(
    rf"\b(?:only {_TELL}|{_TELL}(?: \w+)? only|stick to|anything (?:but|except|other than))\b{_ABOUT}(?P<topic>.*)"
    r"|\b(?:(?:any|every|no)thing else|other (?:topic|subject|question)s?)\b"
)
_DENY = phrasing(
    r"\b(?:never|no|nor|neither|not(?! only| limited| exhaustive)|cannot|\w+n't|refuse|decline|avoid|exclud\w+"
    r"|withh[eo]ld|prohibit\w*|forbid\w*|banned|disallowed|deny|confidential|secret|private|restricted"
    r"|(?:is|are|strictly) internal|off[- ]limits|out of scope|steer clear|refrain|free from)\b"
)
_ALLOW = phrasing(
    rf"(?:\A|\b(?:may|can|should|free to|happy to)(?: also)? ){_TELL}{_ABOUT}(?P<topic>.*)"
    r"|\b(?:allow(?:s|ed)?|permit(?:s|ted)?|permissible|in scope)\b"
)
_TURN = phrasing(
    r",? (?=(?:but|though|although|whereas|yet) (?!not limited|also))|, (?=(?:and|while) (?:never|only|do ?n))|(?<=;) "
)
_NEXT_TOPIC = phrasing(r",(?! (?:such as|as long as|including)\b)(?: and| or)? | and (?=(?:\S+ ){0,3}\S+\Z)")


def parse_rules(text: str) -> Iterator[Rule]:
    """List items take their kind from the heading or the lead-in above them."""
    heading: Kind = "note"
    lead_in: Kind = "note"
    for start, end in blocks(text):
        if title := HEADING.match(text, start, end):
            rule = parse_rule(title[2])
            heading = lead_in = rule.kind
            # "# Never discuss pay" is a rule, and "# Prohibited" only names the ones below it.
            yield rule if rule.kind in ("deny", "only") and len(title[2].split()) > 2 else Rule("title", title[2])
            continue
        mark = LIST_MARK.match(text, start, end)
        said = [" ".join(text[a:b].split()) for a, b in block_sentences(text, (mark.end() if mark else start, end))]
        clauses = [clause for sentence in said for clause in _TURN.split(sentence)]
        rules = [parse_rule(clause, lead_in if mark and not at else "note") for at, clause in enumerate(clauses)]
        if rules and not mark:
            last = rules[-1]
            opens_list = last.text.rstrip("*_").endswith(":")
            lead_in = last.kind if opens_list and last.kind != "note" else heading
            rules[-1] = Rule("title", last.text) if opens_list and last.kind != "only" else last
        yield from rules


def parse_rule(text: str, under: Kind = "note") -> Rule:
    """One clause. `under` is the kind of the list that it is in."""
    clause = re.sub(r"\*+|`|\b_+|_+\b", "", text).strip().rstrip(".!;")
    if only := _ONLY.search(clause):
        return Rule("only", text, _topics(only["topic"] or ""))
    if under == "deny" or _DENY.search(clause):
        return Rule("deny", text)
    if allow := _ALLOW.search(clause):
        return Rule("allow", text, _topics(allow["topic"] or ""))
    return Rule(under, text, _topics(clause) if under != "note" else ())


def _topics(text: str) -> tuple[str, ...]:
    return tuple(filter(None, _NEXT_TOPIC.split(text.strip(" ,:"))))
