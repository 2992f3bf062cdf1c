"""A universe as a pattern to build with, and to name."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Array, Edge, whole_number
from ._held import Held
from ._pictures import Area

_Self = TypeVar("_Self", bound="Editing")


@dataclass(frozen=True, eq=False)
class Object:
    """A still life, an oscillator or a ship."""

    code: str  #: its apgcode
    name: str | None  #: "glider"; None but for the best known under Conway's rule
    period: int
    dx: int  #: in a period
    dy: int
    heat: float  #: the cells that change in a generation, on average
    cells: NDArray[np.int64]  #: as from `Universe.cells`

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Object) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[str, int, int, bytes]:
        return self.code, self.dx, self.dy, self.cells.tobytes()


class Repeat(NamedTuple):
    """The cells are those of `period` generations ago, moved by (dx, dy)."""

    period: int
    dx: int
    dy: int
    died_out: bool


def _points(pairs: bytes) -> NDArray[np.int64]:
    return np.frombuffer(pairs, np.int64).reshape(-1, 2).copy()


def _object(fields: tuple[Any, ...]) -> Object:
    code, name, period, dx, dy, heat, cells = fields
    return Object(code, name or None, period, dx, dy, heat, _points(cells))


def _coordinates(values: Any, form: str) -> list[int]:
    if not hasattr(values, "__len__") or len(values) != form.count(",") + 1:
        raise TypeError(f"expected {form}, not {values!r}")
    numbers = [whole_number(value, "a coordinate") for value in values]
    if max(map(abs, numbers)) >= 2**63:
        raise OverflowError(f"{values!r} is beyond the plane")
    return numbers


class Editing(Held):
    @classmethod
    def named(
        cls: type[_Self],
        name: str,
        *,
        rule: str | None = None,
        edge: Edge | None = None,
        shape: tuple[int, int] | None = None,
    ) -> _Self:
        """An apgcode, a name from `census`, or a classic such as "acorn" or "Gosper gun".

        >>> simdlife.Universe.named("R-pentomino").population
        5
        """
        options = _core.ReadOptions.make(rule, edge, shape, None, None, 0)
        return cls._opened(_core.Universe.named(name, options), 0)

    @classmethod
    def from_cells(
        cls: type[_Self],
        cells: Iterable[Sequence[int]] | Array,
        *,
        rule: str = "B3/S23",
        memory_limit: int = 0,
    ) -> _Self:
        """On the infinite plane, from pairs of x and y.

        >>> simdlife.Universe.from_cells({(2, 1), (1, 0)}).cells().tolist()
        [[1, 0], [2, 1]]
        """
        if isinstance(cells, np.ndarray) and cells.dtype.kind == "i" and cells.shape[1:] == (2,):
            pairs = cells.astype(np.int64)
        else:
            pairs = np.array([_coordinates(cell, "(x, y)") for cell in cells], np.int64)
        return cls._opened(
            _core.Universe.from_cells(pairs.tobytes(), rule, memory_limit), memory_limit
        )

    def cells(self) -> NDArray[np.int64]:
        """The x and y of each cell that is not dead, in reading order: an array of shape (n, 2)."""
        with self._alone() as native:
            return _points(native.cells())

    def __getitem__(self, cell: tuple[int, int]) -> int:
        x, y = _coordinates(cell, "[x, y]")
        with self._alone() as native:
            return native.get(x, y)

    def __setitem__(self, cell: tuple[int, int], state: int) -> None:
        x, y = _coordinates(cell, "[x, y]")
        if not 0 <= (number := whole_number(state, "a state")) < 256:
            raise ValueError(f"{number} is no state of a cell")
        with self._alone() as native:
            native.set(x, y, number)

    __iter__ = None  # Python would try indices 0, 1, 2 and so on.

    def moved(self: _Self, dx: int, dy: int) -> _Self:
        """A copy that lies so far to the right and down. A board keeps its grid.

        >>> simdlife.Universe.named("block").moved(10, -5).bounding_box
        Rect(x=10, y=-5, width=2, height=2)
        """
        x, y = _coordinates((dx, dy), "dx, dy")
        with self._alone() as native:
            return self._beside(native.moved(x, y))

    def rotated(self: _Self, quarter_turns: int = 1) -> _Self:
        """A copy, turned clockwise about the origin: one turn takes (x, y) to (-y, x)."""
        with self._alone() as native:
            return self._beside(native.rotated(operator.index(quarter_turns) % 4))

    def flipped(self: _Self, axis: str) -> _Self:
        """A copy in which that coordinate, "x" or "y", has changed its sign."""
        if axis not in ("x", "y"):
            raise ValueError(f"the axis is 'x' or 'y', not {axis!r}")
        with self._alone() as native:
            return self._beside(native.flipped(axis == "x"))

    def cropped(self: _Self, area: Area) -> _Self:
        """A copy with only the cells in (x, y, width, height)."""
        x, y, width, height = _coordinates(area, "(x, y, width, height)")
        with self._alone() as native:
            return self._beside(native.cropped(x, y, width, height))

    def __or__(self: _Self, other: "Editing") -> _Self:
        return self._combined(other, 0)

    def __and__(self: _Self, other: "Editing") -> _Self:
        return self._combined(other, 1)

    def __sub__(self: _Self, other: "Editing") -> _Self:
        return self._combined(other, 2)

    def __xor__(self: _Self, other: "Editing") -> _Self:
        return self._combined(other, 3)

    def identify(self) -> Object | None:
        """All the plane's cells as one object; None unless they come round again.

        >>> glider = simdlife.Universe.parse("bo$2bo$3o!").identify()
        >>> glider.code, glider.name, glider.period, glider.dx, glider.dy, glider.heat
        ('xq4_153', 'glider', 4, 1, 1, 4.0)
        """
        with self._alone() as native:
            fields = native.identify()
        return None if fields is None else _object(fields)

    def parts(self) -> list[Object] | None:
        """The plane's objects, by their first cells; None unless it is ash."""
        with self._alone() as native:
            parts = native.parts()
        return None if parts is None else [_object(fields) for fields in parts]

    def evolve_until_repeat(
        self, most: float = 10_000, *, threads: int = 1, backend: str | None = None
    ) -> Repeat | None:
        """Advances to the first generation that repeats an earlier one, or else by `most`.

        >>> simdlife.Universe.named("glider").evolve_until_repeat(100)
        Repeat(period=4, dx=1, dy=1, died_out=False)
        """
        with self._alone() as native:
            fields = native.find_repeat(most, threads, backend, self._memory_limit)
        return None if fields is None else Repeat(*fields)

    def _beside(self: _Self, native: _core.Universe) -> _Self:
        result = type(self).__new__(type(self))
        result._adopt(native, self._memory_limit)
        return result

    def _combined(self: _Self, other: object, how: int) -> _Self:
        """`how` is the number of a simdlife::Overlay."""
        if not isinstance(other, Editing):
            return NotImplemented  # type: ignore[no-any-return]
        second = other._twin()._native  # So that two locks are never held.
        with self._alone() as native:
            return self._beside(native.combined(second, how))
