"""Lifespans, objects, the census, and the options that frame a picture."""

import pickle
from collections import Counter

import numpy as np
import pytest
from reference import assert_same, random_cells

import simdlife
from simdlife import Universe

R_PENTOMINO = "b2o$2o$bo!"


def first_of_cycle(board, **how):
    seen = {}
    while (key := board.tobytes()) not in seen:
        seen[key] = len(seen)
        board = simdlife.step(board, **how)
    return seen[key]


def test_the_r_pentomino_settles():
    universe = Universe.parse(R_PENTOMINO)
    assert universe.settle(1000) is None
    assert (universe.generation, universe.objects()) == (1000, None)
    assert universe.settle() == universe.generation == 1103
    objects = list(universe.objects().items())
    assert objects[:4] == [("xs4_33", 8), ("xq4_153", 6), ("xp2_7", 4), ("xs6_696", 4)]
    assert objects[4:] == [("xs5_253", 1), ("xs6_356", 1), ("xs7_2596", 1)]


def test_an_explosion_stops_at_a_limit_that_can_be_raised():
    universe = Universe(simdlife.soup((16, 16)), rule="B34/S34", edge="infinite")
    with pytest.raises(MemoryError, match="limit of 1000 cells; a larger most_cells"):
        universe.settle(most_cells=1000)
    assert 1000 < universe.population < 3000
    with pytest.raises(MemoryError, match="most_cells"):
        universe.settle(10_000)
    assert 250_000 < universe.population < 1_000_000
    with pytest.raises(ValueError, match="most_cells"):
        universe.settle(most_cells=0)


def test_a_batch_settles_with_its_last_board():
    boards = random_cells((5, 7, 9))
    assert Universe(boards).settle() == max(first_of_cycle(board, edge="dead") for board in boards)


@pytest.mark.parametrize("edge", ["dead", "wrap"])
def test_lifespans_are_those_of_a_plain_search(edge):
    boards = random_cells((3, 2, 7, 9))
    before = boards.copy()
    expected = np.array([[first_of_cycle(board, edge=edge) for board in two] for two in boards])
    assert_same(simdlife.lifespans(boards, edge=edge), expected)
    assert_same(boards, before)
    assert_same(simdlife.lifespans(boards * 255, edge=edge), expected)
    assert_same(simdlife.lifespans(boards.astype(float)[::2], edge=edge), expected[::2])
    most = int(np.median(expected))
    cut = np.where(expected <= most, expected, -1)
    assert_same(simdlife.lifespans(boards, most, edge=edge), cut)
    assert simdlife.lifespans(boards[0, 0], edge=edge) == expected[0, 0]
    assert Universe(boards[0, 0], edge=edge).settle() == expected[0, 0]
    assert simdlife.lifespans(boards[:0]).shape == (0, 2)


def test_lifespans_take_a_rule_for_each_board():
    board, rules = random_cells((6, 6)), ["Life", "HighLife", "B/S"]
    found = simdlife.lifespans([board] * 3, rule=rules)
    assert found.tolist() == [first_of_cycle(board, rule=rule) for rule in rules]


def test_a_census_is_the_sum_of_its_soups():
    found = simdlife.census(10, seed=3, rule="B38/S23")
    assert (found.soups, found.unsettled, len(found.longest)) == (10, 0, 10)
    ashes = {}
    for seed, lifespan in found.longest.items():
        universe = Universe(simdlife.soup((16, 16), seed=seed), rule="B38/S23", edge="infinite")
        assert universe.settle() == lifespan
        ashes[seed] = Counter(universe.objects())
    assert found.counts == sum(ashes.values(), Counter())
    assert all(code in ashes[kind.seed] for code, kind in found.objects.items())


def test_a_census_describes_its_objects_and_pickles():
    found = simdlife.census(64)
    assert found.objects["xq4_153"][:3] == ("glider", 4, "c/4 diagonal")
    assert found.objects["xs4_33"][:3] == ("block", 1, None)
    assert found == simdlife.census(64, threads=1, backend="scalar") != simdlife.census(64, 1)
    assert pickle.loads(pickle.dumps(found)) == found
    assert len(simdlife.census(2, rule="B2/S").unsettled_seeds) == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simdlife.census(-1), "soups"),
        (lambda: simdlife.census(1, rule="nonsense"), "rule"),
        (lambda: simdlife.lifespans(np.eye(3), -1), "most"),
        (lambda: Universe(np.eye(3)).objects(), "plane"),
        (lambda: Universe.parse(R_PENTOMINO).to_text("apgcode"), "come round"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("window", (-4, -3, 8, 6), (0, 0, 0, 1)),
        ("window", simdlife.Rect(0, 0, 1, 1), (0, 0, 1)),
        ("margin", 0, -1),
        ("live_colour", "#FC0", "#12345"),
        ("dead_colour", 0xFFFFFF, 2**24),
        ("frame_rate", 12.5, 0),
    ],
)
def test_picture_options_are_checked(tmp_path, name, good, bad):
    universe = Universe.parse(R_PENTOMINO)
    with pytest.raises(ValueError, match=name.split("_")[-1]):
        universe.record(tmp_path / "a.gif", 2, **{name: bad})
    assert universe.generation == 0 and not list(tmp_path.iterdir())
    universe.record(tmp_path / "a.gif", 2, **{name: good})
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF")
