"""Pictures that players add to a game."""

from __future__ import annotations

from functools import partial
from hashlib import sha256
from typing import IO

from django.db.models import Count, Sum
from django.db.models.functions import Length

from vexil.formats.reading import photo as photo_file
from vexil.kernel import Refusal, _

from .. import quotas
from ..heavy.pool import pool
from ..models import Member, StoredGame, StoredPhoto

MOST_BYTES = photo_file.MOST_BYTES
MOST_PHOTOS = 2000
MOST_DEMO_PHOTOS = 20


def add(row: StoredGame, upload: IO[bytes], member: Member | None = None) -> str:
    """Stores an upload and returns its id.

    It is encoded afresh, which drops metadata such as its location.
    """
    return store(row, reencode(upload.read(MOST_BYTES + 1)), member)


def digest(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()[:32]


def store(row: StoredGame, jpeg: bytes, member: Member | None = None) -> str:
    """Stores a JPEG from `reencode`, and returns its id.

    It counts against the quotas of the member, or else of the game's maker.
    """
    if row.photos.filter(digest=digest(jpeg)).exists():
        return digest(jpeg)
    most = MOST_DEMO_PHOTOS if row.demo else MOST_PHOTOS
    if row.photos.count() >= most:
        raise Refusal("photo", _("A game holds at most {most} photos.", most=most))
    if adder := member.pk if member else row.made_by_id:
        added = StoredPhoto.objects.filter(added_by=adder).aggregate(
            count=Count("pk"), size=Sum(Length("jpeg"))
        )
        quotas.PHOTOS.require(added["count"] + 1)
        quotas.PHOTO_MEGABYTES.require(((added["size"] or 0) + len(jpeg)) / quotas.MEGABYTE)
    # One that was struck and is added again must get another id. Readers ignore what follows a JPEG's end.
    while digest(jpeg) in row.strikes:
        jpeg += b"\0"
    fields = {"jpeg": jpeg, "added_by_id": adder}
    return row.photos.get_or_create(digest=digest(jpeg), defaults=fields)[0].digest


def reencode(content: bytes, most_bytes: int = MOST_BYTES) -> bytes:
    """The picture as a fresh JPEG, made in the pool. Past `most_bytes`, its quality is lowered."""
    key = "photo", digest(content), most_bytes
    return pool.remembering(key, partial(photo_file.reencode, content, most_bytes))


def fetch(row: StoredGame, photo: str) -> bytes | None:
    jpeg = row.photos.filter(digest=photo).values_list("jpeg", flat=True).first()
    return None if jpeg is None else bytes(jpeg)
