"""Signals, threads and child processes."""

import multiprocessing
import signal
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
import reference
from reference import assert_same, random_cells

import simdlife

FOR_EVER = 10**15


@contextmanager
def interrupted(handler=signal.default_int_handler, error=KeyboardInterrupt):
    previous = signal.signal(signal.SIGVTALRM, handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
    try:
        with pytest.raises(error) as caught:
            yield caught
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def run_python(code):
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)


@pytest.mark.parametrize("part", [np.s_[0], np.s_[:], np.s_[::2]])
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_leaves_a_whole_generation(part, threads):
    blinkers = np.zeros((4, 500, 500), np.uint8)[part]
    for row in (1, 2, 3):
        blinkers[..., row::5, 2::5] = 1
    phases = blinkers.copy(), reference.evolve(blinkers)
    with interrupted():
        simdlife.evolve(blinkers, FOR_EVER, threads=threads, out=blinkers, algorithm="dense")
    assert any(np.array_equal(blinkers, phase) for phase in phases)


@pytest.mark.parametrize("part", [np.s_[0], np.s_[:], np.s_[::2]])
@pytest.mark.parametrize(("dtype", "backend"), [("u1", None), ("i4", None), ("u1", "reference")])
def test_ctrl_c_says_which_generation_out_holds(part, dtype, backend):
    cells = random_cells((3, 100, 101), dtype=dtype)[part]
    start, options = cells.copy(), {"rule": "B2/S", "edge": "wrap"}
    with interrupted() as caught:
        simdlife.evolve(cells, FOR_EVER, out=cells, backend=backend, **options)
    assert str(caught.value) == f"out holds generation {caught.value.generation}"
    assert caught.value.generation > 0
    assert_same(cells, simdlife.evolve(start, caught.value.generation, **options))


def test_ctrl_c_says_the_generation_of_each_board():
    cells = random_cells((2, 100, 101))
    start, options = cells.copy(), {"rule": "B2/S", "edge": "wrap"}
    with interrupted() as caught:
        simdlife.evolve(cells, [3, FOR_EVER], out=cells, **options)
    assert caught.value.generation[0] == 3
    assert_same(cells, simdlife.evolve(start, caught.value.generation, **options))


@pytest.mark.parametrize(
    "call",
    [
        lambda: simdlife.evolve(np.ones((5000, 8, 8)), FOR_EVER),
        lambda: simdlife.trajectory(np.ones((2, 8, 8)), FOR_EVER, every=FOR_EVER),
        lambda: simdlife.populations(np.ones((4000, 4000), bool), 10**7),
        lambda: simdlife.census(FOR_EVER, threads=2),
        lambda: simdlife.lifespans(random_cells((2, 64, 64)), FOR_EVER, rule="B2/S", edge="wrap"),
        lambda: simdlife.Universe(random_cells((64, 64)), rule="B2/S", edge="wrap").settle(10**15),
        lambda: simdlife.Universe(random_cells((9, 9)), rule="B2/S", edge="infinite").settle(
            most_cells=10**15
        ),
    ],
)
def test_ctrl_c_stops_every_long_call(call):
    with interrupted():
        call()


def test_an_interrupted_universe_knows_its_generation():
    universe = simdlife.Universe.parse("bo$2bo$3o!")
    with interrupted():
        universe.evolve(FOR_EVER, algorithm="tiles")
    universe.evolve(-universe.generation % 4)
    assert universe.bounding_box == (universe.generation // 4, universe.generation // 4, 3, 3)
    with interrupted(lambda *_: universe.population, RuntimeError):
        universe.evolve(FOR_EVER, algorithm="tiles")


@pytest.mark.parametrize("edge", ["infinite", "wrap"])
def test_ctrl_c_stops_a_jump_or_a_search_for_the_period(edge):
    universe, twin = (
        simdlife.Universe(random_cells((64, 64)), rule="B2/S", edge=edge) for _ in "ab"
    )
    with interrupted():
        universe.evolve(FOR_EVER, algorithm="hashlife")
    twin.evolve(universe.generation, algorithm="tiles")
    assert twin.to_text("mc") == universe.to_text("mc")


def test_python_goes_on_and_exits_while_other_threads_compute():
    run_python(f"""
import simdlife, threading, time
cells = simdlife.soup((256, 256))
def steps(cells):
    while True:
        simdlife.step(cells)
for each in (cells, cells.astype(float)) * 3:
    threading.Thread(target=steps, args=(each,), daemon=True).start()
threading.Thread(target=simdlife.evolve, args=(cells, {FOR_EVER}), daemon=True).start()
time.sleep(0.1)
""")


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_pool_after_threads(method):
    cells = random_cells((1024, 1024))
    expected = simdlife.evolve(cells, 200, threads=2)
    with multiprocessing.get_context(method).Pool(1) as pool:
        result = pool.apply_async(simdlife.evolve, (cells, 200), {"threads": 2}).get(120)
    assert_same(result, expected)


def test_a_child_forked_during_a_run_gets_an_error():
    run_python(f"""
import os, signal, simdlife, threading, time
busy, idle = (simdlife.Universe.parse("bo$2bo$3o!") for _ in "ab")
run = lambda: busy.evolve({FOR_EVER}, algorithm="tiles")
threading.Thread(target=run, daemon=True).start()
start = time.process_time()
while time.process_time() < start + 0.1:
    time.sleep(0.01)
if os.fork() == 0:
    signal.alarm(20)
    idle.evolve(4)
    try:
        busy.population
    except RuntimeError as error:
        os._exit(0 if "forked" in str(error) else 1)
    os._exit(1)
assert os.wait()[1] == 0
""")
