"""Every edge, and rules of more states, held to NumPy."""

import pickle

import numpy as np
import pytest
from reference import assert_same, random_cells

import simdlife
from simdlife import Universe

PADS = {
    "dead": {},
    "alive": {"constant_values": 1},
    "wrap": {"mode": "wrap"},
    "mirror": {"mode": "edge"},
}
RULES = {
    "B3/S23": (1, 2, [3], [2, 3]),
    "345/2/4": (1, 4, [2], [3, 4, 5]),
    "R3,C200,S9-20,B11-16,24": (3, 200, [*range(11, 17), 24], range(9, 21)),
}


def by_numpy(cells, generations, rule, edge=("dead", "dead")):
    reach, states, birth, survival = RULES[rule]
    cells = cells.astype(int)
    for _ in range(generations):
        padded = np.pad(cells, [(reach, reach), (0, 0)], **PADS[edge[0]])
        padded = np.pad(padded, [(0, 0), (reach, reach)], **PADS[edge[1]])
        windows = np.lib.stride_tricks.sliding_window_view(padded == 1, (2 * reach + 1,) * 2)
        count = windows.sum(axis=(2, 3)) - (cells == 1)
        lives = np.where(cells == 1, np.isin(count, survival), np.isin(count, birth) & (cells == 0))
        cells = np.where(lives, 1, np.where(cells == 0, 0, (cells + 1) % states))
    return cells


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("shape", [(1, 2), (2, 1), (23, 70), (64, 64)])
def test_every_pair_of_edges_is_numpys(rule, shape):
    for edge in [(above, beside) for above in PADS for beside in PADS]:
        cells = random_cells(shape)
        assert_same(simdlife.step(cells, rule=rule, edge=edge), by_numpy(cells, 1, rule, edge))
        expected = by_numpy(cells, 17, rule, edge)
        assert_same(simdlife.evolve(cells, 17, rule=rule, edge=edge, algorithm="dense"), expected)
        universe = Universe(cells, rule=rule, edge=edge)
        universe.evolve(9)
        universe = pickle.loads(pickle.dumps(universe))
        universe.evolve(8)
        assert_same(universe.to_array(), expected)


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int8, np.int64, np.float32])
def test_states_in_any_dtype(dtype):
    cells = random_cells((3, 9, 11), dtype=dtype)
    expected = [by_numpy(board, 5, rule) for board, rule in zip(cells, RULES)]
    assert_same(simdlife.evolve(cells, 5, rule=list(RULES)), expected)
    assert_same(simdlife.trajectory(cells, 5, rule=list(RULES))[:, 5], expected)
    assert_same(
        simdlife.populations(cells, 5, rule=list(RULES))[:, 5],
        np.count_nonzero(expected, axis=(1, 2)),
    )
    frames = simdlife.trajectory(cells, 5, rule="345/2/4")
    assert_same(
        simdlife.changes(cells, 5, rule="345/2/4")[:, 1:],
        (frames[:, 1:] != frames[:, :-1]).sum(axis=(2, 3)),
    )


@pytest.mark.parametrize("value", [np.uint8(4), np.int8(-1), 257, 1.5, np.nan])
def test_what_is_no_state_is_refused_first(value):
    cells = random_cells((2, 5, 8), dtype=np.asarray(value).dtype)
    cells[1, 4, 3] = value
    before = cells.copy()
    for view in (cells, cells[:, :, :6]):
        with pytest.raises(ValueError, match="board 1, row 4, column 3"):
            simdlife.step(view, rule="345/2/4", out=view)
    assert_same(cells, before)
    with pytest.raises(TypeError, match="cannot hold"):
        simdlife.step(np.eye(3), rule="/2/3", out=np.eye(3, dtype=bool))


def test_a_universe_keeps_its_states_and_its_grid(tmp_path):
    cells = np.asfortranarray([[0, 1, 2], [3, 0, 0]], np.float64)
    np.save(tmp_path / "a.npy", cells)
    universe = Universe.read(tmp_path / "a.npy", rule="345/2/4", edge="infinite")
    assert universe == pickle.loads(pickle.dumps(universe)) != Universe(cells > 0, edge="infinite")
    assert_same(universe.to_array((1, 0, 3, 1)), [[1, 2, 0]])
    with pytest.raises(ValueError, match="the state 3"):
        universe.rule = "/2/3"
    for grid in (":K6*,4", ":T0,5", ":S5"):
        assert pickle.loads(pickle.dumps(Universe([[1]], rule="Life" + grid))).grid == grid
