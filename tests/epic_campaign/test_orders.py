"""What every order shares: the order of refusals, reports, staleness, undo and corrections."""

import pytest

from tests.depth import seeds
from tests.epic_campaign.positions import Table, army, battle, cadia, mob, siege
from vexil.conformance.players import RandomPlayers
from vexil.kernel import Refusal
from vexil.kernel.seeing.story import story
from vexil.rulesets.epic_campaign import RULESET

TROOPS = {"army": "Cadia", "formation": "Troops"}
# Who may give each order, with fields that break its rule at a siege that has yet to start.
BROKEN = [
    ("referee", "end_campaign_turn", {}, "E1"),
    ("referee", "end_campaign", {}, "E1"),
    ("referee", "grant", {"faction": "orks", "points": -5}, "E1"),
    ("ana", "repair", TROOPS | {"units": -1}, "E1"),
    ("ana", "recruit", {"army": "Cadia", "formation": {"name": "New", "points": -1, "units": 0}}, "E1"),
    ("ana", "invade", {"territory": "Hill", "armies": ["Cadia"]}, "E1"),
    ("ana", "move", {"territory": "Camp", "armies": ["Cadia"]}, "E1"),
    ("bob", "build_stronghold", {}, "E1"),
    ("referee", "add_defence", {"name": "Gun", "points": -1}, "E13"),
    ("ana", "commit", {"armies": ["Cadia"]}, "E2"),
    ("ana", "settle_critical", TROOPS | {"survives": True}, "E3"),
    ("bob", "strategic_retreat", {"to": "Camp"}, "E1"),
    ("ana", "reserve", TROOPS | {"turn": 9, "entry": "left"}, "E15"),
    ("ana", "buy_works", {"item": "castle", "zone": "mid", "count": -1}, "E16"),
    ("bob", "dig_moat", {"kind": "wet"}, "E16"),
    ("bob", "set_layout", {"gates": 0}, "E17"),
    ("bob", "photograph_fort", {"photo": "walls"}, "E17"),
    ("ana bob", "start_battle", {"emplacements": -1}, "E14"),
    ("ana", "casualties", TROOPS | {"units": -1}, "E6"),
    ("bob", "lose_defence", {"name": "Gun"}, "E13"),
    ("ana bob", "end_turn", {"score": {"empire": 9}, "objective": "all"}, "E12"),
    ("ana bob", "announce_withdrawal", {}, "E8"),
    ("ana", "withdraw", TROOPS | {"units": -1}, "E9"),
    ("ana", "offer_capitulation", {}, "E18"),
    ("bob", "answer_capitulation", {"accept": True}, "E18"),
    ("ana bob", "confirm", {}, "E4"),
    ("ana bob", "retreat", {"to": "Hill"}, "E11"),
]


@pytest.mark.parametrize(("givers", "do", "fields", "rule"), BROKEN, ids=[row[1] for row in BROKEN])
def test_unknown_comes_before_seat_and_seat_before_the_rule(givers, do, fields, rule):
    table = siege(Ford={"defences": ["Gun"]})
    for seat in ("ana", "bob", "cleo", "clock", "referee"):
        allowed = seat in (*givers.split(), "referee")
        assert table.refusal(seat, do, **fields) == (rule if allowed else "seat")
    named = {"territory", "army", "faction", "to"} & {*table._fields(do, fields)}
    wrong = [{key: "Nowhere"} for key in named]
    wrong += [{"armies": ["Cadia", "Nobody"]}] if "armies" in fields else []
    wrong += [{"formation": "Nobody"}] if fields.get("formation") == "Troops" else []
    wrong += [{"name": "Nothing"}] if do == "lose_defence" else []
    wrong += [{"only": {"Cadia": ["Nobody"]}}, {"only": {"Nobody": []}}] if do == "commit" else []
    if "territory" in named and do not in ("invade", "move", "build_stronghold", "add_defence"):
        wrong.append({"territory": "Hill"})
    assert {table.refusal("cleo", do, **fields | each) for each in wrong} <= {"unknown"}


@pytest.mark.parametrize(
    ("by", "do", "fields"),
    [
        ("bob", "set_layout", {"gates": 2}),
        ("ana", "buy_works", {"item": "wire", "zone": "far"}),
        ("ana", "invade", {"armies": ["Krieg"]}),
        ("bob", "sally", {}),
        ("referee", "start_battle", {}),
    ],
)
def test_any_other_order_in_the_conflict_drops_a_report(by, do, fields):
    table = siege(cadia(), cadia(name="Krieg"), mob(), purse=10).give("ana", "start_battle")
    assert table.give(by, do, **fields).refusal("bob", "confirm") == "E4"


