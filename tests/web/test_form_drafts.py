"""A setup, shelf or lobby form keeps what was typed, and is sent once and on purpose."""

import pytest

from tests.club import DUEL, client_of, game_of, member, ship, stored_game
from tests.web.filling import Filling
from tests.web.markup import Page
from vexil import catalogue
from vexil.club.games import drafts
from vexil.club.library import shelves
from vexil.club.models import StoredGame

pytestmark = pytest.mark.django_db
each_ruleset = pytest.mark.parametrize("ruleset", [each.id for each in catalogue.rulesets()])
BATTLE = "/new/epic-campaign?preset=battle"
FORMATIONS = "f.setup.battle.attacker.formations"
PASTE = "Name\tPoints\tUnits\nTanks\t400\t6\nTitan\t850\t8"


def drafts_listed(client):
    return Page(client.get("/").text.partition('id="unfinished"')[2].partition("</ul>")[0]).links


@each_ruleset
def test_enter_presses_no_button_of_a_setup_form(ruleset):
    form = client_of("ana").get(f"/new/{ruleset}").text.partition('id="setup"')[2]
    assert "disabled" in next(attributes for tag, attributes in Page(form).tags if tag == "button")


def test_a_setup_sent_twice_opens_one_game():
    form = Filling(client_of("ana"), BATTLE)
    assert form.send(one_device="1").answer.url == form.send(one_device="1").answer.url
    assert StoredGame.objects.count() == 1


@each_ruleset
def test_an_unfinished_setup_is_found_again_until_it_is_discarded(ruleset):
    client = client_of("ana")
    form = Filling(client, f"/new/{ruleset}").type("f.", title="Half done").press()
    typed = {name: value for name, value in form.data.items() if name.startswith("f.")}
    assert typed.items() <= form.reload().data.items()
    assert "This is your draft" in form.text
    assert drafts_listed(client) == [f"/new/{ruleset}"]
    assert Filling(client_of("bob"), f"/new/{ruleset}")["f.title"] == ""
    assert form.press("discard").reload()["f.title"] == ""
    assert drafts_listed(client) == []


def test_a_draft_keeps_wrong_answers_pastes_and_previews():
    form = Filling(client_of("ana"), BATTLE).set(f"{FORMATIONS}.0.points", "lots")
    assert form.send().answer.status_code == 422
    assert form.reload()[f"{FORMATIONS}.0.points"] == "lots"
    assert "Titan" in form.set(f"paste.{FORMATIONS}", PASTE).press().reload()[f"paste.{FORMATIONS}"]
    assert "2 were read" in form.press(f"read {FORMATIONS}").reload().text
    assert form.press(f"swap {FORMATIONS}")[f"{FORMATIONS}.1.name"] == "Titan"


def test_a_sent_setup_leaves_no_draft_even_if_a_save_arrives_late():
    client = client_of("ana")
    form = Filling(client, BATTLE).set("f.title", "Sent").press()
    form.opened()
    form.press()
    assert (drafts_listed(client), form.reload()["f.title"]) == ([], "One battle")
    assert form.set("f.title", "The next").press().reload()["f.title"] == "The next"


def test_a_change_of_setup_that_comes_too_late_says_why_and_is_kept():
    row = stored_game(publish=False)
    form = Filling(client_of("marshal"), f"/games/{row.pk}/setup").set("f.setup.say", "A long preamble")
    drafts.publish(row.pk)
    for late in (form.send, form.reload):
        assert late()["f.setup.say"] == "A long preamble"
        assert "The game has been published" in form.text
    assert form.press("discard").answer.url == f"/games/{row.pk}"


@pytest.mark.parametrize("noticed", ["by sending", "by a poll"])
def test_a_ship_that_is_brought_too_late_says_why_and_can_still_go_to_the_hangar(noticed):
    row, client = stored_game(publish=False), client_of("ana")
    form = Filling(client, f"/games/{row.pk}/seats", "bring-form")
    claw = {name: value for name, value in ship("Claw", "ana", "empire").items() if name != "weapons"}
    assert form.type("f.brought.", **claw).press().reload()["f.brought.name"] == "Claw"
    drafts.publish(row.pk)
    form = (
        form.send() if noticed == "by sending" else Filling(client, f"{form.address}?lobby=1", "bring-form")
    )
    assert "The referee has published the game" in form.text
    (link,) = drafts_listed(client)
    assert link in Page(client.get(f"/games/{row.pk}/seats").text).links
    form = Filling(client, link, "bring-form")
    assert "“Claw” is saved" in form.press("keep f.brought").text
    assert "Claw" not in game_of(row).view()["ships"]
    assert form.press("discard").answer.url == f"/games/{row.pk}"
    assert drafts_listed(client) == []


def test_a_side_that_a_player_misspells_in_the_lobby_is_queried():
    row = stored_game(DUEL | {"ships": DUEL["ships"][:1]}, publish=False)
    form = Filling(client_of("ana"), f"/games/{row.pk}/seats", "bring-form")
    claw = {name: value for name, value in ship("Claw", "ana", "Empir").items() if name != "weapons"}
    assert "“Empir” is nearly “empire”" in form.type("f.brought.", **claw).send().text
    assert form.press("spell 0").opened()["ships"][1]["side"] == "empire"
    assert form.reload()["f.brought.name"] == ""


