"""Discord's errors, its limits, and who may keep a channel."""

from importlib import import_module

import pytest
from django.apps import apps

from tests.club import client_of, member, order, stored_game
from tests.notices.post_office import channel, flush
from vexil.club.games import seating
from vexil.club.notices.carriers import discord
from vexil.club.notices.models import Address
from vexil.formats.writing.render import Discord
from vexil.kernel import Grid

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]
ARMIES = [
    {"name": "Guard", "player": "ana", "faction": "cadian"},
    {"name": "Horde", "player": "bob", "faction": "khorne"},
]


@pytest.mark.parametrize("answer", [(403, b"error code: 1010", {}), (404, {"code": 0}, {}), (401, {}, {})])
def test_a_refusal_that_is_not_discords_own_is_tried_again(chat, time, answer):
    channel(chat, row := stored_game())
    chat.script.append(answer)
    order(row, "referee", "resolve")
    flush()
    assert chat.kept == []
    time.passes(seconds=15)
    assert len(chat.take()) == 1


def test_a_locked_thread_loses_one_message_but_not_the_address(chat):
    channel(chat, row := stored_game())
    chat.script.append((403, {"code": 160005}, {}))
    order(row, "referee", "resolve")
    order(row, "referee", "resolve")
    flush()
    assert [text.partition("\n")[0] for text in chat.take()] == ["## A test: Round 2"]


def test_a_forum_channel_is_explained_beside_its_button_and_works_with_a_thread(chat):
    page, marshal = f"/games/{stored_game().pk}/notices", client_of("marshal")
    chat.script.append((400, {"code": 220001}, {}))
    marshal.post(page, {"do": "add", "target": chat.webhook()})
    flush()
    assert "?thread_id=" in marshal.get(page).text.partition('id="deliveries"')[0]
    marshal.post(page, {"do": "add", "target": f"{chat.webhook()}?thread_id=34&wait=true"})
    flush()
    assert chat.kept[0].path.endswith("?wait=true&thread_id=34")


@pytest.mark.parametrize("fault", ["too large", "refused", "not drawn"])
def test_a_map_that_cannot_go_leaves_the_text_and_is_sent_with_the_next(chat, monkeypatch, fault):
    row = stored_game({"armies": ARMIES}, "city-campaign")
    channel(chat, row, when="entry")
    drawings = [b"map", b"x" * (10 * 2**20 + 1) if fault == "too large" else b"map"]
    monkeypatch.setattr(discord.pictures, "png", lambda svg: drawings.pop() or 1 / 0)
    if fault == "refused":
        chat.script.append((413, {"code": 40005}, {}))
    elif fault == "not drawn":
        drawings[-1] = None
    order(row, "referee", "pause")
    order(row, "referee", "resume")
    flush()
    assert [call.png for call in chat.kept] == [None, b"map"]
    assert "pause" in chat.take()[0]


def test_a_table_too_wide_for_a_phone_becomes_lines_that_name_their_numbers():
    assert Discord().grid(Grid(["Ship", "Hull"], [["Lance", 3]])) == "```\nShip   Hull\nLance  3\n```"
    wide = Grid(["Ship", "Hull", "Notes"], [["*Lance*", 3, "@everyone\n" + "x" * 150], ["Fang", 0, None]])
    assert Discord().grid(wide).split("\n") == [
        "- **\\*Lance\\*** · Hull 3 · Notes @\N{ZERO WIDTH SPACE}everyone " + "x" * 150,
        "- **Fang** · Hull 0",
    ]


@pytest.mark.parametrize("public", [False, True])
def test_a_removed_referees_channel_gets_no_private_story_until_another_keeps_it(chat, public):
    row = stored_game(public=public)
    row.seats.create(name="referee", member=member("rex"))
    page, marshal = f"/games/{row.pk}/notices", client_of("marshal")
    client_of("rex").post(page, {"do": "add", "target": chat.webhook(7)})
    channel(chat, row)
    chat.take()
    order(row, "referee", "resolve")
    seating.vacate(row.pk, row.seats.get(member__name="rex").pk)
    flush()
    marshal.post(page, {"do": "retry"})
    flush()
    assert (len(chat.take("/7/")), len(chat.take("/9/"))) == (public, 1)
    assert ("Keep posting there" in marshal.get(page).text) != public
    keep = {"do": "keep", "address": Address.objects.earliest("pk").pk}
    assert client_of("ana").post(page, keep).status_code == 403
    marshal.post(page, keep)
    order(row, "referee", "resolve")
    flush()
    assert len(chat.take("/7/")) == 1


def test_a_channel_from_before_the_upgrade_depends_on_all_its_games_referees(chat):
    channel(chat, row := stored_game())
    row.seats.create(name="referee", member=member("rex"))
    Address.objects.update(sponsors=[])
    import_module("vexil.club.migrations.0006_notices").name_sponsors(apps, None)
    assert not Address.objects.get().unsponsored
    seating.vacate(row.pk, row.seats.get(member__name="rex").pk)
    assert Address.objects.get().unsponsored
