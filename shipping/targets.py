"""The kinds of computer that a build can be for."""

import os
import platform
import sys
import sysconfig
from typing import Literal, NamedTuple

TARGET_VARIABLE = "FREECELL_LENS_TARGET"


class Target(NamedTuple):
    """A system and a processor, as LLVM, wheels, conda-forge and uv each name them."""

    system: Literal["windows", "macos", "linux"]
    processor: Literal["x86_64", "aarch64"]
    wheel_tag: str
    conda_platform: str
    uv_platform: str

    @property
    def triple(self) -> str:
        endings = {
            "windows": "pc-windows-msvc",
            "macos": "apple-macosx11.0",
            "linux": "unknown-linux-gnu",
        }
        return f"{self.processor}-{endings[self.system]}"


TARGETS = {
    "windows-x64": Target("windows", "x86_64", "win_amd64", "win-64", "x86_64-pc-windows-msvc"),
    "windows-arm64": Target(
        "windows", "aarch64", "win_arm64", "win-arm64", "aarch64-pc-windows-msvc"
    ),
    "macos-x64": Target("macos", "x86_64", "macosx_11_0_x86_64", "osx-64", "x86_64-apple-darwin"),
    "macos-arm64": Target(
        "macos", "aarch64", "macosx_11_0_arm64", "osx-arm64", "aarch64-apple-darwin"
    ),
    "linux-x64": Target(
        "linux", "x86_64", "manylinux_2_17_x86_64", "linux-64", "x86_64-manylinux_2_34"
    ),
    "linux-arm64": Target(
        "linux", "aarch64", "manylinux_2_17_aarch64", "linux-aarch64", "aarch64-manylinux_2_39"
    ),
}


def chosen_target() -> Target:
    """The target that TARGET_VARIABLE names, or else that of this Python."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    # Under emulation Windows names the real processor. On macOS the platform may be "universal2".
    chip = sysconfig.get_platform().split("-")[-1] if system == "windows" else platform.machine()
    chip = {"amd64": "x64", "x86_64": "x64", "aarch64": "arm64"}.get(chip, chip)
    name = os.environ.get(TARGET_VARIABLE) or f"{system}-{chip}"
    if name not in TARGETS:
        raise RuntimeError(f"FreeCell Lens builds for {', '.join(TARGETS)}; not for {name}")
    return TARGETS[name]
