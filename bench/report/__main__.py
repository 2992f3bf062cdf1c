"""Measures the speed. With no view: each back end beside the plain loop and the yardsticks."""

from __future__ import annotations

import argparse
import subprocess
import sys
from pathlib import Path

from results import ReportError
from views import report


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add(
        "view",
        nargs="?",
        choices=["surface", "headline", "plane", "hashlife"],
        help="every call and size, with its cliffs; the main calls; the plane beside QuickLife;"
        " long runs beside Golly's HashLife",
    )
    add("--builds", type=Path, required=True, help=argparse.SUPPRESS)
    add("--print-targets", action="store_true", help=argparse.SUPPRESS)
    add("--long", action="store_true", help="more repetitions, and the slowest cases")
    add("--filter", metavar="REGEX", help="only the names that match")
    add("--list", action="store_true", help="build, and print the names; measure nothing")
    add("--all", action="store_true", help="surface: every rule with every back end and edge")
    add("--against", metavar="COMMIT|TREE", help="run a view in turn with this other build")
    add("--compare", type=Path, metavar="OLD.json", help="show what changed beyond the noise")
    add("--load", type=Path, metavar="RUN.json", help="report on a saved run; measure nothing")
    add("--publish", action="store_true", help="rewrite the table and the pictures in docs/")
    arguments = parser.parse_args()
    if arguments.publish and (arguments.filter or arguments.view or arguments.list):
        parser.error("--publish needs a whole run, so it cannot go with --filter, --list or a view")
    if arguments.load and (arguments.filter or arguments.long or arguments.against):
        parser.error("--load measures nothing, so it cannot go with --filter, --long or --against")
    if arguments.view and (arguments.load or arguments.compare):
        parser.error("--load and --compare cannot go with a view; --against compares two builds")
    if arguments.against and not (arguments.view or arguments.publish):
        parser.error("--against needs a view, or --publish")
    if arguments.against and arguments.view == "hashlife":
        parser.error("--against cannot go with hashlife")
    if arguments.all and arguments.view != "surface":
        parser.error("--all is for the surface")
    return arguments


def targets(arguments: argparse.Namespace) -> list[str]:
    """What ./dev must build first."""
    publishing = arguments.publish and not arguments.load
    needed = {
        "simdlife_bench": not arguments.view,
        "simdlife_bench_worker": publishing or arguments.view not in (None, "hashlife"),
        "simdlife_cli": publishing or arguments.view in ("plane", "hashlife"),
    }
    return [target for target, wanted in needed.items() if wanted]


def main() -> int:
    arguments = parse_arguments()
    if arguments.print_targets:
        print(*targets(arguments))
        return 0
    try:
        report(arguments)
    except (ReportError, OSError, subprocess.CalledProcessError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
