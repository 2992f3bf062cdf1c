"""Compares the simdlife command with Golly on random soups, on every kind of bounded grid."""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from compare import golly_cells, golly_place, output_of, parse_rle

GRIDS = "P{w},{h} T{w},{h} T{w}+{s},{h} T{w},{h}-{s} K{w}*,{h} K{w},{h}* K{w}*+1,{h} K{w},{h}*+1"
GRIDS += " C{w},{h} S{w} T0,{h} T{w},0 P0,{h} P{w},0"
# The last has no symmetry.
RULES = ["B3/S23", "B36/S23", "B2-a/S12", "B01245/S0125", "B0123478/S34678", "B2/S34H"]
RULES += [
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
]
RULES[-1] = RULES[-1].replace("hZofug", "hZpfvg")
# These run on all but the strips.
FADING = ["345/2/4", "12/2-a/30", "34/2/5H", "MAPFnhofg/3", "MAPFEBkK4BAs2j8AFh0sQnRgA/4"]


def soup(chance: random.Random, width: int, height: int, rule: str) -> str:
    rows = ["".join(chance.choice("bo") for _ in range(width)) for _ in range(height)]
    return f"x = {width}, y = {height}, rule = {rule}\n" + "$\n".join(rows) + "!\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True, help="the simdlife command")
    program = parser.parse_args().program.resolve()
    chance = random.Random(1)
    failures = 0
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "soup.rle")
        cases = [(rule, grid) for rule in RULES for grid in GRIDS.split()]
        cases += [(rule, grid) for rule in FADING for grid in GRIDS.split()[:10]]
        for rule, grid in cases * 2:
            width, height = (chance.choice([1, 2, 3, 20, 37, 64]) for _ in "wh")
            height = width if grid[0] == "S" else height
            suffix = grid.format(w=width, h=height, s=chance.randrange(1, 9))
            path.write_text(soup(chance, width, height, f"{rule}:{suffix}"))
            steps = chance.randrange(1, 60)
            ours = parse_rle(output_of(program, "run", path, "-g", steps))
            theirs = golly_cells(path, steps, path.parent)
            if (
                ours.cells != theirs.cells
                or ours.rule.split(":")[1] != theirs.rule.split(":")[1]
                or (
                    ours.cells
                    and ours.position != golly_place(path, steps, True, path.parent).corner
                )
            ):
                print(f"{rule}:{suffix} differs after {steps} generations")
                failures += 1
    print(f"Soups: {2 * len(cases) - failures} agree, {failures} differ")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
