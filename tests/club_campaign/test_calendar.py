"""K5 and K7 to K10: pairings, the clock, sealed acts, and rules that never stop."""

from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from tests.club_campaign.campaigns import campaign, run, seen
from tests.play import START, give, refused, told
from vexil.kernel import Command, Refusal
from vexil.rulesets.club_campaign.display.showing import Showing
from vexil.rulesets.club_campaign.forms.actions import availability
from vexil.rulesets.club_campaign.rules.pairing import Pairing

SEALED = """
phases: [{name: Plans, orders: sealed, actions: [buy]}]
actions: {buy: {asks: {amount: {}}, cost: {gold: amount}}}
"""


def tournament(how, forces, rounds):
    game = campaign(
        f"rounds: {rounds}\nphases: [{{name: Games, first: [{{pair: {how}}}]}}]\n"
        "values: {force: {gold: {}, byes: {}}}\n"
        'battles: {after: [{if: battle.result = "win", add: 1, to: force.gold}],'
        " bye: [{add: 1, to: force.byes}]}",
        forces,
    )
    while pending := list(game.position.state.pending.values()):
        give(
            game,
            "referee",
            "report",
            battle=pending[0].number,
            sides={pending[0].forces[0]: {"result": "win"}},
        )
    return game


@pytest.mark.parametrize(
    ("how", "forces", "rounds"),
    [("round-robin", 6, 5), ("round-robin", 7, 7), ("swiss", 9, 4), ("swiss", 4, 3), ("random", 7, 3)],
)
def test_nobody_meets_twice_or_sits_out_twice(how, forces, rounds):
    view = tournament(how, forces, rounds).view()
    meetings = [frozenset(battle["forces"]) for battle in view["battles"].values()]
    assert len(set(meetings)) == len(meetings) == forces // 2 * rounds
    byes = [force["byes"] for force in view["forces"].values()]
    assert (max(byes), sum(byes), view["status"]) == (forces % 2, forces % 2 * rounds, "ended")


def test_swiss_pairs_winners_with_winners():
    battles = tournament("swiss", 4, 2).view()["battles"]
    assert [each["forces"] for each in battles.values()] == [
        ["F0", "F1"],
        ["F2", "F3"],
        ["F0", "F2"],
        ["F1", "F3"],
    ]


def matchings(left):
    if not left:
        yield []
    for other in left[1:]:
        yield from ([(left[0], other), *rest] for rest in matchings([n for n in left[1:] if n != other]))


@pytest.mark.parametrize("seed", range(20))
def test_a_pairing_has_the_fewest_rematches_of_all(seed):
    rng = Random(seed)
    met = Counter({(a, b): rng.choice([0, 1, 1, 2]) for a in range(8) for b in range(a + 1, 8)})
    best = min(matchings(list(range(8))), key=lambda pairs: sum(met[pair] for pair in pairs))
    assert Pairing(met, [0] * 8).in_order() == best


def test_the_clock_ends_a_phase_and_confirms_a_report_when_their_days_are_up():
    game = campaign("phases: [{name: Play, days: 7, battles: [report]}]\nbattles: {confirm_days: 1 + 1}")
    give(game, "ana", "report", sides={"Red": {"result": "win"}, "Blue": {}})
    assert (game.due().do, game.due().at) == ("confirm", START + timedelta(days=2))
    assert refused(game, "clock", "confirm", battle=1, at=START + timedelta(days=1)).rule == "K14"
    give(game, "clock", "confirm", battle=1, at=game.due().at)
    assert refused(game, "clock", "end_phase").rule == "K8"
    give(game, "clock", "end_phase", at=game.due().at)
    assert (seen(game, "round"), game.due().at) == (2, START + timedelta(days=14))


def test_a_phase_that_was_cut_short_goes_on_once_the_task_is_closed():
    game = campaign(
        "routines: {loop: [{run: loop}]}\n"
        "phases: [{name: A, wait: no, first: [{if: round = 1, run: loop}, {add: 1, to: campaign.total}],"
        " last: [{add: 10, to: campaign.total}]}, {name: B, battles: [report]}]"
    )
    run(game, "[{say: Still stuck}]")
    assert (seen(game, "phase"), seen(game, "tasks"), seen(game, "campaign.total")) == ("A", 1, 0)
    give(game, "referee", "close_task")
    assert (seen(game, "phase"), seen(game, "campaign.total")) == ("B", 10)


