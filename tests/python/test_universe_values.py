"""A universe as a value: compared, copied and pickled."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
import reference
from reference import assert_same, random_cells

from simdlife import Universe

GLIDER = "bo$2bo$3o!"
B0_RULES = ["B0123478/S01234678", "B013/S2"]


def evolved(universe, generations, algorithm="automatic"):
    universe.evolve(generations, algorithm=algorithm)
    return universe


def blocks(levels, leaf="**$**$", **options):
    nodes = "".join(f"{level}{f' {level - 3}' * 4}\n" for level in range(4, 4 + levels))
    return Universe.parse(f"[M2]\n{leaf}\n{nodes}", **options)


def test_boards_are_equal_by_their_shape_and_cells():
    cells = random_cells((9, 70))
    board = Universe(cells)
    assert board == Universe(cells * 255, rule="HighLife", edge="wrap")
    assert board == Universe.parse(board.to_text()) == Universe.parse(board.to_text())
    assert evolved(Universe(cells), 3) == Universe(reference.evolve(cells, 3))
    assert board != Universe(cells[::-1]) and board != Universe(np.pad(cells, (0, 1)))
    assert board != Universe(cells, edge="infinite") and board != Universe([cells])
    assert Universe([cells, cells]) == Universe([cells * 255, cells * 255]) != Universe([cells])
    assert Universe([cells]) != Universe([1 - cells])
    assert board != "board"
    with pytest.raises(TypeError, match="unhashable"):
        hash(board)


def test_planes_are_equal_however_they_are_held():
    cells = np.tile(np.pad([[1, 1, 1]], 3), (40, 40))  # blinkers
    other = cells.copy()
    other[3, 3:6], other[4, 3:6] = 0, 1

    def forms(cells):
        plane = Universe(cells, edge="infinite")
        ran = [evolved(copy.copy(plane), 2, algorithm) for algorithm in ("tiles", "hashlife")]
        return [plane, *ran, pickle.loads(pickle.dumps(ran[0]))]

    assert all(a == b for a in forms(cells) for b in forms(cells))
    assert all(a != b for a in forms(cells) for b in forms(other))
    assert evolved(Universe.parse(GLIDER), 4) != Universe.parse(GLIDER)
    assert evolved(Universe.parse("o!"), 1) == Universe([[0]], edge="infinite")


def test_what_is_vast_is_compared_as_it_is_stored():
    assert evolved(blocks(40), 10**9) == blocks(40) != blocks(40, "**$*.*$.*$")
    huge = "x = 3, y = 3, rule = B3/S23:T2000000000,2000000000\n"
    assert Universe.parse(huge + GLIDER) == Universe.parse(huge + GLIDER)


def test_boards_on_the_disk_are_compared(tmp_path):
    cells = random_cells((2000, 2000))
    np.save(tmp_path / "board.npy", cells)
    large = Universe.read(tmp_path / "board.npy", memory_limit=2**18)
    assert large == Universe(cells) and large != Universe(cells[::-1])


@pytest.mark.parametrize("algorithm", ["automatic", "tiles", "hashlife"])
@pytest.mark.parametrize("limit", [2**18, 2**20])
def test_a_universe_at_its_memory_limit_unpickles(algorithm, limit):
    universe = Universe(random_cells((9, 9)), rule="B2/S", edge="infinite", memory_limit=limit)
    with pytest.raises(MemoryError):
        universe.evolve(10**6, algorithm=algorithm)
    twin = pickle.loads(pickle.dumps(universe))
    assert twin == universe and repr(twin) == repr(universe)
    assert_same(twin.to_array(), universe.to_array(universe.bounding_box))
    with pytest.raises((MemoryError, ValueError), match="limit"):
        twin.evolve(10**6, algorithm=algorithm)


class Labelled(Universe):
    __slots__ = ("__secret", "label", "unset")

    def __init__(self, label):
        super().__init__([[1, 1, 1]])
        self.label, self.__secret, self.notes, self.itself = label, 7, ["new"], self

    def secret(self):
        return self.__secret


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda universe: pickle.loads(pickle.dumps(universe))]
)
def test_a_subclass_keeps_its_attributes(twin_of):
    universe = Labelled("row")
    twin = twin_of(universe)
    assert (type(twin), twin.label, twin.secret(), twin.notes) == (Labelled, "row", 7, ["new"])
    assert (twin.notes is universe.notes) == (twin_of is copy.copy)
    assert twin.itself is (universe if twin_of is copy.copy else twin)
    assert not hasattr(twin, "unset")
    assert evolved(twin, 1) != universe


@pytest.mark.parametrize("rule", B0_RULES)
@pytest.mark.parametrize("generations", [0, 1, 2])
def test_pickles_under_b0_keep_the_cells_and_the_future(rule, generations):
    cells = random_cells((9, 13))
    torus = evolved(Universe(cells, rule=rule, edge="wrap"), generations)
    assert_same(torus.to_array(), reference.evolve(cells, generations, rule, "wrap"))
    parsed = [Universe.parse(GLIDER, rule=rule + grid) for grid in ("", ":T20,20", ":P20,20")]
    for universe in [torus, *(evolved(each, generations) for each in parsed)]:
        twin = pickle.loads(pickle.dumps(universe))
        for _ in range(3):
            assert evolved(twin, 1) == evolved(universe, 1)


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("pickles").glob("*.pickle")))
def test_what_version_0_1_pickled_still_loads(path):
    # Each has a universe, and what that version showed of it then and in three more generations.
    universe, area, seen = pickle.loads(path.read_bytes())
    for text, cells in seen:
        assert (repr(universe), np.packbits(universe.to_array(area)).tobytes()) == (text, cells)
        universe.evolve(1)


@pytest.mark.parametrize("rule", B0_RULES)
def test_a_b0_torus_equals_its_pattern_file_and_not_its_inverse(rule):
    cells = random_cells((9, 11))
    for generations in (0, 1):
        universe = Universe(cells, rule=rule, edge="wrap")
        universe.evolve(generations)
        again = Universe.parse(universe.to_text("rle"))
        assert again == universe
        assert again != Universe(1 - universe.to_array(), rule=rule, edge="wrap")


def test_a_live_colour_chooses_the_cells_of_a_picture():
    path = Path(__file__).parents[1] / "io/misread/dark-on-light.png"
    dark, light = Universe.read(path), Universe.read(path, live_colour="white")
    assert dark.population == 5
    assert_same(light.to_array(), 1 - dark.to_array())
