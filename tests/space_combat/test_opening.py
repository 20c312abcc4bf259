"""S1 to S3."""

import json

import pytest

from tests.play import START, give, refused, told
from tests.space_combat.positions import (
    MINUTE,
    SECOND,
    WINDOW,
    ana,
    battle,
    bob,
    cid,
    duel,
    fight,
    light,
    missile,
    state,
    working,
)
from vexil.formats.reading.documents import read_document
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel import Refusal


@pytest.mark.parametrize(
    ("ships", "rule", "place"),
    [
        ([], "S1", ()),
        ([ana("A"), cid("C")], "S1", ()),
        ([ana("A"), bob("B"), cid("C", side="orks")], "S1", (2, "side")),
        ([ana("A"), bob("B", player="ana")], "S2", (1, "side")),
        ([ana("A"), bob("B", player="ANA")], "S2", (1, "side")),
        ([ana("A"), bob("A")], "S3", (1, "name")),
        ([ana("A", player="Referee"), bob("B")], "setup", (0, "player")),
    ],
)
def test_a_bad_opening_is_refused_at_its_place(ships, rule, place):
    with pytest.raises(Refusal) as caught:
        battle(*ships)
    assert (caught.value.rule, caught.value.place) == (rule, ("setup", "ships", *place))


def test_players_and_sides_are_the_same_in_any_letter_case():
    game = battle(ana("A"), ana("A2", player="Ana", side="EMPIRE"), bob("B"))
    give(game, "ana", "join", ship=ana("A3", player="ANA", side="Empire"))
    give(game, "referee", "join", ship=bob("B2", player="Bob"))
    assert (game.seats, game.view()["sides"]) == (["ana", "bob"], ["empire", "chaos"])
    assert refused(game, "BOB", "join", ship=bob("B3", player=None)).rule == "seat"


def test_the_window_includes_its_last_instant_for_both_sides():
    game = duel()
    give(game, "cid", "join", ship=cid("C", player=None), at=WINDOW)
    give(game, "bob", "join", ship=bob("B2"), at=WINDOW)
    for by, ship in (("cid", cid("C2")), ("bob", bob("B3")), ("referee", bob("B3"))):
        assert refused(game, by, "join", ship=ship, at=WINDOW + SECOND / 1000).rule == "S2"
    assert game.seats == ["ana", "bob", "cid"]


def test_an_early_resolution_closes_the_window():
    game = fight(duel(), [])
    assert refused(game, "cid", "join", ship=cid("C")).rule == "S2"
    assert not game.ruleset.admits(game.scene(None))
    assert refused(game, "referee", "extend", deadline="window", hours=1).rule == "unknown"


def test_the_referee_can_extend_or_pause_the_window():
    game = duel()
    give(game, "referee", "extend", deadline="window", minutes=10)
    give(game, "referee", "pause", at=START + 35 * MINUTE)
    give(game, "referee", "resume", at=START + 100 * MINUTE)
    assert refused(game, "cid", "join", ship=cid("C"), at=START + 106 * MINUTE).rule == "S2"
    give(game, "cid", "join", ship=cid("C"), at=START + 105 * MINUTE)


@pytest.mark.parametrize(
    ("by", "ship", "rule"),
    [
        ("ana", ana("X", side="chaos"), "S2"),
        ("cid", cid("X", side="orks"), "S2"),
        ("ana", cid("X"), "seat"),
        ("clock", cid("X", player=None), "seat"),
        ("referee", cid("X", player=None), "S3"),
        ("Referee", cid("X", player=None), "S3"),
        ("cid", cid("B"), "S3"),
        ("cid", cid("X", hull=0), "S3"),
        ("cid", cid("X", shield=-1), "S3"),
        ("cid", cid("X", agility=2.5), "S3"),
        ("cid", cid("X", cost=-1), "S3"),
        ("cid", cid("X", light(0, 1)), "S3"),
        ("cid", cid("X", light(1, 0)), "S3"),
        ("cid", cid("X", light(1, 1, ammo=2)), "S3"),
        ("cid", cid("X", missile(1, 1, ammo=-1)), "S3"),
        ("cid", cid("X", light(1, 1, versus={"escort": -1})), "S3"),
        ("cid", cid("X", light(600, 1), light(401, 1)), "S3"),
    ],
)
def test_a_bad_reinforcement_is_refused(by, ship, rule):
    assert refused(duel(), by, "join", ship=ship).rule == rule


