"""What a bundle leaves out and keeps, as patterns of files."""

import re

UNUSED_IN_LIBRARY = (
    *("site-packages", "test", "idlelib", "tkinter", "turtle*", "ensurepip", "venv", "curses"),
    *("pydoc_data", "_pyrepl", "dbm", "config-*", "**/__pycache__"),
)
UNUSED_EXTENSIONS = (
    *("_tkinter*", "*_test*", "xx*", "_xx*", "_curses*", "*dbm*"),
    "_wmi*",  # `platform` does without it, and its queries can hang for seconds.
    "readline*",  # Under the GPL.
)
UNUSED_IN_PACKAGES = (
    *("bin", ".lock", "**/*.pyi", "**/*.pxd", "**/*.pyx", "**/*.lib", "**/*.a", "**/include"),
    *("numpy/**/tests", "numpy/f2py", "numpy/random/_examples"),
    *("cv2/data/*.xml", "cv2/opencv_videoio_ffmpeg*", "PIL/_imagingft*", "PIL/_imagingtk*"),
    # Rich needs these only for source code and Markdown.
    *("pygments*", "Pygments*", "markdown_it*", "mdurl*"),
    *("shiboken6/lib", "shiboken6/vc[ac]*.dll", "shiboken6/vcomp*.dll", "shiboken6/concrt*.dll"),
    "*.dist-info/direct_url.json",  # It names the folder of the build.
)
QT_BINARIES = (
    *(f"Qt{module}.*{end}" for module in ("Core", "Gui", "Widgets") for end in ("pyd", "so")),
    *(f"**/plugins/platforms/*q{name}*" for name in ("windows", "cocoa", "xcb", "wayland")),
    "**/plugins/imageformats/*qjpeg*",
    "**/plugins/wayland-shell-integration/*xdg-shell*",
    "**/plugins/wayland-decoration-client/*bradient*",
)
WITHIN_WHEELS = {
    "linux-64": (
        *("dav1d", "libopus", "libvpx", "libwebp-base", "libvpl", "libiconv", "libgcc", "libzlib"),
        *("gnutls", "nettle", "gmp", "libunistring", "libdrm", "libxcb", "alsa-lib"),
    ),
    "win-64": ("libwinpthread",),
}
"""Libraries that av's wheels hold without their notices, and where conda-forge has those."""
WINDOWS_RUNTIME = ("pythonw.exe", "python3.dll", "vcruntime140*.dll")
"""No file of Python's own needs them all, but the launchers and the packages do."""

_PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|ucrtbase|msvcrt|ntdll|kernel32|user32|gdi32|advapi32|shell32|shlwapi|ole32"
    r"|oleaut32|comdlg32|ws2_32|iphlpapi|bcrypt|ncrypt|crypt32|secur32|rpcrt4|version|winmm|psapi"
    r"|propsys|userenv|netapi32|authz|mpr|dwmapi|dwrite|dxgi|d3dcompiler_47|d3d9|d3d11|d3d12|imm32|uxtheme"
    r"|setupapi|wtsapi32|icuuc|mscms|avicap32|uiautomationcore)\.dll",
    re.IGNORECASE,
)


def is_part_of_windows(library: str) -> bool:
    """Whether every Windows 10 from version 1809 has a library, the N editions too."""
    return bool(_PART_OF_WINDOWS.fullmatch(library))
