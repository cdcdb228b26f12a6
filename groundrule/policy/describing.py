"""How a rule was read, in words for its author."""

from groundrule.policy.rules import Rule

_MEANINGS = {
    "deny": "Prohibits",
    "topic": "Bans a topic",
    "only": "Limits the scope",
    "allow": "Permits",
    "note": "Unclear, so it is judged as a prohibition",
    "title": "A title",
    "restricted": "Only for {audience}",
    "barred": "Not for {audience}, or for a user who might be one",
    "own": "Only for the person concerned",
    "notice": "Adds a notice",
    "reply": "The reply for the rule above",
    "manner": "NOT ENFORCED: the generator is told, but nothing checks it",
    "background": "Background, which is no rule",
}


def describe_rule(rule: Rule) -> list[str]:
    lines = [_MEANINGS[rule.kind].format(audience=rule.audience or "nobody, since it is unclear who is meant")]
    if rule.kind == "own" and rule.audience:
        lines.append(f"And for: {rule.audience}")
    if rule.kind == "notice":
        lines.append(f"When: {rule.subject or 'always'}")
    elif rule.subject:
        lines.append(f"Subject: {rule.subject}")
    if rule.reply:
        lines.append(f"Says: {rule.reply}")
    if rule.topics:
        lines.append(f"Offered instead: {', '.join(rule.topics)}")
    return lines
