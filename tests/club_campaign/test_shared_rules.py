"""Kept rules through the pages: the shelf, the club, their file, the opening form and an amendment."""

import io
import json

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from typer.testing import CliRunner

from tests.club import client_of, game_of, member, order, stored_game
from tests.club_campaign.campaigns import rules
from tests.web.markup import Page
from vexil.cli import app
from vexil.club.games import forecasts
from vexil.club.library import kept_rules, maps
from vexil.club.models import KeptRules, StoredGame
from vexil.club.notices.models import Delivery
from vexil.rulesets.club_campaign import RULESET
from vexil.tabletop.editor.map_draft import MapDraft

pytestmark = pytest.mark.django_db

LEAGUE = """
name: <b>Our league
rounds: 2
values: {campaign: {win: {label: Prize, start: 3, ask: yes}, size: {start: 500, ask: yes}}, force: {gold: {}}}
phases: [{name: Play, orders: sealed, actions: [rest], battles: [report]}]
actions: {rest: {}}
battles: {after: [{if: battle.result = "win", add: campaign.win, to: force.gold}]}
"""


def kept_league(owner="ana", **fields):
    return kept_rules.create(member(owner), RULESET, rules(LEAGUE), str, **fields)


def pictured_map(owner="ana"):
    places = [{"name": "Mill", "owner": "Red", "borders": ["Ford"]}, {"name": "Ford"}]
    draft = MapDraft.read(RULESET.maps, {"name": "Vale", "places": places})
    Image.new("RGB", (60, 40), "green").save(picture := io.BytesIO(), "PNG")
    jpeg = maps.lay_picture(draft, picture.getvalue())
    return maps.create(member(owner), RULESET, draft.data, jpeg)


def edit(kept, change):
    kept.refresh_from_db()
    change(document := kept_rules.document(kept))
    kept_rules.save(kept, document)


def with_prize(prize):
    return lambda document: document["rules"]["values"]["campaign"]["win"].update(start=prize)


def text_of(answer):
    return " ".join(Page(answer.text).text.split())


def send(client, address, form_id, answers):
    return client.post(address, Page(client.get(address).text).form(id=form_id).data | answers)


def test_rules_are_renamed_offered_copied_and_removed():
    kept, ana, bob = kept_league(), client_of("ana"), client_of("bob")
    assert bob.post("/my-rules", {"copy": kept.pk}).status_code == 404
    assert "Our league" not in bob.get(f"/new/club-campaign?rules={kept.pk}").text
    assert ana.post("/my-rules", {"rules": kept.pk, "name": " "}).status_code == 422

    ana.post("/my-rules", {"rules": kept.pk, "name": "<i>Cup", "offered": "on", "map": pictured_map().pk})
    assert "ana <i>Cup Open a campaign" in text_of(bob.get("/my-rules"))
    assert "Who wins" in text_of(bob.get(f"/my-rules/{kept.pk}/read"))
    assert bob.post("/my-rules", {"rules": kept.pk, "remove": 1}).status_code == 404
    for _twice in range(2):
        bob.post("/my-rules", {"copy": kept.pk})
    ana.post("/my-rules", {"rules": kept.pk, "remove": 1})
    copies = [
        (each.name, each.member.name, each.offered, each.map.member.name) for each in KeptRules.objects.all()
    ]
    assert copies == [("<i>Cup", "bob", False, "bob"), ("<i>Cup 2", "bob", False, "bob")]


