"""An organiser writes the manual's example from a blank campaign, through the forms alone, and plays it."""

import re

from playwright.sync_api import expect

from tests.site import go, invitation, overflows, pause, press

TABLET = {"width": 1180, "height": 820}


class Organiser:
    """Finds everything by the words on the screen."""

    def __init__(self, page):
        self.page = page

    def saved(self):
        expect(self.page.locator("body[data-saving]")).to_have_count(0)

    def tap(self, control):
        pause(self.page)
        control.click()
        self.saved()

    def press(self, within, label):
        self.tap(within.get_by_role("button", name=label, exact=True).last)

    def unfold(self, within, label):
        self.tap(within.locator("summary", has_text=label).last)

    def section(self, title):
        pause(self.page)
        with self.page.expect_navigation():
            self.page.locator(".editor-tabs").get_by_role("link", name=title).click()

    def part(self, title):
        return self.page.locator("section", has=self.page.get_by_role("heading", name=title, exact=True))

    def titled(self, within, caption):
        return within.locator(f"div:has(> .caption:text-is('{caption}'))").last

    def card(self, title):
        return self.page.locator(".as-card", has=self.page.locator("> summary", has_text=title))

    def fill(self, within, label, text):
        within.get_by_label(label, exact=True).last.fill(text)
        self.page.keyboard.press("Enter")
        self.saved()

    def select(self, within, label, option):
        within.get_by_label(label, exact=True).last.select_option(label=option)
        self.saved()

    def tick(self, within, label):
        self.tap(within.get_by_role("checkbox", name=label).last)

    def add(self, within, name):
        within.locator(".adder input").last.fill(name)
        pause(self.page)
        self.page.keyboard.press("Enter")
        expect(within.locator(".adder input").last).to_have_value("")
        self.saved()

    def answer(self, *blanks):
        """Fills in the empty blanks by keyboard alone: each takes the focus when its turn comes."""
        for text in blanks:
            expect(self.page.locator(".wanting > input:focus")).to_have_count(1)
            self.page.keyboard.insert_text(text)
            self.page.keyboard.press("Enter")
            self.saved()

    def step(self, steps, kind, *blanks, on_show=False):
        """Gives the new step. The kinds of step may be `on_show` already."""
        if not on_show:
            self.tap(steps.locator("> .as-picker > summary"))
        self.press(steps.locator("> .as-picker"), kind)
        self.answer(*blanks)
        return self.page.locator(f"[id='{steps.locator('> .as-step').last.get_attribute('id')}']")


def inner(holder):
    return holder.locator(".as-steps").first


def write_words_and_values(he):
    page = he.page
    he.fill(page, "Name of the campaign", "Turf war")
    words = {"What each player leads": "gang", "What it is made of": "fighter", "What is fought over": "turf"}
    for title, word in (words | {"How time is counted": "week"}).items():
        he.fill(page, f"{title}: one", word)
        he.fill(page, f"{title}: several", f"{word}s")

    he.section("What we count")
    campaign, gangs, fighters = map(he.part, ("For the whole campaign", "For each gang", "For each fighter"))
    he.add(campaign, "Credits for a win")
    he.fill(campaign, "Starting value", "50")
    he.unfold(campaign, "More")
    he.tick(campaign, "Ask for it when a campaign opens")
    he.add(fighters, "Cost")
    he.add(fighters, "Scars")
    he.select(fighters, "What it holds", "a list of texts")
    he.add(gangs, "Credits")
    he.fill(gangs, "Starting value", "100")
    he.unfold(gangs, "More")
    he.fill(gangs, "Never below", "0")
    he.add(gangs, "Fame")
    he.add(gangs, "Rating")
    he.select(gangs, "What it holds", "worked out")
    # Enter leaves a whole label alone, though a longer one starts with it.
    he.fill(gangs, "How it is worked out", "2 * Credits")
    expect(gangs.get_by_label("How it is worked out")).to_have_value("2 × Credits of this gang")
    # In a sentence, the list offers what may follow, and Enter swaps no word for a name from the file.
    gangs.get_by_label("How it is worked out").fill("1 + the number of fighters for w")
    page.get_by_role("option", name="for which").click()
    page.keyboard.type("Cost > Fame")
    page.keyboard.press("Enter")
    expect(gangs.get_by_label("How it is worked out")).to_have_value(
        "1 + (the number of fighters for which Cost is more than Fame of this gang)"
    )
    # A formula, by completion.
    gangs.get_by_label("How it is worked out").select_text()
    page.keyboard.type("sum(force.un")
    page.keyboard.press("Enter")
    page.keyboard.type(".co")
    page.get_by_role("option", name="cost").click()
    page.keyboard.type(")")
    page.keyboard.press("Enter")
    expect(gangs.get_by_label("How it is worked out")).to_have_value(
        "the total of Cost of fighters of this gang"
    )


def write_calendar(he):
    page = he.page
    he.section("The calendar")
    he.fill(page, "How long it lasts", "6")
    he.fill(he.card("Games"), "Name", "Fighting")
    fighting = he.card("Fighting")
    he.tick(fighting, "Challenge somebody")
    he.tick(fighting, "Report a game")
    he.fill(fighting, "Days", "7")
    he.add(he.part("The phases of each week"), "Takings")
    takings = he.card("Takings")
    gangs = he.step(he.titled(takings, "As it opens"), "For each…", "gangs")
    turfs = he.step(inner(gangs), "For each…", "turfs of this gang")
    he.step(inner(turfs), "Add to a value", "d6 x 10", "credits")
    he.tap(takings.get_by_label("More for “Takings”"))
    he.press(takings.locator(".as-menu").first, "Move up")


