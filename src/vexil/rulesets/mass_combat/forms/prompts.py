"""The orders open to each seat. The game master has them all, since he runs the table."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vexil.kernel import REFEREE, Choice, Phrase, Pick, Prompt, Record, Text, _, record

from ..rules.characters import allowed_actions, allowed_events
from ..rules.fighting import TACTICS
from ..rules.morale import least_rallying_face, may_rally
from ..rules.pairing import free_units, picker
from ..rules.playing import is_held, needs, waiting_for
from ..setup.feats import FEATS
from ..setup.models import signed
from ..setup.options import BattleOptions
from ..setup.tables import HOUSE_TABLES
from ..state import Army, Battle, BattleScene, Character, Unit
from ..wording import ATTITUDE_HINTS, ATTITUDES, CONDITIONS, OUTCOMES, TACTICS_RESULTS, task


def prompts(scene: BattleScene) -> Iterator[Prompt]:
    battle, seat = scene.state, scene.seat
    if battle.status == "ended" or seat is None:
        return
    due = picker(battle)
    if seat == REFEREE:
        yield from _referee(scene, due)
        yield from _tables(scene.options)
    if battle.status == "fighting" and battle.hour.phase != "rallies":
        paired = battle.hour.phase == "lines" and due is None
        for character in battle.present():
            if seat in (REFEREE, character.player):
                yield from _this_hour(battle, _character(battle, character, seat, paired))
            if seat == REFEREE:
                yield from _this_hour(battle, _over_character(battle, character, paired))
    for army in battle.armies.values():
        if seat in (REFEREE, army.player):
            yield from _this_hour(battle, _general(scene, army, due))


def _this_hour(battle: Battle, prompts: Iterator[Prompt]) -> Iterator[Prompt]:
    """So that what was ticked and not sent in one hour is not carried into the next."""
    return (replace(prompt, occasion=f"{battle.day} {battle.turn}") for prompt in prompts)


def _referee(scene: BattleScene, due: Unit | None) -> Iterator[Prompt]:
    battle = scene.state
    if battle.status == "night":
        yield Prompt("next_day", _("Start day {day}", day=battle.day + 1), awaited=True)
        return
    phase = battle.hour.phase
    if not is_held(battle):
        label = _("Play the hour") if phase == "opening" else _("Play on this hour")
        yield Prompt("play_hour", label, awaited=True)
        yield Prompt("play_day", _("Play on to nightfall"))
    if battle.present() and phase != "rallies":
        note = _("No event is drawn, and what is still open lapses.")
        yield Prompt("play_hour", _("Play the hour without the characters"), {"wait": False}, help=note)
        yield Prompt(
            "play_day", _("Play to nightfall without the characters"), {"wait": False}, help=note, grave=True
        )
    if phase == "opening":
        yield Prompt("initiative", _("Roll initiative, and pair by hand"))
    elif phase == "rallies":
        yield Prompt(
            "end_turn",
            _("End the hour with no more rallies") if may_rally(battle, scene.options) else _("End the hour"),
        )
    elif due:
        yield Prompt("auto_engage", _("Make the remaining picks"))
    else:
        if any(unit.standing for unit in free_units(battle)):
            yield Prompt("auto_engage", _("Send the reserves in support"))
        waiting = waiting_for(battle)
        hint = _("This does not wait for {things}.", things=waiting) if waiting else None
        yield Prompt("fight", _("Fight, and rally by hand"), help=hint)


def _tables(options: BattleOptions) -> Iterator[Prompt]:
    """The kernel's order, narrowed to the three tables."""
    asks = [ask for ask in record("options", "", BattleOptions).asks if ask.name in HOUSE_TABLES]
    tables = Record(
        "options", _("Tables"), asks, default=options.model_dump(mode="json", include=set(HOUSE_TABLES))
    )
    yield Prompt("set_options", _("Use these tables"), {"options": {}}, [tables], loose=True)
    for name, house in HOUSE_TABLES.items():
        if name not in options.house_tables:
            ours = house and house.model_dump(mode="json")
            yield Prompt(
                "set_options", _("Go back to Vexil's default table"), {"options": {name: ours}}, grave=True
            )


def _units(name: str, label: Phrase, units: list[Unit]) -> Choice:
    picks = [
        Pick(
            unit.name, unit.name, _("power {power}, {state}", power=unit.power, state=CONDITIONS[unit.state])
        )
        for unit in units
    ]
    return Choice(name, label, picks)


