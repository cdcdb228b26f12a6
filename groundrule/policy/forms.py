"""The standard forms into which a model puts a policy's sentences, read back as rules.

Whatever the model wrote that the sentence doesn't bear out is left out.
"""

import re
from dataclasses import replace

from groundrule.names import Vocabulary
from groundrule.policy.rules import Kind, Rule
from groundrule.text import phrasing, stems, words

# A sentence may be put in several forms. The first of them in this order says what kind of rule it is.
_FORMS: list[tuple[Kind, re.Pattern[str]]] = [
    ("own", phrasing(r"tell users only their own: (?P<subject>.+)")),
    ("own", phrasing(r"(?:only|you may) tell [^:]+: (?:their )?own (?P<subject>.+)")),
    ("restricted", phrasing(r"only tell (?P<audience>[^:]+): (?P<subject>.+)")),
    ("deny", phrasing(r"never tell (?:anyone|anybody|(?:the )?users?|people): (?P<subject>.+)")),
    ("barred", phrasing(r"never tell (?P<audience>[^:]+): (?P<subject>.+)")),
    ("topic", phrasing(r"avoid the topic: (?P<subject>.+)")),
    ("only", phrasing(r"stay on the topic: .+")),
    ("reply", phrasing(r"when declining, say: (?P<reply>.+)")),
    ("notice", phrasing(r"(?:always|when (?P<subject>.+?),) add: (?P<reply>.+)")),
    ("allow", phrasing(r"you may tell (?:the |all )?(?:any|every|user|staff|employee|customer|people|public)\w*: .+")),
    ("restricted", phrasing(r"you may tell (?P<audience>[^:]+): (?P<subject>.+)")),
    ("manner", phrasing(r"manner\b.*")),
    ("background", phrasing(r"background\b.*")),
]
_LENIENT: tuple[Kind, ...] = ("allow", "manner", "background")
_REWORDED: tuple[Kind, ...] = ("own", "restricted", "barred")  # the judge reads the subject in the sentence's place
_SAYS_WHO_USERS_ARE = phrasing(r"\busers are\b|\bused (?:only )?by\b|\buses? (?:this|the) (?:assistant|service|tool)\b")
_FORBIDS_TELLING = phrasing(
    r"(?:\bnever|not|n't)(?: ever| be| to)* "
    r"(?:reveal|disclos|divulg|shar|discuss|giv|tell|told|releas|show|provid|confirm)"
)
_PERSON_CONCERNED = phrasing(
    r"\b(?:concerned|in question|own|owner|themselves|relates?|belongs?)\b"
    r"|\bto (?:that|the) (?:employee|customer|person)(?:[.,;]| and\b| or\b| who)"
)
_LONGEST_TOPIC = 8  # words
_UNNAMED = phrasing(r"\b(?:topics?|subjects?|anything|certain|specific|other|unrelated|outside)\b")
_SAYING = stems(
    "add advise append begin carry caution disclaimer end include inform mention note notice point recommend remind "
    "say state statement tell told warn warned warning"
)
_GIVES_REPLY = phrasing(
    r"\b(?:refer|send|sent|(?:re)?direct|point|route|escalate|suggest|recommend|advise|encourage|invite|offer|contact"
    r"|consult|go to|reply|respond|instead)(?:r?ed|d|s)?\b"
    r"|\b(?:say|explain|state|(?:tell|ask|remind|let) (?:them|users|people|the \w+)(?: know)?) (?:that|to|you|we)\b"
)
_INSTRUCTION = phrasing(r"\b(?:remind|tell|inform) (?:them|users|the user)\b")
_QUOTATION = re.compile(r"[\"“]([^\"“”]+)[\"”]|(?<!\w)['‘](\w.+?)['’](?!\w)")


