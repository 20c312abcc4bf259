"""Reads the cities that come with Vexil, from the rule set's `cities` folder."""

from __future__ import annotations

from functools import cache
from importlib.resources import files

import yaml

from .city import City

_FOLDER = files("vexil.rulesets.city_campaign") / "cities"


@cache
def shipped(name: str) -> City:
    text = (_FOLDER / f"{name}.yaml").read_text(encoding="utf-8")
    return City.model_validate(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
