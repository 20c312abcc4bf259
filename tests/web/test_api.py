import re
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from tests.club import api_of, client_of, game_of, member, order, ship, stored_game
from vexil.formats.reading.photo import LONGEST_SIDE

pytestmark = pytest.mark.django_db


def give(api, row, do, **body):
    return api.post(f"/api/v1/games/{row.pk}/orders", {"do": do, **body}, content_type="application/json")


def test_a_token_is_shown_once_and_works_until_revoked():
    client = client_of("ana")
    page = client.post("/account", {"do": "issue", "label": "bot"}, follow=True)
    token = re.search(r"vexil_[\w-]{43}", page.text)[0]
    api = Client(headers={"Authorization": f"Bearer {token}"})
    assert token not in client.get("/account").text + str(list(member("ana").tokens.values()))
    assert api.get("/api/v1/games").status_code == 200
    assert client.get("/api/v1/games").status_code == 401
    client.post("/account", {"do": "revoke", "token": member("ana").tokens.get().pk})
    assert api.get("/api/v1/games").status_code == 401


def test_a_program_plays_a_battle_from_the_prompts_alone():
    guns = [{"category": "light", "count": 5, "force": 9}]
    ships = [ship("Lance", "ana", "empire", weapons=guns), ship("Fang", "bob", "chaos", hull=9)]
    row = stored_game({"location": "Gate", "ships": ships}, to_hit={3: {3: 1}})
    for name in ("ana", "bob"):
        api = api_of(name)
        assert [(game["id"], game["your_move"]) for game in api.get("/api/v1/games").json()] == [
            (row.pk, True)
        ]
        state = api.get(f"/api/v1/games/{row.pk}").json()
        prompt = next(prompt for prompt in state["prompts"] if prompt["awaited"])
        (ask,) = prompt["asks"]
        assert (ask["type"], ask["picks"][0]["hint"][:2]) == ("choice", "1+")
        fields = prompt["fixed"] | {ask["name"]: ask["picks"][0]["value"]}
        assert (
            "aims light weapons"
            in give(api, row, prompt["do"], fields=fields, seen=state["entry"]).json()["text"]
        )
    referee = api_of("marshal")
    assert "Fang is destroyed" in give(referee, row, "resolve").json()["text"]
    give(referee, row, "validate")
    assert api_of("ana").get("/api/v1/ledger").json() == {"space-combat": {"credits": 100}}
    assert [each["do"] for each in api.get(f"/api/v1/games/{row.pk}/story?after=3").json()] == [
        "resolve",
        "validate",
    ]
    assert api.get(f"/api/v1/games/{row.pk}?at=1").json()["view"]["ships"]["Fang"]["hull"] == 9


@pytest.mark.parametrize(
    ("body", "status", "rule", "field"),
    [
        ({"fields": {"ship": "Lance", "light": "Lance"}}, 422, "S4", ["light"]),
        ({"fields": {"ship": "Lanse"}}, 422, "unknown", ["ship"]),
        ({"fields": {"ship": "Fang"}, "seat": "bob"}, 403, "seat", []),
        ({"fields": {"ship": "Fang"}, "seat": "referee"}, 403, "seat", []),
        ({"fields": {"ship": "Lance"}, "seen": 1}, 409, "stale", []),
        ({"fields": {"ship": "Lance"}, "dice": [6]}, 422, "dice", ["dice"]),
    ],
)
def test_a_refusal_names_its_rule_and_field(body, status, rule, field):
    row = stored_game()
    order(row, "referee", "resolve")
    answer = give(api_of("ana"), row, "fire", **body)
    refused = answer.json()["refused"]
    assert (answer.status_code, refused["rule"], refused["field"]) == (status, rule, field)
    assert game_of(row).tally.head == 2


def test_asking_what_to_roll_locks_and_opens_the_sealed_orders_first():
    row, referee = stored_game(hand_dice=True), api_of("marshal")
    order(row, "ana", "fire", ship="Lance", light="Fang", say="sealedword")
    wanted = give(referee, row, "resolve", dice=[]).json()["refused"]["wanted"]
    assert (wanted["count"], wanted["sides"]) == (2, 6)
    assert "sealedword" in client_of("bob").get(f"/games/{row.pk}").text
    assert give(api_of("bob"), row, "fire", fields={"ship": "Fang"}).json()["refused"]["rule"] == "dice"
    assert "unverified" in give(referee, row, "resolve", dice=[6, 6, 1, 1]).json()["text"]
    assert game_of(row).view()["ships"]["Fang"]["hull"] == 48


def test_the_hangar_is_each_members_own():
    address = "/api/v1/kept/space-combat/ship"
    api_of("ana").post(address, {"fields": ship("Lance", "ana", "empire")}, content_type="application/json")
    (kept,) = api_of("ana").get(address).json()
    assert (kept["name"], "side" in kept) == ("Lance", False)
    assert api_of("bob").get(address).json() == []
    number = member("ana").kept.get().pk
    client_of("bob").post(f"/kept/space-combat/ship?edit={number}", {"throw_away": 1})
    assert member("ana").kept.count() == 1


def picture(size, kind="JPEG", **keys):
    file = BytesIO()
    Image.new("1" if kind == "PNG" else "RGB", size).save(file, kind, **keys)
    file.seek(0)
    return file


def test_a_photo_is_turned_upright_shrunk_and_stripped():
    row, exif = stored_game(), Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Some camera"
    answer = api_of("ana").post(f"/api/v1/games/{row.pk}/photos", {"file": picture((3000, 1500), exif=exif)})
    address = f"/games/{row.pk}/photo?id={answer.json()['photo']}"
    jpeg = client_of("bob").get(address).content
    assert Image.open(BytesIO(jpeg)).size == (LONGEST_SIDE // 2, LONGEST_SIDE)
    assert b"Some camera" not in jpeg
    assert client_of("eve").get(address).status_code == 404


@pytest.mark.parametrize(
    ("file", "complaint"),
    [(lambda: BytesIO(b"<svg/>"), "not a JPEG"), (lambda: picture((6000, 6000), "PNG"), "million pixels")],
)
def test_a_bad_photo_is_refused_with_the_cause(file, complaint):
    answer = api_of("ana").post(f"/api/v1/games/{stored_game().pk}/photos", {"file": file()})
    assert complaint in answer.json()["refused"]["message"]
