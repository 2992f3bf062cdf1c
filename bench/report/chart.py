"""Speed against board size, as SVG. It has no background, and colours that suit light and dark."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from results import Run

Line = list[tuple[int, float]]  # (side, Gcell/s), by side

INK = "#757e89"
COLOURS = {
    "reference": "#e0527a",
    "scalar": "#d9622b",
    "frontier": "#a8811a",
    "sse2": "#1f9d6b",
    "avx2": "#2f81f7",
    "avx512": "#c850c0",
    "neon": "#2f81f7",
    "baseline": "#9a6ee8",
    "limit": INK,
}
SPARE_COLOURS = ["#1a9ba8", "#7a9a1f"]
PANEL_WIDTH, HEIGHT = 460, 400
LEFT, RIGHT, TOP, BOTTOM = 46, 372, 44, 326


@dataclass
class LogScale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = math.log(value / self.low) / math.log(self.high / self.low)
        return round(self.start + share * (self.end - self.start), 1)


def _without_near_sides(line: Line) -> Line:
    """Of two sides within 5%, only the larger is drawn: both would make a cliff."""
    return [a for a, b in pairwise(line) if b[0] > 1.05 * a[0]] + line[-1:]


def _lines(run: Run, workload: str) -> dict[str, Line]:
    """One for each contender on square boards, and the highest limit on each."""
    lines: dict[str, Line] = {}
    limits: dict[int, float] = {}
    for name, result in run.results.items():
        square = re.fullmatch(r"(\d+)x\1", name.board)
        if name.workload == workload and square:
            side = int(square[1])
            lines.setdefault(name.contender, []).append((side, result.speed / 1e9))
            if result.limit is not None and result.limit in run.results:
                limits[side] = max(limits.get(side, 0), run.results[result.limit].speed / 1e9)
    if limits:
        lines.setdefault("limit", list(limits.items()))
    return {contender: _without_near_sides(sorted(line)) for contender, line in lines.items()}


def svg_text(x: float, y: float, text: str, anchor: str = "start", style: str = "") -> str:
    return f'<text x="{x}" y="{y:.1f}" text-anchor="{anchor}" {style}>{escape(text)}</text>'


def _speed_ticks(low: float, high: float) -> list[float]:
    """Round numbers, from the last one below `low` to the first one above `high`."""
    steps = (1, 3) if high / low > 200 else (1, 2, 5)
    powers = range(math.floor(math.log10(low)) - 1, math.floor(math.log10(high)) + 2)
    ticks = [step * 10.0**power for power in powers for step in steps]
    first = max(tick for tick in ticks if tick < low)
    last = min(tick for tick in ticks if tick > high)
    return [tick for tick in ticks if first <= tick <= last]


def _panel(workload: str, lines: dict[str, Line]) -> list[str]:
    sides = sorted({side for line in lines.values() for side, _ in line})
    speeds = [speed for line in lines.values() for _, speed in line]
    ticks = _speed_ticks(min(speeds), max(speeds))
    x = LogScale(sides[0], sides[-1], LEFT + 10, RIGHT - 10)
    y = LogScale(ticks[0], ticks[-1], BOTTOM, TOP)

    parts = [
        svg_text(LEFT, 24, f"{workload}, in Gcell/s", style='font-size="16" font-weight="bold"'),
        svg_text((LEFT + RIGHT) / 2, BOTTOM + 40, "side of the board, in cells", "middle"),
    ]
    for tick in ticks:
        parts.append(f'<path d="M{LEFT} {y(tick)}H{RIGHT}" stroke="{INK}" opacity="0.25"/>')
        parts.append(svg_text(LEFT - 6, y(tick) + 4, f"{tick:g}", "end"))
    taken = math.inf
    for side in reversed(sides):
        if taken - x(side) >= 40:
            taken = x(side)
            parts.append(f'<path d="M{taken} {BOTTOM}v5" stroke="{INK}"/>')
            parts.append(svg_text(taken, BOTTOM + 20, str(side), "middle"))

    label_y = -math.inf
    for index, (name, line) in enumerate(sorted(lines.items(), key=lambda item: -item[1][-1][1])):
        colour = COLOURS.get(name, SPARE_COLOURS[index % len(SPARE_COLOURS)])
        points = " ".join(f"{x(side)},{y(speed)}" for side, speed in line)
        dashes = ' stroke-dasharray="6 4"' if name in ("limit", "baseline") else ""
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"{dashes}/>'
        )
        if not dashes:
            parts += [f'<circle cx="{x(s)}" cy="{y(v)}" r="3" fill="{colour}"/>' for s, v in line]
        label_y = max(y(line[-1][1]) + 4, label_y + 14)
        style = f'fill="{colour}" font-weight="bold"'
        parts.append(svg_text(x(line[-1][0]) + 10, label_y, name, style=style))
    return parts


def chart(run: Run) -> str | None:
    """A panel for each plain workload with three or more square boards; None if there is none."""
    panels = {}
    for workload in run.workloads():
        lines = _lines(run, workload)
        if "-" not in workload and any(len(line) >= 3 for line in lines.values()):
            panels[workload] = _panel(workload, lines)
    if not panels:
        return None
    width = PANEL_WIDTH * len(panels)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}" '
        f'viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" font-size="13" fill="{INK}">',
        f"<title>Speed against board size: {escape(', '.join(panels))}</title>",
    ]
    for index, panel in enumerate(panels.values()):
        parts += [f'<g transform="translate({index * PANEL_WIDTH})">', *panel, "</g>"]
    parts += [svg_text(LEFT, HEIGHT - 8, run.machine, style='font-size="11"'), "</svg>\n"]
    return "\n".join(parts)
