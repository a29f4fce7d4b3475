import struct
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

from freecell_engine.core.errors import BadInputError
from freecell_vision.sources.animation import Animation, is_animation
from freecell_vision.sources.folder import Screenshots
from freecell_vision.sources.pictures import encode_picture
from freecell_vision.sources.recording import CutShort, LeftOut
from freecell_vision.sources.video import Video

TIMES = [0, 0.2, 0.3, 5.0, 5.5, 9.0]
"""A variable frame rate with long pauses."""


def numbered(number):
    """A red bar whose place tells the picture's number."""
    bgr = np.zeros((64, 160, 3), np.uint8)
    bgr[:32, 8 * number : 8 * number + 8] = 60, 60, 255
    return bgr


def number_of(bgr):
    return int(bgr[:32, :, 2].mean(axis=0).argmax()) // 8


def record(path, codec="libx264", times=TIMES, numbers=None, **options):
    with av.open(path, "w", options=options) as container:
        stream = container.add_stream(codec, width=160, height=64, time_base=Fraction(1, 1000))
        stream.pix_fmt = "yuv420p"
        stream.options = {"bf": "0"}
        for number, time_s in zip(numbers or range(len(times)), times, strict=True):
            frame = av.VideoFrame.from_ndarray(numbered(number), format="bgr24")
            frame.pts, frame.time_base = round(time_s * 1000), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def first_sights(recording):
    sights, last = [], None
    for frame in recording.frames():
        if frame.bgr is not last:
            sights.append((number_of(frame.bgr), round(frame.time_s, 2)))
        last = frame.bgr
    return sights


@pytest.fixture(
    params=[
        "libx264.mp4",
        "libx265.mov",
        "libvpx-vp9.webm",
        "libsvtav1.mkv",
        "pillow.gif",
        "pillow.webp",
        "pillow.png",
    ]
)
def video(request, tmp_path):
    path = tmp_path / f"партия: {request.param}"
    codec = request.param.partition(".")[0]
    if codec != "pillow":
        return Video(record(path, codec))
    first, *rest = (Image.fromarray(numbered(n)[:, :, ::-1]) for n in range(len(TIMES)))
    lengths_ms = [round(1000 * length) for length in np.diff([*TIMES, 9.5])]
    first.save(path, save_all=True, append_images=rest, duration=lengths_ms, lossless=True)
    return Animation(path) if is_animation(path) else Video(path)


def test_frames_have_their_true_times_and_can_be_fetched_by_them(video):
    assert first_sights(video) == list(enumerate(TIMES))
    assert video.flaws == []
    fetched = [(t, number_of(bgr)) for t, bgr in video.frames_at([5.5, 0.2, 4.9, 60])]
    assert fetched == [(0.2, 1), (4.9, 2), (5.5, 4), (60, 5)]


def test_a_picture_that_comes_quickly_and_then_stands_is_kept(tmp_path):
    video = Video(record(tmp_path / "a.mkv", times=[0, 1, 1.02, 1.04, 4, 5]))
    assert first_sights(video) == [(0, 0), (1, 1), (3, 1.04), (4, 4), (5, 5)]


def test_a_cut_animation_is_read_up_to_the_cut(tmp_path):
    first, *rest = (Image.fromarray(numbered(n)) for n in range(6))
    first.save(path := tmp_path / "a.png", save_all=True, append_images=rest, duration=500)
    path.write_bytes(path.read_bytes()[:-150])
    animation = Animation(path)
    assert 2 < len(sights := first_sights(animation)) < 6
    assert animation.flaws == [CutShort(len(sights) / 2)]


def test_a_still_picture_is_one_array_that_lasts_until_the_next(tmp_path):
    video = Video(record(tmp_path / "a.mkv", numbers=[0, 0, 0, 1, 1, 1]))
    frames = list(video.frames())
    assert len({id(frame.bgr) for frame in frames}) == 2
    assert max(f.time_s for f in frames if f.bgr is frames[0].bgr) == pytest.approx(5, abs=0.01)


def test_quick_motion_is_thinned_but_its_end_is_kept(tmp_path):
    sights = first_sights(Video(record(tmp_path / "a.mkv", times=np.arange(19) / 60)))
    assert [number for number, _ in sights] == [0, 4, 8, 12, 16, 18]


def test_a_phones_rotation_is_applied(tmp_path):
    path = record(tmp_path / "a.mp4")
    upright, clockwise = (
        struct.pack(">9i", a << 16, b << 16, 0, -b << 16, a << 16, 0, 0, 0, 1 << 30)
        for a, b in ((1, 0), (0, 1))
    )
    # The last matrix in the file is the track's.
    path.write_bytes(clockwise.join(path.read_bytes().rsplit(upright, 1)))
    bgr = next(Video(path).frames()).bgr
    assert bgr.shape == (160, 64, 3)
    assert bgr[:8, 32:, 2].mean() > 200


