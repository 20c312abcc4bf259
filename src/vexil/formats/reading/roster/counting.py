"""What a selection costs, whether it is a unit, and how many models it has.

A selection is any entry of an army builder's list: a unit, a model (one miniature), a weapon or a setting. A
profile is a row of statistics. In Epic, a stand is a base of miniatures that counts as one model.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from vexil.kernel import ListedProfile, _
from vexil.kernel.inputs.importing import plain
from vexil.kernel.inputs.model import LARGEST

from ..documents import FileMistake
from .names import is_pair, names_its_models, shares_a_word
from .tree import Node

# Whole names: "Cabal Points" are not the army's points.
_POINTS = ("pts", "pt", "pts.", "points", "point", "point(s)", "punti")
_MODEL_PROFILE_KINDS = ("unit", "model", "hero", "warrior", "vehicle", "walker", "war engine")
_SETTINGS = {
    "configuration",
    "configurazione",
    "stratagems",
    "allegiance",
    "game options",
    "game type",
    "battle size",
}
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,20}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?")
_TIMES = re.compile(r"([0-9]{1,4}) ?[x×] ", re.IGNORECASE)
_COUNTED = re.compile(r"(?:^|(?:,|&|\+|and|et) )([0-9]{1,3}) (?!mm|cm|pdr|pound|inch|ton)(?=[^\W\d_])", re.I)
_PLURAL = re.compile(r"(?:[sizx]|men)\b", re.IGNORECASE)
_MOUNT = re.compile(
    r"^(?!.*\b(?:on|sur|su|a)\b).*(?:horse|steed|\bmount|\bpony|cheva(?:l|ux)|monture|cavall[oi])s?$"
)
_COMMAND = {
    *("champion", "standard bearer", "musician", "porte etendard", "musicien"),
    *("campione", "alfiere", "musico"),
}
_SMALLEST_REGIMENT = 5
_SIZE_OPTION = re.compile(r"([0-9]{1,4}) models?", re.IGNORECASE)


def _number(node: Node, key: str, owner: Node) -> Decimal:
    # A builder on a French or Italian computer may write a decimal comma.
    text = re.sub(r",(?=[0-9]{1,2}$)", ".", node.text(key))
    if not _NUMBER.fullmatch(text) or abs(Decimal(text)) > LARGEST:
        cause = _("{name}: a number is wanted, not “{value}”.", name=owner.text("name"), value=text[:40])
        raise FileMistake(cause)
    return Decimal(text)


def own_points(node: Node) -> Decimal | None:
    """A node's own cost, already multiplied by its number, and without the selections in it.

    BattleScribe 1.15 has it in an attribute.
    """
    for cost in node.each("costs"):
        if cost.text("name").casefold() in _POINTS and cost.text("value"):
            return _number(cost, "value", node)
    return _number(node, "points", node) if node.text("points") else None


def within(selection: Node) -> Iterator[Node]:
    """The selection, and all those nested in it."""
    waiting = [selection]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.each("selections"))


def points(selection: Node) -> Decimal:
    return sum(filter(None, map(own_points, within(selection))), Decimal())


def _type(selection: Node) -> str:
    return plain(selection.text("type"))


def is_unit(selection: Node, *, list_has_points: bool) -> bool:
    """Whether a top selection is a unit, rather than a setting of the list.

    Its own type says little: many real units are typed `upgrade`, and some settings `unit`.
    """
    if plain(selection.text("name").partition(":")[0]) in _SETTINGS and not points(selection):
        return False
    if any(
        _type(each) == "model" or own_points(each) or _has_model_profile(each) for each in within(selection)
    ):
        return True
    roles = {plain(each.text("name")) for each in selection.each("categories")}
    is_setting = roles & _SETTINGS or (list_has_points and not roles)
    return _type(selection) == "unit" and not is_setting


def _copies(selection: Node) -> int:
    number = _number(selection, "number", selection) if selection.text("number") else 1
    return max(int(number), 0) * (_count_in_name(selection) or 1)


def _count_in_name(selection: Node) -> int:
    """The number of models that the selection's name gives, or 0.

    `4x Basilisk`, `40 Bog Walkers`, `1 Sergeant and 9 Troopers`; but not `88 Flak` nor `25 pdr Guns`.
    """
    name = selection.text("name")
    if found := _TIMES.match(name):
        return int(found[1])
    if _COUNTED.match(name) and (_type(selection) == "model" or _PLURAL.search(name)):
        squad = re.split(r" (?:with|w/|avec|con) ", name, flags=re.IGNORECASE)[0]
        return sum(map(int, _COUNTED.findall(squad)))
    return 2 * is_pair(name) if not any(map(_is_model, selection.each("selections"))) else 0


def _kind(profile: Node) -> str:
    return plain(profile.text("typename") or profile.text("profiletypename"))


def _characteristics(profile: Node) -> dict[str, str]:
    """A profile's characteristics, by name. Before version 2.02, their text is in an attribute."""
    found = profile.each("characteristics")
    return {plain(each.text("name")): each.text("$text") or each.text("value") for each in found}


def _is_character(profile: Node) -> bool:
    """Whether this is the profile of an Epic character, which joins a stand and is not a model itself."""
    kind = plain(_characteristics(profile).get("type", "")).partition(" ")[0]
    return kind in ("character", "ch", "personnage", "personaggio")


def _model_profiles(selection: Node) -> list[Node]:
    return [profile for profile in selection.each("profiles") if _kind(profile) in _MODEL_PROFILE_KINDS]


def _has_model_profile(selection: Node) -> bool:
    return bool(_model_profiles(selection))


