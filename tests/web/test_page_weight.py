"""What pages take on the wire: compression, scenery, static files, updates and the story's size."""

import gzip
import re
from random import Random
from xml.etree import ElementTree

import pytest
from django.db import OperationalError
from django.test import Client

from tests.club import client_of, order, stored_game
from tests.web.weighing import OpenPage, city_move, weigh_city_demo
from vexil import catalogue
from vexil.club.games import demos
from vexil.club.library import scenery
from vexil.club.models import Scenery
from vexil.web import compression, static_files
from vexil.web.play import story_excerpt

pytestmark = pytest.mark.django_db
GZIP = {"Accept-Encoding": "gzip, deflate, br"}


@pytest.fixture
def city(settings):
    settings.VEXIL_DEMO = True
    return demos.restart(catalogue.ruleset("city-campaign"))


def layers_in(html):
    return re.findall(r'href="(/scenery/[^"]+)"', html)


def test_the_city_demo_is_light_from_every_seat(settings):
    settings.VEXIL_DEMO = True
    pages, updates = zip(*weigh_city_demo().values(), strict=True)
    assert max(pages) <= 25_000
    assert max(updates) <= 10_000


def test_an_update_with_its_parts_put_back_is_the_whole_page(city):
    watching, arriving = (OpenPage(f"/games/{city.pk}") for _reader in range(2))
    watching.fetch()
    city_move(city)
    assert watching.fetch() < arriving.fetch() / 2
    board, again = (
        re.search(r'id="board".*class="receipt"', each.html, re.DOTALL) for each in (watching, arriving)
    )
    assert board[0] == again[0]


def test_scenery_keeps_its_address_as_the_game_goes_on_and_is_cached_for_good(city, client):
    layers = layers_in(client.get(f"/games/{city.pk}").text)
    city_move(city)
    Scenery.objects.all().delete()
    assert layers_in(client.get(f"/games/{city.pk}?as=ana", headers={"Accept-Language": "fr"}).text) == layers
    assert len(layers) == 2
    for address in layers:
        layer = client.get(address)
        assert layer["Cache-Control"] == "private, max-age=31536000, immutable"
        ids = {each.get("id") for each in ElementTree.fromstring(layer.content).iter()}
        assert set(re.findall(r"url\(#(.*?)\)", layer.text)) <= ids
    assert client.get("/scenery/unknown.svg").status_code == 404


def test_a_download_of_the_map_stands_alone(city, client):
    picture = client.get(f"/games/{city.pk}/map.svg").text
    assert not re.search('href="[^#]', picture)
    assert 'id="map-sea-1"' in picture


def test_scenery_that_cannot_be_stored_is_drawn_in_the_page(city, client, monkeypatch):
    def full_disk():
        raise OperationalError

    monkeypatch.setattr(scenery, "writing", full_disk)
    page = client.get(f"/games/{city.pk}").text
    assert not layers_in(page)
    assert 'id="map-sea-1"' in page


def test_static_files_are_cached_for_good_only_at_the_current_address(city, client):
    addresses = re.findall(r'"(/static/[^"]+)"', client.get(f"/games/{city.pk}").text)
    assert {client.head(each)["Cache-Control"] for each in addresses} == {
        "public, max-age=31536000, immutable"
    }
    own = next(each for each in addresses if each.endswith("/city-campaign/board.css"))
    assert gzip.decompress(client.get(own, headers=GZIP).content) == client.get(own).getvalue()
    for other in ("/static/city-campaign/board.css", "/static/v-000000000000/city-campaign/board.css"):
        response = client.head(other)
        assert (response.status_code, response["Cache-Control"]) == (200, "no-cache")


def test_a_change_to_any_static_file_changes_the_addresses(settings, tmp_path):
    settings.STATICFILES_DIRS = [*settings.STATICFILES_DIRS, tmp_path]
    versions = set()
    for colour in ("red", "tan", "red"):
        (tmp_path / "board.css").write_text(f"p {{ color: {colour} }}")
        versions.add(static_files.version.__wrapped__())
    assert len(versions) == 2


def test_users_text_that_looks_like_markup_of_ours_stays_as_it_is():
    row = stored_game()
    order(row, "referee", "pause", reason="See /static/x <!--apart--> <!--=0--> <!--]-->")
    page = OpenPage(f"/games/{row.pk}", client_of("bob"))
    for _time in range(2):
        page.fetch()
        assert "See /static/x &lt;!--apart--&gt; &lt;!--=0--&gt; &lt;!--]--&gt;" in page.html


def test_pages_with_tokens_or_invitations_are_not_compressed():
    row, referee = stored_game(), client_of("marshal")
    for address in ("/account", "/notices", f"/games/{row.pk}/seats"):
        assert "Content-Encoding" not in referee.get(address, headers=GZIP)
    for refusing in ({}, {"Accept-Encoding": "gzip;q=0, identity"}):
        assert "Content-Encoding" not in referee.get(f"/games/{row.pk}", headers=refusing)


def test_a_right_guess_at_a_sealed_text_does_not_shrink_the_page():
    secret, wrong = (Random(seed).randbytes(1500).hex() for seed in (1, 2))
    sizes = []
    for guess in (secret, wrong):
        row = stored_game()
        order(row, "ana", "fire", ship="Lance", light="Fang", say=secret)
        order(row, "referee", "pause", reason=guess)
        page = OpenPage(f"/games/{row.pk}", client_of("ana"))
        sizes.append(page.fetch())
        assert secret in page.html
        assert compression.APART.decode() not in page.html
    # Compressed together, they would differ by 1,500 bytes.
    assert abs(sizes[0] - sizes[1]) < 300


def test_a_long_story_is_cut_by_size_and_the_rest_is_a_link_away():
    row = stored_game(public=True)
    for number in range(28):
        order(row, "referee", "resume" if number % 2 else "pause", reason=f"Part {number}: " + "blah " * 1900)
    page = Client().get(f"/games/{row.pk}").text
    shown = [int(each) for each in re.findall(r"Part (\d+):", page)]
    assert len(page) < story_excerpt.STORY_ROOM + 30_000
    assert shown == list(range(27, 15, -1))
    earlier = re.search(r'href="([^"#]+)#story">Earlier entries', page)[1]
    assert re.search(r"Part (\d+):", Client().get(earlier).text)[1] == "15"


def test_one_long_entry_is_cut_and_can_be_read_whole(monkeypatch):
    row = stored_game(public=True)
    order(row, "referee", "resolve")

    def entry_at(address):
        return re.search(r'id="entry-2".*?</article>', Client().get(address).text, re.DOTALL)[0]

    whole = entry_at(f"/games/{row.pk}")
    assert "Read all" not in whole
    for room in (1, 300, 600):
        monkeypatch.setattr(story_excerpt, "PASSAGE_ROOM", room)
        cut = entry_at(f"/games/{row.pk}")
        assert len(cut) < len(whole)
        assert entry_at(re.search(r'href="([^"#]+)#entry-2">Read all', cut)[1].replace("&amp;", "&")) == whole
