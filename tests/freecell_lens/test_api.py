import doctest
import re
import subprocess
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

import freecell_lens

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/develop/api.md").read_text(encoding="utf-8")


def test_the_manuals_examples_run(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("FREECELL_LENS_HOME", str(tmp_path))
    code = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(code, {}, "api.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried) == (0, MANUAL.count(">>>"))


def test_the_manual_names_all_that_is_promised():
    for name in freecell_lens.__all__:
        assert f"`{name}" in MANUAL
        if is_dataclass(kind := getattr(freecell_lens, name)):
            assert [each.name for each in fields(kind) if f"`{each.name}`" not in MANUAL] == []


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, freecell_lens; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    heavy = {"av", "cv2", "jinja2", "llvmlite", "numba", "numpy", "PIL", "PySide6", "typer"}
    assert set(loaded.split()) & {"freecell_lens", *heavy} == {"freecell_lens"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"run_limit": "double"}, "run_limit must be one of none, doubling, linear, cells, single"),
        ({"autoplay": True}, "autoplay must be one of none, safe, all"),
        ({"seconds": float("nan")}, "seconds must be"),
        ({"seconds": -1}, "seconds must be"),
        ({"deal": 0}, "deal"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(freecell_lens.BadInputError, match=cause):
        freecell_lens.solve(**{"deal": 1, **options})


@pytest.mark.parametrize(
    "options", [{}, {"seconds": -1}, {"board": "", "deal": 1}, {"board": "", "easy": True}]
)
def test_solve_takes_one_board_or_one_deal(options):
    with pytest.raises(TypeError, match="either a board or a deal"):
        freecell_lens.solve(**options)
