"""A stranger's picture, read and encoded afresh as a JPEG of modest size."""

from __future__ import annotations

import struct
from io import BytesIO
from itertools import product
from math import ceil, prod

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base

from vexil.kernel import Refusal, _

MOST_BYTES = 25_000_000
# Counted after a JPEG has been told to decode at a fraction of its size, so a phone's photo passes.
MOST_PIXELS = 25_000_000
# Its decoder holds the whole picture four times over.
MOST_WEBP_PIXELS = 10_000_000
LONGEST_SIDE = 2000
_TILE = 256


def reencode(content: bytes, most_bytes: int = MOST_BYTES) -> bytes:
    """A picture that would take more than `most_bytes` is kept at a lower quality."""
    if len(content) > MOST_BYTES:
        raise Refusal("photo", _("The file is larger than {size} MB.", size=MOST_BYTES // 1_000_000))
    try:
        with Image.open(BytesIO(content), formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            # A progressive JPEG is held whole, however small it is decoded.
            whole = image.size if image.info.get("progressive") else None
            scale = LONGEST_SIDE / max(image.size)
            image.draft("RGB", (ceil(image.width * scale), ceil(image.height * scale)))
            most = MOST_WEBP_PIXELS if image.format == "WEBP" else MOST_PIXELS
            if prod(whole or image.size) > most:
                raise _too_large(most)
            clean = _shrunk(image)
            # The camera's other notes may be too damaged for Pillow to write back, as turning makes it do.
            clean.getexif()[Base.Orientation] = _orientation(image)
    except Image.DecompressionBombError:
        raise _too_large(MOST_PIXELS) from None
    except UnidentifiedImageError:
        raise Refusal("photo", _("This is not a JPEG, PNG, WebP or GIF picture.")) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("photo", _("The picture is damaged, or only a part of it arrived.")) from None
    ImageOps.exif_transpose(clean, in_place=True)
    for quality in (85, 70, 50, 30, 10):
        jpeg = BytesIO()
        clean.save(jpeg, "JPEG", quality=quality)
        if jpeg.tell() <= most_bytes:
            break
    return jpeg.getvalue()


def _too_large(most: int) -> Refusal:
    return Refusal("photo", _("The picture has more than {most} million pixels.", most=most // 1_000_000))


def _orientation(image: Image.Image) -> int:
    try:
        orientation = image.getexif().get(Base.Orientation)
    except (SyntaxError, struct.error, ValueError):
        return 1
    return orientation if isinstance(orientation, int) else 1


def _shrunk(image: Image.Image) -> Image.Image:
    """A new picture, made a tile at a time, since Pillow would copy a large one whole to convert it."""
    factor = max(max(image.size) // LONGEST_SIDE, 1)
    smaller = Image.new("RGB", (ceil(image.width / factor), ceil(image.height / factor)), "white")
    side = _TILE * factor
    for left, top in product(range(0, image.width, side), range(0, image.height, side)):
        tile = image.crop((left, top, min(left + side, image.width), min(top + side, image.height)))
        if tile.mode.startswith("I"):
            # A scanner's 16-bit greys would be clipped to white.
            tile = tile.point(lambda grey: grey / 256)
        # Reduced only once it has lost its palette, which would drop a map's thin lines.
        tile = tile.convert("RGBA").reduce(factor)
        smaller.paste(tile, (left // factor, top // factor), tile)
    smaller.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return smaller
