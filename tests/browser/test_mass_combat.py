"""An evening at the table, in Chromium."""

import re

import yaml
from playwright.sync_api import expect

from tests.mass_combat.positions import MAUD, muster, unit
from tests.play import ODD_NAMES
from tests.site import LAPTOP, PHONE, invitation, overflows, press

# Nobody is destroyed or breaks, so the day lasts all its hours whatever the dice.
LOSSES = "d6\t≤-100\t-99 to 99\t100+\n≤6\t1\t1\t1\n7+\t1\t2\t2"
MORALE = "d100\tholds\n" + "".join(
    f"{morale}\t1-100\n" for morale in ("militia", "normal", "veteran", "elite")
)


def box(page, path):
    return page.locator(f"[name='f.{path}']")


def card(page, character):
    return page.get_by_role("region", name=character, exact=True)


def start(page, setup, **options):
    text = yaml.safe_dump({"ruleset": "mass-combat", "title": "A test", "setup": setup, "options": options})
    page.goto("/new/mass-combat")
    page.locator("#from-file input").set_input_files(
        {"name": "battle.yaml", "mimeType": "text/yaml", "buffer": text.encode()}
    )
    expect(box(page, "title")).to_have_value("A test")
    page.get_by_role("button", name="Start on this device").click()
    expect(page.locator("#battlefield")).to_be_visible()


def settle_everything(master):
    while (failure := master.locator(".trial form[data-do=outcome]", has_text="Failure")).count():
        press(failure.first, "Failure")


def test_a_full_day_with_two_characters(site):
    master = site.owner()
    master.goto("/new/mass-combat?preset=aldermere")
    for place, (name, player, company) in enumerate(
        [("Isolde", "Ana", "Aldermere Pikes"), ("Perrin", "Bruno", "Guild Crossbows")]
    ):
        press(master, "Add: Character")
        box(master, f"setup.characters.{place}.name").fill(name)
        box(master, f"setup.characters.{place}.player").fill(player)
        units = box(master, f"setup.characters.{place}.unit")
        units.select_option(units.locator("option", has_text=company).get_attribute("value"))
    box(master, "setup.characters.0.leads").check()
    master.click("#options > summary")
    box(master, "options.day_hours").fill("3")
    box(master, "options.loss_table").fill(LOSSES)
    box(master, "options.morale_table").fill(MORALE)
    master.get_by_role("button", name="Next: invite the players").click()
    links = {player: invitation(master, player) for player in ("Ana", "Bruno")}
    master.get_by_role("button", name=re.compile("^Publish")).click()
    expect(master.locator("#battlefield")).to_be_visible()
    ana, bruno = (site.join(link, player, PHONE) for player, link in links.items())

    # An open odds panel plays out thousands of battles after each order.
    for page in (master, ana, bruno):
        page.click("#odds > summary")

    press(ana, "Heroic", exact=False)
    press(bruno, "Timid", exact=False)
    expect(card(master, "Perrin").locator("header")).to_contain_text("Timid")
    press(master, "Play on to nightfall")
    expect(master.locator(".held")).to_contain_text("the action of Isolde")
    expect(master.get_by_role("button", name="Play on to nightfall")).to_have_count(0)

    event = card(master, "Perrin").locator(".trial b").inner_text()
    expect(card(bruno, "Perrin").locator(".trial b")).to_have_text(event)
    actions = ["Flee the field", "Organise the defence", "Find a mount", "Join an ally"]
    expect(bruno.locator(".choices button > span")).to_have_text(actions)
    expect(card(bruno, "Isolde").get_by_role("button")).to_have_count(0)
    assert not overflows(bruno)
    press(bruno, "Organise the defence", exact=False)
    press(ana, "Lead a bold attack", exact=False)
    for name in ("Isolde", "Perrin"):
        press(card(master, name).locator(".trial", has_text="Action"), "Success")
    settle_everything(master)
    press(card(master, "Isolde"), "Critical")
    press(master, "Play on this hour")
    master.locator("#battlefield summary", has_text="Aldermere Pikes").click()
    strike = master.locator("details[open] .strikes p").first
    expect(strike).to_contain_text(
        re.compile(r"\+10 Tactics\) = \d+\. Own table, row ≥ 7.*×1.5 \(bold attack\)")
    )
    expect(card(ana, "Isolde")).to_contain_text("Lost last hour")

    bruno.close()
    # From here on the players call out their choices, and the game master taps them in.
    for hour in (2, 3):
        expect(master.locator(".headline")).to_have_text(f"Day 1, hour {hour}")
        for name in ("Isolde", "Perrin"):
            press(card(master, name), "Prudent")
        press(master, "Play the hour")
        for name in ("Isolde", "Perrin"):
            if not card(master, name).get_by_role("button", name="No action", exact=True).is_visible():
                card(master, name).locator("> details > summary").first.click()
            press(card(master, name), "No action")
        settle_everything(master)
        press(card(master, "Isolde"), "Fumble")
        press(master, "Play on this hour")

    expect(master.locator(".headline")).to_have_text("Night after day 1")
    expect(master.locator(".plot .side-0 circle")).to_have_count(4)
    for page in (master, ana):
        expect(page.locator(".chronicle")).to_contain_text("In hour 1, Isolde led a bold attack")
        expect(page.locator(".chronicle")).to_contain_text("After 3 hours of battle night fell")
    press(master, "Start day 2")
    expect(master.locator(".plot .night")).to_have_count(1)


