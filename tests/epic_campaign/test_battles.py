"""E2–E11: field battles."""

from itertools import product

import pytest

from tests.epic_campaign.positions import Table, army, battle, cadia, formation, mob

TWO_REFUGES = {"Marsh": {"owner": "orks"}}


def hosts(*points, **more):
    return [mob(formation("Troops", each), name=f"M{n}", **more) for n, each in enumerate(points)]


def second_battle(*attackers, **changes):
    """M0 is on the table, and M1 waits."""
    table = Table(*(attackers or [cadia()]), *hosts(5000, 5000), **changes).invade()
    return table.give("bob", "commit", armies=["M0"]).start()


@pytest.mark.parametrize(
    ("armies", "must_commit"),
    [
        (hosts(4000, 4000), False),
        (hosts(4000, 4001), True),
        (hosts(1, 1, 1), False),
        (hosts(1, 1, 1, 1), True),
        (hosts(9000), False),
        ([mob(formation("A", 4500, units_left=1), formation("B", 4500))], True),
        ([mob(formation("A", 4500, units_left=0), formation("B", 4500), formation("C", 3500))], False),
    ],
)
def test_limit_counts_list_points_of_living_formations(armies, must_commit):
    table = Table(cadia(), *armies).invade()
    assert ("commit" in table.offered("bob")) is must_commit
    assert ("start_battle" in table.offered("bob")) is not must_commit


def test_lone_formation_always_fits():
    table = Table(cadia(), mob(formation("Titan", 9000), formation("Grots", 1))).invade()
    assert table.refusal("bob", "commit", armies=["Mob"]) == "E2"
    table.give("bob", "commit", armies=["Mob"], only={"Mob": ["Titan"]}).start()
    assert table["conflicts.Ford.committed.orks"] == {"Mob": ["Titan"]}


@pytest.mark.parametrize(
    "choice",
    [
        {"armies": []},
        {"armies": ["M0", "M0"]},
        {"armies": ["Far"]},
        {"armies": ["M0", "M1", "M2", "Mob"], "only": {"Mob": ["A"]}},
        {"armies": ["M0"], "only": {"Mob": ["A"]}},
        {"armies": ["M0", "Mob"], "only": {"Mob": []}},
        {"armies": ["M0", "Mob"], "only": {"Mob": ["A", "A"]}},
        {"armies": ["M0", "Mob"], "only": {"Mob": ["Dead"]}},
    ],
)
def test_bad_commit(choice):
    big = mob(formation("A", 4000), formation("B", 4000), formation("Dead", units_left=0))
    table = Table(cadia(), *hosts(1, 1, 1), big, mob(name="Far", at="Hill")).invade()
    assert table.refusal("bob", "commit", **choice) == "E2"


def test_army_listed_in_full_is_not_in_part():
    table = Table(cadia(), *hosts(5000), mob(formation("A", 2000), formation("B", 2000))).invade()
    table.give("bob", "commit", armies=["M0", "Mob"], only={"M0": ["Troops"], "Mob": ["B"]})
    assert table["conflicts.Ford.committed.orks"] == {"M0": ["Troops"], "Mob": ["B"]}


def test_arrival_cancels_only_its_own_sides_choice():
    late = [mob(name="Late", at="Hill"), cadia(name="Krieg")]
    table = Table(cadia(), *hosts(5000, 5000), *late).invade().give("bob", "commit", armies=["M0"])
    assert table.invade("Krieg")["conflicts.Ford.committed.orks"] == {"M0": ["Troops"]}
    assert table.give("bob", "invade", armies=["Late"]).refusal("referee", "start_battle") == "E2"


def test_limit_is_an_option_and_a_change_acts_on_a_battle_not_started():
    table = Table(cadia(), *hosts(1000, 1000, 1000), options={"max_armies": 2}).invade()
    table.give("bob", "commit", armies=["M0", "M1"]).give("bob", "start_battle")
    table.give("referee", "set_options", options={"max_points": 1500})
    assert table.refusal("ana", "confirm") == "E2"


def test_base_has_no_limit_even_after_a_sally():
    table = Table(cadia(), *hosts(5000, 5000), Ford={"fort": "base"}).invade().give("bob", "sally")
    assert table.refusal("bob", "commit", armies=["M0"]) == "E2"
    assert list(table.start()["conflicts.Ford.committed.orks"]) == ["M0", "M1"]


def test_loser_commits_afresh_from_those_that_did_not_fight_and_there_is_no_third_battle():
    table = Table(cadia(), *hosts(5000, 5000, 5000)).invade().give("bob", "commit", armies=["M0"]).fight(2, 0)
    assert table.refusal("referee", "start_battle") == "E2"
    assert table.refusal("bob", "commit", armies=["M0"]) == "E3"
    table.give("bob", "commit", armies=["M1"]).fight(2, 0)
    assert (table["conflicts"], table["armies.M2.territory"], len(table["results"])) == ({}, "Hill", 2)


