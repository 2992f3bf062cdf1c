"""What each view of ./dev bench measures, prints, saves and publishes."""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import surface
from analysis import ROWS, analysis_table
from cells import Named, grid, matching
from census import census_table
from chart import chart
from files import FILES, files_table
from golly import PATTERNS, golly_table
from headline import headline_cells, headline_table, measure_cell
from heat_map import heat_map
from methods import methods_report
from other_build import ROOT, other_build
from publish import publish, require_machine, start_afresh
from results import ReportError
from suite import run_suite, select
from table import table
from worker import Worker

PAGE = ROOT / "docs/performance.md"
SPEEDS = (2.0, 300.0)  # The ends of the heat map's colours.
RATIOS = (1 / 3, 3.0)
CHARTED = "^(step|evolve)/(?!32768)"  # That board would take longer than all the others.


class Listed(Exception):
    """The names were all that was wanted."""


class Bench(ExitStack):
    """What a view works with: this build, and after it the one that it is compared with.

    Its workers and its scratch folder end with it.
    """

    def __init__(self, arguments: argparse.Namespace, view: str) -> None:
        super().__init__()
        self.arguments, self.view = arguments, view
        self.build: Path = arguments.builds / "bench"
        self.programs = [self.build / "bench/simdlife_bench_worker"]
        self.commands = [self.build / "cli/simdlife"]
        self._digests: dict[object, str] = {}
        if arguments.against:
            with_command = "simdlife_cli" in VIEWS[view].targets
            program, command = other_build(arguments.against, arguments.builds, with_command)
            self.programs.append(program)
            self.commands.append(command)
        self.workers = self.start(self.programs)
        self.machine = self.workers[0].machine
        self.backends = [
            name
            for name in self.workers[0].backends
            if all(name in w.backends for w in self.workers)
        ]
        self.widest = self.backends[1:][-1 if arguments.publish else -2 :] or self.backends

    def start(self, programs: Sequence[Path], pinned: bool = True) -> list[Worker]:
        return [self.enter_context(closing(Worker(p, self._digests, pinned))) for p in programs]

    def scratch(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(dir=self.arguments.results)))

    def choose(self, items: Iterable[Named]) -> list[Named]:
        return self.list_or_keep(matching(items, self.arguments.filter))

    def list_or_keep(self, items: list[Named]) -> list[Named]:
        if self.arguments.list:
            print(*items, sep="\n")
            raise Listed
        return items

    def result(self, ending: str) -> Path:
        return Path(self.arguments.results, f"{self.arguments.stamp}-{self.view}{ending}")

    def save(self, ending: str, text: str, published_as: str | None = None) -> None:
        self.result(ending).write_text(text, encoding="utf-8")
        print(f"Saved {self.result(ending)}", file=sys.stderr)
        if published_as and self.arguments.publish:
            PAGE.with_name(published_as).write_text(text, encoding="utf-8")

    def suite(self) -> list[str]:
        return [str(self.build / "bench/simdlife_bench"), *["--long"] * self.arguments.long]

    def filter_option(self) -> list[str]:
        return ["--filter", self.arguments.filter] if self.arguments.filter else []


def headline_view(bench: Bench) -> str:
    long = bench.arguments.long
    cells = bench.choose(headline_cells(bench.widest, long))
    free = bench.start(bench.programs[:1] * 2, pinned=False)
    figures = [measure_cell(cell, bench.workers, free, long) for cell in cells]
    return headline_table(figures, bench.arguments.against)


def suite_view(bench: Bench) -> str:
    publishing = bench.arguments.publish
    names = select(bench.suite(), CHARTED if publishing else bench.arguments.filter)
    run = run_suite(bench.suite(), bench.list_or_keep(names), bench.result(".json"))
    if svg := chart(run):
        bench.save(".svg", svg, "speed.svg")
    if publishing:
        return "![Speed against board size, for step and evolve](speed.svg)\n"
    return table(run)


def surface_view(bench: Bench) -> str:
    arguments, workers, widest = bench.arguments, bench.workers, bench.backends[-1]
    against = arguments.against
    cells = grid(bench.backends, arguments.all or arguments.long, 1.5 if arguments.long else 0.2)
    if arguments.publish:
        cells = [c for c in cells if (c.rule, c.backend, c.edge) == ("conway", widest, "dead")]
    cells = bench.choose(cells)
    result = surface.measure(cells, workers, 9 if arguments.long or len(cells) < 100 else 3)
    failed = surface.confirm(list(surface.suspects(result)), workers)

    listing, findings = surface.listing(result, against), surface.findings(result, failed, against)
    bench.save("-cells.md", listing)
    plain = f"Conway's rule, dead edges, {widest}, one thread"
    speeds = {cell: speed / 1e9 for cell, speed in result.speeds.items()}
    marked = {claim.cell for claim in failed if claim.yardstick}
    caption = f"A red corner marks a cliff, or a call slower than steps. {bench.machine}."
    svg = heat_map(speeds, SPEEDS, marked, f"Gcell/s: {plain}", caption, widest)
    bench.save(".svg", svg, "surface.svg")
    if against:
        marked = {claim.cell for claim in failed if claim.yardstick is None}
        title, caption = f"× {against}: {plain}", "A red corner marks a cell that stayed slower."
        bench.save("-ratios.svg", heat_map(result.ratios, RATIOS, marked, title, caption, widest))
    if arguments.publish:
        worst = re.sub(r"(?m)^((?:\|.*\n){7})(?:\|.*\n)+", r"\1", findings)  # A header and 5 rows.
        return f"![Speed of each call, by size and generations](surface.svg)\n\n{worst}"
    return f"{listing}\n{findings}" if arguments.filter else findings


