"""Between arrays of any kind and the contiguous bytes that the kernel runs on."""

import math
import operator
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType
from typing import Any, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core


class Tensor(Protocol):
    @property
    def __dlpack__(self) -> Any: ...


Array: TypeAlias = NDArray[Any]
Cells: TypeAlias = ArrayLike | Tensor
Rules: TypeAlias = str | Sequence["Rules"] | Array
Edge: TypeAlias = str | Sequence[str]
States: TypeAlias = int | list[int]  #: their number, or one for each board if any is past 2
Counts: TypeAlias = SupportsIndex | float | Sequence["Counts"] | Array


def whole_number(value: Any, name: str = "a count of generations") -> int:
    """An integer, or a float such as 1e6 that is one."""
    if type(value) is int:
        return value
    with suppress(TypeError):
        return operator.index(value)
    if hasattr(value, "__float__") and np.ndim(value) == 0:
        if math.isfinite(value) and int(value) == value:
            return int(value)
        raise TypeError(f"{name} must be an integer, but {value} is not a whole number")
    raise TypeError(f"{name} must be an integer, not {type(value).__name__}")


def refuse_universe(cells: object) -> None:
    from ._universe import Universe  # That module needs this one.

    if isinstance(cells, Universe):
        raise TypeError("a Universe is not an array: call its own evolve(), or pass its to_array()")


def as_array(cells: Any) -> Array:
    """A view of the cells if there can be one, and otherwise a copy."""
    if hasattr(cells, "__dlpack__") and not hasattr(cells, "__array__"):
        return np.from_dlpack(cells)
    if isinstance(cells, list | tuple) and all(isinstance(row, list | tuple) for row in cells):
        for index, row in enumerate(cells):
            if len(row) != len(cells[0]):
                raise ValueError(
                    f"the board is ragged: row {index} has {len(row)} cells, "
                    f"but row 0 has {len(cells[0])}"
                )
    return np.asarray(cells)


def aligned_bytes(shape: Sequence[int]) -> NDArray[np.uint8]:
    """New memory that starts on a cache line, where vectors run fastest. NumPy's own may not."""
    line = 64
    shape = np.broadcast_shapes(shape)  # refuses what is no shape
    size = math.prod(shape)
    memory = np.empty(size + line, np.uint8)
    return memory[-memory.ctypes.data % line :][:size].reshape(shape)


def check_boards(array: Array) -> None:
    if array.dtype.kind == "O" and array.size:
        refuse_universe(array.flat[0])
    if array.dtype.kind not in "biufO":
        raise TypeError(f"cells are booleans, integers or floats, not {array.dtype}")
    if array.ndim < 2:
        raise ValueError(f"a board has rows and columns, but the array's shape is {array.shape}")


def as_bytes(array: Array, states: States = 2) -> NDArray[np.uint8]:
    """A byte a cell, as the kernel reads them: the array's own, if they are such."""
    check_boards(array)
    if states != 2:
        return _as_states(array, states)
    if array.itemsize == 1 and array.strides[-1] != 1:
        array = array.copy()
    cells = (array if _core.has_plain_bytes(array) else _live_cells(array)).view(np.uint8)
    _core.warn_if_a_picture(cells)
    return cells


def _as_states(array: Array, states: States) -> NDArray[np.uint8]:
    limits = np.reshape(states, (*array.shape[:-2], 1, 1) if np.ndim(states) else ())
    with np.errstate(invalid="ignore"):
        sound = (array >= 0) & (array < limits)
        if array.dtype.kind in "fO":
            sound &= array % 1 == 0
    if not sound.all():
        at = np.unravel_index(sound.argmin(), sound.shape)
        raise ValueError(
            f"a cell must be a whole number from 0 to "
            f"{np.broadcast_to(limits, array.shape)[at] - 1}, but {_place(at)} is {array[at]}"
        )
    return array.astype(np.uint8, copy=False)


def _live_cells(array: Array) -> Array:
    """Where the array is not 0, which must be one positive value throughout."""
    alive: Array = np.not_equal(array, 0, order="C")
    if not alive.any():
        return alive
    first = np.unravel_index(alive.argmax(), alive.shape)
    places = [first]
    if _is_positive(array[first]):
        wrong = np.not_equal(array, array[first], order="C")
        wrong &= alive
        if not wrong.any():
            return alive
        other = np.unravel_index(wrong.argmax(), wrong.shape)
        places = [other, first] if _is_positive(array[other]) else [other]
    found = " and ".join(f"{_place(at)} is {_shown(array[at])}" for at in places)
    raise ValueError(f"a cell must be 0 or one positive value, but {found}")


def _is_positive(value: Any) -> bool:
    return hasattr(value, "__float__") and bool(0 < value < math.inf)


def _shown(value: Any) -> str:
    return repr(value) if isinstance(value, str) else str(value)


