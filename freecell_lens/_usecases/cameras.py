"""Finds the camera that a player means."""

from pathlib import Path

from freecell_vision.sources.camera import list_cameras
from freecell_vision.sources.video import Video


def camera_names() -> list[str]:
    """The cameras' names, in the order of their numbers."""
    return [camera.name for camera in list_cameras()]


def chosen_camera(word: str) -> int | Path:
    """A camera's number, or a video that stands in for one. Raises BadInputError."""
    if word.isascii() and word.isdecimal() and len(word) < 4:
        return int(word)
    next(Video(Path(word)).frames())
    return Path(word)
