"""The Epic campaign as its players use it, on phones beside the table."""

from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.site import PHONE, double_tap, go, invitation, overflows, press, serving

CASES = Path(__file__).parent.parent / "cases" / "epic-campaign"


@pytest.fixture(scope="module")
def club(browser, tmp_path_factory):
    """One server for all these tests, and its owner's phone."""
    with serving(browser, tmp_path_factory.mktemp("epic"), "--demo") as site:
        yield site, site.owner(size=PHONE)


def load(page, case):
    page.goto("/new/epic-campaign")
    page.get_by_text("Fill this in from a game file").click()
    page.get_by_label("Game file").set_input_files(CASES / case)
    expect(page.locator('[name="f.setup.factions.0.name"]')).to_have_value("empire")
    page.get_by_label("Title").fill(case)


def invade(page, territory, *armies):
    page.locator(f'[data-region="{territory}"]').click()
    card = page.locator(".map-cards > .chosen")
    for army in armies:
        card.get_by_role("checkbox", name=army).check()
    press(card, "Invade")


def unfold(page, label):
    prompt = page.locator("details.prompt", has=page.locator("> summary", has_text=label))
    prompt.locator("> summary").click()
    return prompt


def report(reporter, confirmer, label):
    press(reporter, label)
    press(confirmer, "Confirm")


def tick(page, faction, *goals):
    for goal in goals:
        page.get_by_label(f"{goal}: {faction}").check()


def set_units(page, formation, units):
    row = page.get_by_role("group", name=formation, exact=True)
    row.locator("summary").click()
    press(row, str(units))
    return row


def test_three_armies_through_the_second_battle(club):
    site, ana = club
    load(ana, "three-armies-second-battle.yaml")
    go(ana, "Next: invite the players")
    bob = site.join(invitation(ana, "bob"), "Bob", PHONE)
    go(ana, "Publish the game")
    board = ana.url.split("?")[0]
    # The referee stands in for Ana, so only Bob's reports wait to be confirmed.
    ana.goto(f"{board}?as=ana")
    bob.wait_for_url(lambda address: address.split("?")[0] == board)

    invade(ana, "Xanth", "Imperial01")
    for page in (ana, bob):
        page.get_by_role("link", name="The battle of Xanth").click()
    expect(ana.get_by_role("button", name="Start the battle")).to_have_count(0)

    # The running total bars three armies, and says what two would leave.
    for army in ("Alfa", "Beta", "Delta"):
        bob.get_by_role("checkbox", name=army).check()
    expect(bob.locator("[data-gauge=points]")).to_contain_text("over the limit 12000 / 8000")
    expect(bob.get_by_role("button", name="Commit")).to_be_disabled()
    bob.get_by_role("checkbox", name="Beta").uncheck()
    expect(bob.locator("[data-gauge=armies] output")).to_have_text("2")
    expect(bob.locator("[data-left]")).to_have_text("4000")
    expect(bob.locator("[data-left-armies]")).to_have_text("Beta")
    assert not overflows(bob)
    press(bob, "Commit")
    report(bob, ana, "Start the battle")

    reaver = set_units(ana, "Reaver (Imperial01)", 4)
    press(reaver, "Critical")
    guard = ana.get_by_role("group", name="Guard (Imperial01)")
    # Taps that come faster than the server answers all count.
    taps = "(row, marks) => marks.forEach(mark => row.querySelector(mark).click())"
    guard.evaluate(taps, ["[data-counter=fewer]", "[data-counter=fewer]", "button[name='f.broken']"])
    expect(guard).to_contain_text("worth 1250 of 2500")
    expect(bob.locator("#standing strong")).to_have_text(["8000", "2750"])
    press(ana, "End turn 1")
    press(ana, "End turn 2")

    tick(bob, "empire", "Blitzkrieg")
    expect(bob.locator("#outlook [data-score]:visible")).to_contain_text("eldar 8000, empire 2750")
    expect(bob.locator(".goals [scope=col]")).to_have_text(["eldar", "empire"])
    depth = "table => table.getBoundingClientRect().top + scrollY"
    before = bob.locator(".goals").evaluate(depth)
    tick(bob, "empire", "Take And Hold")
    assert bob.locator(".goals").evaluate(depth) == before
    tick(bob, "eldar", "Defend The Flag")
    expect(bob.locator("#outlook [data-score]:visible")).to_contain_text("empire would win")
    assert not overflows(bob)
    report(bob, ana, "End turn 3")

    expect(ana.locator("#verdict")).to_contain_text(
        "empire scored at least 2 goals, and more than eldar: 2–1"
    )
    expect(ana.get_by_role("button", name="Start the battle")).to_have_count(0)
    press(ana, "It survives")
    press(ana, "Start the battle")
    expect(bob.get_by_role("heading", name="The second battle of Xanth")).to_be_visible()
    expect(bob.locator(".own .formation")).to_have_attribute("aria-label", "Host (Beta)")
    expect(reaver.locator("summary")).to_have_text("4/6")
    expect(reaver.get_by_role("button", name="One unit more")).to_be_disabled()
    press(ana, "End turn 1")
    press(ana, "End turn 2")
    tick(bob, "empire", "Blitzkrieg", "Take And Hold", "Break Their Spirit")
    report(bob, ana, "End turn 3")

    expect(bob.locator("#verdict")).to_contain_text("Xanth is held by empire")
    expect(bob.locator("#fates")).to_contain_text("Beta retreated to Zenith")
    ana.get_by_role("link", name="Armies").click()
    expect(ana.locator(".formation", has_text="Guard")).to_contain_text("18 of 20")
    expect(ana.locator(".army", has_text="Alfa")).to_contain_text("at Zenith")


