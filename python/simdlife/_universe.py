"""A pattern that is running."""

import filecmp
import tempfile
from collections import Counter
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Cells, Edge, as_array, as_bytes
from ._editing import Editing
from ._functions import _integer
from ._pictures import Area, Colour, _rgb, write_options

_Self = TypeVar("_Self", bound="Universe")


class Rect(NamedTuple):
    """The `width` by `height` cells whose top left one is (x, y). y grows downwards."""

    x: int
    y: int
    width: int
    height: int


class Universe(Editing):
    """A pattern with its rule, its generation and its grid: a board, or the infinite plane.

    Made from an array, it is a board of that shape with dead edges, unless `edge` is another or
    "infinite", or the rule has Golly's suffix for a grid, as in "Life:K40*,20". `memory_limit`
    is in bytes; 0 is half of what the process may have.

    >>> glider = simdlife.Universe([[0, 1, 0], [0, 0, 1], [1, 1, 1]], edge="infinite")
    >>> glider.evolve(400)
    >>> glider
    <Universe B3/S23, edge infinite, generation 400, population 5>
    >>> glider.bounding_box
    Rect(x=100, y=100, width=3, height=3)
    """

    def __init__(
        self, cells: Cells, *, rule: str = "B3/S23", edge: Edge | None = None, memory_limit: int = 0
    ) -> None:
        options = _core.ReadOptions.make(rule, edge, None, None, None, memory_limit)
        array = np.ascontiguousarray(as_bytes(as_array(cells), options.states()))
        if array.ndim > 3:
            raise ValueError(f"a universe has two or three axes, but the shape is {array.shape}")
        self._adopt(_core.Universe.from_array(array, array.ndim == 3, options), memory_limit)

    @classmethod
    def read(
        cls: type[_Self],
        path: str | PathLike[str],
        *,
        rule: str | None = None,
        edge: Edge | None = None,
        shape: tuple[int, int] | None = None,
        format: str | None = None,
        live_colour: Colour | None = None,
        memory_limit: int = 0,
    ) -> _Self:
        """Reads a pattern file, whose format is told from its content.

        The arguments override the file. `shape` centres the cells on a board of so many rows and
        columns, and `live_colour` is that of a PNG's live cells. What is doubtful in the file is
        reported through `warnings`.
        """
        options = _core.ReadOptions.make(rule, edge, shape, format, _rgb(live_colour), memory_limit)
        return cls._opened(_core.Universe.read(path, options), memory_limit)

    @classmethod
    def parse(
        cls: type[_Self],
        text: str | bytes,
        *,
        rule: str | None = None,
        edge: Edge | None = None,
        shape: tuple[int, int] | None = None,
        format: str | None = None,
        live_colour: Colour | None = None,
        memory_limit: int = 0,
    ) -> _Self:
        """As `read`, from a file's content.

        >>> simdlife.Universe.parse("x = 3, y = 1\\n3o!", shape=(3, 5)).to_array()
        array([[0, 0, 0, 0, 0],
               [0, 1, 1, 1, 0],
               [0, 0, 0, 0, 0]], dtype=uint8)
        """
        options = _core.ReadOptions.make(rule, edge, shape, format, _rgb(live_colour), memory_limit)
        content = text.encode() if isinstance(text, str) else bytes(memoryview(text))
        return cls._opened(_core.Universe.parse(content, options), memory_limit)

    def evolve(
        self,
        generations: float,
        *,
        threads: int = 1,
        backend: str | None = None,
        algorithm: str = "automatic",
    ) -> None:
        """Advances in place. After any exception the cells are whole at `generation`.

        `algorithm` may also be "dense" for a board, or "tiles" or "hashlife" for the plane; the
        cells are the same.

        >>> glider = simdlife.Universe.parse("bo$2bo$3o!")
        >>> glider.evolve(10**12)
        >>> glider.bounding_box.x, glider.algorithm
        (250000000000, 'hashlife')
        """
        with self._alone() as native:
            native.evolve(generations, threads, backend, algorithm, self._memory_limit)

    def settle(
        self,
        most: float = 100_000,
        *,
        most_cells: int | None = None,
        threads: int = 1,
        backend: str | None = None,
        algorithm: str = "automatic",
    ) -> int | None:
        """Advances to the first generation of the ash, or of a board's cycle, and returns it.

        Ash is still lifes, oscillators and ships that never meet again. If that takes more than
        `most` generations, it stops after those and returns None. A batch waits for its last board.

        A plane that passes `most_cells` stops there, with a MemoryError. The default is 250,000,
        and 16 more for each cell at the start and for each generation.

        >>> simdlife.Universe.parse("b2o$2o$bo!").settle()
        1103
        """
        limit = 0 if most_cells is None else _integer(most_cells, "most_cells", least=1)
        with self._alone() as native:
            return native.settle(most, limit, threads, backend, algorithm, self._memory_limit)

    def objects(self) -> dict[str, int] | None:
        """How many the plane has of each apgcode, the commonest first; None unless it is ash.

        >>> simdlife.Universe.parse("2o4b3o$2o3$2o$2o!").objects()
        {'xs4_33': 2, 'xp2_7': 1}
        """
        with self._alone() as native:
            parts = native.parts()
        return (
            None
            if parts is None
            else dict(Counter(sorted(part[0] for part in parts)).most_common())
        )

    def record(
        self,
        path: str | PathLike[str],
        generations: float,
        *,
        every: float = 0,
        scale: float | None = None,
        algorithm: str = "automatic",
        window: Area | None = None,
        margin: int | None = None,
        live_colour: Colour | None = None,
        dead_colour: Colour | None = None,
        frame_rate: float | None = None,
    ) -> None:
        """Advances in place, and writes the run as a GIF.

        It has a frame for each `every` generations; by default, up to 301 frames. `frame_rate` is
        in frames a second, up to 50. The rest is as for `write`.
        """
        options = write_options("gif", scale, window, margin, live_colour, dead_colour, frame_rate)
        with self._alone() as native:
            native.record(path, generations, every, options, algorithm, self._memory_limit)

    @property
    def generation(self) -> int:
        """The file's generation, or 0, plus those that have been run."""
        with self._alone() as native:
            return native.generation()

    @property
    def population(self) -> int:
        """The number of live cells, exact however large."""
        with self._alone() as native:
            return native.population()

    @property
    def algorithm(self) -> str | None:
        """What last ran the plane, or else holds it: "tiles" or "hashlife". None if neither has."""
        with self._alone() as native:
            return native.algorithm()

    @property
    def skipped(self) -> int:
        """The generations that long runs on a board have passed over as whole periods."""
        with self._alone() as native:
            return native.skipped()

    @property
    def bounding_box(self) -> Rect | None:
        """The smallest rectangle round the live cells; None if there are none, or for a batch."""
        with self._alone() as native:
            box = native.bounding_box()
        return None if box is None else Rect(*box)

    @property
    def rule(self) -> str:
        """In the form "B36/S23". It may be set."""
        with self._alone() as native:
            return native.rule()

    @rule.setter
    def rule(self, rule: str) -> None:
        with self._alone() as native:
            native.set_rule(rule)

    @property
    def edge(self) -> str | tuple[str, ...]:
        """As it is given, with "infinite" for an axis that is; or a name, such as "sphere"."""
        with self._alone() as native:
            names = native.edge().split(",")
        return names[0] if len(names) == 1 else tuple(names)

    @property
    def grid(self) -> str | None:
        """Golly's suffix, such as ":T80,60". None on the plane, and for edges that Golly lacks."""
        with self._alone() as native:
            return native.grid()

    def to_array(self, area: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """A copy of the cells: the whole board, the plane's bounding box, or (x, y, width, height).

        >>> simdlife.Universe.parse("2o$bo!").to_array((-1, 0, 4, 2))
        array([[0, 1, 1, 0],
               [0, 0, 1, 0]], dtype=uint8)
        """
        with self._alone() as native:
            return native.all_cells() if area is None else native.cells_in(area)

    def to_text(self, format: str = "rle") -> str:
        """What a file of a text format would hold.

        >>> simdlife.Universe([[1, 1], [1, 0]]).to_text("csv").split()
        ['1,1', '1,0']
        """
        if format.lower() in ("npy", "pbm", "png", "gif"):
            raise ValueError(f"{format} is not a text format; write it to a file")
        with self._alone() as native:
            return native.encode(format).decode(errors="replace")

    def write(
        self,
        path: str | PathLike[str],
        *,
        format: str | None = None,
        scale: float | None = None,
        window: Area | None = None,
        margin: int | None = None,
        live_colour: Colour | None = None,
        dead_colour: Colour | None = None,
    ) -> None:
        """Writes a pattern file or a picture, in the format of its extension.

        The file appears whole or not at all, and is compressed if its name ends in ".gz". Only
        ".mc" holds a plane that is too large to expand. `scale` is a picture's pixels a cell, such
        as 8 or 1 / 16; by default it suits a screen. `window` is the (x, y, width, height) that it
        shows, and `margin` the empty cells round the action. A colour is such as "#ffcc00".
        """
        options = write_options(format, scale, window, margin, live_colour, dead_colour)
        with self._alone() as native:
            native.write(path, options)

    def __repr__(self) -> str:
        return (
            f"<Universe {self.rule}, edge {self.edge}, generation {self.generation}, "
            f"population {self.population}>"
        )

    def _repr_png_(self) -> bytes | None:
        with self._alone() as native:
            return native.encode("png") if native.can_be_drawn() else None

    def __eq__(self, other: object) -> bool:
        """Are the cells the same? The rule, a board's edge and the generation do not count.

        >>> blinker = simdlife.Universe.parse("3o!")
        >>> blinker.evolve(2)
        >>> blinker == simdlife.Universe.parse("3o!")
        True
        """
        if not isinstance(other, Universe):
            return NotImplemented
        if other is self:
            return True
        first, second = sorted((self, other), key=id)  # Threads wait in one order.
        with first._alone() as one, second._alone() as another:
            if not (one.is_on_disk() or another.is_on_disk()):
                return one.same_cells(another)
            return _same_files(one, another)

    __hash__ = None  # type: ignore[assignment]


def _same_files(*natives: _core.Universe) -> bool:
    """For boards that are too large for memory."""
    if any("infinite" in native.edge() for native in natives):
        return False
    if len({native.population() for native in natives}) > 1:
        return False
    options = write_options(None, None, None, None, None, None)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{name}.npy") for name in "ab"]
        for native, path in zip(natives, paths, strict=True):
            native.write(path, options)
        return filecmp.cmp(paths[0], paths[1], shallow=False)
