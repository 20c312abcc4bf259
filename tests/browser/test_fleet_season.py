"""A season of three battles in Chromium, from its pasted catalogue to its statements.

No die matters: forty guns do not all miss, and a barge's one shot a round only meets a shield.
"""

from playwright.sync_api import expect

from tests.browser.test_club_campaign import follow, unfold
from tests.site import PHONE, go, invitation, overflows, pause, press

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
    press(referee, "Preview")
    press(referee, "Use these")
    go(referee, "Next: invite the players")
    ana = site.join(invitation(referee, "Ana"), "Ana", PHONE)
    bob = site.join(invitation(referee, "Bob"), "Bob", PHONE, color_scheme="dark")
    referee.reload()
    go(referee, "Publish the game")
    return referee, ana, bob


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
    press(form, action)


def purse(page):
    return page.locator("#own-1 .tiles > div", has_text="Credits").locator("dd")


def fight(referee, season, number):
    """The ships follow their standing orders, and the first round decides."""
    referee.goto(f"{season}/battles/{number}")
    unfold(referee, "Resolve round 1")
    press(referee, "Resolve round 1")
    expect(referee.locator(".headline")).to_contain_text("Victory for Navy")
    press(referee, "Validate the battle")
    referee.goto("about:blank")


def statement(page):
    follow(page, "Statement")
    assert not overflows(page)
    return [
        int(cell.replace("−", "-")) for cell in page.locator(".statement td:nth-of-type(1)").all_inner_texts()
    ][::-1]


def test_three_battles_and_every_credit(site):
    referee, ana, bob = open_season(site)
    season = referee.url.split("?")[0]
    for page in (ana, bob):
        page.goto(season)

    # Navy: 2000 - 800 - 600 = 600. Guild: 2000 - 400 = 1600.
    act(ana, "Buy a ship", "Hunter", called="Fang")
    act(ana, "Buy a ship", "Sparker", called="Volt")
    act(bob, "Buy a ship", "Barge", called="Mule")
    # A barge with 2 more hull points at 30 each: 1600 - 460 = 1140.
    act(bob, "Submit a design", "Barge", called="Ox", plating=2)
    press(referee, "Approve the design")
    referee.goto("about:blank")
    expect(purse(bob)).to_have_text("1140")

    # Battle 1, at the Gate: Mule is destroyed. The referee rules that Fang lost 4 hull points.
    act(bob, "Move ships", "Mule", first="Gate")
    act(ana, "Move ships", "Fang", first="Gate")
    expect(form_of(ana, "Attack", "Gate").locator(".draft-chances")).to_contain_text("Navy brings: Fang")
    act(ana, "Attack", first="Gate")
    referee.goto(f"{season}/battles/1")
    expect(referee.locator(".ship")).to_have_count(2)
    unfolded(referee, referee.locator("details:has(details > form[data-do=correct])").last)
    correction = unfolded(referee, referee.locator("details:has(> form[data-do=correct])"))
    correction.locator("[name='f.path']").select_option("ships.Fang.hull")
    correction.locator("[name='f.value']").fill("6")
    correction.locator("[name='f.reason']").fill("A mine")
    press(correction, "Correct a value")
    fight(referee, season, 1)
    # Bounty, 25% of 400: 600 + 100 = 700. Insurance, 50% of 400: 1140 + 200 = 1340.
    expect(purse(ana)).to_have_text("700")
    expect(purse(bob)).to_have_text("1340")

    # Battle 2, at the Bazaar: ions paralyse Ox. Bounty, 25% of 460: 700 + 115 = 815. No insurance.
    act(ana, "Move ships", "Volt", first="Bazaar")
    act(ana, "Attack", first="Bazaar")
    fight(referee, season, 2)
    expect(purse(ana)).to_have_text("815")
    # Freeing Ox costs its bounty: 1340 - 115 = 1225.
    act(bob, "Repair a ship", "Ox")
    expect(purse(bob)).to_have_text("1225")

    # Each starbase pays 200, and Fang has taken the Gate, which pays 100: Navy 1115, Guild 1425.
    for page in (ana, bob):
        press(page, "Done for this phase")
    expect(purse(ana)).to_have_text("1115")

    # Battle 3: Ox attacks Fang, which is still damaged, and Volt comes to its help. Ox is destroyed.
    act(bob, "Move ships", "Ox", first="Gate")
    act(bob, "Attack", first="Gate")
    follow(ana, "Send reinforcements")
    ana.get_by_label("Volt").check()
    go(ana, "Join the battle")
    expect(ana.locator(".ship", has_text="Volt")).to_be_visible()
    expect(ana.locator(".ship", has_text="Fang")).to_contain_text("6 / 10")
    ana.goto(season)
    fight(referee, season, 3)
    # Bounty 115: 1230. Insurance, 50% of 460: 1655. Then 4 hull points of 10 cost 800 × 50% × 0.4 = 160,
    # and Volt sells for half of 600.
    expect(purse(ana)).to_have_text("1230")
    act(ana, "Repair a ship", "Fang")
    act(ana, "Sell a ship", "Volt")
    act(ana, "Give credits", "Guild", amount=70)
    expect(purse(ana)).to_have_text("1300")
    expect(purse(bob)).to_have_text("1725")

    assert statement(ana) == [0, 2000, -800, -600, 100, 115, 200, 100, 115, -160, 300, -70]
    assert statement(bob) == [0, 2000, -400, -460, 200, -115, 200, 230, 70]
