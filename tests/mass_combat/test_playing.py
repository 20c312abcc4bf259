"""An hour or a day in one order, and the chronicle at its end."""

from random import Random

import pytest

from tests.mass_combat.positions import MAUD, battle, flat, gm, hero, lined_up, of, put, unit
from tests.play import give, open_game, refused
from vexil.kernel.seeing.story import story
from vexil.rulesets.mass_combat import playtest


def faces(stored):
    dice = stored.read().dice
    return [face for roll in dice.rolls for face in roll.faces] if dice else []


@pytest.mark.parametrize("seed", range(10))
def test_a_day_in_one_order_is_the_same_day_step_by_step(seed):
    file = playtest.game(Random(seed))
    steps, at_once = (
        open_game("mass-combat", file["setup"], **file["options"] | {"hand_dice": True}) for _ in "ab"
    )
    dice = []
    while steps.view()["status"] == "fighting":
        for do in ("initiative", "auto_engage", "fight"):
            dice += faces(give(steps, "referee", do))
        for prompt in steps.prompts("referee"):
            if prompt.do == "rally":
                dice += faces(give(steps, "referee", "rally", **prompt.fixed))
        gm(steps, "end_turn")
    gm(at_once, "play_day", *dice, wait=False)
    assert at_once.view() == steps.view()


def test_an_hour_is_one_order_and_a_day_one_chapter():
    game = battle(loss_table=flat(1))
    give(game, "referee", "play_hour")
    assert (game.view()["turn"], of(game, "Spears")["men"]) == (2, 99)
    give(game, "referee", "play_day")
    assert (game.view()["status"], of(game, "Spears")["men"]) == ("night", 90)
    assert [str(passage.closes) for passage in story(game)[1:]] == ["Day 1, hour 1", "Day 1, hours 2 to 10"]


def test_an_hour_paired_by_hand_keeps_its_reserves():
    game = battle([unit("Spears", initiative=1), unit("Bows")])
    gm(game, "initiative", 5, 5)
    gm(game, "engage", unit="Spears", target="Outlaws")
    gm(game, "play_hour", 11, 1)
    assert of(game, "Outlaws")["men"] == 90


@pytest.mark.parametrize("do", ["play_hour", "play_day"])
def test_play_stops_for_each_decision_and_outcome(do):
    game = battle(characters=[hero(leads=True)], loss_table=flat(1))

    def waits():
        refusal = refused(game, "referee", do)
        assert not any(prompt.do == do and not prompt.fixed for prompt in game.prompts("referee"))
        return str(refusal).removeprefix("The hour waits for ")

    gm(game, do, 5, 5)
    assert waits() == "the attitude of Isolde, the Tactics of Isolde."
    give(game, "cid", "attitude", character="Isolde", attitude="heroic")
    gm(game, do, 4)
    assert waits() == "the action of Isolde, an outcome for Isolde, the Tactics of Isolde."
    gm(game, "outcome", character="Isolde", outcome="success")
    gm(game, "tactics", character="Isolde", result="failure")
    give(game, "cid", "act", character="Isolde", action="bold-attack")
    assert waits() == "an outcome for Isolde."
    gm(game, "outcome", character="Isolde", outcome="success")
    give(game, "referee", do)
    assert (game.view()["turn"], of(game, "Outlaws")["men"]) == (2, 98)
    assert game.view()["phase"] == ("opening" if do == "play_hour" else "lines")


def test_a_drawn_event_is_always_seen_before_the_fight_and_a_character_may_stand_by():
    game = lined_up(battle(characters=[hero()]))
    give(game, "cid", "attitude", character="Isolde", attitude="timid")
    give(game, "cid", "stand_by", character="Isolde")
    assert refused(game, "cid", "stand_by", character="Isolde").rule == "M12"
    gm(game, "play_hour", 3)
    assert game.view()["characters"]["Isolde"]["trials"][0]["feat"] == "mount-killed"
    gm(game, "play_hour", 1, 1)
    assert game.view()["turn"] == 2


def test_a_character_off_the_field_holds_nothing_up():
    game = put(
        battle([unit("Spears"), unit("Bows")], characters=[hero()], loss_table=flat(0)), "Spears", men=0
    )
    give(game, "referee", "play_day")
    assert game.view()["status"] == "night"


def chronicle(game):
    told = [str(block.text) for block in story(game)[-1].blocks if getattr(block, "rule", None) is None]
    return told[told.index("Chronicle") + 1 :]


def test_the_chronicle_of_a_victory():
    crown = [unit("Spears", 200, initiative=1)]
    rebels = [unit("Outlaws", 100, leader=MAUD), unit("Millers", 40)]
    game = battle(crown, rebels, [hero(), hero("Perrin"), hero("Wat")], loss_table=flat(40))
    gm(game, "initiative", 5, 5)
    gm(game, "engage", unit="Spears", target="Millers")
    gm(game, "attitude", character="Perrin", attitude="timid")
    gm(game, "act", character="Perrin", action="flee", outcome="success")
    gm(game, "play_hour", 1, 1, wait=False)
    gm(lined_up(game), "attitude", character="Isolde", attitude="heroic")
    gm(game, "act", 2, 100, character="Isolde", action="seize-banner", outcome="success")
    gm(game, "play_hour", 1, 1, wait=False)
    assert chronicle(game) == [
        "Crown took the field with 200 men in 1 unit, and Rebels with 140 men in 2 units. The "
        "first banner to go down "
        "was that of Millers, cut to pieces in hour 1. The worst came in hour 1, which cost the "
        "armies 80 men. No unit "
        "struck harder than Spears, with 80 men brought down.",
        "In hour 2, Isolde seized the banner of Outlaws. In hour 1, Perrin slipped away, and was "
        "not seen on the "
        "field again. Wat was there, with Spears.",
        "After 2 hours of battle nothing of Rebels still stood, and the field belonged to Crown. "
        "Of Crown, 40 men "
        "fell. Of Rebels, 80 men fell.",
    ]


def test_a_night_and_a_surrender_have_their_chronicles():
    game = battle(loss_table=flat(1))
    give(game, "referee", "play_day")
    assert chronicle(game)[-1].startswith(
        "After 10 hours of battle night fell, with both armies still on the field."
    )
    give(game, "bob", "concede")
    assert chronicle(game)[-1].startswith("After 10 hours of battle, Rebels yielded the field to Crown.")