def test_the_exported_file_imports_again_and_the_commands_take_it(tmp_path):
    kept = kept_league(map=pictured_map())
    content = client_of("ana").get(f"/my-rules/{kept.pk}/export").content
    assert yaml.safe_load(content)["setup"]["rules"]["rounds"] == 2
    client_of("bob").post("/my-rules", {"file": SimpleUploadedFile("ours.yaml", content)})
    theirs = member("bob").kept_rules.get()
    assert kept_rules.document(theirs) == kept_rules.document(kept)
    assert maps.contents(theirs.map)["places"] == maps.contents(kept.map)["places"]
    assert Image.open(io.BytesIO(theirs.map.jpeg)).size == (60, 40)

    (file := tmp_path / "ours.yaml").write_bytes(content)
    for command in (["run"], ["check-rules"], ["odds", "--forces", "2", "--trials", "1"]):
        result = CliRunner().invoke(app, [*command, str(file)])
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"- a list", "A rules file has keys"),
        (b"name: Cup\nphases: [{name: Play, order: free}]", "line 2"),
        (b"ruleset: space-combat\nsetup: {}", "takes no rules"),
        (b"ruleset: club-campaign\nsetup:\n  rules: {phases: [{name: P}]}\n  map: {places: 3}", "line 4"),
    ],
)
def test_a_bad_file_is_refused_by_its_line_and_nothing_is_kept(content, complaint):
    answer = client_of("bob").post("/my-rules", {"file": SimpleUploadedFile("bad.yaml", content)})
    assert (answer.status_code, complaint in text_of(answer)) == (422, True), text_of(answer)[:300]
    assert not KeptRules.objects.exists()


def test_another_member_opens_a_campaign_on_offered_rules_and_their_map():
    kept, bob = kept_league(map=pictured_map(), offered=True), client_of("bob")
    assert send(bob, f"/new/club-campaign?rules={kept.pk}", "setup", {}).status_code == 303
    row = StoredGame.objects.get()
    setup = json.loads(row.draft)["setup"]
    assert (row.title, setup["rules"]["name"], setup["map"]["name"]) == (kept.name, kept.name, "Vale")
    assert row.photos.count() == 1


def test_the_opening_form_leads_to_the_editor_and_back_with_all_that_was_typed():
    ana, address = client_of("ana"), "/new/club-campaign?preset=open-league"
    typed = {"f.title": "Spring", "f.setup.force_names": "Ana\r\nBob", "f.setup.campaign.weeks": "9"}
    to_editor = send(ana, address, "setup", typed | {"edit": "edit-rules"})
    kept = member("ana").kept_rules.get()
    assert to_editor["Location"] == f"/my-rules/{kept.pk}"
    assert address in Page(ana.get(to_editor["Location"]).text).links

    edit(kept, with_prize("7"))
    form = Page(ana.get(address).text).form(id="setup").data
    assert {name: form[name][0].strip() for name in typed} == typed
    assert form["f.setup.campaign.win"] == ["7"]
    assert send(ana, address, "setup", {"edit": "edit-rules"})["Location"] == to_editor["Location"]

    edit(kept, lambda document: document["rules"].update(rounds="nonsense"))
    assert "still has mistakes" in text_of(ana.get(address))
    assert send(ana, address, "setup", {}).status_code == 422
    kept_rules.undo(kept)
    assert send(ana, address, "setup", {}).status_code == 303
    assert (
        json.loads(StoredGame.objects.get().draft)["setup"]["rules"]["values"]["campaign"]["win"]["start"]
        == "7"
    )


def test_the_rules_are_played_a_hundred_times_on_sample_forces(monkeypatch):
    monkeypatch.setattr(forecasts, "_PATIENCE_SECONDS", 60)
    monkeypatch.setattr(forecasts, "SLOW_SECONDS", 600)
    kept, ana = kept_league(map=pictured_map()), client_of("ana")
    page = text_of(ana.get(f"/my-rules/{kept.pk}/odds?forces=3&trials=5"))
    for words in (
        "Simulated 5 times",
        "The 3 sample forces",
        "Does going first matter?",
        "Force: Gold",
        "either way, evenly",
    ):
        assert words in page
    assert "2 to 24" in text_of(ana.get(f"/my-rules/{kept.pk}/odds?forces=many"))
    edit(kept, lambda document: document["rules"].update(rounds="nonsense"))
    assert "still has mistakes" in text_of(ana.get(f"/my-rules/{kept.pk}/odds"))


def running():
    setup = {"rules": rules(LEAGUE), "campaign": {"win": 4}, "force_names": "Red (ana)\nBlue (bob)"}
    return stored_game(setup, "club-campaign")


