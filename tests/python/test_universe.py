import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import reference
from reference import assert_same, random_cells

from simdlife import Universe

GLIDER = "#N Glider\n#O Guy\n#C It moves.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


@pytest.mark.parametrize("edge", ["dead", "wrap"])
@pytest.mark.parametrize("shape", [(11, 70), (3, 5, 9)])
def test_an_array_is_a_board(shape, edge):
    cells = random_cells(shape)
    universe = Universe(cells * 255, rule="HighLife", edge=edge)
    assert_same(universe.to_array(), cells)
    universe.evolve(7)
    expected = reference.evolve(cells, 7, "B36/S23", edge)
    assert_same(universe.to_array(), expected)
    assert (universe.generation, universe.population) == (7, expected.sum())
    assert (universe.rule, universe.edge) == ("B36/S23", edge)


def test_a_pattern_is_on_the_plane():
    universe = Universe.parse(GLIDER)
    start = universe.to_array()
    universe.evolve(4000)
    assert universe.bounding_box == (1000, 1000, 3, 3)
    assert_same(universe.to_array(), start)
    assert_same(universe.to_array((999, 1000, 4, 5)), np.pad(start, [(0, 2), (1, 0)]))
    assert Universe.parse("!").bounding_box is None


def test_arguments_override_the_file():
    universe = Universe.parse(GLIDER, rule="B36/S23:T8,6")
    assert (universe.rule, universe.edge, universe.to_array().shape) == ("B36/S23", "wrap", (6, 8))
    universe = Universe.parse(universe.to_text(), edge="infinite")
    assert (universe.edge, universe.to_array().shape) == ("infinite", (3, 3))


@pytest.mark.parametrize(
    "extension", ["rle", "mc", "mc.gz", "cells", "lif", "json", "csv", "pbm", "npy"]
)
def test_files_go_round(tmp_path, extension):
    glider = Universe.parse(GLIDER)
    glider.write(tmp_path / f"glider.{extension}")
    assert_same(Universe.read(tmp_path / f"glider.{extension}").to_array(), glider.to_array())


@pytest.mark.parametrize("rule", ["B03/S23", "B0123478/S01234678"])
def test_the_array_of_a_pattern_under_b0_is_literal(rule):
    pattern = Universe.parse(GLIDER, rule=rule + ":T8,6")
    board = Universe(pattern.to_array(), rule=rule, edge="wrap")
    for each in (pattern, board):
        each.evolve(3)
    assert pattern.population + board.population == 8 * 6
    assert_same(pattern.to_array(), board.to_array())
    assert_same(pattern.to_array((-4, -3, 8, 6)), board.to_array())
    with pytest.raises(ValueError, match="B0"):
        Universe.parse(GLIDER, rule=rule + ":P8,6").to_array()


def test_pictures(tmp_path):
    universe = Universe.parse(GLIDER)
    assert universe._repr_png_().startswith(b"\x89PNG")
    assert Universe(np.ones((2, 3, 3)))._repr_png_() is None
    for scale, side in [(5, 15), (1 / 3, 1)]:
        universe.write(tmp_path / "glider.png", scale=scale, margin=0)
        assert int.from_bytes((tmp_path / "glider.png").read_bytes()[16:20], "big") == side
    universe.record(tmp_path / "glider.gif", 8, scale=2, margin=0)
    assert (tmp_path / "glider.gif").read_bytes()[:8] == b"GIF89a\x0a\x00"
    assert universe.generation == 8


