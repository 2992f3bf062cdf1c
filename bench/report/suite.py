"""Runs the suite of Google Benchmark, which holds each back end against the yardsticks."""

from __future__ import annotations

import subprocess
from pathlib import Path

from cells import matching
from results import Name, ReportError, Run, load


def select(command: list[str], pattern: str | None) -> list[Name]:
    """The benchmarks that match, and the yardsticks that they are held against."""
    listing = subprocess.check_output([*command, "--benchmark_list_tests=true"], text=True)
    names = [Name.parse(line) for line in listing.split()]
    wanted = matching(names, pattern)
    boards = {name.board for name in wanted}
    return [
        name
        for name in names
        if name in wanted
        or name.workload == "logic"
        or (name.is_yardstick and name.board in boards)
    ]


def run_suite(command: list[str], names: list[Name], path: Path) -> Run:
    """Leaves the JSON at `path`."""
    options = [
        f"--benchmark_filter=^({'|'.join(map(str, names))})/",
        "--benchmark_enable_random_interleaving=true",
        f"--benchmark_out={path}",
    ]
    done = subprocess.run([*command, *options], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        failures = {line for line in done.stdout.splitlines() if "ERROR OCCURRED" in line}
        cause = "\n".join(sorted(failures)) or done.stderr
        raise ReportError(f"the benchmarks failed with status {done.returncode}:\n{cause}")
    return load(path)