def _general(scene: BattleScene, army: Army, due: Unit | None) -> Iterator[Prompt]:
    battle, own = scene.state, scene.seat == army.player
    if due and due.army == army.name:
        targets = _units("target", _("Enemy"), free_units(battle, battle.other(army.name)))
        label = _("Pick an enemy for {unit}", unit=due.name)
        yield Prompt("engage", label, {"unit": due.name}, [targets], verb=_("Engage"), awaited=own)
    if battle.hour.phase == "lines" and due is None:
        spare = [unit for unit in free_units(battle, army.name) if unit.standing]
        engaged = [unit for unit in battle.on_field(army.name) if unit.name in battle.hour.opponents]
        # Standing units are left over in one army at most, so there is never a second such prompt.
        if spare and engaged:
            asks = [_units("unit", _("Spare unit"), spare), _units("ally", _("Friend to support"), engaged)]
            yield Prompt("support", _("Send a unit in support"), asks=asks, verb=_("Support"))
    for unit in may_rally(battle, scene.options) if battle.hour.phase == "rallies" else ():
        if unit.army == army.name:
            face, die = least_rallying_face(unit, scene.options), scene.options.rally_table.die
            note = _("It takes {need} or more on a d{die}.", need=face, die=die)
            yield Prompt(
                "rally", _("Rally {unit}", unit=unit.name), {"unit": unit.name}, help=note, awaited=own
            )
    yield Prompt("concede", _("Concede for {army}", army=army.name), {"army": army.name}, grave=True)


def _feat(name: str) -> Pick:
    feat = FEATS[name]
    hint = _("{task} {stake}", task=task(name), stake=feat.stake) if feat.stake else task(name)
    return Pick(name, feat.label, hint)


def _character(battle: Battle, character: Character, seat: str, paired: bool) -> Iterator[Prompt]:
    name, part = character.name, character.part
    fixed, own = {"character": name}, seat == (character.player or REFEREE)
    if not part.trials:
        picks = [Pick(attitude, label, ATTITUDE_HINTS[attitude]) for attitude, label in ATTITUDES.items()]
        asks = [Choice("attitude", _("Attitude"), picks, default=part.attitude)]
        label = _("Choose the attitude of {character}", character=name)
        yield Prompt("attitude", label, fixed, asks, verb=_("Choose"), awaited=own and part.attitude is None)
    if not paired or part.attitude is None:
        return
    undecided = "action" in needs(battle, character)
    if not part.acted or seat == REFEREE:
        actions = Choice(
            "action", _("Action"), [_feat(action) for action in allowed_actions(battle, character)]
        )
        if part.acted:
            label = _("Give {character} another action", character=name)
        else:
            label = _("Choose the action of {character}", character=name)
        yield Prompt("act", label, fixed, [actions], verb=_("Act"), awaited=own and undecided)
    if undecided:
        yield Prompt("stand_by", _("No action for {character}", character=name), fixed)


def _over_character(battle: Battle, character: Character, paired: bool) -> Iterator[Prompt]:
    """What only the game master enters for a character."""
    name, part = character.name, character.part
    fixed, lacking = {"character": name}, needs(battle, character) if paired else []
    for place in reversed(part.open_places):
        trial = part.trials[place]
        which = fixed if place == part.open_places[-1] else fixed | {"trial": place}
        feat = FEATS.get(trial.feat or "")
        label = _(
            "How did it go for {character}: {feat}?", character=name, feat=feat.label if feat else trial.text
        )
        asks = [Choice("outcome", _("Outcome"), [Pick(*each) for each in OUTCOMES.items()])]
        stake = feat.stake if feat else None
        yield Prompt("outcome", label, which, asks, help=stake, verb=_("Enter"), awaited="outcome" in lacking)
    if battle.leads(character):
        picks = [Pick(result, TACTICS_RESULTS[result], signed(bonus)) for result, bonus in TACTICS.items()]
        asks = [Choice("result", _("Result"), picks, default=part.tactics)]
        label = _("Tactics roll of {character}", character=name)
        yield Prompt("tactics", label, fixed, asks, verb=_("Enter"), awaited="tactics" in lacking)
    if paired and part.attitude:
        events = [_feat(event) for event in allowed_events(battle, character)]
        asks = [Choice("event", _("Event"), events, _("Draw one"), required=False)]
        yield Prompt("event", _("An event for {character}", character=name), fixed, asks)
        text = Text("text", _("What happens"), long=True)
        yield Prompt(
            "event", _("Your own event for {character}", character=name), fixed | {"event": None}, [text]
        )
