"""The census beside apgsearch's published rate, which Golly's breeder scales to this machine."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from headline import Figure
from plane import GOLLY_PATTERNS, timed
from race import race, ratio
from results import ReportError

BREEDER = GOLLY_PATTERNS / "Breeders/breeder.lif"
SOUPS = 40_000
# apgluxe 5.2 runs at most 6,300 soups a second on a Zen 3 core, where the breeder takes 4 seconds.
APGSEARCH_SOUPS_A_BREEDER = 6300 * 4


def census_rows() -> list[str]:
    """Its name, if it can be run here."""
    return ["census"] if shutil.which("bgolly") and BREEDER.exists() else []


def measure_census(command: Path, backends: list[str], long: bool) -> Iterator[Figure]:
    def apgsearch() -> float:
        golly = ["bgolly", "-q", "-q", "-a", "QuickLife", "-m", 10_000, "-i", 10_000, BREEDER]
        return APGSEARCH_SOUPS_A_BREEDER * timed(golly)[0]

    results: set[str] = set()

    def ours(backend: str, threads: int) -> float:
        options = ["--backend", backend, "--threads", threads, "--json"]
        speed, output = timed([command, "census", "--soups", SOUPS, *options])
        results.add(output)
        if len(results) != 1 or json.loads(output)["soups"] != SOUPS:
            raise ReportError(f"the census differs on {backend} with {threads} threads")
        return SOUPS * speed

    contenders = [partial(ours, backend, threads) for backend in backends for threads in (1, 2)]
    rounds = 9 if long else 5
    theirs, *speeds = race([apgsearch, *contenders], rounds, rounds, 0)
    for backend, one, two in zip(backends, speeds[::2], speeds[1::2], strict=True):
        yield Figure("census", "× apgsearch", backend, "dead", ratio(one, theirs), None)
        yield Figure("census, two threads", "× one thread", backend, "dead", ratio(two, one), None)
