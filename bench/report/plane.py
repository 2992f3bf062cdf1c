"""The command on the plane beside Golly's QuickLife: whole processes, which read a file."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from headline import Figure
from race import race, ratio
from results import ReportError

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns/Life")


class Pattern(NamedTuple):
    name: str
    generations: int
    path: Path | None  # None is a soup of 1024².
    rule: str = "B3/S23"  # For a soup.

    def __str__(self) -> str:
        return f"plane/{self.name.replace('²', '').replace(' ', '-')}/{self.generations}"


def patterns() -> list[Pattern]:
    """Those that can be run here."""
    known = [
        Pattern("spacefiller", 10_000, GOLLY_PATTERNS / "Breeders/spacefiller.rle"),
        Pattern("lidka", 30_000, GOLLY_PATTERNS / "Methuselahs/lidka-predecessor.rle"),
        Pattern("breeder", 10_000, GOLLY_PATTERNS / "Breeders/breeder.lif"),
        Pattern("1024² soup", 5_000, None),
        Pattern("1024² tlife soup", 5_000, None, "B3/S2-i34q"),
    ]
    return [p for p in known if shutil.which("bgolly") and (p.path is None or p.path.exists())]


def timed(command: Sequence[object]) -> tuple[float, str]:
    """Runs a second, and the output."""
    start = time.perf_counter()
    output = subprocess.check_output(list(map(str, command)), text=True)
    return 1 / (time.perf_counter() - start), output


def measure_pattern(
    pattern: Pattern, commands: Sequence[Path], backends: list[str], scratch: Path, long: bool
) -> Iterator[Figure]:
    """`commands` is this build's, and perhaps the other's."""
    path, n = pattern.path or scratch / "soup.rle", pattern.generations
    if pattern.path is None:
        soup = timed([commands[0], "soup", "--size", "1024x1024", "--seed", 1])[1]
        path.write_text(re.sub(r"B3/S23:P\d+,\d+", pattern.rule, soup), encoding="utf-8")
    if pattern.rule != "B3/S23":
        commands = commands[:1]  # An older build may refuse it.
    golly = ["-a", "QuickLife", "-m", n, "-i", n, path]
    population = int(timed(["bgolly", *golly])[1].split()[-1].replace(",", ""))

    def ours(command: Path, backend: str) -> float:
        options = ["-g", n, "--backend", backend, "--threads", 1, "--stats"]
        speed, output = timed([command, "run", path, *options])
        if json.loads(output)["population"] != population:
            raise ReportError(f"{command} failed, on {pattern}: QuickLife has {population} cells")
        return speed

    contenders = [partial(ours, command, backend) for backend in backends for command in commands]
    quick_life, *speeds = race(
        [lambda: timed(["bgolly", "-q", "-q", *golly])[0], *contenders], 9 if long else 3, 15, 2
    )
    for index, backend in enumerate(backends):
        own, *other = speeds[index * len(commands) : (index + 1) * len(commands)]
        work = f"plane, {pattern.name}, {n:,} generations"
        against = ratio(own, other[0]) if other else None
        yield Figure(work, "× QuickLife", backend, "dead", ratio(own, quick_life), against)