def test_reports_survive_double_taps_late_casualties_and_a_new_turn(club):
    site, marshal = club
    marshal.goto("/new/epic-campaign?preset=battle")
    marshal.get_by_label("Title").fill("Two phones")
    go(marshal, "Next: invite the players")
    red, blue = (site.join(invitation(marshal, f"Player {n}"), f"Newcomer {n}", PHONE) for n in (1, 2))
    go(marshal, "Publish the game")
    for page in (red, blue):
        page.goto(marshal.url.split("?")[0])
    report(red, blue, "Start the battle")
    for turn in (1, 2):
        double_tap(red.get_by_role("button", name=f"End turn {turn}"), 400)
        expect(red.locator("#confirm")).to_contain_text("Your report waits")
        # Both ending the turn would only hand the confirming back and forth.
        expect(blue.get_by_role("button", name=f"End turn {turn}")).to_be_disabled()
        double_tap(blue.get_by_role("button", name="Confirm"), 400)
        expect(red.locator(".turns [aria-current]")).to_have_text(str(turn + 1))

    tick(blue, "Defender", "Take And Hold")
    tick(red, "Attacker", "Blitzkrieg")
    press(red, "End turn 3")
    expect(blue.locator("#confirm")).to_contain_text("Attacker 1")
    press(blue, "One unit fewer", exact=False)
    expect(red.locator("#dropped")).to_contain_text("was dropped")
    expect(red.get_by_label("Blitzkrieg: Attacker")).to_be_checked()
    expect(blue.get_by_label("Take And Hold: Defender")).to_be_checked()
    assert not overflows(red)
    report(red, blue, "Send it again")
    expect(blue.locator("#ending")).to_contain_text("Attacker 1 (Blitzkrieg)")
    for page in (red, blue):
        expect(page.get_by_role("button", name="End turn 4")).to_be_enabled()
        expect(page.locator(".goals :checked")).to_have_count(0)


def test_one_army_goes_in_part(club):
    _site, page = club
    load(page, "limit-and-partial-commit.yaml")
    go(page, "Start on this device")
    invade(page, "Ford", "Cadia")
    page.get_by_role("link", name="The battle of Ford").click()
    huge = page.locator("[data-army=Huge]")
    huge.get_by_text("Send only some formations").click()
    huge.get_by_label("Boyz").check()
    page.get_by_role("checkbox", name="Big").check()
    expect(page.get_by_text("These armies fit whole")).to_be_visible()
    expect(page.get_by_role("button", name="Commit")).to_be_disabled()
    page.get_by_role("checkbox", name="Small").check()
    expect(page.locator("[data-gauge=points] output")).to_have_text("8000")
    expect(page.locator("[data-left]")).to_have_text("2000")
    assert not overflows(page)
    press(page, "Commit")
    expect(page.locator("#side-2")).to_contain_text("Committed: 8000 points, with 2000 held back.")


