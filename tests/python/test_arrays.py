import tracemalloc

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from reference import assert_same, random_cells

import simdlife

counts = st.sets(st.sampled_from("012345678")).map(lambda digits: "".join(sorted(digits)))
rules = st.just("B3/S23") | st.builds("B{}/S{}".format, counts, counts)
edges = st.sampled_from(["dead", "wrap"])
backends = st.sampled_from([*simdlife.backends(), "reference"])
dtypes = st.sampled_from(["u1", "?", "i1", "i2", ">i4", "u8", "f2", "f4", "f8", "O"])
shapes = st.builds(
    lambda batch, rows, cols: (*batch, rows, cols),
    st.lists(st.integers(0, 4), max_size=2),
    st.integers(0, 12),
    st.integers(0, 70),
)
# Each gives a view of that shape, whose base is all of the memory round it.
layouts = st.sampled_from(
    [
        lambda shape, dtype: np.ones(shape, dtype)[...],
        lambda shape, dtype: np.ones(shape[::-1], dtype).T,
        lambda shape, dtype: np.ones(shape, dtype)[::-1],
        lambda shape, dtype: np.ones(shape, dtype)[..., ::-1],
        lambda shape, dtype: np.ones([n + 2 for n in shape], dtype)[(slice(1, -1),) * len(shape)],
        lambda shape, dtype: np.ones((2 * shape[0], *shape[1:]), dtype)[::2],
        lambda shape, dtype: np.ones((*shape[:-1], 2 * shape[-1]), dtype)[..., ::2],
    ]
)


@st.composite
def arrays(draw):
    shape = draw(shapes)
    array = draw(layouts)(shape, draw(dtypes))
    array[...] = random_cells(shape, draw(st.integers(0, 9)))
    return array


@given(arrays(), st.integers(0, 9), rules, edges, backends)
def test_a_new_array_of_the_same_dtype(cells, generations, rule, edge, backend):
    before = cells.copy()
    cells.flags.writeable = False
    result = simdlife.evolve(cells, generations, rule=rule, edge=edge, backend=backend, threads=2)
    assert_same(result, reference.evolve(before, generations, rule, edge))
    assert result.dtype == cells.dtype and not np.shares_memory(result, cells)
    assert_same(simdlife.step(cells, rule=rule, edge=edge), reference.evolve(before, 1, rule, edge))
    assert_same(cells, before)


@given(arrays(), st.integers(0, 9), rules, edges)
def test_in_place_touches_nothing_else(cells, generations, rule, edge):
    expected = reference.evolve(cells, generations, rule, edge)
    assert simdlife.evolve(cells, generations, rule=rule, edge=edge, out=cells) is cells
    assert_same(cells, expected)
    cells[...] = 1
    assert (cells.base == 1).all()


@given(arrays(), layouts, dtypes)
def test_out_may_be_any_array(cells, layout, dtype):
    out = layout(cells.shape, dtype)
    assert simdlife.step(cells, out=out) is out
    assert_same(out, reference.evolve(cells))


@given(arrays(), edges, st.booleans(), backends, st.data())
def test_a_rule_and_a_count_for_each_board(cells, edge, in_place, backend, data):
    batch = cells.shape[:-2]
    rule, count = np.empty(batch, "U21"), np.empty(batch, np.int16)
    expected = np.empty(cells.shape, int)
    for at in np.ndindex(batch):
        rule[at], count[at] = data.draw(rules), data.draw(st.integers(0, 4))
        expected[at] = reference.evolve(cells[at], count[at], str(rule[at]), edge)
    out = cells if in_place else None
    result = simdlife.evolve(cells, count, rule=rule, edge=edge, backend=backend, out=out)
    assert_same(result, expected)


def test_the_reference_loop_runs_boards_and_refuses_the_rest():
    cells = random_cells((9, 20))
    board = simdlife.Universe(cells)
    board.evolve(3, backend="reference")
    assert_same(board.to_array(), reference.evolve(cells, 3))
    with pytest.raises(ValueError, match="reference loop runs only boards"):
        simdlife.Universe.parse("x = 3, y = 1\n3o!").evolve(1, backend="reference")
    with pytest.raises(ValueError, match="reference loop runs only step"):
        simdlife.trajectory(cells, 3, backend="reference")


def test_a_batch_of_several_parts_keeps_its_rules_and_counts():
    cells = random_cells((3001, 3, 5, 6))
    rule, count = ["B3/S23", "B2/S", "B017/S4"], [3, 1, 2]
    result = simdlife.evolve(cells, count, rule=rule)
    for i in range(3):
        assert_same(result[:, i], reference.evolve(cells[:, i], count[i], rule[i]))


