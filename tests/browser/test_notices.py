"""From the owner's first setting to a mail in a player's box, with the worker apart from the server."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.notices.post_office import BOT_TOKEN, Chat, Mailbox, link_in, text_of
from tests.site import PHONE, WarmServer, go, invitation, overflows, press, serving


def eventually(take):
    give_up = time.monotonic() + 60
    while not (found := take()):
        assert time.monotonic() < give_up
        time.sleep(0.1)
    return found


def submit(part, label):
    with getattr(part, "page", part).expect_navigation():
        part.get_by_role("button", name=label, exact=True).click()


@pytest.fixture
def club(browser, tmp_path):
    with (
        serving(browser, tmp_path, "--no-worker") as site,
        closing(Chat()) as chat,
        closing(Mailbox()) as mailbox,
    ):
        yield site, chat, mailbox


def start_worker(data):
    env = {key: value for key, value in os.environ.items() if not key.startswith("VEXIL_")}
    command = [sys.executable, "-m", "vexil", "worker", "--data", str(data)]
    return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def open_duel(referee):
    form = {"f.title": "Duel", "f.setup.location": "Gate", "f.setup.ships": "2"}
    for n, name in enumerate(["Ana", "Bob"]):
        ship = dict.fromkeys(["type", "class", "player", "side"], name) | {"name": f"{name}'s Pride"}
        ship |= {"shield": "9", "hull": "9", "agility": "3", "cost": "1", "weapons": "1"}
        ship |= {"weapons.0.category": "light", "weapons.0.count": "2", "weapons.0.force": "1"}
        form |= {f"f.setup.ships.{n}.{key}": value for key, value in ship.items()}
    token = next(each["value"] for each in referee.context.cookies() if each["name"] == "vexil_csrf")
    referee.goto(referee.request.post("/new/space-combat", form=form | {"csrfmiddlewaretoken": token}).url)


def test_a_player_and_a_channel_hear_of_a_round(club):
    site, chat, mailbox = club
    referee = site.owner(permissions=["clipboard-read", "clipboard-write"])
    referee.goto("/services")
    for service, fields in {
        "mail": {
            "SMTP server": "127.0.0.1",
            "Port": str(mailbox.port),
            "Sender's address": "vexil@club.example",
        },
        "discord": {"Server": chat.url},
        "telegram": {"Server": chat.url, "Token": BOT_TOKEN},
    }.items():
        card = referee.locator(f"#{service}")
        card.locator("summary").click()
        for label, value in fields.items():
            card.get_by_label(label).first.fill(value)
        if service == "mail":
            card.get_by_label("Security").select_option("No encryption")
        submit(card, "Allow" if service == "discord" else "Check and allow")
        expect(card.locator("summary")).to_contain_text("allowed")

    open_duel(referee)
    ana = site.join(invitation(referee, "Ana"), "Ana", PHONE, timezone_id="Asia/Tokyo")
    go(referee, "Publish the game")
    game = referee.url
    ana.goto(game)
    press(ana, "Seal the order")
    ana.get_by_role("link", name="Tell me when it is my move").click()
    ana.get_by_label("Mail address").fill("ana@club.example")
    submit(ana.locator("#add-mail"), "Add")
    referee.get_by_role("link", name="Share").click()
    referee.get_by_role("link", name="Notices and feed").click()
    referee.get_by_label("The channel's webhook").fill(chat.webhook())
    submit(referee, "Add")
    # The server's own outbox would have had these out within a second.
    time.sleep(1.5)
    assert mailbox.mails == chat.kept == []

    worker = start_worker(site.server.data)
    try:
        (asking,) = eventually(mailbox.take)
        ana.goto(link_in(asking))
        submit(ana, "Confirm")
        assert "The story of Duel will be told here." in eventually(chat.take)[0]
        referee.goto(game)
        referee.locator("summary", has_text="Resolve round 1").click()
        press(referee, "Resolve round 1")
        # A member's notice of a round waits a minute for more rounds.
        with (
            closing(sqlite3.connect(next(site.server.data.glob("*.sqlite3")), timeout=30)) as database,
            database,
        ):
            database.execute("UPDATE club_delivery SET due_at = created_at")
        (mail,) = eventually(mailbox.take)
        assert mail["Subject"] == "Duel: Round 1, and your move"
        assert " JST." in text_of(mail)
        assert f'<a href="{game.partition("?")[0]}">' in text_of(mail, "html")
        assert "After round 1" in eventually(chat.take)[0]
    finally:
        worker.terminate()
        output = worker.communicate(timeout=30)[0]
    assert (worker.returncode, "Traceback" in output) == (0, False)

    referee.get_by_role("link", name="Share").click()
    with referee.expect_navigation():
        referee.get_by_label("Format").select_option("Forumactif")
    referee.get_by_role("button", name="Copy").click()
    expect(referee.locator("#toast")).to_contain_text("Copied")
    assert "[tr][td]Ana's Pride" in referee.evaluate("navigator.clipboard.readText()")
    referee.get_by_role("link", name="Notices and feed").click()
    expect(referee.locator(".delivery .tag")).to_have_text(["sent"] * 3)
    for path in ("/notices", referee.url, referee.url.replace("/notices", "/posts")):
        ana.goto(path)
        assert not overflows(ana)

    # Without the flag, the server sends what the worker has left.
    submit(referee, "Send a test")
    site.server.stop()
    site.server = WarmServer(site.server.data.parent)
    assert "The story of Duel" in eventually(chat.take)[0]


def test_a_worker_on_data_that_no_server_has_used_says_so(tmp_path):
    worker = start_worker(tmp_path)
    assert "--data" in worker.communicate(timeout=60)[0]
    assert worker.returncode == 2
