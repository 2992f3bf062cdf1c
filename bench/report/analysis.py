"""Some of the suite's benchmarks, each in words and beside the call that bounds it."""

from __future__ import annotations

from typing import NamedTuple

from results import Name, Run
from table import duration, figure, markdown


class Row(NamedTuple):
    name: str
    call: str
    baseline: str

    def __str__(self) -> str:
        return self.name

    def names(self) -> tuple[Name, Name]:
        name = Name.parse(self.name)
        return name, name._replace(contender="baseline")


ROWS = [
    Row(
        "lifespans/10000x32x32/automatic",
        "`lifespans`, 10,000 tori of 32²",
        "`evolve_batch` for those lifespans",
    ),
    Row("window/1920x1080/tiles", "`Plane::copy_to`, 1920×1080 of a new soup", "A generation"),
    Row("window-ash/1920x1080/tiles", "The same of its ash", "A generation"),
    Row("populations/1024x1024/automatic", "`populations`, 1024², 1,000 generations", "`evolve`"),
    Row(
        "populations/10000x32x32/automatic",
        "`populations_batch`, 10,000 of 32², 100 generations",
        "`evolve_batch`",
    ),
    Row(
        "populations-isotropic/1000x8x8/automatic",
        "The same, 1,000 of 8², B2-a/S12",
        "`trajectory` and a sum",
    ),
    Row(
        "rules/1000x8x8/automatic",
        "`evolve_batch` of those, under B3/S23 and B36/S23 by turns",
        "A call for each rule",
    ),
]


def analysis_table(rows: list[Row], run: Run) -> str:
    lines = []
    for row in rows:
        own, baseline = (run.results[name] for name in row.names())
        by = figure(own.speed / baseline.speed)
        lines.append([row.call, row.baseline, duration(own.cells / own.speed), by])
    return markdown(["Call", "Beside", "Takes", "Its speed × that"], lines, 2)
