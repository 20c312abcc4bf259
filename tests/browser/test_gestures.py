"""One gesture has one effect, whatever the page does between its two taps."""

import pytest
from playwright.sync_api import expect

from tests.site import PHONE, double_tap, go, press, serving


@pytest.fixture(scope="module")
def club(browser, tmp_path_factory):
    with serving(browser, tmp_path_factory.mktemp("gestures"), "--demo") as site:
        yield site, site.owner(size=PHONE).context


def start(club, preset):
    page = club[1].new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/new")
    page.locator(f"a[href*='{preset}']").first.click()
    go(page, "Start on this device")
    return page


def sent_by(page):
    """Fills with the page's posts, as it sends them."""
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    return posts


def hold_answers(page):
    """Posts wait in the list that this returns."""
    held = []
    page.route(
        "**/*", lambda route: held.append(route) if route.request.method == "POST" else route.fallback()
    )
    return held


def entries(page):
    expect(page.locator("form[aria-busy]")).to_have_count(0)
    return int(page.locator("#at").get_attribute("max"))


def centre(control):
    control.hover()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_two_taps_play_one_hour_and_a_later_tap_plays_the_next(club):
    page = start(club, "mass-combat?preset=aldermere")
    hour, posts = page.locator(".plays button").first, sent_by(page)
    # The page's clock stands still between the taps, so a slow machine cannot make two gestures of them.
    page.clock.install()
    for played, gap in enumerate((150, 500), 1):
        spot = centre(hour)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
        page.touchscreen.tap(*spot)
        assert entries(page) == played + 1
        page.clock.run_for(gap)
        page.touchscreen.tap(*spot)
        page.clock.resume()
        assert (entries(page), len(posts)) == (played + 1, played)


def test_a_button_that_another_move_has_just_brought_takes_no_tap(club):
    page = start(club, "river-salvage?preset=screen")
    other = page.context.new_page()
    other.goto(page.url)
    page.set_viewport_size({"width": 360, "height": 4000})
    page.evaluate(
        """() => document.addEventListener("vexil:updated", () => queueMicrotask(() => {
            const button = document.querySelector("[data-do=resume] button");
            const { x, y } = button.getBoundingClientRect();
            window.takesTap = document.elementFromPoint(x + 9, y + 9) === button;
        }))"""
    )
    other.locator("form[data-do=pause]").evaluate("form => form.requestSubmit()")
    resume = page.get_by_role("button", name="Resume the game")
    expect(resume).to_be_visible()
    assert page.evaluate("takesTap") is False
    resume.click()
    expect(resume).to_have_count(0)


def test_each_quick_tap_on_a_counter_counts_though_the_first_is_still_in_flight(club):
    page = start(club, "epic-campaign?preset=battle")
    press(page, "Start the battle")
    if page.get_by_role("button", name="Confirm").count():
        press(page, "Confirm")
    marks = page.locator("form.marks").first
    units = int(marks.locator("summary").evaluate("summary => summary.firstChild.textContent"))
    spot, held = centre(marks.locator("[data-counter=fewer]")), hold_answers(page)
    for _tap in range(3):
        page.touchscreen.tap(*spot)
    marks.get_by_role("button", name="Critical").click()
    assert len(held) == 1
    page.unroute("**/*")
    expect(marks.get_by_role("button", name="Critical")).to_have_attribute("aria-pressed", "true")
    expect(marks.locator("summary")).to_contain_text(f"{units - 3}/")
    assert centre(marks.locator("[data-counter=fewer]")) == pytest.approx(spot, abs=10)


def test_a_plain_form_goes_once_and_the_next_page_does_not_take_the_second_tap(club):
    page = club[1].new_page()
    page.goto("/account")
    save = page.locator("main form button").first
    spot = centre(save)
    page.add_init_script(
        f"addEventListener('DOMContentLoaded', () => window.hit = document.elementFromPoint{spot}.className)"
    )
    with page.expect_navigation():
        page.touchscreen.tap(*spot)
    assert page.evaluate("hit") == "tap-shield"

    prevented = save.evaluate(
        """button => {
            const prevented = [];
            addEventListener("submit", (event) => prevented.push(event.defaultPrevented));
            button.form.requestSubmit();
            button.form.requestSubmit();
            return prevented;
        }"""
    )
    assert prevented == [False, True]


def test_enter_moves_to_the_next_box_and_presses_nothing(club):
    page = start(club, "mass-combat?preset=aldermere")
    posts = sent_by(page)
    page.get_by_text("Referee's powers").click()
    page.locator("summary", has_text="Change options").click()
    boxes = page.locator("form[data-do=set_options]").last.locator("input[inputmode]")
    boxes.first.press("Enter")
    expect(boxes.first).not_to_be_focused()
    for box in page.locator("form[data-do=set_options] input:visible").all():
        box.press("Enter")
    expect(page.locator("form[aria-busy]")).to_have_count(0)
    assert posts == []


def test_a_suggestion_is_sent_as_its_form_stands(club):
    page = club[0].visitor(PHONE)
    page.goto("/")
    page.locator("li", has_text="Space combat").get_by_role("link", name="Ana").click()
    page.get_by_role("link", name="Suggest orders").click()
    form = page.locator("details[open] > form.order").first
    expect(page.locator("#suggested li")).to_have_count(2)
    expect(form.locator("[name='f.heavy']:checked")).not_to_have_value("")
    form.locator(".chip:has([name='f.heavy'][value=''])").click()
    expect(page.locator("#suggested .tag:visible")).to_have_count(1)
    before = entries(page)
    double_tap(page.get_by_role("button", name="Give these 2 orders"))
    expect(page.get_by_text("Change the order of")).to_have_count(2)
    page.reload()
    assert entries(page) == before + 2
    locked_game = page.locator("details", has_text="Change the order of Steadfast")
    expect(locked_game.locator("[name='f.heavy']:checked")).to_have_value("")
