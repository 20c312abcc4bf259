"""Sealed orders (F3), and the lock that comes before a question about dice."""

import pytest

from tests.kernel.toy import RACE, race, scores
from tests.play import SECRET, START, give, refused, told
from vexil.formats.reading.logfile import export
from vexil.kernel import Command, Game, Refusal
from vexil.kernel.inputs.refusal import DiceWanted
from vexil.kernel.recording.log import MemoryLog, RawEntry
from vexil.kernel.recording.verify import verify


def public(game):
    readers = [None, "bob", "referee"]
    return repr([export(game.log), game.snapshot(), *((told(game, s), game.view(s)) for s in readers)])


def test_a_sealed_order_is_its_owners_alone_until_it_is_opened():
    game = race()
    give(game, "ana", "bid", count=2, say="marker")
    assert "marker" not in public(game)
    assert "wager" not in public(game)
    assert game.log[-1].read().fields == {}
    assert "marker" in told(game, "ana")
    assert verify(stored.line for stored in game.log).fault is None

    give(game, "referee", "reveal")
    assert "ana: marker" in told(game)
    assert verify(stored.line for stored in game.log).opened_seals == 1


def test_a_referee_who_stands_in_for_a_seat_does_not_read_its_seal():
    game = race()
    give(game, "ana", "bid", count=2)
    assert RACE.view(game.scene("ana", blind=True))["bids"] == {}


@pytest.mark.parametrize("drop", [("ana", "bid", {"count": 1}), ("ana", "undo", {})])
def test_a_replaced_or_undone_seal_is_never_opened(drop):
    game = race()
    give(game, "ana", "bid", count=2, say="marker")
    give(game, drop[0], drop[1], **drop[2])
    give(game, "referee", "reveal")
    assert "marker" not in public(game)


def test_the_same_order_sealed_twice_gives_two_commitments():
    game = race()
    first, second = (give(game, "ana", "bid", count=2).read().events[0] for _twice in range(2))
    assert first["commitment"] != second["commitment"]


def test_a_copy_without_the_secrets_can_be_read_but_cannot_open_them():
    game = race()
    give(game, "ana", "bid", count=2)
    copy = Game(RACE, MemoryLog(RawEntry(stored.line) for stored in game.log), SECRET)
    assert copy.view("ana") == game.view(None)
    assert "lacks its sealed orders" in str(refused(copy, "referee", "reveal"))


def test_hand_dice_are_asked_for_roll_by_roll_and_stored_only_when_complete():
    game = race()
    give(game, "ana", "bid", count=2)
    give(game, "bob", "bid", count=1)
    questions = [refused(game, "referee", "reveal", dice=faces) for faces in ([], [3], [3, 4])]
    assert [(str(q.label), q.count, q.sides) for q in questions] == [
        ("the dash of ana", 2, 6),
        ("the dash of ana", 1, 6),
        ("the dash of bob", 1, 6),
    ]
    give(game, "referee", "reveal", dice=[3, 4, 5])
    assert scores(game) == (7, 5)
    assert "Roll 1 was made by hand, and is unverified." in told(game)
    assert game.tally.links_spent == 0


@pytest.mark.parametrize(
    ("do", "faces", "words"),
    [
        ("dash", [7], "A d6 cannot show 7"),
        ("dash", [0], "A d6 cannot show 0"),
        ("dash", [1, 2], "rolls 1, and 2 were given"),
        ("step", [1], "rolls 0, and 1 were given"),
    ],
)
def test_wrong_faces_are_refused_with_what_is_wanted(do, faces, words):
    refusal = refused(race(), "ana", do, dice=faces)
    assert (refusal.rule, words in str(refusal)) == ("dice", True)


def test_a_game_may_forbid_hand_dice_at_its_opening_too():
    assert refused(race(hand_dice=False), "ana", "dash", dice=[6]).rule == "dice"
    setup = {"players": ["ana"], "head_start": True}
    assert scores(Game.open(RACE, setup, at=START, secret=SECRET, dice=[6])) == (6,)
    with pytest.raises(Refusal, match="does not take dice rolled by hand"):
        Game.open(RACE, setup, at=START, secret=SECRET, dice=[6], options={"hand_dice": False})


@pytest.fixture
def locked():
    game = race()
    give(game, "ana", "bid", count=2, say="marker")
    question = refused(game, "referee", "reveal", dice=[])
    assert isinstance(question, DiceWanted)
    assert question.revealed_seals == ["ana"]
    game.lock(Command("referee", "reveal", START), question)
    return game


def test_the_lock_opens_the_seals_for_all_and_bars_every_other_order(locked):
    assert "marker" in told(locked)
    assert refused(locked, "bob", "bid", count=3).rule == "dice"
    assert refused(locked, "ana", "undo").rule == "dice"
    assert locked.prompts("ana") == []
    assert {prompt.do for prompt in locked.prompts("referee")} == {"reveal", "pause", "rewind"}
    assert refused(locked, "referee", "reveal", dice=[]).revealed_seals == []


@pytest.mark.parametrize("faces", [[1, 2], None])
def test_the_awaited_order_lifts_the_lock_whoever_rolls(locked, faces):
    give(locked, "referee", "reveal", dice=faces)
    give(locked, "bob", "bid", count=3)
    assert told(locked).count("marker") == 1
    assert verify(stored.line for stored in locked.log).opened_seals == 1


def test_a_rewind_lifts_the_lock(locked):
    give(locked, "referee", "rewind", to=1, reason="Start again")
    give(locked, "bob", "step")
    assert scores(locked) == (0, 1)


def test_a_hand_over_is_told_and_makes_nothing_stale():
    game = race()
    game.hand_over("ana", START)
    give(game, "bob", "step", seen=1)
    assert "The seat of ana changes hands." in told(game)
