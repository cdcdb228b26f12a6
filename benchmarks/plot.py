"""The plot of speed.py's last `answers` race on the 360M model: python benchmarks/plot.py"""

import json
from pathlib import Path

from matplotlib import pyplot

OURS = ("ChatGrad in the stock chain", "GradLLM in the stock engine")

header, *rows = json.loads(Path("runs/speed/answers-SmolLM2-360M-Instruct.json").read_text())
rows = [(name.replace("`", ""), float(seconds), right) for name, seconds, _, right in rows]
peers = rows[: next(at for at, row in enumerate(rows) if row[0].startswith("Our engine"))]
names, seconds, right = zip(
    *sorted(peers + [row for row in rows if row[0] in OURS], key=lambda row: row[1]), strict=True
)

pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "fixed", "font.family": "sans-serif"}
figure, axes = pyplot.subplots(figsize=(8, 3.2), layout="constrained")
bars = axes.barh(names, seconds, color=["#1b7f5c" if name in OURS else "#a9b1b8" for name in names])
asked = header[-1].split()[-1]
axes.bar_label(
    bars, [f"{time:.2f} s, {count} of {asked} right" for time, count in zip(seconds, right, strict=True)], padding=4
)
axes.set(xlim=(0, 1.45 * max(seconds)), xlabel="Seconds from an XQuAD question to its answer")
axes.invert_yaxis()
axes.spines[["top", "right"]].set_visible(False)
figure.savefig("docs/speed.svg", metadata={"Date": None, "Creator": None})
