"""The docstrings, the manual, the example script and the command."""

import doctest
import importlib.metadata
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from reference import assert_same

import simdlife

ROOT = Path(__file__).resolve().parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "simdlife")

documented = {"simdlife": simdlife} | {name: getattr(simdlife, name) for name in simdlife.__all__}
documented |= {
    f"Universe.{name}": getattr(simdlife.Universe, name) for name in dir(simdlife.Universe)
}


@pytest.mark.parametrize("name", [n for n in documented if ">>>" in (documented[n].__doc__ or "")])
def test_docstring(name):
    names = {"np": np, "simdlife": simdlife}
    test = doctest.DocTestParser().get_doctest(documented[name].__doc__, names, name, None, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.attempted > 0 and results.failed == 0


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "cli/examples/gosper-gun.rle", "gun.rle")
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    exec("\n".join(blocks), {})
    assert Path("gun.gif").exists()


def test_the_sweep_of_all_rules(tmp_path):
    script = ROOT / "python/examples/rule_space.py"
    arguments = [tmp_path / "rules.png", "--side", "4", "--generations", "3"]
    report = subprocess.check_output([sys.executable, script, *arguments], text=True)
    outcomes = [int(number) for number in re.findall(r"\d+", report.splitlines()[0])]
    assert sum(outcomes) == 2**18 and min(outcomes) > 0
    assert (tmp_path / "rules.png").read_bytes()[16:24] == (512).to_bytes(4, "big") * 2


def test_the_command_makes_the_same_soup(tmp_path):
    arguments = ["--size", "9x7", "--count", "3", "--density", "0.3", "--seed", "4"]
    subprocess.run([COMMAND, "soup", *arguments, "-o", tmp_path / "soup.npy"], check=True)
    assert_same(np.load(tmp_path / "soup.npy"), simdlife.soup((3, 7, 9), 0.3, 4))


def test_the_package_is_complete():
    assert simdlife.__version__ == importlib.metadata.version("simdlife")
    folder = Path(simdlife.__file__).parent
    assert (folder / "py.typed").exists() and (folder / "_core.pyi").exists()
    for binary in (COMMAND, simdlife._core.__file__):
        libraries = subprocess.check_output(["ldd", binary], text=True)
        assert "libc." in libraries
        assert not re.search(r"lib(png|gif|z\.|simdlife)", libraries)