def test_a_stock_on_a_gun_is_refused_at_its_own_field():
    refusal = refused(duel(), "cid", "join", ship=cid("X", light(1, 1, ammo=2)))
    assert refusal.place == ("ship", "weapons", 0, "ammo")


@pytest.mark.parametrize("weapons", [[], None])
def test_the_least_profile_is_taken(weapons):
    game = duel()
    give(game, "cid", "join", ship=cid("C", shield=0, hull=1, agility=0, cost=0, weapons=weapons))
    assert working(game, "C") == (0, 0, 0)
    assert "unarmed" in told(game)


def test_a_lines_working_count_is_cut_to_its_stock_at_entry_and_at_each_launch():
    game = battle(ana("A", missile(3, 1, ammo=2), missile(2, 1, ammo=0), missile(2, 1, ammo=3)), bob("B"))
    assert working(game, "A") == (0, 0, 4)
    assert working(fight(game, [1, 1, 1], A={"missiles": ["B", None, "B", "B"]}), "A") == (0, 0, 2)


def test_a_join_can_be_undone_until_somebody_has_ordered_with_it_in_sight():
    game = duel()
    give(game, "cid", "join", ship=cid("C"))
    give(game, "cid", "undo")
    assert game.seats == ["ana", "bob"]
    give(game, "cid", "join", ship=cid("C"))
    give(game, "bob", "fire", ship="B", light="C")
    assert refused(game, "cid", "undo").rule == "undo"


def test_names_that_differ_by_an_accent_stay_two_and_the_exact_one_wins():
    game = battle(ana("Écu", light(1, 1), player="Éva", side="Élan"), bob("Ecu", player="Eva", side="Elan"))
    give(game, "Éva", "fire", ship="ÉCU", light="Ecu")
    give(game, "Èva", "join", ship=ana("Ècu", player=None, side="Élan"))
    assert (game.seats, game.view()["sides"]) == (["Éva", "Eva", "Èva"], ["Élan", "Elan"])


def test_a_misspelt_side_ship_or_own_seat_is_the_same_one():
    game = battle(ana("L'Épée", light(1, 1), side="L'Empire"), ana("A2", side="l’empire"), bob("Cœur Noir"))
    give(game, "D'Arc", "join", ship=ana("A3", player="d’arc", side="L’ Empire"))
    give(game, "ana", "fire", ship="l’epee", light="coeur-noir")
    assert (game.seats, game.view()["sides"]) == (["ana", "bob", "D'Arc"], ["L'Empire", "chaos"])


def test_a_seat_beside_its_twin_keeps_the_ship_that_its_form_brings():
    game = duel()
    (join,) = game.prompts("Bob")
    give(game, "Bob", "join", **join.complete({"ship": ana("Dart")}))
    assert game.view()["ships"]["Dart"]["player"] == "Bob"


def test_a_game_file_tells_a_newcomer_from_a_misspelt_seat():
    ships = [ana("A", light(1, 1), player="Eva"), bob("B")]
    orders = [
        {"by": "Èva", "do": "fire", "ship": "A", "light": "B"},
        {"by": "Éva", "do": "join", "ship": bob("C", player=None)},
    ]
    file = {"ruleset": "space-combat", "setup": {"location": "Gate", "ships": ships}, "orders": orders}
    played = GameFile(read_document(json.dumps(file).encode())).play("x")
    assert (played.failures, played.game.seats) == ([], ["Eva", "bob", "Éva"])


@pytest.mark.parametrize(
    ("versus", "hull"), [({"croiseur-leger": 3}, 7), ({"croiseur leger": 3, "Croiseur léger": 2}, 8)]
)
def test_a_ships_type_is_the_same_however_it_is_spelt(versus, hull):
    game = battle(ana("A", light(1, 1, versus=versus)), bob("B", type="Croiseur léger"))
    assert state(fight(game, [6], A={"light": "B"}), "B") == (0, hull)
