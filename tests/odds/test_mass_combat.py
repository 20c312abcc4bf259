from contextlib import suppress
from random import Random

import numpy as np
import pytest
from pytest import approx

from tests.odds.asking import agrees, every_roll, fork, odds, tally
from tests.play import give, open_game
from vexil import catalogue
from vexil.conformance.players import RandomPlayers
from vexil.formats.writing.forecast import outcome_chart
from vexil.kernel import Command, Effort, Refusal
from vexil.kernel.inputs.refusal import DiceWanted
from vexil.rulesets.mass_combat import playtest
from vexil.rulesets.mass_combat.odds.balance import balance

RULESET = catalogue.ruleset("mass-combat")
SMALL_DICE = {
    "loss_table": {"die": 4, "totals": [3, 7, 9], "gaps": [0], "men": [[0, 9], [8, 20], [15, 30], [25, 50]]},
    "morale_table": {"die": 4, **{grade: [1, 3] for grade in ("militia", "normal", "veteran", "elite")}},
}


def battle(crown, rebels, characters=(), **options):
    armies = [
        {"name": "Crown", "player": "ana", "units": crown},
        {"name": "Rebels", "player": "bob", "units": rebels},
    ]
    return open_game("mass-combat", {"armies": armies, "characters": list(characters)}, **options)


def generated(rng, most, **options):
    return battle(
        *([playtest.unit(rng, f"{army}{n}") for n in range(rng.randint(1, most))] for army in "CR"), **options
    )


def play_out(game, send=lambda game, do, **fields: give(game, "referee", do, **fields)):
    """The policy of the odds, through the referee's plain orders."""
    if game.view()["status"] == "night":
        send(game, "next_day")
    while (view := game.view())["status"] == "fighting":
        if view["phase"] == "opening":
            send(game, "initiative")
        if view["phase"] != "rallies":
            send(game, "auto_engage")
            send(game, "fight")
        for prompt in game.prompts("referee"):
            if prompt.do == "rally":
                send(game, "rally", **prompt.fixed)
        send(game, "end_turn")
    return {
        "outcomes": {army: float(army == (view["winner"] or "draw")) for army in [*view["armies"], "draw"]},
        "turns": {str(view["turn"]): 1},
        "standing": {
            name: float(unit["state"] in ("steady", "disorganised")) for name, unit in view["units"].items()
        },
        "men": {name: unit["men"] for name, unit in view["units"].items()},
    }


class LoadedDice:
    """Gives the referee and the simulation the same faces: one for each size of die and each unit or army."""

    def __init__(self, game, seed):
        state, self.seed = game.position.state, seed
        armies = [[unit.name for unit in state.units.values() if unit.army == army] for army in state.armies]
        size = max(map(len, armies))
        self.rows = {
            name: side * size + n for side, names in enumerate(armies) for n, name in enumerate(names)
        }
        self.armies = list(state.armies)

    def face(self, sides, row):
        return Random(f"{self.seed} {sides} {row}").randint(1, sides)

    def integers(self, _low, high, shape, dtype):
        return np.array([[self.face(high - 1, row)] * shape[1] for row in range(shape[0])], dtype)

    def send(self, game, do, **fields):
        dice = []
        while True:
            try:
                return game.give(Command("referee", do, game.time, fields, dice=dice))
            except DiceWanted as wanted:
                slots = wanted.label.slots
                row = self.armies.index(slots["army"]) if "army" in slots else self.rows[slots["unit"]]
                dice.append(self.face(wanted.sides, row))


def check_with_loaded_dice(game, seed, monkeypatch):
    dice = LoadedDice(game, seed)
    monkeypatch.setattr("vexil.tabletop.monte_carlo.generator", lambda _seed: dice)
    found = odds(game, trials=2)
    expected = play_out(fork(game), dice.send)
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize("seed", range(40))
def test_with_the_same_dice_a_day_goes_as_through_the_referee(seed, monkeypatch):
    rng = Random(seed)
    options = {"rout_hours": rng.randint(0, 3), "day_hours": rng.choice([3, 10]), "morale_table": {"die": 96}}
    game = generated(rng, 23 if seed % 20 == 0 else 7, **options | (SMALL_DICE if seed % 4 == 1 else {}))
    check_with_loaded_dice(game, seed, monkeypatch)


@pytest.mark.parametrize("seed", range(12))
def test_so_does_a_day_with_high_rolls_that_hold_and_rallies_by_state(seed, monkeypatch):
    rally = {"die": 12, "militia": None, "routed": {"militia": None, "normal": 3, "veteran": 12, "elite": 1}}
    options = {
        "morale_table": {"die": 96, "high_holds": True},
        "rally_table": rally,
        "rout_penalty": seed % 3,
    }
    check_with_loaded_dice(generated(Random(seed), 7, **options), seed, monkeypatch)


