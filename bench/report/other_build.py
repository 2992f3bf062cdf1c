"""The build that --against names: a commit, a CMake build folder, or a tree with one in build/."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from pathlib import Path

from results import ReportError

ROOT = Path(__file__).resolve().parents[2]
BUILD_FOLDERS = (".", "build", "build/dev/run", "build/dev/bench")


def _run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise ReportError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def _setting(build: Path, name: str) -> str:
    cache = build / "CMakeCache.txt"
    found = re.search(rf"^{name}:\w+=(.*)$", cache.read_text(encoding="utf-8"), re.MULTILINE)
    if not found:
        raise ReportError(f"{cache} lacks {name}")
    return found[1]


def _build_commit(name: str, builds: Path, compiler: str, with_command: bool) -> Path:
    try:
        commit = _run("git", "-C", ROOT, "rev-parse", "--verify", f"{name}^{{commit}}")
    except ReportError as error:
        raise ReportError(f"--against: '{name}' is neither a built tree nor a commit") from error
    tree = builds / "bench-against" / commit
    build = tree / "build"
    if not (build / "build.ninja").exists():
        print(f"Building {name} in {tree}", file=sys.stderr)
        tree.mkdir(parents=True, exist_ok=True)
        _run("git", "-C", ROOT, "archive", "-o", tree / "source.tar", commit)
        _run("tar", "-xf", tree / "source.tar", "-C", tree)
    options = [
        f"-DCMAKE_CXX_COMPILER={compiler}",
        "-DBUILD_TESTING=OFF",
        "-DSIMDLIFE_BUILD_MPI=OFF",
    ]
    options += [f"-DSIMDLIFE_BUILD_{part}={with_command}" for part in ("IO", "CLI")]
    _run("cmake", "-S", tree, "-B", build, "-G", "Ninja", *options)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    _run("cmake", "--build", build, "--parallel", jobs)
    return build


def other_build(name: str, builds: Path, with_command: bool) -> tuple[Path, Path]:
    """Its worker, and its simdlife command. A tree that is already built is only read."""
    folders = [Path(name).resolve() / below for below in BUILD_FOLDERS]
    built = [folder for folder in folders if (folder / "kernel/libsimdlife.a").exists()]
    own_compiler = _setting(builds / "bench", "CMAKE_CXX_COMPILER")
    build = built[0] if built else _build_commit(name, builds, own_compiler, with_command)
    command = build / "cli/simdlife"
    if with_command and not command.exists():
        raise ReportError(f"--against: this view needs {command}")

    library = build / "kernel/libsimdlife.a"
    source = ROOT / "bench/worker.cpp"
    worker = builds / "bench-against" / re.sub(r"\W", "-", f"worker{build}")
    newest = max(path.stat().st_mtime for path in (library, source, ROOT / "bench/expected.hpp"))
    if not worker.exists() or worker.stat().st_mtime < newest:
        worker.parent.mkdir(exist_ok=True)
        headers = [f"-I{t}/kernel/include" for t in (_setting(build, "simdlife_SOURCE_DIR"), build)]
        flags = ["-std=c++20", "-O3", "-DNDEBUG", "-fPIE", "-pthread", '-DCOMPILER=""', *headers]
        _run(_setting(build, "CMAKE_CXX_COMPILER"), *flags, source, library, "-o", worker)
    return worker, command
