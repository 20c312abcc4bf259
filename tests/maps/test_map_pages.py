"""Keeping, exporting and playing on a map, through Django's client."""

import io
import re
from base64 import b64decode

import pytest
import yaml
from PIL import Image

from tests.club import client_of, stored_game
from tests.maps.editing import Inputs, send, upload
from vexil.club.library import maps, photos
from vexil.club.models import KeptMap
from vexil.formats.reading.gamefile import GameFile

pytestmark = pytest.mark.django_db
ARMIES = [{"name": "Orks", "player": "bob", "faction": "orks", "holds": ["r1"]}]


@pytest.fixture
def ana():
    return client_of("ana")


@pytest.fixture
def kept(ana):
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x010F] = "Tell-tale camera"
    Image.new("RGB", (600, 400), "magenta").save(file, "JPEG", exif=exif)
    ana.post("/maps", {"ruleset": "city-campaign", "picture": upload(file.getvalue(), "board.jpg")})
    kept = KeptMap.objects.get()
    for spot in ("300,400", "900,400"):
        assert send(ana, kept, do="add", points=spot).status_code == 303
    return kept


@pytest.mark.parametrize(("ruleset", "name"), [("city-campaign", "Port-Seuil"), ("epic-campaign", "Harrow")])
def test_a_shipped_map_is_the_same_after_its_forms_and_its_file(ana, ruleset, name):
    ana.post("/maps", {"ruleset": ruleset, "shipped": name})
    kept = KeptMap.objects.get()
    before = maps.contents(kept)
    for region in ("", 0, 4, 7):
        assert send(ana, kept, region).status_code == 303
    assert maps.contents(kept) == before
    assert "Ready to play on" in ana.get(f"/maps/{kept.pk}").text
    ana.post("/maps", {"file": upload(ana.get(f"/maps/{kept.pk}/export").content)})
    assert [maps.contents(each) for each in KeptMap.objects.all()] == [before, before]


def test_a_game_file_names_an_export_as_its_map(ana, kept, tmp_path):
    exported = ana.get(f"/maps/{kept.pk}/export").content
    data = yaml.safe_load(exported)["picture"]["data"]
    assert b"Tell-tale" not in b64decode(data)
    (tmp_path / "ours.yaml").write_bytes(exported)
    orders = [{"by": "bob", "do": "advance", "army": "Orks", "sector": "Sector 2"}]
    game = {"ruleset": "city-campaign", "setup": {"map": "ours.yaml", "armies": ARMIES}, "orders": orders}
    (tmp_path / "game.yaml").write_text(yaml.safe_dump(game))
    played = GameFile.read(tmp_path / "game.yaml").play()
    assert not played.failures and played.game.position.state.sectors["r2"].holder == "Orks"


