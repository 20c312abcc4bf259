"""Who is who among names spelt alike, what a latecomer is told, and what a seat's new holder is owed."""

import gzip
import json
import sqlite3
from contextlib import closing
from datetime import timedelta
from io import BytesIO
from pathlib import Path

import pytest
from django.contrib.auth.hashers import make_password
from django.utils import timezone

from tests.club import DUEL, client_of, game_of, member, order, ship, stored_game
from tests.site import PASSWORD
from tests.web.markup import Page
from vexil import catalogue
from vexil.club.database import SQLITE_FILE
from vexil.club.games import drafts, seating
from vexil.club.games.drafts import Draft
from vexil.club.games.ledger import ledger
from vexil.club.models import Member, StoredGame
from vexil.club.operations import backups, transfers

FIRST_RELEASE = Path(__file__).parents[1] / "storage" / "released" / "0.1.0"


def link(row, seat):
    return f"/join/{seating.token_of(seating.invite(row.pk, seat))}"


def signs_in_as(name, password=PASSWORD):
    client = client_of(None)
    client.post("/sign-in", {"name": name, "password": password})
    found = Member.objects.filter(pk=client.session.get("_auth_user_id")).first()
    return found and found.name


def holders(row):
    return dict(row.seats.exclude(name="referee").values_list("name", "member__name"))


def vacate(row, seat):
    seating.vacate(row.pk, row.seats.get(name=seat).pk)


def credits_of(name):
    return sum(each.purses.total() for book in ledger(member(name)).values() for each in book if each.own)


@pytest.fixture
def first_release(databases, settings):
    """Upgrades the database of 0.1.0, once these statements have added to it what 0.1.0 could store."""
    known = json.loads((FIRST_RELEASE / "known.json").read_text(encoding="utf-8"))
    settings.SECRET_KEY, database = known["secret_key"], databases.empty("sqlite")
    path = database.data / SQLITE_FILE
    path.write_bytes(gzip.decompress((FIRST_RELEASE / f"{SQLITE_FILE}.gz").read_bytes()))
    (battle,) = [game["id"] for game in known["games"].values() if game["ruleset"] == "space-combat"]

    def upgrade(*statements):
        with closing(sqlite3.connect(path)) as old, old:
            for statement, values in statements:
                old.execute(statement, {"game": battle} | values)
        backups.upgrade()
        return StoredGame.objects.get(pk=battle)

    with database:
        yield upgrade


def old_member(name):
    columns = "password, name, folded, is_owner, time_zone, language"
    values = {"password": make_password(f"{name} password"), "name": name, "folded": name.casefold()}
    return f"INSERT INTO club_member ({columns}) VALUES (:password, :name, :folded, 0, '', '')", values


def old_seat(name, holder):
    holder_id = "(SELECT id FROM club_member WHERE name = :holder)"
    statement = (
        f"INSERT INTO club_seat (game_id, name, member_id, awaited) VALUES (:game, :name, {holder_id}, 0)"
    )
    return statement, {"name": name, "holder": holder}


@pytest.mark.django_db
@pytest.mark.parametrize("typed", ["D’Arc", "d'arc", "D' Arc", "D'Àrc"])
def test_a_name_signs_in_however_it_is_spelt_and_cannot_be_taken_again(typed):
    member("D'Arc")
    assert signs_in_as(typed) == "D'Arc"
    answer = client_of(None).post(link(stored_game(), ""), {"name": typed, "password": "another password"})
    assert "The name “D'Arc” is taken" in Page(answer.text).text


def test_twins_stored_by_the_first_release_keep_their_accounts_and_their_seats(first_release):
    twins = ["D'Arc", "D’Arc", "Éva", "Eva"]
    row = first_release(*map(old_member, twins), old_seat("zed", "Éva"), old_seat("Zed", "Eva"))
    assert [signs_in_as(name, f"{name} password") for name in twins] == twins
    assert (signs_in_as("ÉVA", "Éva password"), signs_in_as("Éva", "Eva password")) == ("Éva", None)
    assert [seating.invite(row.pk, seat).seat for seat in ("zed", "Zed")] == ["zed", "Zed"]
    vacate(row, "zed")
    seating.take(row.pk, "zed", member("D'Arc"))
    assert {"zed": "D'Arc", "Zed": "Eva"}.items() <= holders(row).items()
    assert client_of("Eva").get(f"/games/{row.pk}?as=Zed").status_code == 200
    assert client_of("Eva").get(f"/games/{row.pk}?as=zed").status_code == 403


