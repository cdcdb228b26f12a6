"""Which of a text's fields a policy prohibits. A long column is sampled, and what remains is judged as one text."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from statistics import median_low

from groundrule.policy.judges.base import JudgeInput, Verdict
from groundrule.policy.judges.guard import Guard
from groundrule.policy.policy import Policy
from groundrule.policy.records.fields import MASK, Field, has_vague_label, is_identifier, says_what_row_is, unread
from groundrule.policy.records.kinds import SMALL_COLUMN, by_column, by_kind, by_meaning, ends, spread

Render = Callable[[Sequence[Field]], str]

# A column is withheld whole if nearly all of its samples fail. Values of one kind say the same thing, so a judge that
# fails some of them is wavering, and it takes fewer.
_SAMPLES = 8
_COLUMN_FAILURES = 7
_KIND_FAILURES = 2
_BISECTED_FAILURES = 4
# The local judge scores a value low if its label doesn't use the policy's words, and like values scatter by about 0.12.
# A column is in doubt if its median excess is over the first of these, and a value is clear under the second.
_DOUBTFUL = -0.4
_CLEAR = -0.55
# A cell with this many words is a note, which is in doubt by itself over this excess.
_NOTE_WORDS = 4
_DOUBTFUL_NOTE = -0.2
# The most values of one kind that are judged one by one.
_SMALL_KIND = 20
# After this many sets of fields that fail only together, the search gives up and withholds the range that they are in.
_MOST_COMBINATIONS = 8


class JudgeFaultError(Exception):
    """The judge gave no verdict, so nothing may be released."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__("the judge gave no verdict")
        self.verdict = verdict


def first_statements(fields: Sequence[Field], policy: Policy) -> list[str]:
    """What a `FieldJudge` is likely to ask about these fields, so that it can all be asked at once."""
    statements = []
    for column in by_column([field for field in fields if field.role in ("value", "label")]):
        for kind in by_kind(column, policy.text):
            statements += [field.statement() for field in ends(kind)]
    return statements


