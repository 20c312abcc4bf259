"""The reading of a map's file, as a job for the pool."""

from __future__ import annotations

from typing import Any

from vexil.formats.reading import mapfile, photo
from vexil.formats.reading.documents import read_document
from vexil.kernel import Refusal, RuleSet, spelling
from vexil.tabletop.editor.map_draft import MapDraft


def read_map(content: bytes, file: str) -> tuple[RuleSet, dict[str, Any], bytes]:
    """Its rule set, the map, and its picture encoded afresh, which is empty if it has none."""
    document = read_document(content, file)
    ruleset = mapfile.ruleset_of(document)
    assert ruleset.maps
    try:
        data = MapDraft.read(ruleset.maps, document.data).data
        with Refusal.within("picture"):
            picture = mapfile.picture_bytes(document.data.get(spelling("picture", document.data)))
            return ruleset, data, photo.reencode(picture, mapfile.MOST_PICTURE_BYTES) if picture else b""
    except Refusal as refusal:
        raise document.mistake(refusal) from None
