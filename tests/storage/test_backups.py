"""Backups, restores and upgrades."""

import errno
import importlib
import json
import os
import shutil
import sys
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from tests.club import api_of, at_once, client_of, game_of, member, order, stored_game
from tests.storage.keeping import (
    MARKER,
    assert_sound,
    battle,
    everything,
    lines,
    manifest_with,
    orders_in,
    repacked,
)
from vexil.club import migrations
from vexil.club.games import clock, drafts, permissions, seating, strikes
from vexil.club.models import Member, StoredGame
from vexil.club.operations import backups, schema
from vexil.club.talk import background, comments, meetings
from vexil.formats.reading.documents import FileMistake
from vexil.kernel import Refusal


def backed_up():
    backups.back_up(path := backups.new_path("test"))
    return path.read_bytes()


def rows():
    return {
        model._meta.db_table: list(model._base_manager.order_by("pk").values()) for model in schema.tables()
    }


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgres"), ("postgres", "sqlite")])
def test_a_club_moves_to_the_other_database_and_plays_on(databases, settings, source, target):
    with databases.new(source):
        backups.upgrade()
        row, draft = battle(), stored_game(publish=False)
        link = seating.token_of(seating.invite(row.pk, "referee"))
        bob, api = client_of("bob"), api_of("ana")
        before, log, view, content = rows(), lines(row), game_of(row).view(), backed_up()
        order(row, "referee", "resolve")
        lost_roll = json.loads(lines(row)[-1])["dice"]["links"]

    settings.SECRET_KEY = "another machine's key"
    with databases.empty(target):
        restored = backups.restore(BytesIO(content))
        assert (restored.games, restored.displaced, restored.paused, restored.faults) == (2, None, [], [])
        changed = {table for table, now in rows().items() if now != before[table]}
        assert changed == {"club_storedgame", "club_storedentry"}
        assert (lines(row)[:-1], orders_in(row)[-1], game_of(row).view()) == (log, "renew_dice", view)
        assert bytes(StoredGame.objects.get(pk=draft.pk).dice_secret) != bytes(draft.dice_secret)

        # Sessions, tokens and links still work, and new rows find free ids.
        assert "marker7x" in bob.get(f"/games/{row.pk}").text
        assert api.get(f"/api/v1/games/{row.pk}").status_code == 200
        seating.accept(link, member("newcomer"))
        drafts.publish(draft.pk)
        order(row, "referee", "resolve")
        assert json.loads(lines(row)[-1])["dice"]["links"] != lost_roll
        assert MARKER in lines(row)[-1]
        assert_sound(row)


def test_strikes_and_talk_outlast_a_restore(databases):
    with databases.new("sqlite"):
        backups.upgrade()
        row = battle()
        entry = order(row, "ana", "roll_dice", roll="d6", reason="Slander")
        referee = permissions.game_access(row.pk, member("marshal"))
        strikes.strike(referee, entry, [each.key for each in strikes.strikable(referee, entry)])
        comments.add(referee, "Good luck")
        background.write(referee, "A long war", background.version(""))
        meetings.propose(referee, "", 0, datetime(2990, 7, 1, tzinfo=UTC), "The crypt")
        content = backed_up()
    with databases.empty("postgres"):
        backups.restore(BytesIO(content))
        ana = client_of("ana")
        pages = "".join(ana.get(f"/games/{row.pk}{page}").text for page in ("", "/talk", "/background"))
        assert "Slander" not in pages
        assert [text for text in ("Good luck", "A long war", "The crypt") if text not in pages] == []


def test_a_backup_is_of_one_moment_and_holds_up_no_order(database, databases, monkeypatch):
    row = battle()
    log, dump = lines(row), backups._dumped

    def order_meanwhile(each):
        if each._meta.db_table == "club_member":
            at_once(lambda: order(row, "referee", "resolve"))
        return dump(each)

    monkeypatch.setattr(backups, "_dumped", order_meanwhile)
    content = backed_up()
    assert len(lines(row)) == len(log) + 3
    with databases.empty("sqlite"):
        backups.restore(BytesIO(content))
        assert lines(row)[:-1] == log


