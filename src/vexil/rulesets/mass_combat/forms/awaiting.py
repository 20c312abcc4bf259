"""Whose move it is: the orders that the battle waits for from a seat."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import REFEREE

from ..rules.morale import may_rally
from ..rules.pairing import picker
from ..rules.playing import needs, waits_for_characters
from ..state import BattleScene

# An order's name, and the fields that say whom it is about.
AwaitedOrder = tuple[str, dict[str, str]]


def awaits(scene: BattleScene) -> Iterator[str]:
    return (do for do, _about in awaited_orders(scene))


def awaited_orders(scene: BattleScene) -> Iterator[AwaitedOrder]:
    battle = scene.state
    if battle.status == "night" and scene.by_referee:
        yield "next_day", {}
    if battle.status != "fighting" or scene.seat is None:
        return
    if scene.by_referee and not waits_for_characters(battle):
        yield "play_hour", {}
    if battle.hour.phase == "rallies":
        for unit in may_rally(battle, scene.options):
            if scene.seat == battle.player_of(unit):
                yield "rally", {"unit": unit.name}
        return
    due = picker(battle)
    if due and scene.seat == battle.player_of(due):
        yield "engage", {"unit": due.name}
    paired = battle.hour.phase == "lines" and due is None
    for character in battle.present():
        for need in needs(battle, character):
            giver = character.player if need in ("attitude", "action") else None
            if scene.seat == (giver or REFEREE) and (paired or need == "attitude"):
                yield "act" if need == "action" else need, {"character": character.name}