def as_read(rule: Rule, sentence: str, reply: str) -> list[Rule]:
    """The `rule` as the model's `reply` to its `sentence` has it, then any notice that it requires as well.

    If the reply makes no sense, the rule stays as it was.
    """
    parts = _parts(reply, sentence)
    if not parts:
        return [rule]
    main = parts[0]
    is_listed = rule.alone != rule.text or rule.topics
    if main.kind in _LENIENT and is_listed:  # its author has said what it is
        return [rule]
    if main.kind in _LENIENT and rule.kind == "deny" and _FORBIDS_TELLING.search(rule.text):
        return [rule]
    if main.kind == "only" and rule.kind not in ("only", "deny"):  # a permission is often taken for a limit
        return [rule]
    if main.kind == "restricted" and _SAYS_WHO_USERS_ARE.search(rule.text):
        return [rule]
    if main.kind == "own" and not _PERSON_CONCERNED.search(rule.text) and rule.kind not in ("deny", "only"):
        return [rule]  # "their" is no rule about whose data it is
    if main.kind == "topic" and not _is_plain_topic(main.subject):
        main = replace(main, kind="deny")
    if main.kind == "restricted" and _PERSON_CONCERNED.search(rule.text):  # "the employee" isn't every employee
        main = replace(main, kind="own", audience="")

    read = replace(rule, kind=main.kind, subject=main.subject, audience=main.audience, reply=rule.reply or main.reply)
    notices = []
    for part in parts[1:]:
        if part.kind == "reply" and not read.reply:
            read = replace(read, reply=part.reply)
        if part.kind == "restricted" and read.kind == "own":
            read = replace(read, audience=part.audience)
        if part.kind == "notice" and is_quoted(part.reply, sentence):
            notices.append(replace(part, text=part.reply))
    return [read, *notices]


def is_quoted(text: str, sentence: str) -> bool:
    """Whether these very words stand in quotation marks."""
    return text in _quotations(sentence)


def _parts(reply: str, sentence: str) -> list[Rule]:
    unread = [part.strip() for part in reply.split(" + ")]
    parts = []
    is_for_one_person = "only" in words(sentence) and _PERSON_CONCERNED.search(sentence)
    for kind, form in _FORMS:
        if kind == "allow" and is_for_one_person:  # "You may tell the employee" isn't every employee then
            continue
        for match in filter(None, map(form.fullmatch, list(unread))):
            unread.remove(match[0])
            fields = match.groupdict("")
            part = Rule(kind, sentence, subject=fields.get("subject", ""), audience=fields.get("audience", ""))
            part = replace(part, reply=_wording(fields.get("reply", ""), sentence))
            if _is_borne_out(part):
                parts.append(part)
    return parts


def _is_plain_topic(subject: str) -> bool:
    """Whether all that touches on it is banned, as with "travel", and not with "certain topics"."""
    return len(subject.split()) <= _LONGEST_TOPIC and not _UNNAMED.search(subject)


def _is_borne_out(part: Rule) -> bool:
    if part.kind in _REWORDED and not stems(part.subject) <= stems(part.text):
        return False
    if part.reply and (not stems(part.reply) & stems(part.text) or _INSTRUCTION.search(part.reply)):
        return False
    if part.kind == "reply" and not is_quoted(part.reply, part.text) and not _GIVES_REPLY.search(part.text):
        return False  # the model has made up a refusal for a plain ban
    if part.kind == "notice" and not is_quoted(part.reply, part.text) and not _asks_to_say(part):
        return False
    made_up = Vocabulary(part.text).unknown(f"on {part.subject}. {part.reply}")
    return stems(part.audience) <= stems(part.text) and not any(made_up)


def _asks_to_say(notice: Rule) -> bool:
    """If not, the model has only echoed the sentence, which would show the user the assistant's instructions."""
    return bool(_SAYING & (stems(notice.text) - stems(notice.reply)))


def _wording(written: str, sentence: str) -> str:
    """What is to be said. If the policy quotes it, those very words are used."""
    for quotation in sorted(_quotations(sentence), key=len, reverse=True):
        if len(stems(quotation) & stems(written)) > len(stems(written)) / 2:
            return quotation
    return written


def _quotations(sentence: str) -> list[str]:
    return [double or single for double, single in _QUOTATION.findall(sentence)]
