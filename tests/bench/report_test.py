"""The benchmark report, on small made-up runs."""

from __future__ import annotations

import contextlib
import io
import json
import runpy
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import views
from analysis import Row, analysis_table
from chart import chart
from publish import END, UNMEASURED, begin, publish
from results import ReportError, Run, load
from table import table

FAST = "walk/8x8/wide"
SIZES = {f"walk/{side}x{side}/wide": [float(side)] for side in (8, 64, 512)}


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
                "real_time": 4e6 / speed,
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
        self.assertIn(["", "wide", "22.0", "220", "2.75", "28%", "±10%"], rows)
        self.assertIn(["Board", "Contender", "Gcell/s", "× walk", "Of limit"], rows)
        self.assertIn(["8x8", "wide", "15.0", "0.68", "19%"], rows)

    def test_a_call_is_held_to_its_baseline(self) -> None:
        run = self.run_of({FAST: [1, 2], "walk/8x8/baseline": [8]})
        text = analysis_table([Row(FAST, "A walk", "A run")], run)
        self.assertRegex(text, r"A walk \| A run +\| 2.00 ms \| +0.25 \|")

    def test_chart_is_logarithmic_and_rises_with_speed(self) -> None:
        svg = ElementTree.fromstring(chart(self.run_of(SIZES)) or "")
        dots = [(float(d.attrib["cx"]), float(d.attrib["cy"])) for d in svg.findall(".//{*}circle")]
        (x0, y0), (x1, y1), (x2, y2) = dots
        self.assertTrue(x0 < x1 and y0 > y1)
        self.assertAlmostEqual(x1 - x0, x2 - x1, delta=0.2)
        self.assertAlmostEqual(y1 - y0, y2 - y1, delta=0.2)
        self.assertIsNone(chart(self.run_of({FAST: [1]})))

    def test_publish_replaces_only_what_is_between_its_marks(self) -> None:
        page = self.folder / "performance.md"
        others = f"{begin('a')}kept\n{END}", f"{begin('c')}kept\n{END}"
        page.write_text(f"{begin('b')}stale\n{END}".join(others), encoding="utf-8")
        publish(page, "b", "fresh\n")
        expected = f"{begin('b')}\nfresh\n\n{END}".join(others)
        self.assertEqual(page.read_text(encoding="utf-8"), expected)

        for text in ("no marks\n", f"{begin('b')}no end\n".join(others)):
            page.write_text(text, encoding="utf-8")
            self.assertRaisesRegex(ReportError, "lacks", publish, page, "b", "fresh\n")
            self.assertEqual(page.read_text(encoding="utf-8"), text)

    def test_a_wrong_result_gets_no_speed(self) -> None:
        with self.assertRaisesRegex(ReportError, f"{FAST} failed: differs"):
            self.run_of({FAST: [1]}, error_occurred=True, error_message="differs")

    def test_other_files_are_refused(self) -> None:
        for text in ("", "[]", "{}", '{"benchmarks": []}', '{"benchmarks": [1]}'):
            self.assertRaisesRegex(ReportError, "run.json is not a result", self.load_text, text)


class PublishTest(unittest.TestCase):
    """On a copy of the real page, with views that measure nothing."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.page = self.folder / "performance.md"
        self.page.write_bytes(views.PAGE.read_bytes())

    def bench(self, *words: str, cpu: str, run: str, failing: str = "") -> tuple[object, str]:
        """The exit status, and the messages."""

        def measure(bench: views.Bench) -> str:
            if bench.view == failing:
                raise ReportError("a wrong cell")
            return f"{bench.view} in run {run}\n"

        worker = mock.Mock(machine=cpu, backends=["scalar", "wide"])
        fakes = {name: view._replace(measure=measure) for name, view in views.VIEWS.items()}
        with (
            mock.patch.multiple(views, PAGE=self.page, VIEWS=fakes, Worker=lambda *_: worker),
            mock.patch.object(sys, "argv", ["bench", "--builds", str(self.folder), *words]),
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()) as messages,
            self.assertRaises(SystemExit) as end,
        ):
            runpy.run_path(str(Path(views.__file__).with_name("__main__.py")), run_name="__main__")
        return end.exception.code, messages.getvalue()

    def text(self) -> str:
        return self.page.read_text(encoding="utf-8")

    def test_every_mark_of_the_page_has_its_view(self) -> None:
        self.assertEqual(self.bench("--publish", cpu="CPU A", run="A")[0], 0)
        self.assertIn(f"{begin('machine')}\nCPU A", self.text())
        self.assertEqual(self.text().count(" in run A\n"), len(views.VIEWS))
        self.assertEqual(self.text().count(END), len(views.VIEWS) + 1)

    def test_a_failure_costs_one_part_and_leaves_nothing_stale(self) -> None:
        self.bench("--publish", cpu="CPU A", run="A")
        status, messages = self.bench("--publish", cpu="CPU B", run="B", failing="plane")
        self.assertEqual(status, 1)
        self.assertIn("bench plane: a wrong cell", messages)
        self.assertIn(f"{begin('plane')}\n{UNMEASURED}", self.text())
        self.assertEqual(self.text().count(" in run B\n"), len(views.VIEWS) - 1)

        self.assertEqual(self.bench("plane", "--publish", cpu="CPU B", run="B")[0], 0)
        self.assertEqual(self.text().count(" in run B\n"), len(views.VIEWS))

    def test_no_other_machine_or_build_gets_onto_the_page(self) -> None:
        self.bench("--publish", cpu="CPU A", run="A")
        before = self.text()
        for words, cause in {
            "plane --publish": "is not from this machine",
            "--publish --against HEAD": "cannot go with --against",
            "plane --publish --filter soup": "cannot go with --filter",
        }.items():
            status, messages = self.bench(*words.split(), cpu="CPU B", run="B")
            self.assertNotEqual(status, 0)
            self.assertIn(cause, messages)
            self.assertEqual(self.text(), before)


if __name__ == "__main__":
    unittest.main()
