"""Clubs play a league, a gang campaign and a map war in Chromium, each from its template to its winner."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.site import PHONE, go, invitation, overflows, pause, press


class Club:
    """The organiser has a laptop. Ana and Bob have phones, and Bob's is dark."""

    def __init__(self, site, template, forces, *, public=False, **values):
        self.referee = page = site.owner()
        page.goto("/new/club-campaign")
        page.get_by_label(re.compile(f"^{template}")).check()
        page.locator("#campaign-values > summary").click()
        for name, value in values.items():
            page.fill(f"[name='f.setup.campaign.{name}']", str(value))
        page.fill("[name='f.title']", "Winter nights")
        page.fill("[name='f.setup.force_names']", "\n".join(forces))
        page.get_by_label("Open to spectators").set_checked(public)
        go(page, "Next: invite the players")
        self.ana = site.join(invitation(page, "Ana"), "Ana", PHONE)
        self.bob = site.join(invitation(page, "Bob"), "Bob", PHONE, color_scheme="dark")
        page.reload()
        go(page, "Publish the game")
        self.address = page.url.split("?")[0]
        for each in (page, self.ana, self.bob):
            each.goto("about:blank")

    @contextmanager
    def at(self, page, path=""):
        """Every open board redraws itself after each order, so a player leaves when they are done."""
        page.goto(self.address + path)
        yield page
        assert not overflows(page)
        page.goto("about:blank")

    def all_done(self):
        for page in (self.ana, self.bob):
            with self.at(page):
                press(page, "Done for this phase")

    def expect_winner(self, name):
        with self.at(self.bob) as page:
            expect(page.locator("#laurels .force > :last-child")).to_have_text([name])


def unfold(target, label):
    pause(getattr(target, "page", target))
    target.locator("summary", has_text=label).first.click()


def follow(target, label):
    page = getattr(target, "page", target)
    pause(page)
    with page.expect_navigation():
        target.get_by_role("link", name=label).first.click()


def enter_dice(page, purpose, *faces):
    expect(page.locator(".question legend")).to_contain_text(purpose)
    for box, face in zip(page.locator(".question [type=number]").all(), faces, strict=True):
        box.fill(str(face))
    press(page, "Enter the dice")


def test_a_league_with_a_wrong_result_put_right(site):
    club = Club(site, "Open league", ["Ana", "Bob"], weeks=1)
    with club.at(club.ana) as page:
        expect(page.locator(".deadline .countdown")).to_contain_text("6d")
        unfold(page, "Report a game")
        follow(page.locator(".opponents"), "Bob")
        page.get_by_label("win", exact=True).check()
        page.get_by_label("Fully painted army").first.check()
        go(page, "Report")
        expect(page.locator("#battle-1")).to_contain_text("It counts once Bob confirms it.")
    with club.at(club.bob) as page:
        press(page, "Confirm")
        expect(page.locator("#leaders .score")).to_have_text(["4", "0"])

    with club.at(club.referee, "/sheets/battles") as page:
        follow(page, "Battle 1")
        unfold(page, "Reopen this battle")
        # The painting bonus is to stand.
        page.get_by_label("Ana, Points: take away 1").uncheck()
        page.reload()
        expect(page.get_by_label("Ana, Points: take away 1")).not_to_be_checked()
        page.get_by_label("Reason").fill("It was the other way round.")
        press(page, "Reopen this battle")
        page.get_by_label("loss", exact=True).check()
        press(page, "Report")
        expect(page.locator(".changes > div", has_text="Bob")).to_contain_text("Points: 0 → 3")
    club.all_done()
    club.expect_winner("Bob")
    with club.at(club.ana, "/sheets/standings") as page:
        expect(page.locator("#standings .score")).to_have_text(["3", "1"])
        expect(page.locator(".score-chart polyline")).to_have_count(2)


