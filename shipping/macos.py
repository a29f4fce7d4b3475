"""The application for macOS. It can be put together anywhere, but signed only on a Mac."""

import plistlib
import shutil
from pathlib import Path

from shipping.binaries import binaries_in
from shipping.bundle import METADATA, OLDEST_MACOS, Bundle, assemble
from shipping.launchers import scripts, sign, write_icon
from shipping.linker import zig, zig_target
from shipping.targets import Target

_NAME = "FreeCell Lens"


def build_application(target: Target, wheel: Path, scratch: Path, out: Path) -> Path:
    """Write the application to the folder `out`, and return its own folder."""
    application = out / f"{_NAME}.app"
    shutil.rmtree(application, ignore_errors=True)
    contents = application / "Contents"
    assemble(bundle := Bundle(target, contents / "Resources/program"), wheel, scratch)
    write_icon(contents / "Resources/icon.icns")
    for name, text, _ in scripts():
        command = bundle.python.with_name(name)
        # Both a shell script and a Python one, as a first line cannot name a relative path.
        start = f'"exec" "$(dirname "$0")/{bundle.python.name}" "$0" "$@"'
        command.write_text(f"#!/bin/sh\n{start}\n{text}")
        command.chmod(0o755)
    (contents / "MacOS").mkdir()
    source = Path(__file__).with_name("macos_launcher.c")
    zig("cc", zig_target(target), "-O2", "-s", "-o", contents / "MacOS" / _NAME, source)
    description = {
        "CFBundleName": _NAME,
        "CFBundleExecutable": _NAME,
        "CFBundleIdentifier": "freecell-lens.app",
        "CFBundleIconFile": "icon.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleVersion": METADATA["version"],
        "CFBundleShortVersionString": METADATA["version"],
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "LSUIElement": True,
        "NSHighResolutionCapable": True,
        # Without this, macOS ends a program that opens a camera.
        "NSCameraUsageDescription": "To follow a game of real cards, and give hints.",
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(description))
    sign([*binaries_in(bundle.root), application])
    return application