def test_winner_commits_afresh_from_all_it_has():
    attackers = [cadia(formation("Troops", 5000), name=name) for name in ("Cadia", "Krieg")]
    table = Table(*attackers, *hosts(5000, 5000)).invade("Cadia", "Krieg")
    table.give("ana", "commit", armies=["Cadia"]).give("bob", "commit", armies=["M0"]).fight(2, 0)
    assert table.refusal("referee", "start_battle") == "E2"
    assert table.give("ana", "commit", armies=["Cadia"]).start()["conflicts.Ford.turn"] == 1


def test_between_the_battles_nothing_is_repaired_and_nobody_comes_or_goes():
    table = (
        second_battle(cadia(), cadia(name="Krieg"), purse=999).mark("Cadia", units=4, broken=True).fight(2, 0)
    )
    assert table["armies.Cadia.formations.Troops"] == {"units": 4, "broken": False, "critical": False}
    assert table.refusal("ana", "repair", army="Cadia", formation="Troops", units=1) == "E1"
    assert table.refusal("ana", "invade", armies=["Krieg"]) == "E1"
    assert table.refusal("bob", "strategic_retreat", to="Hill") == "E1"
    assert table.start().refusal("ana", "casualties", army="Cadia", formation="Troops", units=5) == "E6"


def test_every_living_critical_is_settled_before_a_commit_even_the_losers():
    table = Table(cadia(formation("Troops"), formation("Wreck")), *hosts(5000, 5000, 5000)).invade()
    table.give("bob", "commit", armies=["M0"]).start().mark("M0", critical=True)
    assert table.refusal("bob", "settle_critical", army="M0", formation="Troops", survives=True) == "E3"
    table.mark("Cadia", "Wreck", units=0, critical=True).fight(2, 0)
    assert table.refusal("bob", "commit", armies=["M1"]) == "E3"
    assert table.refusal("ana", "settle_critical", army="Cadia", formation="Wreck", survives=True) == "E3"
    table.give("bob", "settle_critical", army="M0", formation="Troops", survives=False)
    assert table.give("bob", "commit", armies=["M1"])["armies.M0.status"] == "lost"


@pytest.mark.parametrize("by_critical", [False, True])
def test_winner_with_nothing_left_yields_unfought(by_critical):
    table = second_battle().mark("Cadia", units=int(by_critical), critical=True).fight(2, 0)
    if by_critical:
        table.give("ana", "settle_critical", army="Cadia", formation="Troops", survives=False)
    assert (table["conflicts"], len(table["results"])) == ({}, 1)
    assert (table["territories.Ford.owner"], table["armies.M0.territory"]) == ("orks", "Ford")
    assert table["armies.Cadia.status"] == "lost"


def test_criticals_lapse_with_the_conflict():
    assert battle().mark("Mob", critical=True).fight(2, 0)["armies.Mob.formations.Troops.critical"] is False


@pytest.mark.parametrize(("empire", "orks"), list(product(range(6), repeat=2)))
def test_every_score(empire, orks):
    """The empire is worth more, so it wins whatever goes to points."""
    table = battle(cadia(formation("Troops", 1001)), mob()).until(3).score(empire, orks)
    decisive = max(empire, orks) >= 2 and empire != orks
    assert bool(table["results"]) is decisive
    if decisive:
        routed = (empire, orks) in [(4, 0), (5, 0), (0, 4), (0, 5)]
        expected = ("empire" if empire > orks else "orks", "total-defeat" if routed else "goals")
    else:
        table.score(empire, orks)
        expected = ("orks", "failed-invasion") if empire == orks == 0 else ("empire", "points")
    assert (table["results.0.winner"], table["results.0.how"]) == expected


def test_only_the_last_score_counts():
    assert battle().until(3).score(3, 3).score(0, 0)["results.0.how"] == "failed-invasion"


@pytest.mark.parametrize(
    ("turn", "fields", "rule"),
    [
        (2, {"final": True}, "E4"),
        (2, {"goals": {}}, "E4"),
        (3, {"score": {"empire": 2}}, "E4"),
        (3, {"score": {"empire": 2, "orks": -1}}, "E4"),
        (3, {"score": {"empire": 2, "orks": 0, "eldar": 0}}, "E4"),
        (3, {"score": {"empire": 2, "tau": 0}}, "unknown"),
        (3, {"score": {"empire": 2, "orks": 2}, "final": True}, "E4"),
        (3, {"score": {"empire": 2, "orks": 0}, "objective": "attacker"}, "E4"),
        (3, {"goals": {"empire": ["checkmate"]}}, "E4"),
        (3, {"goals": {"eldar": ["blitzkrieg"]}}, "E4"),
        (3, {"goals": {"empire": ["blitzkrieg"]}, "score": {"empire": 2, "orks": 0}}, "E4"),
    ],
)
def test_bad_end_of_turn(turn, fields, rule):
    assert battle().until(turn).refusal("ana", "end_turn", **fields) == rule


