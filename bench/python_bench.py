"""Times the Python package beside C++, NumPy, Numba and JAX, on one core.

Contenders take turns, and a ratio is the median of the turns' ratios. No speed is reported for a
wrong result.
"""

import argparse
import os
import subprocess
import time
import timeit
from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

import simdlife

Cells = NDArray[np.uint8]
Sampler = Callable[[], float]  # Returns the seconds that one call takes.


def timed(call: Callable[[], object]) -> Sampler:
    return lambda: timeit.timeit(call, number=1)


def race(title: str, updates: int, turns: int, contenders: dict[str, Sampler]) -> None:
    """Prints each contender's speed, and the first one's as a multiple of it."""
    samples = [[sample() for sample in contenders.values()] for _ in range(turns)]
    print(title)
    for index, name in enumerate(contenders):
        seconds = median(turn[index] for turn in samples)
        ratio = median(turn[index] / turn[0] for turn in samples)
        print(
            f"  {name:24}{seconds * 1e6:14,.2f} µs{updates / seconds / 1e9:10.2f} Gcell/s", end=""
        )
        print(f"   the first has {ratio:.2f} × its speed" if index else "", flush=True)


def check(name: str, cells: Any, expected: Cells) -> None:
    if not np.array_equal(cells, expected):
        raise SystemExit(f"{name} gave a wrong result")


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


def bench_step(program: str) -> None:
    """The worker times the same call in C++; see worker.cpp."""
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True, bufsize=1) as worker:
        assert worker.stdin and worker.stdout
        requests, answers = worker.stdin, worker.stdout
        print(answers.readline().strip())
        answers.readline()

        def compare(side: int, calls: int) -> None:
            def in_cpp() -> float:
                print("step", side, side, "1 1 B3/S23 automatic dead 1", file=requests)
                return side * side / float(answers.readline().split()[0])

            def in_python(statement: str, a: Cells) -> Sampler:
                timer = timeit.Timer(statement, globals={"step": simdlife.step, "a": a})
                return lambda: timer.repeat(2, calls)[1] / calls  # The first warms the caches.

            cells = simdlife.soup((side, side), seed=1)
            expected = with_numpy(cells, 1)
            check("step", simdlife.step(cells, out=cells), expected)
            shifted = simdlife.soup((1, cells.size + 16))[0, 16:].reshape(cells.shape)
            contenders = {
                "step(a, out=a)": in_python("step(a, out=a)", cells),
                "C++": in_cpp,
                "16 bytes off a line": in_python("step(a, out=a)", shifted),
                "step(a)": in_python("step(a)", cells),
            }
            race(f"step, {side}²", side * side, 101, contenders)

        compare(1024, calls=50)
        compare(8, calls=5000)


def bench_evolve() -> None:
    start, generations = simdlife.soup((512, 512)), 1000
    ways = {
        "simdlife": simdlife.evolve,
        "NumPy, plain": with_plain_numpy,
        "NumPy, tuned": with_numpy,
        "Numba": with_numba(),
        "JAX": with_jax(),
    }
    expected = with_numpy(start, generations)
    for name, way in ways.items():
        check(name, way(start, generations), expected)
    contenders = {name: timed(lambda w=way: w(start, generations)) for name, way in ways.items()}
    race("evolve, 512², 1,000 generations", start.size * generations, 9, contenders)


def bench_trajectory() -> None:
    boards = simdlife.soup((10_000, 32, 32))
    frames = simdlife.trajectory(boards, 99)
    check("trajectory", frames[-1, -1], with_numpy(boards[-1], 99))
    contenders = {
        "trajectory(out=frames)": timed(lambda: simdlife.trajectory(boards, 99, out=frames)),
        "frames.fill(1)": timed(lambda: frames.fill(1)),
    }
    race("10,000 of 32², 100 frames", frames.size, 7, contenders)
    contenders = {
        "trajectory()": timed(lambda: simdlife.trajectory(boards, 99)),
        "np.ones()": timed(lambda: np.ones_like(frames)),
    }
    race("the same, into new memory", frames.size, 5, contenders)


def bench_sweep() -> None:
    counts = ["".join(str(n) for n in range(9) if mask >> n & 1) for mask in range(512)]
    rules = [f"B{birth}/S{survival}" for birth in counts for survival in counts]
    soup = simdlife.soup((64, 64))
    soups = np.broadcast_to(soup, (len(rules), 64, 64))
    expected = with_numpy(soup, 256)

    def sweep(rule: str | list[str]) -> float:
        begun = time.perf_counter()
        boards = simdlife.evolve(soups, 256, rule=rule)
        seconds = time.perf_counter() - begun
        check("the sweep", boards[rules.index("B3/S23")], expected)
        return seconds

    contenders = {"a rule each": lambda: sweep(rules), "Conway's": lambda: sweep("B3/S23")}
    race("262,144 of 64², 256 generations", soups.size * 256, 3, contenders)


def main() -> None:
    parts = {
        "step": lambda: bench_step(arguments.worker),
        "evolve": bench_evolve,
        "trajectory": bench_trajectory,
        "sweep": bench_sweep,
    }
    parser = argparse.ArgumentParser(prog="./dev bench python", description=__doc__)
    parser.add_argument("--worker", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=list(parts))
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for name in [arguments.only] if arguments.only else parts:
        parts[name]()


if __name__ == "__main__":
    main()
