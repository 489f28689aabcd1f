"""Draws docs/pictures/traces.svg: each solver's gap against time, from its `--trace`.

Run it on a machine that does nothing else.
"""

import argparse
import bisect
import csv
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

ROOT = Path(__file__).resolve().parent.parent
TIME_LIMITS = {"ice": 2, "mountain": 10, "park": 10}
# No solver was tuned on these seeds.
SEEDS = range(9000, 9010)
FIRST_SECONDS = 0.01
POINTS = 120

# The gap of the best answer so far, from each of these seconds on.
Trace = list[tuple[float, int]]


def gridlab(*arguments: str, stdin: str = "") -> str:
    command = [str(ROOT / "target/release/gridlab"), *arguments]
    return subprocess.check_output(command, input=stdin, text=True)


def trace_of(problem: str, seed: int, is_quick: bool) -> Trace:
    case = gridlab("gen", problem, "--seed", str(seed), *(["--size", "4"] if is_quick else []))
    bound = json.loads(gridlab("bound", problem, "-", "--json", stdin=case))["bound"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trace.csv")
        gridlab("solve", problem, "--quiet", "--trace", str(path), stdin=case)
        rows = csv.DictReader(path.read_text().splitlines())
        return [(float(row["seconds"]), bound - int(row["score"])) for row in rows]


def gap_at(trace: Trace, seconds: float) -> float:
    """Before the first answer there is no gap, and NaN leaves the line out."""
    earlier = bisect.bisect_right(trace, seconds, key=lambda row: row[0])
    return trace[earlier - 1][1] if earlier else float("nan")


def draw(traces: dict[str, list[Trace]]) -> Figure:
    figure = Figure(figsize=(9, 2.8), layout="constrained")
    figure.supylabel("gap in points", fontsize="medium")
    for place, (problem, limit) in enumerate(TIME_LIMITS.items(), 1):
        times = [FIRST_SECONDS * (limit / FIRST_SECONDS) ** (k / POINTS) for k in range(POINTS + 1)]
        lines = [[gap_at(trace, seconds) for seconds in times] for trace in traces[problem]]
        axes = figure.add_subplot(1, len(TIME_LIMITS), place)
        for line in lines:
            axes.plot(times, line, color="silver", linewidth=0.8)
        means = [statistics.fmean(gaps) for gaps in zip(*lines, strict=True)]
        axes.plot(times, means, color="tab:blue", linewidth=2)
        axes.set(title=problem, xlabel="seconds", xscale="log", xlim=(FIRST_SECONDS, limit))
        if min(trace[-1][1] for trace in traces[problem]) == 0:
            # The last few points matter where answers can be proven.
            axes.set_yscale("symlog", linthresh=1)
        axes.autoscale(axis="y")
        axes.set_ylim(bottom=-0.2)
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.xaxis.set_major_formatter("{x:g}")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="try tiny inputs, and draw in target")
    is_quick = parser.parse_args().quick
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    seeds = SEEDS[:1] if is_quick else SEEDS
    traces = {name: [trace_of(name, seed, is_quick) for seed in seeds] for name in TIME_LIMITS}
    path = ROOT / ("target" if is_quick else "docs/pictures") / "traces.svg"
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "traces"}):
        draw(traces).savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    main()
