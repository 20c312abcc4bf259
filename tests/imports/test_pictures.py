from io import BytesIO

import pytest
from PIL import ExifTags, Image

from vexil.club.photos import reencode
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


@pytest.mark.parametrize(("kind", "side", "most"), [("PNG", 5001, 25), ("WEBP", 3163, 10)])
def test_a_picture_of_too_many_pixels_is_refused(kind, side, most):
    file = BytesIO()
    Image.new("1", (side, side)).save(file, kind, lossless=True, method=0)
    with pytest.raises(Refusal, match=f"more than {most} million pixels"):
        reencode(file.getvalue())
