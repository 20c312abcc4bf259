import re

import pytest

from tests.club import api_of, client_of, order, ship, stored_game
from tests.notices.test_who_is_told import ARMIES, TOWN
from vexil.club.games import seating
from vexil.club.library import photos

pytestmark = pytest.mark.django_db
FLEETS = {
    "location": "Gate",
    "ships": [ship(f"Ship {n}", *(("ana", "empire") if n % 2 else ("bob", "chaos"))) for n in range(20)],
}


def test_the_page_offers_each_post_and_remembers_the_forum():
    row, ana = stored_game(FLEETS), client_of("ana")
    order(row, "referee", "resolve")
    address = f"/games/{row.pk}/posts"
    first = ana.get(address).text
    assert all(title in first for title in ("Opening", "Briefing for round 2", "Standings"))
    assert '<option value="2" selected>Round 1<' in first
    assert "Part 1 of" not in first
    ana.get(address, {"format": "forumactif", "length": 2000})
    again = ana.get(address, {"post": "standings"}).text
    assert "[table]" in again
    assert "Part 2 of" in again
    assert "Part 1 of" not in ana.get(address, {"format": "bbcode", "was": "forumactif", "length": 2000}).text


def test_the_api_gives_the_parts_each_with_its_receipt_and_link():
    row, api = stored_game(FLEETS), api_of("ana")
    receipt = api.get(f"/api/v1/games/{row.pk}").json()["receipt"]
    assert list(api.get(f"/api/v1/games/{row.pk}/posts").json()) == [
        "opening",
        "latest",
        "briefing",
        "standings",
    ]
    answer = api.get(f"/api/v1/games/{row.pk}/posts/briefing?format=forumactif&length=1200").json()
    assert len(answer["parts"]) > 1
    for part in answer["parts"]:
        assert len(part) <= 1200
        assert part.endswith(f"{receipt}\nhttp://127.0.0.1:8000/games/{row.pk}")
    plain = client_of("ana").get(f"/games/{row.pk}/posts/briefing.forumactif?length=1200")
    assert plain.text == answer["text"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/9.bbcode", 404),
        ("/0.bbcode", 404),
        ("/1.latex", 404),
        ("/1.bbcode?length=5", 422),
        ("?post=x", 404),
        ("?length=x", 422),
    ],
)
def test_a_wrong_post_is_refused(path, status):
    assert client_of("ana").get(f"/games/{stored_game().pk}/posts{path}").status_code == status


def test_a_private_games_posts_are_its_players_only():
    row = stored_game()
    for path in ("posts", "posts/standings.bbcode"):
        assert client_of("eve").get(f"/games/{row.pk}/{path}").status_code == 404


def test_a_post_holds_a_photo_only_if_a_forums_readers_could_open_it():
    row = stored_game({"map": TOWN, "armies": ARMIES}, "city-campaign")
    order(row, "ana", "advance", army="Guard", sector="mill")
    order(row, "ana", "recount", battle=1, photos=[photos.store(row, b"a JPEG")])
    address = f"/games/{row.pk}/posts/latest.bbcode"
    assert "[img]" not in client_of("ana").get(address).text
    seating.set_public(row.pk, True)
    (photo,) = re.findall(r"\[img\](.*)\[/img\]", client_of("ana").get(address).text)
    assert client_of(None).get(photo).content == b"a JPEG"
