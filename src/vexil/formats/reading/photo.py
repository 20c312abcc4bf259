"""Reads an untrusted picture, and encodes it afresh as a JPEG of modest size."""

from __future__ import annotations

import struct
from collections.abc import Callable
from io import BytesIO
from itertools import product
from math import ceil, prod
from typing import Any

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base

from vexil.kernel import Refusal, _

from . import heic_tiles

MOST_BYTES = 25_000_000
# Counted after a JPEG has been told to decode at a fraction of its size, so a phone's photo passes.
MOST_PIXELS = 25_000_000
# Of a HEIC in tiles or a lossy WebP, as phones save them. Neither is ever held whole.
MOST_PIXELS_FROM_A_PHONE = 65_000_000
# Pillow holds a WebP four times over, and no other decoder here reads an animated one.
MOST_ANIMATED_WEBP_PIXELS = 10_000_000
LONGEST_SIDE = 2000
_TILE = 256
# `use_scaling`, `scaled_width` and `scaled_height`, among the integers of `WebPDecoderOptions`.
_WEBP_SCALING = slice(7, 10)
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")

# Left, top, right and bottom.
Box = tuple[int, int, int, int]


def is_picture(content: bytes) -> bool:
    return content.startswith(_SIGNATURES) or content[8:12] == b"WEBP" or _is_heic(content)


def size_of(jpeg: bytes) -> tuple[int, int]:
    with Image.open(BytesIO(jpeg)) as image:
        return image.size


