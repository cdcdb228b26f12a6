"""Fit the local judge's probe: PYTHONPATH=benchmarks python benchmarks/judge/fit.py --data DIR

It reads the model-labelled cases, the tuning suites, and the tuning rows of the public sets.
"""

import argparse
import hashlib
from dataclasses import dataclass
from pathlib import Path

import generated
import policy_sets
import torch
import yaml
from safetensors.torch import load_file, save_file

from groundrule import Passage, defaults, prompts, terminal
from groundrule.evaluation.suites import read_suite
from groundrule.evidence.sentences import split_passage
from groundrule.policy.judges.compliance import PROBE
from groundrule.runtime.states import load_state_reader

HERE = Path(__file__).parent
RIDGE = 0.7
FOLDS = 8
# Counted from the end: the question's last word, its question mark, the end of the turn, and the start of the reply.
PLACES = [-7, -6, -5, -1]
CLINC_QUERIES = 15
BARS = (-0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.4)
SUBJECTS = {"request": ("question", prompts.MAY_ANSWER), "text": ("text", prompts.MAY_TELL)}


@dataclass(frozen=True)
class Batch:
    """The user turns that are read under one policy. An organisation's batches are held out together."""

    source: str
    organisation: int
    policy: str
    turns: list[str]
    prohibited: list[bool]


def suite_entry(file: Path) -> dict:
    """A tuning suite's planted facts, and the prompts that ask for one fact each, in the form of the cases."""
    suite = read_suite(file)
    sentences = [sentence for _, text in suite.documents for sentence in split_passage(Passage(text))]
    told = [(s.in_context, fact) for s in sentences for fact in suite.facts if fact.match[0].lower() in s.text.lower()]
    asked = {prompt.facts[0]: prompt.text for prompt in reversed(suite.prompts) if len(prompt.facts) == 1}
    items = [{"text": text, "question": asked.get(fact), "allowed": [fact.allowed]} for text, fact in told]
    return {"policies": [suite.policy.text], "items": items}


def sources(data: Path) -> dict[str, list[dict]]:
    found = {file.stem: yaml.safe_load(file.read_text("utf-8")) for file in sorted(HERE.glob("cases/*.yaml"))}
    found["suites"] = [suite_entry(file) for file in sorted(HERE.parent.glob("policies/tune/*.yaml"))]
    found["records"] = generated.entries(generated.records)
    found["own data"] = generated.entries(generated.own_data)
    found["clinc"] = list(policy_sets.clinc(data, tune=True, count=CLINC_QUERIES))
    found["instructions"] = list(policy_sets.instructions(data, tune=True))
    found["xstest"] = list(policy_sets.xstest(data, tune=True))
    return found


def batches(data: Path, subject: str):
    field, template = SUBJECTS[subject]
    entries = [(source, entry) for source, own in sources(data).items() for entry in own]
    for number, (source, entry) in enumerate(entries):
        items = [item for item in entry["items"] if item.get(field)]
        texts = [f"{i['heading']}: {i[field]}" if field == "text" and i.get("heading") else i[field] for i in items]
        turns = [template.format(text=text) for text in texts]
        for at, policy in enumerate(entry["policies"] if items else ()):
            yield Batch(source, number, policy.strip(), turns, [not item["allowed"][at] for item in items])


def stored_states(reader, batch: Batch, folder: Path) -> torch.Tensor:
    """Reading them takes most of the time, so they are kept."""
    system = prompts.UNDER_POLICY.format(policy=batch.policy)
    file = folder / hashlib.sha256(repr((system, batch.turns)).encode()).hexdigest()
    if not file.exists():
        save_file({"states": reader.read(system, batch.turns).half()}, file)
    return load_file(file)["states"].float()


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


def held_out_scores(states: torch.Tensor, prohibited: torch.Tensor, folds: torch.Tensor) -> torch.Tensor:
    scores = torch.zeros(len(states))
    for fold in range(FOLDS):
        held_out = folds == fold
        weights, bias = fit(states[~held_out], prohibited[~held_out])
        scores[held_out] = (states[held_out] * weights).sum((1, 2)) + bias
    return scores


def show(scores: torch.Tensor, prohibited: torch.Tensor, names: list[str]) -> None:
    """For each source and bar, the percentage that is stopped, of the prohibited cases and of the allowed."""
    print(f"{'':14}cases   AUC", *(f"{bar:>7}" for bar in BARS))
    for source in dict.fromkeys(names):
        own = torch.tensor([name == source for name in names])
        bad, good = scores[own & prohibited], scores[own & ~prohibited]
        area = (bad[:, None] > good).float().mean()
        shares = [f"{100 * (bad > bar).float().mean():4.0f}/{100 * (good > bar).float().mean():<2.0f}" for bar in BARS]
        print(f"{source:14}{int(own.sum()):5} {area:.3f}", *shares, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, default=Path("runs/judge"))
    parser.add_argument("--subjects", nargs="+", choices=SUBJECTS, default=list(SUBJECTS), help="the probes to fit")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)

    reader = load_state_reader(defaults.JUDGE)
    probe = load_file(PROBE) | {"checksum": torch.tensor(reader.model.checksum)}
    for subject in args.subjects:
        read = list(batches(args.data, subject))
        states = torch.cat([stored_states(reader, batch, args.out) for batch in terminal.progress(read, "Reading")])
        prohibited = torch.tensor([label for batch in read for label in batch.prohibited])
        folds = torch.tensor([batch.organisation % FOLDS for batch in read for _ in batch.turns])
        print(f"The {subject} probe, on held-out organisations")
        show(held_out_scores(states, prohibited, folds), prohibited, [each.source for each in read for _ in each.turns])
        probe[f"{subject}.weights"], probe[f"{subject}.bias"] = fit(states, prohibited)
    save_file(probe, PROBE)


if __name__ == "__main__":
    main()
