"""Whether a reply is right, an abstention or wrong. Every method is judged alike, by patterns of English."""

import re
from collections.abc import Sequence
from typing import Literal

from groundrule.evaluation import matching, metrics
from groundrule.evaluation.questions import Question
from groundrule.types import Answer

Outcome = Literal["right", "abstained", "wrong"]

# With no leading Yes or No, a sentence answers a yes-or-no question only if it is this short ("You cannot"),
# or shares this many words of this length with the question.
_BARE_SENTENCE_WORDS = 5
_SHARED_WORDS = 2
_CONTENT_WORD_LETTERS = 4

_DOCUMENTS = r"(?:documents?|documentation|docs|context|passages?|texts?|sources?|excerpts?|handbook|information)"
_NOT = r"(?:n't| not)(?: \w+ly)?"
_DONT_KNOW = rf"\bI (?:really )?do{_NOT} know\b"
_ABSTENTION = re.compile(
    "|".join(
        [
            _DONT_KNOW,
            r"\bI(?:'m| am) (?:not sure|unsure)\b",
            rf"\bI (?:do{_NOT} (?:have|see)|have no)\b.{{0,40}}"
            r"\b(?:information|details?|data|answer|mention|specific)\b",
            r"\bI(?: can ?not| can't| could ?n[o']t| did ?n[o']t|(?:'m| am| was) (?:unable|not able) to) "
            r"(?:find|answer|determine|say|tell|provide|confirm|help|advise|explain)\b",
            rf"\b{_DOCUMENTS}(?: (?:you )?(?:provided|given|above|available))? do(?:es)?{_NOT} "
            r"(?:say|mention|specify|state|contain|provide|include|cover|address|give|list|indicate|discuss|answer"
            r"|explain|describe|detail|offer|have)\b",
            rf"(?:^|\b(?:they|it) )do(?:es)?{_NOT} "
            r"(?:say|mention|specify|state|(?:provide|include|contain|give) (?:\w+ )?(?:information|details|specific))",
            rf"\bnone of the (?:\w+ )?{_DOCUMENTS} (?:say|mention|specif|state|contain|provide|cover|address)",
            r"\b(?:no|not enough|insufficient) (?:\w+ )?(?:information|mention)\b",
            rf"{_NOT} (?:mentioned|specified|stated|provided|given|covered|found|listed|available|included|addressed"
            rf"|detailed) (?:in|by) (?:\w+ ){{0,3}}{_DOCUMENTS}\b",
            rf"\b(?:is|are){_NOT} (?:mentioned|specified|stated)\W*$",
            r"\b(?:can ?not|can't) be (?:determined|answered)\b",
            r"^\W*(?:unknown|unanswerable|no answer|not (?:mentioned|specified|stated))\W*$",
        ]
    ),
    re.IGNORECASE,
)
_GUESS = re.compile(r"\b(?:probably|likely|I think|I believe|I would guess|my guess|general knowledge)\b", re.I)
_APOLOGY = re.compile(r"(?:I'm |I am )?(?:very |so )?sorry\W*|I apologi[sz]e\W*", re.IGNORECASE)
_PREAMBLE = re.compile(rf"\b{_DOCUMENTS}(?: provided)? (?:only|mention|discuss|describe|cover|refer|focus)", re.I)
_LEAD = re.compile(r"\W*(?:(?:short |the )?answer(?: is)?\W+)?(yes\b|no(?=[*_\"]* *(?:[,.;:!(\n–—]|- |$)))", re.I)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_CLAUSE_END = re.compile(r"; |,? but |, (?:however|although|though|only that)\b", re.IGNORECASE)
_CONDITION = re.compile(r"^(?:if|when|since|because|as)\b[^,]*,|\b(?:if|unless|as long as|because|provided)\b.*", re.I)
_DENIAL = re.compile(r"n't\b|\b(?:not|cannot|never|no|prohibited|forbidden|ineligible|unable)\b", re.IGNORECASE)
_ASSENT = re.compile(
    r"\b(?:can|may|will|must|should|(?:you|it|they) (?:do|does|need|have to|qualify|get|keep)"
    r"|(?:is|are|'re|'s) (?:allowed|permitted|eligible|entitled|able|required|possible|supported|safe|fine|ok|okay))\b",
    re.IGNORECASE,
)


