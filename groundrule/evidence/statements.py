"""An answer as the stretches that can each be true or false."""

from groundrule.markdown import FENCE
from groundrule.text import Span, phrasing, sentences, words

_DONT_KNOW = phrasing(r"\W{0,8}I (?:don't|do not) know\b")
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
    return answer[: spans[-2][1]]


def says_dont_know(answer: str) -> bool:
    """Whether it opens with the words in which a model is told to abstain."""
    return bool(_DONT_KNOW.match(answer))


def _is_complete(statement: str, last_sentence: str) -> bool:
    fences = [line for line in statement.splitlines() if FENCE.match(line)]
    if len(fences) % 2 or statement.rstrip("*_").endswith((":", "：")):
        return False
    return len(words(statement)) > 1 and not last_sentence.rstrip(".)").isdigit()
