"""Life in a few lines of NumPy, which share nothing with the library."""

import numpy as np


def evolve(cells, generations=1, rule="B3/S23", edge="dead"):
    birth, survival = ([int(n) for n in part[1:]] for part in rule.split("/"))
    cells = np.asarray(cells).astype(int)
    rows, cols = cells.shape[-2:]
    margins = [(0, 0)] * (cells.ndim - 2) + [(1, 1)] * 2
    for _ in range(generations if cells.size else 0):
        padded = np.pad(cells, margins, "wrap" if edge == "wrap" else "constant")
        around = [padded[..., r : r + rows, c : c + cols] for r in range(3) for c in range(3)]
        count = sum(around) - cells
        cells = np.where(cells, np.isin(count, survival), np.isin(count, birth)).astype(int)
    return cells


def random_cells(shape, seed=0, dtype=np.uint8):
    return np.random.default_rng(seed).integers(0, 2, shape).astype(dtype)


def assert_same(actual, expected):
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_array_equal(actual, expected)
