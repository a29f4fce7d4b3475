"""A video file as a recording."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, cast

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from freecell_engine.core.errors import BadInputError
from freecell_vision.frame import Frame, Pixels
from freecell_vision.sources import config, hdr
from freecell_vision.sources.pictures import MAX_PIXELS
from freecell_vision.sources.recording import INSTANT_S, CutShort, Damaged, Flaw, Progress

# Without these lists FFmpeg would follow a playlist to other files or onto the network.
_OPEN_OPTIONS = {
    "format_whitelist": "mov,matroska,gif,avi,asf,flv,mpegts,ogg",
    "protocol_whitelist": "file",
}
_INDEXED_FORMATS = ("mov", "matroska")
"""In the others a seek can land after its goal, or between key frames."""
_MOST_REORDERED = 17
"""H.264 and H.265 store a picture at most 16 places from where it is shown."""
_MOST_STRETCH = 3
"""H.264 lists no pixel that is farther from square."""
_KINDS = "MP4, MOV, MKV, WebM, AVI, GIF, or animated WebP or PNG"
_PLANAR_FORMATS = frozenset(
    ("yuv420p", "yuvj420p", "yuv422p", "yuvj422p", "yuv444p", "yuvj444p", "nv12", "gray")
)


class Video:
    """A video or an animated GIF, as a `Recording`. Owned by whoever reads it.

    Its frames are upright, and timed from the first. Reading raises BadInputError.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._colours = VideoReformatter()
        self._pixel_aspect = 1.0
        self.flaws: list[Flaw] = []

    def frames(self, progress: Progress | None = None) -> Iterator[Frame]:
        shown: Frame | None = None
        with self._open() as container:
            for picture, time_s in _changes(self._decode(container, progress)):
                # At a variable frame rate, one frame can stand for minutes.
                if shown and picture and time_s - shown.time_s > config.VIDEO.brief_s:
                    yield Frame(shown.bgr, time_s - INSTANT_S)
                if picture:
                    yield (shown := Frame(self._upright(picture), time_s))
                elif shown:
                    yield (shown := Frame(shown.bgr, time_s))
        if shown is None:
            raise BadInputError("no frame of this video can be decoded")

    def frames_at(self, times: Iterable[float]) -> Iterator[tuple[float, Pixels]]:
        with self._open() as container:
            stream = container.streams.video[0]
            has_index = container.format.name.startswith(_INDEXED_FORMATS)
            pictures, shown, later = _intact_pictures(container), None, None
            for time_s in sorted(times):
                goal = (stream.start_time or 0) + round((time_s + INSTANT_S) / _tick_s(stream))
                if has_index:
                    with suppress(av.FFmpegError):
                        container.seek(goal, stream=stream)
                        pictures, shown, later = _intact_pictures(container), None, None
                while later := later or next(pictures, None):
                    if shown and (later.pts or 0) > goal:
                        break
                    shown, later = later, None
                if shown:
                    yield time_s, self._upright(shown)

    def _open(self) -> InputContainer:
        if not self._path.is_file():
            exists = self._path.exists()
            raise BadInputError("this is not a video file" if exists else "there is no such file")
        try:
            name = f"file:{self._path.absolute()}"
            container = av.open(name, container_options=_OPEN_OPTIONS, metadata_errors="ignore")
        except PermissionError as error:
            raise BadInputError(f"the file cannot be opened: {error.strerror}") from error
        except av.FFmpegError as error:
            raise BadInputError(_why_unreadable(self._path)) from error
        if fault := _fault(container):
            container.close()
            raise BadInputError(fault)
        stream = container.streams.video[0]
        stream.thread_type, self._pixel_aspect = "AUTO", float(stream.sample_aspect_ratio or 1)
        return container

    def _decode(
        self, container: InputContainer, progress: Progress | None
    ) -> Iterator[tuple[av.VideoFrame, float]]:
        """Each picture worth decoding and its time. Damage is passed over, and noted as a flaw."""
        stream = container.streams.video[0]
        codec, tick_s = stream.codec_context, _tick_s(stream)
        idle_bytes = codec.width * codec.height // config.VIDEO.pixels_per_idle_byte
        time_s, damaged_s = 0.0, None
        for packet, ticks_shown in _with_durations(self._packets(container, progress)):
            lasts_s = ticks_shown * tick_s
            idle = lasts_s < config.VIDEO.brief_s and packet.size < idle_bytes
            spare = idle or lasts_s < config.VIDEO.dense_s
            # The decoder drops a spare frame only if no other frame is built on it.
            codec.skip_frame = "NONREF" if spare else "DEFAULT"
            try:
                pictures = codec.decode(packet)
            except av.FFmpegError:
                damaged_s = time_s if damaged_s is None else damaged_s
                continue
            for picture in pictures:
                ticks = (picture.pts or 0) - (stream.start_time or 0)
                time_s = max(time_s, ticks * tick_s)
                yield picture, time_s
        if damaged_s is not None and not self.flaws:
            self.flaws.append(Damaged(damaged_s))

    def _packets(
        self, container: InputContainer, progress: Progress | None
    ) -> Iterator["av.Packet[Any]"]:
        """The video's packets, and an empty one that makes the decoder give up its last frames."""
        stream, size = container.streams.video[0], self._path.stat().st_size
        start_s = end_s = (container.start_time or 0) / av.time_base
        announced_s = (container.duration or 0) / av.time_base
        if container.format.name.startswith(("matroska", "flv")):
            announced_s -= start_s  # These announce their end, not their length.
        cut = container.format.name == "gif" and _lacks_gif_trailer(self._path)
        self.flaws = []
        try:
            # Sound counts towards the announced length, so all streams are timed.
            for packet in container.demux():
                if packet.pts is not None:
                    ticks = packet.pts + (packet.duration or 0)
                    end_s = max(end_s, ticks * _tick_s(packet.stream))
                if packet.size and packet.stream is stream:
                    yield packet
                    if progress and packet.pos:
                        progress(min(packet.pos / size, 1.0))
        except av.FFmpegError:
            cut = True
        if cut or end_s - start_s < announced_s - config.VIDEO.missing_s:
            self.flaws.append(CutShort(end_s - start_s))
        yield av.Packet()

    def _upright(self, picture: av.VideoFrame) -> Pixels:
        aspect = (
            self._pixel_aspect if 1 / _MOST_STRETCH <= self._pixel_aspect <= _MOST_STRETCH else 1
        )
        width = max(round(picture.width * aspect), 1)
        bgr = cast(Pixels, self._colours.reformat(picture, width, format="bgr24").to_ndarray())
        if picture.color_trc in (hdr.PQ, hdr.HLG):
            bgr = hdr.tone_mapped(bgr, picture.color_trc)
        # FFmpeg and NumPy both count turns anticlockwise.
        turns = round(picture.rotation / 90) % 4
        return np.ascontiguousarray(np.rot90(bgr, turns)) if turns else bgr


