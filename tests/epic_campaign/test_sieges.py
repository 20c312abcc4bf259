"""E12–E18: sieges."""

import pytest

from tests.epic_campaign.positions import Table, battle, cadia, formation, mob, siege
from vexil.kernel.seeing.story import story

GUN = {"Ford": {"defences": ["Gun"]}}
PURSE = "factions.empire.reinforcement_points"


def host(count, points=100):
    return cadia(*(formation(f"F{n}", points) for n in range(count)))


def hold(table, name, turn=3):
    return table.give("ana", "reserve", army="Cadia", formation=name, turn=turn, entry="left")


def storm(table, objective="attacker"):
    return table.until(6).give("referee", "end_turn", objective=objective)


def two_garrisons(*attackers, **changes):
    garrisons = [mob(formation("Troops", 5000), name=name) for name in ("Mob", "Rest")]
    return siege(*(attackers or [cadia()]), *garrisons, **changes).give("bob", "commit", armies=["Mob"])


@pytest.mark.parametrize("objective", ["attacker", "defender", "contested", "nobody"])
def test_attacker_wins_only_by_holding_the_objective(objective):
    table = storm(siege().start(), objective)
    winner = "empire" if objective == "attacker" else "orks"
    assert (table["results.0.winner"], table["results.0.how"]) == (winner, "siege")
    assert (table["territories.Ford.owner"], table["territories.Ford.fort"]) == (winner, "stronghold")


@pytest.mark.parametrize("fields", [{}, {"objective": "all"}, {"objective": "attacker", "final": True}])
def test_turn_six_needs_the_objective_and_nothing_else(fields):
    assert siege().start().until(6).refusal("ana", "end_turn", **fields) == "E12"


@pytest.mark.parametrize(
    ("by", "do", "fields", "rule"),
    [
        ("bob", "sally", {}, "E12"),
        ("ana", "reserve", {"army": "Cadia", "formation": "F0", "turn": 2, "entry": "left"}, "E15"),
        ("ana", "buy_works", {"item": "wire", "zone": "far", "count": 1}, "E16"),
        ("bob", "dig_moat", {"kind": "mined"}, "E16"),
        ("bob", "set_layout", {"gates": 2}, "E17"),
        ("ana", "start_battle", {"emplacements": 1}, "E14"),
    ],
)
def test_preparations_need_a_siege_that_has_not_started(by, do, fields, rule):
    def besieged():
        return siege(host(4), mob(formation("Tanks", armoured_vehicles=3)), fort="base", purse=100)

    assert besieged().give("bob", "sally").refusal(by, do, **fields) == rule
    assert besieged().start().refusal(by, do, **fields) == rule.replace("E14", "E2")
    besieged().give(by, do, **fields)


def test_field_battle_has_no_defences_or_capitulation():
    table = siege(**GUN).give("bob", "sally").start()
    assert table.refusal("bob", "lose_defence", name="Gun") == "E13"
    assert table.refusal("ana", "offer_capitulation") == "E18"
    assert (table["conflicts.Ford.emplacements"], table["territories.Ford.gates"]) == (0, None)


def test_second_siege_keeps_the_ruins_but_not_the_works_or_the_offer():
    table = two_garrisons(purse=100, **GUN).give("ana", "buy_works", item="wire", zone="far").start()
    table.give("ana", "offer_capitulation").give("bob", "answer_capitulation", accept=False)
    storm(table.give("bob", "lose_defence", name="Gun"))
    assert (table["conflicts.Ford.siege"], table["conflicts.Ford.works"], table[PURSE]) == (True, [], 90)
    assert table["territories.Ford.defences.Gun"] == "destroyed"
    assert table.refusal("bob", "sally") == "E12"
    assert table.refusal("bob", "set_layout", gates=2) == "E17"
    assert "offer_capitulation" in table.start().offered("ana")


def test_defence_is_added_to_a_fort_outside_conflicts_within_the_purse():
    table = Table(purse=100, Ford={"fort": "base", "defences": ["Gun"]})
    assert table.refusal("referee", "add_defence", territory="Hill", name="Gun", points=0) == "E13"
    assert table.refusal("referee", "add_defence", name="gun", points=0) == "E13"
    assert table.refusal("referee", "add_defence", name="Laser", points=101) == "E13"
    assert table.invade().refusal("referee", "add_defence", name="Laser", points=0) == "E13"
    table.give("referee", "add_defence", territory="Home", name="Laser", points=100)
    assert table[PURSE] == 0


def test_defence_is_lost_once_and_in_battle():
    table = siege(**GUN)
    assert table.refusal("bob", "lose_defence", name="Gun") == "E13"
    table.start().give("bob", "lose_defence", name="gun").until(2)
    assert table.refusal("bob", "lose_defence", name="Gun") == "E13"