def test_a_running_campaign_is_amended_from_a_working_copy():
    row, referee = running(), client_of("marshal")
    member("ana").addresses.create(service="mail", target="ana@example.org", state="active", kinds=["turn"])
    address = f"/games/{row.pk}/rules/amend"
    assert address in referee.get(f"/games/{row.pk}/sheets/referee").text
    assert client_of("ana").post(address, {"do": "edit"}).status_code == 403
    assert (
        referee.post(address, {"do": "edit"})["Location"] == referee.post(address, {"do": "edit"})["Location"]
    )
    kept = KeptRules.objects.get()
    assert "The rules read as they did." in text_of(referee.get(address))
    edit(kept, with_prize("6"))
    preview = Page(referee.get(address).text)
    assert "Before" in preview.text

    order(row, "ana", "act", force="Red", action="rest")
    answer = referee.post(address, preview.form(id="amend").data | {"do": "amend", "reason": "Too slow"})
    assert (answer.status_code, "while an order is sealed" in answer.text) == (422, True)
    assert "Too slow" in answer.text
    order(row, "ana", "withdraw", force="Red")
    send(referee, address, "amend", {"do": "amend", "reason": "Too slow"})

    assert (game_of(row).view()["campaign"]["win"], KeptRules.objects.count()) == (6, 0)
    ana = client_of("ana")
    notice = Delivery.objects.get(kind="news").text
    for told in (text_of(ana.get(f"/games/{row.pk}")), text_of(ana.get(f"/games/{row.pk}/rules")), notice):
        before, now = told.split("Before: ", 1)[1].split("Now: ", 1)
        assert ("4" in before, "6" in now[:100]) == (True, True)


def test_an_amendment_can_bring_another_map_with_its_picture():
    row, referee = running(), client_of("marshal")
    referee.post(address := f"/games/{row.pk}/rules/amend", {"do": "edit"})
    referee.post(address, {"do": "map", "map": pictured_map("marshal").pk})
    assert "Added: Mill" in text_of(referee.get(address))
    send(referee, address, "amend", {"do": "amend"})
    assert game_of(row).view()["places"]["Mill"]["owner"] == "Red"
    assert game_of(row).position.state.picture.id == row.photos.get().digest

    client_of("bob").post(f"/games/{row.pk}/rules/keep")
    copied = member("bob").kept_rules.get().map
    places = maps.contents(copied)["places"]
    assert [(each["name"], each["borders"], each.get("owner")) for each in places] == [
        ("Mill", ["Ford"], None),
        ("Ford", ["Mill"], None),
    ]
    assert copied.digest == row.photos.get().digest


def test_players_hear_of_an_amendment_however_it_is_given():
    row = running()
    member("ana").addresses.create(service="mail", target="ana@example.org", state="active", kinds=["turn"])
    order(row, "referee", "amend", rules=rules(LEAGUE) | {"rounds": 7})
    before, now = Delivery.objects.get(kind="news").text.split("Now: ")
    assert ("The rules have changed" in before, "7" in now) == (True, True)


def test_a_player_copies_a_games_rules_as_they_are_played():
    client_of("bob").post(f"/games/{running().pk}/rules/keep")
    assert (
        kept_rules.document(member("bob").kept_rules.get())["rules"]["values"]["campaign"]["win"]["start"]
        == "4"
    )


def test_only_who_sees_all_gets_the_file_of_rules_with_secrets():
    hidden = rules("values: {campaign: {treasure: {start: 4321, secret: yes}}}\nstandings: []")
    row = stored_game({"rules": hidden, "force_names": "Red (ana)"}, "club-campaign")
    assert "Copy to my rules" not in client_of("ana").get(f"/games/{row.pk}/rules").text
    for name in ("ana", "marshal"):
        client_of(name).post(f"/games/{row.pk}/rules/keep")
    assert [each.member.name for each in KeptRules.objects.all()] == ["marshal"]


def test_the_editor_leads_to_the_choice_of_a_map():
    kept, ana = kept_league(map=pictured_map()), client_of("ana")
    assert f'"/my-rules?unfold={kept.pk}#rules-{kept.pk}"' in ana.get(f"/my-rules/{kept.pk}").text
    shelf = ana.get(f"/my-rules?unfold={kept.pk}")
    assert ('<details class="extras" open>' in shelf.text, "Map: Vale" in text_of(shelf)) == (True, True)
