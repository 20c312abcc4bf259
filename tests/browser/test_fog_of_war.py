"""An ambush in the umpired march, seen from both sides and by a spectator."""

from playwright.sync_api import expect

from tests.browser.test_club_campaign import Club, follow, unfold
from tests.site import PHONE, press


def put(club, army, square):
    """The referee saves its cavalry some days' march."""
    with club.at(club.referee, f"/sheets/unit?about={army}/Light horse") as page:
        unfold(page, "Adjust a value")
        form = page.locator("form[data-do=intervene]").first
        form.get_by_label("Square", exact=True).check()
        form.get_by_label("Or set it to").fill(square)
        form.get_by_label("Reason").fill("A head start.")
        press(form, "Adjust a value")


def march(page, square):
    unfold(page, "March")
    form = page.locator("form[data-do=act]", has_text="Attack on sight")
    form.get_by_label("Light horse").check()
    form.get_by_label("Objective").select_option(square)
    press(form, "March")


def square(page, name):
    return page.locator(f".region[data-region='{name}'] title")


def test_an_ambush_is_seen_by_each_side_only_as_it_is_sprung(site):
    club = Club(site, "Umpired march", ["Red (Ana)", "Blue (Bob)"], public=True)
    watcher = site.visitor(PHONE)
    put(club, "Blue", "E2")
    put(club, "Red", "E1")

    # Day 1: Blue's cavalry, which Red sees, slips into the forest of D2.
    with club.at(club.ana) as page:
        expect(page.locator("#in-sight")).to_contain_text("Light horse (Blue)")
        expect(page.locator("#in-sight")).not_to_contain_text("Figures")
        unfold(page, "Write to the umpire")
        page.get_by_label("Your message").fill("Is the bridge sound?")
        press(page, "Write to the umpire")
    with club.at(club.bob) as page:
        march(page, "D2")
    club.all_done()
    with club.at(club.referee) as page:
        expect(page.locator(".task")).to_contain_text("Answer Red, who writes: Is the bridge sound?")
        unfold(page, "Answer a commander in private")
        expect(page.locator("form[data-do=act] [name=say]")).to_have_count(0)
        page.get_by_label("Red", exact=True).check()
        page.get_by_label("Your message").fill("It will bear horses.")
        press(page, "Answer a commander in private")
        press(page, "Task done")

    # Day 2: Red has only a last sighting, and rides into the forest.
    with club.at(club.ana) as page:
        report = page.locator("#private-report")
        expect(report).to_contain_text("From the umpire: It will bear horses.")
        expect(report.locator(".sightings")).to_contain_text("E2 last seen: Day 1")
        expect(report.locator(".news")).to_contain_text("Main depot (Red) · Days of supply: 4 → 5")
        expect(square(page, "D2")).to_have_text("D2 (Forest): Out of sight")
        march(page, "D2")
    with club.at(club.bob) as page:
        expect(square(page, "D2")).to_have_text("D2 (Forest): Blue (1)")
        expect(page.locator("main")).not_to_contain_text("bridge")
        expect(page.locator("main")).not_to_contain_text("bear horses")
    club.all_done()

    for player, enemy in ((club.ana, "Blue"), (club.bob, "Red")):
        with club.at(player) as page:
            expect(page.locator("#battle-1")).to_contain_text("Terrain: Forest.")
            expect(page.locator("#in-sight")).to_contain_text(f"Light horse ({enemy}) Cavalry · D2")
    with club.at(watcher) as page:
        expect(square(page, "D2")).to_have_text("D2 (Forest): At stake, Out of sight")
        assert "Light horse" not in page.content()
        follow(page.locator("#pending"), "Battle 1")
        assert "Light horse" not in page.content()
