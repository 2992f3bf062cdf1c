"""The surface as SVG. Only its cells have a background, so it suits light and dark."""

from __future__ import annotations

import math
from collections.abc import Collection
from html import escape

from cells import SIZES, Cell
from chart import INK, svg_text

# From slow to fast, and from dark to light: it reads in grey, and with any colour blindness.
RAMP = [(58, 28, 104), (52, 94, 160), (34, 150, 150), (112, 200, 96), (250, 230, 70)]
LEFT, TOP, WIDTH, HEIGHT, GAP = 150, 92, 38, 17, 7


def _colour(share: float) -> str:
    place = min(max(share, 0), 1) * (len(RAMP) - 1)
    index = min(int(place), len(RAMP) - 2)
    mixed = (a + (b - a) * (place - index) for a, b in zip(RAMP[index], RAMP[index + 1]))
    return "#" + "".join(f"{round(part):02x}" for part in mixed)


def _variant(cell: Cell, widest: str) -> str:
    words = [cell.rule] * (cell.rule != "conway") + ["torus"] * (cell.edge == "wrap")
    return ", ".join(words + [cell.backend] * (cell.backend != widest))


def heat_map(
    values: dict[Cell, float],
    scale: tuple[float, float],
    marked: Collection[Cell],
    title: str,
    caption: str,
    widest: str,
) -> str:
    """A column for each size, and a row for all else. The colours are logarithmic over `scale`."""
    sizes = [size for size in SIZES if any(cell.size == size for cell in values)]
    groups: dict[tuple[str, str], dict[int, list[Cell]]] = {}
    for cell in sorted(values, key=lambda cell: _variant(cell, widest)):
        rows = groups.setdefault((_variant(cell, widest), cell.call), {})
        rows.setdefault(cell.generations, []).append(cell)

    parts = [svg_text(0, 18, title, style='font-size="15" font-weight="bold"')]
    parts.append(svg_text(LEFT - 6, TOP - 8, "generations", "end"))
    for index, size in enumerate(sizes):
        x = LEFT + (index + 0.5) * WIDTH
        name = f"{size.cols}²" if size.cols == size.rows else f"{size.cols}×{size.rows}"
        parts.append(svg_text(x, TOP - 6, name, style=f'transform="rotate(-45 {x} {TOP - 6})"'))
    y, heading = TOP, ""
    for (variant, call), rows in groups.items():
        if variant != heading:
            heading, y = variant, y + 24
            parts.append(svg_text(0, y - 6, variant, style='font-size="14" font-weight="bold"'))
        parts.append(svg_text(0, y + 12, call, style='font-size="13"'))
        for generations, cells in sorted(rows.items()):
            parts.append(svg_text(LEFT - 6, y + 12, f"{generations:,}", "end"))
            for cell in cells:
                x, value = LEFT + sizes.index(cell.size) * WIDTH, values[cell]
                share = math.log(value / scale[0]) / math.log(scale[1] / scale[0])
                ink = "#111" if share > 0.5 else "#fff"
                parts.append(
                    f'<rect x="{x}" y="{y}" width="{WIDTH - 1}" height="{HEIGHT - 1}" '
                    f'fill="{_colour(share)}"><title>{cell}</title></rect>'
                )
                if cell in marked:
                    parts.append(f'<path d="M{x} {y}h7l-7 7z" fill="#ff3b30"/>')
                text = f"{value:.{0 if value >= 9.95 else 1 if value >= 2 else 2}f}"
                parts.append(svg_text(x + WIDTH / 2, y + 12, text, "middle", f'fill="{ink}"'))
            y += HEIGHT
        y += GAP
    width, height = max(LEFT + len(sizes) * WIDTH + 56, 800), y + 22
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11" fill="{INK}">',
            f"<title>{escape(title)}</title>",
            *parts,
            svg_text(0, y + 12, caption),
            "</svg>\n",
        ]
    )