def test_a_gang_campaign_with_dice_rolled_at_the_table(site):
    club = Club(site, "Gang territories", ["Rats (Ana)", "Crows (Bob)"], cycles=1, advance=3)
    with club.at(club.ana) as page:
        expect(page.locator(".closed", has_text="Visit the doctor")).to_contain_text("nothing to choose")
        unfold(page, "Hire a fighter")
        page.get_by_label("Henchman").check()
        page.get_by_label("Name", exact=True).fill("Nib")
        press(page, "Hire a fighter")
        expect(page.locator("#outcome")).to_contain_text("Credits: 100 → 50")
        card = page.locator(".deck .free").first
        stake = card.locator("h3 a").inner_text()
        pause(page)
        card.get_by_role("button").click()
        press(page.locator("#orders"), "Challenge")
    with club.at(club.bob) as page:
        expect(page.locator("#battle-1")).to_contain_text(stake)
        press(page, "Accept")
        unfold(page, "Report the result")
        page.get_by_label("loss", exact=True).check()
        page.locator("[name='f.sides.Crows.down'][value='Crows/Pup']").check()
        page.locator("[name='f.sides.Rats.best'][value='Rats/Nib']").check()
        press(page, "Report")
    with club.at(club.ana) as page:
        press(page.locator("#battle-1"), "Roll by hand")
        enter_dice(page, "Nib (Rats), Battle 1: Advances", 4, 4)
        enter_dice(page, "Pup (Crows), Battle 1: Injuries", 1, 5)
        expect(page.locator(".aftermath")).to_contain_text("Advances: 8 → Deadly")
        page.get_by_label("Melee +1").check()
        press(page, "Choose an advance")
        follow(page, "Record sheet")
        expect(page.locator(".unit", has_text="Nib").locator(".history")).to_contain_text("Melee +1")
        expect(page.locator("#places")).to_contain_text(stake)
    with club.at(club.bob) as page:
        follow(page, "Record sheet")
        page.emulate_media(media="print")
        expect(page.locator(".unit", has_text="Pup")).to_contain_text("Injuries: Bad leg")
        expect(page.locator(".tabs")).to_be_hidden()
        page.emulate_media(media="screen")
    club.all_done()
    club.expect_winner("Rats")


def test_a_map_war_with_sealed_orders_given_on_the_map(site):
    club = Club(site, "Map war", ["Red (Ana)", "Blue (Bob)"], turns=1, lead=0, glory=10)
    with club.at(club.ana) as page:
        # By keyboard, which also brings a place of an enlarged map into sight.
        marches = page.locator(".place:has(button:text('March: First army'))")
        card = page.locator(f"#{marches.last.get_attribute('id')}")
        page.locator(f".region.lit-go[href='#{card.get_attribute('id')}']").press("Enter")
        goal = card.locator("h3 a").inner_text()
        press(card, "March: First army")
        expect(page.locator(".sealed")).to_contain_text(goal)
    with club.at(club.referee) as page:
        follow(page.locator("#leaders"), "Blue")
        follow(page, "First army")
        unfold(page, "Adjust a value")
        form = page.locator("form[data-do=intervene]").first
        form.get_by_label("Region", exact=True).check()
        form.get_by_label("Or set it to").fill(goal)
        form.get_by_label("Reason").fill("A forced march.")
        press(form, "Adjust a value")
        expect(page.locator(".sheet > header")).to_contain_text(goal)
    with club.at(club.bob) as page:
        expect(page.locator("main")).not_to_contain_text("Red: March")
    club.all_done()
    with club.at(club.ana) as page:
        expect(page.locator("#holdups")).to_have_text("The calendar waits for 1 battle.")
        expect(page.locator("#battle-1")).to_contain_text("Army size: 1500 points.")
        unfold(page, "Report the result")
        page.get_by_label("win", exact=True).check()
        press(page, "Report")
    with club.at(club.bob) as page:
        press(page, "Confirm")
    club.expect_winner("Red")
