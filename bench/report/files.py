"""Reading and writing files, beside cp and Golly: whole processes, with the input in memory."""

from __future__ import annotations

import filecmp
import json
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cells import Size
from golly import bgolly, write_soup
from race import Contender, race, ratio, timed
from results import ReportError
from table import duration, figure, markdown


class File(NamedTuple):
    format: str
    size: Size

    def __str__(self) -> str:
        return f"{self.size}.{self.format}"


FILES = [
    File("pbm", Size(16384, 16384)),
    File("pbm", Size(25, 2_000_000)),
    File("npy", Size(8192, 8192)),
    File("rle", Size(4096, 4096)),
]


def _row(file: File, command: Path, scratch: Path) -> list[str]:
    path, new = scratch / str(file), scratch / f"new.{file.format}"

    def write(*words: object) -> float:
        new.unlink(missing_ok=True)
        speed = timed([*words, new])[0]
        if not filecmp.cmp(path, new, shallow=False):
            raise ReportError(f"{words[0]} failed, on {file}: the copy differs")
        return speed

    def read() -> float:
        speed, output = timed([command, "run", path, "-g", 0, "--stats"])
        if abs(json.loads(output)["population"] / file.size.cells - 0.5) > 0.01:
            raise ReportError(f"{command} failed, on {file}: the soup is not half full")
        return speed

    contenders: list[Contender]
    if file.format == "rle":
        write_soup(command, file.size.cols, "B3/S23", path)
        beside = "bgolly"
        contenders = [lambda: timed([bgolly(), "-q", "-q", "-m", 0, path])[0], read]
    else:
        timed([command, "soup", "--size", file.size, "--seed", 1, "-o", path])
        beside = "cp"
        contenders = [
            lambda: write("cp", "--reflink=never", path),
            read,
            lambda: write(command, "run", path, "-g", 0, "-o"),
        ]
    theirs, *ours = race(contenders, 5, 21, 1.5)
    cells = [str(file), f"`{beside}`", duration(1 / statistics.median(theirs))]
    return [*cells, *(figure(ratio(speeds, theirs)) for speeds in ours), ""]


def files_table(files: Sequence[File], command: Path, scratch: Path) -> str:
    header = ["File", "Beside", "Which takes", "Read, × that", "Read and write, × that"]
    return markdown(header, [_row(file, command, scratch) for file in files], 2)
