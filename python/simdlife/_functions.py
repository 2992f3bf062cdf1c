"""The functions on arrays that make a result of their own shape, and the one on nested lists."""

import operator
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import (
    Array,
    Cells,
    Edge,
    Rules,
    aligned_bytes,
    as_array,
    check_boards,
    deliver,
    refuse_universe,
    result_for,
    starting_cells,
    whole_number,
    workspace,
)

_Cell = TypeVar("_Cell", bound=float)


def _integer(value: float, name: str, least: int = 0, bits: int = 63) -> int:
    number = whole_number(value, name)
    if not least <= number < 2**bits:
        raise ValueError(f"{name} must be from {least} to 2**{bits} - 1, not {number}")
    return number


def trajectory(
    cells: Cells,
    generations: float,
    every: float = 1,
    *,
    rule: Rules = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
    out: Array | None = None,
) -> Array:
    """Generations 0, `every`, 2 × `every` and so on, up to `generations`.

    The shape is (..., generations // every + 1, rows, cols). The rest is as for `evolve`.

    >>> frames = simdlife.trajectory([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 2)
    >>> frames[:, 1]
    array([[1, 1, 1],
           [0, 1, 0],
           [1, 1, 1]])
    """
    every = _integer(every, "every", least=1)
    count = _integer(generations, "generations") // every + 1
    array = as_array(cells)
    start, rule = starting_cells(array, rule)
    result = result_for(array, out, (*start.shape[:-2], count, *start.shape[-2:]))
    frames = workspace(result)
    if np.may_share_memory(start, frames):
        start = start.copy()
    _core.fill_frames(start, frames, every, rule, edge, threads, backend)
    deliver(frames, result)
    return result if out is None else out


def populations(
    cells: Cells,
    generations: float,
    every: float = 1,
    *,
    rule: Rules = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
) -> NDArray[np.int64]:
    """The number of live cells in generations 0, `every`, 2 × `every` and so on.

    The shape is (..., generations // every + 1). The rest is as for `evolve`.

    >>> simdlife.populations(np.eye(5), 3)
    array([5, 3, 1, 0])
    >>> simdlife.populations(np.eye(5), 3, every=2)
    array([5, 1])
    """
    every = _integer(every, "every", least=1)
    count = _integer(generations, "generations") // every + 1
    start, rule = starting_cells(as_array(cells), rule)
    counts = np.zeros((*start.shape[:-2], count), np.int64)
    _core.fill_populations(start, counts.view(np.uint64), every, rule, edge, threads, backend)
    return counts


def soup(shape: Sequence[int], density: float = 0.5, seed: int = 0) -> NDArray[np.uint8]:
    """Random cells, the same for a seed on every machine, and the same as the command's.

    The boards of a batch are the rows of one tall soup.

    >>> boards = simdlife.soup((10, 100, 100), density=0.25, seed=7)
    >>> round(float(boards.mean()), 2)
    0.25
    """
    if not isinstance(density, float) and (np.ndim(density) or not hasattr(density, "__float__")):
        given = f"an array of shape {np.shape(density)}" if np.ndim(density) else repr(density)
        raise TypeError(f"density is one number for the whole soup, not {given}")
    cells = aligned_bytes(shape)
    check_boards(cells)
    _core.fill_soup(cells, density, _integer(operator.index(seed), "the seed", bits=64))
    return cells


def game_of_life(
    board: list[list[_Cell]] | Array, *, rule: str = "B3/S23", edge: Edge = "dead"
) -> None:
    """Advances nested lists, or an array, one generation in place.

    >>> board = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
    >>> simdlife.game_of_life(board)
    >>> board
    [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]
    """
    if isinstance(board, np.ndarray):
        _core.step(board, rule=rule, edge=edge, out=board)
        return
    if not isinstance(board, list) or not all(isinstance(row, list) for row in board):
        refuse_universe(board)
        raise TypeError("the board must be a list of lists, as it is changed in place")
    cells = _core.step(board or np.empty((0, 0)), rule=rule, edge=edge)
    if not isinstance(rule, str) and cells.shape != np.shape(board):
        raise ValueError("one board cannot hold the results of several rules; call step")
    rows: list[Any] = cells.tolist()
    written: set[int] = set()
    for index, row in enumerate(rows):
        if id(board[index]) in written:  # In [[0] * n] * m, one list stands for every row.
            board[index] = row
        else:
            board[index][:] = row
        written.add(id(board[index]))