@pytest.mark.django_db
@pytest.mark.parametrize("publish", [False, True])
def test_inviting_a_name_spelt_otherwise_gives_the_seat_that_has_the_ship(publish):
    row, referee = stored_game(publish=publish), client_of("marshal")
    ask = {"do": "invite", "seat": "Bób", "newcomer": 1}
    assert "“bob” already plays in this game" in referee.post(f"/games/{row.pk}/seats", ask).text
    vacate(row, "bob")
    referee.post(f"/games/{row.pk}/seats", ask)
    client_of("zoe").post(f"/join/{seating.token_of(row.invites.get())}")
    assert holders(row) == {"ana": "ana", "bob": "zoe"}


@pytest.mark.django_db
def test_a_seat_invited_first_gets_the_ship_that_the_referee_enters_under_another_spelling():
    row = stored_game()
    client_of("zoe").post(link(row, "Zoé"))
    unused = link(row, "Yan")
    for name in ("zoe", "yan"):
        order(row, "referee", "join", ship=ship(f"Ship of {name}", name, "chaos"))
    client_of("eve").post(unused)
    assert holders(row) == {"ana": "ana", "bob": "bob", "zoe": "zoe", "yan": "eve"}
    assert game_of(row).awaits("zoe", timezone.now())


@pytest.mark.django_db
def test_the_maker_of_a_game_holds_the_seat_of_their_name():
    setup = DUEL | {"ships": [ship("Lance", "d’arc", "empire"), DUEL["ships"][1]]}
    row = drafts.create(member("D'Arc"), catalogue.ruleset("space-combat"), "A", Draft(setup), public=False)
    assert holders(row) == {"d’arc": "D'Arc", "bob": None}


@pytest.fixture
def an_hour_passes(monkeypatch):
    later = timezone.now() + timedelta(hours=1)
    return lambda: monkeypatch.setattr(timezone, "now", lambda: later)


@pytest.mark.django_db
@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("seat", ["", "zoe"])
def test_a_latecomer_is_told_why_and_gets_no_account_for_nothing(an_hour_passes, seat, public):
    row = stored_game(public=public)
    address, late = link(row, seat), client_of(None)
    an_hour_passes()
    for answer in (late.get(address), late.post(address, {"name": "zoe", "password": PASSWORD})):
        page = Page(answer.text)
        assert "reinforcement window" in page.text and "ask the referee (marshal)" in page.text
        assert "Take my seat" not in page.text
        assert (f"/games/{row.pk}" in page.links) == public
        assert ("Join to watch" in page.text) == bool(seat and not public)
    assert not Member.objects.filter(name="zoe").exists()


@pytest.mark.django_db
def test_a_named_latecomer_may_watch_a_private_game_and_a_substitute_may_play(an_hour_passes):
    row = stored_game()
    named, open_link, handover = link(row, "zoe"), link(row, ""), link(row, "bob")
    an_hour_passes()
    to_watch = {"name": "zoe", "password": PASSWORD, "to_watch": 1}
    assert client_of(None).post(open_link, to_watch).status_code == 410
    assert client_of(None).post(named, to_watch, follow=True).request["PATH_INFO"] == f"/games/{row.pk}"
    assert "Take my seat" in client_of(None).get(handover).text


def won_by_an_empty_seat():
    row = stored_game()
    vacate(row, "ana")
    order(row, "referee", "correct", path="ships.Fang.hull", value=0, reason="Sunk")
    order(row, "referee", "validate")
    prize = sum(row.payments.filter(seat="ana").values_list("amount", flat=True))
    assert prize > 0
    return row, prize


@pytest.mark.django_db
def test_a_payout_to_an_empty_seat_goes_to_its_next_holder_and_to_no_later_one():
    row, prize = won_by_an_empty_seat()
    for name in ("zoe", "eve"):
        client_of(name).post(link(row, "ana"))
    assert [credits_of(name) for name in ("ana", "zoe", "eve")] == [0, prize, 0]


@pytest.mark.django_db
def test_a_second_copy_of_a_game_does_not_pay_again():
    row, prize = won_by_an_empty_seat()
    transfers.export(row.pk, file := BytesIO())
    copy = transfers.import_game(file, member("marshal")).row
    for each in (copy, row):
        client_of("zoe").post(link(each, "ana"))
    assert credits_of("zoe") == prize


def test_a_payout_that_the_first_release_left_unclaimed_reaches_the_seats_holder(first_release):
    payment = (
        "INSERT INTO club_payment (game_id, seat, purse, amount, paid_at) "
        "VALUES (:game, 'zed', 'credits', 700, '2026-01-01 00:00:00')"
    )
    first_release(old_member("Éva"), old_seat("zed", "Éva"), (payment, {}))
    assert credits_of("Éva") == 700