def test_siege_to_capitulation(club, tmp_path):
    _site, page = club
    load(page, "stronghold-siege.yaml")
    # The fort gets a gun, and the empire two more territories to retreat to.
    page.locator('[value="add f.setup.territories.0.defences"]').click()
    page.locator('[name="f.setup.territories.0.defences.0"]').fill("Cannon")
    for place, name in ((2, "Rear"), (3, "Port")):
        press(page, "Add: Territory")
        page.locator(f'[name="f.setup.territories.{place}.name"]').fill(name)
        page.locator(f'[name="f.setup.territories.{place}.owner"]').select_option("empire")
        borders = page.locator(f'label:has([name="f.setup.territories.{place}.borders"])')
        borders.filter(has_text="Keep").locator("input").check()
    go(page, "Start on this device")
    invade(page, "Keep", "Mob")
    page.get_by_role("link", name="The siege of Keep").click()

    Image.new("RGB", (60, 40), "tan").save(tmp_path / "fort.png")
    layout = unfold(page, "Lay out the fort")
    layout.get_by_label("two opposite gates").check()
    layout.get_by_label("Photo of the fort").set_input_files(tmp_path / "fort.png")
    press(layout, "Set the layout")
    expect(page.locator("#fort .gate")).to_have_count(2)
    expect(page.locator("#fort img.photo")).to_have_js_property("naturalWidth", 60)

    # Quick taps each count, and so does one that gives a trench back.
    buy = page.get_by_role("button", name="Buy for 60: Trench")
    for _pair in range(2):
        double_tap(buy, 100)
    expect(page.locator("#lines .purse")).to_have_text("110 reinforcement points")
    press(page, "Give back: Trench", exact=False)
    double_tap(buy, 100)
    expect(page.locator("#lines .purse")).to_have_text("50 reinforcement points")
    expect(page.get_by_role("button", name="Buy for 60")).to_have_count(0)
    unfold(page, "Declare a reserve")
    reserve = unfold(page, "Hold Bikes (Mob) in reserve")
    reserve.get_by_label("Entry point").fill("left edge")
    press(reserve, "Hold in reserve")
    expect(page.get_by_label("Tank emplacements")).to_have_value("17")
    assert not overflows(page)
    report(page, page, "Start the battle")

    expect(page.get_by_role("group", name="Bikes (Mob)")).to_contain_text("enters in turn 2")
    press(page, "Mark as destroyed: Cannon")
    expect(page.locator("#fort .gone")).to_contain_text("Cannon")
    set_units(page, "Tanks (Cadia)", 4)
    expect(page.get_by_text("Offer capitulation", exact=True)).to_have_count(0)
    report(page, page, "End turn 1")
    expect(page.locator(".due")).to_contain_text("Bikes (Mob) must enter now at: left edge")
    expect(page.locator(".due")).to_be_in_viewport()

    press(unfold(page, "Offer capitulation"), "Offer capitulation")
    expect(page.get_by_role("button", name="End turn 2")).to_have_count(0)
    page.get_by_label("Capitulate").check()
    press(page, "Answer")
    expect(page.locator("#verdict")).to_contain_text("empire capitulated")
    expect(page.locator("#retreat button")).to_have_text(["Retreat to Rear", "Retreat to Port"])
    press(page, "Retreat to Port")
    expect(page.locator("#fates")).to_contain_text("Cadia retreated to Port")

    page.get_by_role("link", name="Armies").click()
    repair = unfold(page, "Repair Tanks")
    press(repair, "Repair")
    expect(page.locator(".formation", has_text="Tanks")).to_contain_text("7 of 10")
    expect(page.locator(".muster .purse").first).to_have_text("5 reinforcement points")


def test_single_battle_goes_to_a_coin_tossed_by_hand(club):
    _site, page = club
    page.goto("/new")
    page.get_by_role("link", name="One battle").click()
    page.locator('[name="f.setup.battle.attacker.name"]').fill("<i>")
    go(page, "Start on this device")
    for label in ("Start the battle", "End turn 1", "End turn 2", "End turn 3"):
        report(page, page, label)
    tick(page, "<i>", "Blitzkrieg")
    expect(page.locator("#outlook [data-score]:visible")).to_contain_text("toss-up")
    press(page, "End turn 4")
    press(page.locator("#confirm"), "Roll by hand")
    page.get_by_label("Die 1").fill("1")
    press(page, "Enter the dice")
    expect(page.locator("#verdict h2")).to_have_text("<i> won at Hill 112.")
    assert not overflows(page)


def test_ready_campaign_takes_new_names_and_the_demo_is_under_way(club):
    site, page = club
    page.goto("/new/epic-campaign?preset=harrow")
    assert not overflows(page)
    page.locator('[name="f.setup.factions.0.name"]').fill("Wolves")
    page.locator("#territories > summary").click()
    page.locator('[name="f.setup.territories.0.name"]').fill("Fenris")
    go(page, "Start on this device")
    expect(page.locator(".map .region")).to_have_count(20)
    expect(page.locator("[data-region=Fenris] title")).to_contain_text("Held by Wolves")
    page.locator('[data-region="Iron Bridge"]').click()
    expect(page.locator(".map-cards > .chosen .march")).to_have_count(3)

    guest = site.visitor()
    guest.goto("/")
    guest.get_by_role("link", name="The war for Harrow").first.click()
    expect(guest.locator(".conflict h2")).to_have_text(
        ["The siege of Watch Hill", "The battle of Glass Flats"]
    )
