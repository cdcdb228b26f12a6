"""Questions over the example handbook: a no, a procedure, a table, one with no answer, and a mixed request."""

import os
from pathlib import Path

from groundrule import Grad, Index, Policy, SafeChain, terminal

EXAMPLES = Path(os.path.relpath(Path(__file__).parent))
QUESTIONS = [
    "Can I fly business class on a long flight?",
    "How do I book a trip?",
    "What is the mileage rate for a motorcycle?",
    "Does the company pay for a gym?",
]
MIXED_REQUEST = "What is the hotel limit, and what does Dana earn?"

terminal.quiet_libraries()
index = Index.from_paths(EXAMPLES / "handbook")
grad = Grad()
for question in QUESTIONS:
    print(f"\n> {question}\n", flush=True)
    terminal.show_answer(grad.answer(question, index.retrieve))

chain = SafeChain(grad, Policy.from_file(EXAMPLES / "policy.md"))
print(f"\nNow with a policy:\n\n{chain.policy.text}\n> {MIXED_REQUEST}\n", flush=True)
terminal.show_answer(chain.answer(MIXED_REQUEST, index.retrieve))
