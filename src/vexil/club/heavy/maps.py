"""The reading of a map's file, as a job for the pool."""

from __future__ import annotations

from typing import Any

from vexil.formats.reading import mapfile, photo
from vexil.formats.reading.documents import read_document
from vexil.kernel import Refusal, RuleSet, spelling
from vexil.tabletop.editor.map_draft import MapDraft


def read_map(content: bytes, file: str) -> tuple[RuleSet, dict[str, Any], bytes]:
    """A map file's rule set, its map, and its picture encoded afresh, which is empty if it has none."""
    document = read_document(content, file)
    ruleset = mapfile.ruleset_of(document)
    try:
        return ruleset, *map_and_picture(ruleset, document.data)
    except Refusal as refusal:
        raise document.mistake(refusal) from None


def map_and_picture(ruleset: RuleSet, written: Any) -> tuple[dict[str, Any], bytes]:
    assert ruleset.maps
    data = MapDraft.read(ruleset.maps, written).data
    with Refusal.within("picture"):
        picture = mapfile.picture_bytes(written.get(spelling("picture", written)))
        return data, photo.reencode(picture, mapfile.MOST_PICTURE_BYTES) if picture else b""