@pytest.mark.parametrize("seed", range(16))
def test_so_does_the_rest_of_a_day_from_anywhere_in_a_random_game(seed, monkeypatch):
    players = RandomPlayers(RULESET, seed)
    game = players.game
    give(game, "referee", "set_options", options={"hand_dice": True, "rout_hours": 2})
    for step in range(90):
        if game.status().over:
            break
        if step % 6 == 5 and game.position.options.hand_dice:
            check_with_loaded_dice(game, step, monkeypatch)
        with suppress(Refusal):
            game.give(players.next_move().command)
    if not game.status().over:
        give(game, "referee", "concede", army="Crown")
    assert odds(game)["outcomes"][game.view()["winner"] or "draw"] == 1


def test_the_feats_of_this_hour_count(monkeypatch):
    heroes = [{"name": name, "unit": "Guard", "leads": name == "Ada"} for name in ("Ada", "Bea", "Cy")]
    game = battle([{"name": "Guard", "men": 900}], [{"name": "Mob", "men": 1001}], heroes, day_hours=3)
    give(game, "referee", "initiative")
    give(game, "referee", "auto_engage")
    give(game, "referee", "tactics", character="Ada", result="critical")
    for name, attitude, action in (
        ("Ada", "heroic", "encircle"),
        ("Bea", "heroic", "bold-attack"),
        ("Cy", "timid", "defend"),
    ):
        give(game, "referee", "attitude", character=name, attitude=attitude)
        give(game, "referee", "act", character=name, action=action, outcome="success")
    assert set(odds(game, "pair", unit="Guard", target="Mob")["units"]["Mob"]["losses"]) == {
        "151",
        "226",
        "301",
        "376",
        "451",
        "601",
    }
    for seed in range(8):
        check_with_loaded_dice(game, seed, monkeypatch)


