"""A struck text or photo leaves all that the club shows (F19)."""

import json
import re
from io import BytesIO

import pytest
from PIL import Image

from tests.club import DUEL, api_of, client_of, game_of, member, order, stored_game
from tests.epic_campaign.test_pages import setup as epic_setup
from vexil import catalogue
from vexil.club.games import demos, drafts, permissions, strikes
from vexil.club.library import photos
from vexil.club.models import StoredGame
from vexil.club.notices import letters
from vexil.club.notices.models import Delivery
from vexil.club.operations import transfers
from vexil.formats.writing.render import PlainText

pytestmark = pytest.mark.django_db


def upload(row, colour="red"):
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return photos.add(StoredGame.objects.get(pk=row.pk), BytesIO(file.getvalue()))


def club_game(ruleset):
    """The rule set's demo as a public game, with each seat held by a member of its name."""
    row = demos.restart(catalogue.ruleset(ruleset))
    for seat in row.seats.all():
        row.seats.filter(pk=seat.pk).update(member=member(seat.name.replace("referee", "marshal")))
    StoredGame.objects.filter(pk=row.pk).update(demo=False, public=True)
    return StoredGame.objects.get(pk=row.pk)


@pytest.fixture
def city():
    row = club_game("city-campaign")
    row.battle = game_of(row).view()["battles"]["crusade-boulevard"]["number"]
    return row


def strike_all(row, name, entry):
    client, address = client_of(name), f"/games/{row.pk}/entries/{entry}/remove"
    form = client.get(address).text
    assert "transfer files keep the text" in form
    return client.post(address, {"what": re.findall(r'name="what" value="(\w+)"', form)})


def everywhere(row, entry):
    """By address, each page, post, feed and API answer that could show the entry."""
    game, sheet = f"/games/{row.pk}", f"sheets/battle?about={row.battle}"
    pages = ["", f"?at={entry}", f"/{sheet}&at={entry}", "/feed.atom", f"/posts/{entry}.bbcode"]
    answers = {path: client_of("ana").get(game + path) for path in pages}
    answers["api"] = api_of("ana").get(f"/api/v1{game}/story")
    assert {answer.status_code for answer in answers.values()} == {200}
    return {path: answer.text for path, answer in answers.items()}


@pytest.mark.parametrize("after", [None, "undo", "rewind"])
def test_an_account_and_its_photo_are_gone(city, after):
    photo = upload(city)
    entry = order(city, "ana", "recount", battle=city.battle, text="Slander", photos=[photo])
    if after == "undo":
        order(city, "ana", "undo")
    elif after:
        order(city, "referee", "rewind", to=entry - 1, reason="A mistake")
    channel = city.addresses.create(service="discord", target="1/secret", kinds=["entry"])
    unsent = channel.deliveries.create(game=city, kind="entry", entry=entry)
    before, address = everywhere(city, entry), f"/games/{city.pk}/photo?id={photo}"
    assert all("Slander" in text for text in before.values())
    assert photo in before[""]
    assert f"/entries/{entry}/remove" in before[""]
    assert f"/entries/{entry}/remove" not in client_of("bob").get(f"/games/{city.pk}").text
    cached = {"If-None-Match": client_of(None).get(address)["ETag"]}
    assert client_of(None).get(address, headers=cached).status_code == 304

    assert strike_all(city, "marshal" if after else "ana", entry).status_code == 303

    left = everywhere(city, entry)
    left["notice"] = letters.write(Delivery.objects.get(pk=unsent.pk)).texts(PlainText)[0]
    assert [path for path, text in left.items() if "Slander" in text or photo in text] == []
    assert "A photo was removed." in left["notice"]
    assert client_of(None).get(address, headers=cached).status_code == 404
    assert not city.photos.filter(digest=photo).exists()
    assert "Slander" in client_of(None).get(f"/games/{city.pk}/log.jsonl").text


def test_a_feed_reader_that_has_the_text_is_sent_the_feed_again(city):
    entry = order(city, "ana", "recount", battle=city.battle, text="Slander")
    reader, address = client_of(None), f"/games/{city.pk}/feed.atom"
    cached = {"If-None-Match": reader.get(address)["ETag"]}
    assert reader.get(address, headers=cached).status_code == 304
    strike_all(city, "ana", entry)
    assert "A text was removed." in reader.get(address, headers=cached).text


def test_a_shared_photo_is_its_first_senders_and_leaves_both_entries(city):
    photo, other = upload(city), upload(city, "blue")
    first = order(city, "ana", "recount", battle=city.battle, photos=[photo, other])
    second = order(city, "bob", "recount", battle=city.battle, photos=[photo])
    assert strike_all(city, "bob", second).status_code == 422
    access = permissions.game_access(city.pk, member("ana"))
    shared, _other = strikes.strikable(access, first)
    assert shared.also_in == [second]
    strikes.strike(access, first, [shared.key])
    page = client_of("bob").get(f"/games/{city.pk}/sheets/battle?about={city.battle}").text
    assert (photo in page, other in page) == (False, True)
    # Added again on purpose, it has a new address, and the old one stays dead.
    again = upload(city)
    assert again != photo
    assert photos.fetch(city, photo) is None
    assert Image.open(BytesIO(photos.fetch(city, again))).size == (8, 8)


def test_a_secret_note_struck_before_it_is_revealed_stays_out(city):
    entry = city.entries.filter(private__contains="tram line").get().number
    assert strikes.strikable(permissions.game_access(city.pk, member("marshal")), entry) == []
    strike_all(city, "bob", entry)
    order(city, "bob", "reveal", army="Black Legion", sector="crusade-boulevard", effect="geysers")
    assert [path for path, text in everywhere(city, entry + 2).items() if "tram line" in text] == []


def test_a_strike_travels_with_the_game(city):
    entry = order(city, "ana", "recount", battle=city.battle, text="Slander", photos=[upload(city)])
    strike_all(city, "ana", entry)
    transfers.export(city.pk, file := BytesIO())
    moved = transfers.import_game(file, member("ana")).row
    moved.battle = city.battle
    assert [path for path, text in everywhere(moved, entry).items() if "Slander" in text] == []
    assert not moved.photos.exists()


def test_the_opening_text_is_the_referees_to_strike_and_a_rematch_lacks_it():
    row = stored_game(DUEL | {"say": "Prologue"})
    assert strikes.strikable(permissions.game_access(row.pk, member("ana")), 1) == []
    strike_all(row, "marshal", 1)
    row.refresh_from_db()
    assert "Prologue" not in client_of("ana").get(f"/games/{row.pk}").text + row.opened_from


def test_the_maps_picture_is_the_referees_and_the_map_is_drawn_without_it():
    row = stored_game(epic_setup(), "epic-campaign", publish=False)
    photo, draft = upload(row), json.loads(row.draft)
    draft["setup"]["picture"] = {"id": photo, "width": 100, "height": 100}
    StoredGame.objects.filter(pk=row.pk).update(draft=json.dumps(draft))
    drafts.publish(row.pk)
    ana, address = client_of("ana"), f"/games/{row.pk}"
    assert "<image" in ana.get(f"{address}/map.svg").text
    assert strikes.strikable(permissions.game_access(row.pk, member("ana")), 1) == []
    strike_all(row, "marshal", 1)
    drawn = ana.get(f"{address}/map.svg").text
    assert ("<image" in drawn, "Marsh" in drawn) == (False, True)
    assert photo not in ana.get(address).text
    assert ana.get(f"{address}/photo?id={photo}").status_code == 404
