"""A long policy as several short ones. The local judge grows lenient when one rule is lost among many."""

from functools import lru_cache

from groundrule.policy.policy import Policy
from groundrule.text import HEADING, LIST_MARK, block_sentences, blocks

# A policy within the first two limits is read whole. The base policy's categories count as one rule.
_WHOLE_CHARACTERS, _WHOLE_RULES = 1300, 10
_PORTION, _PORTION_SENTENCES = 800, 8


@lru_cache(maxsize=64)
def chunk_policy(policy: Policy) -> tuple[str, ...]:
    """A text must pass each portion. Each repeats the permissions, and the heading and lead-in that it falls under."""
    examples = [f"Prohibited, for example: {example}" for rule in policy.rules for example in rule.examples]
    text = "\n\n".join([policy.text, *examples])
    if len(text) <= _WHOLE_CHARACTERS and len(policy.restrictions) - 7 * policy.base <= _WHOLE_RULES:
        return (text,)
    permissions = "; ".join(rule.text for rule in policy.rules if rule.kind in ("allow", "only"))
    # Without the whole list of topics, a portion that says "only these" would refuse everything.
    repeated = len(permissions) <= _PORTION or any(rule.kind == "only" for rule in policy.rules)
    found: list[list[str]] = []
    heading, lead_in, room = "", "", 0
    for start, end in blocks(text):
        listed = LIST_MARK.match(text, start)
        if HEADING.match(text, start):
            heading = ""
        for first, last in block_sentences(text, (start, end)):
            cost = max(last - first, _PORTION // _PORTION_SENTENCES)
            if cost > room:
                found.append([f"Allowed: {permissions}" * bool(repeated and permissions), heading])
                found[-1] += [lead_in] if listed else []
                room = _PORTION
            found[-1].append(text[first:last])
            room -= cost
        if HEADING.match(text, start):
            heading, lead_in = text[start:end], ""
        elif not listed:
            lead_in = found[-1][-1]
    return tuple("\n".join(filter(None, lines)) for lines in found)
