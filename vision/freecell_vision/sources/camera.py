"""Frames from a camera, or from a video that stands in for one."""

import errno
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast

import av
from av.container import InputContainer

from freecell_vision.frame import Frame, Pixels
from freecell_vision.sources import config
from freecell_vision.sources.screen.source import CaptureError
from freecell_vision.sources.video import Video

_FORMAT = {"win32": "dshow", "darwin": "avfoundation"}.get(sys.platform, "v4l2")
_PRIVACY = {
    "win32": "Under Settings > Privacy > Camera, let desktop apps use it.",
    "darwin": "Allow it under System Settings > Privacy & Security > Camera.",
}.get(sys.platform, "Add your user to the group `video`, and log in again.")
_BUSY = "Close any other program that uses the camera, such as a video call."
# A webcam starts at 640 by 480, where indexes are too small, and few give 720p uncompressed.
_WISHES: tuple[dict[str, str], ...] = (
    {"video_size": "1280x720", "framerate": "30", "input_format": "mjpeg", "vcodec": "mjpeg"},
    {"video_size": "1280x720", "framerate": "30"},
    {"video_size": "1280x720"},
    {"framerate": "30"},
    {},
)


class Camera(NamedTuple):
    """A camera's name for the player, and for FFmpeg."""

    name: str
    address: str


def list_cameras() -> list[Camera]:
    """The cameras, in the order of their numbers."""
    devices = []
    with suppress(av.FFmpegError, OSError, ValueError):
        devices = av.enumerate_input_devices(_FORMAT)
    prefix = "video=" * (_FORMAT == "dshow")
    return [
        Camera(device.description or device.name, prefix + device.name)
        for device in devices
        # macOS lists its screens too.
        if "video" in (device.media_types or ["video"])
        and "Capture screen" not in device.description
    ]


def camera_frames(number: int) -> Iterator[Frame]:
    """A camera's frames as they come, until it fails with a CaptureError."""
    cameras = list_cameras()
    if not 0 <= number < len(cameras):
        others = "; ".join(f"{at} is {camera.name}" for at, camera in enumerate(cameras))
        raise CaptureError(
            f"There is no camera {number}: {others}."
            if others
            else "No camera was found. Plug one in."
        )
    name = cameras[number].name
    with _opened(cameras[number]) as container, suppress(av.FFmpegError, OSError):
        for packet in container.demux(video=0):
            # A webcam's first frames are often damaged.
            with suppress(av.InvalidDataError):
                for picture in packet.decode():
                    yield Frame(
                        cast(Pixels, picture.to_ndarray(format="bgr24")), time.perf_counter()
                    )
    raise CaptureError(f"{name} has stopped sending. Plug it in again; the game is kept.")


def _opened(camera: Camera) -> InputContainer:
    cure = f"{_BUSY} {_PRIVACY}"  # Windows gives one error for both.
    for wish in _WISHES:
        try:
            return av.open(
                camera.address, format=_FORMAT, options=wish, timeout=config.TIMEOUT.first_frame_s
            )
        except (av.FFmpegError, OSError) as error:
            cures = {errno.EBUSY: _BUSY, errno.EACCES: _PRIVACY, errno.EPERM: _PRIVACY}
            cure = cures.get(error.errno or 0, cure)
    raise CaptureError(f"{camera.name} cannot be opened. {cure}")


def played_frames(path: Path) -> Iterator[Frame]:
    """A video's frames, each at its time; the last stays for a moment. Raises BadInputError."""
    began_s, frame = None, None
    for frame in Video(path).frames():
        began_s = began_s or time.perf_counter()
        time.sleep(max(began_s + frame.time_s - time.perf_counter(), 0))
        yield Frame(frame.bgr, time.perf_counter())
    tuned = config.CAPTURE
    for _ in range(round(tuned.last_frame_s / tuned.cast_interval_s) if frame else 0):
        time.sleep(tuned.cast_interval_s)
        yield Frame(cast(Frame, frame).bgr, time.perf_counter())
