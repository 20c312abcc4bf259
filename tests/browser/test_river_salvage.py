"""Whole games in Chromium: beside a table on one phone, and on the screen from two devices."""

import pytest
from playwright.sync_api import expect

from tests.play import ODD_NAMES
from tests.site import LAPTOP, PHONE, go, invitation, overflows, press, serving


@pytest.fixture(scope="module")
def club(browser, tmp_path_factory):
    """One server for all these tests, and its owner's cookies."""
    with serving(browser, tmp_path_factory.mktemp("club"), "--demo") as site:
        site.signed_in = site.owner("Red").context.storage_state()
        yield site


def preset(club, label, size):
    page = club.visitor(size, storage_state=club.signed_in)
    page.goto("/new")
    page.locator(".card", has_text="River salvage").locator("a.button", has_text=label).click()
    return page


def start(page):
    go(page, "Start on this device")


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def token(page, name):
    return page.locator(f'.token[aria-label^="{name},"]')


def enter_dice(page, *faces):
    for box, face in zip(page.locator(".question input[type=number]").all(), faces, strict=True):
        box.fill(str(face))
    press(page, "Enter the dice")


def roll_by_hand(page, *throws):
    press(page.locator("#call"), "Roll by hand")
    for faces in throws:
        enter_dice(page, *faces)


def scores(page):
    return page.locator(".points")


def pixel(page, x, y):
    page.locator("#window").scroll_into_view_if_needed()
    return page.evaluate(
        """([x, y]) => {
            const point = new DOMPoint(x, 120 - y).matrixTransform(plan.getScreenCTM());
            return [point.x, point.y];
        }""",
        [x, y],
    )


def centre(page, name):
    return [float(token(page, name).get_attribute(f"data-{axis}")) for axis in "xy"]


def drag(page, name, x, y):
    page.mouse.move(*pixel(page, *centre(page, name)))
    page.mouse.down()
    page.mouse.move(*pixel(page, x, y), steps=3)
    page.mouse.up()


def tap(page, x, y):
    page.touchscreen.tap(*pixel(page, x, y))


def stands(page, name, where):
    expect(token(page, name)).to_have_attribute("aria-label", f"{name}, {where}")


def replays(page, entries):
    """The board at each of these earlier entries."""
    address = page.url + ("&" if "?" in page.url else "?")
    return [page.request.get(f"{address}at={entry}").text() for entry in entries]


def test_a_whole_game_beside_a_table_on_one_phone(club):
    page = preset(club, "Beside a real table", PHONE)
    start(page)
    call = page.locator("#call")
    expect(page.locator("#plan")).to_contain_text("50 cm (20″) from the water")
    roll_by_hand(page, [3, 4])
    expect(call).to_contain_text("Centre the bridge 60 cm (24″) from the west edge")
    press(page, "Blue has deployed")
    press(page, "Red has deployed")
    expect(page.locator(".headline")).to_have_text("Turn 1")

    roll_by_hand(page, [6])
    expect(call).to_contain_text("The cargo has drifted 27.5 cm (11″) east")
    otter, heron = card(page, "Otter"), card(page, "Heron")
    press(otter, "River")
    press(otter, "Take a crate")
    expect(scores(page)).to_have_text(["0", "2"])
    expect(call).to_contain_text("Otter is in the river")
    expect(page.get_by_role("button", name="End turn 2")).to_have_count(0)

    otter.get_by_role("button", name="Face the current…").click()
    call.get_by_label("It is engaged in combat").check()
    roll_by_hand(page, [1, 2], [3, 4])
    expect(call.get_by_role("heading")).to_have_text("Move Otter 17.5 cm (7″) due east")
    expect(call).to_contain_text("take a disengage test")
    press(page, "It is still on the table")
    expect(otter.locator(".life")).to_have_text("3/4")

    press(heron, "Take a crate")
    press(heron, "Drop the crate")
    press(heron, "−1 life")
    press(page, "Take back my last order")
    expect(heron.locator(".life")).to_have_text("4/4")
    expect(scores(page)).to_have_text(["1", "2"])
    assert not overflows(page)
    roll_by_hand(page, [6])
    otter.get_by_role("button", name="Face the current…").click()
    roll_by_hand(page, [6, 6])
    expect(page.locator("#latest")).to_contain_text("Otter resists the current")
    expect(page.locator("#latest")).to_be_in_viewport()
    roll_by_hand(page, [6])
    press(otter, "South bank")
    roll_by_hand(page, [6])
    press(page, "End turn 5")
    expect(page.locator(".headline")).to_have_text("Red wins, 2 to 1.")
    assert all('id="plan"' in board and "f.to.0" not in board for board in replays(page, range(1, 12)))


