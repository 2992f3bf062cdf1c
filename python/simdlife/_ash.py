"""When boards settle, and what soups leave."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Cells, Edge, Rules, as_array, starting_cells
from ._functions import _integer


class CensusObject(NamedTuple):
    """A kind of still life, oscillator or ship."""

    name: str | None  #: "glider"; None but for the best known under Conway's rule
    period: int
    speed: str | None  #: "c/4 diagonal"; None if it stays in its place
    seed: int  #: of the first soup that makes it


@dataclass(frozen=True)
class Census:
    """What `census` found. A soup is known by its seed: see `symmetric_soup`."""

    soups: int
    counts: dict[str, int]  #: by apgcode, the commonest first
    objects: dict[str, CensusObject] = field(repr=False)  #: by apgcode too
    longest: dict[int, int] = field(repr=False)  #: up to ten seeds' lifespans, the longest first
    unsettled: int  #: soups, none of whose objects is counted
    unsettled_seeds: list[int] = field(repr=False)  #: the first ten


def census(
    soups: int,
    seed: int = 0,
    *,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    most: float = 60_000,
    most_cells: int = 20_000,
    threads: int = 0,
    backend: str | None = None,
) -> Census:
    """Runs 16 × 16 soups on the plane until they settle, and counts the objects that they leave.

    `symmetry` is one of Catagolue's, such as "D2_+1". A soup that is not ash after `most`
    generations, or that passes `most_cells`, counts as unsettled.

    It uses every core by default. The result is the command's, on any threads and back end.

    >>> found = simdlife.census(200)
    >>> sorted(found.objects[code].name for code in list(found.counts)[:3])
    ['beehive', 'blinker', 'block']
    """
    count, entries, longest, unsettled, unsettled_seeds = _core.census(
        _integer(soups, "soups"),
        _integer(seed, "the seed", bits=64),
        rule,
        threads,
        backend,
        str(symmetry),
        _integer(most, "most"),
        _integer(most_cells, "most_cells", least=1),
    )
    return Census(
        count,
        {code: number for code, number, *_ in entries},
        {
            code: CensusObject(name or None, period, speed or None, first)
            for code, _, name, period, speed, first in entries
        },
        longest,
        unsettled,
        unsettled_seeds,
    )


def lifespans(
    cells: Cells,
    most: float = 10_000,
    *,
    rule: Rules = "B3/S23",
    edge: Edge = "dead",
    threads: int = 1,
    backend: str | None = None,
) -> NDArray[np.int64]:
    """For each board, the first generation of its cycle, or -1 if that is not within `most`.

    The shape is the batch's. The boards are left alone. With `edge="infinite"` each is a
    seed on the plane, and the generation is the first of its ash. The rest is as for `evolve`.

    >>> simdlife.lifespans([np.eye(5), np.zeros((5, 5))])
    array([3, 0])
    """
    start, rule, _ = starting_cells(as_array(cells), rule)
    counts = np.zeros(start.shape[:-2], np.int64)
    _core.fill_lifespans(start, counts, _integer(most, "most"), rule, edge, threads, backend)
    return counts
