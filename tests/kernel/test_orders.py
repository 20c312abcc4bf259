"""How an order is admitted: staleness, time, pauses, options and previews."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.kernel.toy import DAY, RACE, race, scores
from tests.play import SECRET, START, give, refused, told
from vexil.kernel import Command, Game, Refusal
from vexil.kernel.inputs.refusal import Malformed

HOUR = timedelta(hours=1)


def test_one_players_sealed_order_does_not_make_anothers_stale():
    game = race()
    give(game, "ana", "bid", count=1, seen=1)
    give(game, "bob", "bid", count=2, seen=1)
    assert game.view("bob")["bids"] == {"bob": 2}


def test_an_order_is_stale_once_what_it_touches_has_moved():
    game = race()
    give(game, "ana", "dash", seen=1)
    assert refused(game, "ana", "dash", seen=1).rule == "stale"
    assert refused(game, "bob", "step", push="ana", seen=1).rule == "stale"
    assert give(game, "ana", "dash", seen=2).read().dice.number == 2


def test_an_order_that_names_no_touch_concerns_the_whole_game():
    game = race()
    give(game, "ana", "bid", count=1)
    assert refused(game, "referee", "reveal", seen=1).rule == "stale"
    give(game, "referee", "reveal", seen=2)
    assert refused(game, "bob", "bid", count=1, seen=2).rule == "stale"


def test_a_stale_order_is_not_asked_for_its_dice():
    game = race()
    give(game, "ana", "bid", count=1)
    assert refused(game, "referee", "reveal", seen=1, dice=[]).rule == "stale"


def test_a_refused_order_spends_no_roll():
    straight, detour = race(), race()
    for game in (straight, detour):
        give(game, "ana", "step")
    refused(detour, "ana", "dash", seen=1)
    assert give(straight, "ana", "dash") == give(detour, "ana", "dash")


def test_time_never_runs_backwards():
    game = race()
    give(game, "ana", "step", at=START + HOUR)
    assert refused(game, "bob", "step", at=START + HOUR - timedelta(microseconds=1)).rule == "time"


def test_orders_are_named_in_any_letter_case_and_a_misspelt_one_gets_the_nearest():
    game = race()
    assert give(game, "ana", "STEP", Push="bob").read().do == "step"
    refusal = refused(game, "ana", "setp")
    assert isinstance(refusal, Malformed)
    assert "Did you mean “step”?" in str(refusal)


@pytest.mark.parametrize("do", ["open", "lock", "hand_over", "export", "renew_dice"])
def test_the_kernels_own_entries_cannot_be_ordered(do):
    assert refused(race(), "referee", do).rule == "unknown"


@pytest.mark.parametrize("say", ["a\x1b[2J", "a\u202eb", "\ud800", "x" * 10_001, "\u0958" * 10_000])
def test_text_that_could_not_be_stored_or_shown_is_refused(say):
    assert refused(race(), "ana", "step", say=say).place == ("say",)


def test_a_name_that_normalising_makes_too_long_is_refused_not_stored():
    with pytest.raises(Refusal, match="at most 120"):
        Game.open(RACE, {"players": ["\u0958" * 120]}, at=START, secret=SECRET)


def test_a_pause_keeps_the_time_left():
    game = race()
    give(game, "referee", "pause", at=START + 4 * HOUR)
    later = START + 21 * DAY
    assert game.due() is None
    assert game.scene(None, later).deadline("bids") == later + 20 * HOUR
    assert not game.scene(None, later).is_past("bids")
    assert refused(game, "clock", "reveal", at=later).rule == "time"
    give(game, "ana", "step", at=later)
    give(game, "referee", "resume", at=later)
    assert game.due().at == later + 20 * HOUR


def test_a_deadline_set_during_a_pause_starts_with_the_resumption():
    game = race()
    give(game, "referee", "pause")
    give(game, "referee", "reveal", at=START + 2 * DAY)
    give(game, "referee", "resume", at=START + 9 * DAY)
    assert game.due().at == START + 10 * DAY


def test_a_pause_and_a_resumption_must_change_something():
    game = race()
    assert refused(game, "referee", "resume").rule == "time"
    give(game, "referee", "pause", reason="Holidays")
    assert refused(game, "referee", "pause").rule == "time"
    assert "Referee: Holidays" in told(game)


@pytest.mark.parametrize(
    ("do", "fields"),
    [("pause", {}), ("resume", {}), ("extend", {"hours": 1}), ("set_options", {"options": {"stride": 2}})],
)
@pytest.mark.parametrize("by", ["ana", "clock", "stranger"])
def test_the_referees_powers_are_his_alone(by, do, fields):
    assert refused(race(), by, do, **fields).rule == "seat"


def test_an_extension_adds_to_the_deadline_also_during_a_pause():
    game = race()
    give(game, "referee", "extend", hours=1, minutes=30)
    assert game.due().at == START + 25.5 * HOUR
    assert "Bids: extended to 2 Mar 2026, 21:30 UTC." in told(game)
    give(game, "referee", "pause")
    give(game, "referee", "extend", deadline="BIDS", hours=0.5, at=START + DAY)
    give(game, "referee", "resume")
    assert game.due().at == START + DAY + 26 * HOUR
    assert "Bids: 0.5 h more, once the game resumes." in told(game)


@pytest.mark.parametrize(("hours", "due"), [(72, 96), (48, 120), (1, 73)])
def test_an_extension_never_leaves_a_deadline_in_the_past(hours, due):
    game = race()
    give(game, "referee", "extend", hours=hours, at=START + 3 * DAY)
    assert game.due().at == START + due * HOUR


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({}, "extend"),
        ({"hours": -1}, "extend"),
        ({"hours": "nan"}, "extend"),
        ({"hours": 1e9}, "extend"),
        ({"hours": 1, "deadline": "tea"}, "unknown"),
    ],
)
def test_a_bad_extension_is_refused(fields, rule):
    assert refused(race(), "referee", "extend", **fields).rule == rule


def test_extensions_cannot_run_off_the_calendar():
    game = Game.open(RACE, {"players": ["ana"]}, at=datetime(2999, 6, 1, tzinfo=UTC), secret=SECRET)
    assert refused(game, "referee", "extend", hours=24 * 366).rule == "extend"


def test_a_change_of_option_acts_forward_and_a_rewind_takes_it_back():
    game = race()
    give(game, "ana", "step")
    give(game, "referee", "set_options", options={"Stride": "5"})
    give(game, "ana", "step")
    assert scores(Game(RACE, game.log, SECRET)) == (6, 0)
    assert "The option “Stride” changes from 1 to 5." in told(game)
    give(game, "referee", "rewind", to=2, reason="Unfair")
    assert game.position.options.stride == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"goal": 5, "stride": 2}, "fixed at the start"),
        ({"stride": 0}, "1 or more"),
        ({"strid": 2}, "Did you mean “stride”?"),
        ({"stride": 1, "goal": 100}, "already"),
    ],
)
def test_a_bad_change_of_options_is_refused(options, words):
    assert words in str(refused(race(), "referee", "set_options", options=options))


def test_a_preview_tells_what_would_happen_and_changes_nothing():
    game = race()
    before = game.snapshot()
    assert [str(line.text) for line in game.preview(Command("ana", "step", START))] == [
        "ana is at 1 (no dice)."
    ]
    assert (game.snapshot(), len(game.log)) == (before, 1)


def test_a_preview_stops_short_of_dice_and_secrets():
    game = race()
    give(game, "ana", "bid", count=2)
    assert game.preview(Command("ana", "dash", START)) == []
    assert game.preview(Command("referee", "reveal", START)) == []
    assert game.preview(Command("referee", "reveal", START, dice=[])) == []


@pytest.mark.parametrize(
    ("command", "rule"),
    [(Command("ana", "reveal", START), "seat"), (Command("ana", "step", START, seen=1), "stale")],
)
def test_a_preview_refuses_as_the_order_would(command, rule):
    game = race()
    give(game, "ana", "step")
    with pytest.raises(Refusal) as caught:
        game.preview(command)
    assert caught.value.rule == rule
