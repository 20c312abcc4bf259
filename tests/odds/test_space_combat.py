from collections import Counter
from math import comb
from random import Random

import pytest
from pytest import approx

from tests.odds.asking import agrees, every_face, every_roll, fork, odds, tally
from tests.play import give, open_game
from vexil import catalogue
from vexil.kernel import Effort, Refusal
from vexil.rulesets.space_combat import playtest

ODDS = catalogue.odds(catalogue.ruleset("space-combat"))
SIDES = {"ana": "empire", "cid": "empire", "bob": "chaos", "dee": "chaos"}


def gun(category, count, force, **more):
    return {"category": category, "count": count, "force": force, **more}


def ship(name, player, *weapons, **more):
    usual = {"type": "escort", "class": "Test", "shield": 0, "hull": 4, "agility": 3, "cost": 400}
    return usual | {"name": name, "player": player, "side": SIDES[player], "weapons": list(weapons)} | more


def battle(*ships, **options):
    return open_game("space-combat", {"location": "Gate", "ships": list(ships)}, **options)


def generated(rng, extra, **options):
    players = ["ana", "bob", *rng.choices(list(SIDES), k=extra)]
    ships = [playtest.ship(rng, f"S{n}") | {"player": p, "side": SIDES[p]} for n, p in enumerate(players)]
    return battle(*rng.sample(ships, len(ships)), **options)


def fought_out(game):
    while not game.status().over:
        give(game, "referee", "resolve")
    give(game, "referee", "validate")
    return game.view()


def figures(view):
    """An ended battle's view, under the names that the odds use."""
    return {
        "outcomes": {side: float(side == (view["winner"] or "draw")) for side in [*view["sides"], "draw"]},
        "survival": {name: float(each["status"] != "destroyed") for name, each in view["ships"].items()},
        "rounds": {str(view["round"]): 1.0},
        "credits": view["credits"],
        "insurance": view["insurance"],
    }


def enumerated(game, throws=every_face):
    """The figures of every way that the battle can go through the referee."""
    totals, positions = {name: Counter() for name in figures(game.view())}, [(game, 1.0)]
    while positions:
        merged = {}
        for position, chance in positions:
            for after, each in every_roll(position, "referee", "resolve", throws):
                merged.setdefault(repr(after.position.state), [after, 0])[1] += chance * each
        positions = [each for each in merged.values() if not each[0].status().over]
        for after, chance in merged.values():
            if after.status().over:
                for name, values in figures(fought_out(after)).items():
                    totals[name].update({key: chance * value for key, value in values.items()})
    return totals


def hit_or_miss(wanted):
    """At equal agility a die hits half the time, and only the number of hits counts."""
    n = wanted.count
    return [([6] * hits + [1] * (n - hits), comb(n, hits) / 2**n) for hits in range(n + 1)]


def test_a_tiny_duel_is_what_every_roll_through_the_referee_gives():
    game = battle(
        ship("A", "ana", gun("light", 1, 2), gun("missile", 1, 1, ammo=1), hull=3, agility=4),
        ship("B", "bob", gun("heavy", 1, 3), hull=2),
        max_rounds=2,
    )
    found = odds(game)
    assert (found["exact"], found["trials"]) == (True, None)
    for name, values in enumerated(game).items():
        assert found[name] == approx(dict(values), abs=1e-12)


@pytest.mark.parametrize("seed", range(12))
def test_generated_duels_are_what_the_referee_gives(seed):
    rng = Random(seed)

    def small(name, player):
        lines = [
            gun(category, rng.choice([1, 1, 2]), rng.randint(1, 3), ion=rng.random() < 0.35)
            | ({"ammo": rng.randint(1, 3), "shielded": rng.random() < 0.4} if category == "missile" else {})
            for category in rng.choices(["light", "heavy", "missile"], k=2)
        ]
        return ship(name, player, *lines, shield=rng.randint(0, 1), hull=rng.randint(1, 3))

    game = battle(small("A", "ana"), small("B", "bob"), max_rounds=2)
    found = odds(game)
    for name, values in enumerated(game, hit_or_miss).items():
        assert found[name] == approx(dict(values), abs=1e-12)


