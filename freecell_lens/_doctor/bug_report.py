"""A file to send with a report of a bug. It holds no picture but those that the player adds."""

import io
from collections.abc import Iterable, Sequence
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from freecell_engine.core.errors import BadInputError
from freecell_lens._doctor.finding import Finding


def bug_report(findings: Iterable[Finding], pictures: Sequence[Path] = ()) -> bytes:
    """A ZIP file of what was tried, the libraries' versions and pictures. Raises BadInputError."""
    versions = {f"{each.name} {each.version}" for each in metadata.distributions()}
    text = "\n".join([*map(str, findings), "", *sorted(versions, key=str.lower), ""])
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        # The home folder's name is often the player's own.
        text = text.replace(str(Path.home()), "~") if Path.home().name else text
        archive.writestr("report.txt", text.encode(errors="replace"))
        for number, picture in enumerate(pictures, 1):
            archive.writestr(f"picture-{number}.png", _pixels_alone(picture))
    return packed.getvalue()


def _pixels_alone(picture: Path) -> bytes:
    """The picture as the reader sees it, without the place and the time that a photo records."""
    from freecell_vision.sources.pictures import encode_picture, load_picture

    try:
        return encode_picture(load_picture(picture))
    except BadInputError as error:
        raise BadInputError(f"{picture.name}: {error}") from error
