"""Single battles, presets, and the pages in the positions that the browser tests do not reach."""

import json
import re
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.club import client_of, game_of, order, stored_game
from tests.epic_campaign.positions import cadia, formation, mob, setup
from tests.play import ODD_NAMES, give, open_game, refused
from vexil import catalogue
from vexil.club.models import StoredGame
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel import Refusal
from vexil.rulesets.epic_campaign import RULESET
from vexil.web.responses import url

FOLDER = catalogue.folder(RULESET)


def single(**changes):
    side = {"formations": [formation("A", 6000), formation("B", 6000)]}
    sides = {
        "attacker": side | {"name": "Red", "player": "ana"},
        "defender": side | {"name": "Blue", "player": "bob"},
    }
    return {"battle": {"place": "Ford"} | sides | changes}


def test_single_battle_has_no_limit_no_retreat_and_ends_the_game():
    game = open_game("epic-campaign", single())
    assert refused(game, "bob", "announce_withdrawal", territory="Ford").rule == "E8"
    give(game, "referee", "start_battle", territory="Ford")
    assert "announce_withdrawal" in {prompt.do for prompt in game.prompts("ana")}
    assert RULESET.drawing(game.scene(None)) is None
    for fields in ({}, {}, {"score": {"Red": 2, "Blue": 1}}):
        give(game, "referee", "end_turn", territory="Ford", **fields)
    assert (game.status().over, str(game.status().headline)) == (True, "Red won at Ford.")
    assert game.view()["armies"]["Blue"]["status"] == "active"


def test_a_grant_in_a_single_battle_and_a_free_recruit_are_offered():
    assert "grant" in {prompt.do for prompt in open_game("epic-campaign", single()).prompts("referee")}
    game = open_game("epic-campaign", setup())
    (recruit,) = (prompt for prompt in game.prompts("ana") if prompt.do == "recruit")
    give(game, "ana", "recruit", **recruit.complete({"formation": formation("Avatar", 0, 1)}))
    assert "Avatar" in game.view()["armies"]["Cadia"]["formations"]


def test_single_siege_has_a_purse_and_defences():
    game = open_game("epic-campaign", single(fort="base", works_points=40, defences=["Gun"]))
    give(game, "ana", "buy_works", territory="Ford", item="trench", zone="far")
    view = game.view()
    assert (view["factions"]["Red"]["reinforcement_points"], view["conflicts"]["Ford"]["siege"]) == (10, True)
    assert view["territories"]["Ford"]["defences"] == {"Gun": "ready"}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({}, "needs its factions"),
        (single() | setup(), "no factions"),
        (single(defences=["Gun"]), "Only a fort"),
        (single(defender=single()["battle"]["attacker"]), "both sides"),
    ],
)
def test_bad_single_battle(bad, cause):
    with pytest.raises(Refusal, match=cause):
        open_game("epic-campaign", bad)


@pytest.mark.parametrize("preset", RULESET.presets)
def test_preset_opens(preset):
    game = GameFile.read(FOLDER / "presets" / f"{preset}.yaml").play("preset").game
    assert any(prompt.awaited for prompt in game.prompts("Player 1"))