def test_armies_are_built_saved_and_paired_by_tapping(site):
    page = site.owner()
    page.goto("/new/mass-combat")
    box(page, "title").fill("A skirmish")
    knights = "setup.armies.0.units.0"
    box(page, "setup.armies.0.name").fill("Crown")
    box(page, "setup.armies.0.strategy").fill("20")
    box(page, f"{knights}.name").fill("Knights")
    box(page, f"{knights}.men").fill("50")
    expect(page.locator(".item .summary").first).to_have_text("Power 300 = 50 men × 6 (base 6)")
    for trait, value in {"weapons": "heavy", "armour": "heavy", "mobility": "mounted"}.items():
        box(page, f"{knights}.{trait}").select_option(value)
    expect(page.locator(".item .summary").first).to_have_text(
        "Power 550 = 50 men × 11 (base 6, +1 heavy weapons, +2 heavy armour, +2 mounted)"
    )
    press(page, "Save to: Armies")

    page.goto("/new/mass-combat")
    box(page, "title").fill("A skirmish")
    for place, (label, name) in enumerate(
        [("Crown", "Crown"), ("Clans of the Fells (ready-made)", "Clans of the Fells")]
    ):
        page.locator(f"[name='load.f.setup.armies.{place}']").select_option(label=label)
        expect(box(page, f"setup.armies.{place}.name")).to_have_value(name)
    page.get_by_role("button", name="Start on this device").click()

    press(page, "Roll initiative, and pair by hand")
    field = page.locator("#battlefield")
    expect(field.locator(".picker")).to_contain_text("Knights")
    expect(field.get_by_role("button", name="Red Axes")).to_contain_text("on average it loses")
    press(field, "Red Axes", exact=False)
    field.locator("label", has_text="Crag Spears").click()
    press(field, "Red Axes", exact=False)
    expect(field.locator("#pair-1 .name")).to_have_text(
        ["Knights", "Red Axes", re.compile("In support: Crag Spears")]
    )
    expect(field.locator(".free .unit")).to_have_count(6)
    press(page, "Play on this hour")
    field.locator("summary").click()
    expect(field.locator(".strikes p").last).to_contain_text(
        re.compile(r"\+5 leader, \+5 support\) = \d+\. Vexil's default table, row")
    )

    page.get_by_role("link", name="Tables").click()
    expect(page.locator(".mark.house")).to_have_count(3)
    box(page, "options.loss_table").fill(LOSSES.replace("7+", "9+"))
    press(page, "Use these tables")
    expect(page.get_by_role("alert")).to_contain_text("Cell A3, “9+”: There is a gap after cell A2")
    expect(box(page, "options.loss_table")).to_have_value(LOSSES.replace("7+", "9+"))
    box(page, "options.loss_table").fill(LOSSES)
    press(page, "Use these tables")
    expect(page.locator("#loss_table")).to_contain_text("Own table")
    press(page, "Go back to Vexil's default table")
    expect(page.locator(".mark.house")).to_have_count(3)


def test_25_against_25_fits_a_laptop_and_odd_names_show_as_typed(site):
    page = site.owner()
    crown = [unit(f"Aldermere Pikes {n}", 100 + 9 * n, leader=MAUD) for n in range(25)]
    rebels = [unit(name, 200) for name in ODD_NAMES] + [unit(f"Crag Spears {n}", 150) for n in range(15)]
    rebels[-1]["name"] = "Second company of the Upper Fells Spears"
    start(page, muster(crown, rebels))
    press(page, "Play the hour")
    names = page.locator("#battlefield .name")
    assert sorted(names.all_inner_texts()) == sorted(each["name"] for each in crown + rebels)
    assert page.locator("#battlefield").bounding_box()["height"] < LAPTOP["height"] - 60
    assert names.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
    assert names.first.evaluate("each => parseFloat(getComputedStyle(each).fontSize)") >= 13
    press(page, "Play on to nightfall")
    expect(page.locator(".chronicle")).to_contain_text("Crown took the field with 5200 men in 25 units")
    page.set_viewport_size(PHONE)
    assert not overflows(page)


def test_an_invited_general_brings_the_second_army(site):
    master = site.owner()
    master.goto("/new/mass-combat")
    box(master, "title").fill("A challenge")
    master.locator("[name='load.f.setup.armies.0']").select_option(label="Host of the March (ready-made)")
    expect(box(master, "setup.armies.0.name")).to_have_value("Host of the March")
    master.get_by_role("button", name="Next: invite the players").click()
    expect(master.locator("#opening")).to_contain_text("A battle needs two armies.")
    master.get_by_label("Another player's name").fill("Bruno")
    press(master.locator("form", has=master.get_by_label("Another player's name")), "Make a link")

    bruno = site.join(master.get_by_label("Invitation link").input_value(), "Bruno", PHONE)
    bruno.locator("[name='load.f.brought']").select_option(label="Clans of the Fells (ready-made)")
    expect(box(bruno, "brought.name")).to_have_value("Clans of the Fells")
    press(bruno, "Add it to the game")
    expect(bruno.locator("#bring")).to_have_count(0)
    master.get_by_role("button", name="Publish the game").click()
    expect(bruno.locator("#battlefield .side-1 .unit")).to_have_count(8)