def test_refused_order_or_one_elsewhere_leaves_a_report():
    table = battle(cadia(), cadia(name="Krieg"), mob()).give("ana", "end_turn")
    assert table.refusal("bob", "casualties", army="Mob", formation="Troops", units=99) == "E6"
    table.give("ana", "move", territory="Home", armies=["Krieg"]).give(
        "referee", "grant", faction="orks", points=1
    )
    assert table.give("referee", "confirm")["conflicts.Ford.turn"] == 2


def test_referees_own_report_stands_in_for_nobody():
    assert "gave this order" not in repr(story(battle().until(2).game))


def test_both_players_mark_casualties_from_the_same_page():
    table = battle()
    seen = table.game.tally.head
    table.give("ana", "casualties", **TROOPS, units=9, seen=seen)
    table.give("bob", "casualties", army="Mob", formation="Troops", units=8, seen=seen)
    assert table.refusal("bob", "end_turn", seen=seen) == "stale"
    table.give("ana", "undo")
    assert [table[f"armies.{name}.formations.Troops.units"] for name in ("Cadia", "Mob")] == [10, 8]


def test_report_that_was_replaced_cannot_be_confirmed_unseen():
    table = battle().until(3).give("ana", "end_turn", score={"empire": 1, "orks": 1})
    seen = table.game.tally.head
    table.give("ana", "end_turn", score={"empire": 5, "orks": 0})
    assert table.refusal("bob", "confirm", seen=seen) == "stale"


def test_march_cannot_be_taken_back_once_its_origin_has_fallen():
    table = Table(cadia(), army("Host", "eldar", "Wood")).give(
        "ana", "move", territory="Home", armies=["Cadia"]
    )
    assert table.give("cleo", "invade", territory="Camp", armies=["Host"]).refusal("ana", "undo") == "undo"


def test_grant_cannot_be_taken_back_once_spent():
    table = Table().give("referee", "grant", faction="orks", points=500).give("bob", "build_stronghold")
    assert table.refusal("referee", "undo") == "undo"


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("factions.orks.reinforcement_points", 70),
        ("armies.Cadia.formations.Troops.units", 3),
        ("armies.Cadia.territory", "Home"),
        ("armies.Cadia.moved", True),
        ("territories.Marsh.owner", "eldar"),
        ("territories.Hill.owner", None),
        ("territories.Home.gates", 2),
        ("territories.Home.photo", None),
        ("territories.Home.defences.Gun", "destroyed"),
    ],
)
def test_referee_corrects(path, value):
    table = Table(Home={"gates": 1, "photo": "walls", "defences": ["Gun"]})
    assert table.give("referee", "correct", path=path, value=value, reason="A slip")[path] == value


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("factions.orks.reinforcement_points", -1),
        ("armies.Cadia.formations.Troops.units", 11),
        ("armies.Cadia.territory", "Ford"),
        ("armies.Cadia.territory", None),
        ("territories.Ford.owner", "empire"),
    ],
)
def test_correction_cannot_make_an_impossible_position(path, value):
    assert Table().refusal("referee", "correct", path=path, value=value, reason="A slip") == "correct"


@pytest.mark.parametrize("seed", seeds(2, first=100))
def test_random_play_with_much_undoing_keeps_every_floor(seed):
    """F15, and the positions that the rules take for granted."""
    players = RandomPlayers(RULESET, seed)
    players._weights |= {"undo": 1, "end_campaign": 0}
    for _move in range(150):
        move = players.next_move()
        try:
            players.game.give(move.command)
        except Refusal:
            assert move.prompt.loose
        campaign = players.game.position.state
        assert all(faction.purse >= 0 for faction in campaign.factions.values())
        for each in campaign.armies.values():
            assert all(0 <= one.units <= one.profile.units for one in each.formations.values())
            if each.territory not in campaign.conflicts:
                assert each.lost != bool(each.living())
                assert each.territory is None or campaign.territories[each.territory].owner == each.faction
        for conflict in campaign.conflicts.values():
            assert (
                not conflict.retreating or len(campaign.refuges(conflict.territory, conflict.retreating)) > 1
            )
