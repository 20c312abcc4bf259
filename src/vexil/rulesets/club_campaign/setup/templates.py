"""The ready-made campaign rules that ship in `campaigns/`. A template's id is its file's stem."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

import yaml

from vexil.kernel import Invalid, _, spelling, suggest

from .campaign_rules import CampaignRules

# From the simplest to the most involved, as they are offered.
_IDS = (
    "open-league",
    "tournament",
    "ladder",
    "story-campaign",
    "gang-territories",
    "hex-empires",
    "map-war",
    "umpired-march",
    "fleet-season",
    "kingdoms",
)


@cache
def _files() -> dict[str, Traversable]:
    folder = files(__name__.rsplit(".", 2)[0]) / "campaigns"
    found = {
        file.name.removesuffix(".yaml"): file for file in folder.iterdir() if file.name.endswith(".yaml")
    }
    return {id: found[id] for id in _IDS}


def template_ids() -> list[str]:
    return list(_files())


@cache
def template(id: str) -> CampaignRules:
    # This loader keeps every scalar as text, as the reader of game files does.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return CampaignRules.model_validate(yaml.load(_files()[id].read_text(encoding="utf-8"), loader))


def template_or_inline(typed: object) -> object:
    """The rules that a template's id names. Anything else passes through, as rules written inline.

    A game file has already replaced a path by its contents.
    """
    if not isinstance(typed, str):
        return typed
    if (id := spelling(typed, _files())) is None:
        complaint = _(
            "There is no template “{name}”. They are: {names}.", name=typed[:60], names=template_ids()
        )
        raise Invalid(suggest(complaint, typed, _files()))
    return template(id)
