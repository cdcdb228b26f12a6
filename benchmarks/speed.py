"""Every interface, timed beside the peers: python benchmarks/speed.py --data DIR [RACE[:COUNT] ...]"""

import argparse
import gc
import json
from pathlib import Path

import torch
from grounding import markdown
from races import answers, engine, guarded, processes

from groundrule import defaults, terminal

# Processes come first, since a child starts with its parent's peak memory.
RACES = {
    "start": (processes.first_answer, 3),
    "memory": (processes.memory, 300),
    "answers": (answers.one_at_a_time, 30),
    "crowd": (answers.crowd, 1),
    "engine": (engine.long_answers, 8),
    "guarded": (guarded.chain, 30),
    "agreement": (engine.agreement, 60),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("races", nargs="*", help=f"NAME or NAME:COUNT, from {', '.join(RACES)}; by default, all")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--model", default=defaults.GENERATOR)
    parser.add_argument(
        "--llama", type=Path, metavar="PROGRAM", help="llama.cpp's llama-server, beside its llama-quantize"
    )
    parser.add_argument("--ollama", type=Path, metavar="PROGRAM")
    parser.add_argument("--quantizations", nargs="+", default=["Q8_0", "Q4_K_M"], help="for llama.cpp and Ollama")
    parser.add_argument("--without", nargs="+", default=[], metavar="NAME", help="leave out contenders so named")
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
