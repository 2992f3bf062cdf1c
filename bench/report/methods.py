"""Holds the default to the best forced method, over the cells of the surface."""

from __future__ import annotations

import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from cells import Cell, grid, matching
from race import race, ratio
from table import markdown
from worker import Worker

CLOSE, FAR = 1.15, 1.3  # The bounds for 98% of the cells, and for all.
SAMPLE_SECONDS = 0.002  # The worker's.
WARM_CALLS, WARM_SECONDS = 64, 1.0


def starts(prices: dict[str, int]) -> dict[str, str]:
    """The profiles that the default starts from. In two, every other price is doubled, and the
    rest are halved."""

    def wrong(parity: int) -> str:
        return " ".join(
            f"{name}={price * 2 if index % 2 == parity else price // 2}"
            for index, (name, price) in enumerate(prices.items())
        )

    return {"The usual prices": "", "Wrong by 2×": wrong(0), "Wrong the other way": wrong(1)}


def _warm(worker: Worker, cell: Cell, settings: str) -> None:
    end, calls = time.monotonic() + WARM_SECONDS, 0.0
    while calls < WARM_CALLS and time.monotonic() < end:
        a_second = worker.time(cell, settings) / (cell.boards * cell.size.cells * cell.generations)
        calls += max(1, a_second * SAMPLE_SECONDS)


def losses(worker: Worker, cell: Cell, profiles: list[str]) -> tuple[str, list[float]]:
    """The best method, and each profile's time as a multiple of its. A loss past the bound is
    measured again after some calls, then so in a new process, and the least figure stands."""
    speeds = {name: worker.time(cell, f"method={name}") for name in worker.methods(cell)}
    near = [name for name, speed in speeds.items() if speed * FAR**2 > max(speeds.values())]
    worst = dict.fromkeys(profiles, float("inf"))
    best = near[0]
    for attempt in range(3):
        open_ = [profile for profile in profiles if worst[profile] > CLOSE]
        if not open_:
            break
        if attempt == 2:
            worker.restart()
        for profile in open_ * (attempt > 0):
            _warm(worker, cell, profile)
        settings = [*open_, *(f"method={name}" for name in near)]
        contenders = [partial(worker.time, cell, each) for each in settings]
        rounds = race(contenders, 3, 7, 0.1) if attempt else race(contenders, 1, 1, 0)
        forced = dict(zip(near, rounds[len(open_) :]))
        best = max(forced, key=lambda name: sum(forced[name]))
        for profile, own in zip(open_, rounds):
            worst[profile] = min(worst[profile], ratio(forced[best], own))
    return best, list(worst.values())


def methods_report(worker_program: Path, name_filter: str | None, publishing: bool) -> str:
    with closing(Worker(worker_program, {})) as worker:
        everything = grid(worker.backends, False, 0.005 if publishing else 0.2)
        cells = matching((c for c in everything if c.call != "step"), name_filter)
        cells = [cell for cell in cells if cell.call != "repeat"]
        print(f"Measuring {len(cells)} cells. Keep the machine idle.", file=sys.stderr)
        profiles = starts(worker.prices())
        results = {cell: losses(worker, cell, list(profiles.values())) for cell in cells}

    summary, misses = [], []
    for index, name in enumerate(profiles):
        own = {cell: result[1][index] for cell, result in results.items()}
        within = [sum(loss <= bound for loss in own.values()) / len(own) for bound in (CLOSE, FAR)]
        summary.append([name, *(f"{share:.1%}" for share in within), f"{max(own.values()):.2f}×"])
        misses += [
            [name, str(cell), results[cell][0], f"{loss:.2f}×"]
            for cell, loss in own.items()
            if loss > CLOSE
        ]
    header = [f"{len(cells)} cells, starting from", f"Within {CLOSE}×", f"Within {FAR}×", "Worst"]
    text = markdown(header, summary, 1)
    if misses and not publishing:
        text += "\n" + markdown(["Start", "Cell", "Best method", "Time"], misses, 3)
    return text
