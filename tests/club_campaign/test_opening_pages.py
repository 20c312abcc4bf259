"""Opening a campaign through its pages: templates, a rules file, maps, sign-ups and lists of units."""

import io
import pickle

import pytest
import yaml
from PIL import Image

from tests.club import client_of, form_for, game_of, member, stored_game
from tests.imports.lists import WATCH, as_xml
from tests.maps.editing import send, upload
from tests.web.filling import Filling
from vexil.club.games import drafts, seating, sign_ups
from vexil.club.library import photos
from vexil.club.models import KeptMap, StoredGame
from vexil.formats.reading.gamefile import GameFile
from vexil.rulesets.club_campaign import RULESET
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules
from vexil.rulesets.club_campaign.setup.importing import unit_model
from vexil.rulesets.club_campaign.setup.templates import template_ids

pytestmark = pytest.mark.django_db

NEW = "/new/club-campaign"
RULES = {
    "name": "Turf war",
    "words": {"force": "gang", "unit": "fighter"},
    "values": {
        "campaign": {
            "purse": {"label": "Credits for a win", "start": 50, "most": 99, "ask": True},
            "heat": {},
        },
        "unit": {
            "cost": {"label": "<b>{Price}</b>", "least": 0},
            "scars": {"type": "list"},
            "copy": {"type": "flag"},
            "worth": {"is": "unit.cost * 2"},
        },
    },
    "kinds": {"unit": {"Wardens": {"cost": 40}, "rookie": {"cost": 10}}},
    "phases": [{"name": "Fighting", "battles": ["report"]}],
}
SHEET = "Name;Type;Cost;Scars;Copy;Shoe\nVex;Rookie;;Lame, Deaf;oui;9\nKor;wardens;55;;;"
FROM_THE_SHEET = {"Vex": ("rookie", 10, ["Lame", "Deaf"], True), "Kor": ("Wardens", 55, [], False)}


def published(form):
    form.opened()
    drafts.publish((row := StoredGame.objects.get()).pk)
    return game_of(row).position.state


def units_of(state):
    return {each.name: (each.kind, *each.values.values()) for each in state.units.values()}


def with_own_rules():
    form = Filling(client_of("ana"), NEW).set("f.title", "Ours")
    return form.send(
        edit="part rules", **{"part.rules": upload(yaml.safe_dump(RULES, sort_keys=False).encode())}
    )


def test_every_template_is_offered():
    assert sorted(RULESET.presets) == sorted(template_ids())


@pytest.mark.parametrize(("id", "language"), list(zip(RULESET.presets, ["en", "fr", "it"] * 4, strict=False)))
def test_a_template_opens_from_names_alone_and_takes_a_latecomer(id, language):
    client = client_of("ana")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    form = Filling(client, f"{NEW}?preset={id}").set("f.setup.force_names", "Ana, Bob, Cy, Orks (Di)")
    state = published(form)
    assert (state.name, state.round, state.winners) == (StoredGame.objects.get().title, 1, [])
    row, zoe = StoredGame.objects.get(), client_of("zoe")
    sign_ups.start(row.pk)
    zoe.post(f"/join/{seating.token_of(row.invites.get(seat=''))}")
    assert (
        Filling(zoe, f"/games/{row.pk}/sign-up", "sign-up-form").set("f.entry.name", "Late").send().answer.url
    )
    sign_ups.approve(row.pk, sign_ups.version_of(row.applicants.get()))
    forces = [each for each in game_of(row).position.state.forces.values() if not each.by_computer]
    assert [each.name for each in forces] == ["Ana", "Bob", "Cy", "Orks", "Late"]
    assert len({(len(each.places), len(each.units)) for each in forces}) == 1
    assert row.seats.filter(computer=True).count() == (id == "fleet-season")


def test_a_tournament_is_not_published_before_it_has_players():
    row = stored_game({"rules": "tournament", "force_names": "Ana"}, "club-campaign", publish=False)
    marshal, address = client_of("marshal"), f"/games/{row.pk}/seats"
    assert "it would end as soon as it opens" in marshal.get(address).text
    assert marshal.post(address, {"do": "publish"}).status_code == 422
    assert not StoredGame.objects.get().published and not row.entries.exists()


def test_a_change_of_template_keeps_the_names_and_asks_its_own_questions():
    form = Filling(client_of("ana"), f"{NEW}?preset=open-league").set("f.setup.force_names", "Ana\nBob")
    form.set("f.setup.campaign.days", 99).press("unset rules").set("f.setup.rules", "hex-empires").press()
    assert form["f.setup.campaign.days"] != "99"
    state = published(form.set("f.setup.campaign.seasons", 3))
    assert (state.name, state.values["seasons"], list(state.forces)) == ("Hex empires", 3, ["Ana", "Bob"])


