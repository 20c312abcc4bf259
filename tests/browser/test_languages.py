"""One battle, read in three languages at once."""

import json

from playwright.sync_api import expect

from tests.club import DUEL
from tests.site import PASSWORD, PHONE, invitation, overflows, press


def test_one_battle_is_read_in_three_languages(site):
    referee = site.owner()
    referee.goto("/new/space-combat")
    # Equal agilities always hit here, so the dice decide nothing.
    file = {"ruleset": "space-combat", "title": "Duel", "setup": DUEL, "options": {"to_hit": {3: {3: 1}}}}
    upload = {"name": "duel.json", "mimeType": "application/json", "buffer": json.dumps(file).encode()}
    referee.get_by_text("Fill this in from a game file").click()
    referee.get_by_label("Game file").set_input_files(upload)
    expect(referee.get_by_label("Location")).to_have_value("Outer gate")
    referee.get_by_role("button", name="Next: invite the players").click()

    # Ana's browser asks for French. Bob's asks for English, and he picks Italian before he has an account.
    ana = site.join(invitation(referee, "ana"), "ana", PHONE, locale="fr-FR")
    bob = site.visitor(PHONE)
    bob.goto(invitation(referee, "bob"))
    with bob.expect_navigation():
        bob.get_by_role("button", name="Italiano").click()
    bob.fill("[name=name]", "bob")
    bob.fill("[name=password]", PASSWORD)
    with bob.expect_navigation():
        bob.click("main form button.primary")
    referee.get_by_role("button", name="Publish the game").click()

    ana.get_by_role("button", name="Tout pointer sur Fang").click()
    order = ana.locator("details[open] > form[data-do=fire]")
    order.get_by_label("Texte RP").fill("Pour le trône, feu !")
    press(order, "Sceller l’ordre")
    expect(referee.locator(".tag.ordered")).to_have_count(1)
    referee.locator("summary", has_text="Resolve round 1").click()
    press(referee.locator("form[data-do=resolve]"), "Resolve round 1")

    for page, language, damage in [
        (referee, "en", "The hull of Fang takes 2 hits (force 1, 1): 50 → 48."),
        (ana, "fr", "Fang encaisse 2 touches (force 1, 1) : PDS 50 → 48."),
        (bob, "it", "Lo scafo di Fang subisce 2 colpi (forza 1, 1): 50 → 48."),
    ]:
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect(page.locator(".story")).to_contain_text(damage)
        expect(page.locator(".story")).to_contain_text("Pour le trône, feu !")
        assert not overflows(page)
