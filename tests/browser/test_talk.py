"""Two players talk, agree on a date, roll for the weather and take back a rude word, on their phones."""

from playwright.sync_api import expect

from tests.site import PHONE, double_tap, go, invitation, overflows, pause, press


def test_players_talk_meet_roll_and_strike(site):
    ana = site.owner("Red", PHONE, timezone_id="Europe/Paris")
    ana.goto("/new")
    ana.locator(".card", has_text="River salvage").locator("a.button", has_text="On the screen").click()
    go(ana, "Next: invite the players")
    bob = site.join(invitation(ana, "Blue"), "Blue", PHONE, timezone_id="Europe/London")
    go(ana, "Publish")
    ana.get_by_role("link", name="Talk").click()
    bob.get_by_role("link", name="Talk").click()

    ana.get_by_label("Your comment").fill("Bring [b]dice[/b]")
    ana.reload()
    expect(ana.get_by_label("Your comment")).to_have_value("Bring [b]dice[/b]")
    bob.get_by_label("Your comment").fill("Half a thought")
    pause(ana)
    double_tap(ana.get_by_role("button", name="Pin it"))
    expect(bob.locator(".written blockquote")).to_have_text(["Bring dice"])
    expect(bob.get_by_label("Your comment")).to_have_value("Half a thought")
    press(bob, "Post the comment")
    ana.reload()
    expect(ana.get_by_label("Your comment")).to_have_value("")
    expect(ana.locator(".written blockquote")).to_have_text(["Bring dice", "Half a thought"])

    ana.get_by_text("Propose a date").click()
    ana.get_by_label("Day and time").fill("2090-07-01T20:30")
    ana.get_by_label("Meeting place").fill("The crypt")
    ana.keyboard.press("Enter")
    expect(bob.locator("#dates")).to_contain_text("19:30")
    press(bob, "Accept this date")
    expect(ana.locator("#dates")).to_contain_text("Agreed")
    assert not overflows(ana)

    bob.get_by_role("link", name="Back to the game").click()
    expect(bob.locator("#reminders")).to_contain_text("The crypt")
    bob.locator("summary", has_text="Roll dice").click()
    bob.get_by_label("What for").fill("Red is a cheat")
    press(bob, "Roll dice")
    expect(bob.locator("#latest-roll")).to_contain_text("rolls 2d6")
    ana.get_by_role("link", name="Back to the game").click()
    expect(ana.locator("#story")).to_contain_text("a cheat")
    pause(bob)
    bob.get_by_role("link", name="Remove a text or a photo").click()
    go(bob, "Remove for good")
    expect(ana.locator("#story")).to_contain_text("A text was removed.")
    expect(ana.locator("body")).not_to_contain_text("a cheat")