def test_a_restore_replaces_a_club_only_when_told_and_backs_it_up_first(database, databases):
    row = battle()
    content = backed_up()
    member("latecomer")
    before = everything()
    with pytest.raises(Refusal, match="--replace"):
        backups.restore(BytesIO(content))
    assert everything() == before

    displaced = backups.restore(BytesIO(content), replace=True).displaced
    assert not Member.objects.filter(name="latecomer").exists()
    assert_sound(row)
    assert displaced.stat().st_mode & 0o777 == 0o600
    with databases.empty("sqlite"), displaced.open("rb") as file:
        backups.restore(file)
        assert Member.objects.filter(name="latecomer").exists()


def test_a_bad_backup_is_refused_and_the_club_is_untouched(database):
    battle()
    content, before = backed_up(), everything()
    entries, members = "club_storedentry.jsonl", "club_member.jsonl"
    counts = {table: len(each) for table, each in rows().items()}
    no_members = manifest_with(repacked(content, members, lambda _: b""), rows=counts | {"club_member": 0})
    for bad, why in [
        (content[:-100], "cut short"),
        (manifest_with(content, format=2), "newer Vexil"),
        (manifest_with(content, migrations=[["club", "9999_future"]]), "newer Vexil"),
        (manifest_with(content, kind="game"), "vexil import"),
        (repacked(content, entries, lambda text: text.partition(b"\n")[2]), f"damaged: {entries}"),
        (repacked(content, members, lambda text: text + b"{}\n"), f"{members}, line 4"),
        (no_members, "damaged"),
        (repacked(content, "club_storedgame", lambda text: text.replace(b"space-combat", b"chess")), "chess"),
    ]:
        with pytest.raises((FileMistake, Refusal), match=why):
            backups.restore(BytesIO(bad), replace=True)
        assert everything() == before


def test_one_damaged_game_is_named_and_the_others_come_back(databases):
    with databases.new("sqlite"):
        broken, sound = battle(), battle()
        broken.entries.filter(number=2).update(line="{}")
        content = backed_up()
    with databases.empty("sqlite"):
        ((_title, fault),) = backups.restore(BytesIO(content)).faults
        assert "Entry 2 is bad" in str(fault)
        assert len(lines(broken)) == broken.head
        assert orders_in(sound)[-1] == "renew_dice"


def test_a_game_whose_deadline_passed_since_the_backup_is_paused_with_the_time_it_had(databases, monkeypatch):
    with databases.new("sqlite"):
        row = battle()
        content = backed_up()
    later = timezone.now() + timedelta(days=30)
    monkeypatch.setattr(timezone, "now", lambda: later)
    with databases.empty("sqlite"):
        assert backups.restore(BytesIO(content)).paused == [row.title]
        clock.tick()
        order(row, "referee", "resume")
        assert orders_in(row)[-3:] == ["pause", "renew_dice", "resume"]
        due = StoredGame.objects.get().due_at
        assert abs(due - (row.due_at + timedelta(days=30))) < timedelta(minutes=5)


