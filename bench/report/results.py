"""A run of the benchmarks, as read from Google Benchmark's JSON. See suite.hpp for the names."""

from __future__ import annotations

import json
import math
import statistics
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class ReportError(Exception):
    """Bad input or a failed benchmark; the message names the cause."""


def fastest_fifth(speeds: list[float]) -> float:
    """Their mean. Other work on the machine only ever slows a repetition."""
    return statistics.fmean(sorted(speeds)[-math.ceil(len(speeds) / 5) :])


class Name(NamedTuple):
    workload: str
    board: str
    contender: str

    @staticmethod
    def parse(text: str) -> Name:
        """Drops what Google Benchmark appends, such as /repeats:9."""
        return Name(*text.split("/")[:3])

    def __str__(self) -> str:
        return "/".join(self)

    @property
    def is_yardstick(self) -> bool:
        """Are others held against it?"""
        return self.contender in ("baseline", "limit") or self.workload == "logic"


@dataclass
class Result:
    limit: Name | None
    cells: float  # Of one call.
    speeds: list[float] = field(default_factory=list)

    @property
    def median(self) -> float:
        return statistics.median(self.speeds)

    @property
    def speed(self) -> float:
        return fastest_fifth(self.speeds)

    @property
    def spread(self) -> float:
        """Half the distance between the quartiles, as a share of the median."""
        if len(self.speeds) < 2:
            return 0.0
        low, _, high = statistics.quantiles(self.speeds, n=4)
        return (high - low) / 2 / self.median


@dataclass
class Run:
    machine: str
    results: dict[Name, Result]

    def workloads(self) -> list[str]:
        return list(dict.fromkeys(name.workload for name in self.results))

    def ratio(self, name: Name, other: Name | None) -> float | None:
        if other is None or other == name or other not in self.results:
            return None
        return self.results[name].speed / self.results[other].speed


def _parse(data: Any) -> Run:
    results: dict[Name, Result] = {}
    # Interleaved benchmarks end in any order; the index is the order in which they were added.
    for entry in sorted(data["benchmarks"], key=lambda entry: int(entry["family_index"])):
        name = Name.parse(entry["name"])
        if entry.get("error_occurred"):
            raise ReportError(f"{name} failed: {entry['error_message']}")
        if entry["run_type"] == "iteration":
            speed = float(entry["cells"])
            if not 0 < speed < math.inf:
                raise ValueError(f"{name} has a speed of {speed}")
            limit = Name.parse(entry["label"]) if entry.get("label") else None
            cells = speed * float(entry["real_time"]) / 1e9
            results.setdefault(name, Result(limit, cells)).speeds.append(speed)
    if not results:
        raise ValueError("it has no measurements")
    context = data["context"]
    return Run(f"{context['cpu']}, {context['compiler']}, {context['tuning']} tuning", results)


def load(path: Path) -> Run:
    try:
        return _parse(json.loads(path.read_text(encoding="utf-8")))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise ReportError(f"{path} is not a result of ./dev bench: {cause}") from error
