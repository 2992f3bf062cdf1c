"""Contenders in turn, so that a busy spell of the machine falls on all alike."""

from __future__ import annotations

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence

Contender = Callable[[], float]
"""Takes one sample, and returns its speed."""


def race(
    contenders: Sequence[Contender], least: int, most: int, seconds: float
) -> list[list[float]]:
    """Each one's speeds, a round at a time. Every other round runs backwards."""
    speeds: list[list[float]] = [[] for _ in contenders]
    end = time.monotonic() + seconds
    for turn in range(most):
        if turn >= least and time.monotonic() > end:
            break
        for contender, samples in list(zip(contenders, speeds))[:: -1 if turn % 2 else 1]:
            samples.append(contender())
    return speeds


def ratio(speeds: Sequence[float], others: Sequence[float]) -> float:
    """The median of the rounds' ratios."""
    return statistics.median(a / b for a, b in zip(speeds, others, strict=True))


def timed(command: Sequence[object]) -> tuple[float, str]:
    """A whole process: its runs a second, and its output."""
    start = time.perf_counter()
    output = subprocess.check_output(list(map(str, command)), text=True)
    return 1 / (time.perf_counter() - start), output
