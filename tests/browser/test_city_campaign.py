"""A club plays Port-Seuil in Chromium."""

import io
import re
from contextlib import contextmanager

from PIL import Image
from playwright.sync_api import expect

from tests.site import PHONE, go, invitation, overflows, pause, press

ARMIES = [
    ("Legion", "bob", "chaos-marines"),
    ("Cadians", "ana", "cadian-90th"),
    ("Sisters", "cleo", "sisters"),
    ("Orks", "dan", "orks"),
]


def set_up(page, armies):
    page.goto("/new/city-campaign")
    page.fill("[name='f.title']", "Winter campaign")
    for n, army in enumerate(armies):
        if n:
            press(page, "Add: Army")
        for field, value in zip(("name", "player", "faction"), army, strict=True):
            page.fill(f"[name='f.setup.armies.{n}.{field}']", value)


def hold(page, army, *sectors):
    fold = page.locator(f"[id='fold-f.setup.armies.{army}.holds']")
    fold.locator("summary").click()
    for sector in sectors:
        fold.get_by_label(sector, exact=True).check()
    expect(fold.locator("summary")).to_contain_text(sectors[-1])


def publish(page):
    go(page, "Publish the game")
    return page.url.split("?")[0]


def tap(page, sector):
    """By keyboard, which also brings a sector of an enlarged map into sight."""
    page.locator(f"[data-region={sector}]").press("Enter")
    return page.locator(".sector.chosen")


@contextmanager
def at(page, address):
    """Every open board redraws itself after each order, so a player leaves when he is done."""
    page.goto(address)
    yield
    page.goto("about:blank")


def report(page, winner):
    page.get_by_text(re.compile("Report (the|another) result")).click()
    press(page, f"Won by {winner}")


def lit(page, kind):
    return set(page.locator(f".lit-{kind}").evaluate_all("all => all.map(each => each.dataset.region)"))


