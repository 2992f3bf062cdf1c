"""The census in soups a second: the whole process."""

from __future__ import annotations

import json
import statistics
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from race import race, ratio, timed
from results import ReportError
from table import figure, markdown


def census_table(commands: Sequence[Path], backends: list[str], long: bool) -> str:
    """`commands` is this build's, and perhaps the other's."""
    soups, rounds = (40_000, 9) if long else (10_000, 3)
    outputs: dict[Path, str] = {}

    def census(command: Path, backend: str, threads: int) -> float:
        options = ["--backend", backend, "--threads", threads, "--json"]
        speed, output = timed([command, "census", "--soups", soups, *options])
        if outputs.setdefault(command, output) != output or json.loads(output)["soups"] != soups:
            raise ReportError(f"{command}'s census differs on {backend} with {threads} threads")
        return soups * speed

    rows = []
    for backend in backends:
        contenders = [partial(census, commands[0], backend, 2)]
        contenders += [partial(census, command, backend, 1) for command in commands]
        two, one, *other = race(contenders, rounds, rounds, 0)
        speeds = [f"{statistics.median(speed):,.0f}" for speed in (one, two)]
        against = figure(ratio(one, other[0])) if other else ""
        rows.append([backend, f"{soups:,}", *speeds, figure(ratio(two, one)), against])
    header = ["Back end", "Soups", "Soups a second", "On two threads", "× one thread"]
    return markdown([*header, "One thread × the other build"], rows, 1)
