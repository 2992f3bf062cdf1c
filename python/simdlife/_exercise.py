"""The original exercise: its two passes, and its nested lists."""

from typing import Any, TypeVar

import numpy as np

from . import _core
from ._arrays import (
    Array,
    Cells,
    Edge,
    as_array,
    as_bytes,
    deliver,
    refuse_universe,
    result_for,
    working_cells,
    workspace,
)

_Cell = TypeVar("_Cell", bound=float)
_MARKS = 4


def mark(
    cells: Cells,
    *,
    rule: str = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
    out: Array | None = None,
) -> Array:
    """The first half of `step`: a cell's bit of value 1 is its state, and that of value 2 its next.

    So 1 is dying, 2 is being born and 3 survives. The rest is as for `evolve`.

    >>> simdlife.mark([[0, 0, 0], [1, 1, 1], [0, 0, 0]])
    array([[0, 2, 0],
           [1, 3, 1],
           [0, 2, 0]])
    """
    array = as_array(cells)
    result = result_for(array, out, _MARKS)
    _core.mark(np.empty((1, 0), np.uint8), rule, edge, threads, backend)  # before `out` is written
    work = working_cells(array, result)
    _core.mark(work, rule, edge, threads, backend)
    deliver(work, result)
    return result if out is None else out


def shift(cells: Cells, *, out: Array | None = None) -> Array:
    """The second half of `step`: each cell, from 0 to 3, becomes its bit of value 2.

    >>> simdlife.shift([[0, 1, 2, 3]])
    array([[0, 0, 1, 1]])
    """
    array = as_array(cells)
    result = result_for(array, out)
    marks = as_bytes(array, _MARKS)
    work = workspace(result)
    np.copyto(work, marks)
    _core.shift(work)
    deliver(work, result)
    return result if out is None else out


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
    if _core.step_lists(board, rule, edge):
        return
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
