"""Puts a run into the documentation."""

from __future__ import annotations

from pathlib import Path

from chart import chart
from results import ReportError, Run
from table import table

BEGIN = "<!-- begin: written by ./dev bench --publish -->\n"
END = "<!-- end: written by ./dev bench --publish -->\n"


def publish(run: Run, docs: Path) -> None:
    page = docs / "performance.md"
    before, _, rest = page.read_text(encoding="utf-8").partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise ReportError(f"{page} lacks the lines {BEGIN.strip()} and {END.strip()}")
    svg = chart(run)
    if svg is None:
        raise ReportError("this run has too few board sizes to publish")
    page.write_text(f"{before}{BEGIN}\n{table(run)}\n{END}{after}", encoding="utf-8")
    (docs / "speed.svg").write_text(svg, encoding="utf-8")
