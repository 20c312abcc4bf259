"""Finds rule sets by the `vexil.rulesets` entry point: the built-in ones like anybody's."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from pathlib import Path

from .kernel import Forecast, Odds, RuleSet, _, find
from .kernel.installed import FINDER


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group="vexil.rulesets"), key=lambda p: p.name)}


@cache
def ruleset(name: str) -> RuleSet:
    """Imports only this one. Refuses under `unknown`, with the nearest name."""
    found: RuleSet = find(_entry_points(), name, _("rule set"), "ruleset").load()
    return found


def installed(name: str) -> bool:
    return name in _entry_points()


def rulesets() -> list[RuleSet]:
    return [ruleset(name) for name in _entry_points()]


def folder(of: RuleSet) -> Path:
    """Where a rule set keeps its game files, templates and translations."""
    return Path(str(files(of.package)))


def odds(of: RuleSet) -> Odds:
    if of.odds is None:
        return Odds(forecast=lambda _scene, _effort: Forecast(_("This rule set gives no odds.")))
    found: Odds = import_module(of.odds).ODDS
    return found


FINDER.ruleset = lambda name: ruleset(name) if installed(name) else None
FINDER.odds = odds
