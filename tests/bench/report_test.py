"""The benchmark report, on small made-up runs."""

from __future__ import annotations

import json
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from changes import changed, changes
from chart import chart
from publish import BEGIN, END, publish
from results import Name, ReportError, Run, load
from table import table

FAST = "walk/8x8/wide"
SIZES = {f"walk/{side}x{side}/wide": [float(side)] for side in (8, 64, 512)}


def around(speed: float, spread: float = 0.01, count: int = 7) -> list[float]:
    return [speed * (1 - spread), speed, speed * (1 + spread)] * count


class ReportTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def load_text(self, text: str) -> Run:
        (self.folder / "run.json").write_text(text, encoding="utf-8")
        return load(self.folder / "run.json")

    def run_of(self, speeds: dict[str, list[float]], **extra: object) -> Run:
        entries = [
            {
                "name": f"{name}/repeats:3/real_time",
                "family_index": index,
                "run_type": kind,
                "cells": speed * 1e9,
                "label": "walk/8x8/limit",
                **extra,
            }
            for index, (name, values) in enumerate(speeds.items())
            for kind, speed in [*(("iteration", value) for value in values), ("aggregate", 1e6)]
        ]
        context = {"cpu": "A & B", "compiler": "CC 1", "tuning": "default"}
        return self.load_text(json.dumps({"context": context, "benchmarks": entries[::-1]}))

    def test_table_has_speeds_ratios_and_spread(self) -> None:
        speeds = {"walk/8x8/scalar": [0.1], FAST: [18, 20, 22], "walk/8x8/baseline": [8]}
        text = table(self.run_of({**speeds, "walk/8x8/limit": [80], "walk-wrap/8x8/wide": [15]}))
        rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines()]
        self.assertIn("A & B, CC 1", text)
        self.assertIn(["", "wide", "22.0", "220", "2.75", "28%", "±10%"], rows)
        self.assertIn(["Board", "Contender", "Gcell/s", "× walk", "Of limit"], rows)
        self.assertIn(["8x8", "wide", "15.0", "0.68", "19%"], rows)

    def change(self, speeds: list[float], yardstick: float) -> float | None:
        old = self.run_of({FAST: around(10), "walk/8x8/limit": around(50)})
        new = self.run_of({FAST: speeds, "walk/8x8/limit": around(yardstick)})
        return changed(old, new).get(Name.parse(FAST))

    def test_a_real_change_is_shown(self) -> None:
        self.assertEqual(self.change(around(15), 50), 1.5)
        self.assertEqual(self.change(around(5), 50), 0.5)
        text = changes(self.run_of({FAST: around(10)}), self.run_of({FAST: around(8)}))
        self.assertRegex(text, r"walk/8x8/wide \| +10.0 \| +8.00 \| +-20%")

    def test_noise_is_no_change(self) -> None:
        self.assertIsNone(self.change(around(10.4), 50), "too small")
        self.assertIsNone(self.change(around(12, 0.3), 50), "within the spread")
        self.assertIsNone(self.change(around(5), 25), "the whole machine was slower")
        self.assertIsNone(self.change(around(10), 25), "only the yardstick moved")

    def test_few_repetitions_get_the_noise_of_the_run(self) -> None:
        noisy = {"walk/8x8/limit": around(50, 0.3), "walk/8x8/baseline": around(5, 0.3)}
        old, new = (self.run_of({FAST: around(speed, 0, 1), **noisy}) for speed in (10, 14))
        self.assertEqual(changed(old, new), {})

    def test_chart_is_logarithmic_and_rises_with_speed(self) -> None:
        svg = ElementTree.fromstring(chart(self.run_of(SIZES)) or "")
        dots = [(float(d.attrib["cx"]), float(d.attrib["cy"])) for d in svg.findall(".//{*}circle")]
        (x0, y0), (x1, y1), (x2, y2) = dots
        self.assertTrue(x0 < x1 and y0 > y1)
        self.assertAlmostEqual(x1 - x0, x2 - x1, delta=0.2)
        self.assertAlmostEqual(y1 - y0, y2 - y1, delta=0.2)
        self.assertIsNone(chart(self.run_of({FAST: [1]})))

    def test_publish_replaces_only_what_is_between_the_markers(self) -> None:
        page = self.folder / "performance.md"
        page.write_text(f"above\n{BEGIN}stale\n{END}below\n", encoding="utf-8")
        publish("fresh\n", page)
        expected = f"above\n{BEGIN}\nfresh\n\n{END}below\n"
        self.assertEqual(page.read_text(encoding="utf-8"), expected)

        page.write_text("no markers\n", encoding="utf-8")
        self.assertRaisesRegex(ReportError, "lacks", publish, "fresh\n", page)
        self.assertEqual(page.read_text(encoding="utf-8"), "no markers\n")

    def test_a_wrong_result_gets_no_speed(self) -> None:
        with self.assertRaisesRegex(ReportError, f"{FAST} failed: differs"):
            self.run_of({FAST: [1]}, error_occurred=True, error_message="differs")

    def test_other_files_are_refused(self) -> None:
        for text in ("", "[]", "{}", '{"benchmarks": []}', '{"benchmarks": [1]}'):
            self.assertRaisesRegex(ReportError, "run.json is not a result", self.load_text, text)


if __name__ == "__main__":
    unittest.main()
