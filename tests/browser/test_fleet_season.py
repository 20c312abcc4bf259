"""A season of three battles in Chromium, from its pasted catalogue to its statements.

No die matters: forty guns do not all miss, and a barge's one shot a round only meets a shield.
"""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.test_club_campaign import follow, unfold
from tests.site import PHONE, go, invitation, overflows, pause, press

# Files and odds wait for a process that gives way to everything else on a busy machine.
HEAVY_WORK = {"timeout": 120_000}
CATALOGUE = """
Nom : Hunter
Type : Croiseur
Classe : Wolf
BCL : 5 / PDS : 10 / AGI : 5 / Coût : 800
Armement : 40 ALe F5

Nom : Sparker
Type : Frégate
Classe : Eel
BCL : 5 / PDS : 10 / AGI : 5 / Coût : 600
Armement : 40 ALe F3 ioniques

Nom : Barge
Type : Cargo
Classe : Ox
BCL : 0 / PDS : 5 / AGI : 0 / Coût : 400
Armement : 1 ALe F1
"""


def open_season(site):
    referee = site.owner()
    referee.goto("/new")
    follow(referee, "Fleet season")
    referee.fill("[name='f.title']", "The gate season")
    referee.fill("[name='f.setup.campaign.pirates']", "0")
    referee.fill("[name='f.setup.force_names']", "Navy (Ana)\nGuild (Bob)")
    unfold(referee, "Type them")
    referee.fill("[name='f.setup.place_names']", "Port (Starbase)\nBazaar (Starbase)\nGate (Mining world)")
    unfold(referee, "Your own catalogue")
    unfold(referee, "Ships: load or export")
    referee.fill("[name='paste.f.setup.catalogues.kinds']", CATALOGUE)
    pause(referee)
    referee.get_by_role("button", name="Preview").click()
    expect(referee.locator(".loaded")).to_contain_text("3 were read", **HEAVY_WORK)
    press(referee, "Use these")
    go(referee, "Next: invite the players")
    ana = site.join(invitation(referee, "Ana"), "Ana", PHONE)
    bob = site.join(invitation(referee, "Bob"), "Bob", PHONE, color_scheme="dark")
    for page in (ana, bob):
        page.goto("about:blank")
    referee.reload()
    go(referee, "Publish the game")
    address = referee.url.split("?")[0]
    referee.goto("about:blank")
    return referee, ana, bob, address


def unfolded(page, details):
    if details.get_attribute("open") is None:
        pause(page)
        details.locator("> summary").click()
    return details


def form_of(page, action, first=None):
    """`first` is the first answer, where each has a form of its own."""
    details = unfolded(page, page.locator("details.action", has=page.locator("> summary", has_text=action)))
    if first:
        details = unfolded(
            page, details.locator("details.prompt", has=page.locator("> summary", has_text=first))
        )
    return details.locator("form")


def act(page, action, *ticked, first=None, **typed):
    form = form_of(page, action, first)
    for label in ticked:
        form.get_by_label(label).first.check()
    for name, text in typed.items():
        form.locator(f"[name='f.with.{name}']").fill(str(text))
    if action == "Attack":
        expect(form.locator(".draft-chances")).to_contain_text("Who wins", **HEAVY_WORK)
    press(form, action)


@contextmanager
def at(page, address):
    """Every open board redraws itself after each order, so people leave when they are done."""
    page.goto(address)
    yield
    assert not overflows(page)
    page.goto("about:blank")


def expect_purse(page, credits):
    expect(page.locator("#own-1 .tiles > div", has_text="Credits").locator("dd")).to_have_text(str(credits))


def fight(referee):
    """The ships follow their standing orders, and the first round decides."""
    expect(referee.locator("#odds-now")).to_contain_text("Navy", **HEAVY_WORK)
    unfold(referee, "Resolve round 1")
    press(referee, "Resolve round 1")
    expect(referee.locator(".headline")).to_contain_text("victory for Navy", ignore_case=True)
    press(referee, "Validate the battle")


def statement(page):
    follow(page, "Statement")
    cells = page.locator(".statement td:nth-of-type(1)").all_inner_texts()
    return [int(cell.replace("−", "-")) for cell in reversed(cells)]


def test_three_battles_and_every_credit(site):
    referee, ana, bob, season = open_season(site)

    # Guild: 2000 - 400 for a barge - 460 for one with 2 more hull points at 30 each = 1140.
    with at(bob, season):
        act(bob, "Buy a ship", "Barge", called="Mule")
        act(bob, "Submit a design", "Barge", called="Ox", plating=2)
        act(bob, "Move ships", "Mule", first="Gate")
        expect_purse(bob, 1140)
    with at(referee, season):
        press(referee, "Approve the design")
    # Navy: 2000 - 800 - 600 = 600. It attacks in two places.
    with at(ana, season):
        for model, name, goal in (("Hunter", "Fang", "Gate"), ("Sparker", "Volt", "Bazaar")):
            act(ana, "Buy a ship", model, called=name)
            act(ana, "Move ships", name, first=goal)
            act(ana, "Attack", first=goal)
        expect_purse(ana, 600)

    # Battle 1: Mule is destroyed, and the referee rules that Fang lost 4 hull points.
    # Navy's bounty is 25% of 400, so it has 700. Guild's insurance is 50% of 400, so it has 1340.
    with at(referee, f"{season}/battles/1"):
        expect(referee.locator("#odds-now")).to_contain_text("Navy", **HEAVY_WORK)
        unfold(referee, "Referee's powers")
        correction = unfolded(referee, referee.locator("details:has(> form[data-do=correct])"))
        correction.get_by_label("Fang: hull").check()
        correction.locator("[name='f.value']").fill("6")
        correction.locator("[name='f.reason']").fill("A mine")
        press(correction, "Correct a value")
        fight(referee)
    # Battle 2: ions paralyse Ox. The bounty is 25% of 460, so Navy has 815. No insurance is paid.
    with at(referee, f"{season}/battles/2"):
        fight(referee)
        # The turn's income: 200 for each starbase, and 100 for the Gate, which Fang holds.
        referee.goto(season)
        press(referee, "End the phase")

    # Guild has 1540, and frees Ox for as much as its bounty: 1425. Navy has 1115.
    with at(bob, season):
        act(bob, "Repair a ship", "Ox")
        expect_purse(bob, 1425)
        act(bob, "Move ships", "Ox", first="Gate")
        act(bob, "Attack", first="Gate")
    # Battle 3: Fang is still damaged, and Volt comes to its help. Ox is destroyed.
    with at(ana, season):
        follow(ana, "Send reinforcements")
        ana.get_by_label("Volt").check()
        go(ana, "Join the battle")
        expect(ana.locator(".ship", has_text="Volt")).to_be_visible()
        expect(ana.locator(".ship", has_text="Fang")).to_contain_text("6 / 10")
    with at(referee, f"{season}/battles/3"):
        fight(referee)

    # Navy: 1115 + 115 of bounty - 800 × 50% × 4/10 for Fang's hull + half of 600 for Volt = 1370.
    with at(ana, season):
        expect_purse(ana, 1230)
        act(ana, "Repair a ship", "Fang")
        act(ana, "Sell a ship", "Volt")
        expect_purse(ana, 1370)
        assert statement(ana) == [2000, -800, -600, 100, 115, 200, 100, 115, -160, 300]
    # Guild: 1425 + 50% of 460 = 1655.
    with at(bob, season):
        expect_purse(bob, 1655)
        assert statement(bob) == [2000, -400, -460, 200, 200, -115, 230]
