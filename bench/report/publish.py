"""Puts a table into the documentation."""

from __future__ import annotations

from pathlib import Path

from results import ReportError

BEGIN = "<!-- begin: written by ./dev bench --publish -->\n"
END = "<!-- end: written by ./dev bench --publish -->\n"


def publish(table: str, page: Path) -> None:
    before, _, rest = page.read_text(encoding="utf-8").partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise ReportError(f"{page} lacks the lines {BEGIN.strip()} and {END.strip()}")
    page.write_text(f"{before}{BEGIN}\n{table}\n{END}{after}", encoding="utf-8")
