"""The reading of a file of a club's rules, as a job for the pool."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from vexil.formats.reading import rulesfile
from vexil.formats.reading.documents import read_document
from vexil.kernel import Refusal, RuleSet, _

from .maps import map_and_picture


@dataclass(frozen=True)
class RulesFile:
    ruleset: RuleSet
    # The editor's document. The rules may have mistakes, which the editor will show.
    document: dict[str, Any]
    map: dict[str, Any] | None
    jpeg: bytes


def read_rules(content: bytes, file: str) -> RulesFile:
    document = read_document(content, file)
    ruleset, rules, under = rulesfile.rules_in(document)
    assert ruleset.own_rules
    if ruleset.own_rules.editor is None:
        raise Refusal("rules", _("This rule set has no editor."))
    try:
        edited = ruleset.own_rules.editor({"rules": rules}, {}, str).document
    except Refusal as refusal:
        raise document.mistake(refusal, *under) from None
    map, under = rulesfile.map_in(document, ruleset)
    if not map:
        return RulesFile(ruleset, edited, None, b"")
    try:
        # A game file's map needs no name, and one on the shelf does.
        named = {"name": rules.get("name") or "?"} | map if isinstance(map, dict) else map
        return RulesFile(ruleset, edited, *map_and_picture(ruleset, named))
    except Refusal as refusal:
        raise document.mistake(refusal, *under) from None