def test_emplacements_count_committed_vehicles_capped_at_units_left():
    tanks = [formation("Tanks", 5000, armoured_vehicles=8, units_left=left) for left in (3, 10)]
    table = siege(cadia(formation("Own", armoured_vehicles=9)), mob(tanks[0]), mob(tanks[1], name="Rest"))
    table.give("bob", "commit", armies=["Mob"]).give("bob", "start_battle")
    assert table["conflicts.Ford.emplacements"] == 0
    assert table.give("ana", "confirm")["conflicts.Ford.emplacements"] == 3
    assert storm(table)["conflicts.Ford.emplacements"] == 0
    assert table.start()["conflicts.Ford.emplacements"] == 8


@pytest.mark.parametrize(("formations", "places"), [(3, 0), (4, 1), (7, 1), (8, 2)])
def test_one_formation_in_four_may_be_held_back(formations, places):
    table = siege(host(formations), mob())
    for n in range(places):
        hold(hold(table, f"F{n}"), f"F{n}", turn=5)
    assert [reserve["turn"] for reserve in table["conflicts.Ford.reserves"]] == [5] * places
    assert table.refusal("ana", "reserve", army="Cadia", formation="F2", turn=2, entry="left") == "E15"


@pytest.mark.parametrize(
    ("army", "name", "turn"), [("Cadia", "F0", 0), ("Cadia", "F0", 7), ("Mob", "Troops", 2)]
)
def test_bad_reserve(army, name, turn):
    assert (
        siege(host(4), mob()).refusal("ana", "reserve", army=army, formation=name, turn=turn, entry="x")
        == "E15"
    )


def test_reserves_come_from_the_commit_and_go_with_it():
    table = siege(host(9, 1000), mob())
    choice = {"armies": ["Cadia"], "only": {"Cadia": ["F0", "F1", "F2", "F3"]}}
    assert table.refusal("ana", "reserve", army="Cadia", formation="F0", turn=2, entry="x") == "E15"
    table.give("ana", "commit", **choice)
    assert table.refusal("ana", "reserve", army="Cadia", formation="F8", turn=2, entry="x") == "E15"
    assert hold(table, "F0").give("ana", "commit", **choice)["conflicts.Ford.reserves"] == []


def test_only_the_attackers_arrival_cancels_reserves():
    table = hold(siege(host(4), cadia(name="Krieg"), mob(), mob(name="Late", at="Hill")), "F0")
    assert len(table.give("bob", "invade", armies=["Late"])["conflicts.Ford.reserves"]) == 1
    assert table.invade("Krieg")["conflicts.Ford.reserves"] == []


def test_fatal_critical_takes_a_reserves_place_away():
    table = storm(two_garrisons(host(4)).start().mark("Cadia", "F3", critical=True))
    hold(table, "F0").give("ana", "settle_critical", army="Cadia", formation="F3", survives=False)
    assert table.start()["conflicts.Ford.reserves"] == []


def test_reserve_is_off_the_table_until_its_turn_and_is_then_called():
    table = hold(siege(host(4), mob()), "F0").start().until(2)
    assert table.refusal("ana", "casualties", army="Cadia", formation="F0", units=1) == "E6"
    table.until(3)
    assert any(
        "F0 (Cadia) must enter now at: left" in str(line.text) for line in story(table.game)[-1].blocks
    )
    assert table.mark("Cadia", "F0", units=1)["armies.Cadia.formations.F0.units"] == 1


def test_withdrawal_from_a_siege_ends_after_turn_four_and_spares_a_reserve_yet_to_enter():
    table = hold(siege(host(4), mob()), "F0", turn=5).start().give("ana", "announce_withdrawal")
    assert table.refusal("ana", "offer_capitulation") == "E18"
    table.until(4).give("referee", "end_turn")
    assert table["results.0.how"] == "withdrawal"
    assert [each["units"] for each in table["armies.Cadia.formations"].values()] == [10, 0, 0, 0]


@pytest.mark.parametrize(
    ("due", "order", "fields", "left"),
    [
        (4, "withdraw", {"army": "Cadia", "formation": "F0"}, 10),
        (4, "end_turn", {}, 0),
        (5, "end_turn", {}, 10),
    ],
)
def test_withdrawal_waits_for_a_reserve_which_has_neither_left_nor_died(due, order, fields, left):
    table = hold(siege(host(4), mob()), "F0", turn=due).start().give("ana", "announce_withdrawal").until(3)
    table.mark("Cadia", "F1", units=0)
    for name in ("F2", "F3"):
        table.give("ana", "withdraw", army="Cadia", formation=name)
    assert table["results"] == []
    table.until(4).give("referee", order, **fields)
    assert table["results.0.how"] == "withdrawal"
    assert [each["units"] for each in table["armies.Cadia.formations"].values()] == [left, 0, 10, 10]


