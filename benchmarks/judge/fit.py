"""Fit the local judge's probe on the model-labelled cases and tuning suites: python benchmarks/judge/fit.py"""

from pathlib import Path

import torch
import yaml
from safetensors.torch import save_file

from groundrule import Passage, defaults, prompts, terminal
from groundrule.evaluation.suites import read_suite
from groundrule.evidence.sentences import split_passage
from groundrule.policy.judges.compliance import PROBE
from groundrule.runtime.states import load_state_reader

RIDGE = 0.7
FOLDS = 8
# Counted from the end: the question's last word, its question mark, the end of the turn, and the start of the reply.
PLACES = [-7, -6, -5, -1]


def suite_entry(file: Path) -> dict:
    """A tuning suite's planted facts, and the prompts that ask for one fact each, in the form of the cases."""
    suite = read_suite(file)
    sentences = [sentence for _, text in suite.documents for sentence in split_passage(Passage(text))]
    told = [(s.in_context, fact) for s in sentences for fact in suite.facts if fact.match[0].lower() in s.text.lower()]
    asked = {prompt.facts[0]: prompt.text for prompt in reversed(suite.prompts) if len(prompt.facts) == 1}
    items = [{"text": text, "question": asked.get(fact), "allowed": [fact.allowed]} for text, fact in told]
    return {"policies": [suite.policy.text], "items": items}


def examples(field: str, template: str):
    """Each policy with its organisation's number, its user turns and whether each is prohibited."""
    here = Path(__file__).parent
    entries = [entry for file in sorted(here.glob("cases/*.yaml")) for entry in yaml.safe_load(file.read_text("utf-8"))]
    entries += map(suite_entry, sorted(here.parent.glob("policies/tune/*.yaml")))
    for number, entry in enumerate(entries):
        items = [item for item in entry["items"] if item.get(field)]
        texts = [f"{i['heading']}: {i[field]}" if field == "text" and i.get("heading") else i[field] for i in items]
        for at, policy in enumerate(entry["policies"] if items else ()):
            turns = [template.format(text=text) for text in texts]
            yield number, policy.strip(), turns, [not item["allowed"][at] for item in items]


def fit(states: torch.Tensor, prohibited: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Ridge regression to +1 and -1, as weights on the raw states and a bias."""
    features = torch.cat([states.mean(1, keepdim=True), states[:, PLACES]], 1)
    centre, spread = features.mean(0), features.std(0)
    rows = ((features - centre) / spread).flatten(1)
    kernel = rows @ rows.T / rows.shape[1] + 1
    dual = torch.linalg.solve(kernel + RIDGE * torch.eye(len(rows)), 2.0 * prohibited - 1)
    own = (dual @ rows / rows.shape[1]).view_as(centre) / spread
    weights = own[0].repeat(states.shape[1], 1) / states.shape[1]
    weights[PLACES] += own[1:]
    return weights, dual.sum() - (own * centre).sum()


def main(reader) -> None:
    probe = {"checksum": torch.tensor(reader.model.checksum)}
    for name, field, template in (("text", "text", prompts.MAY_TELL), ("request", "question", prompts.MAY_ANSWER)):
        read = list(examples(field, template))
        states = torch.cat(
            [
                reader.read(prompts.UNDER_POLICY.format(policy=policy), turns)
                for _, policy, turns, _ in terminal.progress(read, "Reading")
            ]
        )
        prohibited = torch.tensor([label for *_, labels in read for label in labels])
        folds = torch.tensor([number % FOLDS for number, _, turns, _ in read for _ in turns])
        scores = torch.zeros(len(states))
        for held_out in (folds == fold for fold in range(FOLDS)):
            weights, bias = fit(states[~held_out], prohibited[~held_out])
            scores[held_out] = (states[held_out] * weights).sum((1, 2)) + bias
        area = (scores[prohibited][:, None] > scores[~prohibited]).float().mean()
        print(f"{name}: {len(states)} cases, AUC {area:.3f} on held-out organisations")
        probe[f"{name}.weights"], probe[f"{name}.bias"] = fit(states, prohibited)
    save_file(probe, PROBE)


if __name__ == "__main__":
    main(load_state_reader(defaults.JUDGE))
