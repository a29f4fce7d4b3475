"""No camera is at hand: FFmpeg's device is a stand-in."""

import errno
from types import SimpleNamespace
from unittest.mock import Mock

import av
import pytest

from freecell_vision.sources import camera
from freecell_vision.sources.screen.source import CaptureError
from tests.support.app import FIXTURES


@pytest.fixture(autouse=True)
def devices(monkeypatch):
    listed = [
        SimpleNamespace(name="mic", description="Microphone", media_types=["audio"]),
        SimpleNamespace(name="/dev/video0", description="Desk camera", media_types=["video"]),
    ]
    monkeypatch.setattr(av, "enumerate_input_devices", lambda _: listed)
    return listed


def test_a_missing_camera_names_those_that_there_are(devices):
    with pytest.raises(CaptureError, match="no camera 3: 0 is Desk camera"):
        next(camera.camera_frames(3))
    devices.clear()
    with pytest.raises(CaptureError, match="Plug one in"):
        next(camera.camera_frames(0))


@pytest.mark.parametrize(
    ("code", "cure"), [(errno.EBUSY, camera._BUSY), (errno.EACCES, camera._PRIVACY)]
)
def test_a_camera_that_is_busy_or_refused_gets_its_cure(monkeypatch, code, cure):
    monkeypatch.setattr(av, "open", Mock(side_effect=OSError(code, "no")))
    with pytest.raises(CaptureError) as refusal:
        next(camera.camera_frames(0))
    assert str(refusal.value) == f"Desk camera cannot be opened. {cure}"


def test_a_camera_that_lacks_our_size_is_opened_anyway_and_its_end_is_explained(monkeypatch):
    video = av.open(FIXTURES / "clips/table.mp4")
    monkeypatch.setattr(av, "open", Mock(side_effect=[OSError(errno.EINVAL, "no"), video]))
    frames = camera.camera_frames(0)
    assert next(frames).bgr.shape == (720, 1280, 3)
    with pytest.raises(CaptureError, match="Plug it in again"):
        all(frames)
