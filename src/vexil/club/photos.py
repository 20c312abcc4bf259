"""Pictures that players add to a game."""

from __future__ import annotations

from hashlib import sha256
from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from vexil.kernel import Refusal, _

from .models import StoredGame

MOST_BYTES = 25_000_000
# Counted after a JPEG has been told to decode at a fraction of its size, so any phone's photo passes.
MOST_PIXELS = 25_000_000
LONGEST_SIDE = 2000
MOST_PHOTOS = 2000
MOST_DEMO_PHOTOS = 20


def add(row: StoredGame, upload: IO[bytes]) -> str:
    """The photo's id. It is encoded afresh, which drops its metadata and the place where it was taken."""
    most = MOST_DEMO_PHOTOS if row.demo else MOST_PHOTOS
    if row.photos.count() >= most:
        raise Refusal("photo", _("A game holds at most {most} photos.", most=most))
    jpeg = reencode(upload.read(MOST_BYTES + 1))
    return row.photos.get_or_create(digest=sha256(jpeg).hexdigest()[:32], defaults={"jpeg": jpeg})[0].digest


def reencode(content: bytes) -> bytes:
    if len(content) > MOST_BYTES:
        raise Refusal("photo", _("The file is larger than {size} MB.", size=MOST_BYTES // 1_000_000))
    too_large = Refusal(
        "photo", _("The picture has more than {most} million pixels.", most=MOST_PIXELS // 1_000_000)
    )
    try:
        with Image.open(BytesIO(content), formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("photo", _("This is not a JPEG, PNG, WebP or GIF picture.")) from None
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    jpeg = BytesIO()
    clean.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def fetch(row: StoredGame, photo: str) -> bytes | None:
    jpeg = row.photos.filter(digest=photo).values_list("jpeg", flat=True).first()
    return None if jpeg is None else bytes(jpeg)
