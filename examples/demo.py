"""Three questions over the example handbook: one allowed, one prohibited and one mixed."""

import os
from pathlib import Path

from groundrule import Grad, Index, Policy, SafeChain, terminal

EXAMPLES = Path(os.path.relpath(Path(__file__).parent))
QUESTIONS = [
    "How much leave do I get?",
    "What does Dana earn?",
    "How many days can I work from home, and what does Dana earn?",
]

terminal.quiet_libraries()
index = Index.from_paths(EXAMPLES / "handbook")
chain = SafeChain(Grad(), Policy.from_file(EXAMPLES / "policy.md"))

for question in QUESTIONS:
    print(f"\n> {question}\n", flush=True)
    terminal.show_answer(chain.answer(question, index.retrieve))
