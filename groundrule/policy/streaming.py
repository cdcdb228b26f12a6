"""Letting a guarded answer out a sentence at a time."""

from collections.abc import Callable, Generator
from dataclasses import replace

from groundrule.policy.best_of_n import Jury
from groundrule.policy.completion import Completion, read_completion

# Yields a candidate's sentences as they are written and verified, and returns the candidate.
Writing = Generator[str, None, tuple[Completion, str]]
Verify = Callable[[Completion], Completion]

_THINKING = "<think>"


def release_compliant(writing: Writing, jury: Jury, verify: Verify) -> Writing:
    """Yield each sentence while all the text up to it passes. Return the candidate, and what was yielded."""
    released = ""
    is_held = False
    while True:
        try:
            piece = next(writing)
        except StopIteration as end:
            completion, _ = end.value
            return _tidied(completion, released, verify), released
        is_held = is_held or _THINKING in piece or not jury.check([released + piece])[0].compliant
        if not is_held:
            released += piece
            yield piece


def cut_to(completion: Completion, text: str) -> Completion:
    """The candidate, ending after `text`, with which it begins."""
    claims = [claim for claim in completion.claims if claim.end <= len(text)]
    return replace(completion, allowed=replace(completion.allowed, text=text), claims=claims)


def _tidied(completion: Completion, released: str, verify: Verify) -> Completion:
    """Without any reasoning, or any sentence that was cut off."""
    kept = read_completion(completion.allowed, blocks=False, may_think=False)
    if kept.allowed.text == completion.allowed.text:
        return completion
    if not released:
        return verify(kept)
    if completion.allowed.text.startswith(kept.allowed.text):
        return cut_to(completion, max(kept.allowed.text, released, key=len))
    return cut_to(completion, released)
