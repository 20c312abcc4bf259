"""A map as one file: YAML in its rule set's own shape, with the picture inside as base64."""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any

import yaml

from vexil import catalogue
from vexil.kernel import Refusal, RuleSet, _
from vexil.kernel.text.names import spelling

from .documents import Document, FileMistake

# Together, and with the picture as base64, these keep a map's file under `documents.MOST_BYTES`.
MOST_PICTURE_BYTES = 2_000_000
MOST_TEXT_BYTES = 800_000


def with_picture(data: Mapping[str, Any], jpeg: bytes) -> dict[str, Any]:
    """The map as its file has it."""
    ordered = {"name": data["name"]} | {key: value for key, value in data.items() if key != "picture"}
    if jpeg and data.get("picture"):
        ordered["picture"] = data["picture"] | {"data": b64encode(jpeg).decode()}
    return ordered


def write(data: Mapping[str, Any], jpeg: bytes) -> str:
    ordered = with_picture(data, jpeg)
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(ordered, Dumper=dumper, allow_unicode=True, sort_keys=False, default_flow_style=None)


def ruleset_of(document: Document) -> RuleSet:
    """The rule set that a map file is for, known by the name of its list of regions."""
    kinds = {each.maps.regions: each for each in catalogue.rulesets() if each.maps}
    for regions, ruleset in kinds.items():
        if isinstance(document.data, dict) and spelling(regions, document.data):
            return ruleset
    cause = _("This is not a map. A map's file has one of these lists: {lists}.", lists=list(kinds))
    raise FileMistake(cause, file=document.file)


def picture_bytes(picture: object) -> bytes | None:
    """The picture's bytes as they stand in the file, so still to be re-encoded. None if it has none."""
    if not isinstance(picture, Mapping) or not picture.get("data"):
        return None
    try:
        return b64decode(picture["data"])
    except (ValueError, TypeError):
        raise Refusal("map", _("The picture in this file is damaged."), "data") from None
