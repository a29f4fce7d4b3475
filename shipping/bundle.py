"""Puts Python, the product and its libraries in one folder that runs from anywhere."""

import os
import shutil
import subprocess
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from shipping import contents
from shipping.binaries import binaries_in, with_needs
from shipping.notices import write_notices
from shipping.stand_ins import replace_encoders, replace_opencvs_ffmpeg
from shipping.targets import TARGET_VARIABLE, TARGETS, Target

PROJECT = Path(__file__).parents[1]
METADATA = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
PYTHON = "3.13"
OLDEST_MACOS = "14.0"


class Bundle(NamedTuple):
    """A bundle's folder, and where things lie in it, which is as in a conda environment."""

    target: Target
    root: Path

    @property
    def python(self) -> Path:
        return self.root / ("python.exe" if self._is_windows else f"bin/python{PYTHON}")

    @property
    def library(self) -> Path:
        return self.root / ("Lib" if self._is_windows else f"lib/python{PYTHON}")

    @property
    def extensions(self) -> Path:
        return self.root / "DLLs" if self._is_windows else self.library / "lib-dynload"

    @property
    def packages(self) -> Path:
        return self.library / "site-packages"

    @property
    def _is_windows(self) -> bool:
        return self.target.system == "windows"


def run(*command: object, **variables: str) -> None:
    """Run a program in the project's folder, with these added to its environment."""
    subprocess.run(list(map(str, command)), cwd=PROJECT, env=os.environ | variables, check=True)


def build_wheel(name: str, folder: Path) -> Path:
    """Build the wheel for the target of this name."""
    run("uv", "build", "--quiet", "--wheel", "--out-dir", folder, **{TARGET_VARIABLE: name})
    return folder / f"freecell_lens-{METADATA['version']}-py3-none-{TARGETS[name].wheel_tag}.whl"


def assemble(bundle: Bundle, wheel: Path, scratch: Path) -> None:
    """Fill a bundle's folder. Needs uv and micromamba."""
    target = bundle.target
    install(whole := scratch / "python", f"--platform={target.conda_platform}", f"python={PYTHON}")
    _copy_python(Bundle(target, whole), bundle)
    run(
        *("uv", "pip", "install", "--quiet", "--link-mode=copy", "--only-binary=:all:"),
        *("--python-version", PYTHON, "--python-platform", target.uv_platform),
        *("--target", bundle.packages, wheel),
        MACOSX_DEPLOYMENT_TARGET=OLDEST_MACOS,
    )
    _trim_qt(bundle.packages / "PySide6")
    _remove(_matching(bundle.packages, contents.UNUSED_IN_PACKAGES))
    if target.system == "macos":
        replace_opencvs_ffmpeg(target, bundle.packages / "cv2")
    replace_encoders(target, bundle.packages)
    for platform, names in contents.WITHIN_WHEELS.items():
        install(scratch / platform, "--no-deps", f"--platform={platform}", *names)
    write_notices(
        bundle.root, bundle.packages, whole, map(scratch.joinpath, contents.WITHIN_WHEELS)
    )
    _remove(bundle.packages.glob("*.dist-info/RECORD"))
    _isolate(bundle)
    # Only the same version of Python writes bytecode for it.
    install(own := scratch / "own-python", f"python={PYTHON}")
    _compile(own / "bin/python", bundle)


def install(folder: Path, *packages: str) -> None:
    """Make an environment of packages from conda-forge."""
    channel = "--override-channels", "--channel", "conda-forge"
    command = "micromamba", "create", "--quiet", "--yes", "--prefix", folder, *channel, *packages
    run(*command, CONDA_OVERRIDE_OSX=OLDEST_MACOS)


def _compile(python: Path, bundle: Bundle) -> None:
    # By hash, as an installer changes the files' times.
    command = python, "-m", "compileall", "-q", "--invalidation-mode=unchecked-hash"
    run(*command, "-s", bundle.root, bundle.packages)
    # Python's own library is kept as bytecode alone, as in its makers' bundle for Windows.
    run(*command, "-s", bundle.root, "-b", "-x", "site-packages", bundle.library)
    _remove([path for path in bundle.library.rglob("*.py") if bundle.packages not in path.parents])


def _copy_python(whole: Bundle, bundle: Bundle) -> None:
    _remove(_matching(whole.library, contents.UNUSED_IN_LIBRARY))
    _remove(_matching(whole.extensions, contents.UNUSED_EXTENSIONS))
    shutil.copytree(whole.library, bundle.library)
    roots = [whole.python, *_matching(whole.root, contents.WINDOWS_RUNTIME)]
    pool = [path for path in binaries_in(whole.root) if not contents.is_part_of_windows(path.name)]
    for path in with_needs([*roots, *binaries_in(whole.extensions)], pool):
        place = path.relative_to(whole.root)
        # Windows looks for a library beside the program.
        copy = bundle.root / (path.name if place.parts[0] == "Library" else place)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)


def _trim_qt(qt: Path) -> None:
    kept = with_needs(_matching(qt, contents.QT_BINARIES), binaries_in(qt))
    kept |= {*_matching(qt, ["*.py", "support/*.py"])}
    # A framework of macOS is signed together with its description.
    kept |= {path.parent / "Resources/Info.plist" for path in kept}
    _remove([path for path in qt.rglob("*") if path.is_file() and path not in kept])
    for folder in sorted(filter(Path.is_dir, qt.rglob("*")), reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()


def _isolate(bundle: Bundle) -> None:
    """Fix the path of modules, so that no other Python's settings or packages have a say."""
    folders = bundle.library, bundle.extensions, bundle.packages
    lines = "".join(f"{os.path.relpath(folder, bundle.python.parent)}\n" for folder in folders)
    if bundle.target.system == "windows":
        (bundle.root / f"python{PYTHON.replace('.', '')}._pth").write_text(lines.replace("/", "\\"))
    else:
        Path(f"{bundle.python}._pth").write_text(lines)


def _matching(folder: Path, patterns: Iterable[str]) -> list[Path]:
    return [path for pattern in patterns for path in folder.glob(pattern)]


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
