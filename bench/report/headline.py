"""The headline calls: one table, with a column for each back end and edge."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from cells import EDGES, Cell, Size
from race import Contender, race, ratio
from results import fastest_fifth
from table import figure, markdown
from worker import Worker


class Figure(NamedTuple):
    work: str
    unit: str
    backend: str
    edge: str
    value: float
    against: float | None = None  # The speed as a multiple of the other build's.


def _square(call: str, side: int, generations: int, rule: str = "conway", threads: int = 1) -> Cell:
    return Cell(call, Size(side, side), generations, rule, threads=threads)


def headline_cells(backends: list[str], long: bool) -> list[Cell]:
    cells = [
        *(_square("step", side, 1) for side in (25, 100)),
        Cell("step", Size(20, 100_000), 1),
        *(_square("bytes", 4096, generations) for generations in (2, 4, 8)),
        *(_square("bytes", side, 1000) for side in (25, 100)),
        *(_square("packed", side, 1) for side in (512, 4096, 16384)),
        _square("packed", 4096, 4),
        *(_square("packed", side, 1000) for side in (512, 4096)),
        _square("packed", 32768, 1000 if long else 128),
        _square("packed", 512, 1000, "anneal"),
        *(_square("step", side, 1, "tlife") for side in (512, 4096)),
        _square("packed", 512, 1000, "tlife"),
        *(_square("batch", 25, generations) for generations in (1, 5)),
        *(_square("repeat", 512, most) for most in (1000, 100_000)),
        _square("packed", 4096, 1000, threads=2),
        _square("packed", 16384, 1000 if long else 128, threads=2),
        _square("plane", 4096, 1000, threads=2),
    ]
    return [
        cell._replace(backend=backend, edge=edge)
        for cell, backend, edge in itertools.product(cells, backends, EDGES)
        if cell.call != "plane" or edge == "dead"
    ]


def work(cell: Cell) -> str:
    size = f"{cell.size.cols}²" if cell.size.cols == cell.size.rows else str(cell.size)
    words = [cell.call, f"{cell.boards:,} of {size}" if cell.call == "batch" else size]
    if cell.call != "step":
        most = "at most " if cell.call == "repeat" else ""
        words.append(f"{most}{cell.generations:,} generation{'s' * (cell.generations > 1)}")
    words += [cell.rule] * (cell.rule != "conway") + ["two threads"] * (cell.threads == 2)
    return ", ".join(words)


def _together(workers: Sequence[Worker], cell: Cell) -> float:
    for worker in workers:
        worker.ask(cell)
    return sum(worker.answer(cell) for worker in workers)


def measure_cell(
    cell: Cell, builds: Sequence[Worker], free: Sequence[Worker], long: bool
) -> Figure:
    """`free` is two workers of this build that are not pinned to a core."""
    alone = cell._replace(threads=1)
    contenders: list[Contender] = [partial(build.time, cell) for build in builds]
    unit = "Gcell/s"
    if cell.call == "repeat":
        unit = "× evolve"
        contenders.append(partial(builds[0].time, cell._replace(call="packed", generations=1000)))
    elif cell.rule == "tlife":
        unit = "× Conway"
        contenders.append(partial(builds[0].time, cell._replace(rule="conway")))
    elif cell.call == "plane":
        unit = "× one thread"
        contenders = [partial(free[0].time, cell), partial(free[0].time, alone)]
    elif cell.threads > 1:
        unit = "× two runs"
        contenders = [partial(free[0].time, cell), partial(_together, free, alone)]
        _together(free, alone)  # The first call is checked, which puts the two out of step.
    speeds = race(contenders, 5, 101, 1.5) if long else race(contenders, 2, 31, 0.25)
    value = fastest_fifth(speeds[0]) / 1e9 if unit == "Gcell/s" else ratio(speeds[0], speeds[-1])
    against = ratio(speeds[0], speeds[1]) if len(builds) == 2 and cell.threads == 1 else None
    return Figure(work(cell), unit, cell.backend, cell.edge, value, against)


def headline_table(figures: list[Figure], against: str | None) -> str:
    columns = sorted({(one.backend, one.edge) for one in figures})
    rows: dict[tuple[str, str], dict[tuple[str, str], str]] = {}
    for one in figures:
        text = figure(one.value) + ("" if one.against is None else f" ({one.against:.2f}×)")
        rows.setdefault((one.work, one.unit), {})[one.backend, one.edge] = text
    titles = [backend + ", torus" * (edge == "wrap") for backend, edge in columns]
    lines = [[*row, *(texts.get(column, "") for column in columns)] for row, texts in rows.items()]
    note = f"In brackets, the speed as a multiple of {against}'s.\n\n" if against else ""
    return note + markdown(["Work", "Unit", *titles], lines, 2)
