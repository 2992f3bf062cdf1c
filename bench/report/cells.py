"""The cells of the surface. Each is one call with all of its arguments."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from results import ReportError


class Size(NamedTuple):
    cols: int
    rows: int

    def __str__(self) -> str:
        return f"{self.cols}x{self.rows}"

    @property
    def cells(self) -> int:
        return self.cols * self.rows


SIDES = (8, 16, 25, 32, 64, 100, 128, 256, 500, 512, 1000, 2048, 4096, 5000, 16384, 32768)
SQUARES = [Size(side, side) for side in SIDES]
SIZES = [*SQUARES, Size(1920, 1080), Size(20, 100_000), Size(100_000, 20)]
GENERATIONS = (1, 2, 4, 8, 16, 64, 256, 1000)
CALLS = ("step", "bytes", "packed", "batch", "repeat")
RULES = {"conway": "B3/S23", "highlife": "B36/S23", "anneal": "B4678/S35678"}  # The surface's.
ALL_RULES = {**RULES, "tlife": "B3/S2-i34q"}
EDGES = ("dead", "wrap")


class Cell(NamedTuple):
    call: str
    size: Size
    generations: int
    rule: str = "conway"
    backend: str = "automatic"
    edge: str = "dead"
    threads: int = 1

    def __str__(self) -> str:
        return "/".join(map(str, self if self.threads > 1 else self[:-1]))

    @property
    def boards(self) -> int:
        """A batch has the cells of 50,000 boards of 25², or fewer for many generations."""
        if self.call != "batch":
            return 1
        return (50_000 if self.generations <= 16 else 2_000) * 25 * 25 // self.size.cells

    @property
    def rough_seconds(self) -> float:
        """A guess that is the same for every build. It only decides which cells are left out."""
        speed = {"scalar": 25e9, "sse2": 50e9, "neon": 50e9}.get(self.backend, 120e9)
        speed /= 8 if self.call == "repeat" else 1 if self.rule != "anneal" else 2
        return self.boards * self.size.cells * (1 / 20e9 + self.generations / speed)


def grid(backends: list[str], every: bool, most_seconds: float) -> list[Cell]:
    """Unless `every` combination is wanted: all sizes and generations for Conway's rule with dead
    edges on the widest back end, and fewer for each other rule, edge and back end by itself."""
    cells = []
    for values in itertools.product(CALLS, SIZES, GENERATIONS, RULES, backends, EDGES):
        cell = Cell(*values)
        if cell.call == "step" and cell.generations > 1:
            continue
        if cell.call == "batch" and cell.size.cells > 128 * 128:
            continue
        changes = (cell.rule != "conway") + (cell.edge != "dead") + (cell.backend != backends[-1])
        if every or changes == 0:
            wanted = cell.rough_seconds <= most_seconds
        else:
            wanted = changes == 1 and cell.generations in (1, 8, 1000) and cell.call != "repeat"
            wanted &= cell.rough_seconds <= most_seconds / 20
        if wanted and (every or cell.call != "repeat" or cell.generations in (16, 1000)):
            cells.append(cell)
    return cells


def neighbours(size: Size) -> list[Size]:
    """The squares on either side of a square; for another shape, the one nearest in area."""
    if size not in SQUARES:
        return [min(SQUARES, key=lambda square: abs(math.log(square.cells / size.cells)))]
    index = SQUARES.index(size)
    return [square for square in SQUARES[max(index - 1, 0) : index + 2] if square != size]


Named = TypeVar("Named")


def matching(items: Iterable[Named], pattern: str | None) -> list[Named]:
    everything = list(items)
    try:
        wanted = [item for item in everything if re.search(pattern or "", str(item))]
    except re.error as error:
        raise ReportError(f"--filter: {error}") from error
    if not wanted:
        raise ReportError(f"--filter: '{pattern}' matches no name; they are like {everything[-1]}")
    return wanted