def write_tables(he):
    page = he.page
    he.section("Tables and price lists")
    kinds = he.card("Fighters")
    he.unfold(kinds, "Fighters")
    kinds.get_by_label("Paste from a spreadsheet").fill("Name\tCost\nRecruit\t40")
    he.press(kinds, "Add these rows")
    he.add(he.part("Tables"), "Wounds")
    wounds = he.card("Wounds")
    wounds.get_by_label("Paste from a spreadsheet").fill("11-16 Dead\n21-36 Lame\n41-66 Unhurt")
    he.press(wounds, "Add these rows")
    expect(wounds.get_by_label("Die", exact=True)).to_have_value("D66")
    dead, lame = (
        page.get_by_role("row").filter(has=page.locator(f"[value='{key}']")) for key in ("11-16", "21-36")
    )
    he.press(dead, "Give it an effect")
    he.step(inner(dead), "Remove from the campaign", "this fighter", on_show=True)
    he.press(lame, "Give it an effect")
    he.step(inner(lame), "Add to a value", "Lame", "Scars of this fighter", on_show=True)


def write_action(he):
    he.section("What a player can do")
    he.add(he.part("Actions"), "Hire")
    hire = he.card("Hire")
    he.press(hire, "Add a cost")
    he.answer("40")
    he.fill(hire, "Limit", "2")
    he.step(he.titled(hire, "What happens"), "Gain one: fighter")


def write_battles(he):
    page = he.page
    he.section("Battles")
    asks = he.titled(page, "What each side is also asked")
    he.add(asks, "Fallen")
    he.select(asks, "What it asks for", "one fighter")
    he.tick(asks, "or several")
    after = inner(he.part("After a battle"))
    won = inner(he.step(after, "If… then… otherwise…", "the result", "win"))
    he.step(won, "Add to a value", "Credits for a win", "Credits of this gang")
    he.step(won, "Add to a value", "1", "Fame of this gang")
    he.step(won, "Set a value, an owner or a position", "owner of the turf fought", "this gang")
    he.step(inner(he.step(after, "For each…", "Fallen")), "Roll on a table")


def write_winning(he):
    he.section("Who wins")
    he.press(he.page, "Say what decides")
    he.answer("Fame")
    he.press(he.page, "Add a tie-break")
    he.answer("Rating")


def test_the_example_is_written_in_forms_and_played(site):
    page = site.owner("Marshal", TABLET)
    page.goto("/my-rules")
    go(page, "Blank campaign")
    he = Organiser(page)
    for write in (
        write_words_and_values,
        write_calendar,
        write_tables,
        write_action,
        write_battles,
        write_winning,
    ):
        write(he)
        assert not overflows(page)
    expect(page.locator("#verdict")).to_have_text("Ready to play")
    expect(page.locator("#players-page")).to_contain_text("give the turf fought over to this gang")

    play(*opened(site, he))


def opened(site, he):
    """Gives the players' pages, and the address of their campaign."""
    page = he.page
    pause(page)
    page.get_by_role("link", name="Open a campaign").click()
    expect(page.get_by_role("textbox", name="Credits for a win").first).to_have_value("50")
    page.fill("[name='f.setup.force_names']", "Rats (Ana)\nCrows (Bob)")
    he.unfold(page, "Turfs")
    he.unfold(page, "Type them")
    page.fill("[name='f.setup.place_names']", "Docks")
    go(page, "Next: invite the players")
    ana, bob = (site.join(invitation(page, name), name) for name in ("Ana", "Bob"))
    page.reload()
    go(page, "Publish the game")
    address = page.url.split("?")[0]
    page.close()
    return ana, bob, address


def play(ana, bob, address):
    ana.goto(address)
    Organiser(ana).unfold(ana, "Challenge")
    ana.get_by_label("Docks").check()
    press(ana.locator("#orders"), "Challenge")
    bob.goto(address)
    Organiser(bob).unfold(bob.locator("#orders"), "Hire")
    press(bob, "Hire")
    expect(bob.locator("#outcome")).to_contain_text("Credits: 100 → 60")
    press(bob, "Accept")
    Organiser(bob).unfold(bob, "Report the result")
    bob.get_by_label("loss", exact=True).check()
    bob.locator("[name='f.sides.Crows.fallen'][value='Crows/Recruit']").check()
    press(bob, "Report")
    ana.reload()
    press(ana.locator("#battle-1"), "Roll by hand")
    for box, face in zip(ana.locator(".question [type=number]").all(), "24", strict=True):
        box.fill(face)
    press(ana, "Enter the dice")
    for told in ("Credits: 100 → 150", "Fame: 0 → 1", "Owner: — → Rats"):
        expect(ana.locator(".aftermath")).to_contain_text(told)
    bob.reload()
    expect(bob.locator(".aftermath")).to_contain_text("Wounds: 24 → Lame")
    for player in (bob, ana):
        press(player, "Done for this phase")
    # The docks pay their new owner 10 to 60 as the second week begins.
    expect(ana.locator(".headline")).to_contain_text("Week 2")
    expect(ana.locator("#orders")).to_contain_text(
        re.compile(r"(1[6-9]|2[01])0\s*Credits|Credits\s*(1[6-9]|2[01])0")
    )
