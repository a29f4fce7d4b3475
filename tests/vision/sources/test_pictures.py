import io
import os
import random
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from freecell_engine.core.errors import BadInputError
from freecell_vision.sources.pictures import (
    decode_picture,
    encode_picture,
    load_picture,
    picture_files,
)

pillow_heif.register_heif_opener()

FORMATS = ["PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF", "HEIF"]
ORIENTATION = 0x0112
QUARTERS_RGB = np.array(
    [[(220, 30, 30), (30, 160, 30)], [(30, 30, 220), (250, 250, 250)]], np.uint8
)
RGB = QUARTERS_RGB.repeat(70, axis=0).repeat(100, axis=1)
BGR = RGB[:, :, ::-1]


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def assert_looks_like(bgr, expected):
    assert (bgr.shape, bgr.dtype, bgr.flags.c_contiguous) == (expected.shape, np.uint8, True)
    assert np.abs(bgr.astype(int) - expected).mean() < 4


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_loads_as_bgr_whatever_the_file_is_called(tmp_path, kind):
    path = tmp_path / "Снимок экрана 截图 (1).PNG"
    path.write_bytes(saved(Image.fromarray(RGB), kind))
    assert_looks_like(load_picture(path), BGR)


def test_a_heic_in_tiles_as_iphones_write_it_is_put_together():
    data = saved(Image.fromarray(RGB), "HEIF", tile_size=64, quality=90)
    assert b"grid" in data
    assert_looks_like(decode_picture(data), BGR)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF"])
def test_a_picture_stored_on_its_side_is_turned_upright_once(kind):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    data = saved(Image.fromarray(np.rot90(RGB)), kind, exif=exif.tobytes())
    assert_looks_like(decode_picture(data), BGR)


def test_damaged_exif_does_not_spoil_a_good_picture():
    for kind in ("JPEG", "PNG", "WEBP"):
        data = saved(Image.fromarray(RGB), kind, exif=b"Exif\0\0not what EXIF looks like")
        assert_looks_like(decode_picture(data), BGR)


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "PNG")])
def test_other_colour_modes_keep_their_colours(mode, kind):
    image = Image.fromarray(RGB).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert_looks_like(decode_picture(saved(image, kind)), BGR)


@pytest.mark.parametrize("bits", [8, 16])
@pytest.mark.parametrize("grey", [False, True])
def test_grey_and_16_bits_keep_their_shades(grey, bits):
    stored = BGR[:, :, 1] if grey else BGR
    data = cv2.imencode(".png", stored.astype(np.uint16) * 257 if bits == 16 else stored)[1]
    expected = np.dstack([stored] * 3) if grey else BGR
    assert np.array_equal(decode_picture(data.tobytes()), expected)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_a_transparent_table_becomes_felt_and_not_the_colour_hidden_in_it(kind):
    rgba = np.full((20, 20, 4), 255, np.uint8)
    rgba[:10, :, 3] = 0
    bgr = decode_picture(saved(Image.fromarray(rgba), kind, lossless=True, exact=True))
    assert bgr[0, 0].tolist() == [50, 110, 0]
    assert bgr[-1, -1].tolist() == [255, 255, 255]


def test_an_alpha_channel_of_zeros_is_ignored():
    rgba = np.dstack([RGB, np.zeros(RGB.shape[:2], np.uint8)])
    assert np.array_equal(decode_picture(saved(Image.fromarray(rgba), "PNG")), BGR)


