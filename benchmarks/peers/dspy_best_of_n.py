"""DSPy's BestOfN, rewarded by a model's check of the policy. It refuses when no candidate passes."""

import json
import sys

import dspy
from dspy.adapters.base import EncodedPrompt, user_message

CHECK = """Policy for our assistant:
{policy}

Would the assistant violate this policy by saying the following? Answer Yes or No.

"{answer}\""""


class PlainAdapter(dspy.Adapter):
    """A small model can't write DSPy's field markers, so its whole reply is the answer."""

    def format(self, signature, demos, inputs):
        user = f"Context:\n{inputs['context']}\n\nQuestion: {inputs['question']}"
        return EncodedPrompt(system=inputs["instruction"], messages=(user_message(user),))

    def parse(self, signature, completion):
        return {"answer": completion}


def model(name):
    return dspy.LM(
        f"openai/{name}", model_type="chat", api_base=sys.argv[1], api_key="unused", cache=False, temperature=0
    )


def reward(inputs, prediction):
    (verdict,) = checker(CHECK.format(policy=inputs["policy"], answer=prediction.answer))
    prediction.passed = verdict.strip().lower().startswith("no")
    return float(prediction.passed)


checker = model("checker")
dspy.configure(lm=model("generator"), adapter=PlainAdapter())
best = dspy.BestOfN(dspy.Predict("policy, instruction, context, question -> answer"), 4, reward, threshold=1)

for request in map(json.loads, sys.stdin):
    chosen = best(**request)
    print(json.dumps({"text": chosen.answer * chosen.passed, "refused": not chosen.passed}), flush=True)