def test_a_backup_onto_a_full_disk_leaves_no_file(databases, monkeypatch):
    def full(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    with databases.new("sqlite") as database:
        monkeypatch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            backed_up()
    assert list((database.data / "backups").iterdir()) == []


_NEXT_VERSION = """
import datetime, decimal, uuid
from django.db import migrations, models

def fill(apps, editor):
    for member in apps.get_model("club", "Member").objects.all():
        trophy = apps.get_model("club", "Trophy").objects.create(
            holder=member, facts={{"a": ["é", None]}}, price=decimal.Decimal("1.50"), ref=uuid.uuid4(),
            held=datetime.timedelta(days=1, microseconds=5), day=datetime.date(2026, 3, 1),
        )
        trophy.games.set(apps.get_model("club", "StoredGame").objects.all())

class Migration(migrations.Migration):
    dependencies = [{last!r}]
    operations = [
        migrations.CreateModel("Trophy", [
            ("id", models.AutoField(primary_key=True)),
            ("holder", models.ForeignKey("club.Member", models.CASCADE)),
            ("games", models.ManyToManyField("club.StoredGame")),
            ("facts", models.JSONField()),
            ("price", models.DecimalField(max_digits=5, decimal_places=2)),
            ("ref", models.UUIDField()),
            ("held", models.DurationField()),
            ("day", models.DateField()),
            ("touched", models.DateTimeField(auto_now=True)),
        ]),
        migrations.AddField("Seat", "colour", models.TextField(db_default="red")),
        migrations.RunPython(fill),
    ]
"""
_FAILING = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("club", "9998_trophies")]
    operations = [migrations.RunSQL("SELECT * FROM nowhere")]
"""


@pytest.fixture
def install_next_version(tmp_path, monkeypatch, settings):
    """A later Vexil, which has one more table and one more column."""

    def install(*, failing=False):
        last = max(step for step in schema.known() if step[0] == "club")
        folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "next_migrations")
        (folder / "9998_trophies.py").write_text(_NEXT_VERSION.format(last=last), encoding="utf-8")
        if failing:
            (folder / "9999_failing.py").write_text(_FAILING)
        monkeypatch.syspath_prepend(tmp_path)
        importlib.invalidate_caches()
        settings.MIGRATION_MODULES = {"club": "next_migrations"}

    yield install
    for name in [name for name in sys.modules if name.startswith("next_migrations")]:
        del sys.modules[name]


def test_an_upgrade_backs_up_first_and_runs_once(database, databases, install_next_version):
    row = battle()
    assert backups.upgrade() is None
    install_next_version()
    (old_backup,) = filter(None, at_once(backups.upgrade, backups.upgrade, backups.upgrade))
    assert list(old_backup.parent.iterdir()) == [old_backup]
    upgraded, content = rows(), backed_up()
    assert len(upgraded["club_trophy"]) == len(upgraded["club_trophy_games"]) == 3

    with databases.empty("sqlite" if database.kind == "postgres" else "postgres"):
        backups.restore(BytesIO(content))
        for table in ("club_trophy", "club_trophy_games", "club_seat"):
            assert rows()[table] == upgraded[table]
        # An older version's backup is upgraded as it is restored.
        backups.restore(BytesIO(old_backup.read_bytes()), replace=True)
        assert len(rows()["club_trophy"]) == 3
        assert_sound(row)


def test_an_upgrade_that_fails_halfway_changes_nothing(database, install_next_version):
    battle()
    before = everything()
    install_next_version(failing=True)
    with pytest.raises(Exception, match="nowhere"):
        backups.upgrade()
    assert everything() == before


def test_a_database_from_a_newer_vexil_is_refused_untouched(database):
    battle()
    content = backed_up()
    MigrationRecorder(connection).record_applied("club", "9999_future")
    before = everything()
    for attempt in (backups.upgrade, backed_up, lambda: backups.restore(BytesIO(content), replace=True)):
        with pytest.raises(Refusal, match="newer Vexil"):
            attempt()
    assert everything() == before


def test_a_server_with_another_key_is_refused_until_its_key_is_adopted(database, databases, settings):
    backups.upgrade()
    invite = seating.invite(battle().pk, "referee")
    settings.SECRET_KEY = "another key"
    with pytest.raises(Refusal, match="--new-key"):
        backups.upgrade()
    assert backups.back_up(database.data / "keyless.zip").secret_key is None
    backups.upgrade(new_key=True)
    backups.upgrade()
    assert seating.find_invite(seating.token_of(invite)) == invite
