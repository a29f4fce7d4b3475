"""The installer for Windows. Needs NSIS."""

import io
import os
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

from shipping.binaries import binaries_in, unmet_needs
from shipping.bundle import METADATA, Bundle, assemble, run
from shipping.contents import is_part_of_windows
from shipping.launchers import SIGN_VARIABLE, scripts, sign, write_icon
from shipping.targets import Target


def build_installer(target: Target, wheel: Path, scratch: Path, out: Path) -> Path:
    """Write the installer to the folder `out`, and return its file."""
    assemble(bundle := Bundle(target, scratch / "program"), wheel, scratch)
    _write_launchers(bundle.root / "Scripts")
    write_icon(bundle.root / "icon.ico")
    if lacking := sorted(name for name in unmet_needs(bundle.root) if not is_part_of_windows(name)):
        raise RuntimeError(f"a fresh Windows may lack {', '.join(lacking)}")
    # Smart App Control judges each library, not only the installer.
    sign(binaries_in(bundle.root))
    installer = out / f"freecell-lens-{METADATA['version']}-setup.exe"
    values = {
        "VERSION": METADATA["version"],
        "PROGRAM": bundle.root,
        "SIZE_KB": sum(path.stat().st_size for path in bundle.root.rglob("*")) // 1024,
        "INSTALLER": installer,
        "SIGN": os.environ.get(SIGN_VARIABLE, "true"),
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    run("makensis", "-V2", "-WX", *defines, Path(__file__).with_name("installer.nsi"))
    return installer


def _write_launchers(folder: Path) -> None:
    """Write the small programs that pip would, with a path to Python that holds anywhere."""
    folder.mkdir()
    for name, text, has_console in scripts():
        stub, python = ("t64.exe", "python.exe") if has_console else ("w64.exe", "pythonw.exe")
        with ZipFile(script := io.BytesIO(), "w") as archive:
            archive.writestr("__main__.py", text)
        start = files("distlib").joinpath(stub).read_bytes()
        first_line = f"#!<launcher_dir>\\..\\{python}\n".encode()
        (folder / f"{name}.exe").write_bytes(start + first_line + script.getvalue())
