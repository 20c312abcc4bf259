"""An organiser on a phone takes a common rule, pastes his own table over it, and tries it."""

from playwright.sync_api import expect

from tests.site import PHONE, double_tap, overflows, pause


def settled(page):
    expect(page.locator("body[data-saving], form[aria-busy]")).to_have_count(0)
    pause(page)


def test_a_pasted_table_is_tried_with_picked_dice(site):
    page = site.owner(size=PHONE)
    page.goto("/my-rules")
    page.get_by_role("button", name="Blank campaign").click()
    page.get_by_role("link", name="Tables and price lists").first.click()
    double_tap(page.get_by_role("button", name="An injury table"))
    expect(page.locator(".table-grid")).to_have_count(1)
    settled(page)

    page.locator(".paste-box > summary").first.click()
    page.locator(".paste-box textarea").first.fill("D66 Injury\n11-16 Dead\n21 à 26 Bad\nleg\n41-66 Fine")
    page.get_by_role("button", name="Replace all rows").click()
    expect(page.locator(".paste-outcome")).to_contain_text("D66 Injury")
    expect(page.locator(".grid-line.faulty")).to_contain_text("16.7% No row has 31-36.")
    assert not overflows(page)
    settled(page)

    page.get_by_role("link", name="Try this").click()
    expect(page.locator("#outcome")).to_contain_text("The die can give 31")
    page.locator("#outcome a").click()
    page.get_by_role("button", name="Add this row").click()
    expect(page.locator(".grid-line.faulty")).to_have_count(0)
    settled(page)

    page.get_by_role("link", name="Try this").click()
    page.get_by_role("combobox", name="Unit").select_option(label="Unit 2")
    page.get_by_label("Die 1").select_option("2")
    expect(page.locator("#outcome")).to_contain_text("Unit 2 (Red), Injuries: + Bad leg")
    settled(page)
    page.reload()
    expect(page.locator("#outcome")).to_contain_text("Unit 2 (Red), Injuries: + Bad leg")
    assert not overflows(page)
    page.get_by_role("button", name="Roll for me").click()
    expect(page.locator("[name=seed]")).to_have_value("1")
