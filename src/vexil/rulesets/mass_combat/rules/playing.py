"""M3: an hour, a day or the whole battle as one order that stops wherever a character is needed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from vexil.kernel import Event, Order, Phrase, Refusal, _

from ..events.lifecycle import HoursPlayed
from ..state import Battle, BattleDesk, BattleScene, Character
from .characters import draw_event
from .day import dawn, end_turn, require_phase, roll_initiative
from .fighting import fight
from .morale import may_rally, rally
from .pairing import auto_engage, picker

Need = Literal["attitude", "action", "outcome", "tactics"]
# With a printed table that kills nobody, a battle would never end.
_MOST_DAYS = 10


def needs(battle: Battle, character: Character) -> list[Need]:
    """What this hour's fight still lacks from a character, once the pairs are formed."""
    part, unit = character.part, battle.units[character.unit]
    lacking: dict[Need, bool] = {
        "attitude": part.attitude is None,
        "action": part.attitude is not None and not (part.acted or part.stands_by),
        # A killed mount is the one event with nothing to try.
        "outcome": any(trial.outcome is None and trial.feat != "mount-killed" for trial in part.trials),
        "tactics": battle.leads(character)
        and part.tactics is None
        and unit.standing
        and unit.name in battle.hour.opponents,
    }
    return [need for need, lacks in lacking.items() if lacks]


def waiting_for(battle: Battle) -> list[Phrase]:
    return [
        {
            "attitude": _("the attitude of {character}", character=character.name),
            "action": _("the action of {character}", character=character.name),
            "outcome": _("an outcome for {character}", character=character.name),
            "tactics": _("the Tactics of {character}", character=character.name),
        }[need]
        for character in battle.present()
        for need in needs(battle, character)
    ]


def _due_an_event(battle: Battle) -> list[Character]:
    """The characters who have an attitude, and no event yet this hour."""
    return [each for each in battle.present() if each.part.attitude and not each.part.befallen]


def waits_for_characters(battle: Battle) -> bool:
    """Whether nothing more can be played until a character's decision or outcome comes."""
    lines_formed = battle.hour.phase == "lines" and picker(battle) is None
    return lines_formed and not _due_an_event(battle) and bool(waiting_for(battle))


class Play(Order):
    rule = "M3"
    rolls = True
    # False leaves the characters out: no event is drawn, and what is open lapses.
    wait: bool = True

    def check_legal(self, scene: BattleScene) -> None:
        scene.require()
        require_phase(scene.state, "opening", "lines", "rallies")
        if self.wait and waits_for_characters(scene.state):
            raise Refusal("M11", _("The hour waits for {things}.", things=waiting_for(scene.state)))

    def _hour(self, desk: BattleDesk, *, alone: bool) -> Iterator[Event]:
        """Plays the rest of the hour, or up to where a character is needed.

        If the units were paired by hand, spare ones stay as they were left.
        """
        battle = desk.state
        if battle.hour.phase == "opening":
            yield roll_initiative(desk)
        if picker(battle):
            yield from auto_engage(desk)
        if battle.hour.phase == "lines":
            drawn = _due_an_event(battle) if self.wait else []
            yield from (draw_event(desk, character) for character in drawn)
            if drawn or (self.wait and waiting_for(battle)):
                return
            yield from fight(desk)
        yield from (rally(desk, unit) for unit in may_rally(battle, desk.options))
        yield from end_turn(desk, alone=alone)


class PlayHour(Play):
    do = "play_hour"
    summary = _("The referee plays the rest of the hour, up to the first thing that a character must settle.")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        yield from self._hour(desk, alone=True)


class PlayDay(Play):
    do = "play_day"
    summary = _(
        "The referee plays on to nightfall, the end, or the first thing that a character must settle."
    )

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        return self._day(desk)

    def _day(self, desk: BattleDesk) -> Iterator[Event]:
        battle = desk.state
        first, counted = battle.turn, len(battle.headcounts)
        while True:
            yield from self._hour(desk, alone=False)
            if battle.status != "fighting" or battle.hour.phase != "opening":
                break
        if played := len(battle.headcounts) - counted:
            yield HoursPlayed(day=battle.day, first=first, last=first + played - 1)


class PlayBattle(PlayDay):
    do = "play_battle"
    summary = _("The referee plays day after day to the end, without the characters.")
    wait: Literal[False] = False

    def check_legal(self, scene: BattleScene) -> None:
        scene.require()

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        for _day in range(_MOST_DAYS):
            if desk.state.status == "night":
                yield dawn(desk)
            if desk.state.status == "fighting":
                yield from self._day(desk)
