"""The surface and the headline table, on made-up builds."""

import random
import sys
import tempfile
import unittest
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

from cells import SIZES, Cell, Size, grid, matching, neighbours
from headline import headline_cells, headline_table, measure_cell
from heat_map import heat_map
from race import race, ratio
from results import ReportError
from surface import confirm, findings, measure, suspects
from worker import Worker


def cell(call, side, generations=1, **others):
    return Cell(call, Size(side, side), generations, backend="wide")._replace(**others)


class Build:
    """Has the given speeds, but that one sample in ten is disturbed."""

    def __init__(self, speeds, first_process=None, seed=1):
        self.speeds, self.luck, self.random = speeds, first_process or {}, random.Random(seed)

    def time(self, cell):
        noise = 0.5 if self.random.random() < 0.1 else self.random.uniform(0.99, 1.01)
        return 1e9 * self.luck.get(cell, self.speeds[cell]) * noise

    def restart(self):
        self.luck = {}

    def ask(self, cell):
        pass

    answer = time


def report(*builds):
    surface = measure(list(builds[0].speeds), builds, 3)
    failed = confirm(list(suspects(surface)), builds)
    found = {(claim.cell, claim.yardstick): round(by, 1) for claim, by in failed.items()}
    return found, findings(surface, failed, "old" if len(builds) == 2 else None)


class SurfaceTest(unittest.TestCase):
    def test_a_cliff_is_more_than_half_again_slower_than_a_neighbour(self):
        speeds = {cell("bytes", side): v for side, v in {32: 72, 64: 100, 100: 40, 128: 50}.items()}
        found, text = report(Build(speeds))
        self.assertEqual(found, {(cell("bytes", 100), cell("bytes", 64)): 0.4})
        self.assertRegex(text, r"Cliffs: 1\n(.*\n)+\| bytes/100x100/1/conway/wide/dead \| 64x64")

    def test_neighbours(self):
        self.assertEqual(neighbours(Size(8, 8)), [Size(16, 16)])
        self.assertEqual(neighbours(Size(100, 100)), [Size(64, 64), Size(128, 128)])
        self.assertEqual(neighbours(Size(1920, 1080)), [Size(2048, 2048)])

    def test_evolve_is_held_to_steps_of_the_same_board_and_edge(self):
        step, slow = cell("step", 64), cell("packed", 64, 4)
        speeds = {step: 30, slow: 15, cell("bytes", 64): 30, cell("bytes", 64, edge="wrap"): 9}
        found, text = report(Build(speeds))
        self.assertEqual(found, {(slow, step): 0.5})
        self.assertIn("Cliffs: none", text)
        self.assertIn("Slower than as many steps: 1", text)

    def test_only_a_loss_that_stays_is_listed(self):
        same, faster, slower, unlucky = (cell("batch", 25, n) for n in (1, 2, 4, 8))
        new = Build({same: 10, faster: 20, slower: 8, unlucky: 10}, first_process={unlucky: 5})
        found, text = report(new, Build(dict.fromkeys(new.speeds, 10), seed=2))
        self.assertEqual(found, {(slower, None): 0.8})
        self.assertIn("Slower than old: 1", text)

    def test_a_race_alternates_and_its_ratio_ignores_drift(self):
        order = []

        def contender(speed):
            return lambda: order.append(speed) or speed / (1 + (len(order) - 1) // 2)

        self.assertEqual(ratio(*race([contender(4), contender(1)], 3, 9, -1)), 4)
        self.assertEqual(order, [4, 1, 1, 4, 4, 1])

    def test_the_sparse_grid_has_every_value_of_every_axis(self):
        sparse, whole = (grid(["scalar", "wide"], every, 0.2) for every in (False, True))
        self.assertLess(set(sparse), set(whole))
        self.assertEqual([set(a) for a in zip(*sparse)], [set(a) for a in zip(*whole)])
        self.assertEqual({one.size for one in sparse}, set(SIZES))
        self.assertEqual(matching(sparse, "^step/8x8/1/conway/wide/dead"), [cell("step", 8)])
        self.assertRaisesRegex(ReportError, "matches no name", matching, sparse, "walk")
        self.assertRaisesRegex(ReportError, "--filter", matching, sparse, "(")

    def test_the_heat_map_places_colours_and_marks_each_cell(self):
        slow = cell("step", 8)
        values = {slow: 1, cell("step", 64): 100, cell("bytes", 8, 4): 10}
        svg = ElementTree.fromstring(heat_map(values, (1, 100), {slow}, "A & B", "<", "wide"))
        a, b, c = (rect.attrib for rect in svg.findall("{*}rect"))
        self.assertTrue(int(a["x"]) == int(c["x"]) < int(b["x"]))
        self.assertTrue(int(a["y"]) == int(b["y"]) < int(c["y"]))
        self.assertTrue(a["fill"][3:5] < c["fill"][3:5] < b["fill"][3:5], "faster is lighter")
        (mark,) = svg.findall("{*}path")
        self.assertTrue(mark.attrib["d"].startswith(f"M{a['x']} {a['y']}h"))

    def test_headline_figures_are_held_to_their_yardsticks(self):
        plain = cell("packed", 512, 1000)
        search, threads = plain._replace(call="repeat"), plain._replace(threads=2)
        new, old = Build({plain: 100, search: 60, threads: 160}), Build({plain: 50, search: 20})
        figures = [measure_cell(c, [new, old], [new, new], False) for c in new.speeds]
        self.assertEqual([one.unit for one in figures], ["Gcell/s", "× evolve", "× two runs"])
        for one, value, against in zip(figures, (100, 0.6, 0.8), (2, 3, None)):
            self.assertAlmostEqual(one.value / value, 1, delta=0.03)
            self.assertEqual(one.against and round(one.against, 1), against)

        figures = [figures[0]._replace(value=100, against=2)]
        text = headline_table([*figures, figures[0]._replace(edge="wrap", value=9)], "old")
        self.assertRegex(text, r"\| +wide \| +wide, torus \|")
        self.assertIn("| packed, 512², 1,000 generations | Gcell/s | 100 (2.00×) | 9.00 (2", text)

    def test_each_headline_call_has_a_name_of_its_own(self):
        names = [str(one) for one in headline_cells(["narrow", "wide"], False)]
        self.assertEqual(len(set(names)), len(names))


class WorkerTest(unittest.TestCase):
    def start(self, answer, digests):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        program = Path(folder.name) / "worker"
        lines = ["import sys", "print('CPU\\nscalar wide', flush=True)", "for line in sys.stdin:"]
        program.write_text("\n".join([f"#!{sys.executable}", *lines, f" {answer}"]))
        program.chmod(0o700)
        return closing(Worker(program, digests))

    def test_builds_that_disagree_get_no_speed(self):
        digests = {}
        with self.start("print(5, 111, flush=True)", digests) as worker:
            self.assertEqual(worker.backends, ["scalar", "wide"])
            self.assertEqual(worker.time(cell("bytes", 8)), 5)
        with self.start("print(6, 222, flush=True)", digests) as worker:
            self.assertEqual(worker.time(cell("bytes", 8, 2)), 6)
            other = cell("packed", 8, backend="scalar")
            self.assertRaisesRegex(ReportError, f"{other}: the result differs", worker.time, other)

    def test_a_failure_names_the_cell_and_the_cause(self):
        with self.start("sys.exit('a wrong cell')", {}) as worker:
            one = cell("step", 8)
            self.assertRaisesRegex(ReportError, f"{one}: a wrong cell", worker.time, one)


if __name__ == "__main__":
    unittest.main()