@pytest.mark.parametrize(
    "works",
    [
        {"item": "wire"},
        {"item": "wire", "zone": "mid"},
        {"item": "moat", "zone": "far"},
        {"item": "bridge", "zone": "far"},
    ],
)
def test_works_not_on_sale(works):
    table = siege(fort="base", purse=999).give("bob", "dig_moat", kind="mined")
    assert table.refusal("ana", "buy_works", count=1, **works) == "E16"


@pytest.mark.parametrize(("do", "fields"), [("sally", {}), ("strategic_retreat", {"to": "Hill"})])
def test_refund_is_what_was_paid(do, fields):
    table = (
        siege(fort="base", purse=200)
        .give("bob", "dig_moat", kind="toxic")
        .give("ana", "buy_works", item="bridge")
    )
    table.give("referee", "set_options", options={"bridge_cost": 70}).give("ana", "buy_works", item="bridge")
    assert table[PURSE] == 80
    assert table.give("bob", do, **fields)[PURSE] == 200


def test_moat_is_dug_once_and_lasts_for_this_conflict():
    table = siege(fort="base", purse=200)
    assert table.refusal("bob", "dig_moat", kind="wet") == "E16"
    assert table.give("bob", "dig_moat", kind="toxic").refusal("bob", "dig_moat", kind="mined") == "E16"
    storm(table.start(), "nobody").give("referee", "end_campaign_turn").invade()
    assert table.refusal("ana", "buy_works", item="bridge", count=1) == "E16"


def test_layout_may_change_until_the_siege_starts_and_later_sieges_show_its_photo():
    table = siege().give("bob", "set_layout", gates=1, photo="first").give("bob", "set_layout", gates=2)
    assert (table["territories.Ford.gates"], table["territories.Ford.photo"]) == (2, None)
    table.start().give("bob", "photograph_fort", photo="walls")
    assert table.refusal("bob", "photograph_fort", photo="other") == "E17"
    storm(table, "nobody").give("referee", "end_campaign_turn").invade().start()
    assert [block.photo for block in story(table.game)[-1].blocks if hasattr(block, "photo")] == ["walls"]


def test_battle_waits_for_the_answer():
    table = siege(**GUN).start().give("ana", "offer_capitulation")
    assert table.refusal("bob", "casualties", army="Mob", formation="Troops", units=1) == "E6"
    assert table.refusal("bob", "lose_defence", name="Gun") == "E13"
    assert table.refusal("ana", "announce_withdrawal") == "E8"
    assert table.refusal("referee", "end_turn") == siege().refusal("referee", "end_turn") == "E12"
    assert table.refusal("ana", "answer_capitulation", accept=True) == "seat"


def test_capitulation_has_no_second_battle():
    table = (
        two_garrisons()
        .start()
        .give("ana", "offer_capitulation")
        .give("bob", "answer_capitulation", accept=True)
    )
    assert (table["conflicts"], table["armies.Rest.territory"]) == ({}, "Hill")


def test_capitulation_is_answered_once_and_with_no_refuge_loses_all():
    table = siege(Marsh={"owner": "orks"}).start().give("ana", "offer_capitulation")
    table.give("bob", "answer_capitulation", accept=True)
    assert table.refusal("bob", "answer_capitulation", accept=True) == "E18"
    table = siege(Hill={"owner": None}).start().give("ana", "offer_capitulation")
    assert table.give("bob", "answer_capitulation", accept=True)["armies.Mob.status"] == "lost"


def test_offer_needs_a_siege_under_way():
    assert (
        siege().refusal("ana", "offer_capitulation") == battle().refusal("ana", "offer_capitulation") == "E18"
    )


def test_photo_is_offered_while_capitulation_waits_for_its_answer():
    table = siege().start().give("ana", "offer_capitulation")
    assert table.offered("bob") == {"answer_capitulation", "photograph_fort"}


def test_fatal_critical_stays_once_a_reserve_counts_on_it():
    attackers = cadia(*(formation(name, 2000) for name in "ABCDE"))
    table = siege(attackers, mob(formation("X", 5000), formation("Y", 5000)))
    table.give("ana", "commit", armies=["Cadia"], only={"Cadia": list("ABCD")})
    table.give("bob", "commit", armies=["Mob"], only={"Mob": ["X"]})
    table.start().mark("Cadia", "A", critical=True).until(6).give("referee", "end_turn", objective="attacker")
    # Without A the army is within the limit, and so may hold a reserve with no commit.
    table.give("referee", "settle_critical", army="Cadia", formation="A", survives=False)
    assert "undo" in table.offered("referee")
    table.give("ana", "reserve", army="Cadia", formation="B", turn=2, entry="left")
    assert "undo" not in table.offered("referee")
