"""Checkpoints in the database are a cache: any of them may be lost, damaged or out of date."""

import re
import zlib
from zipfile import ZipFile

from tests.club import client_of, game_of, stored_game
from vexil.club.games.locking import locked_game
from vexil.club.games.storage import DatabaseLog
from vexil.club.models import Checkpoint, StoredGame
from vexil.club.operations import backups
from vexil.kernel import REFEREE, Command, Game
from vexil.kernel.deciding.position import Position
from vexil.kernel.recording.log import MemoryLog


def long_game():
    row = stored_game()
    with locked_game(row.pk) as locked:
        for number in range(160):
            locked.game.give(Command(REFEREE, "resume" if number % 2 else "pause", locked.game.time))
    return locked.row


def kept():
    return dict(Checkpoint.objects.values_list("number", "position"))


def test_spoilt_checkpoints_are_ignored_and_made_again(database):
    row = long_game()
    before = kept()
    assert sorted(before) == [50, 100, 150]
    whole = Game(row.ruleset, MemoryLog(DatabaseLog(row).between(1, 150)), b"").position.dump()
    empty = zlib.compress(Position(row.ruleset).dump())
    for spoil in (
        lambda: Checkpoint.objects.update(position=b"damaged"),
        lambda: Checkpoint.objects.update(version="of other code", position=empty),
        Checkpoint.objects.all().delete,
    ):
        spoil()
        assert game_of(row).position_at(150).dump() == whole
        assert kept() == before
    Checkpoint.objects.all().delete()
    StoredGame.objects.update(snapshot=None)
    game_of(row)
    assert kept() == before


def test_the_slider_reads_only_the_entries_since_a_checkpoint_and_its_story(db, monkeypatch):
    row, firsts, between = long_game(), [], DatabaseLog.between
    monkeypatch.setattr(
        DatabaseLog, "between", lambda log, *ends: firsts.append(ends[0]) or between(log, *ends)
    )
    assert re.search(r"140 / 161", client_of("ana").get(f"/games/{row.pk}?at=140").text)
    assert min(firsts) == 101


def test_a_backup_holds_no_checkpoint(database, tmp_path):
    long_game()
    backups.back_up(tmp_path / "club.zip")
    with ZipFile(tmp_path / "club.zip") as zipped:
        assert kept()
        assert zipped.read(f"{Checkpoint._meta.db_table}.jsonl") == b""
