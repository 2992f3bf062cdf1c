"""The options of a picture, checked and in the library's terms."""

import operator
from typing import TypeAlias

from . import _core
from ._functions import _integer

Area: TypeAlias = tuple[int, int, int, int]
Colour: TypeAlias = str | int


def _pixels_and_cells(scale: float | None) -> tuple[int, int] | None:
    if scale is None:
        return None
    if 1 <= scale < 2**63 and scale == int(scale):
        return int(scale), 1
    if 2**-63 < scale < 1 and abs(round(1 / scale) * scale - 1) < 1e-9:
        return 1, round(1 / scale)
    raise ValueError(f"a scale is a whole number of pixels a cell, or 1 / N, not {scale!r}")


def _rgb(colour: Colour | None) -> int | None:
    if isinstance(colour, str):
        return _core.parse_colour(colour)
    return None if colour is None else _integer(colour, "a colour", bits=24)


def _window(window: Area | None) -> list[int] | None:
    if window is None:
        return None
    numbers = [operator.index(number) for number in window]
    if len(numbers) != 4 or min(numbers[2:]) < 1 or max(map(abs, numbers)) >= 2**63:
        raise ValueError(f"a window is (x, y, width, height) and holds a cell, not {window!r}")
    return numbers


def write_options(
    format: str | None,
    scale: float | None,
    window: Area | None,
    margin: int | None,
    live_colour: Colour | None,
    dead_colour: Colour | None,
    frame_rate: float | None = None,
) -> _core.WriteOptions:
    if frame_rate is not None and not 0 < frame_rate <= 50:
        raise ValueError(f"frame_rate must be above 0 and at most 50, not {frame_rate!r}")
    return _core.WriteOptions.make(
        format,
        _pixels_and_cells(scale),
        _window(window),
        None if margin is None else _integer(margin, "margin"),
        _rgb(live_colour),
        _rgb(dead_colour),
        frame_rate or 0,
    )
