"""A club's rules as a file: alone, or as a game file with no players that also holds their map."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import yaml

from vexil import catalogue
from vexil.kernel import RuleSet, _

from . import mapfile
from .documents import Document, FileMistake


class _Dumper(yaml.SafeDumper):
    """Writes a text of several lines as it reads, and a part that comes twice in full."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def as_yaml(data: Mapping[str, Any]) -> str:
    return yaml.dump(
        dict(data), Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110
    )


def write(ruleset: RuleSet, rules: Mapping[str, Any], map: Mapping[str, Any] | None, jpeg: bytes) -> str:
    """The rules, and their map if any, as a game file with no players.

    The map comes last, since its picture is one very long line.
    """
    assert ruleset.own_rules
    setup: dict[str, Any] = {ruleset.own_rules.field: dict(rules)}
    if map and ruleset.maps:
        on_map = ruleset.maps.opening(mapfile.with_picture(map, jpeg), {})
        setup |= {
            key: on_map[key]
            for key in sorted(on_map, key=lambda key: key == _map_field(ruleset))
            if on_map[key]
        }
    return as_yaml({"ruleset": ruleset.id, "setup": setup})


def _map_field(ruleset: RuleSet) -> str:
    return ruleset.maps.picture_at[0] if ruleset.maps else ""


def rules_in(document: Document, named: str | None = None) -> tuple[RuleSet, Any, tuple[str, ...]]:
    """Finds the rules in a file. Returns their rule set, the rules, and their place in the file."""
    data, file = document.data, document.file
    if not isinstance(data, dict):
        raise FileMistake(_("A rules file has keys, such as `name:`, each on its own line."), 1, file=file)
    named = named or data.get("ruleset")
    candidates = [catalogue.ruleset(str(named))] if named else catalogue.rulesets()
    found = next((each for each in candidates if each.own_rules), None)
    if found is None or found.own_rules is None:
        raise FileMistake(_("This rule set takes no rules of a club's own."), file=file)
    under = ("setup", found.own_rules.field) if "ruleset" in data else ()
    for key in under:
        if not isinstance(data := data.get(key), dict):
            complaint = _("This game file does not hold its rules. Check the file that does.")
            raise FileMistake(complaint, document.line_of(under), file=file)
    return found, data, under


def map_in(document: Document, ruleset: RuleSet) -> tuple[Any, tuple[str, ...]]:
    """The map in a file where `rules_in` has found rules, which may be None, and its place."""
    field = _map_field(ruleset)
    return document.data["setup"].get(field) if "ruleset" in document.data else None, ("setup", field)
