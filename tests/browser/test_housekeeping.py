"""A club's year, on a phone: from twelve games to a tidy home page, and the next campaign's sign-ups."""

from playwright.sync_api import expect

from tests.club import at_once, member, order, stored_game, titled
from tests.databases import Database
from tests.site import PHONE, overflows, press
from vexil import catalogue
from vexil.club.games import drafts, housekeeping
from vexil.club.games.drafts import Draft
from vexil.formats.reading.presets import preset


def make_twelve_games():
    armies = [
        {"name": "Ash Guard", "player": "ana", "faction": "orks"},
        {"name": "Grey Host", "player": "bob", "faction": "space-marines"},
    ]
    city = stored_game({"armies": armies}, "city-campaign", referee="ana")
    housekeeping.retitle(city.pk, "The siege of Port-Seuil")
    titled("Outer gate", round_hours=6)
    for title, ruleset, name in (
        ("Tuesday at the club", "epic-campaign", "harrow"),
        ("Aldermere", "mass-combat", "aldermere"),
    ):
        rules = catalogue.ruleset(ruleset)
        drafts.start_on_one_device(
            member("ana"), rules, title, Draft(preset(rules, name).setup), public=False
        )
    order(titled("Summer break"), "referee", "pause")
    for title in ("Spring duel", "Autumn duel"):
        order(won := titled(title), "bob", "concede")
        order(won, "referee", "validate")
    for title in ("Test", "Fizzled out", "On hold"):
        titled(title, referee="ana")
    titled("Not for me"), titled("Too chatty")


def titles(page, group):
    return page.locator(f"#{group} h3")


def manage(page, title):
    page.goto("/")
    page.get_by_role("link", name=title, exact=True).click()
    page.get_by_role("link", name="Manage").click()


def test_twelve_games_become_a_tidy_home_and_the_next_campaign_takes_sign_ups(site, databases):
    def fill():
        with Database("sqlite", site.server.data):
            make_twelve_games()

    ana = site.owner("ana", PHONE)
    # Django does not query in the thread that drives the browser.
    at_once(fill)
    ana.reload()
    expect(titles(ana, "waiting")).to_have_count(7)

    for title, button in {
        "Fizzled out": "Abandon",
        "On hold": "Archive",
        "Too chatty": "Hide",
        "Not for me": "Leave",
        "Test": "Delete",
    }.items():
        manage(ana, title)
        assert not overflows(ana)
        press(ana, button)
    expect(ana.get_by_role("button", name="Restore")).to_be_visible()
    ana.get_by_role("searchbox").fill("DUEL")
    ana.keyboard.press("Enter")
    expect(titles(ana, "found")).to_have_text(["Autumn duel", "Spring duel"])

    ana.goto("/")
    expect(titles(ana, "waiting")).to_have_text(["Outer gate", "The siege of Port-Seuil"])
    expect(titles(ana, "running")).to_have_text(["Aldermere", "Tuesday at the club"])
    expect(titles(ana, "paused")).to_have_text(["Summer break"])
    expect(ana.locator("#waiting img").last).not_to_have_js_property("naturalWidth", 0)
    assert not overflows(ana)

    manage(ana, "The siege of Port-Seuil")
    press(ana, "Play again")
    expect(ana.get_by_role("heading", level=1)).to_have_text("The siege of Port-Seuil 2")
    press(ana, "Take sign-ups")
    zoe = site.join(ana.get_by_label("Invitation link").input_value(), "Zoe", PHONE)
    zoe.fill('[name="f.entry.name"]', "Red Tide")
    zoe.fill('[name="f.entry.faction"]', "Tyranids")
    press(zoe, "Send it to the referee")
    expect(zoe.get_by_text("Sent. You join the game")).to_be_visible()
    expect(zoe.get_by_text("Change what I sent")).to_be_visible()
    expect(zoe.get_by_role("button", name="Withdraw")).to_be_visible()
    expect(ana.locator("#sign-ups")).to_contain_text("Red Tide")
    assert not overflows(ana) and not overflows(zoe)
    press(ana, "Approve")
    expect(zoe.locator("#brought")).to_contain_text("Red Tide")
    press(ana, "Publish the game")
    expect(zoe.locator("#board")).to_contain_text("Red Tide")