@given(arrays(), st.integers(0, 9), st.integers(1, 4), rules, edges)
def test_trajectory_and_populations(cells, generations, every, rule, edge):
    states = [reference.evolve(cells, g, rule, edge) for g in range(generations + 1)]
    frames = simdlife.trajectory(cells, generations, every, rule=rule, edge=edge)
    assert_same(frames, np.stack(states[::every], axis=-3))
    assert frames.dtype == cells.dtype
    expected = np.stack(states, axis=-3).sum(axis=(-2, -1))
    assert_same(simdlife.populations(cells, generations, rule=rule, edge=edge), expected)
    counts = simdlife.populations(cells, generations, every, rule=rule, edge=edge)
    assert_same(counts, expected[..., ::every])


def test_a_history_for_each_rule_into_frames_that_hold_the_start():
    rule = ["B3/S23", "B2/S"]
    frames = random_cells((2, 4, 9, 9))
    start = frames.reshape(8, 9, 9)[1:3]
    expected = np.array(
        [[reference.evolve(start[i], g, rule[i]) for g in range(4)] for i in (0, 1)]
    )
    assert_same(simdlife.populations(start, 3, rule=rule), expected.sum(axis=(2, 3)))
    assert simdlife.trajectory(start, 3, rule=rule, out=frames) is frames
    assert_same(frames, expected)


def test_out_may_overlap_the_cells():
    memory = random_cells((21, 20))
    expected = reference.evolve(memory[:-1])
    assert_same(simdlife.step(memory[:-1], out=memory[1:]), expected)


@pytest.mark.parametrize("dtype", [np.uint8, bool])
@pytest.mark.parametrize("part", [np.s_[0], np.s_[0, 1:-1, 3:-3], np.s_[:], np.s_[:, 1:, 1:]])
def test_in_place_copies_nothing(dtype, part):
    cells = random_cells((2, 500, 500), dtype=dtype)
    tracemalloc.start()
    simdlife.evolve(cells[part], 3, out=cells[part])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000


def test_one_board_broadcasts_with_rules_and_counts():
    cells, rules = random_cells((9, 20)), ["B3/S23", "B2/S"]
    expected = np.array([[reference.evolve(cells, g, rule) for g in range(3)] for rule in rules])
    assert_same(simdlife.step(cells, rule=rules), expected[:, 1])
    assert_same(simdlife.evolve(cells * 1.0, [0, 1, 2]), expected[0])
    assert_same(simdlife.evolve(cells, [0, 1, 2], rule=[[rule] for rule in rules]), expected)
    assert_same(simdlife.trajectory(cells, 2, rule=rules), expected)
    assert_same(simdlife.populations(cells, 2, rule=rules), expected.sum(axis=(2, 3)))
    spans = [simdlife.lifespans(cells, rule=rule) for rule in rules]
    assert_same(simdlife.lifespans(cells, rule=rules), spans)
    for board in (cells, cells.tolist()):
        with pytest.raises(ValueError, match=r"shape|several rules"):
            simdlife.game_of_life(board, rule=rules)


@pytest.mark.parametrize(("name", "rule"), [("23/36/2", "B36/S23"), ("3-4 Life", "B34/S34")])
def test_rules_are_spelt_as_in_files(name, rule):
    cells = random_cells((9, 20))
    assert_same(simdlife.step(cells, rule=name), reference.evolve(cells, 1, rule))
    assert simdlife.Universe(cells, rule=name).rule == rule


def test_a_whole_float_is_a_count(tmp_path):
    cells = random_cells((9, 20))

    def generation_after(method, *arguments, **keywords):
        universe = simdlife.Universe(cells)
        method(universe, *arguments, **keywords)
        return universe.generation

    for call in [
        lambda n: simdlife.evolve(cells, n),
        lambda n: simdlife.evolve(cells, [n, 1]),
        lambda n: simdlife.trajectory(cells, n, n),
        lambda n: simdlife.populations(cells, n, n),
        lambda n: simdlife.lifespans(cells, n),
        lambda n: generation_after(simdlife.Universe.evolve, n),
        lambda n: generation_after(simdlife.Universe.settle, n),
        lambda n: generation_after(simdlife.Universe.record, tmp_path / "a.gif", n, every=n),
    ]:
        for count in (1e1, np.float32(10)):
            assert_same(call(count), call(10))
        for count in (2.5, np.inf, np.nan):
            with pytest.raises(TypeError, match=f"{count} is not a whole number"):
                call(count)


def test_a_universe_is_no_array():
    universe = simdlife.Universe([[1]])
    for call in [
        simdlife.step,
        simdlife.game_of_life,
        simdlife.lifespans,
        simdlife.Universe,
        lambda cells: simdlife.step([cells, cells]),
        lambda cells: simdlife.step([[1]], out=cells),
    ]:
        with pytest.raises(TypeError, match=r"a Universe is not an array.*to_array"):
            call(universe)


