"""The page, in headless Chromium. Usage: page_test.py FOLDER SCREENSHOT"""

import functools
import http.server
import re
import shutil
import sys
import threading
import unittest

from playwright.sync_api import expect, sync_playwright

FOLDER, SCREENSHOT = sys.argv.pop(1), sys.argv.pop(1)
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
MIDDLE = (158, 98)  # The corner of a pattern of 3 x 3 on a board of 320 x 200.

LIVE_CELLS = """async () => {
  await new Promise(requestAnimationFrame);
  const canvas = document.querySelector("canvas");
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const cells = [];
  for (let i = 0; 4 * i < data.length; ++i) {
    if (data[4 * i + 1] > 128) cells.push([i % width, Math.floor(i / width)]);
  }
  return cells;
}"""
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


def moved(cells, x, y):
    return {(col + x, row + y) for col, row in cells}


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        handler = functools.partial(Quiet, directory=FOLDER)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.address = f"http://127.0.0.1:{server.server_port}/"
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        cls.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        expect.set_options(timeout=60_000)

    def setUp(self):
        self.page = self.browser.new_page(viewport={"width": 960, "height": 600})
        self.addCleanup(self.page.close)
        errors = []
        self.page.on("pageerror", lambda error: errors.append(error))
        self.addCleanup(self.assertEqual, errors, [])
        self.page.goto(self.address)
        expect(self.page.locator("#status")).to_contain_text("320 × 200")

    def cells(self):
        return set(map(tuple, self.page.evaluate(LIVE_CELLS)))

    def start_with(self, text):
        if self.page.text_content("#pause") == "Pause":
            self.page.click("#pause")
        self.page.click("#clear")
        self.page.evaluate(PASTE, text)

    def test_runs_shows_each_speed_and_pauses(self):
        expect(self.page.locator("#status")).to_contain_text(re.compile(r"generation \d\d"))
        for backend in ("#scalar", "#vector"):
            expect(self.page.locator(backend)).to_have_text(re.compile(r"[1-9].* Gcell/s"))
        self.page.screenshot(path=SCREENSHOT)
        self.page.click("#pause")
        still = self.cells()
        self.assertGreater(len(still), 1000)
        self.assertEqual(self.cells(), still)

    def test_a_glider_flies_on_each_back_end(self):
        for backend in ("scalar", "vector"):
            self.page.check(f"[value={backend}]")
            self.start_with("bo$2bo$3o!")
            for _ in range(4):
                self.page.click("#step")
            self.assertEqual(self.cells(), moved(moved(GLIDER, *MIDDLE), 1, 1))

    def test_takes_an_rle_as_people_paste_it(self):
        for text in (
            "#N Glider\r\n#C x = 1\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2\r\nbo$3o! by Guy",
            "Look at this:\n\n```\n X=3,Y=3\n BO$2BO$3O\n```",
            ".A$2.A$3A!",
            "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
            "x = 3, y = 3, rule = LifeHistory\nBAD$2BC$3E!",
        ):
            self.start_with(text)
            self.assertEqual(self.cells(), moved(GLIDER, *MIDDLE), text)
        self.start_with("x = 1, y = 1, rule = highlife\no!")
        expect(self.page.locator("#status")).to_contain_text("B36/S23")

    def test_names_what_is_wrong_and_changes_nothing(self):
        for text, cause in (
            ("<b>o</b>", 'it has "<"'),
            ("99999999999o!", "larger than the board"),
            ("x = 1, y = 1, rule = <i>\no!", "<i>"),
            ("x = 1, y = 1, rule = B0/S8\no!", "B0"),
            ("", "no live cell"),
        ):
            self.start_with(text)
            expect(self.page.locator("#error")).to_contain_text(cause)
            self.assertEqual(self.cells(), set())

    def test_draws_a_line_which_outlasts_a_smaller_window(self):
        self.start_with("")
        self.page.mouse.move(601, 451)
        self.page.mouse.down()
        self.page.mouse.move(631, 451)
        self.page.mouse.up()
        self.page.mouse.move(700, 500)
        line = {(x, 150) for x in range(200, 211)}
        self.assertEqual(self.cells(), line)
        self.page.set_viewport_size({"width": 1200, "height": 300})
        expect(self.page.locator("#status")).to_contain_text("400 × 200")
        self.assertEqual(self.cells(), line)


unittest.main()
