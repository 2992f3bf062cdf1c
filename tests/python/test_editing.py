"""Patterns as values, held to Python's sets."""

import operator

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import assert_same, evolve, random_cells

import simdlife
from simdlife import Universe

near = st.integers(-20, 20)
patterns = st.sets(st.tuples(near, near), max_size=60)
homes = st.sampled_from(["tiles", "hashlife", "board"])


def made(cells, home, rule="B3/S23"):
    universe = Universe.from_cells(cells, rule=rule)
    if home == "board":
        universe = Universe.parse("!", format="rle", rule=rule, shape=(101, 101)) | universe
    universe.rule = "B/S012345678"  # A generation in which nothing changes brings the cells there.
    universe.evolve(1, algorithm="automatic" if home == "board" else home)
    universe.rule = rule
    return universe


def set_of(universe):
    return set(map(tuple, universe.cells().tolist()))


@given(patterns, patterns, homes, homes, near, near)
@settings(max_examples=60)
def test_operations_are_those_of_sets(a, b, home, other_home, dx, dy):
    u, v = made(a, home), made(b, other_home)
    for operation in (operator.or_, operator.and_, operator.sub, operator.xor):
        result = operation(u, v)
        assert set_of(result) == operation(a, b)
        assert (result.grid, result.generation) == (u.grid, 1)
    assert set_of(u.moved(dx, dy)) == {(x + dx, y + dy) for x, y in a}
    assert set_of(u.rotated(1)) == {(-y, x) for x, y in a}
    assert set_of(u.flipped("y")) == {(x, -y) for x, y in a}
    assert set_of(u.cropped((dx, dy, 9, 17))) == {
        (x, y) for x, y in a if 0 <= x - dx < 9 and 0 <= y - dy < 17
    }
    assert u.cells().tolist() == [[x, y] for y, x in sorted((y, x) for x, y in a)]
    assert u[dx, dy] == ((dx, dy) in a)
    u[dx, dy] = 1 - u[dx, dy]
    assert set_of(u) == a ^ {(dx, dy)}


@given(patterns, homes, st.sampled_from(["B2/S1", "B2-a/S12", "B3/S23"]), st.integers(-5, 5))
@settings(max_examples=30)
def test_turning_commutes_with_evolving(cells, home, rule, turns):
    first = made({(x // 3, y // 3) for x, y in cells}, home, rule)
    second = first.rotated(turns).flipped("x")
    first.evolve(12)
    second.evolve(12)
    assert first.rotated(turns).flipped("x") == second


def test_a_far_gun_takes_an_eater():
    gun = Universe.named("Gosper's gun")
    gun.evolve(10**12)
    eater = Universe.named("eater").moved(-50, 0)
    both = gun | eater
    assert both.population == gun.population + 7 and both - gun == eater
    assert both.rotated(1).moved(3, 5).moved(-3, -5).rotated(3) == both


def test_what_cannot_be_is_refused():
    board = Universe(np.eye(3))
    with pytest.raises(ValueError, match="outside the 3x3 board"):
        board.moved(1, 0)
    with pytest.raises(ValueError, match="outside"):
        board[3, 0] = 1
    with pytest.raises(ValueError, match="outside the strip"):
        Universe([[1]], rule="Life:T0,4")[0, 9] = 1
    with pytest.raises(ValueError, match="different rules"):
        board | Universe(np.eye(3), rule="B36/S23")
    odd, even = (Universe.named("block", rule="B01/S") for _ in "ab")
    odd.evolve(1)
    with pytest.raises(ValueError, match="background"):
        odd | even
    with pytest.raises(ValueError, match="the nearest are 'beehive'"):
        Universe.named("behive")


def test_objects_have_names_places_and_heat():
    for name, heat in [("block", 0), ("blinker", 4), ("pulsar", 128 / 3), ("LWSS", 11)]:
        assert Universe.named(name).identify().heat == pytest.approx(heat)
    parts = (Universe.named("block") | Universe.named("tub").moved(9, 9)).parts()
    assert [(part.name, *part.cells.min(axis=0)) for part in parts] == [
        ("block", 0, 0),
        ("tub", 9, 9),
    ]
    assert Universe.named("acorn").identify() is None
    assert Universe.named("xs4_33").identify() in parts


def test_searches():
    seeds = simdlife.soup((4, 8, 8), density=[0, 0.3, 0.5, 1], seed=3)
    assert_same(seeds[2], simdlife.soup((4, 8, 8), seed=3)[2])
    assert seeds[0].sum() == 0 and seeds[3].all()
    expected = [Universe(seed, edge="infinite").settle() for seed in seeds]
    assert_same(simdlife.lifespans(seeds, edge="infinite", threads=2), expected)
    seed, lifespan = next(iter(simdlife.census(20, symmetry="D2_+1").longest.items()))
    assert Universe(simdlife.symmetric_soup("D2_+1", seed), edge="infinite").settle() == lifespan


def test_the_exercise():
    cells = random_cells((9, 13))
    assert_same(simdlife.mark(cells), cells + 2 * evolve(cells))
    assert_same(simdlife.shift(simdlife.mark(cells.astype(bool))), evolve(cells))
    rows = cells.tolist()
    simdlife.game_of_life(rows, edge="wrap")
    assert_same(rows, evolve(cells, edge="wrap"))