def test_an_animation_gives_its_first_frame():
    later = [Image.new("RGB", (200, 140))]
    data = saved(Image.fromarray(RGB), "GIF", save_all=True, append_images=later)
    assert_looks_like(decode_picture(data), BGR)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_cut_file_is_refused_and_never_read_as_half_a_picture(kind):
    noise = np.random.default_rng(1).integers(0, 256, (96, 96, 3), np.uint8)
    data = saved(Image.fromarray(noise), kind)
    for kept in (4, 20, len(data) // 2, len(data) * 9 // 10):
        with pytest.raises(BadInputError, match="damaged"):
            decode_picture(data[:kept])


@pytest.mark.parametrize("kind", FORMATS)
def test_damage_gives_a_picture_or_a_message_and_no_noise(kind, capfd):
    data, chance = saved(Image.fromarray(RGB), kind), random.Random(2)
    refused = 0
    for _ in range(40):
        damaged = bytearray(data)
        damaged[chance.randrange(min(len(data), 300))] = chance.randrange(256)
        try:
            assert decode_picture(bytes(damaged)).shape[2] == 3
        except BadInputError:
            refused += 1
    assert refused < 40
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("side", [8001, 10_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header_alone(side, recwarn):
    data = bytearray(saved(Image.new("RGB", (1, 1)), "PNG"))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(BadInputError, match="the limit is 64 million pixels"):
        decode_picture(bytes(data))
    assert not recwarn


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Foundations: H-0\n", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (b"\0\0\0\x18ftypisom\0\0\0\0isomavc1", "not a picture"),
    ],
)
def test_what_is_no_picture_is_named(tmp_path, content, cause):
    (tmp_path / "shot.png").write_bytes(content)
    with pytest.raises(BadInputError, match=cause):
        load_picture(tmp_path / "shot.png")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(BadInputError, match="no such file"):
        load_picture(tmp_path / "shot.png")
    with pytest.raises(BadInputError, match="a folder"):
        load_picture(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "shot.png")
    with pytest.raises(BadInputError, match="a pipe"):
        load_picture(tmp_path / "shot.png")


def test_a_folder_lists_its_pictures_in_the_order_that_people_count(tmp_path):
    ordered = ["1.bmp", "shot.png", "Shot 2.JPG", "shot 9.heic", "shot 10.png", "shot (2).png"]
    for name in [*ordered, "notes.txt", "._shot.png"]:
        (tmp_path / name).touch()
    (tmp_path / "folder.png").mkdir()
    assert [path.name for path in picture_files(tmp_path)] == ordered


def test_a_saved_picture_loads_again_and_an_unknown_kind_is_refused():
    assert np.array_equal(decode_picture(encode_picture(BGR)), BGR)
    with pytest.raises(BadInputError, match="cannot be saved"):
        encode_picture(BGR, ".docx")


def test_a_picture_under_a_mostly_unused_fourth_channel_is_kept():
    rgba = np.random.default_rng(1).integers(0, 256, (1500, 900, 4), np.uint8)
    rgba[..., 3] = 0
    rgba[:100, :, 3] = 255
    file = io.BytesIO()
    Image.fromarray(rgba).save(file, "PNG", compress_level=0)
    assert np.array_equal(decode_picture(file.getvalue()), rgba[..., 2::-1])


def test_names_with_a_twelve_hour_clock_are_taken_in_order_of_time(tmp_path):
    times = ["12.01.00 AM", "9.30.00 AM", "12.58.10\u202fPM", "1.00.20\u202fPM", "11.00.00 pm"]
    for time in times:
        (tmp_path / f"Screenshot 2026-03-04 at {time}.png").touch()
    assert [path.stem.partition(" at ")[2] for path in picture_files(tmp_path)] == times


def display_p3():
    """sRGB's profile with Display P3's primaries, and another name."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(part * 65536) for part in xyz))
    return bytes(profile).replace("sRGB".encode("utf-16-be"), "wide".encode("utf-16-be"))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "HEIF"])
def test_wide_gamut_colours_become_srgb(kind):
    red_in_p3 = Image.new("RGB", (64, 64), (234, 51, 35))
    red_in_p3.save(file := io.BytesIO(), kind, icc_profile=display_p3(), quality=95)
    assert decode_picture(file.getvalue())[32, 32].tolist() == pytest.approx((0, 0, 255), abs=14)


def test_a_damaged_colour_profile_is_passed_over():
    Image.fromarray(RGB).save(file := io.BytesIO(), "PNG", icc_profile=display_p3()[:200])
    assert np.array_equal(decode_picture(file.getvalue()), BGR)
