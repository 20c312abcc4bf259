"""Updates a city's references when its editor renames or removes an effect, faction, tag or sector."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from vexil.kernel import Phrase, Wording, _, spelling
from vexil.tabletop.editor.renaming import check_no_new_twin, renames, still_used

from ..setup.city import STOCK_MECHANICS, CityRules
from ..setup.factions import FACTION_NAMES, FACTIONS
from ..wording import STOCK_EFFECTS, effect_name, effect_text, side_name

# A city as its file has it.
_File = dict[str, Any]
# The special rules that hang on one sector.
_PARTS = {"gate": _("Final assault"), "blast": _("Arsenal"), "morale": _("Morale")}


@dataclass(frozen=True)
class _Use:
    """A name at `holder[key]`. If what it names is removed, `owner[place]` goes."""

    user: Wording
    holder: Any
    key: str | int
    owner: Any
    place: str | int

    @property
    def name(self) -> str:
        return str(self.holder[self.key])


def _in_list(user: Wording, names: list[str]) -> Iterator[_Use]:
    return (_Use(user, names, place, names, place) for place in range(len(names)))


def _in_rows(user: Wording, rows: list[_File], key: str) -> Iterator[_Use]:
    return (_Use(user, row, key, rows, place) for place, row in enumerate(rows) if row.get(key))


def _in_part(city: _File, part: str, *keys: str) -> Iterator[_Use]:
    return (_Use(_PARTS[part], city[part], key, city, part) for key in keys if key in city.get(part, ()))


def _title(sector: Mapping[str, Any]) -> str:
    return str(sector.get("name") or sector["id"])


def _effect_uses(city: _File) -> Iterator[_Use]:
    yield from _in_list(_("Effects for all colonists"), city.get("garrison", []))
    yield from _in_part(city, "morale", "effect")
    for sector in city["sectors"]:
        yield from _in_rows(_title(sector), sector.get("grants", []), "effect")
        yield from _in_list(_title(sector), sector.get("conditions", []))
        yield from _in_list(_title(sector), sector.get("garrison", []))


def _faction_uses(city: _File) -> Iterator[_Use]:
    for sector in city["sectors"]:
        yield from _in_list(_title(sector), sector.get("start_of", []))


def _audience_uses(city: _File, key: str) -> Iterator[_Use]:
    yield from (
        _in_part(city, "gate", "side") if key == "side" else _in_part(city, "morale", "falls_to", "shakes")
    )
    for sector in city["sectors"]:
        yield from _in_rows(_title(sector), sector.get("worth", []), key)
        yield from _in_rows(_title(sector), sector.get("grants", []), key)


def define_effects(city: _File) -> None:
    """Lists each effect that the city names.

    One that is neither listed nor stock is free text, shown as typed.
    """
    for use in _effect_uses(city):
        effects = city.setdefault("effects", {})
        use.holder[use.key] = spelling(use.name, [*effects, *STOCK_EFFECTS]) or use.name
        effects.setdefault(use.name, {})
    for id, effect in city.get("effects", {}).items():
        if effect.keys() <= {"name"}:
            # Written out, a stock die shows in the form, and stays when the effect is reworded.
            effect |= deepcopy(STOCK_MECHANICS.get(id, {}))


def rename_sector(city: _File, old: str, new: str | None) -> None:
    ids = [old, *(sector["id"] for sector in city["sectors"] if sector["id"] != new)]
    if blast := city.get("blast"):
        reaches = [new if spelling(each, ids) == old else each for each in blast["reaches"]]
        blast["reaches"] = list(filter(None, reaches))
    for part in _PARTS:
        if city.get(part) and spelling(city[part]["sector"], ids) == old:
            if new:
                city[part]["sector"] = new
            else:
                del city[part]


def follow(before: Mapping[str, Any], city: _File, say: Callable[[Phrase], str]) -> Iterator[Phrase]:
    if len(city["sectors"]) < len(before["sectors"]):
        yield from _lost_with_a_sector(before, city)
    yield from _follow_effects(before, city, say)
    yield from _follow_factions(before.get("factions", {}), city)
    # A map is kept without its defaults, or the next save would be a change, and a step to undo.
    for holder in (city, *city["sectors"]):
        for field in ("garrison", "conditions", "grants", "worth", "start_of"):
            if holder.get(field) == []:
                del holder[field]


def _lost_with_a_sector(before: Mapping[str, Any], city: _File) -> Iterator[Phrase]:
    ids = {sector["id"] for sector in city["sectors"]}
    gone = [_title(sector) for sector in before["sectors"] if sector["id"] not in ids]
    losses = {
        "gate": _("{sector} is the sector of the final assault: the gate goes with it.", sector=gone),
        "blast": _("{sector} is the arsenal: its blast goes with it.", sector=gone),
        "morale": _("The morale rule hangs on {sector}, and goes with it.", sector=gone),
    }
    yield from (loss for part, loss in losses.items() if part in before and part not in city)
    if "blast" in city and city["blast"] != before["blast"]:
        yield _("The arsenal's blast reaches {sector}, and will reach one sector fewer.", sector=gone)


def _follow_effects(before: Mapping[str, Any], city: _File, say: Callable[[Phrase], str]) -> Iterator[Phrase]:
    old, new = before.get("effects", {}), city.get("effects", {})
    check_no_new_twin(old, new, "effects")
    changes = renames(list(old), list(new))
    for id, successor in changes.items():
        if successor and id in STOCK_EFFECTS and successor not in STOCK_EFFECTS:
            # Its wording and its die came with its id.
            stock = CityRules.model_validate({"name": city["name"], "effects": {id: new[successor]}}).effect(
                id
            )
            text = effect_text(id, stock)
            new[successor] = stock.model_dump(mode="json", exclude_defaults=True)
            new[successor]["text"] = text if isinstance(text, str) else say(text)
    titles = {id: effect_name(id, effect.get("name")) for id, effect in old.items()}
    yield from _apply(changes, _effect_uses(city), [*old, *new], titles.__getitem__)


def _follow_factions(old: Mapping[str, _File], city: _File) -> Iterator[Phrase]:
    new = city.get("factions", {})
    check_no_new_twin(old, new, "factions")
    changes = renames(list(old), list(new))
    # Without the city's own version of a stock faction, the stock one is still there to be named.
    own = {id: successor for id, successor in changes.items() if successor or id not in FACTIONS}
    yield from _apply(own, _faction_uses(city), [*old, *new], lambda id: FACTION_NAMES.get(id, id))

    for key, title in (("tag", str), ("side", side_name)):
        stock = {id: faction.model_dump() for id, faction in FACTIONS.items()}
        was, left = (
            [name for faction in (stock | dict(each)).values() for name in _held(faction, key)]
            for each in (old, new)
        )
        vanished: dict[str, str | None] = {name: None for name in was if name not in left}
        for id, faction in old.items():
            if successor := new.get(changes.get(id, id)):
                retyped = renames(_held(faction, key), _held(successor, key))
                vanished |= {name: each for name, each in retyped.items() if each and name in vanished}
        yield from _apply(vanished, _audience_uses(city, key), [*was, *left], title)


def _held(faction: Mapping[str, Any], key: str) -> Sequence[str]:
    return [faction["side"]] if key == "side" else list(faction.get("tags", ()))


def _apply(
    changes: Mapping[str, str | None],
    uses: Iterable[_Use],
    known: Collection[str],
    title: Callable[[str], Wording],
) -> Iterator[Phrase]:
    """Gives each use its new name, or removes it where that is None, and says what used the removed."""
    users: dict[str, list[Wording]] = {}
    doomed = {}
    for use in list(uses) if changes else ():
        name = spelling(use.name, known) or use.name
        if successor := changes.get(name):
            use.holder[use.key] = successor
        elif name in changes:
            users.setdefault(name, []).append(use.user)
            doomed[id(use.owner), use.place] = use
    # Last first, so that the places of the others hold.
    for use in reversed(doomed.values()):
        del use.owner[use.place]
    return (still_used(title(name), each) for name, each in users.items())
