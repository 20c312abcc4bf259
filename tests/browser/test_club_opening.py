"""From the home page to a running league of eight, with every tap and field of its organiser counted."""

from playwright.sync_api import expect

from tests.site import PHONE, go, overflows, pause, serving

MOST_GESTURES = 12


def test_a_league_of_eight_takes_a_dozen_gestures_and_one_link(browser, tmp_path):
    with serving(browser, tmp_path) as site:
        ana = site.owner("Ana", PHONE)
        ana.goto("/")
        gestures = []

        def tap(role, name):
            pause(ana)
            ana.get_by_role(role, name=name).first.tap()
            gestures.append(name)

        def follow(role, name):
            with ana.expect_navigation():
                tap(role, name)

        def fill(label, text):
            ana.get_by_label(label).first.fill(text)
            gestures.append(label)

        follow("link", "Open a game")
        follow("link", "Open league")
        fill("Title", "Winter league")
        fill("Weeks", "4")
        assert not overflows(ana)
        follow("button", "Next: invite the players")
        tap("button", "Take sign-ups")
        link = ana.locator("#sign-up-link input[readonly]").input_value()
        tap("button", "Copy")

        players = ["Bob", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ida"]
        for name in players:
            player = site.join(link, name, PHONE)
            player.fill("[name='f.entry.name']", name)
            go(player, "Send it to the referee")
            player.context.close()

        tap("button", "Approve all 8")
        expect(ana.locator("#sign-ups")).to_have_count(0)
        follow("button", "Publish the game")
        for words in ("Winter league", "Week 1", *players):
            expect(ana.locator("main")).to_contain_text(words)
        assert len(gestures) <= MOST_GESTURES, gestures