@pytest.mark.parametrize(("typed", "title"), [("Open league", "Ladder"), ("", "Ladder"), ("Ours", "Ours")])
def test_the_title_follows_the_template_unless_it_is_the_organisers_own(typed, title):
    form = Filling(client_of("ana"), f"{NEW}?preset=open-league").set("f.title", typed)
    assert form.press("unset rules").set("f.setup.rules", "ladder").press()["f.title"] == title


def test_a_rules_file_asks_its_questions_and_its_units_load_from_a_spreadsheet():
    form = with_own_rules()
    assert form["f.setup.campaign.purse"] == "50"
    form.press("add f.setup.forces").type("f.setup.forces.0.", name="Rats", player="ana")
    form.set("paste.f.setup.forces.0.units", SHEET).press("read f.setup.forces.0.units")
    assert "Column F, “Shoe”, is not used" in form.text
    assert "<b>{Price}</b>" in form.text and "<b>{Price}" not in form.answer.text
    form.press("take f.setup.forces.0.units").set("f.setup.campaign.purse", 100).send()
    assert 'value="100" inputmode="text" autocomplete="off" aria-invalid' in form.answer.text
    state = published(form.set("f.setup.campaign.purse", 60))
    assert (state.values, units_of(state)) == ({"purse": 60, "heat": 0}, FROM_THE_SHEET)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(b"name: Ours\nphases:\n  - {nam: War}", "line 3"), (b"[", "line"), (b"just words", "rules.yaml")],
)
def test_a_wrong_rules_file_is_told_by_its_line_and_loses_nothing(content, complaint):
    form = Filling(client_of("ana"), NEW).set("f.setup.force_names", "Ana")
    form.send(edit="part rules", **{"part.rules": upload(content, "rules.yaml")})
    assert complaint in form.text and form["f.setup.force_names"].strip() == "Ana"


def test_players_sign_up_with_army_lists_and_are_approved_together():
    row = stored_game({"rules": RULES}, "club-campaign", publish=False)
    sign_ups.start(row.pk)
    for player, name in [("zoe", "Watch"), ("yan", "watch"), ("xia", "Cubs")]:
        (client := client_of(player)).post(f"/join/{seating.token_of(row.invites.get(seat=''))}")
        form = Filling(client, f"/games/{row.pk}/sign-up", "sign-up-form").set("f.entry.name", name)
        if player == "zoe":
            form.send(edit="open f.entry.units", **{"file.f.entry.units": upload(as_xml(WATCH), "watch.ros")})
        assert form.send().answer.status_code == 303
    marshal, address = client_of("marshal"), f"/games/{row.pk}/seats"
    shown = ",".join(sign_ups.version_of(each) for each in row.applicants.all())
    assert f'value="{shown}"' in marshal.get(address).text
    assert "yan: " in marshal.post(address, {"do": "approve-all", "seat": shown}).text
    drafts.publish(row.pk)
    state = game_of(row).position.state
    assert list(state.forces) == ["Watch", "Cubs"]
    assert units_of(state) == {"Wardens": ("Wardens", 85, [], False), "Éclaireur": (None, 40, [], False)}


@pytest.mark.parametrize("heading", ["", "Units\n"])
def test_a_player_signs_up_with_a_pasted_list(heading):
    row = stored_game({"rules": RULES}, "club-campaign", publish=False)
    sign_ups.start(row.pk)
    (client := client_of("zoe")).post(f"/join/{seating.token_of(row.invites.get(seat=''))}")
    form = Filling(client, f"/games/{row.pk}/sign-up", "sign-up-form").set("f.entry.name", "Watch")
    form.set("paste.f.entry.units", f"{heading}5x Wardens (85 pts)\nScout - 40").press("read f.entry.units")
    assert form.send().answer.status_code == 303
    shown = sign_ups.version_of(row.applicants.get())
    client_of("marshal").post(f"/games/{row.pk}/seats", {"do": "approve-all", "seat": shown})
    drafts.publish(row.pk)
    units = units_of(game_of(row).position.state)
    assert units == {"Wardens": ("Wardens", 85, [], False), "Scout": (None, 40, [], False)}


