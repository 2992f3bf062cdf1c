"""The check of the layers, on a copy of the sources with one line added."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def check(file, line):
    with tempfile.TemporaryDirectory() as copy:
        for part in ("scalar", "kernel", "io", "cli"):
            shutil.copytree(ROOT / part, Path(copy, part))
        with Path(copy, file).open("a") as source:
            print(line, file=source)
        command = [sys.executable, "-B", ROOT / ".ci/layers.py", copy]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class Layers(unittest.TestCase):
    def test_an_include_may_point_down(self):
        result = check("kernel/store/budget.cpp", '#include "step/step.hpp"')
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_each_fault_is_named(self):
        for file, line, cause in [
            ("kernel/step/step.cpp", '#include "evolve/plan.hpp"', "below the layer 'step'"),
            ("kernel/step/step.hpp", "#include <simdlife/evolve.hpp>", "below the layer 'step'"),
            ("kernel/rules/rule.cpp", '#include "../board/size.hpp"', "below the layer 'rules'"),
            ("kernel/store/budget.cpp", "#include <simdlife/io.hpp>", "below the layer 'store'"),
            ("kernel/analysis/repeat.cpp", '#include "plane/tiles/tile_map.hpp"', "is private"),
            ("io/src/formats/io.cpp", '#include "setup/setup.hpp"', "is private"),
            ("cli/run.cpp", '#include "../io/src/cells/limits.hpp"', "is private"),
            ("cli/run.cpp", "#include <simdlife/detail/buffer.hpp>", "is private"),
            ("cli/run.cpp", "using io::detail::Holder;", "may not use"),
            ("io/src/formats/io.cpp", "#include <simdlife/detail/buffer.hpp>", "is private"),
            ("io/src/formats/io.cpp", "using simdlife::detail::bits_of;", "may not use"),
            ("kernel/board/buffer.cpp", "#include <unistd.h>", "a system header"),
            ("kernel/include/simdlife/step.hpp", "#include <sys/mman.h>", "a system header"),
            ("kernel/stray.cpp", "", "none of the layers"),
        ]:
            with self.subTest(file=file, line=line):
                result = check(file, line)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, f"^{file}:.*{cause}.*\n$")


if __name__ == "__main__":
    unittest.main()