class Tensor:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


@pytest.mark.parametrize("wrap", [Tensor, memoryview, np.ndarray.tolist, np.ma.array])
@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_cells_of_other_libraries(wrap, dtype):
    cells = random_cells((7, 9), dtype=dtype)
    assert_same(simdlife.step(wrap(cells)), reference.evolve(cells))


def test_a_buffer_in_place():
    cells = random_cells((7, 9))
    buffer = memoryview(bytearray(cells.tobytes())).cast("B", cells.shape)
    assert simdlife.step(buffer, out=buffer) is buffer
    assert_same(buffer.tolist(), reference.evolve(cells))


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"generations": -1}, ValueError, "negative"),
        ({"generations": [1, -1]}, ValueError, "negative"),
        ({"generations": [1, 2, 3]}, ValueError, r"counts of shape \(3,\)"),
        ({"generations": 1.5}, TypeError, "integer"),
        ({"generations": [1, 1.5]}, TypeError, "integer"),
        ({"generations": 2**63}, OverflowError, "too"),
        ({"rule": "B9/S"}, ValueError, "at most 8 neighbours"),
        ({"rule": ["Life", "nonsense"]}, ValueError, "bad rule 'nonsense'"),
        ({"rule": ["Life"] * 3}, ValueError, r"rules of shape \(3,\)"),
        ({"rule": 3}, TypeError, "a rule is a string"),
        ({"edge": "torus"}, ValueError, "dead, wrap, alive"),
        ({"backend": "mmx"}, ValueError, "mmx"),
        ({"threads": -1}, ValueError, "threads"),
        ({"cells": np.ones(4, np.uint8)}, ValueError, "rows and columns"),
        ({"cells": [[0, 1], [1]]}, ValueError, "ragged"),
        ({"cells": [["0"]]}, TypeError, "booleans, integers or floats"),
        ({"cells": np.full((2, 4, 4), -7)}, ValueError, "is -7"),
        ({"out": np.ones((4, 4))}, ValueError, "shape"),
        ({"out": np.broadcast_to(np.uint8(0), (2, 4, 4))}, ValueError, "read-only"),
        ({"out": []}, TypeError, "must be an array"),
    ],
)
@pytest.mark.parametrize("in_place", [False, True])
def test_a_refusal_names_the_cause_and_writes_nothing(arguments, error, words, in_place):
    out = np.ones((2, 4, 4), np.uint8)
    usual = {"cells": out if in_place else np.zeros_like(out), "generations": 2, "out": out}
    with pytest.raises(error, match=words):
        simdlife.evolve(**usual | arguments)
    assert out.all()


def test_read_only_cells_are_not_stepped_in_place():
    cells = np.frombuffer(b"\1" * 16, np.uint8).reshape(4, 4)
    with pytest.raises(ValueError, match="read-only"):
        simdlife.step(cells, out=cells)


def test_a_read_only_view_of_the_cells_is_not_written():
    cells = np.ones((4, 4), np.uint8)
    view = cells.view()
    view.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        simdlife.step(cells, out=view)
    assert cells.all()


@given(st.integers(0, 8), st.integers(0, 8), rules, edges)
def test_game_of_life_keeps_the_lists(rows, cols, rule, edge):
    cells = random_cells((rows, cols))
    board = cells.tolist()
    lists = list(board)
    assert simdlife.game_of_life(board, rule=rule, edge=edge) is None
    assert board == lists == reference.evolve(cells, 1, rule, edge).tolist()
    assert all(type(cell) is int for row in board for cell in row)


def test_game_of_life_on_one_list_repeated():
    board = [[0, 1, 0]] * 3
    simdlife.game_of_life(board)
    assert board == [[0, 0, 0], [1, 1, 1], [0, 0, 0]]


def test_a_soup_depends_on_the_seed_and_the_position():
    tall = simdlife.soup((4200, 4200), seed=5)
    assert_same(simdlife.soup((3, 1400, 9), seed=5).reshape(-1, 9), tall[:, :9])
    assert tall.ctypes.data % 64 == 0
    assert (simdlife.soup((9, 9), seed=6) != tall[:9, :9]).any()
    with pytest.raises(ValueError, match="density"):
        simdlife.soup((2, 2), density=2)
    with pytest.raises(ValueError, match=r"density is one number.*array of shape \(2, 2\)"):
        simdlife.soup((2, 2), density=np.full((2, 2), 0.5))
    with pytest.raises(ValueError, match="seed"):
        simdlife.soup((2, 2), seed=-1)
