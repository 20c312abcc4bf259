"""Dice for anything: checkable like any roll, and with no bearing on the game."""

from dataclasses import replace

import pytest

from tests.kernel.toy import RACE, Step, race, scores
from tests.play import give, refused, told
from vexil.kernel import CLOCK, Command, Game
from vexil.kernel.deciding.kernel_orders import orders_of
from vexil.kernel.inputs.refusal import DiceWanted
from vexil.kernel.recording.verify import verify


def roll(game, by="ana", notation="2d6", **keys):
    return give(game, by, "roll_dice", roll=notation, reason="Weather", **keys).read()


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("2d6", [3, 4], 7),
        ("D20", [20], 20),
        ("d66", [3, 5], 35),
        ("2d66+1", [3, 5, 6, 1], 97),
        ("d666", [1, 2, 3], 123),
        ("3d6*10+5", [1, 2, 6], 95),
        ("10 x 1D6 - d4 - 2", [2, 3], 15),
        ("-d3+2*3", [3], 3),
        ("d%", [100], 100),
    ],
)
def test_a_roll_adds_up(notation, faces, total):
    assert roll(race(), notation=notation, dice=faces).events[0]["total"] == total


@pytest.mark.parametrize(
    "notation",
    ["d", "7", "2d6+", "2d6 3", "d6*d6", "0d6+d6", "d1", "d1001", "101d6", "51d66", "d6*999999999", "d٦"],
)
def test_what_is_no_roll_or_past_a_limit_is_refused(notation):
    refusal = refused(race(), "ana", "roll_dice", roll=notation, reason="Weather")
    assert (refusal.rule, refusal.place) == ("roll_dice", ("roll",))


def test_it_needs_a_seat_and_a_reason():
    game = race()
    assert refused(game, "ana", "roll_dice", roll="d6").place == ("reason",)
    for nobody in ("eve", CLOCK):
        assert refused(game, nobody, "roll_dice", roll="d6", reason="Weather").rule == "seat"
    give(game, "referee", "roll_dice", roll="d6", say="Weather", dice=[4])
    assert told(game).count("Weather") == 1
    assert "Referee rolls d6: 4 gives 4." in told(game)


def test_it_is_checkable_and_cannot_be_taken_back():
    game = race()
    roll(game, notation="100d1000")
    give(game, "bob", "dash")
    roll(game, dice=[1, 2])
    verdict = verify(stored.line for stored in game.log)
    assert (verdict.fault, verdict.checked_rolls, verdict.hand_rolls) == (None, 2, 1)
    assert refused(game, "ana", "undo").rule == "undo"


def test_by_hand_it_asks_for_the_dice_where_the_game_allows_that():
    asked = refused(race(), "ana", "roll_dice", roll="d66", reason="Weather", dice=[])
    assert isinstance(asked, DiceWanted)
    assert (asked.count, asked.sides) == (2, 6)
    assert (
        refused(race(hand_dice=False), "ana", "roll_dice", roll="d6", reason="Rain", dice=[6]).rule == "dice"
    )


class Leap(Step):
    """It names no touch, so it touches the whole game."""

    do = "leap"

    def decide(self, desk):
        return ()


def test_it_is_never_stale_makes_nothing_stale_and_blocks_no_undo():
    ruleset = replace(RACE, orders=[*RACE.orders, Leap])
    game = race(ruleset)
    roll(game, "bob")
    give(game, "ana", "leap", seen=1)
    roll(game, "bob", seen=1)
    roll(game, "ana", seen=1)
    replayed = Game(ruleset, game.log, b"")
    assert replayed.position.kernel_state.undoable == game.position.kernel_state.undoable
    assert give(game, "ana", "undo", seen=3).read().events[0]["entry"] == 3


def test_it_shows_nothing_of_a_coming_roll():
    plain, probed = race(), race()
    assert probed.preview(Command("ana", "roll_dice", probed.time, {"roll": "d6", "reason": "A peek"})) == []
    refused(probed, "ana", "roll_dice", roll="d6+", reason="A peek")
    roll(probed, dice=[1, 1])
    assert give(probed, "ana", "dash").read().dice.links == give(plain, "ana", "dash").read().dice.links
    # The link that a roll shows is spent, and what was rolled or why has no say in the next.
    shown = roll(probed, notation="9d20").dice.links
    roll(plain, "bob")
    coming = give(probed, "ana", "dash").read().dice.links
    assert shown != coming == give(plain, "ana", "dash").read().dice.links


def test_a_rule_sets_own_order_of_that_name_comes_first():
    own = type("Own", (Step,), {"do": "roll_dice", "__module__": __name__})
    ruleset = replace(RACE, orders=[*RACE.orders, own])
    game = race(ruleset)
    assert "roll_dice" in [prompt.do for prompt in race().prompts("ana")]
    assert "roll_dice" not in [prompt.do for prompt in game.prompts("ana")]
    assert orders_of(ruleset)["roll_dice"] is own
    give(game, "ana", "roll_dice")
    assert scores(game) == (1, 0)
    give(game, "ana", "undo")
    assert scores(game) == (0, 0)
