"""S15, S16, and the referee's corrections."""

from pathlib import Path

import pytest

from tests.play import give, refused, told
from tests.space_combat.positions import (
    ana,
    battle,
    bob,
    cid,
    dee,
    duel,
    fight,
    heavy,
    light,
    missile,
    result,
    state,
    statuses,
    working,
)
from vexil.formats.reading.gamefile import GameFile

AT_A, AT_B = {"light": "A"}, {"light": "B"}
ION = light(1, 2, ion=True)


def purses(game):
    give(game, "referee", "validate")
    return game.view()["credits"], game.view()["insurance"]


def correct(game, path, value):
    give(game, "referee", "correct", path=f"ships.{path}", value=value, reason="A slip")


def test_mutual_destruction_is_a_draw_that_pays_only_insurance():
    game = battle(ana("A", light(1, 10), cost=101), bob("B", light(1, 10)))
    assert result(fight(game, [6, 6], A=AT_B, B=AT_A)) == ("ended", None)
    assert game.view()["insurance"] == {"ana": 0, "bob": 0}
    assert purses(game) == ({"ana": 0, "bob": 0}, {"ana": 50, "bob": 50})


@pytest.mark.parametrize("lines", [[], [missile(1, 1, ammo=0)]])
def test_ions_beat_a_side_that_is_unarmed_or_out_of_stock(lines):
    game = fight(battle(ana("A", ION), bob("B", *lines, shield=3)), [])
    assert (result(game), statuses(game), state(game, "B")) == (
        ("ended", "empire"),
        ["flying", "paralysed"],
        (3, 10),
    )
    assert purses(game) == ({"ana": 25, "bob": 0}, {"ana": 0, "bob": 0})
    assert state(game, "B") == (-1, 10)


def test_one_working_gun_that_is_not_ion_keeps_the_battle_going():
    game = battle(ana("A", ION), cid("C", missile(1, 1, ammo=1)), bob("B", light(1, 2)))
    assert (result(fight(game, [6], A=AT_B)), statuses(game)[2]) == (("fighting", None), "flying")
    assert result(fight(game, [1], C={"missiles": ["B"]})) == ("ended", "empire")
    assert statuses(game) == ["flying", "flying", "paralysed"]


def test_with_no_working_weapon_left_it_is_a_draw_and_only_the_shorted_are_paralysed():
    game = fight(battle(ana("A", ION), bob("B", ION), dee("D")), [6, 6], A=AT_B, B=AT_A)
    assert (result(game), statuses(game)) == (("ended", None), ["paralysed", "paralysed", "flying"])
    assert purses(game) == (dict.fromkeys(["ana", "bob", "dee"], 0),) * 2


def test_the_last_round_is_a_draw_unless_it_decides_the_battle():
    game = fight(duel(max_rounds=2), [])
    assert result(game) == ("fighting", None)
    assert (result(fight(game, [])), game.view()["round"], game.due()) == (("ended", None), 2, None)
    game = battle(ana("A", light(1, 10)), bob("B"), max_rounds=1)
    assert result(fight(game, [6], A=AT_B)) == ("ended", "empire")


def teams():
    return battle(
        ana("A", light(1, 10)), cid("C", light(1, 10)), bob("B", light(1, 10)), dee("D", light(1, 1))
    )


def test_a_side_loses_once_all_its_players_have_conceded_in_any_round():
    game = teams()
    give(game, "bob", "concede")
    assert refused(game, "bob", "concede").rule == "S15"
    assert result(fight(game, [])) == ("fighting", None)
    give(game, "ana", "fire", ship="A", light="B", say="marker")
    give(game, "referee", "concede", player="dee")
    assert (result(game), game.view()["round"]) == (("ended", "empire"), 2)
    assert "marker" not in told(game)


def test_a_rounds_losses_can_complete_a_concession_on_both_sides_at_once():
    game = teams()
    give(game, "cid", "concede")
    give(game, "dee", "concede")
    assert result(fight(game, [6, 6], A=AT_B, B=AT_A)) == ("ended", None)


def test_a_concession_cannot_be_undone_once_a_round_has_shown_its_dice():
    game = teams()
    give(game, "bob", "concede")
    give(game, "bob", "undo")
    give(game, "bob", "concede")
    give(game, "referee", "resolve", dice=[1] * 4)
    assert refused(game, "bob", "undo").rule == "undo"


@pytest.mark.parametrize(
    ("by", "fields", "rule"),
    [
        ("ana", {"player": "cid"}, "seat"),
        ("stranger", {}, "seat"),
        ("clock", {}, "seat"),
        ("referee", {}, "S15"),
        ("referee", {"player": "eve"}, "unknown"),
    ],
)
def test_a_bad_concession_is_refused(by, fields, rule):
    assert refused(teams(), by, "concede", **fields).rule == rule


def test_a_ship_paralysed_without_an_ion_victory_earns_no_bounty_and_no_insurance():
    game = battle(ana("A", ION, heavy(1, 1)), bob("B", light(1, 2)), paralysed_shield=-5)
    fight(game, [6], A=AT_B)
    give(game, "bob", "concede")
    assert purses(game) == ({"ana": 0, "bob": 0},) * 2
    assert (statuses(game), state(game, "B")) == (["flying", "paralysed"], (-5, 10))


