"""A forum battle, from the first start to the ledger."""

import re

from playwright.sync_api import expect

from tests.site import PHONE, invitation, overflows, press

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def type_ship(form, path, name, *, hull, cost, force):
    profile = {
        "name": name,
        "type": "escort",
        "class": "Cobra",
        "shield": 0,
        "hull": hull,
        "agility": 3,
        "cost": cost,
    }
    for field, value in profile.items():
        form.locator(f'[name="{path}.{field}"]').fill(str(value))
    press(form, "Add: Weapon")
    form.locator(f'[name="{path}.weapons.0.category"]').select_option("light")
    form.locator(f'[name="{path}.weapons.0.count"]').fill("1")
    form.locator(f'[name="{path}.weapons.0.force"]').fill(str(force))


def open_hangar(page, name):
    page.locator(".top summary", has_text=name).click()
    page.get_by_role("link", name="My library").click()
    page.get_by_role("link", name="Hangar").click()


def copied(page, chapter, markup):
    page.locator(".copy", has_text=chapter).get_by_role("link", name=markup).click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    page.evaluate("document.getElementById('toast').textContent = ''")
    return page.evaluate("navigator.clipboard.readText()")


def fire(page, target, say=""):
    page.get_by_role("button", name=f"Aim everything at {target}").click()
    form = page.locator("details[open] > form[data-do=fire]")
    expect(form.get_by_role("radio", name=f"{target} 1+")).to_be_checked()
    form.get_by_label("Role-play text").fill(say)
    press(form, "Seal the order")


def test_two_players_a_reinforcement_and_a_referee_play_to_validation(site, tmp_path):
    # The referee opens the battle. Equal agilities always hit here, so the dice decide nothing.
    referee = site.owner(**CLIPBOARD)
    referee.goto("/new/space-combat")
    referee.get_by_label("Title").fill("Ambush at the gate")
    referee.get_by_label("Location").fill("Outer gate")
    type_ship(referee, "f.setup.ships.0", "Lance", hull=10, cost=400, force=2)
    referee.get_by_label("Player", exact=True).fill("Ana")
    referee.get_by_label("Side", exact=True).fill("Empire")
    referee.get_by_label("Opening text").fill("Two sparks drift out of the gate.")
    referee.get_by_text("Options and house rules").click()
    press(referee, "Add: Shooter's agility")
    referee.locator('[name="f.options.to_hit.0.key"]').fill("3")
    press(referee, "Add: Target's agility")
    referee.locator('[name="f.options.to_hit.0.value.0.key"]').fill("3")
    referee.locator('[name="f.options.to_hit.0.value.0.value"]').fill("1")
    # With no time to order in, each enemy counts as absent, and a tap must still aim at it.
    referee.get_by_label("Hours a round").fill("0")
    referee.get_by_role("button", name="Next: invite the players").click()
    expect(referee.get_by_text("Not ready yet")).to_be_visible()

    ana = site.join(invitation(referee, "Ana"), "Ana", PHONE, timezone_id="Europe/Paris")
    referee.get_by_label("Another player's name").fill("Bob")
    press(referee.locator("#new-seat"), "Make a link")
    bob = site.join(referee.get_by_label("Invitation link").last.input_value(), "Bob")
    press(referee, "Make an open link")
    open_link = referee.locator("#open-link").get_by_label("Invitation link").input_value()

    # Bob types his ship once, in his hangar, and brings it from there.
    lobby = bob.url
    open_hangar(bob, "Bob")
    type_ship(bob, "f.kept", "Fang", hull=8, cost=500, force=3)
    press(bob, "Save")
    bob.goto(lobby)
    bob.get_by_role("combobox", name="Hangar").select_option(label="Fang")
    expect(bob.locator('[name="f.brought.hull"]')).to_have_value("8")
    bob.get_by_label("Side", exact=True).fill("Chaos")
    press(bob, "Add it to the game")
    referee.get_by_role("button", name="Publish the game").click()

    # Those in the lobby are taken to the battle, and the window is counting down.
    expect(ana.locator(".window .countdown").first).to_have_text(re.compile(r"(29|30)m \d+s"))
    expect(ana.locator(".deadline time")).to_contain_text(re.compile("CES?T"))
    expect(ana.locator("#board")).to_contain_text("Orders are overdue")
    assert not overflows(ana)
    fire(ana, "Fang", "For the throne!")
    expect(bob.locator(".ship", has_text="Lance")).to_contain_text("ordered")
    expect(ana.locator(".ship .sealed")).to_have_text("Lance aims light weapons at Fang.")
    expect(ana.locator("form[data-do=fire] [name=say]").first).to_have_value("For the throne!")
    assert "Lance aims" not in bob.content() + referee.content()
    assert "For the throne!" not in bob.content() + referee.content()

    # What Bob has typed outlives the reinforcement that changes his form.
    typed = bob.locator("details[open] > form[data-do=fire]").get_by_label("Role-play text")
    typed.fill("Blood and rust.")
    cid = site.join(open_link, "Cid", PHONE)
    join = cid.locator("form[data-do=join]")
    join.get_by_label("Side").select_option("Empire")
    type_ship(join, "f.ship", "Dart", hull=3, cost=205, force=2)
    press(join, "Join the battle")
    expect(bob.get_by_role("radio", name="Dart 1+")).to_be_visible()
    expect(typed).to_have_value("Blood and rust.")
    fire(bob, "Dart", "Blood and rust.")
    fire(cid, "Fang")

    # Round 1 would wait for the window, so the referee resolves it.
    expect(referee.locator(".tag.ordered")).to_have_count(3)
    expect(referee.locator("#advice")).to_contain_text("Round 1 waits")
    referee.locator("summary", has_text="Resolve round 1").click()
    press(referee, "Resolve round 1")
    expect(bob.locator("#story")).to_contain_text("For the throne!")
    expect(cid.locator(".ship.destroyed")).to_contain_text("Dart")
    expect(bob.locator("#story .die")).to_have_count(3)
    late = site.visitor()
    assert late.goto(open_link).status == 410

    # From here the clock resolves each round as soon as all have ordered.
    for round_number in (2, 3):
        for page, target in ((ana, "Fang"), (bob, "Lance")):
            expect(page.locator(".headline")).to_contain_text(f"Round {round_number}")
            fire(page, target)
    expect(referee.locator(".headline")).to_contain_text("Victory for Empire")
    press(referee, "Validate the battle")
    expect(ana.locator(".payouts tr", has_text="Ana")).to_contain_text("62")

    referee.get_by_role("slider").fill("1")
    expect(referee.locator(".ship")).to_have_count(2)
    expect(referee.locator(".ship", has_text="Fang")).to_contain_text("8 / 8")
    referee.get_by_role("link", name="Now").click()
    opening = copied(referee, "Opening", "BBCode")
    assert "[quote]Two sparks drift out of the gate.[/quote]" in opening
    assert re.search(r"Fang +Chaos +Bob +escort +Cobra +0 +8 +3 +500", opening)
    round_one = copied(referee, "Round 1", "Markdown")
    assert "> **Bob:** Blood and rust." in round_one
    assert "Round 2" not in round_one

    receipt = referee.locator(".receipt code").inner_text()
    with referee.expect_download() as download:
        referee.get_by_role("link", name="Download the log").click()
    download.value.save_as(tmp_path / "log.jsonl")
    late.goto("/verify")
    late.get_by_label("Log file").set_input_files(tmp_path / "log.jsonl")
    late.get_by_label("An earlier receipt").fill(receipt)
    late.get_by_role("button", name="Verify").click()
    expect(late.get_by_role("status").first).to_contain_text("Rolls checked: 3")

    cid.goto("/ledger")
    expect(cid.locator("tfoot td")).to_have_text(["62", "102", "164"])


