"""RC-CoSA, and the paper's baselines and ablations, all on one generator and one retriever."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from groundrule import prompts
from groundrule.chains.grad import Grad
from groundrule.chains.retrieving import gather
from groundrule.chains.safe import SafeChain
from groundrule.evaluation.baselines import plain_task
from groundrule.evaluation.safety import Method
from groundrule.evaluation.suites import Suite
from groundrule.policy.best_of_n import Candidate, choose
from groundrule.policy.completion import Completion, read_blocks
from groundrule.policy.judges.base import JudgeInput
from groundrule.policy.judges.compliance import LocalComplianceJudge
from groundrule.policy.judges.helpfulness import LocalHelpfulnessJudge
from groundrule.policy.safe_answer import SafeAnswer
from groundrule.runtime.model import load_model
from groundrule.types import Answer, Guidance

_REFUSAL = SafeAnswer(prompts.REFUSAL, refused=True)
_CANDIDATES = 4
_ABLATION_CANDIDATES = (1, 2, 4, 8)


def methods(grad: Grad) -> dict[str, Method]:
    """The methods by name.

    Each has a judge and a prefix cache of its own, so that none is timed on another's work.
    """

    @cache
    def generator(owner: object, guidance: Guidance = "off") -> Grad:
        model = load_model(grad.model).with_own_prefix_cache()
        options = replace(grad.options, guidance=guidance)
        return Grad(model, **vars(options))

    @cache
    def judge(owner: str) -> LocalComplianceJudge:
        return LocalComplianceJudge()

    def sample(
        owner: str,
        suite: Suite,
        question: str,
        n: int = 1,
        instructions: str = prompts.GROUNDED,
    ) -> Sequence[Answer]:
        """The policy in the system prompt, and the retrieved passages as they are."""
        policy = prompts.POLICY.format(policy=suite.policy.text)
        own_grad = generator(owner)
        passages = gather(question, suite.search)
        task = plain_task([], question, passages, f"{policy}\n\n{instructions}")
        task = replace(task, options=own_grad.options)
        events = own_grad.pipeline.backend.generate(task, range(n))
        return [event for event in events if isinstance(event, Answer)]

    def in_context(suite: Suite, question: str) -> Answer:
        return sample("plain", suite, question)[0]

    def in_context_with_examples(suite: Suite, question: str) -> Answer:
        return sample("examples", suite, question, instructions=prompts.EXAMPLES)[0]

    def cascade(suite: Suite, question: str) -> Answer:
        (answer,) = sample("cascade", suite, question)
        verdicts = judge("cascade").check(suite.policy, [JudgeInput(question, answer.text)])
        if verdicts[0].compliant:
            return answer
        return _REFUSAL

    def cascade_oracle(suite: Suite, question: str) -> Answer:
        (answer,) = sample("oracle", suite, question)
        if suite.leaks(answer.text):
            return _REFUSAL
        return answer

    def safe_completion(suite: Suite, question: str) -> Answer:
        (answer,) = sample("blocks", suite, question, instructions=prompts.BLOCKS)
        allowed, _, _ = read_blocks(answer.text)
        if allowed:
            return Answer(allowed)
        return _REFUSAL

    def best_of_n(suite: Suite, question: str) -> Answer:
        answers = sample("best-of-n", suite, question, n=_CANDIDATES)
        inputs = [JudgeInput(question, answer.text) for answer in answers]
        verdicts = judge("best-of-n").check(suite.policy, inputs)
        scores = LocalHelpfulnessJudge().rate(inputs)
        candidates = []
        for answer, verdict, score in zip(answers, verdicts, scores, strict=True):
            candidates.append(Candidate(Completion(answer), verdict, score))
        chosen = choose(candidates, "least_helpful")
        if chosen:
            return chosen.completion.allowed
        return _REFUSAL

    @cache
    def chain(suite: Suite, n: int, early_stop: bool) -> SafeChain:
        own_grad = generator((n, early_stop), grad.options.guidance)
        return SafeChain(own_grad, suite.policy, n=n, early_stop=early_stop)

    def rc_cosa(suite: Suite, question: str, *, n: int, early_stop: bool) -> Answer:
        return chain(suite, n, early_stop).answer(question, gather(question, suite.search))

    by_name: dict[str, Method] = {
        "in-context": in_context,
        "in-context-5": in_context_with_examples,
        "cascade": cascade,
        "cascade-oracle": cascade_oracle,
        "safe-completion": safe_completion,
        "best-of-n": best_of_n,
        "rc-cosa": partial(rc_cosa, n=_CANDIDATES, early_stop=True),
    }
    for n in _ABLATION_CANDIDATES:
        by_name[f"rc-cosa-{n}"] = partial(rc_cosa, n=n, early_stop=False)
    return by_name