def test_a_calendar_that_never_waits_is_stopped(monkeypatch):
    monkeypatch.setattr("vexil.rulesets.club_campaign.rules.run.MOST_STEPS", 50)
    game = campaign("phases: [{name: A}]")
    assert (seen(game, "round"), seen(game, "tasks"), seen(game, "status")) == (51, 1, "running")


def test_only_steps_stop_a_calendar_and_not_its_own_events(monkeypatch):
    monkeypatch.setattr("vexil.rulesets.club_campaign.rules.run.MOST_EVENTS", 10)
    monkeypatch.setattr("vexil.rulesets.club_campaign.rules.flow.MOST_ROUNDS_NOTED", 3)
    game = campaign("rounds: 40\nphases: [{name: A}, {name: B, last: [{let: a, be: 1}]}]")
    assert (seen(game, "round"), seen(game, "tasks"), seen(game, "status")) == (40, 0, "ended")
    assert Showing(game.scene("ana")).chart.rounds == [0, 1, 2, 3, 40]


@pytest.mark.parametrize(
    ("ending", "forces", "status", "round"),
    [
        ("rounds: 3", 2, "ended", 3),
        ("ends_when: count(forces) < 1", 1, "ended", 1),
        ("ends_when: campaign.total > 0", 2, "running", 1),
        ("rounds: 3", 1, "running", 1),
        ("ends_when: count(forces) < 1", 0, "running", 1),
    ],
)
def test_with_every_force_out_the_calendar_runs_on_only_towards_an_end(ending, forces, status, round):
    game = campaign(ending, forces)
    run(game, "[{remove: forces}]")
    assert (seen(game, "status"), seen(game, "round"), seen(game, "winners")) == (status, round, [])


def test_a_battle_whose_steps_end_the_campaign_counts_as_fought():
    game = campaign("battles: {after: [{add: 1, to: force.gold}, {end: yes}]}")
    give(game, "referee", "report", sides={"Blue": {"result": "win"}, "Red": {}})
    assert (seen(game, "battles.1.status"), seen(game, "winners")) == ("fought", ["Blue"])


def buy(game, by, amount, **keys):
    fields = {"force": "Red", "action": "buy", "with": {"amount": amount}}
    return game.give(Command(by, "act", game.time, fields, **keys))


def test_a_stand_ins_first_sealed_act_replaces_the_players():
    game = campaign(SEALED)
    buy(game, "ana", 9)
    buy(game, "referee", 6)
    with pytest.raises(Refusal, match="5 needed, 4 available"):
        buy(game, "referee", 5)
    give(game, "referee", "end_phase")
    assert seen(game, "forces.Red.gold") == 4


def test_in_a_game_file_the_referees_sealed_acts_join_the_players():
    game = campaign(SEALED)
    buy(game, "ana", 9)
    with pytest.raises(Refusal, match="6 needed, 1 available"):
        buy(game, "referee", 6, from_file=True)
    buy(game, "referee", 1, from_file=True)
    give(game, "referee", "end_phase")
    assert seen(game, "forces.Red.gold") == 0


def test_a_sealed_act_is_told_to_its_player_alone_and_holds_up_an_amendment():
    game = campaign(SEALED)
    buy(game, "ana", 7)
    assert "Amount: 7" in told(game, "ana")
    assert "Amount" not in told(game, "bob") + told(game, "referee")
    assert refused(game, "referee", "amend", rules={"rounds": 3}).rule == "K15"


def test_a_page_is_told_what_an_action_costs_and_why_it_is_closed():
    game = campaign(
        "phases: [{name: A, actions: [feast, bet]}]\n"
        "actions: {feast: {cost: {gold: 12}, limit: 2}, bet: {asks: {stake: {}}, cost: {gold: stake}}}"
    )
    feast, bet = availability(game.scene("ana"), game.position.state.forces["Red"])
    assert (str(feast.closed), feast.cost, feast.limit) == (
        "Gold: 12 needed, 10 available.",
        [("Gold", "12")],
        "2",
    )
    assert (bet.closed, bet.cost) == (None, [("Gold", None)])
    assert [prompt.fixed["action"] for prompt in game.prompts("ana") if prompt.do == "act"] == ["bet"]