def test_the_referee_loads_more_units_later():
    row = stored_game({"rules": RULES, "force_names": "Rats (ana)"}, "club-campaign")
    marshal, address = client_of("marshal"), f"/games/{row.pk}/sheets/referee"
    sent = form_for(marshal.get(address), "add_units") | {"f.force": "Rats", "paste.f.units": SHEET}
    previewed = form_for(marshal.post(address, sent), "add_units")
    marshal.post(address, previewed | {"f.force": "Rats", "f.units": 0})
    assert units_of(game_of(row).position.state) == FROM_THE_SHEET


def test_a_game_file_names_a_spreadsheet_with_the_clubs_columns(tmp_path):
    (tmp_path / "rats.csv").write_text(SHEET)
    setup = {"rules": RULES, "forces": [{"name": "Rats", "player": "ana", "units": "rats.csv"}]}
    (tmp_path / "game.yaml").write_text(
        yaml.safe_dump({"ruleset": RULESET.id, "setup": setup}, sort_keys=False)
    )
    assert units_of(GameFile.read(tmp_path / "game.yaml").play().game.position.state) == FROM_THE_SHEET


def test_the_clubs_columns_reach_the_process_that_reads_files():
    model = unit_model(CampaignRules.model_validate(RULES))
    assert pickle.loads(pickle.dumps(model)) is model


def test_a_campaign_opens_on_a_painted_grid_of_600():
    ana = client_of("ana")
    ana.post("/maps", {"ruleset": RULESET.id, "pattern": "hexes", "columns": 30, "rows": 20})
    kept = KeptMap.objects.get()
    send(ana, kept, do="paint 0 1", field="kind", paint="mountains")
    send(ana, kept, do="paint 1", field="owner", paint="Dwarfs")
    state = published(Filling(ana, f"{NEW}?map={kept.pk}").set("f.setup.rules", "hex-empires").press())
    assert [(each.kind, each.owner) for each in state.places.values()][:3] == [
        ("Mountain", None),
        ("Mountain", "Dwarfs"),
        ("Plain", None),
    ]
    assert (len(state.places), state.places["AD20"].borders) == (600, ["AD19", "AC20"])


def test_the_setup_is_changed_after_sign_ups_and_keeps_them_and_the_maps_picture():
    ana, file = client_of("ana"), io.BytesIO()
    Image.new("RGB", (600, 400), "magenta").save(file, "PNG")
    ana.post("/maps", {"ruleset": RULESET.id, "picture": upload(file.getvalue(), "board.png")})
    send(ana, kept := KeptMap.objects.get(), do="grid", pattern="squares-8", columns=4, rows=3)
    with_own_rules().set("kept_map", kept.pk).press("map").opened()
    row = StoredGame.objects.get()
    units = [{"name": "Vex", "kind": "rookie", "scars": ["Lame", "Deaf"], "copy": True}]
    sign_ups.start(row.pk)
    sign_ups.send(row.pk, member("zoe"), {"name": "Rats", "units": units})
    sign_ups.approve(row.pk, sign_ups.version_of(row.applicants.get()))
    state = published(Filling(ana, f"/games/{row.pk}/setup").set("f.setup.campaign.purse", 7))
    assert (state.values["purse"], units_of(state)) == (7, {"Vex": FROM_THE_SHEET["Vex"]})
    drawn = RULESET.drawing(game_of(row).scene(None))
    assert photos.fetch(row, drawn.picture[0]) and not drawn.routes


def test_players_give_the_values_that_the_rules_ask_of_them_and_no_others():
    values = {"faction": {"type": "text", "choices": ["Elves", "Orcs"], "ask": True}, "gold": {"start": 5}}
    row = stored_game(
        {"rules": RULES | {"values": {"force": values}, "kinds": {}}}, "club-campaign", publish=False
    )
    sign_ups.start(row.pk)
    (zoe := client_of("zoe")).post(f"/join/{seating.token_of(row.invites.get(seat=''))}")
    form = Filling(zoe, f"/games/{row.pk}/sign-up", "sign-up-form").set("f.entry.name", "Watch")
    assert form.send().answer.status_code == 422
    assert form.set("f.entry.values.faction", "Orcs").send().answer.status_code == 303
    sign_ups.approve(row.pk, sign_ups.version_of(row.applicants.get()))
    drafts.publish(row.pk)

    client_of("yan").post(f"/join/{seating.token_of(row.invites.get(seat=''))}")
    sign_ups.send(row.pk, member("yan"), {"name": "Late", "values": {"faction": "Elves", "gold": "99"}})
    sign_ups.approve(row.pk, sign_ups.version_of(row.applicants.get(member=member("yan"))))
    forces = game_of(row).position.state.forces.values()
    assert [tuple(each.values.values()) for each in forces] == [("Orcs", 5), ("Elves", 5)]
