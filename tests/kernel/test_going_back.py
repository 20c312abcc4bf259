"""Undo, corrections and rewinds: the log only grows, and no roll can be made to vanish (F5)."""

from datetime import timedelta

import pytest

from tests.kernel.toy import DAY, RACE, race, scores
from tests.play import SECRET, START, give, refused, told
from vexil.kernel import Game, Payout
from vexil.kernel.recording.verify import verify
from vexil.kernel.seeing.story import story


def void(game):
    return [passage.number for passage in story(game) if passage.void]


def test_undo_takes_back_the_last_order_and_leaves_others_play():
    game = race()
    give(game, "ana", "step")
    give(game, "bob", "step")
    give(game, "ana", "undo")
    assert scores(game) == (0, 1)
    assert (len(game.log), void(game)) == (4, [2])
    assert refused(game, "ana", "undo").rule == "undo"


def test_undo_is_refused_after_ones_own_roll():
    game = race()
    give(game, "ana", "bid", count=1)
    give(game, "ana", "dash")
    assert refused(game, "ana", "undo").rule == "undo"
    assert "undo" not in [prompt.do for prompt in game.prompts("ana")]


def test_undo_is_refused_after_a_roll_by_hand():
    game = race()
    give(game, "ana", "dash", dice=[1])
    assert refused(game, "ana", "undo").rule == "undo"


def test_a_roll_at_another_table_leaves_undo_open():
    game = race()
    give(game, "ana", "step")
    give(game, "bob", "dash", dice=[5])
    assert "undo" in [prompt.do for prompt in game.prompts("ana")]
    give(game, "ana", "undo")
    assert scores(game) == (0, 5)


def test_undo_is_refused_once_another_order_has_touched_the_same_thing():
    game = race()
    give(game, "ana", "step")
    give(game, "bob", "step", push="ana")
    assert refused(game, "ana", "undo").rule == "undo"


def test_a_reveal_without_dice_cannot_be_undone_nor_can_what_it_opened():
    game = race()
    give(game, "ana", "bid", count=0)
    give(game, "referee", "reveal")
    assert [refused(game, seat, "undo").rule for seat in ("ana", "referee")] == ["undo", "undo"]


def test_only_its_giver_or_the_referee_undoes_an_order():
    game = race()
    give(game, "ana", "step")
    assert refused(game, "bob", "undo", player="ana").rule == "seat"
    assert refused(game, "clock", "undo").rule == "seat"
    give(game, "referee", "undo", player="ANA")
    assert scores(game) == (0, 0)
    assert "The referee gave this order for ana." in told(game)


def test_two_taps_on_one_page_undo_one_order():
    game = race()
    give(game, "ana", "bid", count=1)
    give(game, "ana", "step")
    give(game, "ana", "undo", seen=3)
    assert refused(game, "ana", "undo", seen=3).rule == "stale"
    assert game.view("ana")["bids"] == {"ana": 1}


def test_undoing_a_replacement_brings_the_first_seal_back():
    game = race()
    give(game, "ana", "bid", count=1)
    give(game, "ana", "bid", count=2)
    give(game, "ana", "undo")
    assert game.view("ana")["bids"] == {"ana": 1}


def test_a_correction_keeps_later_play_and_is_told_with_its_reason():
    game = race()
    give(game, "ana", "step")
    give(game, "bob", "step")
    give(game, "referee", "correct", path="Scores.Ana", value="7", reason="Miscounted")
    assert scores(game) == (7, 1)
    assert "corrects “ana” from 1 to 7: Miscounted" in told(game)
    assert refused(game, "ana", "undo").rule == "undo"


