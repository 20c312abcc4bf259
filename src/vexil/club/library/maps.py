"""The maps that members make in the editor. It knows no game."""

from __future__ import annotations

import json
from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from typing import Any

from django.db.models import QuerySet

from vexil.formats.reading import mapfile
from vexil.formats.reading.drawn_maps.importing import picture_under_a_map, start_map
from vexil.formats.reading.photo import size_of
from vexil.kernel import Phrase, Refusal, RuleSet, _
from vexil.tabletop.editor.map_draft import MapDraft

from .. import quotas
from ..heavy.maps import read_map
from ..heavy.pool import pool
from ..models import KeptMap, Member, StoredGame
from . import photos

MOST_UNDOS = 30
_MOST_PLACEMENTS = 20
_MOST_UNDO_BYTES = 2_000_000


def shelf(member: Member) -> QuerySet[KeptMap]:
    return member.maps.defer("jpeg", "earlier", "data")


def contents(kept: KeptMap) -> dict[str, Any]:
    return dict(json.loads(kept.data))


def lay_picture(draft: MapDraft, content: bytes, kept: KeptMap | None = None) -> bytes:
    """Puts an uploaded picture under the map, and returns it as it is to be stored."""
    jpeg = pool.remembering(("under a map", photos.digest(content)), partial(picture_under_a_map, content))
    id = photos.digest(jpeg)
    draft.lay_picture(id, *size_of(jpeg), _placements(kept).get(id) if kept else None)
    return jpeg


def _placements(kept: KeptMap) -> dict[str, Any]:
    """Where the map's latest pictures lay, or lie, by their ids."""
    known = json.loads(kept.placements)
    if picture := contents(kept).get("picture"):
        known.pop(picture["id"], None)
        known[picture["id"]] = picture
    return dict(list(known.items())[-_MOST_PLACEMENTS:])


def create(member: Member, ruleset: RuleSet, data: Mapping[str, Any], jpeg: bytes = b"") -> KeptMap:
    quotas.MAPS.require(member.maps.count() + 1)
    return member.maps.create(ruleset_id=ruleset.id, name=data["name"], data=_text(data), **_picture(jpeg))


def import_file(member: Member, content: bytes, file: str) -> KeptMap:
    """Stores a map from an uploaded file. Its picture is not trusted, so it is encoded afresh."""
    return create_from_file(member, *pool.run(read_map, content, file))


def create_from_file(member: Member, ruleset: RuleSet, data: dict[str, Any], jpeg: bytes) -> KeptMap:
    if jpeg:
        data["picture"]["id"] = photos.digest(jpeg)
    else:
        data.pop("picture", None)
    return create(member, ruleset, data, jpeg)


def save(kept: KeptMap, data: Mapping[str, Any], jpeg: bytes | None = None) -> None:
    """Stores a change to a map.

    With `jpeg`, its picture is replaced or removed, which undo cannot take back.
    """
    text = _text(data)
    if jpeg is not None:
        _write(kept, name=data["name"], data=text, placements=json.dumps(_placements(kept)), **_picture(jpeg))
    elif json.loads(text) != contents(kept):
        earlier = [*kept.earlier.splitlines(), kept.data][-MOST_UNDOS:]
        while len(earlier) > 1 and sum(map(len, earlier)) > _MOST_UNDO_BYTES:
            del earlier[0]
        _write(kept, name=data["name"], data=text, earlier="\n".join(earlier))


def start_from_drawing(
    member: Member, ruleset: RuleSet, content: bytes, file: str, language: str
) -> tuple[KeptMap, list[Phrase]]:
    """Stores a map made from an SVG, a GeoJSON file or a picture.

    It also returns notes on what was left out.
    """
    data, jpeg, notes = pool.run(start_map, ruleset, content, file, language)
    if jpeg:
        data["picture"]["id"] = photos.digest(jpeg)
    return create(member, ruleset, data, jpeg), notes


def undo(kept: KeptMap) -> None:
    if earlier := kept.earlier.splitlines():
        data = json.loads(earlier.pop())
        then = data.pop("picture", {})
        if picture := contents(kept).get("picture"):
            data["picture"] = then if then.get("id") == picture["id"] else picture
        _write(kept, name=data["name"], data=json.dumps(data), earlier="\n".join(earlier))


def changed_elsewhere() -> Refusal:
    return Refusal("stale", _("This map has changed in another window. Look it over, and try again."))


def picture_in(ruleset: RuleSet, setup: Mapping[str, Any]) -> dict[str, Any]:
    """The setup's own record of its map's picture, or an empty one."""
    found: Any = setup if ruleset.maps else None
    for step in ruleset.maps.picture_at if ruleset.maps else ():
        found = found.get(step) if isinstance(found, Mapping) else None
    return found if isinstance(found, dict) else {}


def decode_picture(ruleset: RuleSet, setup: Mapping[str, Any]) -> None:
    """Encodes the setup's embedded picture ahead of time, into the pool's cache.

    Call it before a transaction that calls `copy_picture_to_game`, so that no writer waits for the pool.
    """
    if ruleset.maps:
        _embedded(picture_in(ruleset, setup), "setup", *ruleset.maps.picture_at)


def copy_picture_to_game(row: StoredGame, setup: dict[str, Any]) -> dict[str, Any]:
    """Gives a game its own copy of its map's picture, and returns the setup that only names it."""
    if not row.ruleset.maps or not picture_in(row.ruleset, setup):
        return setup
    setup = deepcopy(setup)
    picture = picture_in(row.ruleset, setup)
    id = str(picture.get("id") or "")
    jpeg = _embedded(picture, "setup", *row.ruleset.maps.picture_at) or photos.fetch(row, id)
    # Only somebody who has seen a picture knows its digest.
    jpeg = jpeg or bytes(KeptMap.objects.filter(digest=id).values_list("jpeg", flat=True).first() or b"")
    picture.pop("data", None)
    picture["id"] = photos.store(row, jpeg) if jpeg else None
    return setup


def _embedded(picture: object, *place: str) -> bytes:
    try:
        content = mapfile.picture_bytes(picture)
        return photos.reencode(content, mapfile.MOST_PICTURE_BYTES) if content else b""
    except Refusal as refusal:
        raise refusal.under(*place) from None


def _picture(jpeg: bytes) -> dict[str, Any]:
    return {"jpeg": jpeg, "digest": photos.digest(jpeg) if jpeg else ""}


def _text(data: Mapping[str, Any]) -> str:
    text = json.dumps(data)
    if len(text) > mapfile.MOST_TEXT_BYTES:
        size = mapfile.MOST_TEXT_BYTES // 1000
        raise Refusal("map", _("Without its picture, a map takes at most {size} kB.", size=size))
    return text


def _write(kept: KeptMap, **fields: Any) -> None:
    fields["revision"] = kept.revision + 1
    if not KeptMap.objects.filter(pk=kept.pk, revision=kept.revision).update(**fields):
        raise changed_elsewhere()
    for name, value in fields.items():
        setattr(kept, name, value)
