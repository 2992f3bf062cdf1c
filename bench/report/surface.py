"""Measures cells of the surface, and finds where they are slower than they should be."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from cells import Cell, neighbours
from race import race, ratio
from results import fastest_fifth
from table import figure, markdown

CLIFF = 1 / 1.5
SLOWER = 0.95  # Less than this cannot be told from noise.
MARGIN = 1.1  # A first figure that is this near a limit is measured again too.
CLOSE = 0.9


class Timer(Protocol):
    def time(self, cell: Cell) -> float: ...
    def restart(self) -> None: ...


class Surface(NamedTuple):
    speeds: dict[Cell, float]
    ratios: dict[Cell, float]  # To the other build, if there is one.


class Claim(NamedTuple):
    """That `cell` has at least `least` of the speed of `yardstick`, or else of the other build."""

    cell: Cell
    yardstick: Cell | None
    least: float


def measure(cells: list[Cell], builds: Sequence[Timer], passes: int) -> Surface:
    """Passes over all the cells, so that no cell has all its samples in one busy spell."""
    samples: dict[Cell, list[list[float]]] = {cell: [[] for _ in builds] for cell in cells}
    for turn in range(passes):
        order = -1 if turn % 2 else 1
        for cell in cells:
            contenders = [partial(build.time, cell) for build in builds[::order]]
            for old, new in zip(samples[cell][::order], race(contenders, 1, 2, 0.015)):
                old += new
    return Surface(
        {cell: fastest_fifth(speeds[0]) for cell, speeds in samples.items()},
        {cell: ratio(*speeds) for cell, speeds in samples.items() if len(speeds) == 2},
    )


def suspects(surface: Surface) -> Iterator[Claim]:
    for cell, speed in surface.speeds.items():
        beside = [cell._replace(size=size) for size in neighbours(cell.size)]
        fastest = max(beside, key=lambda other: surface.speeds.get(other, 0))
        yardsticks = {fastest: CLIFF}
        if cell.call in ("bytes", "packed"):
            yardsticks[cell._replace(call="step", generations=1)] = SLOWER
        for other, least in yardsticks.items():
            if speed < surface.speeds.get(other, 0) * least * MARGIN:
                yield Claim(cell, other, least)
        if cell in surface.ratios and surface.ratios[cell] < SLOWER:
            yield Claim(cell, None, SLOWER)


def confirm(claims: list[Claim], builds: Sequence[Timer]) -> dict[Claim, float]:
    """The claims that keep failing, side by side and each time in new processes: twice, or five
    times if it is close. The figure is the best of them."""
    failed = dict.fromkeys(claims, 0.0)
    for attempt in range(5):
        for build in builds:
            build.restart()
        for claim in [c for c, by in failed.items() if attempt < 2 or by > CLOSE * c.least]:
            other = builds[1] if claim.yardstick is None else builds[0]
            pair = (
                partial(builds[0].time, claim.cell),
                partial(other.time, claim.yardstick or claim.cell),
            )
            failed[claim] = max(failed[claim], ratio(*race(pair, 3, 9, 0.04)))
            if failed[claim] >= claim.least:
                del failed[claim]
    return failed


def findings(surface: Surface, failed: dict[Claim, float], against: str | None) -> str:
    def section(title: str, header: list[str], rows: list[list[str]]) -> str:
        table = markdown(header, rows, len(header) - 2)
        return f"### {title}: {len(rows) or 'none'}\n" + (f"\n{table}" if rows else "")

    cliffs, steps, slower = [], [], []
    for (cell, yardstick, least), by in sorted(failed.items(), key=lambda item: item[1]):
        figures = [figure(surface.speeds[cell] / 1e9), f"{by:.2f}"]
        if yardstick is None:
            slower.append([str(cell), *figures])
        elif least == CLIFF:
            cliffs.append([str(cell), str(yardstick.size), *figures])
        else:
            steps.append([str(cell), *figures])
    sections = [
        section("Cliffs", ["Cell", "Neighbour", "Gcell/s", "× neighbour"], cliffs),
        section("Slower than as many steps", ["Cell", "Gcell/s", "× step"], steps),
    ]
    if against:
        sections.append(section(f"Slower than {against}", ["Cell", "Gcell/s", "× that"], slower))
    return "\n".join(sections)


def listing(surface: Surface, against: str | None) -> str:
    rows = [
        [str(cell), figure(speed / 1e9), f"{surface.ratios[cell]:.2f}" if against else ""]
        for cell, speed in surface.speeds.items()
    ]
    return markdown(["Cell", "Gcell/s", f"× {against}"], rows, 1)