def _place(index: Sequence[SupportsIndex]) -> str:
    *batch, row, column = map(operator.index, index)
    board = f"board {batch[0] if len(batch) == 1 else tuple(batch)}, " if batch else ""
    return f"{board}row {row}, column {column}"


def warn_of_a_picture(array: Array) -> None:
    if (array == array[(0,) * (array.ndim - 2)]).all():  # one board, many times over
        return
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(
        f"the array of shape {array.shape} looks like a colour picture, but is taken as a batch of "
        f"boards with {array.shape[-1]} columns; for a picture pass one plane, such as a[..., 0]",
        stacklevel=level,
    )


def _as_objects(values: Any) -> Array:
    return np.asarray(as_array(values) if hasattr(values, "__dlpack__") else values, dtype=object)


def spread(array: Array, rule: Any, generations: Any = 0) -> tuple[Array, Any, Any]:
    """The boards, rules and counts broadcast together: one for all, or else a flat list."""
    check_boards(array)
    several = {} if isinstance(rule, str) else {"rules": _as_objects(rule)}
    if hasattr(generations, "__len__"):
        several["counts"] = _as_objects(generations)
    batch = array.shape[:-2]
    for name, given in several.items():
        try:
            batch = np.broadcast_shapes(batch, given.shape)
        except ValueError:
            raise ValueError(
                f"the batch's shape is {batch}, but there are {name} of shape {given.shape}"
            ) from None
    if batch != array.shape[:-2]:
        array = np.broadcast_to(array, batch + array.shape[-2:])
    each = {name: list(np.broadcast_to(given, batch).flat) for name, given in several.items()}
    return array, each.get("rules", rule), each.get("counts", generations)


def starting_cells(array: Array, rule: Rules) -> tuple[NDArray[np.uint8], Any, States]:
    """Contiguous bytes that are only to be read, and their rule or a list of one for each board."""
    states: States = 2
    if isinstance(rule, str):
        states = _core.states_of(rule)
    else:
        array, rule, _ = spread(array, rule)
        known = {text: _core.states_of(text) for text in dict.fromkeys(rule)}
        if max(known.values(), default=2) > 2:
            states = [known[text] for text in rule]
    return np.ascontiguousarray(as_bytes(array, states)), rule, states


def tell_generation(error: BaseException, reached: int, call: tuple[Any, Any]) -> None:
    """Adds to what stopped `evolve` the generation that `out` holds."""
    generations, out = call
    generation: int | Array = reached
    message = f"out holds generation {reached}"
    if (counts := _as_objects(generations)).ndim:
        batch = as_array(out).shape[:-2]
        generation = np.minimum(np.broadcast_to(counts, batch).astype(np.int64), reached)
        message += ", or a board's own count where that is less"
    vars(error)["generation"] = generation
    if error.args:
        vars(error).setdefault("__notes__", []).append(message)
    else:
        error.args = (message,)


def _holds(dtype: np.dtype[Any], states: States) -> bool:
    most = states if isinstance(states, int) else max(states)
    return most <= (2 if dtype.kind == "b" else 128 if dtype == np.int8 else 256)


def result_for(
    array: Array, out: Any, states: States = 2, shape: tuple[int, ...] | None = None
) -> Array:
    """Where the result goes: a view of `out`, or a new array, of the same dtype if that will do."""
    check_boards(array)
    shape = shape or array.shape
    if out is None:
        if array.itemsize == 1:
            return aligned_bytes(shape).view(
                array.dtype if _holds(array.dtype, states) else np.uint8
            )
        return np.empty(shape, array.dtype)
    if hasattr(out, "__dlpack__"):
        result = as_array(out)
    else:
        try:
            result = np.asarray(memoryview(out))
        except TypeError:
            refuse_universe(out)
            raise TypeError(f"out must be an array, not {type(out).__name__}") from None
    if result.shape != shape:
        raise ValueError(f"out has the shape {result.shape}, but the result has {shape}")
    if not result.flags.writeable:
        raise ValueError("out is read-only")
    check_boards(result)
    if not _holds(result.dtype, states):
        raise TypeError(f"out is of {result.dtype}, which cannot hold all the values")
    return result


def workspace(result: Array) -> NDArray[np.uint8]:
    """Contiguous bytes to compute the result in: its own, if they are such."""
    if result.itemsize == 1 and result.flags.c_contiguous:
        return result.view(np.uint8)
    return aligned_bytes(result.shape)


def working_cells(array: Array, result: Array, states: States = 2) -> NDArray[np.uint8]:
    """The result's workspace, holding the array's cells as their states."""
    work = workspace(result)
    np.bitwise_and(as_bytes(array, states), np.uint8(1 if states == 2 else 255), out=work)
    return work


def deliver(work: NDArray[np.uint8], result: Array) -> None:
    if not np.may_share_memory(work, result):
        np.copyto(result, work, casting="unsafe")