def photo():
    file = io.BytesIO()
    Image.new("RGB", (64, 48), "olive").save(file, "JPEG")
    return {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def test_four_armies_from_invitations_to_the_fall_of_the_palace(site):
    marshal = site.owner()
    set_up(marshal, ARMIES)
    hold(marshal, 0, "Complexe de l'Astroport", "Generatorum", "Palais de Justice", "Place de l'Exécution")
    hold(marshal, 1, "Mont Empereur")
    hold(marshal, 3, "Vieille Ville")
    go(marshal, "Next: invite the players")
    links = {seat: invitation(marshal, seat) for seat in ("bob", "ana", "cleo")}
    bob, cleo = site.join(links["bob"], "Bob"), site.join(links["cleo"], "Cleo")
    ana = site.join(links["ana"], "Ana", PHONE)
    game = publish(marshal)
    briefing = f"{game}/sheets/battle?about=1"
    for page in (marshal, cleo):
        page.goto("about:blank")
    # Dan never registers, so the organiser plays for him.
    dan = (marshal, f"{game}?as=dan")

    with at(bob, game), at(ana, game):
        waiting = box(ana)
        bob.click("[data-region=laboratorium]")
        expect(bob.locator(".sector.chosen")).to_contain_text("4 victory points for Legion")
        expect(bob.locator(".sector.chosen")).to_contain_text("Laboratorium search")
        press(bob, "Advance here")
        # Her page follows by itself, and closes in on where she can go.
        expect(ana.locator(".banner")).to_contain_text("Your move")
        assert lit(ana, "go") == {"arsenal", "hab-beta", "laboratorium"}
        assert lit(ana, "own") == {"emperor-mount"}
        assert box(ana)[2] < waiting[2]
        ana.tap("[data-region=laboratorium]")
        press(ana, "Advance here")
        assert not overflows(ana)
        bob.get_by_role("link", name="Briefing").click()
        expect(bob).to_have_url(re.compile("about=1"))
    with at(cleo, game):
        press(tap(cleo, "temple"), "Fortify here")
    with at(*dan):
        press(marshal, "Pass")

    with at(bob, briefing):
        bob.fill("[name='f.points']", "1000")
        press(bob, "Enter the terms")
        press(bob, "Roll d6+1")
        bob.fill("[name='f.note']", "Under the east stairs")
        press(bob, "Seal the note")
        bob.fill("[name='f.unit']", "The Chosen")
        press(bob, "Deploy")
        expect(bob.locator("blockquote")).to_have_text("Under the east stairs")
    with at(ana, briefing):
        told = re.compile("1000 points.*Geysers.*A secret note is sealed", re.S)
        expect(ana.get_by_label("Legion")).to_contain_text(told)
        assert "east stairs" not in ana.content()
        assert not overflows(ana)
        report(ana, "Cadians")
    with at(bob, briefing):
        report(bob, "Legion")
    with at(ana, briefing):
        press(ana, "Confirm")
        expect(ana.locator("blockquote")).to_have_text("Under the east stairs")
        ana.get_by_text("Tell the battle").click()
        ana.fill("[name='f.text']", "Scalded at the door.")
        ana.set_input_files("input[type=file]", photo())
        press(ana, "Publish")
        expect(ana.locator(".account img")).to_have_js_property("naturalWidth", 64)

    with at(bob, game):
        bob.get_by_text("The Chosen, after battle").click()
        bob.fill("[name='f.experience']", "120")
        press(bob, "Award")
        press(tap(bob, "palace-square"), "Advance here")
        report(bob, "Legion")
        bob.get_by_role("link", name="Briefing").click()
        press(bob, "The Chosen")
        expect(bob.get_by_label("Legion")).to_contain_text("Units: The Chosen")
    with at(marshal, game):
        press(marshal, "Confirm")
    for page, address in ((ana, game), (cleo, game), dan):
        with at(page, address):
            press(page, "Pass")
    with at(bob, game):
        press(tap(bob, "palace"), "Advance here")
    with at(marshal, game):
        marshal.get_by_text("Settle the battle for Palais Impérial").click()
        marshal.locator("form[data-do=report]").get_by_label("Legion").check()
        press(marshal, "Settle the battle")
        expect(marshal.locator(".headline")).to_have_text("The campaign is won by Legion.")

    with at(ana, f"{game}/sheets/standings"):
        name = ana.locator(".standings").get_by_text("Cadians").bounding_box()
        assert name["width"] > 2 * name["height"] and not overflows(ana)
    bob.goto(f"{game}/sheets/standings")
    expect(bob.locator("#by-round tbody tr td:nth-child(2)")).to_have_text(["7", "7", "12", "18"])
    bob.get_by_role("link", name="Units").click()
    expect(bob.locator(".unit")).to_contain_text(re.compile(r"Victory: Laboratorium.*\+120 experience", re.S))
    bob.goto(game)
    bob.locator("#at").fill("2")
    expect(bob.locator("[data-region=palace] title")).to_contain_text("Held by Colonists")
    expect(bob.locator("[data-region=laboratorium] title")).to_contain_text("Held by Legion")


def box(page):
    return [float(each) for each in page.locator(".map > svg").get_attribute("viewBox").split()]


def test_a_cork_board_is_copied_corrected_and_pinched_on_a_phone(site):
    page = site.owner(size=PHONE)
    set_up(page, ARMIES[:2])
    hold(page, 0, "Arsenal", "Douane")
    hold(page, 1, "Hab-blocks Gamma")
    page.get_by_text("A campaign already under way").click()
    board = page.locator("#under-way")
    board.get_by_label("Army whose turn it is").select_option("Cadians")
    board.get_by_label("The blast has been set off").check()
    press(board, "Add: Sector")
    page.select_option("[name='f.setup.under_way.works.0.key']", label="Hab-blocks Gamma")
    page.fill("[name='f.setup.under_way.works.0.value']", "200")
    press(board, "Add: Battle")
    page.select_option("[name='f.setup.under_way.battles.0.sector']", label="Hab-blocks Gamma")
    page.select_option("[name='f.setup.under_way.battles.0.attackers.0']", "Legion")
    assert not overflows(page)
    go(page, "Next: invite the players")
    publish(page)
    expect(page.locator(".headline")).to_have_text("Round 1: Cadians to move")
    expect(tap(page, "hab-gamma")).to_contain_text("Contested: Legion against Cadians · 200 points of works")

    card = tap(page, "customs")
    card.get_by_text("Correct the pins").click()
    card.get_by_role("button", name="Give to Cadians").click()
    form = page.locator("form[data-do=correct]")
    form.get_by_label("Reason").fill("The pin had slipped")
    press(form, "Correct a value")
    expect(page.locator("[data-region=customs] title")).to_contain_text("Held by Cadians")
    expect(page.locator("#story")).to_contain_text("The pin had slipped")

    pause(page)
    page.locator(".map").scroll_into_view_if_needed()
    frame, before = page.locator(".map").bounding_box(), box(page)
    x, y = frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2
    screen = page.context.new_cdp_session(page)

    def swipe(*moments):
        for n, fingers in enumerate([*moments, []]):
            kind = "touchEnd" if not fingers else "touchMove" if n else "touchStart"
            points = [{"x": x + dx, "y": y + dy, "id": id} for id, (dx, dy) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate("new Promise(requestAnimationFrame)")

    swipe(*([(-apart, 0), (apart, 0)] for apart in (30, 50, 70, 90)))
    enlarged = box(page)
    assert enlarged[2] < before[2] / 2
    swipe(*([(step, step)] for step in (0, 20, 40, 60)))
    assert box(page)[0] < enlarged[0] and box(page)[1] < enlarged[1]
    expect(page.locator(".sector.chosen")).to_have_count(0)
