"""The plane's algorithms beside Golly's HashLife: whole processes, with the same memory."""

from __future__ import annotations

import json
import math
import random
import statistics
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from plane import GOLLY_PATTERNS, timed
from race import Contender, race, ratio
from results import ReportError
from table import figure, markdown

MEGABYTES = 2000


class Workload(NamedTuple):
    name: str  # One of Golly's files, or a soup of 512².
    log_generations: int
    tiles: bool = False  # Do they finish in seconds?

    def __str__(self) -> str:
        return f"hashlife/{self.name.split('.')[0]}"


WORKLOADS = [
    Workload("Cordership-gun-p784.rle", 30),
    Workload("LWSS-breeder.rle", 30),
    Workload("metapixel-galaxy.mc.gz", 16),
    Workload("Turing-Machine-3-state.rle", 18, tiles=True),
    Workload("metacatacryst.mc", 28),
    Workload("unlimited-novelty.mc", 16, tiles=True),
    Workload("lidka-predecessor.rle", 16, tiles=True),
    Workload("soup", 16, tiles=True),
]


def _file(workload: Workload, scratch: Path) -> Path:
    if workload.name != "soup":
        for path in GOLLY_PATTERNS.parent.rglob(workload.name):
            return path
        raise ReportError(f"{workload.name} is not there; it comes with Golly")
    bits = random.Random(1)
    rows = "$\n".join(format(bits.getrandbits(512), "0512b") for _ in range(512))
    path = scratch / "soup-512.rle"
    path.write_text(f"x = 512, y = 512\n{rows.replace('0', 'b').replace('1', 'o')}!\n", "utf-8")
    return path


def _measure(workload: Workload, command: Path, scratch: Path) -> dict[str, list[float]]:
    path, n = _file(workload, scratch), 2**workload.log_generations

    def golly(step: int, *flags: str) -> tuple[float, str]:
        return timed(
            ["bgolly", *flags, "-a", "HashLife", "-M", MEGABYTES, "-m", n, "-i", step, path]
        )

    population = int(golly(n)[1].split()[-1].replace(",", ""))
    step = max((n, n // 16, n // 256), key=lambda step: golly(step, "-q", "-q")[0])

    def ours(algorithm: str) -> float:
        options = ["--algorithm", algorithm, "--memory", f"{MEGABYTES}M", "--threads", 1]
        speed, output = timed([command, "run", path, "-g", n, *options, "--stats"])
        if json.loads(output)["population"] != population:
            raise ReportError(f"{algorithm} failed, on {workload}: Golly has {population} cells")
        return speed

    names = ["hashlife", "automatic", *["tiles"] * workload.tiles]
    contenders: list[Contender] = [lambda: golly(step, "-q", "-q")[0]]
    contenders += [partial(ours, name) for name in names]
    return dict(zip(["Golly", *names], race(contenders, 3, 9, 5), strict=True))


def hashlife_table(workloads: Sequence[Workload], command: Path, scratch: Path) -> str:
    names = ["Golly", "hashlife", "automatic", "tiles"]
    rows, gains = [], []
    for workload in workloads:
        speeds = _measure(workload, command, scratch)
        seconds = [figure(1 / statistics.median(speeds[n])) if n in speeds else "" for n in names]
        gains.append(ratio(speeds["hashlife"], speeds["Golly"]))
        rows.append([workload.name, f"2^{workload.log_generations}", *seconds, figure(gains[-1])])
    rows.append(["Geometric mean", *[""] * 5, figure(math.prod(gains) ** (1 / len(gains)))])
    return markdown(["Pattern", "Generations", *names, "hashlife × Golly"], rows, 1)
