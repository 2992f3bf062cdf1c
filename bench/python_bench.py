"""Times the Python package beside C++, NumPy, Numba and JAX, on one core.

`./dev bench python` runs it, with the package and report/ on its path. No speed is reported for a
wrong result.
"""

import argparse
import os
import platform
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from cells import Cell, Size, matching
from numpy.typing import NDArray
from race import Contender, race, ratio
from results import ReportError
from table import duration, figure, markdown
from worker import Worker

import simdlife

Cells = NDArray[np.uint8]
Rows = Iterator[list[str]]


def timed(call: Callable[[], object]) -> Contender:
    return lambda: 1 / timeit.timeit(call, number=1)


def compare(work: str, turns: int, contenders: dict[str, Contender]) -> Rows:
    """Each contender's time, and the first one's speed as a multiple of its."""
    speeds = race(list(contenders.values()), turns, turns, 0)
    for index, (name, own) in enumerate(zip(contenders, speeds)):
        by = figure(ratio(speeds[0], own)) if index else ""
        yield ["" if index else work, name, duration(1 / median(own)), by]


def check(name: str, cells: Any, expected: Cells) -> None:
    if not np.array_equal(cells, expected):
        raise ReportError(f"{name} gave a wrong result")


def with_plain_numpy(cells: Cells, generations: int) -> Cells:
    """Sums rows, then columns, in uint8."""
    padded = np.pad(cells, 1)
    cells = padded[1:-1, 1:-1]
    for _ in range(generations):
        rows = padded[:-2] + padded[1:-1] + padded[2:]
        count = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - cells
        cells[...] = (count | cells) == 3
    return cells


def with_numpy(start: Cells, generations: int) -> Cells:
    """The same on flat views, with no allocation in the loop."""
    padded = np.pad(start, 1)
    width, flat = padded.shape[1], padded.ravel()
    cells = flat[width + 1 : -width - 1]
    rows, count = np.empty(flat.size - 2 * width, np.uint8), np.empty_like(cells)
    for _ in range(generations):
        np.add(flat[: -2 * width], flat[2 * width :], out=rows)
        rows += flat[width:-width]
        np.add(rows[:-2], rows[2:], out=count)
        count += rows[1:-1]
        count -= cells
        count |= cells
        np.equal(count, 3, out=cells.view(bool))
        padded[:, 0] = padded[:, -1] = 0
    return padded[1:-1, 1:-1]


def with_numba() -> Callable[[Cells, int], Cells]:
    import numba

    @numba.njit
    def advance(old: Cells, new: Cells) -> None:
        for r in range(old.shape[0] - 2):
            above, row, below, result = old[r], old[r + 1], old[r + 2], new[r + 1]
            for c in range(old.shape[1] - 2):
                count = above[c] + above[c + 1] + above[c + 2] + row[c] + row[c + 2]
                count += below[c] + below[c + 1] + below[c + 2]
                result[c + 1] = np.uint8(count | row[c + 1]) == np.uint8(3)

    def evolve(start: Cells, generations: int) -> Cells:
        old, new = np.pad(start, 1), np.pad(start, 1)
        for _ in range(generations):
            advance(old, new)
            old, new = new, old
        return old[1:-1, 1:-1]

    return evolve


def with_jax() -> Callable[[Cells, int], Cells]:
    import jax

    def advance(_: int, cells: jax.Array) -> jax.Array:
        padded = jax.numpy.pad(cells, 1)
        rows = padded[:-2] + padded[1:-1] + padded[2:]
        count = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - cells
        return ((count | cells) == 3).astype(np.uint8)

    run = jax.jit(lambda cells, n: jax.lax.fori_loop(0, n, advance, cells), static_argnums=1)
    return lambda start, generations: np.asarray(run(start, generations))


