"""The command for Windows, under Wine. Usage: command_test.py PROGRAM"""

import gzip
import os
import signal
import stat
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = ["wine", str(Path(sys.argv.pop(1)).resolve())]
ENVIRONMENT = {**os.environ, "LC_ALL": "C.UTF-8", "WINEDEBUG": "-all"}
GLIDER = b"x = 3, y = 3\nbo$2bo$3o!\n"
# Its bytes are those that a stream of text would change or stop at.
BITMAP = b"P4\n8 4\n\x0d\x0a\x1a\x0a"


class Command(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "glider.rle").write_bytes(GLIDER)

    def simdlife(self, words, status=0, stdin=b"", program=PROGRAM, **variables):
        done = subprocess.run(
            program + words.split(),
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            env=ENVIRONMENT | variables,
            timeout=120,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def names(self):
        return sorted(file.name for file in self.folder.iterdir())

    def test_runs_settles_and_converts(self):
        moved = self.simdlife("run glider.rle -g 4 --format life106").stdout
        self.assertIn(b"2 1\n3 2\n1 3\n2 3\n3 3\n", moved)
        settled = self.simdlife("run - --until-settled", stdin=b"b2o$2o$bo!")
        self.assertIn(b"at generation 1103:", settled.stderr)
        self.simdlife("run glider.rle -g 0 -o glider.cells.gz")
        text = gzip.decompress((self.folder / "glider.cells.gz").read_bytes())
        self.assertTrue(text.endswith(b".O.\n..O\nOOO\n"), text)

    def test_standard_streams_carry_any_bytes(self):
        self.assertEqual(self.simdlife("run - -g 0", stdin=BITMAP).stdout, BITMAP)

    def test_paths_may_be_in_any_script(self):
        (self.folder / "生命").mkdir()
        (self.folder / "生命/глайдер🙂.rle").write_bytes(GLIDER)
        self.simdlife("run 生命/глайдер🙂.rle -g 0 -o 生命/ζωή.cells")
        self.assertIn(b"OOO", (self.folder / "生命/ζωή.cells").read_bytes())
        self.assertIn("cannot read нет.rle".encode(), self.simdlife("run нет.rle", 2).stderr)
        (self.folder / "速.txt").write_text("simdlife tuning 2\nband_rows = 2\n")
        self.assertIn(b"band_rows = 2", self.simdlife("info", SIMDLIFE_TUNING="速.txt").stdout)

    def test_a_file_is_replaced_whole_or_not_at_all(self):
        file = self.folder / "glider.rle"
        self.simdlife("run glider.rle -g 4 -o glider.rle --populations missing/p.csv", 1)
        self.assertEqual(file.read_bytes(), GLIDER)
        file.chmod(0o600)
        self.simdlife("run glider.rle -g 4 -o glider.rle")
        self.assertIn(b"Gen=4", file.read_bytes())
        self.assertFalse(file.stat().st_mode & stat.S_IROTH)  # as Wine shows its access list
        self.assertEqual(self.names(), ["glider.rle"])

    def test_a_board_on_the_disk_replaces_its_own_file(self):
        self.simdlife("soup --size 4096x4096 -o big.pbm")
        for generations in (0, 3):
            expected = self.simdlife(f"run big.pbm -g {generations}").stdout
            self.simdlife(f"run big.pbm -g {generations} --memory 1M -o big.pbm")
            self.assertEqual((self.folder / "big.pbm").read_bytes(), expected)
        self.assertEqual(self.simdlife("run big.pbm -g 0 --memory 1M").stdout, expected)
        self.assertEqual(
            self.simdlife("run big.pbm -g 2 --memory 1M").stdout,
            self.simdlife("run big.pbm -g 2").stdout,
        )

    def test_a_device_is_written_directly(self):
        self.assertIn(b'"population"', self.simdlife("run glider.rle -o NUL --stats").stdout)
        self.assertEqual(self.names(), ["glider.rle"])

    def test_what_is_printed_is_not_replaced(self):
        line = f"Z:{PROGRAM[1]} run glider.rle -o out.rle --stats > out.rle".replace("/", "\\")
        self.assertIn(b"out.rle", self.simdlife(line, 1, program=["wine", "cmd", "/c"]).stderr)

    def test_pictures_are_refused_by_name(self):
        for name, library in (("a.png", b"without libpng"), ("a.gif", b"without giflib")):
            self.assertIn(library, self.simdlife(f"run glider.rle -o {name}", 2).stderr)
        refused = self.simdlife("run -", 2, stdin=b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        self.assertIn(b"without libpng", refused.stderr)
        self.assertEqual(self.names(), ["glider.rle"])

    def test_ctrl_c_changes_no_file(self):
        self.simdlife("soup --size 4096x4096 -o soup.pbm")
        words = ["run", "soup.pbm", "-g", "1e9", "-o", "glider.rle", "--populations", "p.csv"]
        with subprocess.Popen(
            PROGRAM + words, cwd=self.folder, env=ENVIRONMENT, stderr=subprocess.PIPE
        ) as running:
            try:
                while running.poll() is None and not self.has_written_counts():
                    time.sleep(0.05)
                running.send_signal(signal.SIGINT)  # which Wine makes Ctrl-C
                said = running.communicate(timeout=60)[1]
            finally:
                running.kill()
        self.assertIn(b"interrupted at generation", said)
        self.assertNotEqual(running.returncode, 0)
        # A deleted file goes with its last handle, which Wine's server closes after the exit.
        deadline = time.monotonic() + 10
        while len(self.names()) > 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(self.names(), ["glider.rle", "soup.pbm"])
        self.assertEqual((self.folder / "glider.rle").read_bytes(), GLIDER)

    def has_written_counts(self):
        try:
            return any(file.stat().st_size > 0 for file in self.folder.glob(".simdlife-*"))
        except FileNotFoundError:  # It was only a trial of the folder.
            return False


unittest.main()
