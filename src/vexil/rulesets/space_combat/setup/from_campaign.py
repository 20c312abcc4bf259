"""S3: a ship's profile, from the plain values that a campaign keeps of it, and back."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from vexil.kernel import Catalogues, Combatant, Invalid, Term, Values, _, spelling, suggest

from .models import Profile, WeaponLine

SHIP_TERMS = [
    Term("type", _("Type"), type="text"),
    Term("class", _("Class"), type="text"),
    Term("shield", _("Shield (BCL)")),
    Term("hull", _("Hull (PDS)"), required=True),
    Term("agility", _("Agility (AGI)")),
    Term("cost", _("Cost")),
    Term("shield_stops_missiles", _("Its shield stops missiles"), type="flag"),
    Term("weapons", _("Weapons"), type="list"),
    Term("damage", _("Hull already lost")),
]
WEAPON_COLUMNS = ("category", "count", "force", "ion", "ammo", "shielded", "versus")
_CODES = {"light": "ALe", "heavy": "ALo", "missile": "PA"}
_SEVERAL = re.compile(r"(\d{1,4}) ?[x×*]? (.+)")
# A weapon's quoted name, and "shielded". The forum's notation has neither.
_NAMED, _SHIELDED = re.compile(r"[“\"«]([^“”\"«»]+)[”\"»]"), re.compile(r"\bshielded\b")
_FACTOR = re.compile(r"([^:=;,]+)[:=] ?[x×]?(\d{1,4}(?:[.,]\d+)?)")


def ship_of(unit: Combatant, catalogues: Catalogues) -> tuple[Profile, int]:
    """A campaign's unit as a ship's profile, and the hull that it has lost already."""
    values, kind = unit.values, unit.kind or unit.name
    try:
        weapons = _weapons(values.get("weapons") or (), catalogues.get("weapons", {}))
    except Invalid as invalid:
        raise unit.refusal(invalid.message, SHIP_TERMS, "weapons") from None
    usual = {"type": kind, "class": kind, "shield": 0, "hull": 0, "agility": 0, "cost": 0}
    fields = usual | unit.given(SHIP_TERMS) | {"weapons": weapons}
    damage = fields.pop("damage", 0)
    profile = unit.read(Profile, fields, SHIP_TERMS)
    if not isinstance(damage, int | float) or not 0 <= damage < profile.hull:
        raise unit.refusal(_("It must be less than the hull."), SHIP_TERMS, "damage")
    return profile, int(damage)


def _weapons(listed: object, catalogue: Mapping[str, Values]) -> list[dict[str, Any]]:
    """The weapon lines that a campaign lists for a ship. A weapon that is listed twice makes one line."""
    texts = listed if isinstance(listed, list | tuple) else [listed]
    lines: dict[str, dict[str, Any]] = {}
    for text in filter(None, (part.strip() for each in texts for part in str(each).split(";"))):
        for line in _lines(text, catalogue):
            likeness = repr(line | {"count": 0, "ammo": line.get("ammo") is None})
            if (same := lines.setdefault(likeness, line)) is not line:
                same["count"] += line["count"]
                if line.get("ammo") is not None:
                    same["ammo"] += line["ammo"]
    return list(lines.values())


def _lines(text: str, catalogue: Mapping[str, Values]) -> list[dict[str, Any]]:
    if row := spelling(text, catalogue):
        return [_from_row(row, catalogue[row], 1)]
    if (several := _SEVERAL.fullmatch(text)) and (row := spelling(several[2], catalogue)):
        return [_from_row(row, catalogue[row], int(several[1]))]
    extras: dict[str, Any] = {"shielded": True} if _SHIELDED.search(_NAMED.sub("", text)) else {}
    if named := _NAMED.search(text):
        extras["name"] = named[1]
    try:
        return [line | extras for line in _read(_SHIELDED.sub("", _NAMED.sub("", text)))]
    except Invalid:
        complaint = _("“{weapon}” is not in the catalogue, nor written like “3 ALe F2”.", weapon=text[:100])
        raise Invalid(suggest(complaint, text, catalogue)) from None


def _read(text: str) -> list[dict[str, Any]]:
    # Its patterns are slow to compile, and few commands need them.
    from .armament import read_weapons

    return list(read_weapons(text)["weapons"])


def _from_row(name: str, row: Values, times: int) -> dict[str, Any]:
    def number(column: str) -> int:
        return int(cell) if isinstance(cell := row.get(column), int | float) else 0

    try:
        (line,) = _read(f"{times * (number('count') or 1)} {row.get('category', '')} F{number('force')}")
    except ValueError:
        text = _("The category of “{weapon}” must be light, heavy or missile.", weapon=name)
        raise Invalid(text) from None
    factors = _FACTOR.findall(str(row.get("versus") or ""))
    return line | {
        "name": name,
        "ion": bool(row.get("ion") or line.get("ion")),
        "shielded": bool(row.get("shielded")),
        "ammo": (times * number("ammo") or None) if line["category"] == "missile" else None,
        "versus": {kind.strip(): float(factor.replace(",", ".")) for kind, factor in factors},
    }


def values_of(record: Mapping[str, Any]) -> Values:
    """A ship's record as a campaign's values, which `ship_of` reads back as the same ship.

    The record may lack fields, as a pasted one does.
    """
    values = {term.name: record[term.name] for term in SHIP_TERMS if record.get(term.name) is not None}
    lines = [WeaponLine.model_construct(**line) for line in record.get("weapons") or ()]
    return values | {"weapons": [_written(line) for line in lines]}


def _written(line: WeaponLine) -> str:
    given = vars(line)
    words = [
        f"{given.get('count', 1)} {_CODES.get(given.get('category', ''), '?')} F{given.get('force', '?')}"
    ]
    words += ["ion"] if line.ion else []
    words += [] if line.ammo is None else [f"stock {line.ammo}"]
    words += [f"(x{float(factor):g} vs {kind})" for kind, factor in line.versus.items()]
    words += ["shielded"] if line.shielded else []
    words += [f"“{line.name.replace(';', ',')}”"] if line.name else []
    return " ".join(words)
