"""A position that is rebuilt from checkpoints is the one that a whole replay gives, and reads little."""

import zlib
from contextlib import suppress
from random import Random

import pytest

from tests.kernel.test_storage import CountingLog
from tests.kernel.toy import RACE, race
from tests.play import SECRET, give
from vexil.kernel import Game, Refusal
from vexil.kernel.deciding import replaying
from vexil.kernel.deciding.position import Position, events_of
from vexil.kernel.recording.checkpoints import ENTRIES_BETWEEN, MemoryCheckpoints


def replayed(log, last):
    """By the log's rule alone, with none of the kernel's short cuts: the position, and the void entries."""
    entries, standing, undone, number = [None, *(stored.read() for stored in log[:last])], [], set(), last
    while number:
        entry = entries[number]
        if number not in undone:
            standing.append(entry)
        if entry.do == "undo":
            undone.add(entry.events[0]["entry"])
        number = entry.events[0]["to"] if entry.do == "rewind" else number - 1
    position = Position(RACE)
    for entry in reversed(standing):
        for event in events_of(RACE, entry):
            position.apply(event)
        position.track_undo(entry)
    for number in sorted(set(range(1, last + 1)) - {entry.number for entry in standing}):
        position.kernel_state.void.add(number, number)
    return position.state, position.kernel_state


def give_at_random(game, rng):
    by, do = rng.choice(["ana", "bob"]), rng.choice(["step", "step", "undo", "undo", "bid", "dash"])
    with suppress(Refusal):
        if rng.random() < 0.12:
            back = rng.randint(1, rng.choice([5, game.tally.head]))
            give(game, "referee", "rewind", to=game.tally.head - back, reason="Back")
        elif rng.random() < 0.1:
            give(game, "referee", "reveal", dice=[])
        else:
            give(game, by, do, **{"count": 1} if do == "bid" else {})


@pytest.mark.parametrize("seed", range(24))
def test_every_position_is_that_of_a_whole_replay(seed, monkeypatch):
    monkeypatch.setattr(replaying, "ENTRIES_BETWEEN", [1, 2, 3, 7][seed % 4])
    rng, checkpoints = Random(seed), MemoryCheckpoints()
    game = Game(RACE, race(goal=1000).log, SECRET, checkpoints=checkpoints)
    for _order in range(90):
        give_at_random(game, rng)
        assert (game.position.state, game.position.kernel_state) == replayed(game.log, game.tally.head)
        earlier = rng.randint(1, game.tally.head)
        then = game.position_at(earlier)
        assert (then.state, then.kernel_state) == replayed(game.log, earlier)
        if checkpoints and rng.random() < 0.2:
            number = rng.choice(list(checkpoints))
            checkpoints[number] = rng.choice([b"", checkpoints[number][:-1], zlib.compress(b"[]")])
        if rng.random() < 0.5:
            snapshot = game.snapshot() if rng.random() < 0.8 else None
            game = Game(RACE, game.log, SECRET, snapshot, checkpoints=checkpoints)
    assert checkpoints


@pytest.mark.parametrize("reopened", [False, True])
def test_going_back_reads_few_entries_however_long_the_log(reopened):
    game = race(goal=10_000, log=CountingLog())
    for _step in range(1000):
        give(game, "ana", "step")
    if reopened:
        game = Game(RACE, game.log, SECRET)
    for job in (
        lambda: game.position_at(649),
        lambda: give(game, "ana", "undo"),
        lambda: give(game, "referee", "rewind", to=149, reason="Back"),
        lambda: game.position_at(1001 - ENTRIES_BETWEEN // 2),
    ):
        game.log.read = 0
        job()
        assert len(game.snapshot()) < 1000
        assert 0 < game.log.read < 2 * ENTRIES_BETWEEN
