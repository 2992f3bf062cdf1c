"""Fails if an include points up a layer, into another part's private files, or from the kernel
to the system outside its one room.

Usage: layers.py [ROOT]. docs/source.md says what each layer is for.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PUBLIC = ("kernel/include/", "kernel/mpi/include/", "io/include/")
SYSTEM = "kernel/system/"  # The only room of the kernel that may ask the system anything.
STORAGES = ("kernel/plane/tiles/", "kernel/plane/tree/")
# The other headers that the kernel may include, and where.
FOREIGN = (
    ("kernel/", r"simdlife/version\.hpp|\w+\.inc"),  # made by CMake
    ("kernel/vector/", r"xsimd/.*"),
    ("kernel/isa/", r"xsimd/.*"),
    ("kernel/mpi/", r"mpi\.h"),
    ("kernel/include/simdlife/simdlife.h", r"std(def|int)\.h"),
)
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def headers(names: str) -> list[str]:
    return [f"kernel/include/simdlife/{name}.hpp" for name in names.split()]


# From the bottom up, with the starts of their files' paths. A file's layer is the first that fits.
LAYERS = {
    "scalar": ["scalar/"],
    "vector": ["kernel/vector/"],
    "isa": ["kernel/isa/"],
    "base": [
        "kernel/base/",
        *headers("backend count detail/language edges geometry options rule tuning version"),
    ],
    "system": [SYSTEM],
    "rules": ["kernel/rules/"],
    "setup": ["kernel/setup/"],
    "board": [
        "kernel/board/",
        *headers("board detail/buffer packed_board"),
    ],
    "bits": ["kernel/bits/", *headers("highest_first render")],
    "choice": ["kernel/choice/"],
    "states": ["kernel/states/"],
    "step": ["kernel/step/", *headers("step")],
    "exercise": ["kernel/exercise/"],
    "evolve": ["kernel/evolve/", *headers("evolve history")],
    "plane": ["kernel/plane/", *headers("editing plane quadtree")],
    "bounded": ["kernel/bounded/"],
    "analysis": ["kernel/analysis/", *headers("ash repeat")],
    "store": ["kernel/store/", *headers("row_store")],
    "tuning": ["kernel/tuning/"],
    "simdlife.hpp": headers("simdlife"),
    "c": ["kernel/c/", "kernel/include/simdlife/simdlife.h"],
    "mpi": ["kernel/mpi/"],
    "io": ["io/"],
    "cli": ["cli/"],
    "python": ["python/"],
}
PARTS = ("scalar", "kernel", "io", "cli", "python")
FRONT_ENDS = ("cli", "python")
CODE = (".c", ".h", ".cpp", ".hpp")
SEARCHED = (*PUBLIC, "io/src", "kernel", "scalar", "cli", "python")


def part_of(path: str) -> str:
    return path.split("/")[0]


def layer_of(path: str) -> str | None:
    return next((name for name, starts in LAYERS.items() if path.startswith(tuple(starts))), None)


def resolve(root: Path, path: str, name: str) -> str | None:
    """The project's file that `path` means by `name`, if there is one."""
    own_first = sorted(SEARCHED, key=lambda folder: part_of(folder) != part_of(path))
    for folder in (str(Path(path).parent), *own_first):
        file = (root / folder / name).resolve()
        if file.is_file() and file.is_relative_to(root):
            return file.relative_to(root).as_posix()
    return None


def may_see(path: str, target: str) -> bool:
    if target.startswith(STORAGES):
        return path.startswith("kernel/plane/")
    if part_of(path) in (part_of(target), "kernel"):
        return True
    return target.startswith(PUBLIC) and "/detail/" not in target


def asks_the_system(path: str, name: str) -> bool:
    """For a header that is not the project's. Those of standard C++ have no dot in their names."""
    if part_of(path) not in ("kernel", "scalar") or path.startswith(SYSTEM) or "." not in name:
        return False
    return not any(path.startswith(start) and re.fullmatch(own, name) for start, own in FOREIGN)


def faults_in(root: Path, path: str) -> Iterator[str]:
    order = list(LAYERS)
    own = layer_of(path)
    if own is None:
        yield f"{path}: is in none of the layers in .ci/layers.py"
        return
    for number, line in enumerate((root / path).read_text("utf-8").splitlines(), 1):
        forbidden = r"\bdetail(::|;)" if own in FRONT_ENDS else r"\bsimdlife::detail\b"
        if own in (*FRONT_ENDS, "io") and re.search(forbidden, line):
            yield f"{path}:{number}: {own} may not use the library's detail::"
        include = INCLUDE.match(line)
        target = resolve(root, path, include[1]) if include else None
        if target is None:
            if include and asks_the_system(path, include[1]):
                yield f"{path}:{number}: {include[1]} is a system header outside {SYSTEM}"
            continue
        other = layer_of(target)
        if other is None or order.index(other) > order.index(own):
            yield f"{path}:{number}: {target} is not in or below the layer '{own}'"
        elif not may_see(path, target):
            yield f"{path}:{number}: {target} is private"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent).resolve()
    files = sorted(
        file for part in PARTS for file in (root / part).rglob("*") if file.suffix in CODE
    )
    if not files:
        sys.exit(f"there are no sources in {root}")
    faults = [f for file in files for f in faults_in(root, file.relative_to(root).as_posix())]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
