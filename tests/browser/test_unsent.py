"""What is entered in an order's form lasts until it is sent or discarded."""

import json

from playwright.sync_api import expect

from tests.club import DUEL
from tests.site import PASSWORD, PHONE, go, invitation, overflows, pause, press


def demo(site, ruleset, seat):
    page = site.visitor(PHONE)
    page.goto("/")
    page.locator("li", has_text=ruleset).get_by_role("link", name=seat).click()
    return page


def unfold(page, label):
    fold = page.locator("details.prompt", has=page.locator("> summary", has_text=label)).last
    fold.evaluate(
        "at => { for (; at; at = at.parentElement.closest('details')) at.open = at.toggled = true }"
    )
    return fold.locator("> form")


def test_an_order_outlasts_a_reload_other_moves_and_its_own_closing(demo_site):
    ana, referee = demo(demo_site, "Space combat", "Ana"), demo(demo_site, "Space combat", "Referee")
    form = unfold(ana, "Order Kestrel")
    light, words = form.locator("[name='f.light']:checked"), form.get_by_label("Role-play text")
    usual = light.input_value()
    assert usual != "Nettle"
    form.locator(".chip:has([name='f.light'][value=Nettle])").click()
    words.fill("For the Gate!")

    ana.reload()
    expect(words).to_be_visible()
    expect(words).to_have_value("For the Gate!")
    expect(light).to_have_value("Nettle")

    def remove(ship):
        removing = unfold(referee, "Remove a ship")
        removing.locator(".chip", has_text=ship).click()
        removing.get_by_label("Reason").fill("Left the game")
        press(removing, "Remove a ship")

    words.click()
    words.evaluate("box => box.setSelectionRange(4, 4)")
    remove("Jackdaw")
    expect(form.locator("[value=Jackdaw]")).to_have_count(0)
    ana.keyboard.type("all ")
    expect(words).to_have_value("For all the Gate!")
    expect(light).to_have_value("Nettle")

    remove("Kestrel")
    card = ana.locator(".unsent")
    expect(card).to_contain_text("Order Kestrel")
    expect(card.locator(".reason")).to_contain_text("Kestrel")
    ana.reload()
    expect(card.locator("dd")).to_have_text("For all the Gate!")
    assert not overflows(ana)
    card.get_by_role("button", name="Discard this text").click()
    ana.reload()
    expect(ana.locator("#story")).to_be_visible()
    expect(card).to_have_count(0)

    # The next round is a new question: the words stay, and the picks go back to the usual ones.
    form = unfold(ana, "Order Steadfast")
    form.locator(".chip:has([name='f.heavy'][value=''])").click()
    form.get_by_label("Role-play text").fill("Too slow.")
    press(unfold(referee, "Resolve round 2"), "Resolve round 2")
    expect(ana.locator(".headline")).to_contain_text("Round 3")
    expect(form.get_by_label("Role-play text")).to_have_value("Too slow.")
    expect(form.locator("[name='f.heavy']:checked")).not_to_have_value("")

    ana.goto(demo_site.server.owner_link)
    assert "Too slow." in ana.evaluate("JSON.stringify(sessionStorage)")
    ana.fill("[name=name]", "Somebody else")
    ana.fill("[name=password]", PASSWORD)
    with ana.expect_navigation():
        ana.keyboard.press("Enter")
    assert "Too slow." not in ana.evaluate("JSON.stringify(sessionStorage)")


def test_dice_by_hand_outlast_a_reload_and_can_be_changed_or_left_to_vexil(demo_site):
    page = demo(demo_site, "Space combat", "Referee")
    options = unfold(page, "Change options")
    options.get_by_label("Dice by hand").check()
    press(options, "Change options")
    press(unfold(page, "Resolve round 2"), "Roll by hand")

    def enter(face):
        for die in page.locator(".question input[type=number]").all():
            die.fill(face)
        press(page, "Enter the dice")

    enter("1")
    enter("2")
    page.reload()
    firsts = page.locator(".rolled li b:first-child")
    expect(firsts).to_have_text(["1", "2"])
    assert not overflows(page)
    pause(page)
    page.locator(".rolled button").last.click()
    expect(firsts).to_have_text(["1"])
    expect(page.locator(".question input[type=number]").first).to_have_value("2")
    enter("3")
    expect(firsts).to_have_text(["1", "3"])

    press(page, "Cancel")
    expect(page.locator(".question")).to_have_count(0)
    press(page, "Roll by hand")
    press(page, "Let Vexil roll them all")
    expect(page.locator(".headline")).to_contain_text("Round 3")
    expect(page.locator("#story")).not_to_contain_text("made by hand")


def test_added_rows_outlast_a_reload_and_a_sent_order_leaves_nothing_behind(site):
    referee = site.owner()
    referee.goto("/new/space-combat")
    game = json.dumps({"ruleset": "space-combat", "title": "A duel", "setup": DUEL})
    referee.locator("#from-file input").set_input_files(
        {"name": "duel.yaml", "mimeType": "text/yaml", "buffer": game.encode()}
    )
    expect(referee.locator("[name='f.title']")).to_have_value("A duel")
    go(referee, "Next: invite the players")
    link = invitation(referee, "ana")
    go(referee, "Publish the game")
    ana = site.join(link, "ana", PHONE)
    form = unfold(ana, "Bring a ship")
    form.locator("[name='f.ship.name']").fill("Latecomer")
    press(form, "Add: Weapon")
    count = form.locator("[name^='f.ship.weapons.'][name$='.count']").last
    name = count.get_attribute("name")
    count.fill("7")
    ana.reload()
    expect(form.locator(f"[name='{name}']")).to_have_value("7")
    expect(form.locator("[name='f.ship.name']")).to_have_value("Latecomer")

    resolving = unfold(referee, "Resolve round 1")
    resolving.get_by_label("Role-play text").fill("Guns speak.")
    press(resolving, "Resolve round 1")
    expect(ana.locator(".unsent .reason")).to_contain_text("window")
    expect(ana.locator(".unsent")).to_contain_text("Latecomer")
    assert "Guns speak." not in referee.evaluate("JSON.stringify(sessionStorage)")
