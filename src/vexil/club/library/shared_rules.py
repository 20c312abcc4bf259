"""Kept campaign rules on their way to others: offered to the club, copied, exported and imported."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from vexil.formats.reading import rulesfile
from vexil.kernel import Model, Name, Refusal, RuleSet, RulesReading, _, numbered, parse

from ..heavy.pool import pool
from ..heavy.rules import read_rules
from ..models import NAME_LENGTH, KeptMap, KeptRules, Member
from . import kept_rules, maps
from .kept_rules import Say


class _Named(Model):
    name: Name


def usable(member: Member) -> QuerySet[KeptRules]:
    """The member's own rules and those that others offer, less the working copies of amendments."""
    rows = KeptRules.objects.filter(Q(member=member) | Q(offered=True, member__suspended=False), game=None)
    return rows.select_related("member").defer("earlier", "later", "data")


def reading(kept: KeptRules) -> RulesReading:
    assert kept.ruleset.own_rules
    return kept.ruleset.own_rules.of_file(kept_rules.document(kept)["rules"])


def map_of(kept: KeptRules) -> dict[str, Any] | None:
    return maps.contents(kept.map) if kept.map else None


def setup_on(kept: KeptRules, setup: Mapping[str, Any], map: KeptMap | None = None) -> dict[str, Any]:
    """The setup with these rules, and on this map. Refuses rules that have mistakes."""
    ruleset = kept.ruleset
    assert ruleset.own_rules
    if reading(kept).mistakes or ruleset.own_rules.with_rules is None:
        raise Refusal("rules", _("“{name}” still has mistakes, which the editor shows.", name=kept.name))
    changed = ruleset.own_rules.with_rules(setup, kept_rules.document(kept))
    return changed | ruleset.maps.opening(maps.contents(map), changed) if map and ruleset.maps else changed


def rename(kept: KeptRules, name: str) -> None:
    document = kept_rules.document(kept)
    document["rules"] = document["rules"] | {"name": parse(_Named, {"name": name}, "rules").name}
    kept_rules.save(kept, document)


def arrange(kept: KeptRules, *, offered: bool, map: KeptMap | None) -> None:
    KeptRules.objects.filter(pk=kept.pk).update(offered=offered, map=map)


def remove(kept: KeptRules) -> None:
    """Deletes the rules. Campaigns opened on them have their own copy, and their map stays among the maps."""
    kept.delete()


def keep(
    member: Member, ruleset: RuleSet, file: Mapping[str, Any] | None, say: Say, map: KeptMap | None = None
) -> KeptRules:
    return _store_under_free_name(
        member, ruleset, kept_rules.editor(ruleset, {"rules": file}, {}, say).document, map
    )


def _store_under_free_name(
    member: Member, ruleset: RuleSet, document: dict[str, Any], map: KeptMap | None
) -> KeptRules:
    """Stores the rules under a name that none of the member's other rules has."""
    if name := document["rules"].get("name"):
        taken = list(member.kept_rules.filter(game=None).values_list("name", flat=True))
        if len(free := numbered([name], taken)[0]) <= NAME_LENGTH:
            document["rules"]["name"] = free
    return kept_rules.create_from(member, ruleset, document, map=map)


@transaction.atomic
def copy(member: Member, kept: KeptRules) -> KeptRules:
    """Gives the member their own copy of these rules and, if it is another member's, of their map."""
    map = kept.map
    if map and map.member_id != member.pk:
        map = maps.create(member, kept.ruleset, maps.contents(map), bytes(map.jpeg))
    return _store_under_free_name(member, kept.ruleset, kept_rules.document(kept), map)


def import_file(member: Member, content: bytes, file: str) -> KeptRules:
    read = pool.run(read_rules, content, file)
    with transaction.atomic():
        map = maps.create_from_file(member, read.ruleset, read.map, read.jpeg) if read.map else None
        return _store_under_free_name(member, read.ruleset, read.document, map)


def exported(kept: KeptRules) -> str:
    """The rules as a file. Those with mistakes are written as the editor holds them, so no work is lost."""
    read = reading(kept)
    rules = kept_rules.document(kept)["rules"] if read.mistakes else read.file()
    return rulesfile.write(kept.ruleset, rules, map_of(kept), bytes(kept.map.jpeg) if kept.map else b"")
