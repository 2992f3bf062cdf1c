"""Runs the benchmarks, prints a table, and saves the JSON and a chart."""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
import time
from pathlib import Path

from changes import changes
from chart import chart
from publish import publish
from results import Name, ReportError, load
from table import table

DOCS = Path(__file__).resolve().parents[2] / "docs"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("--program", type=Path, required=True, help=argparse.SUPPRESS)
    add("--results", type=Path, required=True, help=argparse.SUPPRESS)
    add("--long", action="store_true", help="three times the repetitions, and the slowest cases")
    add("--filter", metavar="REGEX", help="only these workload/board/contender, with yardsticks")
    add("--compare", type=Path, metavar="OLD.json", help="show what changed beyond the noise")
    add("--load", type=Path, metavar="RUN.json", help="report on a saved run; measure nothing")
    add("--publish", action="store_true", help="rewrite the table and the chart in docs/")
    arguments = parser.parse_args()
    if arguments.filter and arguments.publish:
        parser.error("--publish needs a whole run, so it cannot go with --filter")
    if arguments.load and (arguments.filter or arguments.long):
        parser.error("--load measures nothing, so it cannot go with --filter or --long")
    return arguments


def select(command: list[str], pattern: str) -> list[Name]:
    """The benchmarks that match, and the yardsticks that they are held against."""
    listing = subprocess.check_output([*command, "--benchmark_list_tests=true"], text=True)
    names = [Name.parse(line) for line in listing.split()]
    try:
        wanted = [name for name in names if re.search(pattern, str(name))]
    except re.error as error:
        raise ReportError(f"--filter: {error}") from error
    if not wanted:
        raise ReportError(f"--filter: '{pattern}' matches no name; they are like {names[-1]}")
    boards = {name.board for name in wanted}
    return [
        name
        for name in names
        if name in wanted or name.workload == "logic" or name.is_yardstick and name.board in boards
    ]


def measure(arguments: argparse.Namespace) -> Path:
    command = [str(arguments.program), *(["--long"] if arguments.long else [])]
    names = select(command, arguments.filter or "")
    path: Path = arguments.results / time.strftime("%Y%m%d-%H%M%S.json")
    whole = "many minutes" if arguments.long else "about two minutes"
    duration = "" if arguments.filter else f", which takes {whole}"
    print(f"Running {len(names)} benchmarks{duration}. Keep the machine idle.", file=sys.stderr)
    command += [
        f"--benchmark_filter=^({'|'.join(map(str, names))})/",
        "--benchmark_enable_random_interleaving=true",
        f"--benchmark_out={path}",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        failures = {line for line in done.stdout.splitlines() if "ERROR OCCURRED" in line}
        cause = "\n".join(sorted(failures)) or done.stderr
        raise ReportError(f"the benchmarks failed with status {done.returncode}:\n{cause}")
    return path


def report(arguments: argparse.Namespace) -> None:
    old = load(arguments.compare) if arguments.compare else None
    arguments.results.mkdir(parents=True, exist_ok=True)
    path: Path = arguments.load or measure(arguments)
    run = load(path)
    print(table(run))
    if old is not None:
        print(changes(old, run))
    print(f"JSON:  {path}")
    if svg := chart(run):
        svg_path = arguments.results / f"{path.stem}.svg"
        svg_path.write_text(svg, encoding="utf-8")
        print(f"Chart: {svg_path}")
    if arguments.publish:
        publish(run, DOCS)
        print(f"Rewrote performance.md and speed.svg in {DOCS}")


def main() -> int:
    try:
        report(parse_arguments())
    except (ReportError, OSError, subprocess.CalledProcessError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
