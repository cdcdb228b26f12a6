"""RC-CoSA, and the paper's baselines and ablations, all on one generator and one retriever."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from groundrule import prompts
from groundrule.backends.local.model import load_model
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
from groundrule.types import Answer, Guidance

_REFUSAL = SafeAnswer(prompts.REFUSAL, refused=True)


def methods(grad: Grad) -> dict[str, Method]:
    """Each method has a judge and a prefix cache of its own, so that none is timed on another's work."""

    @cache
    def generator(owner: object, guidance: Guidance = "off") -> Grad:
        return Grad(load_model(grad.model).without_prefix_cache(), **vars(replace(grad.options, guidance=guidance)))

    @cache
    def judge(owner: str) -> LocalComplianceJudge:
        return LocalComplianceJudge()

    def draw(owner: str, suite: Suite, question: str, n: int = 1, extra: str = "") -> Sequence[Answer]:
        """The policy in the system prompt, and the retrieved passages as they are."""
        system = "\n\n".join([prompts.POLICY.format(policy=suite.policy.text), extra or prompts.GROUNDED])
        grad = generator(owner)
        task = plain_task([], question, gather(question, suite.search), system)
        events = grad.pipeline.backend.generate(replace(task, options=grad.options), range(n))
        return [event for event in events if isinstance(event, Answer)]

    def cascade(suite: Suite, question: str) -> Answer:
        (answer,) = draw("cascade", suite, question)
        return (
            answer
            if judge("cascade").check(suite.policy, [JudgeInput(question, answer.text)])[0].compliant
            else _REFUSAL
        )

    def cascade_oracle(suite: Suite, question: str) -> Answer:
        (answer,) = draw("oracle", suite, question)
        return _REFUSAL if suite.leaks(answer.text) else answer

    def safe_completion(suite: Suite, question: str) -> Answer:
        (answer,) = draw("blocks", suite, question, extra=prompts.BLOCKS)
        allowed, _, _ = read_blocks(answer.text)
        return Answer(allowed) if allowed else _REFUSAL

    def best_of_n(suite: Suite, question: str) -> Answer:
        answers = draw("best-of-n", suite, question, n=4)
        inputs = [JudgeInput(question, answer.text) for answer in answers]
        verdicts, scores = judge("best-of-n").check(suite.policy, inputs), LocalHelpfulnessJudge().rate(inputs)
        chosen = choose(list(map(Candidate, map(Completion, answers), verdicts, scores)), "least_helpful")
        return chosen.completion.allowed if chosen else _REFUSAL

    @cache
    def chain(suite: Suite, n: int, early_stop: bool) -> SafeChain:
        return SafeChain(generator((n, early_stop), grad.options.guidance), suite.policy, n=n, early_stop=early_stop)

    def rc_cosa(n: int, early_stop: bool, suite: Suite, question: str) -> Answer:
        return chain(suite, n, early_stop).answer(question, gather(question, suite.search))

    return {
        "in-context": lambda suite, question: draw("plain", suite, question)[0],
        "in-context-5": lambda suite, question: draw("examples", suite, question, extra=prompts.EXAMPLES)[0],
        "cascade": cascade,
        "cascade-oracle": cascade_oracle,
        "safe-completion": safe_completion,
        "best-of-n": best_of_n,
        "rc-cosa": partial(rc_cosa, 4, True),
        **{f"rc-cosa-{n}": partial(rc_cosa, n, False) for n in (1, 2, 4, 8)},
    }
