from random import Random

import pytest
from pytest import approx

from tests.odds.asking import every_roll, odds, tally
from tests.play import give
from tests.river_salvage.positions import model, place, started
from vexil import catalogue


def totals(wanted):
    """Only the sum of 2d6 counts."""
    return [((total // 2, total - total // 2), (6 - abs(total - 7)) / 36) for total in range(2, 13)]


def test_the_last_turn_is_what_every_drift_through_the_referee_gives():
    game = started()
    afloat, ends = [(game, 1.0)], []
    while afloat:
        merged = {}
        for position, chance in afloat:
            for after, each in every_roll(position, "ana", "end_turn"):
                if after.status().over:
                    ends.append((str(after.view()["turn"]), chance * each))
                    ended = after
                else:
                    merged.setdefault(after.view()["cargo_x"], [after, 0])[1] += chance * each
        afloat = merged.values()
    found = odds(game)
    assert (found["exact"], found["turns"]) == (True, approx(tally(ends)))
    assert list(found["turns"]) == ["5", "6", "7", "8", "9"]
    assert (odds(ended)["turns"], odds(ended)["outcomes"]) == ({"9": 1}, {"ana": 0, "bob": 0, "draw": 1})


def test_a_cargo_on_the_edge_is_still_on_the_table():
    game = started()
    for die in (6, 6, 6, 1):
        give(game, "ana", "end_turn", dice=[die])
    assert odds(game)["turns"] == approx({"5": 1 / 3, "6": 2 / 3})
    prompt = next(each for each in game.prompts("ana") if each.do == "end_turn")
    assert "ends the game: 33.3%" in str(catalogue.odds(game.ruleset).hint(game.scene("ana"), prompt).help)


@pytest.mark.parametrize("seed", range(14))
def test_a_models_peril_is_what_every_roll_through_the_referee_gives(seed):
    rng = Random(seed)
    crew = [
        model(f"M{n}", life=rng.choice([1, 2, 2, 3]), size=rng.randint(1, 3), agility=rng.randint(-1, 3))
        for n in range(4)
    ]
    game = started("screen", crew, collisions=seed % 5 > 0, bridge_width=0.5, difficulty=rng.randint(7, 10))
    place(
        game,
        **{
            f"M{n}": [x, rng.uniform(57.6, 62.4)]
            for n, x in enumerate([rng.choice([95, 101]), 105, 113, 117])
        },
    )
    ends = [
        (after.view()["models"]["M0"], chance)
        for after, chance in every_roll(game, "ana", "end_activation", totals, model="M0")
    ]
    unhurt = sum(chance for end, chance in ends if end["life"] == crew[0]["life"])
    dies, removed = (
        sum(chance for end, chance in ends if end["status"] == status) for status in ("dead", "removed")
    )
    expected = {"resists": unhurt, "dies": dies, "swept": 1 - unhurt - dies, "off_table": removed}
    assert odds(game)["models"]["M0"] == approx(expected, abs=1e-12)


def test_at_a_table_the_distance_to_the_edge_is_unknown():
    found = odds(place(started(ana=[model("Otter", agility=1)]), Otter="river"))
    assert found["models"]["Otter"] == approx(
        {"resists": 21 / 36, "dies": 0, "swept": 15 / 36, "off_table": None}
    )
