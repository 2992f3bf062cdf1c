"""Measures the speed. docs/reference/benchmarks.md describes the views."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from views import VIEWS, report


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("view", nargs="?", choices=list(VIEWS), help="by default the suite, or to publish, all")
    add("--builds", type=Path, required=True, help=argparse.SUPPRESS)
    add("--print-targets", action="store_true", help=argparse.SUPPRESS)
    add("--long", action="store_true", help="more repetitions, and the slowest cases")
    add("--filter", metavar="REGEX", help="only the names that match")
    add("--list", action="store_true", help="build, and print the names; measure nothing")
    add("--all", action="store_true", help="surface: every rule with every back end and edge")
    add("--against", metavar="COMMIT|TREE", help="run a view in turn with this other build")
    add("--publish", action="store_true", help="rewrite the figures and the pictures in docs/")
    arguments = parser.parse_args()
    view = arguments.view or "suite"
    if arguments.publish and arguments.against:
        parser.error("--publish gives this tree's figures alone, so it cannot go with --against")
    if arguments.publish and (arguments.filter or arguments.list):
        parser.error("--publish needs whole views, so it cannot go with --filter or --list")
    for option in ("against", "all", "list", "long"):
        if getattr(arguments, option) and option not in VIEWS[view].options:
            able = ", ".join(name for name, one in VIEWS.items() if option in one.options)
            parser.error(f"--{option} needs one of these views: {able}")
    arguments.views = list(VIEWS) if arguments.publish and not arguments.view else [view]
    return arguments


def main() -> int:
    arguments = parse_arguments()
    if arguments.print_targets:
        targets = [target for view in arguments.views for target in VIEWS[view].targets]
        print(*dict.fromkeys(["simdlife_bench_worker", *targets]))
        return 0
    try:
        return 0 if report(arguments) else 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
