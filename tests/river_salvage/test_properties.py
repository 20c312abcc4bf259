"""What holds for any sweep, and at every step of any game."""

import math
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.river_salvage.positions import act, model, started
from vexil import catalogue
from vexil.conformance import RandomPlayers
from vexil.kernel import Refusal

HAIR = 1e-6


def tenths(least, most):
    return st.integers(least * 10, most * 10).map(lambda n: n / 10)


swimmer = st.fixed_dictionaries(
    {"life": st.integers(1, 3), "size": st.integers(1, 3), "base": st.sampled_from([2.5, 3, 4, 5])}
)
crowd = st.lists(st.tuples(swimmer, tenths(0, 40), tenths(57, 63)), min_size=2, max_size=9)
two_dice = st.lists(st.integers(1, 6), min_size=2, max_size=2)


def sweep(crowd, west, dice, collisions):
    """Sweeps the westernmost swimmer, and gives the models before and after, the first one first."""
    crowd = sorted(crowd, key=lambda each: each[1])
    profiles = [profile | {"name": f"M{n}"} for n, (profile, _x, _y) in enumerate(crowd)]
    profiles[0]["life"] += 1
    game = started("screen", [model(**profile) for profile in profiles], collisions=collisions)
    act(game, "M0", "move", to=[west + crowd[0][1] / 2, min(max(crowd[0][2], 57.5), 62.5)])
    for n, (_profile, x, y) in enumerate(crowd[1:], 1):
        with suppress(Refusal):
            act(game, f"M{n}", "move", to=[west + x, y])
    before = game.position_at(game.tally.head).state.crew("ana")
    act(game, "M0", "end_activation", resisted=False, dice=dice)
    return list(zip(before, game.position.state.crew("ana"), strict=True))


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(crowd, st.sampled_from([3, 80]), two_dice, st.booleans())
def test_nobody_moves_west_or_aside_or_gains_life(crowd, west, dice, collisions):
    pairs = sweep(crowd, west, dice, collisions)
    for was, now in pairs:
        assert 0 <= now.at[0] - was.at[0] <= sum(dice) * 2.5 + HAIR
        assert (now.at[1], now.place) == (was.at[1], was.place)
        assert 0 <= now.life in (was.life, was.life - 1)
        assert (now.status == "removed") == (now.at[0] > 120 + HAIR)
        if was.name != "M0" and not (collisions and was.place == "river"):
            assert now == was


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(crowd, st.sampled_from([3, 80]), two_dice)
def test_with_collisions_nobody_passes_a_larger_model_in_the_river(crowd, west, dice):
    pairs = [(was, now) for was, now in sweep(crowd, west, dice, True) if was.place == "river"]
    for rock, rock_after in pairs:
        if rock.profile.size <= pairs[0][0].profile.size:
            continue
        assert rock_after == rock
        for was, now in pairs:
            # The point of this model's path that came nearest to the larger one.
            nearest = min(max(rock.at[0], was.at[0]), now.at[0]), was.at[1]
            assert was is rock or math.dist(nearest, rock.at) >= was.radius + rock.radius - HAIR


def creep(models, cm):
    """Each model's x and life after the same sweep with no formula: small steps, looking for overlaps."""
    step, first = 0.002, models[0]
    x, life = {each.name: each.at[0] for each in models}, {each.name: each.life for each in models}
    life[first.name] -= 1
    group, ahead = [first], [each for each in models[1:] if each.place == "river"]
    for _step in range(round(cm / step)):
        for other in list(ahead):
            if any(
                other.at[0] > x[each.name]
                and math.dist((x[each.name], each.at[1]), other.at) < each.radius + other.radius
                for each in group
            ):
                if other.profile.size > first.profile.size:
                    return x, life
                ahead.remove(other)
                life[other.name] -= 1
                group += [other] if life[other.name] else []
        for each in group:
            x[each.name] += step
    return x, life


def test_the_sweep_agrees_with_creeping_east_in_small_steps():
    rng, collided = Random(1), 0
    for _sweep in range(40):
        crowd = [
            (
                {"life": rng.randint(1, 3), "size": rng.choice([1, 2, 2, 2, 3]), "base": 3},
                rng.uniform(0, 30),
                rng.uniform(57, 63),
            )
            for _each in range(7)
        ]
        dice = [rng.randint(1, 6), rng.randint(1, 6)]
        pairs = sweep(crowd, 3, dice, True)
        x, life = creep([was for was, _now in pairs], sum(dice) * 2.5)
        assert {now.name: now.at[0] for _was, now in pairs} == pytest.approx(x, abs=0.05)
        assert {now.name: now.life for _was, now in pairs} == life
        collided += sum(now.life < was.life for was, now in pairs[1:]) > 1
    assert collided >= 5


@pytest.mark.parametrize("seed", range(20))
def test_no_order_heals_or_takes_a_count_below_its_floor(seed):
    players = RandomPlayers(catalogue.ruleset("river-salvage"), seed, meddling=False)
    game = players.game
    while not players.finished():
        before = game.view()
        with suppress(Refusal):
            game.give(players.next_move().command)
        view = game.view()
        assert view["cargo_x"] >= before["cargo_x"]
        assert min(*view["score"].values(), *view["crates"].values()) >= 0
        for name, now in view["models"].items():
            assert 0 <= now["life"] <= before["models"][name]["life"]
            assert 0 <= now["action_points"] <= game.position.state.models[name].profile.action_points
            assert (now["life"] == 0) == (now["status"] == "dead")
            assert now["status"] == "active" or not (now["carrying"] or now["place"])
    assert 5 <= game.view()["turn"] <= 9
