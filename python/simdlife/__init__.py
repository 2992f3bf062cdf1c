"""Conway's Game of Life, and every other two-state 3x3 rule, on NumPy arrays and pattern files.

>>> board = simdlife.soup((256, 256), seed=1)
>>> simdlife.evolve(board, 1000, edge="wrap").shape
(256, 256)
"""

import copyreg as _copyreg

from ._ash import Census, CensusObject, census, lifespans
from ._core import backends, evolve, step
from ._core import version as __version__
from ._functions import game_of_life, populations, soup, trajectory
from ._universe import Rect, Universe

__all__ = [
    "Census",
    "CensusObject",
    "Rect",
    "Universe",
    "__version__",
    "backends",
    "census",
    "evolve",
    "game_of_life",
    "lifespans",
    "populations",
    "soup",
    "step",
    "trajectory",
]

# The native functions pickle by name, as Python's do, so that a process pool can be given them.
_copyreg.pickle(type(step), lambda function: function.__name__)
