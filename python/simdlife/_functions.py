"""The functions on arrays that make a result of their own shape."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
    result_for,
    starting_cells,
    whole_number,
    workspace,
)


def _integer(value: float, name: str, least: int = 0, bits: int = 63) -> int:
    number = whole_number(value, name)
    if not least <= number < 2**bits:
        raise ValueError(f"{name} must be from {least} to 2**{bits} - 1, not {number}")
    return number


def _seed(seed: int) -> int:
    return _integer(operator.index(seed), "the seed", bits=64)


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
    start, rule, states = starting_cells(array, rule)
    result = result_for(array, out, states, (*start.shape[:-2], count, *start.shape[-2:]))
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
    return _counts(
        cells, generations, _integer(every, "every", least=1), rule, edge, threads, backend, False
    )


def changes(
    cells: Cells,
    generations: float,
    *,
    rule: Rules = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
) -> NDArray[np.int64]:
    """As `populations`, but of the cells that differ from the generation before; 0 for the start.

    >>> simdlife.changes(np.eye(5), 4)
    array([0, 2, 2, 1, 0])
    """
    return _counts(cells, generations, 1, rule, edge, threads, backend, True)


def _counts(
    cells: Cells,
    generations: float,
    every: int,
    rule: Any,
    edge: Edge,
    threads: int,
    backend: str | None,
    differences: bool,
) -> NDArray[np.int64]:
    count = _integer(generations, "generations") // every + 1
    start, rule, _ = starting_cells(as_array(cells), rule)
    counts = np.zeros((*start.shape[:-2], count), np.int64)
    _core.fill_populations(
        start, counts.view(np.uint64), every, rule, edge, threads, backend, differences
    )
    return counts


def soup(shape: Sequence[int], density: ArrayLike = 0.5, seed: int = 0) -> NDArray[np.uint8]:
    """Random cells, the same for a seed on every machine, and the same as the command's.

    The boards of a batch are the rows of one tall soup, and may each have a density.

    >>> boards = simdlife.soup((10, 100, 100), density=0.25, seed=7)
    >>> round(float(boards.mean()), 2)
    0.25
    """
    cells = aligned_bytes(shape)
    check_boards(cells)
    _core.fill_soup(cells, _densities(density, cells.shape[:-2]), _seed(seed))
    return cells


def _densities(density: ArrayLike, batch: tuple[int, ...]) -> list[float]:
    """One for all the boards, or one for each."""
    if isinstance(density, float):
        return [density]
    densities = as_array(density)
    if densities.dtype.kind not in "biuf" and (densities.ndim or not hasattr(density, "__float__")):
        raise TypeError(f"density is one number, or one for each board, not {density!r}")
    if densities.ndim:
        try:
            densities = np.broadcast_to(densities, batch)
        except ValueError:
            raise ValueError(
                f"density is one number, or one for each board of the batch {batch}, "
                f"not an array of shape {densities.shape}"
            ) from None
    each: list[float] = densities.astype(float).ravel().tolist()
    return each


def symmetric_soup(symmetry: str, seed: int) -> NDArray[np.uint8]:
    """The soup that `census` has for that symmetry and seed.

    >>> simdlife.symmetric_soup("D2_+1", 7).shape
    (31, 16)
    """
    return _core.symmetric_soup(symmetry, _seed(seed))


def rule_from_masks(birth: int, survival: int) -> str:
    """Bit n of each mask stands for n neighbours.

    >>> simdlife.rule_from_masks(0b1001000, 0b1100)
    'B36/S23'
    """
    return _core.rule_from_masks(
        _integer(birth, "birth", bits=9), _integer(survival, "survival", bits=9)
    )


def rule_from_table(table: ArrayLike) -> str:
    """Entry n of 512 is the next state of the 3 × 3 block that, read row by row, is n in binary.

    >>> simdlife.rule_from_table([n & 16 != 0 for n in range(512)])
    'B/S012345678'
    """
    entries = as_array(table).ravel()
    if entries.size != 512 or not np.isin(entries, (0, 1)).all():
        raise ValueError("a rule's table has 512 entries, each 0 or 1")
    return _core.rule_from_table("".join("1" if entry else "0" for entry in entries[::-1]))