def test_the_benchmark_duel():
    ships = [ship(name, name, gun("light", 6, 2), shield=4, hull=20) for name in ("ana", "bob")]
    assert odds(battle(*ships))["outcomes"] == approx(
        {"empire": 0.344628, "chaos": 0.344628, "draw": 0.310744}, abs=1e-6
    )


@pytest.mark.parametrize("seed", range(120))
def test_where_no_die_matters_the_odds_are_the_referees_result(seed):
    rng = Random(seed)
    table = {a: {b: rng.choice([1, 1, 1, 7]) for b in range(1, 7)} for a in range(1, 7)}
    game = generated(
        rng, rng.choice([0, 1, 3, 6, 9]), to_hit=table, max_rounds=rng.choice([2, 20]), bounty_percent=33.3
    )
    if rng.random() < 0.3:
        give(game, "referee", "concede", player=rng.choice(game.seats))
    if rng.random() < 0.3 and not game.status().over:
        give(game, "referee", "resolve")
    answers = [odds(game, trials=3), odds(game, trials=3, simulate=True)]
    expected = figures(fought_out(game))
    for found in [*answers, odds(game)]:
        assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize("seed", range(4))
def test_simulated_fleets_agree_with_the_referees_dice(seed):
    game, played = generated(Random(seed), 4, max_rounds=6), 120
    found = odds(game, trials=10_000)
    results = [figures(fought_out(fork(game, n))) for n in range(played)]
    for name in ("outcomes", "survival", "rounds"):
        for key, chance in found[name].items():
            assert agrees(chance, sum(result[name].get(key, 0) for result in results), played), (name, key)


@pytest.mark.parametrize("seed", range(30))
def test_simulated_duels_agree_with_exact_ones(seed):
    game = generated(Random(seed), 0)
    exact, simulated = odds(game), odds(game, simulate=True, trials=5000)
    assert exact["exact"] and not simulated["exact"]
    for name in ("outcomes", "survival", "rounds"):
        for key, chance in exact[name].items():
            assert agrees(chance, 5000 * simulated[name].get(key, 0), 5000, 4.5), (name, key)


def test_long_lines_roll_like_short_ones():
    game = battle(
        ship("A", "ana", gun("light", 30, 1), hull=25),
        ship("B", "bob", gun("light", 17, 1), gun("light", 14, 1), hull=25),
    )
    exact, simulated = odds(game), odds(game, simulate=True, trials=20_000)
    assert all(
        agrees(p, 20_000 * simulated["outcomes"][side], 20_000) for side, p in exact["outcomes"].items()
    )


def test_intervals_hold_the_truth_about_95_times_in_100():
    game = battle(ship("A", "ana", gun("light", 2, 2)), ship("B", "bob", gun("heavy", 2, 3)))
    truth, runs = (
        odds(game),
        [odds(game, simulate=True, trials=300, seed=str(n))["intervals"] for n in range(200)],
    )
    for name, key in (("outcomes", "empire"), ("credits", "ana")):
        assert 180 <= sum(run[name][key][0] <= truth[name][key] <= run[name][key][1] for run in runs) <= 198


def test_a_duel_past_the_budget_is_simulated_and_says_so():
    lines = [
        gun(category, 30, force, ion=force == 3) for category in ("light", "heavy") for force in (2, 3, 7)
    ]
    game = battle(*(ship(name, name, *lines, shield=40, hull=900) for name in ("ana", "bob")))
    forecast = ODDS.forecast(game.scene(None), Effort(200))
    assert forecast.trials == 200
    assert "too big to work out exactly" in str(forecast.figures[0].text)


def test_a_stalemate_is_not_played_to_its_hundred_thousandth_round():
    ships = [ship(name, name, gun("light", 1, 1)) for name in SIDES]
    looks = iter(range(100))
    game = battle(*ships, to_hit={3: {3: 7}}, max_rounds=100_000)
    forecast = ODDS.forecast(game.scene(None), Effort(50, out_of_time=lambda: next(looks) < 0))
    assert (forecast.outcomes[None].value, forecast.facts["rounds"]) == (1, {100_000: 1})


