"""M11, M12: the characters' attitudes, events, actions and outcomes."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Count, Event, Name, Order, Phrase, Prose, Refusal, Roll, _, find

from ..events.characters import (
    AttitudeTaken,
    CharacterFled,
    LeaderLost,
    LossesSwayed,
    StoodBy,
    TacticsGiven,
    TrialBegan,
    TrialEnded,
)
from ..setup.feats import (
    ACTIONS,
    EVENTS,
    FACTORS,
    FEATS,
    ActionName,
    Attitude,
    EventName,
    Outcome,
    TacticsResult,
)
from ..state import Battle, BattleDesk, BattleScene, Character, Unit
from ..wording import ATTITUDES
from .day import require_phase
from .fighting import TACTICS
from .morale import morale_test
from .pairing import require_lines


def why_feat_is_barred(battle: Battle, character: Character, name: str) -> Phrase | None:
    """M11, M12: why this event or action is not open to a character who has an attitude, if it is not."""
    feat, attitude = FEATS[name], character.part.attitude
    assert attitude
    if not feat.allows(attitude):
        return _(
            "The attitude “{attitude}” does not allow “{feat}”.",
            attitude=ATTITUDES[attitude],
            feat=feat.label,
        )
    if feat.needs_enemy and battle.enemy_of(battle.units[character.unit]) is None:
        return _(
            "“{feat}” needs an enemy, and {unit} has none this hour.", feat=feat.label, unit=character.unit
        )
    if feat.only_first and character.part.acted:
        return _("“{feat}” sways the battle, so it can only be a character's first action.", feat=feat.label)
    return None


def allowed_events(battle: Battle, character: Character) -> list[EventName]:
    return [name for name in EVENTS if why_feat_is_barred(battle, character, name) is None]


class CharacterOrder(Order):
    character: Name

    def _find(self, scene: BattleScene) -> Character:
        return find(scene.state.characters, self.character, _("character"), "character")

    def _touch(self, desk: BattleDesk) -> Character:
        """The character, marked as what this order changes."""
        character = self._find(desk)
        desk.touch("character", character.name)
        return character


def _require_present(battle: Battle, character: Character) -> None:
    if not battle.is_present(character):
        text = _("{character} is off the field, and takes no orders.", character=character.name)
        raise Refusal("M11", text, "character")


def _require_ready(battle: Battle, character: Character) -> None:
    """M11: refuses an event or an action before the pairing is over, or with no attitude chosen."""
    require_lines(battle)
    _require_present(battle, character)
    if character.part.attitude is None:
        raise Refusal(
            "M11", _("{character} must first choose an attitude.", character=character.name), "character"
        )


class TakeAttitude(CharacterOrder):
    do = "attitude"
    rule = "M11"
    summary = _("A character chooses how to face this hour.")
    attitude: Attitude

    def check_legal(self, scene: BattleScene) -> None:
        character = self._find(scene)
        scene.require(character.player)
        require_phase(scene.state, "opening", "lines")
        _require_present(scene.state, character)
        if character.part.trials:
            text = _(
                "An event or an action has fixed the attitude of {character} for this hour.",
                character=character.name,
            )
            raise Refusal("M11", text, "attitude")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        character = self._touch(desk)
        yield AttitudeTaken(character=character.name, attitude=self.attitude)


class Tactics(CharacterOrder):
    do = "tactics"
    rule = "M7"
    summary = _("The referee enters the Tactics roll of a character who leads a unit.")
    result: TacticsResult

    def check_legal(self, scene: BattleScene) -> None:
        scene.require()
        character = self._find(scene)
        require_phase(scene.state, "opening", "lines")
        _require_present(scene.state, character)
        if not scene.state.leads(character):
            raise Refusal("M7", _("{character} does not lead a unit.", character=character.name), "character")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        character = self._touch(desk)
        yield TacticsGiven(
            character=character.name, unit=character.unit, result=self.result, bonus=TACTICS[self.result]
        )


class GiveEvent(CharacterOrder):
    do = "event"
    rule = "M11"
    summary = _("The referee picks an event for a character, draws one, or writes their own.")
    rolls = True
    event: EventName | None = None
    text: Prose | None = None
    outcome: Outcome | None = None

    def check_legal(self, scene: BattleScene) -> None:
        scene.require()
        character = self._find(scene)
        _require_ready(scene.state, character)
        if self.event and self.text:
            raise Refusal("M11", _("Give a listed event or your own text, not both."), "text")
        if self.event and (bar := why_feat_is_barred(scene.state, character, self.event)):
            raise Refusal("M11", bar, "event")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        character = self._touch(desk)
        if self.event:
            yield _begin(desk, character, self.event)
        elif self.text:
            desk.rely_on("lines")
            yield TrialBegan(character=character.name, feat=None, text=self.text)
        else:
            yield draw_event(desk, character)
        if self.outcome:
            yield from _apply_outcome(desk, character, self.outcome)


def draw_event(desk: BattleDesk, character: Character) -> Event:
    """M11: draws an event, on a die with one face for each that could befall the character."""
    events = allowed_events(desk.state, character)
    draw = desk.roll(_("the event of {character}", character=character.name), sides=len(events))
    return _begin(desk, character, events[draw.total - 1], draw)


class Act(CharacterOrder):
    do = "act"
    rule = "M12"
    summary = _("A character takes an action that their attitude allows.")
    rolls = True
    action: ActionName
    outcome: Outcome | None = None

    def check_legal(self, scene: BattleScene) -> None:
        character = self._find(scene)
        scene.require(None if self.outcome else character.player)
        _require_ready(scene.state, character)
        if character.part.acted and not scene.by_referee:
            raise Refusal(
                "M12", _("A character takes one action an hour. Only the referee may give more."), "action"
            )
        if bar := why_feat_is_barred(scene.state, character, self.action):
            raise Refusal("M12", bar, "action")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        character = self._touch(desk)
        yield _begin(desk, character, self.action)
        if self.outcome:
            yield from _apply_outcome(desk, character, self.outcome)


class StandBy(CharacterOrder):
    do = "stand_by"
    rule = "M12"
    summary = _("A character takes no action, so that the hour need not wait for one.")

    def check_legal(self, scene: BattleScene) -> None:
        character = self._find(scene)
        scene.require(character.player)
        _require_ready(scene.state, character)
        if character.part.acted or character.part.stands_by:
            raise Refusal(
                "M12", _("{character} has already decided for this hour.", character=character.name)
            )

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        character = self._touch(desk)
        desk.rely_on("lines")
        yield StoodBy(character=character.name)


def _begin(desk: BattleDesk, character: Character, name: str, draw: Roll | None = None) -> Event:
    feat = FEATS[name]
    desk.touch("character", character.name)
    desk.rely_on("lines")
    enemy = desk.state.enemy_of(desk.state.units[character.unit])
    label = _("“{feat}”, for {character}", feat=feat.label, character=character.name)
    roll = desk.roll(label, sides=feat.die) if feat.die else None
    return TrialBegan(
        character=character.name,
        feat=name,
        is_action=name in ACTIONS,
        enemy=enemy.name if enemy else None,
        draw=draw,
        roll=roll,
        count=roll.total + feat.plus if roll else None,
    )


class EnterOutcome(CharacterOrder):
    do = "outcome"
    rule = "M11"
    summary = _("The referee enters how a character's open event or action went: the latest, by default.")
    rolls = True
    outcome: Outcome
    # Its place among the character's events and actions of this hour, from 0.
    trial: Count | None = None

    def check_legal(self, scene: BattleScene) -> None:
        scene.require()
        character = self._find(scene)
        require_phase(scene.state, "lines")
        _require_present(scene.state, character)
        if not character.part.open_places:
            raise Refusal(
                "M11", _("{character} has no open event or action.", character=character.name), "character"
            )
        if self.trial is not None and self.trial not in character.part.open_places:
            raise Refusal("M11", _("That event or action is not open."), "trial")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        character = self._touch(desk)
        yield from _apply_outcome(desk, character, self.outcome, self.trial)


def _apply_outcome(
    desk: BattleDesk, character: Character, outcome: Outcome, place: int | None = None
) -> Iterator[Event]:
    """M11, M12: applies an outcome to the latest open event or action, or to the one at `place`."""
    battle, trials = desk.state, character.part.trials
    place = character.part.open_places[-1] if place is None else place
    feat, own, enemy = (
        trials[place].feat,
        battle.units[character.unit],
        battle.units.get(trials[place].enemy or ""),
    )
    yield TrialEnded(character=character.name, place=place, feat=feat, outcome=outcome)
    match feat, outcome:
        case "cut-off", "failure":
            yield from morale_test(desk, own, "cut-off")
        case "enemy-chief", "success" if enemy:
            yield from _lose_leader(desk, enemy)
            yield from morale_test(desk, enemy, "enemy-chief")
        case "seize-banner", "success" if enemy:
            yield from morale_test(desk, enemy, "seize-banner")
        case "flee", "success":
            yield CharacterFled(character=character.name)
            if battle.leads(character):
                yield from _lose_leader(desk, own)
        case "bold-attack", "success" if enemy:
            yield _multiply_losses(enemy, "bold-attack")
        case "defend", "success":
            yield _multiply_losses(own, "defend")
        case "encircle", "success" if enemy:
            yield _multiply_losses(enemy, "encircle", next_turn=True)


def _multiply_losses(unit: Unit, feat: str, *, next_turn: bool = False) -> Event:
    return LossesSwayed(unit=unit.name, feat=feat, factor=FACTORS[feat], next_turn=next_turn)


def _lose_leader(desk: BattleDesk, unit: Unit) -> Iterator[Event]:
    desk.touch("unit", unit.name)
    if unit.led_by:
        desk.touch("character", unit.led_by)
    if unit.leader:
        yield LeaderLost(unit=unit.name, leader=unit.leader.name)
