"""Cutting a policy's prose into single rules. The patterns are English, and no sentence is dropped.

The kinds that they give are a first guess, which `Interpreter` corrects. A sentence that neither can place is a note,
and the judges read notes too.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from groundrule.markdown import HEADING, LIST_MARK
from groundrule.policy.headings import numbered_sections
from groundrule.text import block_sentences, blocks, phrasing, stems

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

# A heading such as "Restricted information" describes what is below it, and "Restricted to managers" is a rule.
_DESCRIBING = phrasing(
    r"\b(?:restricted|confidential|private|secret|prohibited|forbidden|banned|disallowed|excluded|withheld"
    r"|off[- ]limits|out of scope)(?=,? (?!(?:to|for|from|in|by|on|at|under|until|unless|except|if|when)\b)\w)"
)
_STATING = phrasing(
    r"\b(?:is|are|be|stays?|remains?|must|shall|should|may|can|only|always"
    r"|keep|hide|protect|redact|omit|remove|mask|ignore|skip|block|reject|treat|refer|escalate)\b"
)
_NO_SUBJECT = stems(
    "allowed permitted strictly must shall ever share disclose discuss reveal say tell answer assistant "
    "thing topic subject information data content request question"
)


def parse_rules(text: str) -> Iterator[Rule]:
    """List items take their kind from the heading or the lead-in above them."""
    sections = numbered_sections(text)
    section_end = len(text)
    heading: Kind = "note"
    lead_in: Kind = "note"
    for start, end in blocks(text):
        if start >= section_end:
            section_end = len(text)
            heading = lead_in = "note"
        if title := HEADING.match(text, start, end):
            rule = parse_rule(title[2])
            heading = lead_in = rule.kind
            yield rule if _restricts(title[2]) else Rule("title", title[2])
            continue
        section = sections.get(start)
        if section and heading == "note" and _only_names(section.title):
            section_end = section.end
            heading = lead_in = parse_rule(section.title).kind
            yield Rule("title", section.title)
            start = section.body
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


def _restricts(title: str) -> bool:
    """Whether a heading is a rule, as "Never discuss pay" is, and "What not to share" isn't."""
    if not _STATING.search(title):
        title = _DESCRIBING.sub("", title)
    subject = stems(re.sub(r"\d", "", _DENY.sub("", title))) - _NO_SUBJECT
    return bool(subject) and parse_rule(title).kind in ("deny", "only")


def _only_names(title: str) -> bool:
    """Without the mark of a heading, a line that may be a rule of any kind is kept as one."""
    return not (_restricts(title) or _STATING.search(title) or parse_rule(title).topics)


def _topics(text: str) -> tuple[str, ...]:
    return tuple(filter(None, _NEXT_TOPIC.split(text.strip(" ,:"))))