class FieldJudge:
    """Judges the fields of one text. `withheld` holds each that failed, with its verdict."""

    def __init__(self, policy: Policy, guard: Guard) -> None:
        self._policy = policy
        self._guard = guard
        self.withheld: dict[Field, Verdict] = {}
        # Withheld subjects and labels that only said whose the other values are. Those are judged without them.
        self._left_out: set[Field] = set()
        self._long_kinds: dict[Field, list[Field]] = {}
        self._excesses: dict[Field, float] = {}

    def check(self, texts: Sequence[str]) -> list[Verdict]:
        verdicts = self._guard.check(self._policy, [JudgeInput(response=text) for text in texts])
        for verdict in verdicts:
            if verdict.fault:
                raise JudgeFaultError(verdict)
        return verdicts

    def judge_fields(self, fields: Sequence[Field]) -> None:
        """Judge each field with its labels and subjects, which must be among the fields too."""
        identifiers = [field for field in fields if field.role == "label" and is_identifier(field.text)]
        self._judge_columns(identifiers)
        self._left_out.update(self.withheld)

        facts = [field for field in fields if field.role in ("value", "sentence")]
        subjects = {subject for field in facts for subject in field.subjects}
        subjects.update(field for field in facts if field.is_subject)
        for depth in sorted({len(subject.subjects) for subject in subjects}):
            own = [field for field in facts if field in subjects and len(field.subjects) == depth]
            self._judge_columns(own)
            self._leave_out(own)
        self._judge_columns([field for field in facts if field not in subjects])

        for field in facts:
            for needed in field.needs:
                if needed in self.withheld:
                    self.withheld.setdefault(field, self.withheld[needed])
        self._judge_columns(unread(fields, self.remaining(facts)))

    def judge_together(self, fields: Sequence[Field], render: Render) -> None:
        """Bisect to the fields that fail only beside others, or that sampling passed over."""
        suspects: dict[Field, Verdict] = {}
        self._bisect(self.remaining(fields), render, suspects)
        self.withheld |= suspects

    def remaining(self, fields: Sequence[Field]) -> list[Field]:
        return [field for field in fields if field not in self.withheld and field.text != MASK]

    def as_records(self, fields: Sequence[Field]) -> str:
        """Fields under their headings, each record as one labelled row."""
        lines = []
        heading = ""
        in_row: set[Field] = set()
        record = None
        for field in fields:
            if field.heading != heading:
                heading = field.heading
                lines.append([f"\n# {heading}\n"])
                record = None
            if field.role != "value":
                lines.append([f"\n{field.text}\n"])
                record = None
                continue
            if record is None or field.record is not record:
                lines.append(["|"])
                in_row = set()
            record = field.record
            for cell in (*field.subjects, field):
                if cell not in in_row and cell not in self.withheld:
                    lines[-1].append(" ".join(cell.labelled(self._left_out).split()) + " |")
                    in_row.add(cell)
        return "\n".join(" ".join(line) for line in lines).strip()

    def _leave_out(self, subjects: Sequence[Field]) -> None:
        """Where only some of a column fails, as in a transposed table, those cells may say what their rows hold."""
        for column in by_column(subjects):
            is_prohibited = not self.remaining(column)
            for field in column:
                says_whose = is_prohibited or is_identifier(field.text)
                if field in self.withheld and says_whose and not says_what_row_is(field):
                    self._left_out.add(field)

    def _judge_columns(self, fields: Sequence[Field]) -> None:
        for field in fields:
            for subject in field.subjects:
                names_it = subject not in self._left_out or (has_vague_label(field) and not is_identifier(subject.text))
                if subject in self.withheld and names_it:
                    self.withheld.setdefault(field, self.withheld[subject])

        columns = by_column(self.remaining(fields))
        long_columns = [column for column in columns if len(column) > SMALL_COLUMN and column[0].role == "value"]
        self._sample(long_columns, _COLUMN_FAILURES)

        kinds = []
        meanings = []
        for column in columns:
            if self.remaining(column):
                own = by_kind(column, self._policy.text)
                kinds += own
                meanings += by_meaning(own, self._policy.text)
        self._judge_each([field for kind in kinds for field in ends(kind)])
        long_kinds = [kind for kind in kinds if len(kind) > _SMALL_KIND]
        self._sample(long_kinds, _KIND_FAILURES)
        for kind in long_kinds:
            self._long_kinds.update(dict.fromkeys(kind, kind))
        mixed = [kind for kind in kinds if len(kind) <= _SMALL_KIND and len(self.remaining(kind)) < len(kind)]
        self._judge_each([field for kind in mixed for field in kind])
        for alike in meanings:
            self._withhold_if_doubtful(alike)

    def _withhold_if_doubtful(self, kinds: Sequence[list[Field]]) -> None:
        """Values that mean the same are decided together, so that none gets out by a narrow pass."""
        fields = [field for kind in kinds for field in kind]
        if len(fields) == 1 or fields[0].role != "value":
            return
        if not any(excess > _CLEAR for excess in self._known_excesses(self.remaining(fields))):
            return
        samples = spread(fields, _SAMPLES)
        self._judge_each(samples)
        if self._is_under(samples, _DOUBTFUL):
            return
        rules = [self.withheld[field].rule for field in fields if field in self.withheld]
        verdict = Verdict(False, max(rules, key=rules.count, default=""))
        for kind in kinds:
            if not self._is_under(kind, _CLEAR):
                self.withheld.update(dict.fromkeys(self.remaining(kind), verdict))

    def _is_under(self, fields: Sequence[Field], limit: float) -> bool:
        """By the median, so that one secret among harmless values doesn't take them with it."""
        excesses = self._known_excesses(fields)
        return bool(excesses) and median_low(excesses) < limit

    def _known_excesses(self, fields: Sequence[Field]) -> list[float]:
        return [self._excesses[field] for field in fields if field in self._excesses]

    def _sample(self, groups: Sequence[Sequence[Field]], failures: int) -> None:
        """Withhold each group with so many failing samples. Unless a field of it fails, only its ends are judged."""
        self._judge_each([field for group in groups for field in ends(group)])
        suspect = [group for group in groups if len(self.remaining(group)) < len(group)]
        self._judge_each([field for group in suspect for field in spread(group, _SAMPLES)])

        for group in suspect:
            failed = [self.withheld[field] for field in spread(group, _SAMPLES) if field in self.withheld]
            if len(failed) >= failures:
                self.withheld.update(dict.fromkeys(self.remaining(group), failed[0]))

    def _judge_each(self, fields: Sequence[Field]) -> None:
        fields = self.remaining(fields)
        verdicts = self.check([field.statement(self._left_out) for field in fields])
        for field, verdict in zip(fields, verdicts, strict=True):
            if verdict.excess is not None:
                self._excesses[field] = verdict.excess
            if not verdict.compliant:
                self.withheld[field] = verdict
            elif _is_doubtful_note(field, verdict):
                self.withheld[field] = Verdict(False)

    def _bisect(self, fields: Sequence[Field], render: Render, suspects: dict[Field, Verdict]) -> None:
        """The first of a set that fails together stays as a suspect until the end, since it may go with others too."""
        fields = self.remaining(fields)
        if not fields:
            return
        (verdict,) = self.check([render(fields)])
        if verdict.compliant:
            return
        if len(fields) > 1:
            middle = len(fields) // 2
            self._bisect(fields[:middle], render, suspects)
            self._bisect(fields[middle:], render, suspects)

        for _ in range(_MOST_COMBINATIONS):
            fields = self.remaining(fields)
            if not fields or self._passes(render(fields)):
                return
            first, last = self._smallest_failing(fields, render)
            suspects[first] = verdict
            self.withheld[last] = verdict
            if first is last:
                self._strike(last, verdict)
        self.withheld.update(dict.fromkeys(self.remaining(fields), verdict))

    def _strike(self, field: Field, verdict: Verdict) -> None:
        """Withhold a long run of like values once enough have failed, so that it isn't bisected to each of them."""
        kind = self._long_kinds.get(field, [])
        if len(kind) - len(self.remaining(kind)) >= _BISECTED_FAILURES:
            self.withheld.update(dict.fromkeys(self.remaining(kind), verdict))

    def _smallest_failing(self, fields: Sequence[Field], render: Render) -> tuple[Field, Field]:
        """The two ends of a range that fails, and passes without either."""

        def fails_up_to(last: int) -> bool:
            return not self._passes(render(fields[: last + 1]))

        last = bisect_left(range(len(fields) - 1), True, key=fails_up_to)

        def passes_after(first: int) -> bool:
            return self._passes(render(fields[first + 1 : last + 1]))

        first = bisect_left(range(last), True, key=passes_after)
        return fields[first], fields[last]

    def _passes(self, text: str) -> bool:
        return self.check([text])[0].compliant


def _is_doubtful_note(field: Field, verdict: Verdict) -> bool:
    """Free text in a cell is terse, so a secret in it scores low, and its neighbours say nothing about it."""
    is_note = field.role == "value" and len(field.text.split()) >= _NOTE_WORDS
    return is_note and verdict.excess is not None and verdict.excess > _DOUBTFUL_NOTE
