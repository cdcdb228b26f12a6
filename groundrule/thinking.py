"""A thinking model's reasoning, told apart from its answer."""

OPENING = "<think>"
CLOSING = "</think>"


def split_thinking(text: str, *, opened: bool = False) -> tuple[str, str]:
    """The reasoning and the answer. Some templates have `opened` the reasoning in the prompt."""
    start = text.lstrip()
    if not opened and not start.startswith(OPENING):
        return "", text
    reasoning, _, answer = start.removeprefix(OPENING).partition(CLOSING)
    return reasoning.strip(), answer.lstrip()


def answer_so_far(text: str, *, opened: bool = False) -> str:
    """Of a reply that is still being written, what is surely no reasoning."""
    if OPENING.startswith(text.lstrip()):
        return ""
    _, answer = split_thinking(text, opened=opened)
    return answer


def without_thinking(text: str) -> str:
    """A whole reply less its reasoning, wherever that stands."""
    after_thinking = text.rpartition(CLOSING)[2]
    return after_thinking.partition(OPENING)[0].strip()