def test_running_a_file_lays_no_map_out():
    command = [sys.executable, "-X", "importtime", "-m", "vexil", "run", FOLDER / "demo.yaml"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "epic_campaign.display.map_drawing" in loaded
    assert not re.search(r"\| +(numpy|shapely|django)\b", loaded)


def pages(row, client, seat):
    addresses = [url("game", row.pk, as_=seat), url("sheet", row.pk, "armies", as_=seat)]
    answers = [
        client.get(each) for each in [*addresses, url("sheet", row.pk, "battle", about="Ford", as_=seat)]
    ]
    assert [answer.status_code for answer in answers] == [200] * 3
    return "".join(answer.text for answer in answers)


@pytest.mark.django_db
def test_every_open_order_is_on_some_page_and_names_stay_text():
    """F8, through a siege, a withdrawal and a second battle."""
    host = cadia(*(formation(name, 1000, supreme_commander=True) for name in ODD_NAMES), name="<i>")
    row = stored_game(
        setup(host, mob(), purse=600, Ford={"fort": "stronghold", "defences": ["<i>"]}), "epic-campaign"
    )
    clients = {seat: client_of(seat) for seat in ("ana", "bob")} | {"referee": client_of("marshal")}
    for seat, do, fields in [
        ("ana", "invade", {"armies": ["<i>"]}),
        ("ana", "commit", {"armies": ["<i>"], "only": {"<i>": ODD_NAMES[4:8]}}),
        ("ana", "reserve", {"army": "<i>", "formation": "<i>", "turn": 5, "entry": "<i>"}),
        ("referee", "start_battle", {}),
        ("ana", "announce_withdrawal", {}),
        ("referee", "end_turn", {}),
        ("referee", "end_turn", {}),
        ("ana", "withdraw", {"army": "<i>", "formation": "Mk. IV"}),
        ("referee", "end_turn", {}),
        ("bob", "end_turn", {}),
        ("ana", "confirm", {}),
    ]:
        order(row, seat, do, territory="Ford", **fields)
        for reader, client in clients.items() if seat != "referee" else ():
            drawn = pages(row, client, reader)
            assert "<i>" not in drawn
            assert [
                each.do for each in game_of(row).prompts(reader) if f'value="{each.key}"' not in drawn
            ] == []
    assert game_of(row).view()["conflicts"]["Ford"]["battle"] == 2


def started_from_file(opening, preset=None):
    """Loads a game file into the setup form, and sends the form as it comes back."""
    file = SimpleUploadedFile(
        "game.json", json.dumps({"ruleset": "epic-campaign", "setup": opening}).encode()
    )
    client, address = client_of("marshal"), url("new", "epic-campaign", preset=preset)
    form = client.post(address, {"edit": "file", "file": file}).text
    fields = re.findall(r'<input(?: type="hidden")? name="(f\.[^"]+)" value="([^"]*)"', form)
    fields += re.findall(r'<textarea name="(f\.[^"]+)"[^>]*>([^<]*)<', form)
    client.post(address, dict(fields) | {"f.title": "Loaded", "one_device": "1"})
    return game_of(StoredGame.objects.get()).view()


@pytest.mark.django_db
@pytest.mark.parametrize("preset", [None, "battle"])
def test_setup_form_carries_a_drawn_map_from_a_file(preset):
    lands = [{"name": f"L{n}", "shape": [[n, 0], [n + 1, 0], [n + 1, 1], [n, 1]]} for n in range(2)]
    view = started_from_file(setup() | {"territories": lands, "armies": []}, preset)
    assert view["territories"]["L0"]["borders"] == ["L1"]


@pytest.mark.django_db
def test_setup_form_takes_a_single_battle_from_a_file():
    assert started_from_file(single())["conflicts"]["Ford"]["attacker"] == "Red"


@pytest.mark.django_db
def test_setup_form_refuses_two_sides_of_one_name():
    client, address = client_of("marshal"), url("new", "epic-campaign", preset="battle")
    form = {"f.title": "Twins", "f.setup.battle.place": "Ford", "one_device": "1"}
    for side, name in (("attacker", "Écu"), ("defender", "Ecu")):
        fields = {"name": name, "player": side, "formations": 1, "formations.0.name": "Foot"}
        fields |= {"formations.0.points": 1, "formations.0.units": 1}
        form |= {f"f.setup.battle.{side}.{key}": value for key, value in fields.items()}
    assert "are the same name" in client.post(address, form).text
    assert client.post(address, form | {"f.setup.battle.defender.name": "Lance"}).status_code == 303


@pytest.mark.django_db
def test_territorys_effects_are_on_its_battle_sheet():
    row = stored_game(setup(Ford={"effects": "Mud <i>"}), "epic-campaign")
    order(row, "ana", "invade", territory="Ford", armies=["Cadia"])
    assert "Mud &lt;i&gt;" in client_of("bob").get(url("sheet", row.pk, "battle", about="Ford")).text
    assert game_of(row).view()["territories"]["Ford"]["effects"] == "Mud <i>"


@pytest.mark.django_db
def test_map_downloads_and_a_territory_never_fought_over_has_no_sheet():
    row, client = stored_game(setup(), "epic-campaign"), client_of("ana")
    assert "Marsh" in client.get(url("picture", row.pk, "svg")).text
    assert client.get(url("sheet", row.pk, "battle", about="Ford")).status_code == 404