@pytest.mark.parametrize(
    "make",
    [
        lambda: Universe.parse(GLIDER),
        lambda: Universe.parse(GLIDER, shape=(9, 13), edge="wrap"),
        lambda: Universe(random_cells((9, 13)), rule="B0/S8", edge="wrap"),
        lambda: Universe.parse(GLIDER, rule="B03/S23:T9,8"),
        lambda: Universe(random_cells((9, 13)), edge="infinite"),
        lambda: Universe(random_cells((2, 9, 13)), edge="wrap"),
    ],
)
@pytest.mark.parametrize("generations", [0, 5])
def test_pickling_keeps_everything(make, generations):
    universe = make()
    universe.evolve(generations)
    twin = pickle.loads(pickle.dumps(universe))
    for each in (universe, twin):
        each.evolve(30)
    assert (repr(twin), twin.bounding_box) == (repr(universe), universe.bounding_box)
    assert_same(twin.to_array(), universe.to_array())
    if twin.to_array().ndim == 2:
        assert twin.to_text() == universe.to_text()


def test_the_algorithm_is_chosen_and_told():
    universe = Universe.parse(GLIDER)
    assert universe.algorithm is None
    for algorithm in ["hashlife", "tiles"]:
        universe.evolve(4, algorithm=algorithm)
        assert universe.algorithm == algorithm
    assert universe.bounding_box == (2, 2, 3, 3)
    with pytest.raises(ValueError, match="automatic, tiles, hashlife"):
        universe.evolve(1, algorithm="quick")


def test_a_board_skips_periods():
    torus = Universe.parse(GLIDER, shape=(8, 8), edge="wrap")
    start = torus.to_array()
    torus.evolve(32 * 10**15)
    assert_same(torus.to_array(), start)
    assert torus.skipped > 31 * 10**15


def test_a_vast_plane_is_never_expanded(tmp_path):
    nodes = "".join(f"{level}{f' {level - 3}' * 4}\n" for level in range(4, 44))
    blocks = Universe.parse("[M2]\n#N Blocks\n**$**$\n" + nodes)
    blocks.evolve(10**12)
    blocks.write(tmp_path / "blocks.mc.gz")
    for twin in [
        Universe.read(tmp_path / "blocks.mc.gz"),
        pickle.loads(pickle.dumps(blocks)),
        copy.copy(blocks),
        copy.deepcopy(blocks),
    ]:
        assert twin.to_text("mc") == blocks.to_text("mc")
        twin.evolve(1)
        assert (twin.generation, twin.population) == (10**12 + 1, 2**82)
    assert blocks.to_array((0, 0, 3, 3)).tolist() == [[0, 0, 0], [1, 1, 0], [1, 1, 0]]
    assert blocks._repr_png_().startswith(b"\x89PNG")
    for expand in [blocks.to_array, blocks.to_text]:
        with pytest.raises(ValueError, match="format mc"):
            expand()


def test_a_far_glider_pickles():
    glider = Universe.parse(GLIDER)
    glider.evolve(2**62)
    assert pickle.loads(pickle.dumps(glider)).bounding_box == (2**60, 2**60, 3, 3)


def test_errors_are_the_usual_exceptions(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing\.rle"):
        Universe.read(tmp_path / "missing.rle")
    with pytest.raises(ValueError, match="<input>:1: "):
        Universe.parse(b"x = 1, y = 1, rule = \xff\no!")
    with pytest.raises(ValueError, match="extension"):
        Universe.parse(GLIDER).write(tmp_path / "glider.doc")
    with pytest.raises(ValueError, match="scale"):
        Universe.parse(GLIDER).write(tmp_path / "glider.png", scale=1.5)
    with pytest.raises(ValueError, match="negative"):
        Universe.parse(GLIDER).evolve(-1)
    with pytest.raises(MemoryError, match="limit"):
        Universe(random_cells((9, 9)), rule="B1/S", edge="infinite", memory_limit=2**20).evolve(
            9999
        )
    assert list(tmp_path.iterdir()) == []


def test_a_doubtful_file_warns():
    with pytest.warns(UserWarning):
        assert Universe.parse("x = 3, y = 1\n3o").population == 3


def test_threads_take_turns():
    cells = random_cells((64, 64))
    universe = Universe(cells, rule="B2/S")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(universe.evolve, [5] * 100))
    assert_same(universe.to_array(), reference.evolve(cells, 500, "B2/S"))
