"""A setup form on a phone, in the hands of somebody in a hurry."""

from playwright.sync_api import expect

from tests.site import PHONE, double_tap, overflows, press, serving

FORMATIONS = "f.setup.battle.attacker.formations"
LONG = "Panzergrenadierdivisionsaufklärungsabteilung" * 2


def box(page, name):
    return page.locator(f'[name="{name}"]')


def test_a_battle_is_typed_reloaded_pasted_and_opened_once(browser, tmp_path):
    with serving(browser, tmp_path) as site:
        page = site.owner(size=PHONE)
        page.goto("/new/epic-campaign?preset=battle")
        box(page, "f.title").fill("Tuesday")
        box(page, "f.title").press("Enter")
        box(page, "f.setup.battle.place").fill("The old mill")
        # Sooner than the server is told.
        page.reload()
        expect(box(page, "f.title")).to_have_value("Tuesday")
        expect(box(page, "f.setup.battle.place")).to_have_value("The old mill")

        def drawn_before_the_save(route):
            drawn = route.fetch()
            route.fulfill(response=drawn, body=drawn.text().replace("Tuesday night", "Tuesday"))

        with page.expect_response(lambda response: "Tuesday night" in response.text()):
            box(page, "f.title").fill("Tuesday night")
        page.route("**/new/**", drawn_before_the_save, times=1)
        page.reload()
        expect(box(page, "f.title")).to_have_value("Tuesday night")

        loader = page.locator(f'[id="loader-{FORMATIONS}"]')
        loader.locator("summary").click()
        box(page, f"paste.{FORMATIONS}").fill(f"Name\tPoints\tUnits\n{LONG}\t400\t6\n{LONG}\t850\t8")
        press(loader, "Preview")
        expect(page.locator(".loaded")).to_contain_text("They take the place of the sample: Infantry.")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert not overflows(page)

        page.goto("/")
        page.locator("#unfinished").get_by_role("link", name="Tuesday").click()
        expect(page.locator(".loaded")).to_be_visible()
        with page.expect_navigation():
            double_tap(page.get_by_role("button", name="Start on this device"), 200)
        expect(page.locator("main")).to_contain_text("All of it fights: 1250 points.")
        page.goto("/")
        expect(page.get_by_role("link", name="Tuesday")).to_have_count(1)

        page.goto("/new/mass-combat?preset=aldermere")
        press(page, "Add: Character")
        box(page, "f.setup.characters.0.name").fill("Aldric")
        unit, name = box(page, "f.setup.characters.0.unit"), box(page, "f.setup.armies.1.units.0.name")
        unit.select_option(label="Hearth Guard (Clans of the Fells)")
        name.fill("")
        expect(unit.locator("option:checked")).to_have_text("… (Clans of the Fells)")
        page.keyboard.type("Wolves")
        expect(unit.locator("option:checked")).to_have_text("Wolves (Clans of the Fells)")