def _intact_pictures(container: InputContainer) -> Iterator[av.VideoFrame]:
    """The pictures from here on, past any damage and up to any cut."""
    with suppress(av.FFmpegError):
        for packet in container.demux(video=0):
            with suppress(av.FFmpegError):
                yield from packet.decode()


def _tick_s(stream: av.stream.Stream) -> float:
    return float(stream.time_base or 1)


def _with_durations(
    packets: Iterator["av.Packet[Any]"],
) -> Iterator[tuple["av.Packet[Any]", float]]:
    """Each packet, and the ticks until the next picture: many files state only a nominal time."""
    ahead = deque(islice(packets, _MOST_REORDERED))
    behind: deque[av.Packet[Any]] = deque(maxlen=_MOST_REORDERED)
    while ahead:
        packet = ahead.popleft()
        ahead.extend(islice(packets, 1))
        gaps = ((other.pts or 0) - (packet.pts or 0) for other in (*behind, *ahead))
        yield packet, min((gap for gap in gaps if gap > 0), default=np.inf)
        behind.append(packet)


def _changes(
    pictures: Iterable[tuple[av.VideoFrame, float]],
) -> Iterator[tuple[av.VideoFrame | None, float]]:
    """The pictures, with None for each that repeats the last. Quick motion is thinned out."""
    shown, shown_s = np.empty((0, 0), np.uint8), -config.VIDEO.motion_s
    for picture, time_s, lasts_s in _with_lengths(pictures):
        if max(time_s - shown_s, lasts_s) < config.VIDEO.motion_s:
            continue
        if _alike(samples := _brightness_samples(picture), shown):
            yield None, time_s
        else:
            shown, shown_s = samples, time_s
            yield picture, time_s


def _with_lengths(
    pictures: Iterable[tuple[av.VideoFrame, float]],
) -> Iterator[tuple[av.VideoFrame, float, float]]:
    """Each picture, its time, and the seconds until the next."""
    last = None
    for picture, time_s in pictures:
        if last:
            yield *last, time_s - last[1]
        last = picture, time_s
    if last:
        yield *last, np.inf


def _brightness_samples(picture: av.VideoFrame) -> Pixels:
    """A sparse grid of the picture, taken before the costly conversion of its colours."""
    if picture.format.name not in _PLANAR_FORMATS:
        picture = picture.reformat(format="gray")
    plane = picture.planes[0]
    rows = np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)
    step = config.VIDEO.sample_step_px
    return rows[: picture.height : step, : picture.width : step].copy()


def _alike(one: Pixels, other: Pixels) -> bool:
    if one.shape != other.shape:
        return False
    changed = int(np.count_nonzero(cv2.absdiff(one, other) > config.VIDEO.noise))
    return changed < config.VIDEO.least_changed_samples


def _fault(container: InputContainer) -> str:
    """Why an opened file cannot be used; empty if it can."""
    if not container.streams.video:
        return "this file holds no video"
    codec = container.streams.video[0].codec_context
    if not codec:
        return "this video's codec is not supported; save it as H.264"
    if codec.width * codec.height > MAX_PIXELS:
        limit = MAX_PIXELS // 1_000_000
        return f"the video is {codec.width} x {codec.height}; the limit is {limit} million pixels"
    return ""


def _why_unreadable(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(8)
    if not start:
        return "the file is empty"
    if start.endswith(b"ftyp"):
        return "this MP4 or MOV file has lost its index, as when a recording is cut short"
    return f"this is not a video ({_KINDS}), a saved game or a folder of screenshots"


def _lacks_gif_trailer(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(-1, 2)
        return file.read() != b";"
