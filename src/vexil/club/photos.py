"""Pictures that players add to a game."""

from __future__ import annotations

from hashlib import sha256
from io import BytesIO
from math import ceil
from typing import IO

from PIL import Image, ImageOps

from vexil.kernel import Refusal, _

from .models import StoredGame

MOST_BYTES = 25_000_000
# Counted after a JPEG has been told to decode at a fraction of its size, so any phone's photo passes.
MOST_PIXELS = 25_000_000
# Its decoder holds the whole picture four times over.
MOST_WEBP_PIXELS = 10_000_000
LONGEST_SIDE = 2000
_BAND = 100
MOST_PHOTOS = 2000
MOST_DEMO_PHOTOS = 20


def add(row: StoredGame, upload: IO[bytes]) -> str:
    """The photo's id. It is encoded afresh, which drops its metadata and the place where it was taken."""
    return store(row, reencode(upload.read(MOST_BYTES + 1)))


def digest(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()[:32]


def store(row: StoredGame, jpeg: bytes) -> str:
    """For what `reencode` gave."""
    most = MOST_DEMO_PHOTOS if row.demo else MOST_PHOTOS
    if row.photos.count() >= most:
        raise Refusal("photo", _("A game holds at most {most} photos.", most=most))
    return row.photos.get_or_create(digest=digest(jpeg), defaults={"jpeg": jpeg})[0].digest


def reencode(content: bytes, most_bytes: int = MOST_BYTES) -> bytes:
    """A picture that would take more than `most_bytes` is kept at a lower quality."""
    if len(content) > MOST_BYTES:
        raise Refusal("photo", _("The file is larger than {size} MB.", size=MOST_BYTES // 1_000_000))
    try:
        with Image.open(BytesIO(content), formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            most = MOST_WEBP_PIXELS if image.format == "WEBP" else MOST_PIXELS
            if image.width * image.height > most:
                raise _too_large(most)
            upright = ImageOps.exif_transpose(_shrunk(image)).convert("RGBA")
    except Image.DecompressionBombError:
        raise _too_large(MOST_PIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("photo", _("This is not a JPEG, PNG, WebP or GIF picture.")) from None
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    for quality in (85, 70, 50, 30, 10):
        jpeg = BytesIO()
        clean.save(jpeg, "JPEG", quality=quality)
        if jpeg.tell() <= most_bytes:
            break
    return jpeg.getvalue()


def _too_large(most: int) -> Refusal:
    return Refusal("photo", _("The picture has more than {most} million pixels.", most=most // 1_000_000))


def _shrunk(image: Image.Image) -> Image.Image:
    """Pillow copies a whole transparent picture to resize it, so a large one is reduced a band at a time."""
    factor = max(image.size) // LONGEST_SIDE
    if factor > 1 and image.mode == "RGBA":
        smaller = Image.new("RGBA", (ceil(image.width / factor), ceil(image.height / factor)))
        for top in range(0, image.height, _BAND * factor):
            band = image.crop((0, top, image.width, min(top + _BAND * factor, image.height)))
            smaller.paste(band.reduce(factor), (0, top // factor))
        smaller.info, image = image.info, smaller
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return image


def fetch(row: StoredGame, photo: str) -> bytes | None:
    jpeg = row.photos.filter(digest=photo).values_list("jpeg", flat=True).first()
    return None if jpeg is None else bytes(jpeg)
