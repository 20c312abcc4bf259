"""A map goes from a picture on one member's phone to another member's campaign."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.site import PHONE, go, invitation, overflows, pause, press, serving


@pytest.fixture(scope="module")
def club(browser, tmp_path_factory):
    with serving(browser, tmp_path_factory.mktemp("maps")) as site:
        ana = site.owner("Ana", PHONE)
        # An invitation to any game makes Bob's account.
        ana.goto("/new/epic-campaign?preset=battle")
        go(ana, "Next: invite the players")
        yield ana, site.join(invitation(ana, "Player 2"), "Bob")


def on_screen(page, x, y):
    script = """(svg, [x, y]) => {
        svg.scrollIntoView({block: "center"});
        const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y];
    }"""
    return page.locator("#sheet").evaluate(script, [x, y])


def settled(page):
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def tap(page, *spots):
    for spot in spots:
        if spot == getattr(page, "last_tapped", None):
            # Any sooner, the editor would take it for the second half of a double tap.
            page.wait_for_timeout(650)
        page.last_tapped = spot
        page.touchscreen.tap(*on_screen(page, *spot))
    settled(page)


def drag(page, start, end):
    touch = page.context.new_cdp_session(page)
    for kind, spots in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        points = [dict(zip("xy", on_screen(page, *spot), strict=True)) for spot in spots]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    settled(page)


def use(page, tool):
    button = page.get_by_role("button", name=tool, exact=True)
    button.tap()
    expect(button).to_have_attribute("aria-pressed", "true")


def start(page, ruleset):
    """Three regions in a row, tapped without waiting for the server."""
    file = io.BytesIO()
    Image.new("RGB", (900, 600), "magenta").save(file, "PNG")
    page.goto("/maps")
    with page.expect_navigation():
        picture = {"name": "board.png", "mimeType": "image/png", "buffer": file.getvalue()}
        page.locator(f"#{ruleset} [type=file]").set_input_files(picture)
    tap(page, (200, 400), (600, 400), (1000, 400))
    expect(page.locator("#plots polygon")).to_have_count(3)


def hand_over(maker, player, folder):
    assert not overflows(maker)
    with maker.expect_download() as download:
        maker.get_by_role("link", name="Export").click()
    download.value.save_as(folder / "map.yaml")
    player.goto("/maps")
    with player.expect_navigation():
        player.get_by_label("Import a map").set_input_files(folder / "map.yaml")


def assert_picture_shown(page):
    """It is fetched after the page, and nothing tells when it has been drawn."""

    def is_shown():
        shot = Image.open(io.BytesIO(page.locator("#map > svg").screenshot())).convert("RGB")
        spots = [(shot.width * x // 10, shot.height * y // 10) for x in range(1, 10) for y in range(1, 10)]
        # Labels and tokens cover some of the magenta.
        magenta = sum(min(red, blue) > green + 80 for red, green, blue in map(shot.getpixel, spots))
        return magenta > len(spots) / 4

    assert any(is_shown() or page.wait_for_timeout(500) for _attempt in range(30))


def test_a_city(club, tmp_path):
    ana, bob = club
    start(ana, "city-campaign")
    # What is typed is saved by the next tap, and a mistake in it holds that tap back.
    ana.fill("[name='f.name']", "Old Quay")
    ana.fill("[name='f.points']", "lots")
    use(ana, "Select")
    tap(ana, (200, 200))
    expect(ana.locator("[name='f.points']")).to_have_attribute("aria-invalid", "true")
    ana.fill("[name='f.points']", "4")
    press(ana.get_by_role("group", name="Effects for all who fight here"), "Add: Effect")
    ana.fill("[name='f.conditions.0']", "Thick fog")
    tap(ana, (200, 200))
    expect(ana.locator("#names")).to_contain_text("Old Quay")

    drag(ana, (400, 400), (480, 300))
    assert [len(each.get_attribute("points").split()) for each in ana.locator("#plots *").all()] == [5, 5, 4]
    use(ana, "Outline")
    tap(ana, (50, 550), (300, 550), (50, 750), (300, 750), (50, 550))
    # A refused outline keeps its corners.
    expect(ana.locator(".sheet .alert")).to_contain_text("cross itself")
    for _corner in range(2):
        ana.get_by_role("button", name="Take back a corner").click()
    tap(ana, (300, 750), (50, 750), (50, 550))
    expect(ana.locator("#findings")).to_contain_text("4 regions")
    use(ana, "Borders")
    tap(ana, (600, 200), (1000, 200))
    expect(ana.locator("#findings")).to_contain_text("No chain of borders leads to “Old Quay”")
    expect(ana.get_by_role("link", name="Play on this map")).to_have_count(0)
    tap(ana, (200, 200), (1000, 200))
    press(ana, "The whole map")
    ana.fill("[name='f.name']", "Saint-Loup")
    hand_over(ana, bob, tmp_path)

    bob.get_by_role("link", name="Play on this map").click()
    expect(bob.get_by_label("Title")).to_have_value("Saint-Loup")
    for field, value in {"name": "Orks", "player": "Bob", "faction": "orks"}.items():
        bob.fill(f"[name='f.setup.armies.0.{field}']", value)
    bob.get_by_role("group", name="Sectors held").get_by_label("Sector 1").check()
    go(bob, "Next: invite the players")
    go(bob, "Publish the game")
    assert_picture_shown(bob)
    bob.click("[data-region=r3]")
    expect(bob.locator(".sector.chosen")).to_contain_text("4 victory points")
    expect(bob.locator(".sector.chosen")).to_contain_text("Thick fog")
    press(bob.locator(".sector.chosen"), "Advance here")
    expect(bob.locator("[data-region=r3] title")).to_contain_text("Old Quay. Held by Orks")


def test_an_epic_map(club, tmp_path):
    ana, bob = club
    start(ana, "epic-campaign")
    ana.fill("[name='f.owner']", "Orks")
    use(ana, "Select")
    # A tap made with no network is sent when it is back, with what was typed.
    ana.context.set_offline(True)
    ana.touchscreen.tap(*on_screen(ana, 600, 200))
    expect(ana.locator("#toast")).to_contain_text("did not answer")
    ana.context.set_offline(False)
    settled(ana)
    ana.fill("[name='f.name']", "Xanth")
    ana.fill("[name='f.owner']", "Imperium")
    ana.select_option("[name='f.fort']", "base")
    ana.fill("[name='f.effects']", "Ash <i>storms")
    hand_over(ana, bob, tmp_path)
    # French has the widest tools.
    ana.set_extra_http_headers({"Accept-Language": "fr"})
    ana.reload()
    expect(ana.locator("#tool-border")).to_have_text("Frontières")
    assert not overflows(ana)
    ana.set_extra_http_headers({})

    bob.goto("/new/epic-campaign")
    bob.get_by_role("combobox", name="My maps").select_option(label="My map")
    expect(bob.locator("[name='f.setup.factions.1.name']")).to_have_value("Orks")
    army = {
        "name": "Waaagh",
        "formations.0.name": "Boyz",
        "formations.0.points": "200",
        "formations.0.units": "8",
    }
    typed = {"factions.0.player": "Ana", "factions.1.player": "Bob"}
    for field, value in (typed | {f"armies.0.{field}": value for field, value in army.items()}).items():
        bob.fill(f"[name='f.setup.{field}']", value)
    bob.select_option("[name='f.setup.armies.0.faction']", "Orks")
    bob.select_option("[name='f.setup.armies.0.territory']", "Territory 3")
    go(bob, "Start on this device")
    assert_picture_shown(bob)
    bob.click("[data-region=Xanth]")
    card = bob.locator(".map-cards > .chosen")
    expect(card).to_contain_text("Ash <i>storms")
    card.get_by_role("checkbox", name="Waaagh").check()
    press(card, "Invade")
    expect(bob.locator("[data-region=Xanth] title")).to_contain_text("Held by Orks")


def test_a_hurried_maker_loses_nothing_and_moves_the_picture(club):
    ana, _bob = club
    start(ana, "city-campaign")
    x, y = on_screen(ana, 600, 700)
    for slip in (0, 6):
        ana.touchscreen.tap(x + slip, y)
    settled(ana)
    expect(ana.locator("#plots polygon")).to_have_count(4)

    press(ana.get_by_role("group", name="Effects for all who fight here"), "Add: Effect")
    ana.fill("[name='f.conditions.0']", "Fog")
    ana.fill("[name='f.points']", "lots")
    ana.reload()
    expect(ana.locator("[name='f.conditions.0']")).to_have_value("Fog")
    expect(ana.locator("[name='f.points']")).to_have_value("lots")
    settled(ana)
    ana.fill("[name='f.points']", "2")
    press(ana, "The whole map")
    ana.click("#fold-effects > summary")
    press(ana.locator("#fold-effects"), "Remove")
    expect(ana.locator("#losses")).to_contain_text("“Fog” is used by: Sector 4")
    press(ana, "Remove it all the same")
    expect(ana.locator("#fold-effects > summary")).to_have_text("Effects (0)")

    def saved_picture():
        settled(ana)
        ana.reload()
        use(ana, "Picture")
        pause(ana)
        return [float(ana.get_attribute("#picture", side)) for side in ("x", "y", "width")]

    saved_picture()
    drag(ana, (600, 400), (700, 500))
    assert saved_picture() == pytest.approx([100, 100, 1200], abs=8)
    drag(ana, (1300, 900), (1000, 700))
    assert saved_picture() == pytest.approx([100, 100, 900], abs=8)
    with ana.expect_response(lambda response: response.request.method == "POST"):
        for key in ("Shift+ArrowLeft", "+"):
            ana.press("#sheet", key)
    expect(ana.locator("#picture")).not_to_have_attribute("width", re.compile(r"^(89|90[0-4])"))
    assert saved_picture()[0] < 40 and not overflows(ana)


def test_a_grid_is_laid_over_a_picture_and_painted(club):
    ana, _bob = club
    start(ana, "epic-campaign")
    use(ana, "Grid")
    ana.select_option("[name=pattern]", "squares")
    ana.fill("[name=columns]", "5")
    ana.fill("[name=rows]", "3")
    ana.press("[name=rows]", "Enter")
    press(ana.locator("#losses"), "Remove it all the same")
    expect(ana.locator("#findings")).to_contain_text("15 regions")
    tap(ana, (200, 200), (1000, 600))
    assert float(ana.locator("#names text").first.get_attribute("x")) == pytest.approx(200, abs=5)

    def painted(ground):
        return ana.locator(f"#plots [data-ground={ground}]").evaluate_all(
            "all => all.map(p => +p.dataset.place)"
        )

    use(ana, "Paint")
    ana.get_by_role("button", name="woods").tap()
    drag(ana, (200, 200), (800, 200))
    assert painted("park") == [0, 1, 2, 3]
    ana.get_by_role("button", name="water").tap()
    for key in ("Enter", "Shift+ArrowRight", "ArrowDown", "Enter"):
        ana.press("#sheet", key)
    settled(ana)
    assert painted("water") == [7, 8, 13]
    ana.get_by_label("Owner: another").fill("Orks")
    tap(ana, (200, 600), (400, 600))
    expect(ana.locator("#names .painted", has_text="Orks")).to_have_count(2)
    assert not overflows(ana)
