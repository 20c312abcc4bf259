"""A HEIC that is too large to hold, decoded a tile at a time. Phones save theirs as a grid of tiles.

pillow-heif only decodes a whole picture, so this calls the libheif that it is linked to.
"""

from __future__ import annotations

from contextlib import ExitStack
from ctypes import CDLL, Structure, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_void_p, string_at
from functools import cache
from importlib import import_module
from itertools import product
from math import ceil, prod
from typing import Any

from PIL import Image

_MOST_TILES = 2000
_MOST_PIXELS_OF_A_TILE = 4_200_000
# libheif's numbers for a colour space, a layout of pixels, and that layout's only plane.
_RGB, _INTERLEAVED_RGBA, _INTERLEAVED = 1, 11, 10
_TURNED_UPRIGHT = 1


class _Error(Structure):
    _fields_ = (("code", c_int), ("subcode", c_int), ("message", c_char_p))


class _Tiling(Structure):
    _fields_ = (
        ("version", c_int),
        *((name, c_uint32) for name in ("columns", "rows", "tile_width", "tile_height", "width", "height")),
        # Not 0 if turning the picture has put the tiles' spare pixels on that side.
        ("top", c_uint32),
        ("left", c_uint32),
        ("unused", c_uint8 * 256),
    )


def at_half_size(content: bytes, size: tuple[int, int]) -> Image.Image | None:
    """Decodes the picture upright, at half its width and height.

    None if it is not made of small tiles, or if this system's libheif cannot be called.
    """
    if (heif := _library()) is None:
        return None
    with ExitStack() as held:
        context, picture, grid = c_void_p(heif.heif_context_alloc()), c_void_p(), _Tiling(version=1)
        held.callback(heif.heif_context_free, context)
        heif.heif_context_read_from_memory_without_copy(context, content, c_size_t(len(content)), None)
        heif.heif_context_get_primary_image_handle(context, byref(picture))
        held.callback(heif.heif_image_handle_release, picture)
        heif.heif_image_handle_get_image_tiling(picture, _TURNED_UPRIGHT, byref(grid))
        tiles, pixels_of_one = grid.columns * grid.rows, grid.tile_width * grid.tile_height
        # Only `size` was held to a limit, and a damaged file's grid may claim any other.
        is_of_that_size = (grid.width, grid.height) == size and tiles * pixels_of_one <= 2 * prod(size)
        if not is_of_that_size or tiles > _MOST_TILES or pixels_of_one > _MOST_PIXELS_OF_A_TILE:
            return None
        half = Image.new("RGBA", (ceil(grid.width / 2), ceil(grid.height / 2)))
        spare_left = grid.columns * grid.tile_width - grid.width if grid.left else 0
        spare_top = grid.rows * grid.tile_height - grid.height if grid.top else 0
        for row, column in product(range(grid.rows), range(grid.columns)):
            left, top = column * grid.tile_width - spare_left, row * grid.tile_height - spare_top
            half.paste(_tile(heif, picture, column, row).reduce(2), (ceil(left / 2), ceil(top / 2)))
    return half


def _tile(heif: CDLL, picture: c_void_p, column: int, row: int) -> Image.Image:
    tile, stride = c_void_p(), c_int()
    heif.heif_image_handle_decode_image_tile(picture, byref(tile), _RGB, _INTERLEAVED_RGBA, None, column, row)
    try:
        size = heif.heif_image_get_width(tile, _INTERLEAVED), heif.heif_image_get_height(tile, _INTERLEAVED)
        pixels = heif.heif_image_get_plane_readonly(tile, _INTERLEAVED, byref(stride))
        if not pixels or min(size) < 1:
            raise ValueError("The tile has no pixels.")
        return Image.frombytes(
            "RGBA", size, string_at(pixels, stride.value * size[1]), "raw", "RGBA", stride.value
        )
    finally:
        heif.heif_image_release(tile)


@cache
def _library() -> CDLL | None:
    # Importing it loads libheif and its decoders.
    heif = CDLL(import_module("_pillow_heif").__file__)
    # Windows does not look for a function in the libraries that one is linked to.
    if not hasattr(heif, "heif_image_handle_decode_image_tile"):
        return None
    heif.heif_context_alloc.restype = heif.heif_image_get_plane_readonly.restype = c_void_p
    for function in (
        heif.heif_context_read_from_memory_without_copy,
        heif.heif_context_get_primary_image_handle,
        heif.heif_image_handle_get_image_tiling,
        heif.heif_image_handle_decode_image_tile,
    ):
        function.restype, function.errcheck = _Error, _raise_any
    return heif


def _raise_any(error: Any, _function: object, _arguments: object) -> Any:
    if error.code:
        raise ValueError(error.message)
    return error
