"""Builds the wheel for each target, and its installer, package or application if it has one.

uv run python -m shipping windows-x64 linux-x64
"""

import argparse
import tempfile
from pathlib import Path

from shipping.bundle import PROJECT, build_wheel
from shipping.debian import build_package
from shipping.macos import build_application
from shipping.targets import TARGETS
from shipping.windows import build_installer

_BUNDLERS = {
    "windows-x64": build_installer,
    "linux-x64": build_package,
    "macos-x64": build_application,
    "macos-arm64": build_application,
}


def main() -> None:
    """Build what the command line names, and print each file."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+", choices=TARGETS)
    parser.add_argument("--out", type=Path, default=PROJECT / "dist")
    arguments = parser.parse_args()
    out = arguments.out.absolute()
    for name in arguments.targets:
        print(wheel := build_wheel(name, out))
        if name in _BUNDLERS:
            with tempfile.TemporaryDirectory() as scratch:
                print(_BUNDLERS[name](TARGETS[name], wheel, Path(scratch), out))


main()
