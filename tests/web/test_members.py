"""Inviting, renaming, suspending and removing members, and the end of their access."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import timezone

from tests.club import api_of, client_of, member, order, stored_game
from tests.site import PASSWORD
from tests.storage.keeping import MARKER, assert_sound, battle, lines, manifest_with
from tests.web.markup import Page
from vexil.club.games import seating
from vexil.club.models import ClubInvite, Member, StoredGame
from vexil.club.notices import addresses, feeds
from vexil.club.operations import access, transfers
from vexil.club.people import accounts
from vexil.formats.language import Reader
from vexil.kernel import Refusal
from vexil.kernel.recording.verify import verify

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _owner():
    accounts.register("olga", PASSWORD, owner=True)


def manage(name, do, /, *, by="olga", **data):
    path = f"/members/{member(name).pk}/manage"
    return client_of(by).post(path, {"do": do, "password": PASSWORD, **data})


def sign_in(name, password=PASSWORD):
    return Client().post("/sign-in", {"name": name, "password": password})


def enrolment(by="olga", **data):
    page = client_of(by).post("/members", {"do": "invite", **data}, follow=True)
    return re.search(r"/enrol/\w+", page.text)[0]


def reset_link(name, by="olga"):
    page = client_of(by).post("/members", {"member": member(name).pk})
    return re.search(r"/reset/\d+/[\w-]+", page.text)[0]


def holders(row):
    return sorted((seat.name, seat.member and seat.member.name) for seat in row.seats.all())


def story_of(row, reader):
    return Page(client_of(reader).get(f"/games/{row.pk}").text).text


def test_an_invitation_to_the_club_admits_one_person_or_a_group_until_it_is_too_old():
    def enrol(link, name):
        return Client().post(link, {"name": name, "password": PASSWORD}).status_code

    single, group = enrolment(), enrolment(reusable="1")
    assert [enrol(single, name) for name in ("OLGA", "ana", "bob")] == [422, 303, 404]
    assert [enrol(group, name) for name in ("bob", "cy")] == [303, 303]
    ClubInvite.objects.update(expires_at=timezone.now())
    assert enrol(group, "dee") == 404


def test_the_list_of_members_files_an_accent_with_its_letter():
    for name in ("Zoe", "Éloïse", "bob"):
        member(name)
    assert re.search("bob.*Éloïse.*olga.*Zoe", client_of("olga").get("/club").text, re.DOTALL)


def test_a_new_name_signs_in_and_leaves_the_seat_as_it_was():
    row, ana = stored_game(), client_of("ana")
    for refused in ("BÖB", "", "referee", "x" * 121):
        assert ana.post("/account", {"do": "rename", "name": refused}).status_code == 422
    assert ana.post("/account", {"do": "rename", "name": "Ana"}).status_code == 303
    assert manage("Ana", "rename", name="<i>T'au").status_code == 303
    assert (sign_in("ana").status_code, sign_in("<i>t’au").status_code) == (422, 303)
    assert ("ana", "<i>T'au") in holders(row)
    assert "<i>T'au" in Page(ana.get("/club").text).text


ENDINGS = {
    "reset": lambda: Client().post(reset_link("ana"), {"password": "a new password"}),
    "leak": lambda: client_of("ana").post(
        "/account", {"do": "password", "old": PASSWORD, "password": "a new password", "leaked": "1"}
    ),
    "suspension": lambda: manage("ana", "suspend"),
    "lifted suspension": lambda: (manage("ana", "suspend"), manage("ana", "reinstate"))[1],
    "removal": lambda: manage("ana", "remove"),
    "deletion": lambda: client_of("ana").post("/account/delete", {"password": PASSWORD}),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_way_in_ends_at_once_and_those_of_others_stay(ending):
    played, refereed = stored_game(), stored_game(referee="ana")
    manage("ana", "promote")
    ana, session, program = member("ana"), client_of("ana"), api_of("ana")
    mail = ana.addresses.create(service="mail", target="ana@example.org")
    mail.deliveries.create(kind="hello")

    def invitation(row, seat):
        return f"/join/{seating.token_of(seating.invite(row.pk, seat))}"

    theirs = [
        invitation(played, "ana"),
        invitation(refereed, "bob"),
        invitation(refereed, "referee"),
        f"/feeds/{feeds.issue(ana, None, Reader()).token}.ics",
        f"/feeds/{feeds.issue(ana, played, Reader()).token}.atom",
        enrolment("ana"),
        reset_link("bob", by="ana"),
        reset_link("ana"),
    ]
    others = [invitation(played, "bob"), enrolment(), reset_link("marshal")]
    assert {Client().get(link).status_code for link in theirs + others} == {200}
    assert ENDINGS[ending]().status_code == 303
    assert [Client().get(link).status_code for link in theirs] == [404] * len(theirs)
    assert {Client().get(link).status_code for link in others} == {200}
    assert (session.get("/account").status_code, program.get("/api/v1/games").status_code) == (303, 401)
    assert not addresses.of(ana).exists()
    assert not mail.deliveries.filter(state="waiting").exists()


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_channel_that_they_answer_for_loses_its_sponsor(ending):
    channel = stored_game(referee="ana").addresses.create(service="discord", sponsors=[member("ana").pk])
    ENDINGS[ending]()
    channel.refresh_from_db()
    assert channel.sponsors == [access.NO_MEMBER]


def test_a_reset_link_ends_at_the_next_link_and_when_its_maker_could_no_longer_make_it():
    manage("ada", "promote")
    first, second, bobs = reset_link("ana"), reset_link("ana", by="ada"), reset_link("bob", by="ada")
    assert [Client().get(link).status_code for link in (first, second, bobs)] == [404, 200, 200]
    manage("ana", "promote")
    assert Client().get(second).status_code == 404
    manage("ada", "demote")
    assert Client().get(bobs).status_code == 404


def test_a_suspension_is_told_only_with_the_password_and_can_be_lifted():
    row = stored_game()
    manage("ana", "suspend")
    assert "is suspended" in sign_in("ana").text
    assert "is suspended" not in sign_in("ana", "a guess").text
    manage("ana", "reinstate")
    assert sign_in("ana").status_code == 303
    assert ("ana", "ana") in holders(row)


def test_an_administrator_has_no_hold_on_another_nor_on_the_owners_games():
    manage("ada", "promote")
    manage("abe", "promote")
    assert manage("abe", "suspend", by="ada").status_code == 403
    ask = {"game": stored_game(referee="olga").pk, "referee": member("ada").pk}
    assert client_of("ada").post("/referees", ask).status_code == 403


def test_the_owner_leaves_only_after_handing_the_club_over():
    def leave():
        return client_of("olga").post("/account/delete", {"password": PASSWORD}, follow=True).text

    assert "keeps its owner" in leave()
    assert manage("ana", "crown", password="a guess").status_code == 422
    manage("ana", "crown")
    assert "Your account is deleted" in leave()
    assert list(Member.objects.values_list("name", "is_owner")) == [("ana", True)]


def test_games_stay_whole_when_a_player_and_their_only_referee_leave():
    row, shared_draft, lone_draft = battle(), stored_game(publish=False), stored_game(publish=False)
    lone_draft.seats.exclude(name="referee").update(member=None)
    before, marshal = lines(row), client_of("marshal")
    assert f"/games/{row.pk}/seats" in Page(marshal.get("/account/delete").text).links
    marshal.post("/account/delete", {"password": PASSWORD})
    manage("bob", "remove")
    assert holders(row) == holders(shared_draft) == [("ana", "ana"), ("bob", None), ("referee", "olga")]
    assert not StoredGame.objects.filter(pk=lone_draft.pk).exists()
    assert "a new referee: olga" in story_of(row, "ana")
    order(row, "referee", "resolve")
    assert lines(row)[: len(before)] == before
    assert_sound(row)


def test_a_deleted_game_is_given_to_nobody():
    row = stored_game()
    StoredGame.objects.update(deleted_at=timezone.now())
    assert row.pk not in client_of("olga").get("/referees").text
    manage("marshal", "remove")
    assert holders(row) == [("ana", "ana"), ("bob", "bob")]


def test_a_game_that_cannot_be_opened_keeps_nobody_in_the_club():
    row = stored_game()
    StoredGame.objects.update(ruleset_id="uninstalled")
    assert client_of("ana").get(f"/members/{member('marshal').pk}").status_code == 200
    assert manage("marshal", "remove").status_code == 303
    assert ("referee", "olga") in holders(row)


def test_a_vanished_referees_game_goes_to_another_and_its_story_says_so_once():
    row = stored_game()
    link = f"/join/{seating.token_of(seating.invite(row.pk, 'referee'))}"
    for _tap in range(2):
        client_of("olga").post("/referees", {"game": row.pk, "referee": member("eve").pk})
    assert story_of(row, "ana").count("a new referee: eve") == 1
    assert client_of("marshal").get(f"/games/{row.pk}").status_code == Client().get(link).status_code == 404
    order(row, "referee", "pause")
    assert_sound(row)


@pytest.mark.parametrize(("reader", "games"), [("ana", 2), ("bob", 2), ("eve", 1), ("olga", 1)])
def test_a_record_lists_and_counts_only_the_games_that_its_reader_can_open(reader, games):
    private, public = stored_game(), stored_game(public=True)
    page = client_of(reader).get(f"/members/{member('ana').pk}").text
    assert (public.pk in page, private.pk in page) == (True, games == 2)
    assert f"Games played: {games}." in page


def test_a_members_data_holds_their_things_and_no_secret():
    row, ana = battle(), member("ana")
    accounts.issue_token(ana, "Phone")
    feed = feeds.issue(ana, None, Reader())
    ana.maps.create(ruleset_id="epic-campaign", name="Harrow", data="{}", jpeg=b"picture")
    member("bob").maps.create(ruleset_id="epic-campaign", name="Elsewhere", data="{}")
    zipped = ZipFile(BytesIO(b"".join(client_of("ana").get("/account/data.zip"))))
    data = json.loads(zipped.read("account.json"))
    assert (data["account"]["name"], data["tokens"][0]["label"]) == ("ana", "Phone")
    assert [zipped.read(each["jpeg"]) for each in data["maps"]] == [b"picture"]
    verdict = verify(zipped.read(f"games/{row.pk}.jsonl").decode().rstrip("\n").split("\n"))
    assert (verdict.fault, verdict.entries) == (None, row.head)
    whole = b"".join(map(zipped.read, zipped.namelist())).decode()
    for secret in (MARKER[-8:], ana.password, ana.tokens.get().digest, feed.nonce, "Elsewhere"):
        assert secret not in whole


@pytest.mark.parametrize("names_the_seats", [True, False])
def test_after_a_move_a_referee_retakes_their_own_sealed_seat_once(names_the_seats):
    row, file = stored_game(referee="ana", max_rounds=3), BytesIO()
    order(row, "ana", "fire", ship="Lance", light="Fang")
    transfers.export(row.pk, file)
    content = file.getvalue() if names_the_seats else manifest_with(file.getvalue(), referees_seats=None)
    moved = transfers.import_game(BytesIO(content), member("olga")).row
    seating.take(moved.pk, "ana", member("olga"))
    assert "The seat of ana changes hands" in story_of(moved, "olga")

    # It is given back once: later it is anybody's sealed seat.
    seating.vacate(moved.pk, moved.seats.get(name="ana").pk)
    with pytest.raises(Refusal, match="has a sealed order"):
        seating.take(moved.pk, "ana", member("olga"))


def test_after_a_move_a_referee_cannot_take_a_players_sealed_seat():
    file = BytesIO()
    transfers.export(battle().pk, file)
    moved = transfers.import_game(file, member("olga")).row
    with pytest.raises(Refusal, match="has a sealed order"):
        seating.take(moved.pk, "bob", member("olga"))
