"""Compares the simdlife command with Golly on a folder of patterns.

Golly alone decides which files are Life-like, so one that simdlife refuses is a failure, unless it
exceeds --memory. Every other file must be refused with a message, unless it has B0 or LifeHistory.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

# No B0, which Golly stores complemented, and no bounded grid but a finite plane or plain torus.
COMPARABLE_RULE = re.compile(r"B[1-8]*/S[0-8]*(:[PT][1-9]\d*,[1-9]\d*)?")
READ_DIFFERENTLY = re.compile(r"B0.*|LifeHistory.*")

# Seconds for one program. The largest of Golly's patterns have 10^8 cells, and take minutes.
TIMEOUT = 900

Point = tuple[int, int]


class Rle(NamedTuple):
    rule: str
    position: Point
    cells: str  # both programs write the shortest runs, from the top left of the bounding box


class Result(NamedTuple):
    verdict: str
    detail: str = ""


def parse_rle(text: str) -> Rle:
    """Reads only what the two programs write."""
    header, *body = (line for line in text.splitlines() if not line.startswith("#"))
    position = re.match(r"#CXRLE Pos=(-?\d+),(-?\d+)", text)
    corner = (int(position[1]), int(position[2])) if position else (0, 0)
    return Rle(header.partition("rule = ")[2], corner, "".join(body).partition("!")[0])


def golly(path: Path) -> list[str]:
    """QuickLife cannot read macrocell files."""
    return ["bgolly", "-a", "HashLife" if ".mc" in path.suffixes else "QuickLife"]


def output_of(*command: object) -> str:
    return subprocess.run(
        [str(word) for word in command],
        check=True,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=TIMEOUT,
    ).stdout


def golly_cells(path: Path, generation: int, scratch: Path) -> Rle:
    """The pattern at that generation, or as it is read if that is later. It has no position."""
    result = scratch / "result.rle"
    result.unlink(missing_ok=True)
    output_of(*golly(path), "-q", "-q", "-m", generation, "-o", result, path)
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
    text = output_of(*golly(path), "--exec", script).replace(",", "")
    found = re.search(r"^(\d+): \d+\nBounding box (-?\d+) (-?\d+)", text, re.MULTILINE)
    if not found:
        raise RuntimeError(f"{path}: bgolly printed no bounding box:\n{text}")
    return int(found[1]), (int(found[2]), int(found[3]))


def is_comparable(path: Path, scratch: Path) -> bool:
    if path.suffix in (".zip", ".lua", ".py"):
        return False  # bgolly reads the bytes of an archive or script as if they were cells
    try:
        return bool(COMPARABLE_RULE.fullmatch(golly_cells(path, 0, scratch).rule))
    except (subprocess.CalledProcessError, FileNotFoundError):
        return False  # Golly's two-state algorithms do not know the rule or the format


def compare(
    program: Path, library: Path, path: Path, generations: list[int], memory: str
) -> Result:
    def run(steps: int) -> Rle:
        return parse_rle(
            output_of(program, "run", path, "-g", steps, "--format", "rle", "--memory", memory)
        )

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        try:
            results = {steps: run(steps) for steps in generations}
        except subprocess.CalledProcessError as error:
            cause = error.stderr.strip()
            if error.returncode > 0 and "memory limit" in cause:
                return Result("exceed --memory", cause)
            if error.returncode == 2 and cause and not is_comparable(path, scratch):
                return Result("are refused", cause)
            return Result("differ", f"{error} {cause}")
        if parse_rle(output_of(library, path, generations[-1])) != results[generations[-1]]:
            return Result("differ", "io::Universe does not give the command's cells")
        if not is_comparable(path, scratch):
            rule = re.search(r"rule *= *(\S+)", path.read_text(errors="replace"))
            if rule and READ_DIFFERENTLY.fullmatch(rule[1]):
                return Result("have B0 or LifeHistory", rule[1])
            return Result("differ", "it is read, but is not Life-like to Golly")
        for steps, ours in results.items():
            generation, position = golly_place(path, steps, ":" in ours.rule, scratch)
            theirs = golly_cells(path, generation, scratch)
            if (ours.rule, ours.cells) != (theirs.rule, theirs.cells):
                return Result("differ", f"-g {steps}: the rule or cells differ")
            if ours.cells and ours.position != position:
                return Result("differ", f"-g {steps}: at {ours.position}, in Golly at {position}")
        return Result("agree")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="searched with its subfolders")
    parser.add_argument("--program", type=Path, required=True, help="the simdlife command")
    parser.add_argument("--library", type=Path, required=True, help="universe_run")
    parser.add_argument("--generations", type=int, nargs="+", required=True)
    parser.add_argument("--memory", default="64M", help="larger patterns are left out")
    parser.add_argument("--verbose", action="store_true", help="say why each file is left out")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()

    program = args.program.resolve()  # Path("./simdlife") alone would be sought in PATH
    paths = sorted(p for p in args.folder.rglob("*") if p.is_file())
    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(
            pool.map(
                lambda p: compare(
                    program, args.library.resolve(), p, args.generations, args.memory
                ),
                paths,
            )
        )
    for path, result in zip(paths, results):
        if result.verdict == "differ" or (args.verbose and result.detail):
            print(f"{path}: {result.verdict}: {result.detail}")
    counts = Counter(result.verdict for result in results)
    print("Files: " + ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return 0 if counts["agree"] and not counts["differ"] else 1


if __name__ == "__main__":
    sys.exit(main())
