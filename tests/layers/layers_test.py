"""The check of the layers, on the sources' names with one line in one of them."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Layers(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.copy = Path(folder.name)
        for part in ("kernel", "io", "cli"):
            for source in (ROOT / part).rglob("*.?pp"):
                empty = self.copy / source.relative_to(ROOT)
                empty.parent.mkdir(parents=True, exist_ok=True)
                empty.touch()

    def check(self, file, line):
        (self.copy / file).write_text(line)
        command = [sys.executable, "-B", ROOT / ".ci/layers.py", self.copy]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        (self.copy / file).write_text("")
        return result

    def test_an_include_may_point_down(self):
        result = self.check("kernel/store/budget.cpp", '#include "step/step.hpp"')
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
                result = self.check(file, line)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, f"^{file}:.*{cause}.*\n$")


if __name__ == "__main__":
    unittest.main()
