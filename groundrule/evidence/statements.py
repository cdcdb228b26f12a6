"""An answer as the stretches that can each be true or false."""

import re

from groundrule.markdown import FENCE
from groundrule.text import Span, phrasing, sentences, words

_DOCUMENTS = (
    r"(?:provided |given )?(?:documents?|documentation|context|passages?|text|information)(?: provided| given)?"
)
_DONT_KNOW = phrasing(
    r"\W{0,8}(?:I (?:don't|do not) know\b"
    rf"|(?:No[,.] )?the {_DOCUMENTS} do(?:es)?(?:n't| not)(?: \w+ly)? "
    r"(?:say|state|specify|mention|indicate|provide|give|contain|cover|address)\b(?! that\b))"
)
# A list begins at one. Any other number that opens an answer is the answer, as in "24. You have used the rest."
_OPENING_NUMBER = re.compile(r"\A(\s*(?!1\.)\d+)\. (?=\S)")
_SETTLED_WORDS = 2  # a statement has surely ended once the next has this many


def statements(answer: str) -> list[Span]:
    """Its sentences. A bare "No.", a lead-in and an open fence each belong with what follows."""
    spans = []
    start = None
    end = 0
    for first, end in sentences(answer):
        if start is None:
            start = first
        if _is_complete(answer[start:end], answer[first:end]):
            spans.append((start, end))
            start = None
    if start is not None:
        spans.append((start, end))
    return spans


def finished(answer: str) -> str:
    """An answer that is still being written, up to the end of its last statement that can no longer grow."""
    spans = statements(answer)
    if len(spans) < 2 or len(words(answer[spans[-1][0] :])) < _SETTLED_WORDS:
        return ""
    _, end = spans[-2]
    if answer[end - 1] == "." and not answer[end].isspace():  # inside a name such as `click.Group`, not yet closed
        return ""
    return answer[:end]


def with_number_stated(answer: str) -> str:
    """An opening number that looks like a list's mark would be neither checked nor shown as a fact."""
    return _OPENING_NUMBER.sub(r"\1: ", answer)


def says_dont_know(answer: str) -> bool:
    """Whether it opens by saying so, or that the documents are silent."""
    return bool(_DONT_KNOW.match(answer))


def _is_complete(statement: str, last_sentence: str) -> bool:
    fences = [line for line in statement.splitlines() if FENCE.match(line)]
    if len(fences) % 2 or statement.rstrip("*_").endswith((":", "：")):
        return False
    return len(words(statement)) > 1 and not last_sentence.rstrip(".)").isdigit()