def reencode(content: bytes, most_bytes: int = MOST_BYTES) -> bytes:
    """The picture as an upright JPEG, at a lower quality if it would take more than `most_bytes`."""
    if len(content) > MOST_BYTES:
        raise Refusal("photo", _("The file is larger than {size} MB.", size=MOST_BYTES // 1_000_000))
    try:
        clean = _from_heic(content) if _is_heic(content) else _from_usual_formats(content)
    except Image.DecompressionBombError:
        raise _too_large(MOST_PIXELS) from None
    except UnidentifiedImageError:
        raise Refusal("photo", _("This is not a JPEG, PNG, HEIC, WebP or GIF picture.")) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError):
        raise Refusal("photo", _("The picture is damaged, or only a part of it arrived.")) from None
    for quality in (85, 70, 50, 30, 10):
        jpeg = BytesIO()
        clean.save(jpeg, "JPEG", quality=quality)
        if jpeg.tell() <= most_bytes:
            break
    return jpeg.getvalue()


def _is_heic(content: bytes) -> bool:
    return content[4:8] == b"ftyp" and content[8:12] in _HEIF_BRANDS


def _from_heic(content: bytes) -> Image.Image:
    """Decodes and shrinks a HEIC picture. The decoder turns it upright."""
    import numpy as np
    import pillow_heif

    picture = pillow_heif.open_heif(BytesIO(content), convert_hdr_to_8bit=True)
    if prod(picture.size) <= MOST_PIXELS:
        return _shrunk(picture.size, _tiles_of(np.asarray(picture)))
    if prod(picture.size) > MOST_PIXELS_FROM_A_PHONE:
        raise _too_large(MOST_PIXELS_FROM_A_PHONE)
    if (half := heic_tiles.at_half_size(content, picture.size)) is None:
        raise _too_large(MOST_PIXELS)
    return _shrunk(half.size, half.crop)


def _from_usual_formats(content: bytes) -> Image.Image:
    with Image.open(BytesIO(content), formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
        # A progressive JPEG is held whole, however small it is decoded.
        whole = image.size if image.info.get("progressive") else None
        scale = LONGEST_SIDE / max(image.size)
        image.draft("RGB", (ceil(image.width * scale), ceil(image.height * scale)))
        is_webp, is_animated = image.format == "WEBP", _has_animation_flag(content)
        most = _most_webp_pixels(content) if is_webp else MOST_PIXELS
        if prod(whole or image.size) > most:
            raise _too_large(most)
        is_still_webp = is_webp and not is_animated
        clean = _from_still_webp(content, image.size) if is_still_webp else _shrunk(image.size, image.crop)
        # Only the orientation is copied: the rest of the EXIF may be too damaged for Pillow to write back, as
        # it does when it turns a picture.
        clean.getexif()[Base.Orientation] = _orientation(image)
    ImageOps.exif_transpose(clean, in_place=True)
    return clean


def _has_animation_flag(webp: bytes) -> bool:
    """Whether the WebP is an animation. One may have a single frame, so Pillow's `is_animated` won't do."""
    return webp[12:16] == b"VP8X" and bool(webp[20] & 2)


def _most_webp_pixels(webp: bytes) -> int:
    if _has_animation_flag(webp):
        return MOST_ANIMATED_WEBP_PIXELS
    return MOST_PIXELS_FROM_A_PHONE if _is_lossy_and_opaque(webp) else MOST_PIXELS


def _is_lossy_and_opaque(webp: bytes) -> bool:
    """Whether the WebP is lossy with no transparency: the only kind that the decoder need not hold whole."""
    place = 12
    for _chunk in range(10):
        kind, size = webp[place : place + 4], int.from_bytes(webp[place + 4 : place + 8], "little")
        if kind in (b"VP8 ", b"VP8L", b"ALPH"):
            return kind == b"VP8 "
        place += 8 + size + size % 2
    return False


def _from_still_webp(content: bytes, size: tuple[int, int]) -> Image.Image:
    """Decodes a WebP, which libwebp shrinks as it goes. The `webp` package has no name for that option."""
    import numpy as np
    from webp import WebPDecoderConfig
    from webp._webp import ffi, lib

    scale = min(LONGEST_SIDE / max(size), 1)
    width, height = (max(round(side * scale), 1) for side in size)
    pixels = np.empty((height, width, 4), np.uint8)
    config = WebPDecoderConfig.new()
    if scale < 1:
        ffi.cast("int *", ffi.addressof(config.ptr, "options"))[_WEBP_SCALING] = [1, width, height]
    config.output.colorspace, config.output.is_external_memory = lib.MODE_RGBA, 1
    output = config.output.u.RGBA
    output.rgba = ffi.cast("uint8_t *", ffi.from_buffer(pixels))
    output.size, output.stride = pixels.size, 4 * width
    if lib.WebPDecode(content, len(content), config.ptr) != lib.VP8_STATUS_OK:
        raise ValueError("The WebP cannot be decoded.")
    return _shrunk((width, height), _tiles_of(pixels))


def _tiles_of(pixels: Any) -> Callable[[Box], Image.Image]:
    """A function that crops a tile out of a NumPy array of rows."""
    return lambda box: Image.fromarray(pixels[box[1] : box[3], box[0] : box[2]])


def _too_large(most: int) -> Refusal:
    text = _(
        "The picture has more than {most} million pixels. Send a smaller copy, or a screenshot of it.",
        most=most // 1_000_000,
    )
    return Refusal("photo", text)


def _orientation(image: Image.Image) -> int:
    try:
        orientation = image.getexif().get(Base.Orientation)
    except (SyntaxError, struct.error, ValueError):
        return 1
    return orientation if isinstance(orientation, int) else 1


def _shrunk(size: tuple[int, int], tile_at: Callable[[Box], Image.Image]) -> Image.Image:
    """An RGB copy of a picture, at most `LONGEST_SIDE` across.

    It is made a tile at a time, since Pillow would copy a large one whole to convert it.
    """
    (width, height), factor = size, max(max(size) // LONGEST_SIDE, 1)
    if not width * height:
        raise ValueError("The picture has no pixels.")
    smaller = Image.new("RGB", (ceil(width / factor), ceil(height / factor)), "white")
    side = _TILE * factor
    for left, top in product(range(0, width, side), range(0, height, side)):
        tile = tile_at((left, top, min(left + side, width), min(top + side, height)))
        if tile.mode.startswith("I"):
            # A scanner's 16-bit greys would be clipped to white.
            tile = tile.point(lambda grey: grey / 256)
        # Reduced only once it has lost its palette, which would drop a map's thin lines.
        tile = tile.convert("RGBA").reduce(factor)
        smaller.paste(tile, (left // factor, top // factor), tile)
    # The whole picture is let go before the next copy is made.
    del tile_at
    smaller.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return smaller