@pytest.mark.parametrize(("name", "options"), [("a.mkv", {}), ("a.mp4", {"movflags": "faststart"})])
def test_a_cut_file_is_read_as_far_as_it_goes_and_says_so(tmp_path, name, options):
    path = record(tmp_path / name, times=range(19), **options)
    path.write_bytes(path.read_bytes()[:-200])
    video = Video(path)
    assert first_sights(video)[:5] == [(n, n) for n in range(5)]
    assert [type(flaw) for flaw in video.flaws] == [CutShort]


def test_progress_rises_towards_one(tmp_path):
    shares = []
    list(Video(record(tmp_path / "a.mkv")).frames(shares.append))
    assert shares == sorted(shares)
    assert 0.8 < shares[-1] <= 1


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"my notes on FreeCell\n" * 9, "not a video"),
        (encode_picture(numbered(0)), "not a video"),
        (b"\0\0\0\x14ftypisom\0\0\2\0isom", "lost its index"),
        (b"ffconcat version 1.0\nfile real.mkv\n", "not a video"),
    ],
    ids=["missing", "empty", "text", "picture", "no index", "playlist"],
)
def test_what_is_no_video_is_refused_with_the_cause(tmp_path, contents, message):
    record(tmp_path / "real.mkv")
    if contents is not None:
        (tmp_path / "a.mp4").write_bytes(contents)
    with pytest.raises(BadInputError, match=message):
        list(Video(tmp_path / "a.mp4").frames())


def test_screenshots_come_in_natural_order_and_a_bad_one_is_named(tmp_path):
    with pytest.raises(BadInputError, match="no pictures"):
        Screenshots(tmp_path)
    for number in (10, 2, 1):
        (tmp_path / f"shot {number}.png").write_bytes(encode_picture(numbered(number)))
    (tmp_path / "shot 3.png").write_bytes(b"")
    folder = Screenshots(tmp_path)
    assert first_sights(folder) == [(1, 0), (2, 1), (10, 3)]
    assert folder.flaws == [LeftOut("shot 3.png", "the file is empty")]
    assert [(t, number_of(bgr)) for t, bgr in folder.frames_at([2, 3])] == [(3, 10)]


def encode(path, frames, codec="libx264", first_s=0, pix_fmt="yuv420p", **settings):
    """Ten frames a second, with B-frames and few key frames, as recorders write them."""
    with av.open(path, "w") as container:
        height, width = frames[0].shape[:2]
        stream = container.add_stream(codec, 10, {"g": "12"}, width=width, height=height)
        stream.pix_fmt = pix_fmt
        for name, value in settings.items():
            setattr(stream.codec_context, name, value)
        for number, bgr in enumerate(frames):
            frame = av.VideoFrame.from_ndarray(bgr, format="bgr24")
            frame.pts, frame.time_base = 10 * first_s + number, Fraction(1, 10)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return Video(path)


@pytest.mark.parametrize(
    ("name", "codec", "first_s"),
    [
        ("a.ts", "libx264", 0),
        ("a.ts", "mpeg2video", 100),
        ("a.avi", "mpeg4", 0),
        ("a.avi", "libx264", 0),
        ("a.flv", "libx264", 0),
        ("a.flv", "flv", 100),
        ("a.mkv", "libx264", 100),
        ("a.mp4", "libx264", 100),
    ],
)
def test_any_container_gives_again_the_frame_that_it_showed(tmp_path, name, codec, first_s):
    video = encode(tmp_path / name, [numbered(n // 3) for n in range(57)], codec, first_s)
    sights = first_sights(video)
    assert [number for number, _ in sights] == list(range(19))
    assert video.flaws == []
    asked = sights[1::2]
    fetched = video.frames_at(time_s + 0.01 for _, time_s in asked)
    assert [number_of(bgr) for _, bgr in fetched] == [number for number, _ in asked]


def test_pixels_that_are_not_square_are_stretched(tmp_path):
    video = encode(tmp_path / "a.mp4", [numbered(0)] * 2, sample_aspect_ratio=Fraction(4, 3))
    assert next(video.frames()).bgr.shape == (64, 213, 3)


@pytest.mark.parametrize(
    # White, and the red (200, 30, 30), by the formulae of BT.2100 at the levels of BT.2408.
    ("transfer", "white", "red"),
    [(16, 148, (58, 76, 122)), (18, 191, (37, 60, 157))],
    ids=["PQ", "HLG"],
)
def test_hdr_comes_out_as_on_an_ordinary_screen(tmp_path, transfer, white, red):
    bgr = np.full((64, 160, 3), white, np.uint8)
    bgr[:, 80:] = red
    settings = {"color_trc": transfer, "color_primaries": 9}
    video = encode(tmp_path / "a.mp4", [bgr] * 8, "libx265", pix_fmt="yuv420p10le", **settings)
    shown = next(video.frames()).bgr
    assert shown[32, 20].min() >= 248
    assert shown[32, 140].tolist() == pytest.approx((30, 30, 200), abs=20)
