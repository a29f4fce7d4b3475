"""The package for Debian and Ubuntu. Needs dpkg-deb."""

import shutil
from pathlib import Path

from freecell_lens._usecases.shortcut import menu_entry
from freecell_overlay.platforms.startup import DEBIAN_PACKAGES
from shipping.bundle import METADATA, Bundle, assemble, run
from shipping.launchers import ICON, scripts
from shipping.targets import Target

_PLACE = Path("opt/freecell-lens")
_DEPENDS = ("libc6 (>= 2.34)", "libstdc++6", "libzstd1", "fonts-dejavu-core")
_CONTROL = """\
Package: freecell-lens
Version: {version}
Architecture: amd64
Maintainer: FreeCell Lens
Installed-Size: {size_kb}
Depends: {depends}
Recommends: xdg-utils, xclip
Suggests: wl-clipboard, gstreamer1.0-tools, gstreamer1.0-pipewire, gstreamer1.0-plugins-base
Section: games
Priority: optional
Description: live hints over any FreeCell app
 {description}
"""


def build_package(target: Target, wheel: Path, scratch: Path, out: Path) -> Path:
    """Write the package to the folder `out`, and return its file."""
    root = scratch / "root"
    assemble(bundle := Bundle(target, root / _PLACE), wheel, scratch)
    python = Path("/", bundle.python.relative_to(root))
    for name, text, _ in scripts():
        _write(root / "usr/bin" / name, f"#!{python}\n{text}").chmod(0o755)
    entry = menu_entry(Path("/usr/bin/freecell-lens-app"), "freecell-lens")
    _write(root / "usr/share/applications/freecell-lens.desktop", entry)
    _write(root / "usr/share/icons/hicolor/scalable/apps/freecell-lens.svg", ICON.read_text())
    (documents := root / "usr/share/doc/freecell-lens").mkdir(parents=True)
    shutil.copy(bundle.root / "licences/freecell-lens/LICENSE", documents / "copyright")
    (documents / "licences").symlink_to(Path("/", _PLACE, "licences"))
    control = _CONTROL.format(
        size_kb=sum(path.lstat().st_size for path in root.rglob("*")) // 1024,
        depends=", ".join([*_DEPENDS, *DEBIAN_PACKAGES.split()]),
        **METADATA,
    )
    _write(root / "DEBIAN/control", control)
    package = out / f"freecell-lens_{METADATA['version']}_amd64.deb"
    run("chmod", "-R", "u=rwX,go=rX", root)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", root, package)
    return package


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path