def bench_step(program: Path, side: int, calls: int) -> Rows:
    def in_python(statement: str, a: Cells) -> Contender:
        timer = timeit.Timer(statement, globals={"step": simdlife.step, "a": a})
        return lambda: calls / timer.repeat(2, calls)[1]  # The first warms the caches.

    cells = simdlife.soup((side, side), seed=1)
    expected = with_numpy(cells, 1)
    check("step", simdlife.step(cells, out=cells), expected)
    shifted = simdlife.soup((1, cells.size + 16))[0, 16:].reshape(cells.shape)
    with closing(Worker(program, {})) as worker:
        contenders = {
            "`step(a, out=a)`": in_python("step(a, out=a)", cells),
            "C++": lambda: worker.time(Cell("step", Size(side, side), 1)) / cells.size,
            "16 bytes off a cache line": in_python("step(a, out=a)", shifted),
            "`step(a)`": in_python("step(a)", cells),
        }
        yield from compare(f"{side}², 1 generation", 51, contenders)


def bench_evolve() -> Rows:
    start, generations = simdlife.soup((512, 512)), 1000
    ways = {
        "`evolve`": partial(simdlife.evolve, algorithm="dense"),
        "NumPy, plain": with_plain_numpy,
        "NumPy, tuned": with_numpy,
        "Numba": with_numba(),
        "JAX": with_jax(),
    }
    expected = with_numpy(start, generations)
    for name, way in ways.items():
        check(name, way(start, generations), expected)
    contenders = {name: timed(lambda w=way: w(start, generations)) for name, way in ways.items()}
    yield from compare("512², 1,000 generations", 7, contenders)


def bench_trajectory() -> Rows:
    boards = simdlife.soup((10_000, 32, 32))
    frames = simdlife.trajectory(boards, 99)
    check("trajectory", frames[-1, -1], with_numpy(boards[-1], 99))
    contenders = {
        "`trajectory` into `out`": timed(lambda: simdlife.trajectory(boards, 99, out=frames)),
        "`out.fill(1)`": timed(lambda: frames.fill(1)),
    }
    yield from compare("10,000 of 32², 100 frames", 5, contenders)
    contenders = {
        "`trajectory`": timed(lambda: simdlife.trajectory(boards, 99)),
        "`np.ones`": timed(lambda: np.ones_like(frames)),
    }
    yield from compare("The same, into new memory", 3, contenders)


def bench_sweep() -> Rows:
    counts = ["".join(str(n) for n in range(9) if mask >> n & 1) for mask in range(512)]
    rules = [f"B{birth}/S{survival}" for birth in counts for survival in counts]
    soup = simdlife.soup((64, 64))
    soups = np.broadcast_to(soup, (len(rules), 64, 64))
    expected = with_numpy(soup, 64)

    def sweep(rule: str | list[str]) -> float:
        begun = time.perf_counter()
        boards = simdlife.evolve(soups, 64, rule=rule)
        seconds = time.perf_counter() - begun
        check("the sweep", boards[rules.index("B3/S23")], expected)
        return 1 / seconds

    contenders = {
        "`evolve`, a rule each": lambda: sweep(rules),
        "Conway's": lambda: sweep("B3/S23"),
    }
    yield from compare("262,144 of 64², 64 generations", 3, contenders)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worker", type=Path)
    parser.add_argument("--filter")
    arguments = parser.parse_args()
    parts = {
        "step/1024": bench_step(arguments.worker, 1024, calls=50),
        "step/8": bench_step(arguments.worker, 8, calls=5000),
        "evolve": bench_evolve(),
        "trajectory": bench_trajectory(),
        "sweep": bench_sweep(),
    }
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    try:
        rows = [row for name in matching(parts, arguments.filter) for row in parts[name]]
    except ReportError as error:
        raise SystemExit(str(error)) from error
    print(f"Python {platform.python_version()}, NumPy {np.__version__}.\n")
    print(markdown(["Work", "Contender", "Takes", "The first's speed × its"], rows, 2), end="")


if __name__ == "__main__":
    main()
