"""A correction has the consequences that play would have."""

import pytest

from tests.mass_combat.positions import MAUD, battle, flat, gm, hero, lined_up, of, put, quiet_hour, unit
from tests.play import give, own_prompts, refused


def result(game):
    return game.view()["status"], game.view()["winner"]


def at_night():
    game = battle([unit("Spears"), unit("Bows")], loss_table=flat(0), day_hours=1)
    quiet_hour(game)
    return game


@pytest.mark.parametrize("value", [{"men": 0}, {"state": "routed"}, {"state": "fled"}])
@pytest.mark.parametrize("start", [battle, at_night])
def test_between_hours_an_army_with_no_unit_standing_has_lost(start, value):
    game = put(start(), "Outlaws", **value)
    assert result(game) == ("ended", "Crown") and game.status().over


@pytest.mark.parametrize("fought", [False, True])
def test_within_an_hour_an_army_with_no_unit_on_the_field_has_lost(fought):
    game = lined_up(battle())
    if fought:
        gm(game, "fight", 1, 1)
    assert result(put(game, "Spears", men=0)) == ("ended", "Rebels")


@pytest.mark.parametrize(("face", "ending"), [(10, ("fighting", None)), (9, ("ended", "Rebels"))])
def test_within_an_hour_a_last_unit_that_routs_has_its_rally(face, ending):
    game = put(lined_up(battle([unit("Spears", leader=MAUD)])), "Spears", state="routed")
    gm(game, "play_hour", 1, face)
    assert result(game) == ending


def test_a_battle_that_a_correction_ended_follows_further_corrections():
    game = put(at_night(), "Outlaws", men=0)
    assert result(put(put(game, "Spears", men=0), "Bows", men=0)) == ("ended", None)
    assert result(put(game, "Outlaws", men=10)) == ("ended", "Rebels")
    assert result(put(game, "Bows", men=10)) == ("night", None)
    give(game, "referee", "next_day")
    give(game, "ana", "concede")
    assert refused(game, "referee", "correct", path="units.Bows.men", value=9, reason="x").rule == "over"


def test_no_routed_unit_stays_the_night():
    game = put(at_night(), "Bows", state="routed")
    assert (of(game, "Bows")["state"], result(game)) == ("fled", ("night", None))


def test_a_unit_that_is_gone_before_the_fight_frees_its_enemy_and_their_supporters():
    game = lined_up(battle([unit("Spears"), unit("Bows"), unit("Levy")]), (9, 1))
    assert of(game, "Bows")["supports"] == "Spears"
    put(game, "Levy", state="fled")
    assert (of(game, "Levy")["supports"], of(game, "Outlaws")["opponent"]) == (None, "Spears")
    put(game, "Spears", men=0)
    assert (game.view()["picker"], of(game, "Outlaws")["opponent"]) == ("Bows", None)
    gm(game, "play_hour", 50, 50)
    assert of(game, "Outlaws")["men"] < 100


def test_the_hour_does_not_wait_for_a_character_whose_unit_is_gone():
    game = lined_up(battle([unit("Spears"), unit("Bows")], characters=[hero()]))
    assert refused(game, "referee", "play_hour").rule == "M11"
    give(put(game, "Spears", men=0), "referee", "play_hour")
    assert (game.view()["turn"], own_prompts(game, "cid")) == (2, [])


def test_a_unit_corrected_below_half_tests_morale_at_its_next_loss():
    game = lined_up(put(battle(loss_table=flat(1)), "Spears", men=40))
    gm(game, "fight", 1, 1, 100)
    assert of(game, "Spears")["state"] == "routed"
