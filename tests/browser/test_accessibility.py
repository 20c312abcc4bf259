"""axe-core finds nothing serious on the main pages, and none is wider than a phone."""

from axe_playwright_python.sync_playwright import Axe

from tests.site import PHONE, overflows
from vexil import catalogue


def faults(page, address, **options):
    assert page.goto(address).status == 200, address
    found = Axe().run(page, options={"resultTypes": ["violations"], **options}).response["violations"]
    serious = [
        f"{address}: {each['id']} at {each['nodes'][0]['html'][:120]} {each['nodes'][0]['failureSummary']}"
        for each in found
        if each["impact"] in ("serious", "critical")
    ]
    return serious + [f"{address}: wider than the screen"] * overflows(page)


def test_the_main_pages_in_light_on_a_phone_and_the_boards_in_dark(demo_site):
    phone = demo_site.owner(size=PHONE)
    boards = [
        phone.locator("li", has_text=str(ruleset.name)).locator("a[href*='as=']").first.get_attribute("href")
        for ruleset in catalogue.rulesets()
    ]
    pages = [
        "/",
        "/sign-in",
        "/account",
        "/ledger",
        "/verify",
        "/kept/space-combat/ship",
        "/rules/space-combat",
    ]
    pages += [f"/new/{ruleset.id}" for ruleset in catalogue.rulesets()]
    laptop = demo_site.visitor(color_scheme="dark")
    found = [fault for address in pages + boards for fault in faults(phone, address)]
    found += [fault for address in boards for fault in faults(laptop, address, runOnly=["color-contrast"])]
    assert not found, "\n".join(found)
