"""Holds the default to the best forced method, over the cells of the surface."""

from __future__ import annotations

from pathlib import Path

from results import ReportError


def methods_report(worker_program: Path, name_filter: str | None, publishing: bool) -> str:
    raise ReportError(f"{worker_program} cannot force a method")
