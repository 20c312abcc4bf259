"""The ships, armies and presets of options that members keep between games. It knows no game."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import Field, create_model

from vexil.formats.language import Reader
from vexil.formats.reading.presets import preset, translated
from vexil.kernel import N_, Keepsake, Model, Name, Options, Phrase, Refusal, RuleSet, _, name_key, spelling
from vexil.kernel.inputs.importing import numbered
from vexil.kernel.inputs.options import describe
from vexil.kernel.inputs.parsing import parse

from .. import quotas
from ..models import Kept, Member


class _Preset(Model):
    name: Name = Field(title=N_("Name"))
    options: Options

    def caption(self) -> Phrase:
        chosen = self.options.model_dump(mode="json")
        changed = [info.title for info in describe(type(self.options)) if chosen[info.name] != info.default]
        return _("Changes: {options}.", options=changed) if changed else _("It changes nothing.")


@cache
def house_rules(ruleset: RuleSet) -> Keepsake:
    """The kind of keepsake, which every rule set has, that holds its options under a name."""
    model = create_model(
        "HouseRules", __base__=_Preset, options=(ruleset.options, Field(title=N_("Options")))
    )
    return Keepsake("house-rules", _("Preset"), _("House rules"), model)


def kinds(ruleset: RuleSet) -> dict[str, Keepsake]:
    return {each.kind: each for each in [*ruleset.keepsakes, house_rules(ruleset)]}


def shelf(member: Member, ruleset: RuleSet, kind: Keepsake) -> list[Kept]:
    return list(member.kept.filter(ruleset_id=ruleset.id, kind=kind.kind))


@cache
def ready_made(ruleset: RuleSet, kind: str, language: str) -> list[Kept]:
    """The keepsakes of this kind that come with the rule set.

    They are not stored, so their ids are negative.
    """
    keepsake = kinds(ruleset)[kind]
    if keepsake.brought_to is None:
        return []
    files = [preset(ruleset, name) for name in keepsake.ready_from]
    rows = [row for file in files for row in file.setup[keepsake.brought_to[0]]]
    things = translated([own_fields(keepsake, row) for row in rows], Reader(language, ruleset=ruleset))
    return [Kept(pk=-n, name=data["name"], data=json.dumps(data)) for n, data in enumerate(things, 1)]


def own_fields(kind: Keepsake, fields: Mapping[str, Any]) -> dict[str, Any]:
    own = {field.alias or name for name, field in kind.model.model_fields.items()}
    kept = {name: value for name, value in fields.items() if name in own}
    return parse(kind.model, kept, "setup").model_dump(mode="json")


def contents(kept: Kept) -> dict[str, Any]:
    return dict(json.loads(kept.data))


def keep(
    member: Member, ruleset: RuleSet, kind: Keepsake, fields: Mapping[str, Any], replacing: Kept | None = None
) -> Kept:
    """Stores a keepsake, in place of any of the same name. Fields that belong to one game are left out."""
    data = own_fields(kind, fields)
    place = {"ruleset_id": ruleset.id, "kind": kind.kind, "name": data["name"]}
    if replacing:
        if member.kept.filter(**place).exclude(pk=replacing.pk).exists():
            raise name_taken(data["name"])
        member.kept.filter(pk=replacing.pk).update(name=data["name"])
    elif not member.kept.filter(**place).exists():
        quotas.KEPT.require(member.kept.count() + 1)
    return member.kept.update_or_create(**place, defaults={"data": json.dumps(data)})[0]


def namesake(kept: Sequence[Kept], name: str) -> Kept | None:
    """The one of these that bears this name, in its closest spelling."""
    alike = {each.name: each for each in kept if name_key(each.name) == name_key(name)}
    return alike.get(spelling(name, alike) or next(iter(alike), ""))


def keep_unless_taken(
    member: Member, ruleset: RuleSet, kind: Keepsake, fields: Mapping[str, Any], choice: str | None
) -> Kept:
    """As `keep`, but raises `Namesake` if the name is taken, unless `choice` is "replace" or "both"."""
    data, kept = own_fields(kind, fields), shelf(member, ruleset, kind)
    other = namesake(kept, data["name"])
    if other and contents(other) == data:
        return other
    if other and choice == "both":
        (data["name"],) = numbered([data["name"]], [each.name for each in kept])
        return keep(member, ruleset, kind, data)
    if other and choice != "replace":
        raise Namesake(other.name)
    return keep(member, ruleset, kind, data, other)


class Namesake(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


def name_taken(name: str) -> Refusal:
    return Refusal("setup", _("You already keep one called “{name}”.", name=name), "name")


def throw_away(kept: Kept) -> None:
    kept.delete()
