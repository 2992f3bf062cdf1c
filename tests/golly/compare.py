"""Compares the simdlife command with Golly on a folder of patterns.

Golly alone decides which files have a rule that simdlife should run, so one that simdlife
refuses is a failure, unless it exceeds --memory. Every other file must be refused with a message,
unless it has LifeHistory, LifeSuper, or a name that Golly does not know.

Golly also opens each pattern as we write it in a macrocell. A macrocell of Golly's must open within
a second of CPU time and 200 MB; a large one is compared by population, position and tree.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

COMPARABLE_RULE = re.compile(
    r"(B[^/]*/S[^/:]*|MAP[^:]+|[^/]*/[^/]*/\d+[HV]?|R\d+,[^N]*(N[MNC])?)(:.*)?"
)
# In the text of a file, the rules that need an algorithm of their own.
FAMILIES = {
    "Generations": re.compile(
        rb"(rule *=|#RULE) *(\S*/\S*/\d+[HV]?|MAP\S{6}/\d+|MAP\S{22}/\d+)(:\S*)?\s"
    ),
    "Larger than Life": re.compile(rb"(rule *=|#RULE) *R\d+,"),
}
# A MAP's first bit is B0.
B0 = re.compile(r"(B0|MAP[g-z0-9+/]).*")
# The rules that run as plain counts of eight neighbours.
PLAIN_RULE = re.compile(r"B[1-8]*/S[0-8]*(:.*)?")
OUR_NAMES = re.compile(
    r".*(History|Super).*|tlife|JustFriends|LeapLife|Salad|Snowflakes", re.IGNORECASE
)

# Seconds for one program. The largest of Golly's patterns have 10^8 cells, and take minutes.
TIMEOUT = 900

# For opening a macrocell: seconds of CPU time, and KiB of data.
OPENING_LIMITS = f"ulimit -t 1 && ulimit -d {200 * 10**6 // 1024} &&"
# Golly is slow to write a macrocell of more cells as RLE.
MOST_EXPANDED = 20_000

Point = tuple[int, int]


class Rle(NamedTuple):
    rule: str
    position: Point
    cells: str  # both programs write the shortest runs, from the top left of the bounding box


class Place(NamedTuple):
    generation: int
    population: int
    corner: Point  # the top left of the bounding box


class Result(NamedTuple):
    verdict: str
    detail: str = ""


def parse_rle(text: str) -> Rle:
    """Reads only what the two programs write."""
    header, *body = (line for line in text.splitlines() if not line.startswith("#"))
    position = re.match(r"#CXRLE Pos=(-?\d+),(-?\d+)", text)
    corner = (int(position[1]), int(position[2])) if position else (0, 0)
    return Rle(header.partition("rule = ")[2], corner, "".join(body).partition("!")[0])


def family_of(path: Path) -> str | None:
    text = path.read_bytes()
    return next((name for name, rule in FAMILIES.items() if rule.search(text)), None)


def golly(path: Path) -> list[str]:
    """QuickLife cannot read macrocell files."""
    return [
        "bgolly",
        "-a",
        family_of(path) or ("HashLife" if ".mc" in path.suffixes else "QuickLife"),
    ]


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


def golly_place(path: Path, steps: int, bounded: bool, scratch: Path) -> Place:
    """After that many steps."""
    link = scratch / ("input" + "".join(path.suffixes))  # a script's paths may have no spaces
    link.unlink(missing_ok=True)
    link.symlink_to(path.resolve())
    script = scratch / "script"
    # On a bounded grid, each `step` takes one generation whatever its count.
    step = "step 1\n" * steps if bounded or not steps else f"step {steps}\n"
    script.write_text(f"load {link}\n{step}show\nedges\n")
    text = output_of(*golly(path), "--exec", script).replace(",", "")
    found = re.search(r"^(\d+): (\d+)\nBounding box (-?\d+) (-?\d+)", text, re.MULTILINE)
    if not found:
        raise RuntimeError(f"{path}: bgolly printed no bounding box:\n{text}")
    return Place(int(found[1]), int(found[2]), (int(found[3]), int(found[4])))


def is_comparable(path: Path, scratch: Path) -> bool:
    if path.suffix in (".zip", ".lua", ".py"):
        return False  # bgolly reads the bytes of an archive or script as if they were cells
    try:
        if ".mc" in path.suffixes:  # It may be too large for RLE.
            rule = golly_tree(path, 0, scratch)[0].removeprefix("#R ")
        else:
            rule = golly_cells(path, 0, scratch).rule
    except (subprocess.CalledProcessError, FileNotFoundError):
        return False  # Golly's two-state algorithms do not know the rule or the format
    return bool(COMPARABLE_RULE.fullmatch(rule))


def golly_tree(path: Path, generation: int, scratch: Path) -> list[str]:
    """The rule and nodes as Golly writes them at that generation. A run trims the root."""
    result = scratch / "result.mc"
    result.unlink(missing_ok=True)
    output_of(*golly(path), "-q", "-q", "-m", generation, "-o", result, path)
    lines = result.read_text(errors="replace").splitlines()[1:]
    return [line for line in lines if line.startswith("#R") or not line.startswith("#")]


def compare_as_trees(path: Path, program: Path, generations: int, scratch: Path) -> Result | None:
    """None if they agree, and the cells are few enough to be compared as RLE too."""
    try:
        output_of("sh", "-c", OPENING_LIMITS + ' exec "$0" run "$1" -g 0 --stats', program, path)
    except subprocess.CalledProcessError as error:
        return Result("differ", f"it does not open within the limits: {error} {error.stderr}")
    copy = scratch / "copy.mc.gz"
    for steps in (0, generations):
        stats = json.loads(output_of(program, "run", path, "-g", steps, "--stats", "-o", copy))
        box = stats["bounding_box"]
        ours = Place(stats["generation"], stats["population"], (box["x"], box["y"]))
        if ours != (theirs := golly_place(path, steps, False, scratch)):
            return Result("differ", f"-g {steps}: {ours}, in Golly {theirs}")
        again = output_of(program, "run", copy, "-g", 0, "--format", "mc")
        if again != gzip.decompress(copy.read_bytes()).decode(errors="replace"):
            return Result("differ", f"-g {steps}: our macrocell does not come back equal")
        later = ours.generation + 1
        if golly_tree(path, later, scratch) != golly_tree(copy, later, scratch):
            return Result("differ", f"-g {steps}: Golly reads another tree from our macrocell")
    return Result("agree as trees") if ours.population > MOST_EXPANDED else None


def compare(path: Path, args: argparse.Namespace) -> Result:
    program = args.program.resolve()  # Path("./simdlife") alone would be sought in PATH

    family = family_of(path)

    def run(steps: int, *flags: str) -> Rle:
        command = (program, "run", path, "-g", steps, "--format", "rle", "--memory", args.memory)
        return parse_rle(output_of(*command, *flags))

    def same_rule(ours: str, theirs: str) -> bool:
        """Golly keeps the notation that a rule came in, where we write the simplest."""
        if ours == theirs:
            return True
        may_be_disguised = re.fullmatch(r"MAP.*|R.*|.*[a-zH].*", theirs)
        return bool(may_be_disguised) and run(0, "--rule", theirs).rule == ours

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        is_tree = ".mc" in path.suffixes and is_comparable(path, scratch)
        if is_tree and (result := compare_as_trees(path, program, max(args.generations), scratch)):
            return result
        try:
            results = {steps: run(steps) for steps in ([0, 100] if family else args.generations)}
            if not family and not PLAIN_RULE.fullmatch(results[args.generations[0]].rule):
                results |= {steps: run(steps) for steps in args.other_rule_generations}
        except subprocess.CalledProcessError as error:
            cause = error.stderr.strip()
            if error.returncode > 0 and "memory limit" in cause:
                return Result("exceed --memory", cause)
            if error.returncode == 2 and cause and not is_comparable(path, scratch):
                return Result("are refused", cause)
            return Result("differ", f"{error} {cause}")
        last = max(results)
        if parse_rle(output_of(args.library.resolve(), path, last)) != results[last]:
            return Result("differ", "io::Universe does not give the command's cells")
        if not is_comparable(path, scratch):
            rule = re.search(r"rule *= *(\S+)", path.read_text(errors="replace"))
            if rule and OUR_NAMES.fullmatch(rule[1]):
                return Result("have LifeHistory or another name", rule[1])
            return Result("differ", "it is read, but Golly does not give it such a rule")
        for steps, ours in results.items():
            generation, _, position = golly_place(
                path, steps, ":" in ours.rule or bool(family), scratch
            )
            theirs = golly_cells(path, generation, scratch)
            if ours.cells != theirs.cells or not same_rule(ours.rule, theirs.rule):
                return Result("differ", f"-g {steps}: the rule or cells differ")
            if ours.cells and ours.position != position:
                return Result("differ", f"-g {steps}: at {ours.position}, in Golly at {position}")
        first = max(results) if family else min(results)
        if B0.match(results[first].rule):
            return Result("agree")  # Only HashLife reads a macrocell, and it refuses most of these.
        copy = scratch / ("ours.rle" if family else "ours.mc")
        output_of(program, "run", path, "-g", first, "-o", copy)
        ours = results[first]
        if ours.cells and (
            golly_cells(copy, 0, scratch).cells != ours.cells
            or golly_place(copy, 0, False, scratch).corner != ours.position
        ):
            return Result("differ", "Golly reads other cells from our file")
        return Result("agree")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="searched with its subfolders")
    parser.add_argument("--program", type=Path, required=True, help="the simdlife command")
    parser.add_argument("--library", type=Path, required=True, help="universe_run")
    parser.add_argument("--generations", type=int, nargs="+", required=True)
    parser.add_argument(
        "--other-rule-generations",
        type=int,
        nargs="+",
        default=[],
        help="more generations, for the files whose rule is not Life-like or has B0",
    )
    parser.add_argument("--memory", default="64M", help="larger patterns are left out")
    parser.add_argument("--verbose", action="store_true", help="say why each file is left out")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()

    paths = sorted(p for p in args.folder.rglob("*") if p.is_file())
    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(pool.map(lambda path: compare(path, args), paths))
    for path, result in zip(paths, results):
        if result.verdict == "differ" or (args.verbose and result.detail):
            print(f"{path}: {result.verdict}: {result.detail}")
    counts = Counter(result.verdict for result in results)
    print("Files: " + ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return 0 if counts["agree"] and not counts["differ"] else 1


if __name__ == "__main__":
    sys.exit(main())