def test_a_whole_game_on_the_screen_by_mouse_and_by_finger(club):
    south = preset(club, "On the screen", LAPTOP)
    go(south, "Next: invite the players")
    north = club.join(invitation(south, "Blue"), "Blue", PHONE)
    south.get_by_role("button", name="Publish").click()
    roll_by_hand(south, [2, 3])

    drag(south, "Otter", 25, 20)
    expect(card(south, "Otter").get_by_role("alert")).to_contain_text(
        "50 cm (20″) or more from the water. R3"
    )
    for name, x in [("Otter", 25), ("Vole", 50), ("Ox", 80)]:
        drag(south, name, x, 4)
        stands(south, name, "on the south bank")
    stands(north, "Ox", "on the south bank")
    expect(south.locator("#call")).to_contain_text("Still to deploy: Blue.")
    # Each tap deploys a model and chooses the next.
    for name, x in [("Heron", 30), ("Wren", 60), ("Boar", 90)]:
        tap(north, x, 113)
        stands(north, name, "on the north bank")
    expect(south.locator(".headline")).to_have_text("Turn 1")
    roll_by_hand(south, [6])

    drag(south, "Otter", *centre(south, "Vole"))
    expect(card(south, "Otter").get_by_role("alert")).to_contain_text("would overlap that of Vole. R1")
    drag(south, "Otter", 25, 44)
    expect(south.locator("#aim")).to_have_text("40 cm (16″)")
    drag(south, "Otter", 27.5, 56.3)
    press(card(south, "Otter"), "Move")
    press(card(south, "Otter"), "Take a crate")
    expect(scores(north)).to_have_text(["0", "2"])

    tap(north, *centre(north, "Heron"))
    tap(north, 15, 60)
    expect(card(north, "Heron")).to_contain_text("and end in the river")
    tap(north, 15, 60)
    expect(south.locator("#wading")).to_contain_text("Heron is in the river")
    west = centre(north, "Heron")[0]
    card(north, "Heron").get_by_role("button", name="Face the current…").click()
    roll_by_hand(north, [1, 1], [4, 4])
    assert centre(north, "Heron")[0] == pytest.approx(west + 20)
    expect(card(north, "Heron").locator(".life")).to_have_text("3/4")
    roll_by_hand(north, [6])
    assert not overflows(north)

    token(north, "Heron").focus()
    for key in ("Shift+ArrowUp", "Enter"):
        north.keyboard.press(key)
    stands(north, "Heron", "on the north bank")
    for _turn in range(3):
        roll_by_hand(north, [6])
    expect(south.locator(".headline")).to_have_text("Red wins, 2 to 0.")
    assert all('id="plan"' in board for board in replays(north, [1, 2, 5, 13]))


def test_a_finger_drags_a_model_of_the_demo_without_scrolling_the_page(club):
    page = club.visitor(PHONE)
    page.goto("/")
    page.locator(".card", has_text="The wreck at Alder Ford").get_by_role("link", name="All seats").click()
    expect(page.locator("#wading")).to_contain_text("Heron is in the river")
    finger = page.context.new_cdp_session(page)
    path = [pixel(page, 48, y) for y in (53, 45, 38, 33)]
    scrolled = page.evaluate("scrollY")
    for kind, (x, y) in zip(["touchStart", *["touchMove"] * 3], path, strict=True):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    expect(page.locator("#aim")).to_have_text("20 cm (8″)")
    assert page.evaluate("scrollY") == scrolled
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(card(page, "Vole").get_by_role("button", name="Move")).to_be_in_viewport()
    table = page.locator("#window").bounding_box()
    assert 0 <= table["y"] <= card(page, "Vole").bounding_box()["y"] - table["height"]
    press(card(page, "Vole"), "Move")
    assert centre(page, "Vole") == [48, 33]

    page.get_by_role("button", name="Zoom").click()
    expect(token(page, "Vole")).to_be_in_viewport()
    # A near miss is brought into contact with the cargo, though another model stands close by.
    page.get_by_role("button", name="Zoom").click()
    tap(page, 90, 30)
    card(page, "Vole").get_by_role("button", name="Cancel").click()
    expect(page.locator("#aim")).to_have_attribute("visibility", "hidden")
    tap(page, 44.5, 56.3)
    press(card(page, "Vole"), "Move")
    press(card(page, "Vole"), "Take a crate")
    expect(scores(page)).to_have_text(["1", "4"])


def test_odd_names_stay_text_and_collisions_are_ticked(club):
    page = preset(club, "Beside a real table", PHONE)
    names = [name for name in ODD_NAMES if not name.isalnum()]
    page.fill("[name='f.setup.players.0.name']", "<b>Wolf & Blake")
    for n, name in enumerate(names[:6]):
        page.fill(f"[name='f.setup.players.{n // 3}.models.{n % 3}.name']", name)
    page.get_by_text("Options and house rules").click()
    page.get_by_label("Collisions").check()
    start(page)
    expect(page.locator("#plan")).to_contain_text("<b>Wolf & Blake: within")
    for label in ("Roll for the bridge", "<b>Wolf & Blake has deployed", "Red has deployed"):
        press(page, label)
    first, caught = card(page, names[0]), card(page, names[4])
    press(first, "River")
    press(caught, "River")
    first.get_by_role("button", name="Face the current…").click()
    page.get_by_role("radio", name="It failed").check()
    press(page, "Test the current")
    page.get_by_role("group", name="Touched on the way").get_by_role("checkbox").check()
    page.get_by_role("group", name="Left the table").get_by_role("checkbox", name=names[0]).check()
    press(page, "Done")
    expect(first).to_contain_text("swept away")
    expect(caught.locator(".life")).to_have_text("2/3")


