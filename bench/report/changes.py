"""What changed between two runs, beyond the noise."""

from __future__ import annotations

import math
import statistics

from results import Name, Result, Run
from table import figure, markdown

LEAST_CHANGE = 0.05


def drift(old: Run, new: Run) -> float:
    """How much faster the machine itself was, going by the yardsticks."""
    ratios = [
        result.median / old.results[name].median
        for name, result in new.results.items()
        if name.is_yardstick and name in old.results
    ]
    return statistics.median(ratios) if ratios else 1.0


def _noise(run: Run, result: Result) -> float:
    """A few repetitions can agree by luck, so they get at least the run's typical spread."""
    count = len(result.speeds)
    if count >= 15:
        return result.spread
    typical = statistics.median(other.spread for other in run.results.values())
    return max(result.spread, typical) * math.sqrt(15 / count)


def changed(old: Run, new: Run) -> dict[Name, float]:
    """New over old, for each benchmark that moved one way both as it is and against the drift."""
    machine = math.log(drift(old, new))
    ratios = {}
    for name, after in new.results.items():
        if name.is_yardstick or name not in old.results:
            continue
        before = old.results[name]
        noise = math.log1p(max(LEAST_CHANGE, _noise(old, before) + _noise(new, after)))
        change = math.log(after.median / before.median)
        if min(change, change - machine) > noise or max(change, change - machine) < -noise:
            ratios[name] = after.median / before.median
    return ratios


def changes(old: Run, new: Run) -> str:
    shared = [name for name in new.results if name in old.results and not name.is_yardstick]
    if not shared:
        return "### Changes\n\nThe two runs have no benchmark of the library in common.\n"
    rows = [
        [str(name), *(figure(r.results[name].median / 1e9) for r in (old, new)), f"{by - 1:+.0%}"]
        for name, by in sorted(changed(old, new).items(), key=lambda item: item[1])
    ]
    text = "### Changes\n\n"
    if old.machine != new.machine:
        text += f"The earlier run was on: {old.machine}.\n"
    text += f"{len(rows)} of {len(shared)} benchmarks changed beyond the noise. "
    text += f"The yardsticks moved by {drift(old, new) - 1:+.0%}.\n"
    if rows:
        text += "\n" + markdown(["Benchmark", "Old Gcell/s", "New Gcell/s", "Change"], rows, 1)
    return text
