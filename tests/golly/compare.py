"""Compares the simdlife command with Golly's QuickLife on a folder of patterns.

Golly alone decides which files are Life-like, so one that simdlife refuses is a failure.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, Optional

# No B0, which Golly stores complemented, and no bounded grid but a finite plane or plain torus.
COMPARABLE_RULE = re.compile(r"B[1-8]*/S[0-8]*(:[PT][1-9]\d*,[1-9]\d*)?")
QUICKLIFE = ["bgolly", "-a", "QuickLife"]

Point = tuple[int, int]


class Rle(NamedTuple):
    rule: str
    position: Point
    runs: list[tuple[int, int, int]]  # x, y and length, from the top left of the bounding box


def parse_rle(text: str) -> Rle:
    """Reads only what the two programs write."""
    header, *body = (line for line in text.splitlines() if not line.startswith("#"))
    position = re.match(r"#CXRLE Pos=(-?\d+),(-?\d+)", text)
    runs = []
    x = y = 0
    for digits, token in re.findall(r"(\d*)([bo$])", "".join(body).partition("!")[0]):
        count = int(digits or 1)
        if token == "o":
            runs.append((x, y, count))
        x, y = (0, y + count) if token == "$" else (x + count, y)
    corner = (int(position[1]), int(position[2])) if position else (0, 0)
    return Rle(header.partition("rule = ")[2], corner, runs)


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True,
                          text=True, errors="replace", timeout=300).stdout


def golly_cells(path: Path, generation: int, scratch: Path) -> Rle:
    """The pattern at that generation, or as it is read if that is later. It has no position."""
    result = scratch / "result.rle"
    result.unlink(missing_ok=True)
    output_of(*QUICKLIFE, "-q", "-q", "-m", generation, "-o", result, path)
    return parse_rle(result.read_text(errors="replace"))


def golly_place(path: Path, steps: int, bounded: bool, scratch: Path) -> tuple[int, Point]:
    """The generation after that many steps, and the top left of the bounding box."""
    link = scratch / ("input" + "".join(path.suffixes))  # a script's paths may have no spaces
    link.unlink(missing_ok=True)
    link.symlink_to(path.resolve())
    script = scratch / "script"
    # On a bounded grid, each `step` takes one generation whatever its count.
    step = "step 1\n" * steps if bounded or not steps else f"step {steps}\n"
    script.write_text(f"load {link}\n{step}show\nedges\n")
    text = output_of(*QUICKLIFE, "--exec", script).replace(",", "")
    found = re.search(r"^(\d+): \d+\nBounding box (-?\d+) (-?\d+)", text, re.MULTILINE)
    if not found:
        raise RuntimeError(f"{path}: bgolly printed no bounding box:\n{text}")
    return int(found[1]), (int(found[2]), int(found[3]))


def compare(program: Path, path: Path, generations: list[int]) -> Optional[list[str]]:
    """The differences, or None if the file is not Life-like."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        try:
            rule = golly_cells(path, 0, scratch).rule
        except (subprocess.CalledProcessError, FileNotFoundError):
            return None  # QuickLife does not know the rule
        if not COMPARABLE_RULE.fullmatch(rule):
            return None
        differences = []
        for steps in generations:
            try:
                ours = parse_rle(output_of(program, "run", path, "-g", steps, "--format", "rle"))
                generation, position = golly_place(path, steps, ":" in rule, scratch)
                theirs = golly_cells(path, generation, scratch)
            except subprocess.CalledProcessError as error:
                return [f"{error} {error.stderr.strip() or error.stdout.strip()}"]
            if (ours.rule, ours.runs) != (theirs.rule, theirs.runs):
                differences.append(f"-g {steps}: the rule or cells differ")
            elif ours.runs and ours.position != position:
                differences.append(f"-g {steps}: at {ours.position}, but in Golly at {position}")
        return differences


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="searched with its subfolders")
    parser.add_argument("--program", type=Path, required=True, help="the simdlife command")
    parser.add_argument("--generations", type=int, nargs="+", required=True)
    parser.add_argument("--extensions", nargs="+", default=[".rle"])
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()

    paths = sorted(p for p in args.folder.rglob("*") if p.name.endswith(tuple(args.extensions)))
    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(pool.map(lambda p: compare(args.program, p, args.generations), paths))
    for path, differences in zip(paths, results):
        for difference in differences or []:
            print(f"{path}: {difference}")
    agreed, left_out = results.count([]), results.count(None)
    differed = len(results) - agreed - left_out
    print(f"{agreed} patterns agree and {differed} differ; {left_out} have other rules or grids")
    return 0 if agreed and not differed else 1


if __name__ == "__main__":
    sys.exit(main())