def _is_model(selection: Node) -> bool:
    return _type(selection) in ("model", "unit") or _has_model_profile(selection)


@dataclass(frozen=True)
class _Group:
    """Models that are all alike."""

    selection: Node
    count: int
    profile: Node | None


def models(unit: Node) -> int:
    """A best guess at the unit's number of models.

    The builders' data types some models as upgrades, and some squads as models.
    """
    return max(sum(group.count for group in _all_groups(unit)), 1)


def profiles(unit: Node) -> list[ListedProfile]:
    counts: Counter[int] = Counter()
    for group in _all_groups(unit):
        counts[id(group.profile)] += group.count
    return [
        ListedProfile(
            profile.text("name"),
            profile.text("typename") or profile.text("profiletypename"),
            counts[id(profile)],
            _characteristics(profile),
        )
        for selection in within(unit)
        for profile in _model_profiles(selection)
    ]


def _all_groups(unit: Node) -> list[_Group]:
    sizes = (_SIZE_OPTION.fullmatch(each.text("name")) for each in unit.each("selections"))
    if size := next((int(found[1]) for found in sizes if found), 0):
        return [_Group(unit, size, _own_profile(unit))]
    groups = _groups(unit, unit.text("name"), in_squad=False) or [_Group(unit, _copies(unit), None)]
    if any(
        "troop type" in _characteristics(profile)
        for each in within(unit)
        for profile in _model_profiles(each)
    ):
        # In The Old World, an upgrade with a profile is a champion or a mount, whatever it is called.
        groups = [group for group in groups if _type(group.selection) == "model"] or groups
    if is_pair(unit.text("name")) and [group.count for group in groups] == [1]:
        return [replace(groups[0], count=2)]
    return groups


def _own_profile(selection: Node) -> Node | None:
    return next((profile for profile in _model_profiles(selection) if not _is_character(profile)), None)


def _groups(selection: Node, unit: str, *, in_squad: bool) -> list[_Group]:
    kind, paid, profile = _type(selection), bool(own_points(selection)), _own_profile(selection)
    # A squad that costs nothing itself, yet holds its troopers' profile, is paid for by the model.
    is_squad = kind != "model" and not paid and not in_squad and profile is not None
    held = [
        group for each in selection.each("selections") for group in _groups(each, unit, in_squad=is_squad)
    ]
    own = _Group(selection, _copies(selection), profile)
    if kind == "model" and profile and not _names_a_squad(selection, held):
        held = [group for group in held if not _is_ridden_by(group, own)]
    if held := _counted_groups(held):
        # A commander counts beside their drones, and a stand beside its transport; a squad does not count
        # beside its troopers.
        if profile and (
            (kind != "unit" and paid and not _names_a_squad(selection, held)) or _is_stand(own, held)
        ):
            return [own, *held]
        return [replace(group, profile=group.profile or profile) for group in held]
    if _has_model_profile(selection) and not profile:
        return []
    carries_wargear = in_squad and paid and selection.each("selections")
    name = selection.text("name")
    is_named_so = _count_in_name(selection) and names_its_models(re.sub(r"^[0-9]+ ?[x×]? ", "", name), unit)
    return [own] if own.count and (_is_model(selection) or carries_wargear or is_named_so) else []


def _names_a_squad(selection: Node, held: list[_Group]) -> bool:
    """Whether the selection is only a name for the models in it, as `Bog Walkers` for `40 Bog Walkers`."""
    name = selection.text("name")
    return any(
        _count_in_name(group.selection) and shares_a_word(group.selection.text("name"), name)
        for group in held
    )


def _is_stand(own: _Group, held: list[_Group]) -> bool:
    """Whether it has an Epic profile that none of the models in it has."""
    assert own.profile
    name = own.profile.text("name")
    return {"type", "unit notes"} & _characteristics(own.profile).keys() != set() and all(
        group.profile and group.profile.text("name") != name for group in held
    )


def _is_epic(group: _Group) -> bool:
    """Whether the group has an Epic profile.

    Its models are then stands, never mounts or promoted troopers.
    """
    return group.profile is not None and "type" in _characteristics(group.profile)


def _is_mount(group: _Group) -> bool:
    """Whether the group is mounts or crew, which share another model's base and so are not counted."""
    selection = group.selection
    if {_type(selection), plain(selection.text("subtype"))} & {"mount", "crew"}:
        return True
    roles = [
        *map(_kind, selection.each("profiles")),
        *(each.text("name") for each in selection.each("categories")),
    ]
    return not _is_epic(group) and any(
        _MOUNT.search(plain(name)) for name in (selection.text("name"), *roles)
    )


def _is_ridden_by(group: _Group, rider: _Group) -> bool:
    comes_with_each = group.count == rider.count and not points(group.selection)
    return _is_mount(group) or (comes_with_each and not _is_epic(group))


def _counted_groups(held: list[_Group]) -> list[_Group]:
    """The groups that count as models.

    Mounts do not, nor do a champion, standard bearer and musician, who are upgrades of models already
    counted.
    """
    largest = max((group.count for group in held), default=0)

    def is_promoted(group: _Group) -> bool:
        if "command" in map(_kind, group.selection.each("profiles")):
            return True
        is_command = plain(group.selection.text("name")) in _COMMAND and not _is_epic(group)
        return is_command and (largest >= _SMALLEST_REGIMENT or _type(group.selection) == "upgrade")

    ranks = [group for group in held if not is_promoted(group) and not _is_mount(group)]
    return ranks or [group for group in held if not is_promoted(group)]
