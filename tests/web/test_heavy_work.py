"""The pool of processes: its caps, its shares, and each kind of work that goes through it."""

import os
import sys
import time
from functools import partial
from io import BytesIO
from threading import Event

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.club import api_of, client_of, game_of, member, order, stored_game
from vexil import catalogue
from vexil.club.games import demos, forecasts, permissions
from vexil.club.heavy import pool as pooling
from vexil.club.heavy import process
from vexil.club.heavy.pool import Busy, Job, Pool, pool
from vexil.club.heavy.process import TooHeavy
from vexil.club.library import maps
from vexil.club.operations import transfers
from vexil.formats.language import Reader
from vexil.formats.reading import importing, logfile, mapfile
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.roster import read_roster
from vexil.formats.reading.spreadsheet.columns import layout_of
from vexil.formats.reading.spreadsheet.export import write_records
from vexil.formats.writing import pictures
from vexil.kernel.seeing.detached import DetachedScene

ROSTER = b'<roster name="Patrol"><forces><force><selections><selection name="Scouts" type="unit"/></selections></force></forces></roster>'  # noqa: E501


@pytest.fixture(scope="module", autouse=True)
def _closed():
    yield
    pool.close()


@pytest.fixture
def isolated(monkeypatch):
    """As in a server, but work that cannot reach a process fails instead of running in a thread."""
    monkeypatch.setattr(pool, "isolated", True)
    monkeypatch.setattr(pooling, "NotPortable", ())
    monkeypatch.setattr(forecasts, "_PATIENCE_SECONDS", 60)
    monkeypatch.setattr(forecasts, "USUAL_SECONDS", 60)


@pytest.fixture
def full(monkeypatch):
    monkeypatch.setattr(pooling, "MOST_JOBS", 0)


def test_work_runs_in_another_process_that_has_no_setting(isolated, monkeypatch):
    pool.close()
    monkeypatch.setenv("VEXIL_SECRET_KEY", "hush")
    assert pool.run(os.getpid) != os.getpid()
    assert pool.run(os.getenv, "VEXIL_SECRET_KEY") is None


def test_work_past_its_time_or_memory_is_ended_and_the_next_runs(isolated):
    with pytest.raises(TooHeavy):
        pool.finish(Job(partial(time.sleep, 600), seconds=0.1))
    if sys.platform == "linux":
        with pytest.raises(TooHeavy):
            pool.run(bytearray, process.MOST_MEMORY_BYTES)
    assert pool.run(abs, -2) == 2


def test_work_that_cannot_be_pickled_is_still_done(monkeypatch):
    monkeypatch.setattr(pool, "isolated", True)
    assert pool.run(lambda: os.getpid()) == os.getpid()


def test_a_mistake_comes_back_with_its_place(isolated):
    with pytest.raises(FileMistake, match=r"mine\.ros, line 2"):
        pool.run(read_roster, b"<roster>\n<", "mine.ros")


def test_one_visitor_fills_only_their_own_share():
    own, release = Pool(), Event()
    jobs = [Job(partial(release.wait, 60), owner="ana", long=n % 2 == 0) for n in range(4)]
    for job in jobs:
        own.submit(job)
    with pytest.raises(Busy):
        own.submit(Job(int, owner="ana"))
    assert own.finish(Job(partial(abs, -1), owner="bob")) == 1
    assert not any(job.outcome.done() for job in jobs)
    release.set()
    assert all(job.outcome.result(60) for job in jobs)


def test_a_job_that_cannot_start_in_time_is_refused(monkeypatch):
    monkeypatch.setattr(pooling, "_QUEUE_SECONDS", 0)
    own, release = Pool(), Event()
    own.submit(Job(partial(release.wait, 60)))
    with pytest.raises(Busy):
        own.run(int)
    release.set()


@pytest.mark.django_db
def test_a_process_gets_only_the_seals_that_its_seat_may_read():
    row = stored_game()
    entry = order(row, "ana", "fire", ship="Lance", light="Fang")

    def secrets(name, seat):
        seen = permissions.game_access(row.pk, member(name)).perspective(seat)
        return [number for number, stored in DetachedScene.of(seen).seals.items() if stored.private]

    assert secrets("ana", "ana") == [entry]
    assert secrets("bob", "bob") == secrets("marshal", "ana") == secrets("marshal", None) == []


