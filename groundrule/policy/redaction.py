"""A text, or some evidence, less only what a policy prohibits."""

from bisect import bisect_left
from collections.abc import Container, Sequence

from groundrule import prompts
from groundrule.markdown import LIST_MARK
from groundrule.policy.judges.base import JudgeInput, Verdict
from groundrule.policy.judges.guard import Guard
from groundrule.policy.policy import Policy
from groundrule.policy.records.fields import MASK, Field
from groundrule.policy.records.judging import FieldJudge, JudgeFaultError, first_statements
from groundrule.policy.records.reading import read_fields
from groundrule.text import Span, content_words
from groundrule.types import Evidence, Passage

Finding = tuple[Span, Verdict]

_BARE_WORDS = 3


def redact(policy: Policy, text: str, guard: Guard, *, notice: bool = True, label: str = "") -> str:
    """The text with each prohibited value replaced by "[withheld]", and each prohibited sentence or heading cut.

    If prose was cut, a notice follows, unless `notice` is false. If the judge fails, none of the text is returned.
    A bare value is judged with its `label`, such as the tool call that gave it.
    """
    if not text.strip():
        return text
    fields = read_fields(text)
    judge = FieldJudge(policy, guard)
    try:
        passed = _judge_text(judge, text, fields)
        if passed and label and is_bare(text):
            passed = judge.check([f"{label}: {_without(text, (0, len(text)), fields, judge.withheld)}"])[0].compliant
    except JudgeFaultError as error:
        assert error.verdict.fault
        return prompts.UNJUDGED.format(cause=error.verdict.fault.cause)

    kept = _without(text, (0, len(text)), fields, judge.withheld) if passed else ""
    cut_prose = not passed or any(not field.mask for field in judge.withheld)
    if notice and cut_prose:
        return f"{kept.rstrip()}\n\n{prompts.WITHHELD}" if kept.strip() else prompts.WITHHELD
    return kept


def find_prohibited(policy: Policy, sentences: Sequence[Evidence], guard: Guard) -> list[list[Finding]]:
    """For each sentence, the spans of its passage to withhold: all of it for prose, or else the prohibited values."""
    passages: dict[Passage, list[Field]] = {}
    inside: list[list[Field]] = []
    for sentence in sentences:
        if sentence.passage not in passages:
            passages[sentence.passage] = read_fields(sentence.passage.text, sentence.passage.heading)
        fields = _overlapping(passages[sentence.passage], sentence)
        is_prose = all(field.role == "sentence" for field in fields)
        inside.append([] if is_prose else fields)

    prose = [sentence for sentence, fields in zip(sentences, inside, strict=True) if not fields]
    wanted = {field for fields in inside for field in fields}
    texts = [sentence.in_context for sentence in prose]
    for fields in passages.values():  # the guard keeps these verdicts, which saves requests for each table
        texts += first_statements([field for field in fields if field in wanted], policy)
    verdicts = guard.check(policy, [JudgeInput(response=text) for text in texts])[: len(prose)]
    failed: dict[tuple[Passage, Span], Verdict] = {}
    for sentence, verdict in zip(prose, verdicts, strict=True):
        if not verdict.compliant:
            failed[sentence.passage, (sentence.start, sentence.end)] = verdict

    withheld: dict[Field, Verdict] = {}
    for fields in passages.values():
        withheld |= _judge_evidence(FieldJudge(policy, guard), fields, wanted)

    found = []
    for sentence, fields in zip(sentences, inside, strict=True):
        findings = []
        for field in fields:
            if field in withheld:
                span = (max(field.start, sentence.start), min(field.end, sentence.end))
                findings.append((span, withheld[field]))
        for span in ((sentence.start, sentence.end), *sentence.needs):
            if (sentence.passage, span) in failed:
                findings = [((sentence.start, sentence.end), failed[sentence.passage, span])]
                break
        found.append(findings)
    return found


def is_bare(text: str) -> bool:
    """Whether a text has too few words to say what its values are."""
    return len([word for word in content_words(text) if word.isalpha()]) <= _BARE_WORDS