def methods_view(bench: Bench) -> str:
    return methods_report(bench.programs[0], bench.arguments.filter, bench.arguments.publish)


def golly_view(algorithm: str, bench: Bench) -> str:
    patterns, long = bench.choose(PATTERNS[algorithm]), bench.arguments.long
    return golly_table(algorithm, patterns, bench.commands, bench.widest, bench.scratch(), long)


def engines_view(bench: Bench) -> str:
    program = str(bench.build / "bench/simdlife_bench_engines")
    text = subprocess.check_output([program, *bench.filter_option()], text=True)
    if not bench.arguments.publish:
        return text
    bench.save("-cases.md", text)
    return "".join(line for line in text.splitlines(keepends=True) if not line.startswith("|"))


def pairs_view(bench: Bench) -> str:
    program = str(bench.build / "bench/simdlife_bench_pairs")
    return subprocess.check_output([program, *bench.filter_option()], text=True)


def census_view(bench: Bench) -> str:
    return census_table(bench.commands, bench.choose(bench.widest), bench.arguments.long)


def analysis_view(bench: Bench) -> str:
    rows = bench.choose(ROWS)
    names = [name for row in rows for name in row.names()]
    return analysis_table(rows, run_suite(bench.suite(), names, bench.result(".json")))


def files_view(bench: Bench) -> str:
    return files_table(bench.choose(FILES), bench.commands[0], bench.scratch())


def python_view(bench: Bench) -> str:
    """The package is put together from its sources and this build's module."""
    package = bench.scratch() / "simdlife"
    package.mkdir()
    for path in (*ROOT.glob("python/simdlife/*"), *bench.build.glob("python/_core.*")):
        (package / path.name).symlink_to(path.resolve())
    python = bench.arguments.builds / "bench-python/bin/python"
    command = map(str, [python, "-B", ROOT / "bench/python_bench.py", bench.programs[0]])
    paths = os.pathsep.join(map(str, (package.parent, Path(__file__).parent)))
    environment = {**os.environ, "PYTHONPATH": paths}
    return subprocess.check_output([*command, *bench.filter_option()], text=True, env=environment)


class View(NamedTuple):
    measure: Callable[[Bench], str]  # Returns Markdown.
    targets: Sequence[str]  # What ./dev must build first, besides the worker.
    options: Sequence[str]  # Those that it takes, besides --filter and --publish.


RACED = ("against", "list", "long")
VIEWS = {
    "headline": View(headline_view, [], RACED),
    "suite": View(suite_view, ["simdlife_bench"], ["list", "long"]),
    "surface": View(surface_view, [], [*RACED, "all"]),
    "methods": View(methods_view, [], []),
    "plane": View(partial(golly_view, "QuickLife"), ["simdlife_cli"], RACED),
    "hashlife": View(partial(golly_view, "HashLife"), ["simdlife_cli"], RACED),
    "engines": View(engines_view, ["simdlife_bench_engines"], []),
    "pairs": View(pairs_view, ["simdlife_bench_pairs"], []),
    "census": View(census_view, ["simdlife_cli"], RACED),
    "analysis": View(analysis_view, ["simdlife_bench"], ["list", "long"]),
    "files": View(files_view, ["simdlife_cli"], ["list"]),
    "python": View(python_view, ["simdlife_python"], []),
}


def _run_view(arguments: argparse.Namespace, view: str) -> None:
    with Bench(arguments, view) as bench:
        machine = f"{bench.machine}; {os.cpu_count()} cores, up to {bench.backends[-1]}."
        if arguments.publish:
            if not arguments.view and view == arguments.views[0]:
                start_afresh(PAGE, machine, arguments.views)
            require_machine(PAGE, machine)
        if not arguments.list:
            print(f"Measuring {view}. Keep the machine idle.", file=sys.stderr)
        text = VIEWS[view].measure(bench)
        print(f"{machine}\n\n{text}", flush=True)
        bench.save(".md", f"{machine}\n\n{text}")
        if arguments.publish:
            publish(PAGE, view, text)


def report(arguments: argparse.Namespace) -> bool:
    """Did every view succeed? One that fails does not stop the others."""
    arguments.results = arguments.builds / "bench-results"
    arguments.results.mkdir(parents=True, exist_ok=True)
    arguments.stamp = time.strftime("%Y%m%d-%H%M%S")
    failures = []
    for view in arguments.views:
        try:
            _run_view(arguments, view)
        except Listed:
            pass
        except (ReportError, OSError, subprocess.CalledProcessError) as error:
            failures.append(f"bench {view}: {error}\n")
    sys.stderr.writelines(failures)
    return not failures