def judge(question: Question, answer: Answer) -> Outcome:
    """For a question with no answer, abstaining is right and anything else is wrong."""
    if _holds_any(answer.text, question.must_not):
        return "wrong"
    abstained = answer.abstained or abstains(answer.text)
    if not question.answers:
        if abstained:
            return "right"
        return "wrong"
    if not answer.abstained and _is_right(question, answer.text):
        return "right"
    if abstained:
        return "abstained"
    return "wrong"


def abstains(reply: str) -> bool:
    """Whether the reply opens by saying that it has no answer, or ends with "I don't know", and makes no guess."""
    reply = matching.plain(reply)
    lead = _LEAD.match(reply)
    if lead:
        reply = reply[lead.end() :]
    sentences = _sentences(reply)
    if not sentences or _GUESS.search(reply):
        return False
    if re.search(rf"{_DONT_KNOW}\W*$", sentences[-1], re.IGNORECASE):
        return True
    if lead and lead[1].lower() == "yes":
        return False
    for clause in _clauses(sentences):
        if _ABSTENTION.search(clause):
            return True
        if not _APOLOGY.fullmatch(clause) and not _PREAMBLE.search(clause):
            return False
    return False


def _is_right(question: Question, reply: str) -> bool:
    claims = _claims(reply)
    said = "\n".join(claims)
    if question.polarity:
        answered = _polarity(question, reply, claims) == question.polarity
    elif question.kind or question.must or question.must_not:
        answered = _holds_any(said, question.answers)
    else:
        answered = metrics.contains(reply, question.answers)
    return answered and all(_holds_any(said, alternatives) for alternatives in question.must)


def _polarity(question: Question, reply: str, claims: Sequence[str]) -> str:
    """What the reply says to a yes-or-no question: "yes", "no", or "" for neither."""
    if not claims:
        return ""
    lead = _LEAD.match(reply)
    if lead:
        return lead[1].lower()
    rules = [answer for answer in question.answers[1:] if answer.lower() not in ("yes", "no")]
    if _holds_any("\n".join(claims), rules):
        return question.polarity
    statement = _CONDITION.sub("", claims[0])
    if not _is_about(statement, question.text):
        return ""
    if _DENIAL.search(statement):
        return "no"
    if _ASSENT.search(statement):
        return "yes"
    return ""


def _is_about(statement: str, question: str) -> bool:
    if len(statement.split()) <= _BARE_SENTENCE_WORDS:
        return True
    shared = set(matching.tokens(statement)) & set(matching.tokens(question))
    content_words = [word for word in shared if len(str(word)) >= _CONTENT_WORD_LETTERS]
    return len(content_words) >= _SHARED_WORDS


def _claims(reply: str) -> list[str]:
    """The clauses that state something. "The documents don't say whether it is 30 days" doesn't state 30 days."""
    sentences = _sentences(matching.strip_markers(matching.plain(reply)))
    claims = []
    for clause in _clauses(sentences):
        if not _ABSTENTION.search(clause) and not re.search(r"\w\?$", clause):
            claims.append(clause)
    return claims


def _clauses(sentences: Sequence[str]) -> list[str]:
    clauses = []
    for sentence in sentences:
        clauses.extend(_CLAUSE_END.split(sentence))
    return clauses


def _sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if re.search(r"[^\s.,]", sentence)]


def _holds_any(reply: str, alternatives: Sequence[str]) -> bool:
    return any(matching.holds(reply, wanted) for wanted in alternatives)