def test_the_largest_units_do_not_overflow(monkeypatch):
    best = {
        "men": 10**6,
        "base": 7,
        "weapons": "heavy",
        "armour": "heavy",
        "experience": "elite",
        "mobility": "mounted",
    }
    game = battle(
        *(
            [best | {"name": f"{army}{n}", "men": 10**6 // (1 + n * n)} for n in range(size)]
            for army, size in (("C", 4), ("R", 3))
        )
    )
    for seed in range(4):
        check_with_loaded_dice(game, seed, monkeypatch)


@pytest.mark.parametrize("seed", [3])
def test_simulated_days_agree_with_the_referees_dice(seed):
    rng, played = Random(seed), 100
    units = [playtest.unit(rng, str(n)) | {"men": 60} for n in range(3)]
    game = battle(units, [unit | {"name": f"R{unit['name']}"} for unit in units])
    found = odds(game)
    results = [play_out(fork(game, n)) for n in range(played)]
    for name in ("outcomes", "standing", "turns"):
        for key, chance in found[name].items():
            assert agrees(chance, sum(result[name].get(key, 0) for result in results), played), (name, key)


def risks_through_the_referee(starts):
    ends = [
        (after.view()["units"], game.view()["units"], chance * each)
        for game, chance in starts
        for after, each in every_roll(game, "referee", "fight")
    ]
    return {
        name: (
            approx(tally((str(was[name]["men"] - now[name]["men"]), chance) for now, was, chance in ends)),
            approx(tally((now[name]["state"], chance) for now, _was, chance in ends)),
        )
        for name in ("Guard", "Mob")
    }


def risks(found):
    return {
        name: (each["losses"], {state: chance for state, chance in each["states"].items() if chance})
        for name, each in found.items()
    }


def test_a_pair_is_what_every_roll_through_the_referee_gives():
    guard = {"name": "Guard", "men": 40, "initiative": 2, "leader": {"name": "Chief"}}
    game = battle([guard], [{"name": "Mob", "men": 50}], **SMALL_DICE)
    found = odds(game, "pair", unit="guard", target="mob")
    starts = {}
    for after, chance in every_roll(game, "referee", "initiative"):
        guard, mob = (unit["initiative"] for unit in after.view()["units"].values())
        give(after, "referee", "auto_engage")
        starts.setdefault((guard > mob, guard < mob), [after, 0])[1] += chance
    assert found["exact"]
    assert risks(found["units"]) == risks_through_the_referee(starts.values())


def test_a_formed_pair_on_the_house_table_counts_its_support():
    game = battle([{"name": "Guard", "men": 45}, {"name": "Spare", "men": 1}], [{"name": "Mob", "men": 50}])
    give(game, "referee", "initiative", dice=[1, 9])
    give(game, "referee", "auto_engage")
    found = odds(game, trials=10)["pairs"]
    for name, men in (("Guard", 45), ("Mob", 50)):
        ends = []
        for face in range(1, 101):
            give(after := fork(game), "referee", "fight", dice=[face, face])
            ends.append((str(men - after.view()["units"][name]["men"]), 0.01))
        assert found[name]["losses"] == approx(tally(ends))


def test_the_picks_and_rallies_carry_their_chances():
    game = battle([{"name": "Guard", "men": 100}], [{"name": "Mob", "men": 100, "leader": {"name": "Chief"}}])
    give(game, "referee", "initiative", dice=[9, 1])
    hint = catalogue.odds(RULESET).hint
    assert str(hint(game.scene("ana"), game.prompts("ana")[0]).asks[0].picks[0].hint).endswith(
        "it loses 21.5, you 21.5"
    )
    give(game, "referee", "auto_engage")
    give(game, "referee", "fight")
    give(game, "referee", "correct", path="units.Mob.state", value="routed", reason="test")
    assert str(hint(game.scene("bob"), game.prompts("bob")[0]).help).endswith("Chance: 10%.")


@pytest.mark.parametrize("men", [20, 700])
def test_the_balance_helper_finds_an_even_fight(men):
    def armies(sizes):
        crown = [{"name": f"C{n}", "men": 60 + 25 * n, "experience": "veteran"} for n in range(4)]
        return battle(crown, [{"name": name, "men": size} for name, size in sizes.items()])

    found = odds(armies({f"R{n}": men + n * men // 4 for n in range(4)}), "balance", army="rebels")
    assert found["even"] and found["men"] == sum(found["units"].values())
    outcomes = odds(armies(found["units"]), seed="other dice")["outcomes"]
    assert abs(outcomes["Crown"] - outcomes["Rebels"]) < 0.1 < outcomes["Crown"]


@pytest.mark.parametrize(("weapons", "men"), [("medium", 4000), ("heavy", 3430)])
def test_the_balance_helper_judges_days_that_end_at_nightfall_by_the_power_left(weapons, men):
    table = {"die": 6, "totals": [7, 10], "gaps": [-99, 100], "men": [[0, 0, 1], [1, 1, 2], [2, 2, 3]]}
    game = battle(
        [{"name": "Levy", "men": 100, "weapons": weapons}], [{"name": "Horde", "men": 4000}], loss_table=table
    )
    assert odds(game, trials=50)["ahead_at_night"] == {"Crown": 0, "Rebels": 1}
    found = odds(game, "balance", army="Crown", trials=400)
    assert (found["even"], found["nightfall"], found["men"]) == (True, 1, approx(men, abs=10))
    assert found["outcomes"]["draw"] == 1


def test_the_balance_helpers_chart_judges_nightfall_as_its_answer_does():
    table = {"die": 6, "totals": [7, 10], "gaps": [-99, 100], "men": [[0, 0, 1], [1, 1, 2], [2, 2, 3]]}
    game = battle([{"name": "Levy", "men": 4000}], [{"name": "Horde", "men": 4000}], loss_table=table)
    chart = outcome_chart(balance(game.scene(None), {"army": "Crown"}, Effort(400, "seed")))
    assert [chance.value for _who, chance in chart.bars] == approx([0.45, 0.45, 0.1], abs=0.1)


def test_the_balance_helper_says_when_no_number_will_do():
    harmless = {"die": 2, "totals": [6], "gaps": [], "men": [[0], [10**9]]}
    game = battle(
        [{"name": "Guard", "men": 9, "leader": {"name": "Chief"}, "initiative": 5}],
        [{"name": "Mob", "men": 9, "initiative": -5}],
        loss_table=harmless,
    )
    found = odds(game, "balance", unit="Mob", trials=200)
    assert not found["even"]


@pytest.mark.parametrize(
    ("question", "fields", "rule"),
    [
        ("pair", {"unit": "Guard", "target": "Guard"}, "M5"),
        ("pair", {"unit": "Guard", "target": "Ghosts"}, "unknown"),
        ("balance", {}, "M1"),
        ("balance", {"army": "Crown", "unit": "Mob"}, "M1"),
    ],
)
def test_a_bad_question_is_refused(question, fields, rule):
    with pytest.raises(Refusal) as refusal:
        odds(battle([{"name": "Guard", "men": 9}], [{"name": "Mob", "men": 9}]), question, **fields)
    assert refusal.value.rule == rule


def test_a_routed_unit_gets_one_try_however_long_it_lingers():
    harmless = {"die": 1, "totals": [], "gaps": [], "men": [[0]]}
    crown = [
        {"name": "Guard", "men": 9},
        {"name": "Levy", "men": 9, "leader": {"name": "Chief", "command": 4}},
    ]
    game = battle(crown, [{"name": "Mob", "men": 9}], loss_table=harmless, rout_hours=3)
    give(game, "referee", "correct", path="units.Levy.state", value="routed", reason="test")
    assert odds(game, trials=4000)["standing"]["Levy"] == approx(0.5, abs=0.03)
