"""Puts figures into a page, between the marks that it has for each view."""

from __future__ import annotations

import re
from pathlib import Path

from results import ReportError

END = "<!-- end -->\n"
UNMEASURED = "Not measured.\n"


def begin(name: str) -> str:
    return f"<!-- {name}: written by ./dev bench --publish -->\n"


def _parts(page: Path, name: str) -> tuple[str, str, str]:
    """What stands before the figures, the figures, and what follows."""
    pattern = f"(.*{re.escape(begin(name))})((?:(?!<!--).)*)({re.escape(END)}.*)"
    found = re.fullmatch(pattern, page.read_text(encoding="utf-8"), re.DOTALL)
    if not found:
        raise ReportError(f"{page} lacks the lines {begin(name).strip()} and {END.strip()}")
    return found[1], found[2], found[3]


def publish(page: Path, name: str, text: str) -> None:
    before, _, after = _parts(page, name)
    page.write_text(f"{before}\n{text.strip()}\n\n{after}", encoding="utf-8")


def start_afresh(page: Path, machine: str, names: list[str]) -> None:
    """Empties the page, so that no failure leaves another machine's figures on it."""
    for name in ("machine", *names):
        _parts(page, name)
    for name in names:
        publish(page, name, UNMEASURED)
    publish(page, "machine", machine)


def require_machine(page: Path, machine: str) -> None:
    if _parts(page, "machine")[1].strip() != machine:
        raise ReportError(f"{page} is not from this machine, so publish it whole, with no view")
