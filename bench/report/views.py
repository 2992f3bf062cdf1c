"""What each view of ./dev bench measures, prints and saves."""

from __future__ import annotations

import argparse
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import surface
from cells import Cell, Size, grid, matching
from census import census_rows, measure_census
from changes import changes
from chart import chart
from hashlife import WORKLOADS, hashlife_table
from headline import Figure, headline_cells, headline_table, measure_cell
from heat_map import heat_map
from other_build import ROOT, other_build
from plane import Pattern, measure_pattern, patterns
from publish import publish
from results import ReportError, load
from suite import run_suite, select
from table import table
from worker import Worker

DOCS = ROOT / "docs"
SPEEDS = (2.0, 300.0)  # The ends of the heat map's colours.
RATIOS = (1 / 3, 3.0)


def _save(arguments: argparse.Namespace, ending: str, text: str) -> None:
    path = arguments.results / f"{arguments.stamp}{ending}"
    path.write_text(text, encoding="utf-8")
    print(f"Saved {path}")


def _publish_picture(name: str, svg: str) -> None:
    (DOCS / name).write_text(svg, encoding="utf-8")
    print(f"Rewrote {DOCS / name}")


def _only_listed(arguments: argparse.Namespace, names: Sequence[object]) -> bool:
    if arguments.list:
        print(*names, sep="\n")
    return bool(arguments.list)


def suite_view(arguments: argparse.Namespace) -> None:
    old = load(arguments.compare) if arguments.compare else None
    path = arguments.load or arguments.results / f"{arguments.stamp}.json"
    if not arguments.load:
        command = [str(arguments.builds / "bench/bench/simdlife_bench")]
        command += ["--long"] * arguments.long
        charted = "^(step|evolve)/" if arguments.publish and old is None else None
        names = select(command, arguments.filter or charted)
        if _only_listed(arguments, names):
            return
        run_suite(command, names, path)
    run = load(path)
    print(table(run))
    if old is not None:
        print(changes(old, run))
    print(f"JSON: {path}")
    if svg := chart(run):
        _save(arguments, ".svg", svg)
    if arguments.publish:
        if svg is None:
            raise ReportError("this run has too few board sizes to publish")
        _publish_picture("speed.svg", svg)


class Builds(ExitStack):
    """This build, and after it the one that it is compared with. Its workers end with it."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        super().__init__()
        self.programs: list[Path] = [arguments.builds / "bench/bench/simdlife_bench_worker"]
        self.commands: list[Path] = [arguments.builds / "run/cli/simdlife"]
        self._digests: dict[object, str] = {}
        if arguments.against:
            with_command = arguments.publish or arguments.view == "plane"
            program, command = other_build(arguments.against, arguments.builds, with_command)
            self.programs.append(program)
            self.commands.append(command)

    def start(self, programs: Sequence[Path], pinned: bool = True) -> list[Worker]:
        return [self.enter_context(closing(Worker(p, self._digests, pinned))) for p in programs]


def _shared_backends(workers: Sequence[Worker]) -> list[str]:
    return [name for name in workers[0].backends if all(name in w.backends for w in workers)]


def surface_view(arguments: argparse.Namespace) -> None:
    against = None if arguments.publish else arguments.against
    with Builds(arguments) as builds:
        workers = builds.start(builds.programs[: 2 if against else 1])
        backends = _shared_backends(workers)
        everything = grid(backends, arguments.all or arguments.long, 1.5 if arguments.long else 0.2)
        cells = matching(everything, arguments.filter)
        if arguments.publish:
            cells = [c for c in cells if c[3:6] == ("conway", backends[-1], "dead")]
        if _only_listed(arguments, cells):
            return
        print(f"Measuring {len(cells)} cells. Keep the machine idle.", file=sys.stderr)
        passes = 9 if arguments.long or len(cells) < 100 else 5 if arguments.publish else 3
        result = surface.measure(cells, workers, passes)
        claims = list(surface.suspects(result))
        print(f"Measuring {len(claims)} suspects again.", file=sys.stderr)
        failed = surface.confirm(claims, workers)

    listing, findings = surface.listing(result, against), surface.findings(result, failed, against)
    print(f"{workers[0].machine}.\n", *[listing] * bool(arguments.filter), findings, sep="\n")
    _save(arguments, "-surface.md", f"{listing}\n{findings}")
    plain = f"Conway's rule, dead edges, {backends[-1]}, one thread"
    speeds = {cell: speed / 1e9 for cell, speed in result.speeds.items()}
    marked = {claim.cell for claim in failed if claim.yardstick}
    caption = f"A red corner marks a cliff, or a call slower than steps. {workers[0].machine}."
    svg = heat_map(speeds, SPEEDS, marked, f"Gcell/s: {plain}", caption, backends[-1])
    _save(arguments, "-surface.svg", svg)
    if arguments.publish:
        _publish_picture("surface.svg", svg)
    if against:
        marked = {claim.cell for claim in failed if claim.yardstick is None}
        title, caption = f"× {against}: {plain}", "A red corner marks a cell that stayed slower."
        svg = heat_map(result.ratios, RATIOS, marked, title, caption, backends[-1])
        _save(arguments, "-ratios.svg", svg)


def table_view(arguments: argparse.Namespace) -> None:
    """The headline calls or the plane; both, to publish."""
    with Builds(arguments) as builds:
        workers = builds.start(builds.programs)
        free = builds.start(builds.programs[:1] * 2, pinned=False)
        backends = _shared_backends(workers)
        backends = backends[1:][-2:] or backends  # The two widest.
        rows: list[Cell | Pattern | str] = []
        if arguments.view != "plane":
            rows += headline_cells(backends, arguments.long)
        if arguments.view != "headline":
            if not patterns():
                print("Golly's bgolly is not installed, so QuickLife is left out.", file=sys.stderr)
            rows += patterns()
            rows += [Cell("plane", Size(4096, 4096), 1000, backend=b, threads=2) for b in backends]
            rows += census_rows()
        rows = matching(rows, arguments.filter)
        if _only_listed(arguments, rows):
            return
        print(f"Measuring {len(rows)} calls. Keep the machine idle.", file=sys.stderr)
        figures: list[Figure] = []
        for row in rows:
            if isinstance(row, Cell):
                figures.append(measure_cell(row, workers, free, arguments.long))
            elif isinstance(row, str):
                figures += measure_census(builds.commands[0], backends, arguments.long)
            else:
                scratch = arguments.results
                figures += measure_pattern(row, builds.commands, backends, scratch, arguments.long)
    text = headline_table(figures, workers[0].machine, arguments.against)
    print(text)
    _save(arguments, "-table.md", text)
    if arguments.publish:
        publish(text, DOCS / "performance.md")
        print(f"Rewrote {DOCS / 'performance.md'}")


def hashlife_view(arguments: argparse.Namespace) -> None:
    workloads = matching(WORKLOADS, arguments.filter)
    if not _only_listed(arguments, workloads):
        text = hashlife_table(workloads, arguments.builds / "run/cli/simdlife", arguments.results)
        print(text)
        _save(arguments, "-hashlife.md", text)


def report(arguments: argparse.Namespace) -> None:
    arguments.results = arguments.builds / "bench-results"
    arguments.results.mkdir(parents=True, exist_ok=True)
    arguments.stamp = time.strftime("%Y%m%d-%H%M%S")
    if arguments.publish and not arguments.load:
        table_view(arguments)
        surface_view(arguments)
    views = {None: suite_view, "surface": surface_view, "headline": table_view, "plane": table_view}
    {**views, "hashlife": hashlife_view}[arguments.view](arguments)
