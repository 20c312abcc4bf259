"""Games as they are stored: restarts, snapshots, failed writes, and other formats (F2)."""

import json
from dataclasses import replace

import pytest

from tests.kernel.forgery import forge
from tests.kernel.toy import RACE, Scored, Wager, race, scores
from tests.play import SECRET, START, give, refused
from vexil.kernel import Game
from vexil.kernel.inputs.refusal import UnreadableLog
from vexil.kernel.recording.log import MemoryLog, RawEntry
from vexil.kernel.recording.verify import verify
from vexil.kernel.seeing.story import chapter


def played():
    game = race()
    snapshots = [game.snapshot()]
    for by, do, fields in [
        ("ana", "dash", {}),
        ("ana", "bid", {"count": 2}),
        ("bob", "step", {}),
        ("bob", "undo", {}),
        ("referee", "reveal", {}),
        ("referee", "rewind", {"to": 3, "reason": "Again"}),
        ("bob", "dash", {}),
        ("bob", "step", {}),
    ]:
        give(game, by, do, **fields)
        snapshots.append(game.snapshot())
    return game, snapshots


def test_a_restart_from_any_snapshot_or_none_rolls_what_the_game_would_have():
    game, snapshots = played()
    restarts = [Game(RACE, MemoryLog(game.log), SECRET, snapshot) for snapshot in [None, *snapshots]]
    wanted = give(game, "referee", "reveal")
    for again in restarts:
        assert give(again, "referee", "reveal") == wanted
        assert again.position.kernel_state == game.position.kernel_state


class FullDisk(MemoryLog):
    full = False

    def append(self, stored):
        if self.full:
            raise OSError("No space left")
        super().append(stored)


def test_a_write_that_fails_changes_neither_the_game_nor_its_dice():
    game = race(log=FullDisk())
    before, game.log.full = game.snapshot(), True
    with pytest.raises(OSError, match="No space"):
        give(game, "ana", "dash")
    with pytest.raises(OSError, match="No space"):
        game.renew_dice(b"another secret", START)
    assert game.snapshot() == before
    game.log.full = False
    assert give(game, "ana", "dash") == give(race(), "ana", "dash")


class ScoredInTens(Scored):
    """Format 2 of the toy counts in tens, under another name."""

    event = "scored_in_tens"


def to_tens(event, version):
    assert version == 1
    if event["event"] == "wager":
        return event | {"dice": event["dice"] + 1}
    return event | {"event": "scored_in_tens", "score": event["score"] * 10}


RACE_2 = replace(RACE, format=2, upgrade=to_tens, events=[Scored, ScoredInTens, Wager])


def test_an_old_format_is_upgraded_as_it_is_read_and_never_rewritten():
    old = race()
    give(old, "ana", "step")
    give(old, "bob", "bid", count=1)
    game = Game(RACE_2, MemoryLog(old.log), SECRET)
    assert game.view("bob") == {"scores": {"ana": 10, "bob": 0}, "bids": {"bob": 2}}
    assert give(game, "referee", "reveal", dice=[1, 2]).read().format == (1, 2)
    assert scores(Game(RACE_2, game.log, SECRET)) == (10, 3)
    assert game.log[:3] == old.log
    assert verify(stored.line for stored in game.log).fault is None


def test_a_newer_format_of_the_rule_set_is_refused():
    with pytest.raises(UnreadableLog, match="Entry 1 was written by a newer Vexil"):
        Game(RACE, race(RACE_2).log, SECRET)


@pytest.mark.parametrize("novelty", [{}, {"dice": {"cards": []}}, {"events": None}])
def test_a_newer_format_of_the_log_is_refused_by_name_whatever_its_shape(novelty):
    lines = forge(played()[0], 2, lambda entry: entry.update(format=[3, 1], **novelty))
    with pytest.raises(UnreadableLog, match="Entry 2 was written by a newer Vexil"):
        Game(RACE, MemoryLog(map(RawEntry, lines)), SECRET)
    assert "newer Vexil" in str(verify(lines).fault)


@pytest.mark.parametrize(
    ("number", "damage"),
    [
        (7, lambda entry: entry["events"][0].update(to=7)),
        (7, lambda entry: entry["events"][0].update(to=99)),
        (7, lambda entry: entry["events"][0].update(to="3")),
        (5, lambda entry: entry["events"][0].update(entry=[4])),
        (2, lambda entry: entry.update(events=[{}])),
        (2, lambda entry: entry.update(events=[{"event": []}])),
        (2, lambda entry: entry.update(events=[{"event": "teleported"}])),
        (2, lambda entry: entry.update(events=[{"event": "game.seal_removed", "key": "nobody"}])),
        (2, lambda entry: entry.update(number=5)),
        (2, lambda entry: entry.pop("by")),
    ],
)
def test_a_damaged_log_is_refused_with_its_entry(number, damage):
    with pytest.raises(UnreadableLog, match=f"Entry {number} "):
        Game(RACE, MemoryLog(map(RawEntry, forge(played()[0], number, damage))), SECRET)


def test_a_snapshot_holds_no_secret():
    game = race()
    salt = json.loads(give(game, "ana", "bid", count=1, say="marker").private)["salt"]
    assert not any(word in game.snapshot() for word in (SECRET, salt.encode(), b"marker"))


def test_a_chapter_runs_from_the_last_one_however_long_it_is():
    game = race(goal=1000)
    for _step in range(120):
        give(game, "ana", "step")
    assert [passage.number for passage in chapter(game, 1)] == [1]
    assert [passage.number for passage in chapter(game, 110)] == list(range(2, 111))


class CountingLog(MemoryLog):
    read = 0

    def between(self, first, last):
        entries = super().between(first, last)
        self.read += len(entries)
        return entries


def test_undoing_and_asking_for_dice_do_not_reread_the_whole_log():
    game = race(log=CountingLog())
    for _time in range(100):
        give(game, "ana", "bid", count=1)
        refused(game, "referee", "reveal", dice=[])
        give(game, "bob", "step")
        give(game, "bob", "undo")
    assert game.log.read < 2 * len(game.log)
