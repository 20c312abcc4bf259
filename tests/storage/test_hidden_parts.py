"""Backups and transfers carry a game with secrets whole, and it stays as secret as it was."""

from io import BytesIO

import pytest

from tests.club import game_of, member, order
from tests.fog import foggy_campaign
from tests.play import told
from tests.storage.keeping import repacked
from vexil.club.models import StoredGame
from vexil.club.operations import backups, transfers
from vexil.formats.reading.documents import FileMistake
from vexil.kernel.recording.verify import verify

SEATS = (None, "ana", "bob", "referee")


def exported(row):
    transfers.export(row.pk, file := BytesIO())
    return file.getvalue()


def assert_plays_to_its_end(row, views, receipt):
    """Its hidden rolls from both sides of the move verify, against a receipt from before it."""
    assert [game_of(row).view(seat) for seat in SEATS] == views
    assert StoredGame.objects.get(pk=row.pk).hides_secrets
    order(row, "referee", "end_phase")
    order(row, "referee", "act", force="Blue", action="loot", **{"with": {"greed": 3}})
    for _phase in range(3):
        order(row, "referee", "end_phase")
    verdict = verify(game_of(row).seen_by(None).log_lines(), receipt)
    assert (verdict.fault, verdict.closed_entries, verdict.checked_rolls) == (None, 0, 3)
    assert game_of(row).view(None)["forces"]["Blue"]["units"]["Cat"]["place"] == "P4"


def test_a_backup_brings_it_back_with_new_hidden_dice(databases):
    with databases.new("sqlite"):
        backups.upgrade()
        game = game_of(row := foggy_campaign())
        views = [game.view(seat) for seat in SEATS]
        backups.back_up(path := backups.new_path("test"))
        content = path.read_bytes()
    with databases.new("sqlite"):
        assert backups.restore(BytesIO(content)).faults == []
        assert game_of(row).tally.hidden_chain == 2
        assert_plays_to_its_end(row, views, game.tally.receipt)


@pytest.mark.django_db
def test_a_transfer_carries_it_and_the_players_are_told_what_the_file_shows():
    game = game_of(row := foggy_campaign())
    content = exported(row)
    assert "all that is hidden from the players" in told(game_of(row), "ana")
    copy = transfers.import_game(BytesIO(content), member("marshal")).row
    assert_plays_to_its_end(copy, [game.view(seat) for seat in SEATS], game.tally.receipt)


@pytest.mark.django_db
def test_a_transfer_file_that_lacks_a_sides_part_is_refused():
    def without_third_line(log):
        lines = log.splitlines(keepends=True)
        return b"".join(lines[:2] + lines[3:])

    content = repacked(exported(foggy_campaign()), "log.jsonl", without_third_line)
    with pytest.raises(FileMistake, match="What entry 1 hides from the players is missing"):
        transfers.import_game(BytesIO(content), None)
