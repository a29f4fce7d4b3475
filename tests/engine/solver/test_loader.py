import ctypes
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from freecell_engine.core.deals import deal
from freecell_engine.solver import backend, driver, loader
from freecell_engine.solver.solution import Limits


@pytest.fixture
def kernels(monkeypatch, tmp_path):
    copy = shutil.copytree(loader._KERNELS, tmp_path / "kernels")
    monkeypatch.setattr(loader, "_KERNELS", copy)
    return copy


def test_a_change_to_any_kernel_is_reported_and_the_old_code_is_not_run(kernels):
    assert loader.load_library()
    with (kernels / "bitboards.py").open("a") as source:
        source.write("\n")
    with pytest.raises(loader.SearchMissingError, match="older than its source"):
        loader.load_library()


def test_a_library_that_the_system_refuses_is_reported(monkeypatch, tmp_path):
    (folder := tmp_path / loader.LIBRARY_FOLDER).mkdir()
    (folder / Path(loader.load_library()._name).name).write_text("quarantined")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(loader.SearchMissingError, match="virus scanner"):
        loader.load_library()


def test_the_code_for_older_processors_finds_the_same_lines(monkeypatch):
    def lines():
        backend._kept.__dict__.clear()
        return [driver.solve(deal(n), limits=Limits(first=True)).moves for n in range(1, 40)]

    usual, prototype = lines(), ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
    plain = prototype((loader.ENTRY_POINT, loader.load_library()))
    monkeypatch.setattr(backend, "entry_point", lambda: plain)
    assert lines() == usual
    backend._kept.__dict__.clear()


@pytest.mark.skipif(not Path("/proc/cpuinfo").exists(), reason="only Linux lists the features")
def test_the_wide_code_is_chosen_just_where_the_processor_has_it():
    library, listed = loader.load_library(), set(Path("/proc/cpuinfo").read_text().split())
    is_chosen = hasattr(library, loader.WIDE_CHECK) and library[loader.WIDE_CHECK]()
    assert is_chosen == (listed >= {"avx2", "bmi1", "bmi2", "fma", "movbe", "f16c", "abm"})


def test_a_search_loads_no_compiler_and_no_numpy():
    script = (
        "import sys; from freecell_engine.solver.driver import solve;"
        "from freecell_engine.core.deals import deal;"
        "print(solve(deal(3)).verdict, {'llvmlite', 'numba', 'numpy'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "winnable set()\n"
