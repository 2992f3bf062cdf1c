"""The processes that time calls (see worker.cpp), and the check that they agree."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path
from typing import IO, cast

from cells import ALL_RULES, Cell
from results import ReportError


class Worker:
    """All workers share `digests`, so every build, back end and call must give the same cells.

    Those that are `pinned` share a core too, as the cores of a virtual machine differ in speed.
    """

    def __init__(self, program: Path, digests: dict[object, str], pinned: bool = True) -> None:
        self.program, self.digests, self.pinned = program, digests, pinned
        self._start()

    def _start(self) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            [self.program], stdin=pipe, stdout=pipe, stderr=pipe, text=True, bufsize=1
        )
        self.machine = self._read("at its start")
        self.backends = self._read("at its start").split()
        if self.pinned and hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(self._process.pid, {max(os.sched_getaffinity(0))})

    def _read(self, where: object) -> str:
        if line := cast(IO[str], self._process.stdout).readline():
            return line.strip()
        cause = self._process.communicate()[1].strip() or f"status {self._process.returncode}"
        raise ReportError(f"{self.program} failed, {where}: {cause}")

    def close(self) -> None:
        if self._process.returncode is None:
            self._process.communicate()

    def restart(self) -> None:
        """A process can be lucky or unlucky for life in where its memory lies."""
        self.close()
        self._start()

    def ask(self, cell: Cell, settings: str = "", prefix: str = "") -> None:
        words = [prefix + cell.call, *cell.size, cell.boards, cell.generations]
        words += [ALL_RULES[cell.rule], cell.backend, cell.edge, cell.threads, settings]
        print(*words, file=self._process.stdin)

    def methods(self, cell: Cell) -> list[str]:
        """Those that might be the best for the cell."""
        self.ask(cell, prefix="?")
        return self._read(f"on {cell}").split()

    def prices(self) -> dict[str, int]:
        print("?", file=self._process.stdin)
        pairs = (word.split("=") for word in self._read("on its prices").split())
        return {name: int(value) for name, value in pairs}

    def answer(self, cell: Cell) -> float:
        speed, digest = self._read(f"on {cell}").split()
        call = "board" if cell.call in ("step", "bytes", "packed") else cell.call
        problem = cell._replace(call=call, backend="", threads=1)
        if self.digests.setdefault(problem, digest) != digest:
            raise ReportError(
                f"{self.program} failed, on {cell}: "
                "the result differs from that of another build, back end or call"
            )
        return float(speed)

    def time(self, cell: Cell, settings: str = "") -> float:
        """One sample, in cells a second, under a profile of these settings."""
        self.ask(cell, settings)
        return self.answer(cell)
