"""A game exported with its secrets, and carried on by another club."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from msgspec.structs import replace

from tests.club import client_of, game_of, member, order, stored_game
from tests.site import PASSWORD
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
from vexil.club.games import demos, seating
from vexil.club.models import StoredGame
from vexil.club.operations import transfers
from vexil.club.people import accounts
from vexil.formats.reading.documents import FileMistake
from vexil.kernel.recording.log import RawEntry
from vexil.kernel.recording.verify import verify


def exported(row):
    transfers.export(row.pk, file := BytesIO())
    return file.getvalue()


def owner():
    return client_of(accounts.register("owner", PASSWORD, owner=True).name)


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgres"), ("postgres", "sqlite")])
def test_the_owner_moves_a_game_in_mid_round_and_its_players_are_told(databases, source, target):
    with databases.new(source):
        row = battle()
        content = b"".join(owner().post("/transfers", {"export": row.pk}).streaming_content)
        log, view, photo = lines(row), game_of(row).view(), row.photos.get()
        page = client_of("ana").get(f"/games/{row.pk}").text
        assert "made a transfer file of this game" in page
        assert "marker7x" not in page
        order(row, "referee", "resolve")
        roll_at_home = json.loads(lines(row)[-1])["dice"]["links"]

    with databases.new(target):
        client = owner()
        assert (
            "verifies"
            in client.post("/transfers", {"file": SimpleUploadedFile("g.zip", content)}, follow=True).text
        )
        assert (lines(row)[:-1], orders_in(row)[-2:]) == (log, ["export", "renew_dice"])
        assert game_of(row).view() == view
        assert client.get(f"/games/{row.pk}/photo?id={photo.digest}").content == bytes(photo.jpeg)
        assert "marker7x" not in client.get(f"/games/{row.pk}?as=bob").text
        seating.accept(seating.token_of(seating.invite(row.pk, "bob")), member("Robert"))
        assert "marker7x" in client_of("Robert").get(f"/games/{row.pk}").text
        order(row, "referee", "resolve")
        assert MARKER in lines(row)[-1]
        assert json.loads(lines(row)[-1])["dice"]["links"] != roll_at_home
        assert_sound(row)


@pytest.mark.django_db
def test_every_rule_set_travels_and_never_overwrites_its_twin():
    demos.install()
    for row in demos.listed():
        content = exported(row)
        log = lines(row)
        imported = transfers.import_game(BytesIO(content), member("marshal"))
        assert imported.twin
        assert lines(row) == log == lines(imported.row)[:-1]
        assert game_of(imported.row).view() == game_of(row).view()
        assert_sound(imported.row)


@pytest.mark.django_db
def test_only_the_owner_exports_or_imports_and_only_by_post():
    row, client = battle(), owner()
    for name in ("marshal", "ana"):
        assert client_of(name).post("/transfers", {"export": row.pk}).status_code == 403
    assert client_of(None).post("/transfers", {"export": row.pk}).status_code == 303
    assert client.get("/transfers", {"export": row.pk})["Content-Type"].startswith("text/html")
    assert client.post("/transfers", {"export": "nothing"}).status_code == 404
    assert client.post("/transfers", {"export": stored_game(publish=False).pk}).status_code == 422
    assert "export" not in orders_in(row)


def rewritten(content, **changes):
    """With its last entry changed, and all its hashes right."""
    *earlier, last = ZipFile(BytesIO(content)).read("log.jsonl").decode().split("\n")[:-1]
    forged = RawEntry.write(replace(RawEntry(last).read(), hash="", **changes), None)
    content = repacked(content, "log.jsonl", lambda _: "\n".join([*earlier, forged.line]))
    return manifest_with(content, receipt=forged.hash)


def test_a_bad_transfer_file_is_refused_with_its_cause_and_nothing_is_stored(database):
    row = battle()
    content, before = exported(row), everything()
    assert verify(ZipFile(BytesIO(content)).read("log.jsonl").decode().split("\n")[:-1]).fault is None
    for bad, why in [
        ("\n".join(lines(row)).encode(), "not a Vexil backup or transfer file"),
        (content[:-30], "cut short"),
        (content[:200] + bytes(20) + content[220:], "damaged"),
        (manifest_with(content, format=2), "newer Vexil"),
        (manifest_with(content, kind="backup"), "vexil restore"),
        (manifest_with(content, title="a\0b"), "damaged: vexil.json"),
        (rewritten(content, format=(3, 1)), "newer Vexil"),
        (rewritten(content, format=(1, 99)), "newer Vexil"),
        (rewritten(content, events=[{"event": "unheard_of"}]), "does not know"),
        (rewritten(content, events=[{"event": "game.seal_removed", "key": "none"}]), "damaged"),
        (repacked(content, "log.jsonl", lambda text: text.replace(b"Outer", b"Inner")), "Entry 1 is bad"),
        (repacked(content, "log.jsonl", lambda text: text[:-1].rpartition(b"\n")[0]), "does not end where"),
        (repacked(content, "seals.json", lambda text: text.replace(b"marker7x", b"other")), "entry 4"),
        (repacked(content, "seals.json", lambda _: b"{}"), "entry 2 is missing"),
        (repacked(content, "seals.json", lambda _: None), "lacks seals.json"),
        (repacked(content, "photos/", lambda jpeg: jpeg + b"x"), "damaged: photos/"),
        (repacked(content, "photos/", lambda _: None), "damaged: photos"),
    ]:
        with pytest.raises(FileMistake, match=why):
            transfers.import_game(BytesIO(bad), member("marshal"))
        assert everything() == before
    assert StoredGame.objects.count() == 1
