from collections.abc import Sequence
from os import PathLike
from typing import Any, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from ._arrays import Cells, Counts, Edge, Rules

_Scalar = TypeVar("_Scalar", bound=np.generic)
_Out = TypeVar("_Out", bound=Cells)
_Path: TypeAlias = str | PathLike[str]
_Pair: TypeAlias = tuple[int, int]

version: str

def backends() -> list[str]: ...
def parse_colour(text: str, /) -> int: ...
@overload
def step(
    cells: NDArray[_Scalar],
    *,
    rule: Rules = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
    out: None = None,
) -> NDArray[_Scalar]: ...
@overload
def step(
    cells: Cells,
    *,
    rule: Rules = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
    out: None = None,
) -> NDArray[Any]: ...
@overload
def step(
    cells: Cells,
    *,
    rule: Rules = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
    out: _Out,
) -> _Out: ...
@overload
def evolve(
    cells: NDArray[_Scalar],
    generations: Counts,
    *,
    rule: Rules = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
    out: None = None,
    algorithm: str = "automatic",
) -> NDArray[_Scalar]: ...
@overload
def evolve(
    cells: Cells,
    generations: Counts,
    *,
    rule: Rules = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
    out: None = None,
    algorithm: str = "automatic",
) -> NDArray[Any]: ...
@overload
def evolve(
    cells: Cells,
    generations: Counts,
    *,
    rule: Rules = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
    out: _Out,
    algorithm: str = "automatic",
) -> _Out: ...
def has_plain_bytes(array: NDArray[Any], /) -> bool: ...
def warn_if_a_picture(array: NDArray[np.uint8], /) -> None: ...
def fill_frames(
    start: NDArray[Any],
    frames: NDArray[Any],
    every: int,
    rule: Rules,
    edge: Edge,
    threads: int,
    backend: str | None,
    /,
) -> None: ...
def fill_populations(
    start: NDArray[Any],
    counts: NDArray[np.uint64],
    every: int,
    rule: Rules,
    edge: Edge,
    threads: int,
    backend: str | None,
    changes: bool,
    /,
) -> None: ...
def fill_lifespans(
    start: NDArray[Any],
    counts: NDArray[np.int64],
    most: int,
    rule: Rules,
    edge: Edge,
    threads: int,
    backend: str | None,
    /,
) -> None: ...
def census(
    soups: int,
    seed: int,
    rule: str,
    threads: int,
    backend: str | None,
    symmetry: str,
    most: int,
    most_cells: int,
    /,
) -> tuple[int, list[tuple[str, int, str, int, str, int]], dict[int, int], int, list[int]]: ...
def fill_soup(cells: NDArray[np.uint8], densities: list[float], seed: int, /) -> None: ...
def symmetric_soup(symmetry: str, seed: int, /) -> NDArray[np.uint8]: ...
def rule_from_masks(birth: int, survival: int, /) -> str: ...
def rule_from_table(bits: str, /) -> str: ...
def states_of(rule: object, /) -> int: ...
def mark(
    cells: NDArray[np.uint8], rule: str, edge: Edge, threads: int, backend: str | None, /
) -> None: ...
def shift(cells: NDArray[np.uint8], /) -> None: ...
def step_lists(board: list[Any], rule: str, edge: Edge, /) -> bool: ...

class ReadOptions:
    @staticmethod
    def make(
        rule: str | None,
        edge: Edge | None,
        shape: _Pair | None,
        format: str | None,
        live_colour: int | None,
        memory_limit: int,
        /,
    ) -> ReadOptions: ...
    def states(self) -> int: ...

class WriteOptions:
    @staticmethod
    def make(
        format: str | None,
        scale: _Pair | None,
        window: Sequence[int] | None,
        margin: int | None,
        live_colour: int | None,
        dead_colour: int | None,
        frame_rate: float,
        /,
    ) -> WriteOptions: ...

class Universe:
    @staticmethod
    def from_array(cells: NDArray[Any], is_batch: bool, options: ReadOptions, /) -> Universe: ...
    @staticmethod
    def read(path: _Path, options: ReadOptions, /) -> Universe: ...
    @staticmethod
    def parse(content: bytes, options: ReadOptions, /) -> Universe: ...
    @staticmethod
    def load(state: dict[str, Any], memory_limit: int, /) -> Universe: ...
    def save(self) -> dict[str, Any]: ...
    def same_cells(self, other: Universe, /) -> bool: ...
    def is_on_disk(self) -> bool: ...
    def copy(self) -> Universe: ...
    def evolve(
        self,
        generations: float,
        threads: int,
        backend: str | None,
        algorithm: str,
        memory_limit: int,
        /,
    ) -> None: ...
    def settle(
        self,
        most: float,
        most_cells: int,
        threads: int,
        backend: str | None,
        algorithm: str,
        memory_limit: int,
        /,
    ) -> int | None: ...
    @staticmethod
    def named(name: str, options: ReadOptions, /) -> Universe: ...
    @staticmethod
    def from_cells(pairs: bytes, rule: str, memory_limit: int, /) -> Universe: ...
    def cells(self) -> bytes: ...
    def get(self, x: int, y: int, /) -> int: ...
    def set(self, x: int, y: int, state: int, /) -> None: ...
    def set_rule(self, rule: str, /) -> None: ...
    def moved(self, dx: int, dy: int, /) -> Universe: ...
    def rotated(self, quarter_turns: int, /) -> Universe: ...
    def flipped(self, x: bool, /) -> Universe: ...
    def cropped(self, x: int, y: int, width: int, height: int, /) -> Universe: ...
    def combined(self, other: Universe, how: int, /) -> Universe: ...
    def identify(self) -> tuple[Any, ...] | None: ...
    def parts(self) -> list[tuple[Any, ...]] | None: ...
    def find_repeat(
        self, most: float, threads: int, backend: str | None, memory_limit: int, /
    ) -> tuple[int, int, int, bool] | None: ...
    def record(
        self,
        path: _Path,
        generations: float,
        every: float,
        options: WriteOptions,
        algorithm: str,
        memory_limit: int,
        /,
    ) -> None: ...
    def write(self, path: _Path, options: WriteOptions, /) -> None: ...
    def encode(self, format: str, /) -> bytes: ...
    def all_cells(self) -> NDArray[np.uint8]: ...
    def cells_in(self, area: Sequence[int], /) -> NDArray[np.uint8]: ...
    def generation(self) -> int: ...
    def population(self) -> int: ...
    def algorithm(self) -> str | None: ...
    def skipped(self) -> int: ...
    def bounding_box(self) -> list[int] | None: ...
    def rule(self) -> str: ...
    def edge(self) -> str: ...
    def grid(self) -> str | None: ...
    def warnings(self) -> list[str]: ...
    def can_be_drawn(self) -> bool: ...
