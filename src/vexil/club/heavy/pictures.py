"""A map's PNG, as a job for the pool."""

from __future__ import annotations

from functools import partial

from vexil.formats.writing import pictures
from vexil.kernel.recording.log import digest

from .pool import pool


def png(svg: str) -> bytes:
    """The SVG as a PNG. It is cached by content, so entries at which a map stood unchanged share one."""
    return pool.remembering(("png", digest(svg)), partial(pictures.png, svg))
