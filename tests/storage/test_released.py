"""F2: what each release stored still opens to its known views, verifies, and takes another order.

If this fails, the code has broken a club's campaign: mend the code, never the files.
`scripts/make_fixtures.py` adds a release's folder.
"""

import gzip
import json
from datetime import datetime
from pathlib import Path

import pytest
from django.core.management import call_command
from django.utils import timezone

from tests.club import client_of, game_of, member, order
from tests.storage.keeping import assert_sound, lines
from tests.web.markup import Page
from vexil import catalogue
from vexil.club.database import SQLITE_FILE
from vexil.club.games import drafts, housekeeping, stored_wording
from vexil.club.library import maps, shared_rules
from vexil.club.models import KeptRules, LinkedBattle, StoredGame
from vexil.club.operations import backups, transfers
from vexil.formats.language import Reader
from vexil.formats.reading import logfile
from vexil.formats.writing.render import PlainText
from vexil.kernel import REFEREE, Game
from vexil.kernel.recording.hidden_parts import entries_in
from vexil.kernel.recording.log import MemoryLog
from vexil.kernel.recording.verify import verify
from vexil.kernel.seeing.story import story

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def known_of(release):
    return json.loads((release / "known.json").read_text(encoding="utf-8"))


def trimmed(view, known):
    """A later view may have more keys."""
    if isinstance(view, dict) and isinstance(known, dict):
        return {key: trimmed(value, known[key]) for key, value in view.items() if key in known}
    if isinstance(view, list) and isinstance(known, list) and len(view) == len(known):
        return list(map(trimmed, view, known))
    return view


def assert_shows(game, views):
    for seat, known in views.items():
        assert trimmed(json.loads(json.dumps(game.view(seat))), known) == known


def play_on(known, monkeypatch):
    row, following = StoredGame.objects.get(pk=known["id"]), known["next"]
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(following["at"]))
    assert_shows(game_of(row), known["views"])
    assert verify(lines(row), known["receipt"]).fault is None
    holder = client_of(row.seats.get(name=following["seat"]).member.name)
    assert holder.get(f"/games/{row.pk}").status_code == 200
    assert holder.get(f"/games/{row.pk}/photo?id={known['photo']}").status_code == 200
    assert order(row, following["seat"], following["do"], **following["fields"]) == row.head + 1
    assert_sound(row)


def assert_has_its_card(known):
    row = StoredGame.objects.get(pk=known["id"])
    game, now = game_of(row), timezone.now()
    words = PlainText(Reader(ruleset=row.ruleset)).inline
    for seat in row.seats.exclude(member=None):
        home = Page(client_of(seat.member.name).get("/").text).text
        assert row.title in home and words(game.status(now).headline) in home
        awaited = [words(prompt.label) for prompt in game.prompts(seat.name, now) if prompt.awaited]
        tasks = list(map(words, stored_wording.read(seat.task) or []))
        assert tasks[:1] == awaited[:1]


def assert_can_be_played_again(known):
    row = StoredGame.objects.get(pk=known["id"])
    again = housekeeping.play_again(row, row.seats.filter(name=REFEREE).first().member)
    drafts.publish(again.pk)
    played = game_of(row)
    assert (
        game_of(again).seats == (played if row.ruleset.with_latecomers else played.seen_by(None).at(1)).seats
    )


def assert_season_is_whole(known):
    for id, view in known["views"].items():
        assert_shows(game_of(row := StoredGame.objects.get(pk=id)), {REFEREE: view})
        assert_sound(row)
    link = LinkedBattle.objects.get(campaign=known["id"], key=known["key"])
    assert (link.game_id, link.status) == (known["battle"], LinkedBattle.OPEN)


def assert_rules_can_be_edited_and_played(kept):
    assert not shared_rules.reading(kept).mistakes
    assert [place["name"] for place in maps.contents(kept.map)["places"]] == [
        "Mill",
        "Keep",
    ] and kept.map.jpeg
    assert client_of(kept.member.name).get(f"/my-rules/{kept.pk}").status_code == 200


def test_a_game_of_each_rule_set_is_stored():
    stored = {game["ruleset"] for release in RELEASES for game in known_of(release)["games"].values()}
    assert stored == {ruleset.id for ruleset in catalogue.rulesets()}


@each_release
def test_its_database_is_upgraded_and_played_on(release, databases, settings, monkeypatch):
    known, database = known_of(release), databases.empty("sqlite")
    (database.data / SQLITE_FILE).write_bytes(gzip.decompress((release / f"{SQLITE_FILE}.gz").read_bytes()))
    settings.SECRET_KEY = known["secret_key"]
    with database:
        backups.upgrade()
        if "season" in known:
            assert_season_is_whole(known["season"])
            assert_rules_can_be_edited_and_played(KeptRules.objects.get())
        for game in known["games"].values():
            assert_has_its_card(game)
            assert_can_be_played_again(game)
        for game in known["games"].values():
            play_on(game, monkeypatch)


@each_release
def test_its_backup_is_restored_on_postgres_and_played_on(release, databases, monkeypatch):
    games = known_of(release)["games"].values()
    # Before any game's latest entry, so that no deadline has passed.
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat("2000-01-01T00:00Z"))
    with databases.empty("postgres"), (release / "backup.zip").open("rb") as file:
        assert backups.restore(file).faults == []
        if season := known_of(release).get("season"):
            assert_season_is_whole(season)
            assert_rules_can_be_edited_and_played(KeptRules.objects.get())
        for game in games:
            play_on(game, monkeypatch)


@each_release
def test_its_logs_verify_and_are_told(release):
    for name, known in known_of(release)["games"].items():
        log = list(logfile.lines((release / f"{name}.jsonl").read_bytes()))
        verdict = verify(log)
        assert (verdict.fault, verdict.receipt) == (None, known["receipt"])
        game = Game(catalogue.ruleset(known["ruleset"]), MemoryLog(entries_in(log)), b"")
        assert_shows(game, {REFEREE: known["views"][REFEREE]})
        assert len(story(game)) == verdict.entries


@each_release
@pytest.mark.django_db
def test_its_transfer_file_is_imported(release):
    with (release / "transfer.zip").open("rb") as file:
        row = transfers.import_game(file, None).row
    (known,) = [game for game in known_of(release)["games"].values() if game["id"] == row.pk]
    assert verify(lines(row), known["receipt"]).fault is None
    assert row.entries.exclude(private=None).exists()
    assert_sound(row)


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
@pytest.mark.django_db
def test_its_season_rules_and_map_files_are_imported(release):
    with (release / "season.zip").open("rb") as file:
        season = transfers.import_game(file, None).row
    assert [link.game_id for link in season.links.filter(status=LinkedBattle.OPEN)] == [
        known_of(release)["season"]["battle"]
    ]
    assert_sound(season)
    assert_rules_can_be_edited_and_played(
        shared_rules.import_file(member("ana"), (release / "rules.yaml").read_bytes(), "rules.yaml")
    )
    assert (
        len(maps.contents(maps.import_file(member("ana"), (release / "map.yaml").read_bytes(), ""))["places"])
        == 2
    )


@pytest.mark.django_db
def test_no_model_has_changed_without_a_migration():
    call_command("makemigrations", "--check", "--dry-run")
