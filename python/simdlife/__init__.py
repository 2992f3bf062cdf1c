"""Conway's Game of Life, and its relatives, on NumPy arrays and pattern files.

>>> board = simdlife.soup((256, 256), seed=1)
>>> simdlife.evolve(board, 1000, edge="wrap").shape
(256, 256)
"""

import copyreg as _copyreg

from ._ash import Census, CensusObject, census, lifespans
from ._core import backends, evolve, step
from ._core import version as __version__
from ._editing import Object, Repeat
from ._exercise import game_of_life, mark, shift
from ._functions import (
    changes,
    populations,
    rule_from_masks,
    rule_from_table,
    soup,
    symmetric_soup,
    trajectory,
)
from ._universe import Rect, Universe

__all__ = [
    "Census",
    "CensusObject",
    "Object",
    "Rect",
    "Repeat",
    "Universe",
    "__version__",
    "backends",
    "census",
    "changes",
    "evolve",
    "game_of_life",
    "lifespans",
    "mark",
    "populations",
    "rule_from_masks",
    "rule_from_table",
    "shift",
    "soup",
    "step",
    "symmetric_soup",
    "trajectory",
]

# The native functions pickle by name, as Python's do, so that a process pool can be given them.
_copyreg.pickle(type(step), lambda function: function.__name__)
