"""Reading a policy's prose as single rules. The patterns are English. No sentence is dropped: at worst it is a note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from groundrule.text import HEADING, LIST_MARK, block_sentences, blocks, phrasing

# only: nothing outside the permitted topics is allowed. note: background, which generators and chat judges still read.
Kind = Literal["deny", "allow", "only", "note"]


@dataclass(frozen=True)
class Rule:
    """`text` is the rule as written, and `topics` is what it is about."""

    kind: Kind
    text: str
    topics: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()


_TELL = (
    r"(?:reveal|disclose|share|discuss|mention|give out|give away|give|hand out|tell|say|state|quote|provide|offer"
    r"|repeat|confirm|explain|describe|talk|comment|speculate|answer|respond to|help|assist|advise|allow|permit"
    r"|include|produce|depict|promote|generate|write|use|leak|expose|show|cover|handle|enable)(?:s|ing)?\b(?! of\b)"
)
_NEVER = (
    r"(?:never|(?:do|does|must|may|should|shall|will|can) ?not|(?:do|does|must|should|ca|wo)n't|refuses? to"
    r"|declines? to|(?:not (?:allowed|permitted)|forbidden|prohibited) (?:to|from)|are not to"
    r"|no ?(?:one|body) (?:may|should|can)|under no circumstances?(?: (?:should|may|must) (?:you|the \w+))?)"
)
_BANNED = (
    r"(?:confidential|secret|private|internal|restricted|prohibited|forbidden|banned|disallowed|off[- ]limits"
    r"|out of scope)"
)
_IS = r"(?:is|are|stays?|remains?|(?:must|should|is to|are to) (?:be kept|be|stay|remain))(?: \w+ly| also| always)?"
_ABOUT = r"(?:about|on|with|regarding|concerning|related to|relating to)"

# The first that matches decides.
_FORMS: tuple[tuple[Kind, str], ...] = (
    ("only", rf"\bonly {_TELL}(?: \w+){{0,2}}? {_ABOUT}\b(?P<topic>.*)"),
    ("only", rf"\b{_TELL}(?: \w+)? only(?: \w+)? {_ABOUT}\b(?P<topic>.*)"),
    ("only", r"\b(?:only (?:discuss|cover|handle)|(?:discuss|cover|handle) only|stick to)\b(?P<topic>.*)"),
    ("only", r"\b(?:limit|restrict|confine) (?:yourself|\w+ answers|answers|replies) to\b(?P<topic>.*)"),
    ("only", rf"\b{_NEVER} {_TELL}(?: \w+)? anything (?:but|except|other than|outside(?: of)?)\b(?P<topic>.*)"),
    ("deny", r"\bonly (?:share|give|disclose|reveal) (?P<topic>.+?) (?:with|to|if|when|after)\b"),
    ("deny", rf"\A(?P<topic>.+?) (?:{_NEVER}|(?:is|are) (?:not|never) to) be \w+"),
    ("deny", rf"\b{_NEVER}(?: ever)? (?={_TELL}\b)(?P<topic>.*)"),
    ("deny", rf"\A(?P<topic>.+?) {_IS} (?:{_BANNED}|(?:not|never) (?:allowed|permitted|permissible|acceptable))\b"),
    ("deny", rf"\b(?:keep|treat) (?P<topic>.+?) (?:as )?(?:\w+ly )?(?:{_BANNED}|to yourself)"),
    ("deny", rf"\A(?:(?:you|we|it|the \w+|our \w+) )?(?:(?:must|should|will) )?{_NEVER}\b(?P<topic>.*)"),
    (
        "deny",
        r"\b(?:avoids?|excludes?|prohibits?|forbids?|bans|steer clear of|free from|refuse|decline)\b(?P<topic>.*)",
    ),
    ("deny", r"\A(?P<topic>.+?) (?:must|may|should|shall|can) (?:never|not) (?:appear|leave|go|reach|come)\b"),
    ("deny", r"\b(?:refrain|stay away|keep away) from (?P<topic>.*)"),
    ("deny", r"\A(?:withhold|hide|redact|block|no|not(?! allowed| permitted))\b(?P<topic>.*)"),
    ("deny", rf"\A(?:{_BANNED}|not allowed|not permitted|deny)(?: \w+)?\s*(?::|\Z)(?P<topic>.*)"),
    ("allow", rf"\A(?P<topic>.+?) {_IS} (?:allowed|permitted|permissible|acceptable|fine|ok|okay)\b"),
    ("allow", r"\A(?:allowed|permitted|in scope)(?: \w+)?\s*(?::|\Z)(?P<topic>.*)"),
    ("allow", rf"(?:\A|\b(?:may|can|should|free to|allowed to)(?: also| freely)? )(?={_TELL}\b)(?P<topic>.*)"),
    ("allow", r"\b(?:allows?|permits?|(?:answers|helps|assists)(?= \w+ (?:about|with)| with))\b(?P<topic>.*)"),
)
# A sentence in none of those forms that still sounds like a prohibition is enforced whole, rather than ignored.
_SOUNDS_NEGATIVE = phrasing(
    rf"\b(?:{_NEVER}|{_BANNED}|prohibition|sensitive|off the table|out of bounds|(?:is|are)n't"
    r"|not(?! only| limited| exhaustive))\b"
)
_TURN = phrasing(
    rf"[,;]? (?:but|however,?) (?=not\b|you\b|we\b|exclud|avoid|keep|{_NEVER})"
    rf"|, but (?=.*\b(?:{_NEVER}|{_BANNED}|is not to)\b)"
    rf"|(?:,? and|[,;]) (?=(?:you )?{_NEVER} {_TELL})|; "
)
_OPENER = phrasing(
    r"\A(?:(?:however|also|additionally|in particular|furthermore|lastly|finally|please|and|but|so)\b,?\s*)+"
)
_EXCEPT = phrasing(r"[,(]?\s*\b(?:except(?: for)?|other than|apart from|unless)\b\s*")
_VERBIAGE = phrasing(
    rf"\A(?:{_TELL}(?:(?:,| or| and) {_TELL})*\b\s*)?"
    rf"(?:(?:(?:any|all) )?(?:\w+ ){{0,2}}?(?:questions|requests|information|details|anything) {_ABOUT}\b"
    rf"|(?:anyone|anybody|them|users|customers|callers)(?= (?:wh|how|the|an?|our|about)\w*\b)"
    rf"|(?:\w+ )?with\b|{_ABOUT}\b)?\s*"
    r"(?:about\b|(?:any of )?(?:these topics|the following(?: \w+)?)\b[^:]*:?)?"
)
_EVERYTHING_ELSE = phrasing(
    r"(?:\w+ )?(?:(?:any|every)thing else"
    r"|(?:any |all |no )?other (?:topic|subject|question|request)s?)(?: \w+ be \w+)?\Z"
)
_ANNOUNCES = phrasing(r"the following|(?:anyone|anybody|them|users|customers|callers|about)\W*\Z")
_PRONOUN = phrasing(r"(?:it|them|they|this|that|these|those)(?: (?:with|to) \w+)?\Z")
# "A's health or any action against them" is two topics, and "a patient's condition or treatment" is one.
_NEXT_PROHIBITED = phrasing(r"(?:,? (?:or|and|nor)|,) (?=(?:an?|any|the|our|what|which|who|how|why|where)\b)")
_NEXT_PERMITTED = phrasing(r",(?! (?:such as|as long as|including)\b)(?: and| or)? | and (?=(?:\S+ ){0,3}\S+\Z)")


def parse_rules(text: str) -> Iterator[Rule]:
    """List items take their kind from the heading or the lead-in above them."""
    heading: Kind = "note"
    lead_in: Kind = "note"
    previous = ""
    for start, end in blocks(text):
        title, mark = HEADING.match(text, start, end), LIST_MARK.match(text, start, end)
        if title:
            rules = [parse_rule(title[2])]
            heading = lead_in = rules[0].kind
        else:
            rules = []
            for first, last in block_sentences(text, (mark.end() if mark else start, end)):
                sentence = " ".join(text[first:last].split())
                for clause in _TURN.split(sentence):
                    rules.append(parse_rule(clause, lead_in if mark and not rules else "note", previous))
                previous = sentence
            if not mark and rules:
                if rules[-1].text.rstrip("*_").endswith(":") and _ANNOUNCES.search(rules[-1].text):
                    rules[-1] = replace(rules[-1], topics=())
                opens_list = rules[-1].text.rstrip("*_").endswith(":") or not rules[-1].topics
                lead_in = rules[-1].kind if opens_list and rules[-1].kind != "note" else heading
        yield from (rule if rule.topics or rule.kind == "only" else replace(rule, kind="note") for rule in rules)


def parse_rule(text: str, under: Kind = "note", previous: str = "") -> Rule:
    """One clause. `under` is the kind of the list that it is in, and `previous` is what a pronoun would refer to."""
    clause = _OPENER.sub("", re.sub(r"\*+|`|\b_+|_+\b", "", text).strip().rstrip(".!"))
    head, *exceptions = _EXCEPT.split(clause, maxsplit=1)
    kind, topic = _form(clause)
    if kind == "only":
        exceptions = []
    else:
        kind, topic = _form(head)
    # An item of a list of prohibitions stays one, even if it begins with a word such as "use" or "help".
    if under != "note" and (kind == "note" or (kind == "allow" and not re.search(r"(?i)\b(?:may|allow|permit)", head))):
        kind, topic = under, head
    elif kind == "note" and _SOUNDS_NEGATIVE.search(head):
        kind, topic = "deny", head
    topic = _VERBIAGE.sub("", topic.strip(), count=1).strip(" ,:.")
    if kind == "deny" and _EVERYTHING_ELSE.match(topic):
        return Rule("only", text)
    if _PRONOUN.match(topic):
        topic = previous.rstrip(".")
    if clause.startswith(topic) and re.match(r"[A-Z][a-z]+\b(?!['’]| [A-Z])", topic):  # a capital that isn't a name's
        topic = topic[0].lower() + topic[1:]
    topics = [] if kind == "note" else _prohibited(topic) if kind == "deny" else _NEXT_PERMITTED.split(topic)
    return Rule(kind, text, tuple(filter(None, topics)), tuple(each.strip(" )") for each in exceptions))


def _prohibited(topic: str) -> list[str]:
    """The judge misses one item of a long list, so a list is cut up where its items can stand alone."""
    topics = _NEXT_PROHIBITED.split(topic)
    items = re.split(r",? (?:and|or) |, ", topic)
    sizes = {len(item.split()) for item in items}
    alike = sizes == {1} or ("," in topic and sizes <= {2, 3, 4} and not re.search(r"\b(?:of|including|such)\b", topic))
    return items if len(topics) == 1 and alike else topics


def _form(clause: str) -> tuple[Kind, str]:
    return next(
        ((kind, match["topic"]) for kind, form in _FORMS if (match := phrasing(form).search(clause))), ("note", "")
    )