def test_the_largest_numbers_do_not_overflow():
    huge = {"hull": 10**9, "shield": 10**9, "cost": 10**9}
    line = gun("missile", 1000, 10**9, versus={"escort": 1000})
    found = odds(
        battle(ship("A", "ana", line, **huge), ship("C", "cid", **huge), ship("B", "bob", **huge)), trials=20
    )
    assert (found["outcomes"]["empire"], found["credits"]["ana"]) == (1, 125_000_000)


def test_a_side_emptied_by_a_correction_loses():
    game = battle(ship("A", "ana", gun("light", 1, 1)), ship("B", "bob", gun("missile", 1, 9)))
    give(game, "referee", "correct", path="ships.B.hull", value=0, reason="a slip")
    assert odds(game)["outcomes"] == {"empire": 1, "chaos": 0, "draw": 0}


def test_a_side_called_draw_keeps_its_own_chance():
    game = battle(ship("A", "ana", gun("light", 1, 9), side="draw"), ship("B", "bob"))
    assert odds(game)["outcomes"] == approx({"draw (side)": 1, "chaos": 0, "draw": 0}, abs=1e-9)


def harm_through_the_referee(game, throws=every_face):
    ends = [
        (after.view()["ships"]["T"], chance)
        for after, chance in every_roll(game, "referee", "resolve", throws)
    ]
    before = game.view()["ships"]["T"]
    return {
        "destroyed": approx(sum(chance for end, chance in ends if end["status"] == "destroyed")),
        "damage": approx(tally((str(before["hull"] - end["hull"]), chance) for end, chance in ends)),
        "drained": approx(sum(chance * (before["shield"] - end["shield"]) for end, chance in ends)),
    }, ends


def test_a_volley_is_what_every_roll_through_the_referee_gives():
    lines = gun("light", 1, 1, ion=True), gun("heavy", 1, 2, versus={"escort": 1.5}), gun("missile", 1, 2)
    game = battle(ship("A", "ana", *lines, agility=4), ship("T", "bob", shield=1, hull=5))
    expected = harm_through_the_referee(game)[0] | {"shorted": 0}
    assert odds(game, "volley", ship="a")["targets"]["T"] == expected
    assert odds(game)["volleys"]["A"]["T"] == expected


def test_a_draft_order_joins_the_seats_own_sealed_orders():
    game = battle(
        ship("A", "ana", gun("light", 2, 2, ion=True), gun("heavy", 2, 3)),
        ship("B", "ana", gun("light", 2, 2, ion=True), gun("heavy", 1, 1), gun("missile", 2, 2)),
        ship("T", "bob", gun("light", 2, 2), gun("heavy", 3, 1), shield=1, hull=7),
    )
    give(game, "bob", "fire", ship="T")
    give(game, "ana", "fire", ship="A", light="T", heavy="T", ion_at="heavy")
    draft = {"ship": "B", "light": "T", "heavy": "T", "missiles": [None, "T"]}
    found, unseen = (odds(game, "fire", seat=seat, **draft)["targets"]["T"] for seat in ("ana", "bob"))
    give(game, "ana", "fire", **draft)
    expected = harm_through_the_referee(game, hit_or_miss)[0]
    assert {name: found[name] for name in expected} == expected
    assert found["destroyed"] > 0 == unseen["destroyed"]


def test_ions_short_as_many_weapons_as_the_referee_says():
    game = battle(
        ship("A", "ana", gun("light", 3, 2, ion=True), gun("heavy", 2, 3, ion=True)),
        ship("T", "bob", gun("light", 2, 2), gun("heavy", 1, 3), gun("heavy", 2, 1), shield=1),
    )
    give(game, "bob", "fire", ship="T")
    found = odds(game, "volley", ship="A")["targets"]["T"]
    ends = harm_through_the_referee(game, hit_or_miss)[1]
    assert found["shorted"] == approx(
        sum(chance * (5 - sum(end["working"].values())) for end, chance in ends)
    )


def test_a_volley_past_the_budget_is_simulated():
    lines = [gun("light", 300, force) for force in (1, 7, 50)]
    found = odds(battle(ship("A", "ana", *lines), ship("T", "bob", hull=8700)), "volley", ship="A")
    assert (found["exact"], found["trials"]) == (False, 2000)
    assert found["targets"]["T"]["destroyed"] == approx(0.5, abs=0.04)
    low, high = found["intervals"]["targets"]["T"]["destroyed"]
    assert high - low == approx(2 * 1.96 * (0.25 / 2000) ** 0.5, rel=0.01)


