from io import BytesIO
from itertools import pairwise

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageChops

from vexil.formats.reading import photo
from vexil.formats.reading.photo import reencode
from vexil.kernel import Refusal


def test_a_large_transparent_picture_is_shrunk_whole_turned_upright_and_stripped():
    picture, exif, file = Image.new("RGBA", (501, 4003)), Image.Exif(), BytesIO()
    picture.paste("blue", (0, 3000, 501, 4003))
    exif[ExifTags.Base.Orientation] = 3
    picture.save(file, "PNG", exif=exif)
    stored = Image.open(BytesIO(reencode(file.getvalue())))
    assert (stored.height, dict(stored.getexif())) == (2000, {})
    reds = [stored.getpixel((100, y))[0] for y in (0, 450, 550, 1999)]
    assert [red > 128 for red in reds] == [False, False, True, True]


@pytest.mark.parametrize(
    ("kind", "side", "most"), [("PNG", 5001, 25), ("WEBP", 5001, 25), ("JPEG", 5001, 25)]
)
def test_a_picture_of_too_many_pixels_is_refused(kind, side, most):
    file = BytesIO()
    Image.new("1", (side, side)).save(file, kind, lossless=True, method=0, progressive=True)
    with pytest.raises(Refusal, match=f"more than {most} million pixels"):
        reencode(file.getvalue())


def saved(picture, kind, **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def test_a_map_with_a_palette_keeps_its_thin_lines():
    picture = Image.new("P", (4400, 10))
    picture.putpalette([255, 255, 255, 0, 0, 0])
    for x in range(100, 4400, 100):
        picture.paste(1, (x, 0, x + 1, 10))
    stored = Image.open(BytesIO(reencode(saved(picture, "PNG"))))
    dark = [stored.getpixel((x, 0))[0] < 220 for x in range(stored.width)]
    assert list(pairwise(dark)).count((False, True)) == 43


def test_a_scan_in_16_bit_greys_stays_grey():
    stored = Image.open(BytesIO(reencode(saved(Image.new("I;16", (8, 8), 128 * 256), "PNG"))))
    assert stored.getpixel((0, 0)) == (128, 128, 128)


def test_a_photo_with_damaged_notes_is_turned_and_stripped():
    turned, text_for_a_number = b"\x12\1\3\0\1\0\0\0\6\0\0\0", b"\x1a\1\2\0\3\0\0\0ab\0\0"
    exif = b"Exif\0\0II*\0\x08\0\0\0\2\0" + turned + text_for_a_number + bytes(4)
    stored = reencode(saved(Image.new("RGB", (40, 20)), "JPEG", exif=exif, comment="at home"))
    assert Image.open(BytesIO(stored)).size == (20, 40)
    assert b"Exif" not in stored and b"at home" not in stored


def test_half_a_picture_is_told_from_no_picture():
    whole = saved(Image.linear_gradient("L"), "JPEG")
    for content, cause in ((whole[:-300], "damaged"), (b"words", "not a JPEG")):
        with pytest.raises(Refusal, match=cause):
            reencode(content)


def test_a_wide_photo_past_the_pixel_limit_is_decoded_small():
    stored = reencode(saved(Image.new("L", (8000, 3200)), "JPEG"))
    assert Image.open(BytesIO(stored)).size == (2000, 800)


def test_an_iphones_heic_is_turned_upright_once_and_loses_its_notes():
    picture, exif = Image.new("RGB", (128, 64), "blue"), Image.Exif()
    picture.paste("red", (0, 0, 64, 64))
    exif[0x0112], exif[0x010F] = 6, "Tell-tale camera"
    pillow_heif.from_bytes("RGB", picture.size, picture.tobytes()).save(
        file := BytesIO(), exif=exif.tobytes()
    )
    jpeg = reencode(file.getvalue())
    stored = Image.open(BytesIO(jpeg))
    assert stored.size == (64, 128) and stored.getpixel((32, 20))[0] > 200 and b"Tell-tale" not in jpeg
    with pytest.raises(Refusal, match="damaged"):
        reencode(file.getvalue()[:-200])


def test_a_phones_full_size_webp_is_read_and_so_is_an_animated_one():
    whole = saved(Image.new("RGB", (4032, 3024), "red"), "WEBP", method=0)
    stored = Image.open(BytesIO(reencode(whole)))
    assert stored.size == (2000, 1500) and stored.getpixel((9, 9))[0] > 200
    frames = [Image.new("RGB", (8, 8), colour) for colour in ("red", "blue")]
    assert reencode(saved(frames[0], "WEBP", save_all=True, append_images=frames[1:]))
    with pytest.raises(Refusal, match="damaged"):
        reencode(whole[:-300])


def _heic(orientation, **options):
    shades = Image.linear_gradient("L")
    picture = Image.merge("RGB", [shades, shades.rotate(90), shades]).resize((150, 90))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    pillow_heif.from_pillow(picture).save(
        file := BytesIO(), exif=exif.tobytes(), enc_params={"preset": "ultrafast"}, **options
    )
    return file.getvalue()


@pytest.mark.parametrize("orientation", [1, 3, 6])
def test_a_heic_too_large_to_hold_is_put_together_from_its_tiles(orientation, monkeypatch):
    content = _heic(orientation, tile_size=64)
    whole = Image.open(BytesIO(reencode(content))).reduce(2)
    monkeypatch.setattr(photo, "MOST_PIXELS", 1000)
    tiled = Image.open(BytesIO(reencode(content)))
    assert tiled.size == whole.size
    assert max(most for _least, most in ImageChops.difference(tiled, whole).getextrema()) < 20
    with pytest.raises(Refusal, match="damaged"):
        reencode(content[:-50])
    monkeypatch.setattr(photo, "MOST_PIXELS_FROM_A_PHONE", 2000)
    with pytest.raises(Refusal, match="Send a smaller copy"):
        reencode(content)


def test_only_a_lossy_opaque_webp_may_pass_the_usual_limit(monkeypatch):
    monkeypatch.setattr(photo, "MOST_PIXELS", 1000)
    picture, exif = Image.new("RGB", (4000, 40), "blue"), Image.Exif()
    picture.paste("red", (3000, 0, 4000, 40))
    exif[ExifTags.Base.Orientation] = 6
    stored = Image.open(BytesIO(reencode(saved(picture, "WEBP", exif=exif))))
    assert stored.size == (20, 2000)
    assert [stored.getpixel((9, y))[0] > 200 for y in (1450, 1550)] == [False, True]
    for held_whole in (saved(picture, "WEBP", lossless=True), saved(Image.new("RGBA", (99, 99)), "WEBP")):
        with pytest.raises(Refusal, match="million pixels"):
            reencode(held_whole)