def test_without_a_script_the_centre_is_typed_and_names_stay_text(club):
    page = club.visitor(storage_state=club.signed_in, java_script_enabled=False)
    page.goto("/new/river-salvage?preset=screen")
    page.fill("[name='f.setup.players.0.models.0.name']", '<i>"&')
    start(page)
    page.get_by_role("button", name="Roll for the bridge").click()
    odd = card(page, '<i>"&')
    odd.get_by_text("Coordinates and role-play text").click()
    odd.locator("[name='f.to.0']").fill("20,5")
    odd.locator("[name='f.to.1']").fill("115")
    odd.get_by_role("button", name="Deploy").click()
    expect(page.locator("#token-0")).to_have_attribute("data-x", "20.5")
    expect(page.locator("#token-0 text")).to_have_text('<i>"&')


def test_a_late_preview_does_not_free_a_form_that_is_being_sent(club):
    page = club.visitor()
    page.goto("/")
    page.locator(".card", has_text="The wreck at Alder Ford").get_by_role("link", name="All seats").click()
    held = []
    page.route(
        page.url, lambda route: held.append(route) if route.request.method == "POST" else route.fallback()
    )
    with page.expect_request(lambda request: request.method == "POST" and request.url == page.url):
        drag(page, "Boar", 90, 80)
    card(page, "Boar").get_by_role("button", name="Move").click()
    held[0].abort()
    expect(page.locator("#toast")).to_be_visible()
    expect(page.locator("form[aria-busy]")).to_have_count(1, timeout=1000)
    held[1].abort()
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def test_a_second_tap_while_the_game_loads_opens_no_second_game(club):
    page, sent = preset(club, "Beside a real table", PHONE), []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    # An empty answer leaves the browser on the form, as a slow network does.
    page.route("**/games/*", lambda route: route.fulfill(status=204))
    with page.expect_response(lambda response: response.status == 204):
        page.get_by_role("button", name="Start on this device").click()
    page.evaluate("document.getElementById('setup').requestSubmit()")
    page.evaluate("fetch('/healthz')")
    assert len(sent) == 1


def test_an_aimed_move_is_made_or_cancelled_but_never_dropped(club):
    page = preset(club, "On the screen", PHONE)
    page.get_by_text("Options and house rules").click()
    page.get_by_label("Collisions").check()
    start(page)
    press(page, "Roll for the bridge")
    names = page.locator(".token").evaluate_all(
        "(all) => all.map((each) => each.querySelector('text').textContent)"
    )
    for n, name in enumerate(names):
        tap(page, 30 + n % 3 * 30, 113 if n < 3 else 7)
        stands(page, name, "on the north bank" if n < 3 else "on the south bank")
    first, second = names[:2]

    def aim(name, x, y):
        page.locator(".roster button", has_text=name).click()
        tap(page, x, y)
        expect(card(page, name).locator(".preview")).to_contain_text(f"{name} would go")

    aim(names[2], 90, 90)
    expect(card(page, names[2]).get_by_role("button", name="End its activation", exact=True)).to_be_hidden()
    page.locator(".roster button", has_text=first).click()
    page.get_by_role("button", name="End turn 1").click()
    expect(page.locator("#toast")).to_contain_text(f"First make or cancel the move of {names[2]}.")
    card(page, names[2]).get_by_role("button", name="Go there, and end its activation").click()
    expect(card(page, names[2]).locator("h3")).to_contain_text("done")
    assert centre(page, names[2]) == pytest.approx([90, 90], abs=0.5)

    # No bridge can stand at 15 or 25 cm.
    aim(second, 25, 60)
    press(card(page, second), "Move")
    aim(second, 60, 90)
    card(page, second).get_by_role("button", name="Cancel").click()
    aim(first, 15, 60)
    card(page, first).get_by_role("button", name="Go there, and end its activation").click()
    test = page.locator("details[open] > form[data-do=end_activation]")
    test.get_by_role("radio", name="It failed").check()
    before = centre(page, second)
    roll_by_hand(page, [4, 4])
    assert centre(page, second) != before
    page.locator(".roster button", has_text=second).click()
    expect(card(page, second).get_by_role("button", name="Face the current…")).to_be_visible()
    expect(page.locator("#aim")).to_have_attribute("visibility", "hidden")