def test_a_volley_of_ions_is_charted_by_the_weapons_that_it_shorts():
    game = battle(ship("A", "ana", gun("light", 2, 3, ion=True)), ship("T", "bob", gun("light", 5, 2)))
    [chart] = ODDS.answers["volley"](game.scene("ana"), {"ship": "A"}, Effort()).figures
    assert str(chart.title) == "Weapons of T shorted, of 5"
    assert {label: chance.value for label, chance in chart.bars} == {"0": 0.25, "1": 0.5, "3": 0.25}


def test_a_simulated_volley_agrees_with_the_exact_one():
    shooter = ship("A", "ana", gun("light", 3, 2, ion=True), gun("heavy", 3, 3))
    game = battle(shooter, ship("T", "bob", gun("light", 2, 2), shield=3, hull=5))
    exact, sampled = (odds(game, "volley", ship="A", simulate=each)["targets"]["T"] for each in (False, True))
    for figure in ("destroyed", "drained", "shorted", "damage"):
        assert exact[figure] and sampled[figure] == approx(exact[figure], abs=0.05)


def test_the_picks_of_an_order_carry_their_chances():
    game = battle(ship("A", "ana", gun("light", 2, 2)), ship("T", "bob"), ship("U", "bob", hull=9))
    prompt = ODDS.hint(game.scene("ana"), game.prompts("ana")[0])
    assert [str(pick.hint) for pick in prompt.asks[0].picks] == ["4+ · 25% to destroy", "4+ · hull −2"]


@pytest.mark.parametrize(
    ("fields", "rule"), [({"ship": "Z"}, "unknown"), ({"ship": "A", "light": "A"}, "S4"), ({}, "S4")]
)
def test_a_bad_draft_is_refused(fields, rule):
    with pytest.raises(Refusal) as refusal:
        odds(battle(ship("A", "ana", gun("light", 1, 1)), ship("T", "bob")), "fire", **fields)
    assert refusal.value.rule == rule


def test_another_seats_sealed_order_changes_nothing():
    seen = []
    for target in ("A", "C"):
        game = battle(*(ship(name[0].upper(), name, gun("light", 3, 2)) for name in SIDES))
        give(game, "bob", "fire", ship="B", light=target)
        seen.append(
            [
                (
                    odds(game, seat=seat, trials=500),
                    odds(game, "fire", seat=seat, ship="D", light="A"),
                    list(ODDS.suggest(game.scene(seat))),
                )
                for seat in ("ana", "dee", "referee", None)
            ]
        )
    assert seen[0] == seen[1]


@pytest.mark.parametrize("seed", range(25))
def test_the_referee_takes_every_suggested_order(seed):
    game = generated(Random(seed), seed % 8, max_rounds=4)
    while not game.status().over:
        for seat in game.seats:
            for _again in range(2):
                for order in list(ODDS.suggest(game.scene(seat)))[: None if _again else 1]:
                    give(game, seat, order.do, **order.fields)
        assert not game.position.state.unordered()
        give(game, "referee", "resolve")
    assert not list(ODDS.suggest(game.scene("ana")))


def test_the_computer_beats_the_default_orders():
    from benchmarks.bench_opponent import results

    won, lost, _drawn = results(40)
    assert won / (won + lost) >= 0.6


@pytest.mark.parametrize("tied", [("light", "heavy"), ("light", "missile"), ("heavy", "missile")])
def test_ions_break_a_tie_between_categories_as_the_referee_does(tied):
    lines = gun(tied[0], 1, 2, versus={"escort": 3}), gun(tied[1], 1, 2)
    ships = ship("A", "ana", gun("light", 1, 2, ion=True), hull=12), ship("B", "bob", *lines)
    game = battle(*ships, to_hit={3: {3: 1}})
    answers = [odds(game), odds(game, simulate=True, trials=1)]
    assert figures(fought_out(game))["outcomes"] == answers[0]["outcomes"] == answers[1]["outcomes"]
    assert answers[1]["outcomes"]["empire"] == 1