@pytest.mark.parametrize("pasted", [False, True])
def test_a_game_holds_its_own_picture_once_and_draws_it(ana, kept, pasted):
    exported = yaml.safe_load(ana.get(f"/maps/{kept.pk}/export").content)
    city = exported if pasted else maps.contents(kept)
    if pasted:
        kept.delete()
    row = stored_game({"map": city, "armies": ARMIES}, "city-campaign", referee="ana")
    KeptMap.objects.all().delete()
    board = ana.get(f"/games/{row.pk}").text
    assert ana.get(re.search(r'<image href="([^"]+)"', board)[1]).content == bytes(row.photos.get().jpeg)
    assert "/9j/" not in board + ana.get(f"/games/{row.pk}/log.jsonl").text + str(vars(row))
    assert "data:image/jpeg;base64,/9j/" in ana.get(f"/games/{row.pk}/map.svg").text
    png = Image.open(io.BytesIO(ana.get(f"/games/{row.pk}/map.png").content)).convert("RGB")
    assert png.getpixel((png.width * 9 // 10, png.height // 10)) == pytest.approx((255, 0, 255), abs=6)


def test_a_refusal_keeps_what_was_typed_and_changes_nothing(ana, kept):
    before = maps.contents(kept)
    response = send(ana, kept, 0, do="add", points="600,100", **{"f.name": "Quay", "f.points": "lots"})
    assert (response.status_code, maps.contents(kept), Inputs(response).sent["f.name"]) == (
        422,
        before,
        ["Quay"],
    )
    # A refused gesture does not take the fields that came with it.
    assert "off the map" in send(ana, kept, 0, do="add", points="9000,1", **{"f.name": "Quay"}).text
    assert maps.contents(kept)["sectors"][0]["name"] == "Quay"
    send(ana, kept, do="undo")
    assert maps.contents(kept) == before


def test_a_citys_own_rules_are_set_in_its_forms(ana, kept):
    sector = {"worth": 1, "worth.0.tag": "chaos", "worth.0.points": 4, "works": 200, "colonists": "true"}
    sector |= {"start_of": 1, "start_of.0": "sisters", "grants": 1, "grants.0.effect": "Spies"}
    send(ana, kept, 0, **{f"f.{name}": value for name, value in sector.items()})
    whole = {"gate.sector": "r2", "blast.sector": "r1", "blast.reaches": 1, "blast.reaches.0": "r2"}
    whole |= {"effects.0.value.text": "Deploy last.", "effects.0.value.roll.sides": 6}
    send(ana, kept, **{f"f.{name}": value for name, value in whole.items()})
    city = kept.ruleset.maps.model.model_validate(maps.contents(kept))
    first, spies = city.sectors[0], city.effects["Spies"]
    assert (first.worth[0].tag, first.worth[0].points, first.works) == ("chaos", 4, 200)
    assert (first.colonists, first.start_of, first.grants[0].effect) == (True, ["sisters"], "Spies")
    assert (city.gate.sector, city.blast.reaches, spies.text, spies.roll.sides) == (
        "r2",
        ["r2"],
        "Deploy last.",
        6,
    )


def test_a_typed_file_may_name_its_own_effects_and_its_regions_are_offered_in_reading_order(ana):
    names = ["Dock 9", "Dock 10", "Église", "fort"]
    sectors = [{"id": "hub", "borders": names, "conditions": ["Fog"]}, *({"id": id} for id in names[::-1])]
    ana.post("/maps", {"file": upload(yaml.safe_dump({"name": "Ours", "sectors": sectors}).encode())})
    response = ana.get(f"/maps/{KeptMap.objects.get().pk}", {"region": 0})
    assert "Ready to play on" in response.text
    assert Inputs(response).sent["f.borders"] == names


def test_a_second_window_overwrites_nothing(ana, kept):
    old = Inputs(ana.get(f"/maps/{kept.pk}", {"region": 1})).sent
    send(ana, kept, 0, do="remove")
    response = ana.post(f"/maps/{kept.pk}", old | {"f.name": "Quay"})
    assert "another window" in response.text and "Quay" not in KeptMap.objects.get().data
    assert [Inputs(response).sent[name] for name in ("f.name", "region")] == [["Quay"], ["0"]]


def test_a_picture_is_changed_or_removed_under_the_same_regions(ana, kept):
    sectors, file = maps.contents(kept)["sectors"], io.BytesIO()
    Image.new("RGB", (50, 50), "teal").save(file, "PNG")
    assert "not a JPEG" in send(ana, kept, do="picture", picture=upload(b"text", "a.png")).text
    send(ana, kept, do="picture", picture=upload(file.getvalue(), "a.png"))
    picture = maps.contents(kept)["picture"]
    assert (picture["id"], picture["width"], picture["height"]) == (kept.digest, 1200, 1200)
    assert Image.open(io.BytesIO(ana.get(f"/maps/{kept.pk}/picture").content)).size == (50, 50)
    send(ana, kept, do="no-picture")
    assert (maps.contents(kept), bytes(kept.jpeg)) == ({"name": "My map", "sectors": sectors}, b"")
    ana.post(f"/maps/{kept.pk}", {"do": "delete"})
    assert not KeptMap.objects.exists()


def test_a_game_file_brings_its_picture_into_the_setup_form(ana, kept):
    city = yaml.safe_load(ana.get(f"/maps/{kept.pk}/export").content)
    game = yaml.safe_dump({"ruleset": "city-campaign", "setup": {"map": city, "armies": ARMIES}})
    form = ana.post("/new/city-campaign", {"edit": "file", "file": upload(game.encode())})
    assert city["picture"]["data"] in Inputs(form).sent["f.setup.map"][0]


def test_a_map_is_its_makers_alone(kept):
    bob = client_of("bob")
    assert [bob.get(f"/maps/{kept.pk}{end}").status_code for end in ("", "/picture", "/export")] == [404] * 3
    assert bob.post(f"/maps/{kept.pk}", {"do": "delete"}).status_code == 404
    assert "Sector 1" not in bob.get("/new/city-campaign", {"map": kept.pk}).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("ships: []", "This is not a map"),
        ("name: A\nsectors:\n- {id: a, points: many}", "line 3, sectors[0].points"),
        ("name: A\nsectors: [{id: a, shape: [[0,0],[9,9],[9,0],[0,9]], label: [1,4]}]", "crosses itself"),
        ("name: A\nsectors: [{id: a}]\npicture: {width: 9, height: 9, data: é}", "is damaged"),
        ("name: A\nsectors: [{id: a}]\npicture: {width: 9, height: 9, data: AAAA}", "not a JPEG"),
        ("#" * 4_000_001, "larger than 4 MB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(ana, content, cause):
    response = ana.post("/maps", {"file": upload(content.encode())})
    assert (response.status_code, cause in response.text, KeptMap.objects.count()) == (422, True, 0)


def test_a_busy_picture_is_kept_at_a_quality_that_fits():
    file = io.BytesIO()
    Image.effect_noise((300, 300), 90).save(file, "PNG")
    assert len(photos.reencode(file.getvalue(), 40_000)) <= 40_000 < len(photos.reencode(file.getvalue()))


def plain_picture(width, height, colour):
    file = io.BytesIO()
    Image.new("RGB", (width, height), colour).save(file, "PNG")
    return upload(file.getvalue(), "a.png")


def test_a_picture_that_is_put_back_lies_where_it_lay(ana, kept):
    def lay(*picture):
        send(ana, kept, do="picture", picture=plain_picture(*picture))
        return maps.contents(kept)["picture"]

    lay(60, 40, "red")
    send(ana, kept, do="place", points="-30,20 1320,0")
    first = maps.contents(kept)["picture"]
    assert [first[side] for side in ("left", "top", "width", "height")] == [-30, 20, 1350, 900]
    tall = lay(20, 90, "teal")
    assert lay(60, 40, "red") == first and lay(20, 90, "teal") == tall
    send(ana, kept, do="place", points="100,-500 700,0")
    send(ana, kept, do="undo")
    assert maps.contents(kept)["picture"] == tall
    send(ana, kept, do="place", points="100,-500 700,0")
    send(ana, kept, do="no-picture")
    assert lay(60, 40, "red") == first


@pytest.mark.parametrize("points", ["5000,0 6200,800", "0,0 1,1", "600,0 0,0", "0,0 90000,0"])
def test_a_picture_stays_under_the_regions(ana, kept, points):
    before = maps.contents(kept)
    assert "must stay under" in send(ana, kept, do="place", points=points).text
    assert maps.contents(kept) == before


def test_games_and_exports_draw_a_picture_where_it_was_moved(ana, kept):
    send(ana, kept, do="place", points="600,0 1200,400")
    ana.post("/maps", {"file": upload(ana.get(f"/maps/{kept.pk}/export").content)})
    city = maps.contents(KeptMap.objects.exclude(pk=kept.pk).get())
    row = stored_game({"map": city, "armies": ARMIES}, "city-campaign", referee="ana")
    png = Image.open(io.BytesIO(ana.get(f"/games/{row.pk}/map.png").content)).convert("RGB")
    spots = [(png.width * x // 100, png.width * y // 100) for x, y in ((90, 15), (90, 55), (10, 15))]
    assert [png.getpixel(spot)[1] < 40 for spot in spots] == [True, False, False]


def test_a_change_that_is_sent_twice_is_made_once_and_answered_alike(ana, kept):
    address = f"/maps/{kept.pk}"
    for change, regions in (({"do": "add", "points": "600,100"}, [3]), ({"do": "delete"}, [])):
        sent = Inputs(ana.get(address)).sent | change
        first, second = (ana.post(address, sent) for _tap in range(2))
        assert (second.status_code, second["Location"]) == (303, first["Location"])
        assert [len(maps.contents(each)["sectors"]) for each in KeptMap.objects.all()] == regions