@pytest.mark.parametrize(
    ("by", "fields", "rule", "words"),
    [
        ("ana", {}, "seat", "for Referee to give"),
        ("referee", {"reason": None}, "correct", "must give a reason"),
        ("referee", {"reason": "  "}, "correct", "must give a reason"),
        ("referee", {"value": -1}, "correct", "0 or more"),
        ("referee", {"value": None}, "correct", "needs a value"),
        ("referee", {"path": "score.ana"}, "unknown", "Did you mean “scores.ana”?"),
    ],
)
def test_a_bad_correction_is_refused(by, fields, rule, words):
    refusal = refused(race(), by, "correct", **{"path": "scores.ana", "value": 1, "reason": "Why"} | fields)
    assert refusal.rule == rule
    assert words in str(refusal)


def test_role_play_text_can_serve_as_the_reason_and_is_told_once():
    game = race()
    give(game, "referee", "correct", path="scores.ana", value=3, say="Miscounted")
    assert told(game).count("Miscounted") == 1


def test_a_rewind_pauses_and_leaves_the_voided_roll_in_sight():
    game = race()
    first = give(game, "ana", "dash").read().dice
    give(game, "referee", "rewind", to=1, reason="Wrong runner")
    assert (scores(game), void(game), game.due()) == ((0, 0), [2], None)
    assert f"Entry 2 is void, and stays on record:\nana is at {first.rolls[0].total}" in told(game)

    second = give(game, "ana", "dash").read().dice
    assert (first.number, second.number) == (1, 2)
    assert first.links != second.links
    assert verify(stored.line for stored in game.log).checked_rolls == 2


def test_a_rewind_may_lead_into_a_voided_stretch():
    game = race()
    for _step in range(3):
        give(game, "ana", "step")
    give(game, "referee", "rewind", to=1, reason="Too far")
    give(game, "bob", "step")
    give(game, "referee", "rewind", to=3, reason="Not that far")
    assert (scores(game), void(game)) == ((2, 0), [4, 5, 6])
    assert Game(RACE, game.log, SECRET).snapshot() == game.snapshot()


def test_a_rewind_past_an_undo_restores_the_order_and_one_to_it_does_not():
    game = race()
    give(game, "ana", "step")
    give(game, "ana", "undo")
    give(game, "referee", "rewind", to=2, reason="It stood")
    assert scores(game) == (1, 0)
    give(game, "referee", "rewind", to=3, reason="It did not")
    assert scores(game) == (0, 0)


def test_a_rewind_withdraws_payouts_and_reopens_the_game():
    game = race(stride=100)
    give(game, "ana", "step")
    assert RACE.payouts(game.position.state) == [Payout("ana", "prize", 100)]
    assert [refused(game, "ana", do).rule for do in ("step", "undo")] == ["over", "over"]
    give(game, "referee", "rewind", to=1, reason="False start")
    assert (RACE.payouts(game.position.state), game.status().over) == ([], False)


def test_a_rewind_gives_deadlines_back_the_time_that_they_had_left():
    game = race()
    give(game, "ana", "step", at=START + timedelta(hours=6))
    give(game, "clock", "reveal", at=START + DAY)
    give(game, "referee", "rewind", to=2, reason="Too soon", at=START + 3 * DAY)
    give(game, "referee", "resume", at=START + 5 * DAY)
    assert game.due().at == START + 5 * DAY + timedelta(hours=18)


@pytest.mark.parametrize(
    ("by", "to", "reason", "rule"),
    [
        ("ana", 1, "Why", "seat"),
        ("referee", 0, "Why", "rewind"),
        ("referee", 2, "Why", "rewind"),
        ("referee", 10**30, "Why", "rewind"),
        ("referee", 1, None, "rewind"),
    ],
)
def test_a_bad_rewind_is_refused(by, to, reason, rule):
    game = race()
    give(game, "ana", "step")
    assert refused(game, by, "rewind", to=to, reason=reason).rule == rule


def test_an_earlier_moment_shows_as_it_was_even_if_it_is_void_now():
    game = race()
    give(game, "ana", "step")
    give(game, "ana", "undo")
    assert [game.scene_at(entry, None).state.scores["ana"] for entry in (1, 2, 3)] == [0, 1, 0]
