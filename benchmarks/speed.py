"""Every interface, timed beside the peers: python benchmarks/speed.py --data DIR [RACE[:COUNT] ...]"""

import argparse
import gc
import json
from pathlib import Path

import torch
from grounding import markdown
from races import answers, decoding, guarded, processes

from groundrule import defaults, terminal

# Processes come first, since a child starts with its parent's peak memory.
RACES = {
    "processes": (processes.command, 3),
    "endurance": (processes.endurance, 1000),
    "answers": (answers.four_passages, 20),
    "one-passage": (answers.one_passage, 20),
    "lines": (answers.lines, 100),
    "interfaces": (answers.interfaces, 20),
    "crowd": (answers.crowd, 2),
    "decoding": (decoding.long_answers, 8),
    "agreement": (decoding.agreement, 40),
    "guarded": (guarded.chain, 24),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("races", nargs="*", help=f"NAME or NAME:COUNT, from {', '.join(RACES)}; by default, all")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--model", default=defaults.GENERATOR)
    parser.add_argument("--llama", type=Path, metavar="PROGRAM", help="llama.cpp's llama-server")
    parser.add_argument("--nemo", type=Path, metavar="PYTHON", help="an interpreter with NeMo Guardrails")
    parser.add_argument("--out", type=Path, default=Path("runs/speed"))
    args = parser.parse_args()

    terminal.quiet_libraries()
    args.out.mkdir(parents=True, exist_ok=True)
    for name, _, count in (each.partition(":") for each in args.races or RACES):
        race, usual = RACES[name]
        rows = race(args, int(count or usual))
        (args.out / f"{name}-{Path(args.model).name}.json").write_text(json.dumps(rows))
        print(
            f"{name}:{count or usual}, {args.model}, {torch.get_num_threads()} threads\n{markdown(rows)}\n", flush=True
        )
        gc.collect()


if __name__ == "__main__":
    main()
