"""Capture on Wayland from a screen cast: a PipeWire stream that GStreamer turns into pixels."""

import os
import re
import subprocess
import threading
import time
from contextlib import suppress
from typing import IO, cast
from uuid import UUID

import cv2
import numpy as np

from freecell_vision.frame import Pixels
from freecell_vision.geometry import Rect
from freecell_vision.sources import config
from freecell_vision.sources.screen.portal import Options, Portal, new_token
from freecell_vision.sources.screen.source import RESIZED, CaptureError, Consent, crop

_MONITOR = 1
_UNTIL_REVOKED = 2

# The queue drops the oldest frame, so the last one of an animation always arrives.
_PIPELINE = (
    "pipewiresrc fd={remote} {target} ! queue leaky=downstream max-size-buffers=1 "
    "! videoconvert ! video/x-raw,format=BGRx ! fdsink fd={pixels} sync=false"
)
_SINK_FORMAT = re.compile(r"GstFdSink.* caps = .*width=\(int\)(\d+).*height=\(int\)(\d+)")

INSTALL_GSTREAMER = (
    "On Debian or Ubuntu: sudo apt install gstreamer1.0-tools gstreamer1.0-pipewire "
    "gstreamer1.0-plugins-base"
)


def has_gstreamer() -> bool:
    """Whether GStreamer and its PipeWire plug-in are installed."""
    try:
        # Not --exists, which denies a plug-in whose version number is below GStreamer's.
        inspection = subprocess.run(["gst-inspect-1.0", "pipewiresrc"], capture_output=True)
    except OSError:
        return False
    return inspection.returncode == 0


class CastSource:
    """A `Source` that reads a screen cast. Owned by a `ScreenCapture`.

    The desktop asks the player which monitor to share; that one is all there is. With `consent`
    it asks no more, until the player stops the sharing.
    """

    name = "the desktop portal's screen cast"

    def __init__(self, portal: Portal, consent: Consent | None = None) -> None:
        self._consent = consent
        self._portal, self.min_interval_s = portal, config.CAPTURE.cast_interval_s
        self._stream: _Stream | None = None

    def monitors(self) -> tuple[Rect, ...]:
        height, width = self._newest().shape[:2]
        return (Rect(0, 0, width, height),)

    def grab(self, region: Rect) -> Pixels:
        return cast(Pixels, cv2.cvtColor(crop(self._newest(), region), cv2.COLOR_BGRA2BGR))

    def close(self) -> None:
        if self._stream:
            self._stream.close()
        self._portal.close()

    def _newest(self) -> Pixels:
        self._stream = self._stream or self._start()
        if self._portal.session_has_closed():
            if self._consent:
                self._consent.save("")
            raise CaptureError("Screen sharing has stopped. Allow it again when the desktop asks.")
        return self._stream.newest()

    def _start(self) -> "_Stream":
        request = self._portal.request
        token = {"session_handle_token": ("s", new_token())}
        session = request("ScreenCast.CreateSession", "", options=token)["session_handle"]
        options: Options = {"types": ("u", _MONITOR)}
        # A portal ignores the options that it is too old for.
        if self._consent:
            options["persist_mode"] = "u", _UNTIL_REVOKED
            # It refuses a token that is no UUID.
            with suppress(ValueError):
                options["restore_token"] = "s", str(UUID(self._consent.load()))
        request("ScreenCast.SelectSources", "o", session, options=options)
        started = request("ScreenCast.Start", "os", session, "", options={})
        if self._consent:
            self._consent.save(started.get("restore_token", ""))
        node, properties = started["streams"][0]
        # A node's number may pass to another stream; a serial, from version 6, cannot.
        serial = properties.get("pipewire-serial")
        target = f"target-object={serial[1]}" if serial else f"path={node}"
        with self._portal.call("ScreenCast.OpenPipeWireRemote", "oa{sv}", session, {}) as remote:
            return _Stream(remote.fileno(), target)


class _Stream:
    """A GStreamer process and its newest frame. Owned by a `CastSource`.

    Its own threads write the frame and the fault. A desktop sends a frame only when something has
    changed.
    """

    def __init__(self, remote: int, target: str) -> None:
        reader, writer = os.pipe()
        pipeline = _PIPELINE.format(remote=remote, target=target, pixels=writer)
        self._process = subprocess.Popen(
            ["gst-launch-1.0", "--verbose", *pipeline.split()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pass_fds=(remote, writer),
            text=True,
            errors="replace",
        )
        os.close(writer)
        self._bgra: Pixels | None = None
        self._fault = ""
        self._settled = threading.Event()
        threading.Thread(target=self._follow, args=(os.fdopen(reader, "rb"),), daemon=True).start()

    def newest(self) -> Pixels:
        """The newest frame, in BGRA. Waits for the first."""
        self._settled.wait(config.TIMEOUT.first_frame_s)
        if self._fault or self._bgra is None:
            raise CaptureError(self._fault or "The screen cast sends nothing. Is PipeWire running?")
        return self._bgra

    def close(self) -> None:
        """End the process, and with it the threads."""
        self._process.kill()
        self._process.wait()

    def _follow(self, pixels: IO[bytes]) -> None:
        """Follow GStreamer's log, and start reading frames once it gives their size.

        Raw frames do not carry their size; GStreamer prints it at the start and on a change.
        """
        assert self._process.stdout
        with self._process.stdout as log:
            sizes = (found.groups() for line in log if (found := _SINK_FORMAT.search(line)))
            if first := next(sizes, None):
                arguments = pixels, *map(int, first)
                threading.Thread(target=self._read_frames, args=arguments, daemon=True).start()
            else:
                pixels.close()
            resized = any(size != first for size in sizes)
        self._fault = RESIZED if resized else "The screen cast has ended. Is PipeWire running?"
        self._settled.set()

    def _read_frames(self, pixels: IO[bytes], width: int, height: int) -> None:
        with pixels:
            while len(data := pixels.read(width * height * 4)) == width * height * 4:
                self._bgra = np.frombuffer(data, np.uint8).reshape(height, width, 4)
                self._settled.set()
                time.sleep(config.CAPTURE.cast_interval_s)
