"""Between arrays of any kind and the contiguous bytes that the kernel runs on."""

import math
from collections.abc import Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Tensor(Protocol):
    @property
    def __dlpack__(self) -> Any: ...


Array: TypeAlias = NDArray[Any]
Cells: TypeAlias = ArrayLike | Tensor
Rules: TypeAlias = str | Sequence["Rules"] | Array
Counts: TypeAlias = SupportsIndex | Sequence["Counts"] | Array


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
    if array.dtype.kind not in "biufO":
        raise TypeError(f"cells are booleans, integers or floats, not {array.dtype}")
    if array.ndim < 2:
        raise ValueError(f"a board has rows and columns, but the array's shape is {array.shape}")


def as_bytes(array: Array) -> NDArray[np.uint8]:
    """A byte a cell, whose bit of value 1 is its state. One-byte cells are not copied."""
    check_boards(array)
    if array.itemsize == 1:
        return array.view(np.uint8)
    alive: Array = np.equal(array, 1, order="C")
    valid = np.equal(array, 0, order="C")
    valid |= alive
    if not valid.all():
        where = tuple(int(index) for index in np.unravel_index(valid.argmin(), valid.shape))
        raise ValueError(f"the cell at {where} is {array.item(where)!r}, but must be 0 or 1")
    return alive.view(np.uint8)


def for_each_board(values: Any, array: Array, name: str) -> list[Any]:
    """The values, broadcast over the batch's axes."""
    check_boards(array)
    batch = array.shape[:-2]
    given = np.asarray(as_array(values) if hasattr(values, "__dlpack__") else values, dtype=object)
    try:
        return list(np.broadcast_to(given, batch).flat)
    except ValueError:
        raise ValueError(
            f"the batch's shape is {batch}, but there are {name} of shape {given.shape}"
        ) from None


def result_for(array: Array, out: Any, shape: tuple[int, ...] | None = None) -> Array:
    """Where the result goes: a new array of the same dtype, or a view of `out`."""
    check_boards(array)
    shape = shape or array.shape
    if out is None:
        if array.itemsize == 1:
            return aligned_bytes(shape).view(array.dtype)
        return np.empty(shape, array.dtype)
    if hasattr(out, "__dlpack__"):
        result = as_array(out)
    else:
        try:
            result = np.asarray(memoryview(out))
        except TypeError:
            raise TypeError(f"out must be an array, not {type(out).__name__}") from None
    if result.shape != shape:
        raise ValueError(f"out has the shape {result.shape}, but the result has {shape}")
    if not result.flags.writeable:
        raise ValueError("out is read-only")
    check_boards(result)
    return result


def workspace(result: Array) -> NDArray[np.uint8]:
    """Contiguous bytes to compute the result in: its own, if they are such."""
    if result.itemsize == 1 and result.flags.c_contiguous:
        return result.view(np.uint8)
    return aligned_bytes(result.shape)


def working_cells(array: Array, result: Array) -> NDArray[np.uint8]:
    """The result's workspace, holding the array's cells as 0 and 1."""
    work = workspace(result)
    np.bitwise_and(as_bytes(array), np.uint8(1), out=work)
    return work


def deliver(work: NDArray[np.uint8], result: Array) -> None:
    if not np.may_share_memory(work, result):
        np.copyto(result, work, casting="unsafe")
