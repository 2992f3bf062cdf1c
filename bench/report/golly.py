"""The command on the plane beside Golly: whole processes, which read a file, on one thread."""

from __future__ import annotations

import json
import re
import shutil
import statistics
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from race import race, ratio, timed
from results import ReportError
from table import duration, figure, markdown

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
MEGABYTES = 2000


class Pattern(NamedTuple):
    name: str  # One of Golly's files, or soup-SIDE.
    generations: int
    rule: str = "B3/S23"  # For a soup.

    def __str__(self) -> str:
        return f"{self.name.split('.')[0]}/{self.generations}"


PATTERNS = {
    "QuickLife": [
        Pattern("spacefiller.rle", 5_000),
        Pattern("breeder.lif", 5_000),
        Pattern("lidka-predecessor.rle", 30_000),
        Pattern("soup-1024", 5_000),
        Pattern("soup-1024-tlife", 5_000, rule="B3/S2-i34q"),
    ],
    "HashLife": [
        Pattern("Cordership-gun-p784.rle", 2**30),
        Pattern("LWSS-breeder.rle", 2**30),
        Pattern("metapixel-galaxy.mc.gz", 2**16),
        Pattern("Turing-Machine-3-state.rle", 2**18),
        Pattern("metacatacryst.mc", 2**28),
        Pattern("unlimited-novelty.mc", 2**15),
        Pattern("lidka-predecessor.rle", 2**16),
        Pattern("soup-512", 2**16),
    ],
}


def bgolly() -> str:
    if found := shutil.which("bgolly"):
        return found
    raise ReportError("bgolly is not installed; it comes with Golly")


def write_soup(command: Path, side: int, rule: str, path: Path) -> None:
    """As RLE, on the plane."""
    soup = timed([command, "soup", "--size", f"{side}x{side}", "--seed", 1])[1]
    path.write_text(re.sub(r"B3/S23:P\d+,\d+", rule, soup), encoding="utf-8")


def _file(pattern: Pattern, command: Path, scratch: Path) -> Path:
    if pattern.name.startswith("soup-"):
        write_soup(command, int(pattern.name.split("-")[1]), pattern.rule, scratch / "soup.rle")
        return scratch / "soup.rle"
    for path in GOLLY_PATTERNS.rglob(pattern.name):
        return path
    raise ReportError(f"{pattern.name} is not in {GOLLY_PATTERNS}; it comes with Golly")


def golly_table(
    algorithm: str,
    patterns: Sequence[Pattern],
    commands: Sequence[Path],
    backends: list[str],
    scratch: Path,
    long: bool,
) -> str:
    """`commands` is this build's, and perhaps the other's."""

    def row(pattern: Pattern) -> list[str]:
        path, n = _file(pattern, commands[0], scratch), pattern.generations
        golly = ["-a", algorithm, "-M", MEGABYTES, "-m", n, "-i", n, path]
        population = int(timed([bgolly(), *golly])[1].split()[-1].replace(",", ""))

        def ours(command: Path, backend: str) -> float:
            options = ["--backend", backend, "--memory", f"{MEGABYTES}M", "--threads", 1]
            speed, output = timed([command, "run", path, "-g", n, *options, "--stats"])
            if json.loads(output)["population"] != population:
                raise ReportError(f"{command} failed, on {pattern}: Golly has {population} cells")
            return speed

        contenders = [partial(ours, c, backend) for backend in backends for c in commands]
        theirs, *speeds = race(
            [lambda: timed([bgolly(), "-q", "-q", *golly])[0], *contenders], 9 if long else 3, 15, 1
        )
        cells = [pattern.name, f"{n:,}", duration(1 / statistics.median(theirs))]
        for index in range(0, len(speeds), len(commands)):
            own, *other = speeds[index : index + len(commands)]
            cells += [duration(1 / statistics.median(own)), figure(ratio(own, theirs))]
            cells.append(figure(ratio(own, other[0])) if other else "")
        return cells

    ours = [title for name in backends for title in (name, f"× {algorithm}", "× the other build")]
    return markdown(["Pattern", "Generations", algorithm, *ours], [row(p) for p in patterns], 1)
