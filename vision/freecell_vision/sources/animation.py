"""An animated WebP or PNG picture as a recording."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image

from freecell_engine.core.errors import BadInputError
from freecell_vision.frame import Frame, Pixels
from freecell_vision.sources import config
from freecell_vision.sources.pictures import decoding, pixels_of
from freecell_vision.sources.recording import INSTANT_S, CutShort, Flaw, Progress

_FORMATS = "WEBP", "PNG"


def is_animation(path: Path, *other_formats: str) -> bool:
    """Whether a file is a picture of more than one frame, of a kind that `Video` cannot read.

    `other_formats` count too, by their names in Pillow.
    """
    try:
        with decoding():
            if not path.is_file():
                return False
            with Image.open(path, formats=(*_FORMATS, *other_formats)) as image:
                return bool(getattr(image, "is_animated", False))
    except BadInputError:
        return False


class Animation:
    """An animated picture, as a `Recording`. Owned by whoever reads it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.flaws: list[Flaw] = []

    def frames(self, progress: Progress | None = None) -> Iterator[Frame]:
        for bgr, from_s, until_s in self._pictures(progress):
            yield Frame(bgr, from_s)
            if until_s - from_s > config.VIDEO.brief_s:
                yield Frame(bgr, until_s - INSTANT_S)

    def frames_at(self, times: Iterable[float]) -> Iterator[tuple[float, Pixels]]:
        wanted, bgr = sorted(times, reverse=True), None
        for bgr, _, until_s in self._pictures(None) if wanted else ():
            while wanted and wanted[-1] + INSTANT_S < until_s:
                yield wanted.pop(), bgr
        while wanted and bgr is not None:
            yield wanted.pop(), bgr

    def _pictures(self, progress: Progress | None) -> Iterator[tuple[Pixels, float, float]]:
        """Each picture, with the times at which it comes and goes."""
        self.flaws, time_s = [], 0.0
        with decoding():
            image = Image.open(self._path, formats=_FORMATS)
            count = getattr(image, "n_frames", 1)
        with image:
            for number in range(count):
                try:
                    with decoding():
                        image.seek(number)
                        bgr = pixels_of(image)
                except BadInputError:
                    if not number:
                        raise
                    self.flaws.append(CutShort(time_s))
                    return
                # Browsers too show a frame that has no duration for a moment.
                lasts_s = image.info.get("duration", 0) / 1000 or config.VIDEO.brief_s
                yield bgr, time_s, time_s + lasts_s
                time_s += lasts_s
                if progress:
                    progress((number + 1) / count)