def test_the_bounty_is_summed_then_split_and_insurance_goes_ship_by_ship():
    winners = ana("A", light(1, 10), heavy(1, 10)), ana("A2"), cid("C", cost=7)
    game = battle(*winners, bob("B", light(1, 10), cost=103), bob("D", cost=107))
    fight(game, [6, 6, 6], A={"light": "B", "heavy": "D"}, B={"light": "C"})
    assert purses(game) == ({"ana": 26, "cid": 26, "bob": 0}, {"ana": 0, "cid": 3, "bob": 104})


def test_percentages_are_exact():
    game = battle(ana("A", light(1, 10)), bob("B", cost=1000), bounty_percent=29, insurance_percent=32.3)
    assert purses(fight(game, [6], A=AT_B)) == ({"ana": 290, "bob": 0}, {"ana": 0, "bob": 323})


def test_once_ended_all_but_one_validation_is_over():
    game = duel()
    assert refused(game, "referee", "validate").rule == "S16"
    give(game, "bob", "concede")
    assert refused(game, "ana", "validate").rule == "seat"
    for _validated in range(2):
        for by, do, fields in [
            ("ana", "fire", {"ship": "A"}),
            ("cid", "join", {"ship": cid("C")}),
            ("ana", "concede", {}),
            ("bob", "undo", {}),
            ("referee", "resolve", {}),
            ("referee", "correct", {"path": "ships.A.hull", "value": 1, "reason": "Late"}),
        ]:
            assert refused(game, by, do, **fields).rule == "over"
        if result(game)[0] == "ended":
            give(game, "referee", "validate")
    assert refused(game, "referee", "validate").rule == "over"


def test_a_rewind_withdraws_the_payouts_and_a_second_validation_pays_once():
    game = fight(battle(ana("A", light(1, 10)), bob("B")), [6], A=AT_B)
    ended, paid = game.tally.head, purses(game)
    assert [(p.seat, p.purse, p.amount) for p in game.ruleset.payouts(game.position.state)] == [
        ("ana", "credits", 25),
        ("bob", "insurance", 50),
    ]
    give(game, "referee", "rewind", to=ended, reason="Too soon")
    assert list(game.ruleset.payouts(game.position.state)) == []
    assert purses(game) == paid


def test_a_correction_can_destroy_a_ship_and_bring_it_back():
    game = teams()
    give(game, "bob", "fire", ship="B", light="A", say="marker")
    give(game, "ana", "fire", ship="A", light="B")
    correct(game, "B.hull", 0)
    give(game, "referee", "resolve", dice=[1, 1])
    assert (statuses(game)[2], "marker" in told(game)) == ("destroyed", False)
    correct(game, "B.hull", 4)
    correct(game, "B.shield", 2)
    assert (statuses(game)[2], state(game, "B"), working(game, "B")) == ("flying", (2, 4), (1, 0, 0))


def test_a_correction_that_leaves_only_players_who_conceded_ends_the_battle():
    game = teams()
    give(game, "bob", "concede")
    correct(game, "D.hull", 0)
    assert result(game) == ("ended", "empire")


def test_a_side_emptied_by_a_correction_loses_at_once_and_is_paid_for():
    game = duel()
    give(game, "ana", "fire", ship="A", light="B")
    correct(game, "B.hull", 0)
    assert (result(game), game.due(), game.position.kernel_state.seals) == (("ended", "empire"), None, {})
    assert purses(game) == ({"ana": 25, "bob": 0}, {"ana": 0, "bob": 50})


def test_the_reported_correction_ends_the_battle():
    played = GameFile.read(Path(__file__).parents[1] / "faults/corrected-to-the-end.yaml").play("x")
    assert (played.failures, result(played.game)) == ([], ("ended", "empire"))


def test_the_last_weapon_corrected_away_gives_an_ion_victory():
    game = battle(ana("A", ION), bob("B", light(1, 2)))
    correct(game, "B.working.light", 0)
    assert (result(game), statuses(game)) == (("ended", "empire"), ["flying", "paralysed"])


def test_no_weapon_left_after_corrections_is_a_draw_of_paralysed_ships():
    game = duel()
    correct(game, "B.working.light", 0)
    assert result(game) == ("fighting", None)
    correct(game, "A.working.light", 0)
    assert (result(game), statuses(game)) == (("ended", None), ["paralysed"] * 2)


def test_a_correction_ends_nothing_that_it_did_not_bring_about():
    game = battle(ana("A", ION), bob("B"), max_rounds=1)
    correct(game, "B.hull", 9)
    assert result(game) == ("fighting", None)


@pytest.mark.parametrize("path", ["D.hull", "D.working.light"])
def test_a_round_that_a_correction_leaves_waiting_for_nobody_is_due(path):
    game = battle(ana("A", light(1, 2)), bob("B", light(1, 2)), dee("D", light(1, 2)), hand_dice=False)
    give(game, "referee", "resolve")
    give(game, "ana", "fire", ship="A")
    give(game, "bob", "fire", ship="B")
    assert game.due().at > game.time
    correct(game, path, 0)
    assert (game.due().at, game.awaits("dee")) == (game.time, False)


def test_working_weapons_are_corrected_within_the_profile_and_the_stock():
    game = battle(ana("A", missile(2, 1), missile(3, 5, ammo=1)), bob("B", light(1, 1)))
    give(game, "ana", "fire", ship="A", missiles=["B"] * 3)
    correct(game, "A.working.missile", 1)
    assert state(fight(game, [6], A=None), "B") == (0, 9)
    correct(game, "A.working.missile", 3)
    assert working(game, "A") == (0, 0, 3)
    too_many = {"path": "ships.A.working.missile", "value": 4, "reason": "More"}
    assert "3 or less" in str(refused(game, "referee", "correct", **too_many))
