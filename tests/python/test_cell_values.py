"""What a number means as a cell: 0 is dead, and one positive value is alive."""

import tracemalloc
import warnings

import numpy as np
import pytest
import reference
from reference import assert_same, random_cells

import simdlife

WIDE = ["i2", ">u2", "u4", ">i4", "i8", "u8", "f2", "f4", ">f8", "g", "O"]
MASKS = [("u1", 2), ("u1", 200), ("u1", 255), ("i1", 126), ("i1", 127), ("f4", 0.1), ("O", 2**70)]
MASKS += [("f8", 2.5), *((dtype, 256) for dtype in WIDE)]
PARTS = [np.s_[0], np.s_[:], np.s_[::-1, 1:, 2:], np.s_[..., ::2], np.s_[0, :, :5]]
REFUSAL = "a cell must be 0 or one positive value, but "


def in_place(cells):
    return simdlife.step(cells, out=cells)


def as_lists(cells):
    board = cells.tolist()
    simdlife.game_of_life(board)
    return board


CALLS = [
    simdlife.step,
    in_place,
    simdlife.game_of_life,
    simdlife.Universe,
    simdlife.lifespans,
    lambda cells: simdlife.evolve(cells, 0, out=cells),
    lambda cells: simdlife.trajectory(cells, 1),
    lambda cells: simdlife.populations(cells, 1),
]


@pytest.mark.parametrize(("dtype", "live"), MASKS)
@pytest.mark.parametrize("part", PARTS)
def test_one_positive_value_is_alive(dtype, live, part):
    whole = random_cells((2, 9, 70))
    cells, mask = whole[part], (whole.astype(object) * live).astype(dtype)[part]
    after = reference.evolve(cells)
    assert_same(simdlife.step(mask), after)
    assert_same(simdlife.evolve(mask, 0), cells)
    assert_same(simdlife.trajectory(mask, 1), np.stack([cells, after], axis=-3))
    assert_same(simdlife.populations(mask, 0)[..., 0], cells.sum(axis=(-2, -1)))
    assert_same(simdlife.lifespans(mask), simdlife.lifespans(cells))
    assert_same(simdlife.Universe(mask).to_array(), cells)
    if cells.ndim == 2:
        assert_same(as_lists(mask), after)
    assert_same(mask, (cells.astype(object) * live).astype(dtype))
    assert_same(in_place(mask), after)


@pytest.mark.parametrize("live", [200, 255])
@pytest.mark.parametrize("counts", [0, [0, 1], [1, 0]])
def test_no_generations_give_0_and_1_too(live, counts):
    cells = random_cells((2, 9, 40))
    mask = cells * np.uint8(live)
    assert_same(simdlife.evolve(mask, counts, out=mask), simdlife.evolve(cells, counts))


def test_a_mask_runs_in_place_with_no_copy():
    mask = random_cells((500, 500)) * np.uint8(200)
    tracemalloc.start()
    in_place(mask)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000 and mask.max() == 1


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("dtype", ["u1", "i1", *WIDE])
def test_two_live_values_are_refused_with_their_places(call, dtype):
    batch = np.zeros((2, 4, 5), dtype)
    batch[0, 0, 1], batch[1, 2, 3] = 1, 100
    for cells, places in [
        (batch, r"board 1, row 2, column 3 is 100(\.0)? and board 0, row 0, column 1 is 1"),
        (batch.sum(0, batch.dtype.type), r"row 2, column 3 is 100(\.0)? and row 0, column 1 is 1"),
    ]:
        before = cells.copy()
        with pytest.raises(ValueError, match=REFUSAL + places):
            call(cells)
        assert_same(cells, before)


@pytest.mark.parametrize("call", [*CALLS, as_lists])
@pytest.mark.parametrize(
    ("dtype", "value"),
    [("i1", -1), ("i1", -128), (">i8", -1), ("f4", np.nan), ("f8", np.inf), ("O", None)],
)
@pytest.mark.parametrize("others", [0, 1])
def test_what_is_not_positive_is_refused(call, dtype, value, others):
    cells = np.full((3, 40), others, dtype)
    cells[1, 2] = value
    with pytest.raises(ValueError, match=f"{REFUSAL}row 1, column 2 is {value}$"):
        call(cells)


@pytest.mark.parametrize("length", [2, 15, 16, 31, 32, 33, 300, 600])
@pytest.mark.parametrize(("live", "stray"), [(1, 3), (255, 1), (6, 2)])
def test_a_stray_byte_is_found_anywhere_but_outside(length, live, stray):
    memory = np.full((2, length + 40), stray, np.uint8)
    for cells in (memory[:1, 1 : 1 + length], memory[:, 23 : 23 + length]):
        for at in np.ndindex(cells.shape):
            cells[...] = live
            cells[at] = stray
            with pytest.raises(ValueError, match=REFUSAL):
                in_place(cells)
        cells[...] = live
        assert in_place(cells).max() <= 1


def test_a_bad_argument_leaves_a_mask_alone():
    mask = np.full((4, 4), 200, np.uint8)
    with pytest.raises(ValueError, match="negative"):
        simdlife.evolve(mask, -1, out=mask)
    assert (mask == 200).all()


@pytest.mark.parametrize(
    "palette",
    [
        [(0, 0, 0), (1, 1, 1)],
        [(1, 1, 1), (1, 0, 0)],
        [(0, 0, 0), (0, 1, 0)],
        [(0, 0, 0, 1), (1, 1, 1, 1)],
        [(0, 0, 0, 0), (1, 1, 0, 1)],
        [(0, 0, 0, 1), (1, 0, 0, 1), (0, 0, 1, 1)],
    ],
)
@pytest.mark.parametrize("dtype", ["u1", "?", "f4"])
@pytest.mark.parametrize("call", CALLS)
def test_a_colour_picture_gets_a_warning(palette, dtype, call):
    shades = np.random.default_rng(0).integers(0, len(palette), (20, 30))
    with pytest.warns(UserWarning, match="colour picture") as caught:
        call((np.array(palette)[shades] * 255).astype(dtype))
    assert [warning.filename for warning in caught] == [__file__]


def test_a_glider_in_a_large_picture_gets_a_warning():
    picture = np.zeros((300, 300, 3), np.uint8)
    picture[[150, 151, 152, 152, 152], [11, 12, 10, 11, 12]] = 255
    with pytest.warns(UserWarning, match="colour picture"):
        simdlife.step(picture)


@pytest.mark.parametrize("cols", [3, 4])
def test_narrow_boards_get_no_warning(cols):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for seed in range(20):
            for shape in [(2, 3), (4, 4), (10, 8), (200, 50)]:
                for density in [0, 0.02, 0.3, 0.5, 0.9, 1]:
                    simdlife.step(simdlife.soup((*shape, cols), density, seed))
        blinker = np.zeros((5, cols), np.uint8)
        blinker[2, :3] = 1
        simdlife.step(blinker, rule=["Life"] * 9)