def test_ticked_goals_make_the_score_and_count_once_each():
    table = battle().until(3).give("referee", "end_turn", goals={"empire": ["blitzkrieg", "Blitzkrieg"]})
    assert table["results"] == []
    table.give("referee", "end_turn", goals={"orks": ["blitzkrieg", "take-and-hold"]})
    assert (table["results.0.winner"], table["results.0.how"]) == ("orks", "goals")


@pytest.mark.parametrize(
    ("engine", "units", "broken", "worth"),
    [
        (False, 4, False, 175),
        (False, 3, False, 87.5),
        (False, 4, True, 87.5),
        (False, 3, True, 0),
        (False, 0, False, 0),
        (True, 1, False, 175),
        (True, 4, True, 87.5),
        (True, 3, True, 0),
        (True, 0, False, 0),
    ],
)
def test_worth_goes_by_listed_units_not_those_that_began(engine, units, broken, worth):
    table = battle(cadia(formation("Troops", 175, 6, war_engine=engine, units_left=4)), mob())
    table.mark("Cadia", units=units, broken=broken).until(3).score(1, 0).score(1, 0)
    assert table["results.0.values"] == {"empire": worth, "orks": 1000}


def test_casualties_can_be_set_right_and_leave_other_marks_alone():
    table = battle().mark("Cadia", units=0, broken=True).mark("Cadia", units=10).mark("Cadia", critical=True)
    assert table["armies.Cadia.formations.Troops"] == {"units": 10, "broken": True, "critical": True}


@pytest.mark.parametrize(("face", "winner"), [(1, "empire"), (2, "orks")])
def test_coin_is_tossed_when_the_report_is_confirmed(face, winner):
    table = battle().until(3).score(1, 1)
    assert table.refusal("ana", "end_turn", score={"empire": 1, "orks": 1}, dice=[1]) == "dice"
    table.give("ana", "end_turn", score={"empire": 1, "orks": 1}).give("bob", "confirm", dice=[face])
    assert (table["results.0.winner"], table["results.0.how"]) == (winner, "coin")


def test_attacker_loses_at_nil_nil_even_if_both_invaded():
    table = Table(cadia(), mob(at="Hill"), Ford={"owner": None}).give("bob", "invade", armies=["Mob"])
    assert table.invade().fight(0, 0)["results.0.winner"] == "orks"


def test_failed_invaders_go_back_each_its_own_way_or_else_to_a_refuge():
    armies = cadia(), cadia(name="Krieg", at="Marsh"), cadia(name="Drop", at=None, airborne=True)
    table = Table(
        *armies, mob(), army("Host", "eldar", "Wood"), Marsh={"owner": "empire"}, Hill={"owner": "empire"}
    )
    table.invade("Cadia", "Krieg", "Drop").give("cleo", "invade", territory="Camp", armies=["Host"]).fight(
        0, 0
    )
    assert [table[f"armies.{name}.territory"] for name in ("Cadia", "Krieg", "Drop")] == [
        "Ford",
        "Marsh",
        None,
    ]
    assert table.give("ana", "retreat", to="Hill")["armies.Cadia.territory"] == "Hill"
    assert table.refusal("ana", "move", territory="Home", armies=["Drop"]) == "E1"


def test_failed_invasion_waits_for_the_second_battle():
    attackers = [cadia(formation("Troops", 5000), name=name) for name in ("Cadia", "Krieg")]
    table = (
        Table(*attackers, mob()).invade("Cadia", "Krieg").give("ana", "commit", armies=["Cadia"]).fight(0, 0)
    )
    assert (table["armies.Cadia.territory"], table["conflicts.Ford.battle"]) == ("Ford", 2)
    assert table.fight(2, 0)["territories.Ford.owner"] == "empire"


def test_total_defeat_takes_an_army_that_fought_in_part_and_spares_one_that_did_not():
    table = Table(cadia(), mob(formation("A", 5000), formation("B", 5000)), *hosts(1000)).invade()
    table.give("bob", "commit", armies=["Mob"], only={"Mob": ["A"]}).fight(5, 0)
    assert (table["armies.Mob.status"], table["armies.Mob.formations.B.units"]) == ("lost", 0)
    assert table["conflicts.Ford.committed.orks"] == {"M0": ["Troops"]}


