"""What starts a bundle, and how it looks: the commands' scripts, the icon, and signatures."""

import os
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from shipping.bundle import METADATA, PROJECT, run

ICON = PROJECT / "freecell_lens/_app/pages/icon.svg"
SIGN_VARIABLE = "FREECELL_LENS_SIGN"
"""A command that signs, in place, the file that is added to its words."""


def scripts() -> Iterator[tuple[str, str, bool]]:
    """Each command's name, its Python text, and whether it wants a console."""
    for group in ("scripts", "gui-scripts"):
        for name, entry in METADATA[group].items():
            module, function = entry.split(":")
            yield name, f"from {module} import {function}\n\n{function}()\n", group == "scripts"


def write_icon(path: Path) -> None:
    """Write the app's icon, in the format that the suffix names."""
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    pixels = image.convertToFormat(QImage.Format.Format_RGBA8888)
    Image.frombytes("RGBA", (1024, 1024), bytes(pixels.constBits())).save(path)


def sign(paths: Iterable[Path]) -> None:
    """Sign files, if SIGN_VARIABLE says how."""
    if command := shlex.split(os.environ.get(SIGN_VARIABLE, "")):
        for path in paths:
            run(*command, path)
