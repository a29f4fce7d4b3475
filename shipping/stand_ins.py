"""Replaces video encoders with libraries of the same names that do nothing.

The product only decodes, but FFmpeg and libheif do not load without them. x264 and x265 are under
the GPL, which would then cover the whole bundle; SVT-AV1 and VMAF are only large.
"""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from shipping.binaries import binaries_in, exports, with_needs
from shipping.linker import link, zig, zig_target
from shipping.targets import Target

_ENCODER = re.compile(r"lib(x264|x265|SvtAv1Enc|vmaf)\b")


def replace_encoders(target: Target, folder: Path) -> list[str]:
    """Replace each encoder in a folder, and return their files' names."""
    encoders = [path for path in binaries_in(folder) if _ENCODER.match(path.name)]
    for path in encoders:
        write_stand_in(target, exports(path), path)
    return [path.name for path in encoders]


def replace_opencvs_ffmpeg(target: Target, opencv: Path) -> None:
    """Replace the FFmpeg in OpenCV's wheel for macOS, a GPL build, and drop what only it needs."""
    libraries = binaries_in(opencv / ".dylibs")
    for path in libraries:
        if path.name.startswith(("libav", "libsw")) and not path.name.startswith("libavif"):
            write_stand_in(target, exports(path), path)
    for path in set(libraries) - with_needs(opencv.glob("*.so"), libraries):
        path.unlink()


def write_stand_in(target: Target, names: Sequence[str], library: Path) -> None:
    """Write a library whose every function returns 0, which callers take for "there is none"."""
    names = [name for name in names if name.isidentifier() and not name.startswith("_")]
    with tempfile.TemporaryDirectory() as scratch:
        source, code = Path(scratch, "stand_in.c"), Path(scratch, "stand_in.o")
        source.write_text("".join(f"void *{name}(void) {{ return 0; }}\n" for name in names))
        zig(
            "cc",
            zig_target(target),
            "-c",
            "-O2",
            "-g0",
            "-fPIC",
            "-fno-builtin",
            "-o",
            code,
            source,
        )
        library.unlink(missing_ok=True)
        link(target, [code], names, library)