def test_withdrawal_needs_every_committed_army_to_have_invaded_this_turn():
    table = Table(cadia(), mob(), mob(name="Late", at="Hill")).invade().give("bob", "invade", armies=["Late"])
    assert table.start().refusal("bob", "announce_withdrawal") == "E8"
    table = Table(cadia(), mob(at="Hill"), Ford={"owner": None}).give("bob", "invade", armies=["Mob"])
    assert (
        table.give("referee", "end_campaign_turn").invade().start().refusal("bob", "announce_withdrawal")
        == "E8"
    )


def test_army_that_retreated_here_did_not_invade():
    table = battle(cadia(), mob(), army("Host", "eldar", "Wood")).fight(0, 2)
    table.give("cleo", "invade", territory="Camp", armies=["Host"]).start(territory="Camp")
    assert table.refusal("ana", "announce_withdrawal", territory="Camp") == "E8"


def test_sides_that_both_invaded_can_tell_their_withdrawals_apart():
    table = Table(cadia(), mob(at="Hill"), Ford={"owner": None}).give("bob", "invade", armies=["Mob"])
    game = table.invade().start().game
    prompts = [*game.prompts("ana"), *game.prompts("bob")]
    assert [str(each.label) for each in prompts if each.do == "announce_withdrawal"] == [
        f"Announce the withdrawal of {side} from Ford" for side in ("empire", "orks")
    ]


def test_referee_names_the_side_that_withdraws():
    table = battle()
    assert table.refusal("referee", "announce_withdrawal") == "E8"
    assert table.refusal("referee", "announce_withdrawal", faction="eldar") == "E8"
    assert table.refusal("bob", "announce_withdrawal", faction="empire") == "seat"
    assert (
        table.give("referee", "announce_withdrawal", faction="empire")["conflicts.Ford.withdrawing"]
        == "empire"
    )


def test_withdrawal_ends_as_soon_as_the_rest_have_died():
    table = battle(cadia(formation("A"), formation("B")), mob()).give("ana", "announce_withdrawal").until(3)
    assert table.refusal("ana", "withdraw", army="Cadia", formation="A", units=11) == "E9"
    table.give("ana", "withdraw", army="Cadia", formation="A", units=6)
    assert table.refusal("ana", "withdraw", army="Cadia", formation="A") == "E9"
    assert table.refusal("ana", "casualties", army="Cadia", formation="A", units=10) == "E6"
    table.mark("Cadia", "B", units=0)
    assert (table["results.0.how"], table["armies.Cadia.formations.A.units"]) == ("withdrawal", 6)


def test_withdrawing_side_loses_whatever_the_score_and_all_that_stays():
    table = battle().give("ana", "announce_withdrawal").until(3).score(5, 0).score(5, 0)
    assert (table["results.0.winner"], table["armies.Cadia.status"]) == ("orks", "lost")


def test_second_battle_follows_a_withdrawal():
    attackers = [cadia(formation("Troops", 5000), name=name) for name in ("Cadia", "Krieg")]
    table = Table(*attackers, mob()).invade("Cadia", "Krieg").give("ana", "commit", armies=["Cadia"]).start()
    table.give("ana", "announce_withdrawal").until(3).give(
        "ana", "withdraw", army="Cadia", formation="Troops"
    )
    assert (table["conflicts.Ford.battle"], table["conflicts.Ford.withdrawing"]) == (2, None)


@pytest.mark.parametrize("defended", [False, True])
def test_loser_goes_at_once_when_one_refuge_is_left(defended):
    guards = [mob(name="Guard", at="Hill")] * defended
    table = battle(cadia(), mob(), army("Host", "eldar", "Wood"), *guards, **TWO_REFUGES).fight(2, 0)
    assert table["conflicts.Ford.retreating"] == "orks"
    table.give("cleo", "invade", territory="Hill", armies=["Host"])
    assert (table["armies.Mob.territory"], table["conflicts.Ford"]) == ("Marsh", None)


def test_winner_waits_for_the_retreat():
    table = battle(cadia(), cadia(name="Krieg"), mob(), purse=999, **TWO_REFUGES).fight(2, 0)
    assert table.refusal("ana", "move", armies=["Krieg"]) == "E1"
    assert table.refusal("ana", "build_stronghold") == "E1"
    assert table.refusal("referee", "end_turn") == "E4"
    assert table.refusal("referee", "start_battle") == "E2"


def test_airborne_army_may_go_to_its_base_and_no_further():
    cornered = {"Hill": {"owner": "empire"}, "Home": {"owner": "orks"}}
    table = battle(cadia(), mob(airborne=True), **cornered).fight(2, 0)
    assert table.refusal("bob", "invade", territory="Marsh", armies=["Mob"]) == "E1"
    table.give("bob", "move", territory="Home", armies=["Mob"])
    assert table.refusal("bob", "invade", territory="Camp", armies=["Mob"]) == "E1"
