"""The orders that a seat might give. The kernel drops those that the order's own `check_legal` refuses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vexil.kernel import Choice, Phrase, Pick, Prompt, Record, Text, _, record

from ..rules.characters import Act, GiveEvent
from ..rules.fighting import TACTICS
from ..rules.morale import Rally, least_rallying_face, may_rally
from ..rules.pairing import Engage, Support, free_units, picker
from ..rules.playing import waiting_for
from ..setup.feats import ACTIONS, EVENTS, FEATS
from ..setup.models import signed
from ..setup.options import BattleOptions
from ..setup.tables import HOUSE_TABLES
from ..state import Army, BattleScene, Character, Unit
from ..wording import ATTITUDE_HINTS, ATTITUDES, CONDITIONS, OUTCOMES, TACTICS_RESULTS, task
from .awaiting import awaited_orders


def prompts(scene: BattleScene) -> Iterator[Prompt]:
    awaited = list(awaited_orders(scene))
    for prompt in _candidates(scene):
        about = {name: value for name, value in prompt.fixed.items() if name != "trial"}
        yield replace(prompt, awaited=True) if (prompt.do, about) in awaited else prompt


def _candidates(scene: BattleScene) -> Iterator[Prompt]:
    battle = scene.state
    if scene.by_referee:
        yield from _referee_prompts(scene)
        yield from _table_prompts(scene.options)
    hourly = [
        *(prompt for character in battle.present() for prompt in _character_prompts(scene, character)),
        *(prompt for army in battle.armies.values() for prompt in _army_prompts(scene, army)),
    ]
    # So that what was ticked and not sent in one hour is not carried into the next.
    yield from (replace(prompt, occasion=f"{battle.day} {battle.turn}") for prompt in hourly)


def _referee_prompts(scene: BattleScene) -> Iterator[Prompt]:
    battle = scene.state
    phase = battle.hour.phase
    yield Prompt("next_day", _("Start day {day}", day=battle.day + 1))
    yield Prompt("play_hour", _("Play the hour") if phase == "opening" else _("Play on this hour"))
    yield Prompt("play_day", _("Play on to nightfall"))
    if battle.present():
        note = _("No event is drawn, and what is still open lapses.")
        # After the fight, the characters have no part left in this hour.
        if phase != "rallies":
            yield Prompt("play_hour", _("Play the hour without the characters"), {"wait": False}, help=note)
        yield Prompt(
            "play_day", _("Play to nightfall without the characters"), {"wait": False}, help=note, grave=True
        )
    whole = _("Plays day after day until an army breaks, without the characters.")
    yield Prompt("play_battle", _("Resolve the whole battle"), help=whole, grave=True)
    yield Prompt("initiative", _("Roll initiative, and pair by hand"))
    yield Prompt(
        "end_turn",
        _("End the hour with no more rallies") if may_rally(battle, scene.options) else _("End the hour"),
    )
    if picker(battle):
        yield Prompt("auto_engage", _("Make the remaining picks"))
    elif any(unit.standing for unit in free_units(battle)):
        yield Prompt("auto_engage", _("Send the reserves in support"))
    waiting = waiting_for(battle)
    hint = _("This does not wait for {things}.", things=waiting) if waiting else None
    yield Prompt("fight", _("Fight, and rally by hand"), help=hint)


def _table_prompts(options: BattleOptions) -> Iterator[Prompt]:
    """The kernel's `set_options` form, narrowed to the three tables, and a way back to each default table."""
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


def _unit_choice(name: str, label: Phrase, units: list[Unit]) -> Choice:
    picks = [
        Pick(
            unit.name, unit.name, _("power {power}, {state}", power=unit.power, state=CONDITIONS[unit.state])
        )
        for unit in units
    ]
    return Choice(name, label, picks)


