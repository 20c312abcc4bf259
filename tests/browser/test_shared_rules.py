"""An organiser changes a template from the opening form, tries it, and amends the campaign, on a phone."""

from playwright.sync_api import expect

from tests.site import PHONE, go, overflows, pause


def follow(page, label):
    pause(page)
    with page.expect_navigation():
        page.get_by_role("link", name=label).click()


def test_from_the_opening_form_to_the_editor_the_charts_and_an_amendment(site):
    page = site.owner(size=PHONE)
    page.goto("/new/club-campaign?preset=tournament")
    page.fill("[name='f.setup.force_names']", "Ana\nBob")
    go(page, "Change these rules")
    editor = page.url

    follow(page, "Play it a hundred times")
    # The page asks again by itself, with no reload, until the run is over.
    expect(page.locator("#forecast .trend").first).to_be_visible(timeout=120_000)
    expect(page.locator("#forecast .working")).to_have_count(0, timeout=120_000)
    assert not overflows(page)

    page.goto(editor)
    follow(page, "Back to opening the campaign")
    expect(page.locator("[name='f.setup.force_names']")).to_have_value("Ana\nBob")
    go(page, "Next: invite the players")
    go(page, "Publish the game")

    page.goto(page.url.split("?")[0] + "/rules")
    go(page, "Amend the rules or the map")
    page.get_by_label("Name of the campaign").fill("Winter cup")
    follow(page, "Review the amendment")
    expect(page.locator("#changes")).to_contain_text("Now: Winter cup")
    go(page, "Amend the campaign")
    expect(page.locator("#amendments")).to_contain_text("Before: Tournament")