def test_a_shelfs_form_survives_a_reload_and_is_empty_once_saved():
    form = Filling(client_of("ana"), "/kept/mass-combat/army", "kept").set("f.kept.name", "Reds").press()
    assert form.reload()["f.kept.name"] == "Reds"
    form.type("f.kept.units.0.", name="Pikes", men=10).send()
    assert form.reload()["f.kept.name"] == ""


def armies_kept():
    kept = member("ana").kept.all()
    return {each.name: shelves.contents(each)["formations"][0]["points"] for each in kept}


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("refresh", {"Attacker": 250}),
        ("keep-both f.setup.battle.attacker", {"Attacker": 250, "attacker 2": 300}),
        ("keep-replace f.setup.battle.attacker", {"attacker": 300}),
    ],
)
def test_saving_to_a_shelf_asks_before_it_replaces_a_namesake(answer, kept):
    form, save = Filling(client_of("ana"), BATTLE), "keep f.setup.battle.attacker"
    assert "You already keep" not in form.press(save).press(save).text
    form.set("f.setup.battle.attacker.name", "attacker").set(f"{FORMATIONS}.0.points", 300).press(save)
    assert "You already keep one called “Attacker”" in form.text
    assert armies_kept() == {"Attacker": 250}
    form.press(answer)
    assert armies_kept() == kept


@pytest.mark.parametrize(
    ("button", "kept"),
    [
        ({}, {"Attacker": 250}),
        ({"namesakes": "both"}, {"Attacker": 250, "Attacker 2": 400}),
        ({"namesakes": "replace"}, {"Attacker": 400}),
    ],
)
def test_many_saved_at_once_replace_no_namesake_unasked(button, kept):
    client = client_of("ana")
    Filling(client, BATTLE).press("keep f.setup.battle.attacker")
    form = Filling(client, "/kept/epic-campaign/epic-army", "batch")
    form.set("paste.f.batch", "Army\tFormation\tPoints\tUnits\nAttacker\tTanks\t400\t6").send()
    assert "under the same name: Attacker." in form.reload().text
    form.send(**button)
    assert armies_kept() == kept


def test_house_rules_are_not_replaced_unasked():
    form = (
        Filling(client_of("ana"), "/new/space-combat").set("keep.f.options", "Ours").press("keep f.options")
    )
    form.set("f.options.round_hours", 3).press("keep f.options")
    form.press("keep-both f.options")
    assert [each.name for each in member("ana").kept.all()] == ["Ours", "Ours 2"]


@pytest.mark.parametrize(("language", "sample"), [("en", "Infantry"), ("fr", "Infanterie")])
@pytest.mark.parametrize("previewed", ["take", None])
def test_an_untouched_sample_gives_way_to_a_pasted_list(language, sample, previewed):
    client = client_of("ana")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    form = Filling(client, BATTLE).set(f"paste.{FORMATIONS}", PASTE).send()
    assert {"en": "of the sample: Infantry.", "fr": "de l’exemple : Infanterie."}[language] in form.text
    battle = (form.press(f"take {FORMATIONS}") if previewed else form).opened()["battle"]
    assert [each["name"] for each in battle["attacker"]["formations"]] == ["Tanks", "Titan"]
    assert [each["name"] for each in battle["defender"]["formations"]] == [sample]


def test_a_sample_that_was_changed_is_kept_and_the_preview_says_so():
    form = Filling(client_of("ana"), BATTLE).set(f"{FORMATIONS}.0.units", 9)
    assert "Already in the list: Infantry." in form.set(f"paste.{FORMATIONS}", PASTE).send().text
    assert [each["name"] for each in form.opened()["battle"]["attacker"]["formations"]] == [
        "Infantry",
        "Tanks",
        "Titan",
    ]


@pytest.mark.parametrize("language", ["fr", "it"])
@pytest.mark.parametrize(
    ("ruleset", "preset"), [(each.id, name) for each in catalogue.rulesets() for name in each.presets]
)
def test_a_ready_made_setup_opens_in_its_readers_language(ruleset, preset, language):
    client, address = client_of("ana"), f"/new/{ruleset}?preset={preset}"
    english = Filling(client, address).data
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    form = Filling(client, address)
    names = [name for name in english if name.startswith("f.") and name.endswith((".name", ".say", ".rules"))]
    names = [name for name in names if "".join(english[name]).strip()]
    assert sum(form.data[name] != english[name] for name in names) > len(names) / 2
    form.opened()


def test_a_ready_made_army_is_loaded_in_its_readers_language():
    client = client_of("ana")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    form = Filling(client, "/new/mass-combat")
    assert "Ost de la Marche" in form.text
    form.set("load.f.setup.armies.0", -1).press("load f.setup.armies.0")
    assert form["f.setup.armies.0.units.1.name"] == "Garde de la Tour"
