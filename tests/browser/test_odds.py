from playwright.sync_api import expect

from tests.site import PHONE, overflows


def test_a_player_weighs_his_targets_and_takes_the_suggested_orders(demo_site):
    page = demo_site.visitor(PHONE)
    page.goto("/")
    page.locator("li.card", has_text="Veiled").get_by_role("link", name="Ana").click()
    expect(page.locator("#odds .chances dt")).to_have_text(["Concord", "Corsairs", "Draw"])

    form = page.locator("details[open] > form.order").first
    expect(form.locator(".draft-chances")).to_contain_text("Chance to destroy Black Tithe")
    form.locator(".chip", has_text="Black Tithe").first.click()
    expect(form.locator(".draft-chances figcaption")).to_contain_text(["Chance to destroy Black Tithe: 0%"])
    expect(form.locator(".draft-chances .chart")).to_have_count(1)

    page.get_by_role("link", name="Suggest orders").click()
    expect(page.locator("#suggested li")).to_have_count(2)
    expect(form.locator("[name='f.heavy']:checked")).not_to_have_value("")
    form.get_by_label("Role-play text").fill("As the cogitator wills.")
    page.get_by_role("button", name="Give these 2 orders").click()
    expect(page.get_by_text("Change the order of")).to_have_count(2)
    expect(page.locator("#story .passage", has_text="cogitator")).to_contain_text("Steadfast aims")

    page.get_by_role("link", name="All the odds").click()
    expect(page.get_by_text("Ships of Concord that survive")).to_be_visible()
    assert not overflows(page)
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".chart figcaption").first).to_contain_text("Chance to destroy")
