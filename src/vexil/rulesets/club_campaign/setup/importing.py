"""Units from a spreadsheet or an army list, with a column for each of the club's own unit values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, create_model

from vexil.kernel import N_, Importer, ListedUnit, Name, Widget, name_key, spelling

from .campaign_rules import CampaignRules, ValueRule
from .fields import as_title
from .literals import bounds_of
from .made_models import MadeFromRules
from .models import UnitEntry

# What a value may be called, by its name or its label, for an army list to fill it.
FROM_A_LIST = {
    "points": "points, pts, cost, price, value, coût, prix, valeur, punti, costo, prezzo, valore",
    "models": "models, size, figures, figurines, effectif, taille, modelli, miniature",
    "role": "role, ruolo",
    "faction": "faction, fazione",
    "entry": "type, profile, entry, profil, tipo, profilo",
    "parts": "equipment, wargear, gear, weapons, équipement, armes, equipaggiamento, armi",
}
# The row of a spreadsheet template, where the rules have no kinds of unit to show.
_PLAIN_EXAMPLE = {"name": "Scouts"}


@dataclass(frozen=True)
class UnitColumns:
    """All that the model of a unit's entry depends on in the rules."""

    kinds: tuple[str, ...]
    # Each value's name, and its rule as JSON.
    values: tuple[tuple[str, str], ...]
    with_places: bool

    @property
    def rules(self) -> dict[str, ValueRule]:
        return {name: ValueRule.model_validate_json(rule) for name, rule in self.values}


class _ClubUnit(UnitEntry, metaclass=MadeFromRules):
    columns: ClassVar[UnitColumns]
    recipe: ClassVar[object]


def unit_model(rules: CampaignRules, *, with_places: bool = False) -> type[UnitEntry]:
    """A unit's entry in which each of the club's values is a typed field."""
    stored = {name: rule for name, rule in rules.values.unit.items() if rule.is_ is None}
    values = tuple((name, rule.model_dump_json(exclude_defaults=True)) for name, rule in stored.items())
    return _model_of(UnitColumns(tuple(rules.kinds.unit), values, with_places))


@lru_cache(maxsize=128)
def _model_of(columns: UnitColumns) -> type[_ClubUnit]:
    fields: dict[str, Any] = {
        # A club's name for a value may be one that pydantic keeps for itself.
        f"value_{n}": (
            Annotated[_type_of(rule) | None, Widget("users' title")],
            Field(None, alias=name, title=rule.label or as_title(name)),
        )
        for n, (name, rule) in enumerate(columns.rules.items())
    }
    if columns.kinds:
        fields["kind"] = (Literal[columns.kinds] | None, Field(None, title=N_("Kind")))
    place = Name | None if columns.with_places else Annotated[Name | None, Widget("hidden")]
    fields["place"] = (place, Field(None, title=N_("Place")))
    model = create_model("ClubUnit", __base__=_ClubUnit, **fields)
    model.columns, model.recipe = columns, (_model_of, (columns,))
    return model


def _type_of(rule: ValueRule) -> Any:
    text: Any = Literal[tuple(rule.choices)] if rule.choices else str
    if rule.type in (None, "number"):
        least, most = map(float if rule.decimals else int, bounds_of(rule))
        return Annotated[float if rule.decimals else int, Field(ge=least, le=most)]
    return {"flag": bool, "text": text, "list": list[text]}.get(rule.type or "", str)


def _listed_in(rules: Mapping[str, ValueRule]) -> dict[str, str]:
    """By each fact that an army list gives of a unit, the name of the club's value that takes it."""
    found: dict[str, str] = {}
    for told, words in FROM_A_LIST.items():
        types = {"points": (None, "number"), "models": (None, "number"), "parts": ("list",)}.get(
            told, ("text",)
        )
        for word in map(name_key, words.split(",")):
            for name, rule in rules.items():
                called = name_key(name), name_key(rule.label or "")
                if word in called and rule.type in types and not rule.choices:
                    found.setdefault(told, name)
    return found


def _from_roster(kinds: tuple[str, ...], rules: Mapping[str, ValueRule], unit: ListedUnit) -> dict[str, Any]:
    kind = spelling(unit.entry, kinds) or spelling(unit.role, kinds) if kinds else unit.entry
    row: dict[str, Any] = {"name": unit.name} | ({"kind": kind} if kind else {})
    for told, name in _listed_in(rules).items():
        value = getattr(unit, told)
        if told == "points" and not rules[name].decimals:
            value = round(value)
        if value:
            row[name] = list(dict.fromkeys(value)) if told == "parts" else value
    return row


@lru_cache(maxsize=128)
def _importer_for(model: type[_ClubUnit]) -> Importer:
    kinds, rules = model.columns.kinds, model.columns.rules
    headings = {name: FROM_A_LIST[told] for told, name in _listed_in(rules).items()}
    return Importer(
        model,
        examples=[{"name": kind, "kind": kind} for kind in kinds[:3]] or [_PLAIN_EXAMPLE],
        headings={"kind": "type, genre, sorte, tipo"} | headings,
        from_roster=partial(_from_roster, kinds, rules),
    )


IMPORTERS = [
    Importer(
        UnitEntry,
        examples=[_PLAIN_EXAMPLE | {"kind": "infantry"}],
        from_roster=partial(_from_roster, (), {}),
        for_subclass=_importer_for,
    )
]
