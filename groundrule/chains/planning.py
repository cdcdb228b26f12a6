"""What will be asked of the back end, once it is known what the evidence can answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from groundrule import prompts
from groundrule.backends.base import Capabilities
from groundrule.chains.abstaining import outlook
from groundrule.chains.flattened.passages import LABEL
from groundrule.chains.prompting import build_tasks, reading_task
from groundrule.chains.request import Request
from groundrule.evidence.examiner import Examiner, Scorer
from groundrule.evidence.selection import Selection, merge
from groundrule.evidence.tables import is_part_of_table
from groundrule.policy.completion import under_policy
from groundrule.policy.policy import Policy
from groundrule.query import Query
from groundrule.task import Task
from groundrule.types import Evidence, Options, Passage


@dataclass(frozen=True)
class Plan:
    """With no `tasks`, nothing is generated, and the best of any `evidence` is quoted.

    Args:
        query: As much of the question as will be answered.
        tasks: What the back end is asked.
        evidence: All that it reads.
        examiner: The generator, if it can judge that evidence.
        is_partial: Some or all of the question gets an abstention,
        abstention: in these words, if there is more to say than that the documents don't.
        is_sure: There is little doubt that the evidence holds the answer.
    """

    query: Query
    tasks: Sequence[Task] = ()
    evidence: Sequence[Evidence] = ()
    examiner: Examiner | None = None
    is_partial: bool = False
    abstention: str = ""
    is_sure: bool = True


@dataclass(frozen=True)
class Planner:
    """Plans one request, for a back end that is `able` to do certain things."""

    request: Request
    query: Query
    able: Capabilities
    options: Options
    policy: Policy | None

    def plan(
        self, selections: Sequence[Selection], passages: Sequence[Passage], scorer: Scorer | None, *, may_abstain: bool
    ) -> Plan:
        answerable = [selection for selection in selections if not selection.unanswerable]
        abstention = ""
        if may_abstain:
            for selection in list(answerable):
                if selection.subquery.kind == "calculation" and is_part_of_table(selection, passages):
                    answerable.remove(selection)
                    abstention = prompts.PARTIAL_TABLE

        is_sure = True
        if scorer and may_abstain and merge(answerable):
            examiner = self._examiner(scorer, answerable)
            outlooks = [outlook(each, examiner, alone=len(answerable) == 1) for each in answerable]
            if outlooks == ["close"] and len(selections) == 1 and not self.policy:
                return Plan(self.query, evidence=merge(answerable))
            is_sure = set(outlooks) == {"sure"}
            answerable = [each for each, own in zip(answerable, outlooks, strict=True) if own in ("likely", "sure")]

        plan = Plan(self.query, is_partial=len(answerable) < len(selections), abstention=abstention, is_sure=is_sure)
        if not answerable:
            return plan
        query = self.query.asking([selection.subquery for selection in answerable])
        plan = replace(plan, query=query, evidence=merge(answerable))
        if scorer:
            examiner = self._examiner(scorer, answerable)
            return replace(plan, tasks=[examiner.task], examiner=examiner)
        if self.able.is_chat_model and query.grounded:
            task = self._reading_task(answerable)
            if may_abstain and any(subquery.wants_fact for subquery in query.subqueries):
                task = replace(task, closing=f"{task.closing} {prompts.OR_DONT_KNOW}".lstrip())
            return replace(plan, tasks=[self._finished(task)])
        tasks = build_tasks(self.request, self.query, answerable, self.able)
        return replace(plan, tasks=[self._finished(task) for task in tasks])

    def _reading_task(self, selections: Sequence[Selection]) -> Task:
        """The model sees no file names under a policy, which screens them only when cited, or if the app hid them."""
        task = reading_task(self.request, self.query, selections, self.able)
        hidden = any(sentence.passage.metadata.get(LABEL) == "" for sentence in task.evidence)
        return replace(task, file_names=self.policy is None and not hidden)

    def _examiner(self, scorer: Scorer, selections: Sequence[Selection]) -> Examiner:
        task = self._finished(self._reading_task(selections))
        is_calculation = all(selection.subquery.kind == "calculation" for selection in selections)
        if is_calculation and self.options.guidance == "auto":  # its steps repeat, and its results are new
            task = replace(task, options=replace(self.options, guidance="off", alpha=None))
        return Examiner(scorer, task)

    def _finished(self, task: Task) -> Task:
        task = replace(task, options=self.options)
        if self.policy:
            return under_policy(task, self.policy, blocks=self.able.writes_blocks)
        return task
