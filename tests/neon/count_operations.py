"""Counts the vector operations a word in the many-generation loop of Conway's rule.

A word is a vector of results. The loop is found in the disassembly of an aarch64 object file, in
each copy of sweep_lines_with, as the innermost loop that stores most words. Fails above 13.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

MOST_OPERATIONS = 13
MODELS = ("neoverse-n1", "neoverse-n2", "neoverse-v1", "neoverse-v2", "apple-m1")
WITHOUT_SHA3 = ("neoverse-n1",)


@dataclass(frozen=True)
class Instruction:
    address: int
    name: str
    operands: str

    def branch_target(self) -> int | None:
        if not re.fullmatch(r"b(\.\w+)?|[ct]bn?z", self.name):
            return None
        return int(self.operands.split(",")[-1], 16)

    def tally(self) -> Counter[str]:
        vectors = len(re.findall(r"\b[qv]\d+", self.operands))
        if vectors == 0:
            return Counter()
        if self.name.startswith("st"):
            return Counter({"spills" if "[sp" in self.operands else "words": vectors})
        if self.name.startswith("ld"):
            return Counter(loads=vectors)
        if self.name == "mov":
            return Counter(moves=1)
        return Counter(operations=1, sha3=int(self.name in ("eor3", "bcax")))


def tally(loop: list[Instruction]) -> Counter[str]:
    return sum((instruction.tally() for instruction in loop), Counter())


def conway_functions(objdump: str, path: Path) -> list[list[Instruction]]:
    command = [objdump, "--disassemble", "--demangle", "--no-show-raw-insn", str(path)]
    listing = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    functions = []
    for block in listing.split("\n\n"):
        heading, _, body = block.partition("\n")
        if re.search(r"sweep_lines_with<.*\bConway<", heading):
            lines = re.findall(r"^ *([0-9a-f]+):\s+(\S+)[ \t]*([^<\n/]*)", body, re.MULTILINE)
            functions.append([Instruction(int(at, 16), name, rest) for at, name, rest in lines])
    return functions


def hot_loop(function: list[Instruction]) -> list[Instruction]:
    loops = []
    for last in function:
        first = last.branch_target()
        if first is None or first > last.address or last.name == "b":
            continue
        loop = [each for each in function if first <= each.address <= last.address]
        if all(each.branch_target() is None and each.name != "ret" for each in loop[:-1]):
            loops.append(loop)
    return max(loops, key=lambda loop: tally(loop)["words"], default=[])


def a_word(loop: list[Instruction], kind: str) -> float:
    counts = tally(loop)
    return counts[kind] / counts["words"]


def print_estimates(mca: str, loop: list[Instruction]) -> None:
    turns = 1000
    source = "".join(f"{each.name} {each.operands}\n" for each in loop[:-1]) + "b.ne .\n"
    for cpu in MODELS:
        if cpu in WITHOUT_SHA3 and tally(loop)["sha3"]:
            continue
        command = [mca, "-mtriple=aarch64", f"-mcpu={cpu}", "-mattr=+sha3", f"-iterations={turns}"]
        report = subprocess.run(
            command, input=source, check=True, stdout=subprocess.PIPE, text=True
        ).stdout
        cycles = int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / turns / tally(loop)["words"]
        # LLVM lends one core's model to another, and only the units' names tell.
        model = re.findall(r"- (\w+?)Unit", report) or ["unknown"]
        print(f"  {cpu}: {cycles:.2f} cycles a word, in LLVM's model {model[0]}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("objects", nargs="+", type=Path, metavar="OBJECT")
    parser.add_argument("--objdump", default="aarch64-linux-gnu-objdump")
    parser.add_argument("--mca", metavar="LLVM_MCA", help="also print this program's estimates")
    arguments = parser.parse_args()
    status = 0
    for path in arguments.objects:
        loops = [hot_loop(function) for function in conway_functions(arguments.objdump, path)]
        if not loops or not all(tally(loop)["words"] for loop in loops):
            sys.exit(f"{path}: found no loop that stores vectors in Conway's sweep_lines_with")
        worst = max(loops, key=lambda loop: (a_word(loop, "operations"), a_word(loop, "moves")))
        kinds = ("operations", "sha3", "moves", "loads", "spills")
        counts = ", ".join(f"{kind} {a_word(worst, kind):g}" for kind in kinds)
        print(f"{path.parents[2].stem}, a word in the worst of {len(loops)} loops: {counts}")
        if arguments.mca:
            print_estimates(arguments.mca, worst)
        if a_word(worst, "operations") > MOST_OPERATIONS:
            print(f"{path}: more than {MOST_OPERATIONS} operations a word", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