@pytest.mark.django_db
def test_odds_photos_logs_and_army_lists_go_through_a_process(isolated):
    row, ana = stored_game(), api_of("ana")
    order(row, "ana", "fire", ship="Lance", light="Fang")
    assert ana.get(f"/api/v1/games/{row.pk}/odds").json()["outcomes"]
    assert api_of("bob").get(f"/api/v1/games/{row.pk}/suggestions").json()[0]["do"] == "fire"
    Image.new("RGB", (9, 7)).save(picture := BytesIO(), "PNG")
    sent = ana.post(f"/api/v1/games/{row.pk}/photos", {"file": SimpleUploadedFile("a", picture.getvalue())})
    assert sent.json()["photo"] == row.photos.get().digest
    log = SimpleUploadedFile("log", logfile.export(game_of(row).log))
    assert "The log verifies." in client_of(None).post("/verify", {"log": log}).text
    assert "Scouts" in client_of(None).post("/army-list", {"file": SimpleUploadedFile("a", ROSTER)}).text


@pytest.mark.django_db
def test_every_rule_sets_odds_spreadsheets_and_maps_go_through_a_process(isolated):
    demos.install()
    for row in demos.listed():
        run = forecasts.ask(permissions.game_access(row.pk, None), forecasts.Asked(None, trials=10))
        assert run.forecast, row.ruleset_id
    for ruleset in catalogue.rulesets():
        for each in (each for each in ruleset.importers if each.examples and not hasattr(each.model, "grid")):
            rows = [each.model.model_validate(row).model_dump(mode="json") for row in each.examples]
            sheet = write_records(layout_of(ruleset, each.model), rows, "csv", Reader(ruleset=ruleset))
            asked = sheet, ruleset, each.model
            assert pool.run(importing.load, *asked) == importing.load(*asked)
        for shipped in list(ruleset.maps.shipped.values())[:1] if ruleset.maps else ():
            file = mapfile.write(shipped().model_dump(mode="json"), b"").encode()
            assert maps.import_file(member("ana"), file, "map.yaml").ruleset_id == ruleset.id


@pytest.mark.django_db
def test_a_map_is_drawn_once_whatever_the_address_says(monkeypatch):
    drawn = []
    monkeypatch.setattr(pool, "_remembered", type(pool._remembered)())
    monkeypatch.setattr(pictures, "png", lambda svg: drawn.append(svg) or b"picture")
    row = demos.restart(catalogue.ruleset("epic-campaign"))
    for at in [*range(1, 8), "", row.head, row.head + 1, 999_999, "x", *range(1, 8)]:
        assert client_of(None).get(f"/games/{row.pk}/map.png?at={at}").content == b"picture"
    assert len(drawn) == len(set(drawn)) > 1


@pytest.mark.django_db
def test_a_full_pool_refuses_in_words_and_keeps_what_was_typed(full):
    row = stored_game()
    page = client_of(None).post(
        "/verify", {"log": SimpleUploadedFile("a", b"{}"), "receipt": "abc123"}, HTTP_ACCEPT_LANGUAGE="fr"
    )
    assert page.status_code == 429 and "occupé" in page.text and 'value="abc123"' in page.text
    typed = {"f.title": "Gate war", "paste.f.setup.ships": "Name\tHull\nAsp\t4", "edit": "read f.setup.ships"}
    page = client_of("ana").post("/new/space-combat", typed)
    assert "The server is busy" in page.text and "Gate war" in page.text and "Asp\t4" in page.text
    reply = api_of("ana").get(f"/api/v1/games/{row.pk}/suggestions")
    assert (reply.status_code, reply.json()["refused"]["rule"], reply["Retry-After"]) == (429, "busy", "2")
    assert api_of("ana").get(f"/api/v1/games/{row.pk}/odds").status_code == 202
    assert order(row, "ana", "fire", ship="Lance", light="Fang") == 2


@pytest.mark.parametrize(("blank", "most_decoded"), [(" \n", 0), ("\t\r\n", 0), ("\xa0\n", 10_002)])
def test_blank_lines_of_a_log_are_not_read_one_by_one(monkeypatch, blank, most_decoded):
    decoded = []
    monkeypatch.setattr(logfile, "decode", lambda line: decoded.append(line) or line.decode())
    assert logfile.verdict_on(blank.encode() * 100_000).bad_entry == 1
    assert len(decoded) <= most_decoded


@pytest.mark.parametrize(
    ("start", "one", "end"),
    [
        (b"<roster><selections><selection><selections>", b"<a/>", b"never read"),
        (b'{"roster": {"selections": [{"selections": [', b"{},", b"{}]}]}}"),
    ],
)
def test_an_army_list_of_countless_tiny_entries_is_refused_early(start, one, end):
    with pytest.raises(FileMistake, match="more than 50000 values"):
        read_roster(start + one * 100_000 + end)


@pytest.mark.django_db
def test_a_transfer_is_checked_in_a_process(isolated):
    row = stored_game()
    order(row, "ana", "fire", ship="Lance", light="Fang")
    transfers.export(row.pk, file := BytesIO())
    assert game_of(transfers.import_game(file, member("marshal")).row).scene(None).state.ordered.keys() == {
        "Lance"
    }