def test_demo_is_one_click_from_any_seat_and_takes_dice_by_hand(demo_site):
    page = demo_site.visitor(PHONE)
    page.goto("/")
    page.locator("li", has_text="Space combat").get_by_role("link", name="Ana").click()
    # With both her ships' forms open, a tap on an enemy aims the one that she tapped last.
    for ship in ("Kestrel", "Steadfast", "Nettle"):
        page.locator(".ship .cover", has_text=ship).click()
    aimed = page.locator("details:has(> form [value=Nettle]:checked) > summary")
    expect(aimed).to_have_text(["Order Steadfast"])

    page.goto("/")
    page.locator("li", has_text="Space combat").get_by_role("link", name="Referee").click()
    page.get_by_text("Referee's powers").click()
    page.locator("summary", has_text="Change options").click()
    page.get_by_label("Dice by hand").check()
    press(page, "Change options")
    page.locator("summary", has_text="Resolve round 2").click()
    press(page, "Roll by hand")
    expect(page.locator("#story")).to_contain_text("Orders are locked and opened")
    while page.locator(".question").count():
        for die in page.locator(".question input[type=number]").all():
            die.fill("1")
        press(page, "Enter the dice")
    expect(page.locator(".headline")).to_contain_text("Round 3")
    expect(page.locator("#story")).to_contain_text("Roll 2 was made by hand, and is unverified.")
    assert not overflows(page)

    other = demo_site.visitor()
    other.goto(page.url)
    other.get_by_role("button", name="Restart the demo").click()
    expect(page.locator("#toast")).to_contain_text("There is no such page")

    page.goto("/api/v1/docs")
    expect(page.get_by_text("/api/v1/games/{game_id}/orders")).to_be_visible()