def mask_values(policy: Policy, text: str, guard: Guard, *, but: str) -> str:
    """The text with the prohibited values of its tables and forms withheld, `but` for one sentence."""
    fields = read_fields(text)
    values = {field for field in fields if field.role == "value" and field.text != but}
    withheld = _judge_evidence(FieldJudge(policy, guard), fields, values)
    return _without(text, (0, len(text)), fields, values.intersection(withheld))


def _judge_text(judge: FieldJudge, text: str, fields: Sequence[Field]) -> bool:
    """Withhold fields until the text passes without them. False if it fails however much is withheld."""

    def passes() -> bool:
        kept = _without(text, (0, len(text)), fields, judge.withheld)
        return not kept.strip() or judge.check([kept])[0].compliant

    def as_written(chosen: Sequence[Field]) -> str:
        first = bisect_left(fields, chosen[0].start, key=_start)
        last = bisect_left(fields, chosen[-1].start, key=_start)
        start = chosen[0].start if first else 0
        end = chosen[-1].end if last < len(fields) - 1 else len(text)
        return _without(text, (start, end), fields[first : last + 1], judge.withheld)

    has_data = any(field.role in ("value", "label") for field in fields)
    if not has_data and passes():
        return True
    judge.judge_fields(fields)
    if has_data and not passes():
        judge.judge_together([field for field in fields if field.role in ("value", "sentence")], judge.as_records)
    if not passes():
        judge.judge_together(fields, as_written)
    return passes()


def _judge_evidence(judge: FieldJudge, fields: Sequence[Field], wanted: Container[Field]) -> dict[Field, Verdict]:
    """The wanted fields of one passage that fail. All its subjects are judged, to tell a bad row from a bad column."""
    own = [field for field in fields if field in wanted]
    if not own:
        return {}
    context = {subject for field in fields for subject in field.subjects}
    context.update(label for field in own for label in field.labels)
    try:
        judge.judge_fields([field for field in fields if field in wanted or field in context])
        judge.judge_together([field for field in own if field.role == "value"], judge.as_records)
    except JudgeFaultError as error:
        return dict.fromkeys(own, error.verdict)
    return judge.withheld


def _overlapping(fields: Sequence[Field], sentence: Evidence) -> list[Field]:
    first = bisect_left(fields, sentence.start + 1, key=_end)
    return list(fields[first : bisect_left(fields, sentence.end, key=_start)])


def _start(field: Field) -> int:
    return field.start


def _end(field: Field) -> int:
    return field.end


def _without(text: str, span: Span, fields: Sequence[Field], withheld: Container[Field]) -> str:
    """A span of the text, less those of its fields that are withheld."""
    pieces: list[str] = []
    at, end = span
    keys: dict[str, int] = {}
    for field in fields:
        if field not in withheld:
            continue
        start, after = field.start, field.end
        mask = field.mask
        if not mask:
            start, after = _with_spacing(text, field)
        elif field.role == "label":  # equal keys would hide each other
            number = keys.setdefault(field.text, len(keys) + 1)
            if number > 1:
                mask = mask.replace(MASK, f"[withheld {number}]")
        if start < at and pieces:  # the line now ends at the sentence before those that were cut
            pieces[-1] = pieces[-1].rstrip(" \t")
        if text[at:start] or mask:
            pieces.append(text[at:start] + mask)
        at = after
    return "".join([*pieces, text[at:end]])


def _with_spacing(text: str, field: Field) -> Span:
    """A sentence with the space after it, or with its line break if it has the line to itself."""
    start, end = field.start, field.end
    while text.startswith((" ", "\t"), end):
        end += 1
    if end < len(text) and text[end] not in "\r\n":
        mark = LIST_MARK.match(text, start, field.end)
        return mark.end() if mark else start, end

    while start > 0 and text[start - 1] in " \t":
        start -= 1
    if start == 0 or text[start - 1] in "\r\n":
        end += len("\r\n") if text.startswith("\r\n", end) else 1
    return start, end