def _army_prompts(scene: BattleScene, army: Army) -> Iterator[Prompt]:
    """The orders of an army's player."""
    battle = scene.state
    if (due := picker(battle)) and due.army == army.name:
        targets = free_units(battle, battle.other(army.name))
        # Each check goes through every unit, and any free enemy may be picked, so one stands for all.
        if targets and scene.allows(Engage, unit=due.name, target=targets[0].name):
            label = _("Pick an enemy for {unit}", unit=due.name)
            asks = [_unit_choice("target", _("Enemy"), targets)]
            yield Prompt("engage", label, {"unit": due.name}, asks, verb=_("Engage"))
    yield from _support(scene, army)
    for unit in battle.on_field(army.name):
        if scene.allows(Rally, unit=unit.name):
            face, die = least_rallying_face(unit, scene.options), scene.options.rally_table.die
            note = _("It takes {need} or more on a d{die}.", need=face, die=die)
            yield Prompt("rally", _("Rally {unit}", unit=unit.name), {"unit": unit.name}, help=note)
    yield Prompt("concede", _("Concede for {army}", army=army.name), {"army": army.name}, grave=True)


def _support(scene: BattleScene, army: Army) -> Iterator[Prompt]:
    """The form that sends a spare unit in support.

    Only one army can have spare units, so there is one at most.
    """
    battle = scene.state
    engaged = [unit for unit in battle.on_field(army.name) if unit.name in battle.hour.opponents]
    spare = [unit for unit in free_units(battle, army.name) if unit.standing]
    # Any spare unit may support any engaged friend, so one pair stands for all.
    if spare and engaged and scene.allows(Support, unit=spare[0].name, ally=engaged[0].name):
        asks = [
            _unit_choice("unit", _("Spare unit"), spare),
            _unit_choice("ally", _("Friend to support"), engaged),
        ]
        yield Prompt("support", _("Send a unit in support"), asks=asks, verb=_("Support"))


def _feat_pick(name: str) -> Pick:
    feat = FEATS[name]
    hint = _("{task} {stake}", task=task(name), stake=feat.stake) if feat.stake else task(name)
    return Pick(name, feat.label, hint)


def _character_prompts(scene: BattleScene, character: Character) -> Iterator[Prompt]:
    name, part = character.name, character.part
    fixed = {"character": name}
    picks = [Pick(attitude, label, ATTITUDE_HINTS[attitude]) for attitude, label in ATTITUDES.items()]
    asks = [Choice("attitude", _("Attitude"), picks, default=part.attitude)]
    label = _("Choose the attitude of {character}", character=name)
    yield Prompt("attitude", label, fixed, asks, verb=_("Choose"))
    if scene.allows(Act, character=name):
        actions = [
            _feat_pick(action) for action in ACTIONS if scene.allows(Act, character=name, action=action)
        ]
        if part.acted:
            label = _("Give {character} another action", character=name)
        else:
            label = _("Choose the action of {character}", character=name)
        yield Prompt("act", label, fixed, [Choice("action", _("Action"), actions)], verb=_("Act"))
    yield Prompt("stand_by", _("No action for {character}", character=name), fixed)
    yield from _game_master_entries(scene, character)


def _game_master_entries(scene: BattleScene, character: Character) -> Iterator[Prompt]:
    """The game master's forms for a character: outcomes, the Tactics roll and events."""
    name, part = character.name, character.part
    fixed = {"character": name}
    for place in reversed(part.open_places):
        trial = part.trials[place]
        which = fixed if place == part.open_places[-1] else fixed | {"trial": place}
        feat = FEATS.get(trial.feat or "")
        label = _(
            "How did it go for {character}: {feat}?", character=name, feat=feat.label if feat else trial.text
        )
        asks = [Choice("outcome", _("Outcome"), [Pick(*each) for each in OUTCOMES.items()])]
        stake = feat.stake if feat else None
        yield Prompt("outcome", label, which, asks, help=stake, verb=_("Enter"))
    picks = [Pick(result, TACTICS_RESULTS[result], signed(bonus)) for result, bonus in TACTICS.items()]
    asks = [Choice("result", _("Result"), picks, default=part.tactics)]
    yield Prompt("tactics", _("Tactics roll of {character}", character=name), fixed, asks, verb=_("Enter"))
    if scene.allows(GiveEvent, character=name):
        events = [
            _feat_pick(event) for event in EVENTS if scene.allows(GiveEvent, character=name, event=event)
        ]
        asks = [Choice("event", _("Event"), events, _("Draw one"), required=False)]
        yield Prompt("event", _("An event for {character}", character=name), fixed, asks)
        text = Text("text", _("What happens"), long=True)
        yield Prompt(
            "event", _("Your own event for {character}", character=name), fixed | {"event": None}, [text]
        )
