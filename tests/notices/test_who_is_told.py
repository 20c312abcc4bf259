"""Each kind of notice reaches the right people, once."""

import re

import pytest
from django.db import transaction

from tests.club import client_of, game_of, order, stored_game
from tests.linking.seasons import FLEETS, at_war, fight
from tests.notices.post_office import channel, events, feed_of, flush, on_discord
from vexil import catalogue
from vexil.club.games import seating
from vexil.club.models import StoredGame
from vexil.club.notices.models import Delivery
from vexil.formats.reading.gamefile import GameFile

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]
ARMIES = [
    {"name": "Guard", "player": "ana", "faction": "cadian"},
    {"name": "Horde", "player": "bob", "faction": "khorne"},
]
TOWN = {
    "name": "Town",
    "sectors": [
        {"id": "quay", "borders": ["mill"], "start_of": ["cadian"]},
        {"id": "mill", "borders": ["quay"], "start_of": ["khorne"]},
    ],
}


def subjects(chat, number):
    flush()
    return [text.partition("\n")[0].strip("#* ") for text in chat.take(f"/{number}/")]


def test_a_round_and_the_next_move_come_as_one_notice(chat, time):
    on_discord(chat, "ana", 1)
    on_discord(chat, "bob", 2, ["move"])
    on_discord(chat, "eve", 3)
    row = stored_game()
    assert subjects(chat, 1) == ["A test: Opening, and your move"]
    assert subjects(chat, 2) == ["A test: your move"]
    order(row, "ana", "fire", ship="Lance", light="Fang")
    order(row, "bob", "fire", ship="Fang", light="Lance")
    assert subjects(chat, 1) == subjects(chat, 2) == []
    time.passes(minutes=31)
    time.passes(minutes=1)
    (told,) = chat.take("/1/")
    for words in ("Round 1, and your move", "### Your move\n\nWaiting for you: Order Lance"):
        assert words in told
    assert "After round" not in told.partition("Your move")[2]
    assert "Orders for this round: until 2 Jun 2096, 12:31 UTC." in told
    assert told.endswith(f"{game_of(row).tally.receipt}\nhttp://127.0.0.1:8000/games/{row.pk}")
    assert subjects(chat, 2) == ["A test: your move"]
    assert chat.kept == []


def test_f18_rounds_resolved_within_a_minute_make_one_notice_that_tells_them_all(chat, time):
    row = stored_game()
    on_discord(chat, "ana", 1)
    channel(chat, row)
    for _round in range(3):
        order(row, "referee", "resolve")
        time.passes(seconds=19)
    assert (len(chat.take("/9/")), chat.kept) == (3, [])
    time.passes(seconds=3)
    told = "".join(chat.take())
    assert told.startswith("## A test: Round 3, and your move")
    assert re.findall(r"^#+ Round (\d)", told, re.M) == ["1", "2", "3"]
    assert told.count("Waiting for you") == 1
    order(row, "referee", "resolve")
    time.passes(minutes=1)
    assert subjects(chat, 1) == ["A test: Round 4, and your move"]


def test_a_notice_stands_or_falls_with_its_order(chat):
    row = stored_game()
    on_discord(chat, "ana", 1)
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        order(row, "referee", "resolve")
        assert Delivery.objects.filter(kind="round").count() == 1
        raise ZeroDivisionError
    assert subjects(chat, 1) == []


def test_a_move_that_is_made_before_its_notice_leaves_is_not_told(chat):
    on_discord(chat, "ana", 1, ["move"])
    order(stored_game(), "ana", "fire", ship="Lance")
    assert subjects(chat, 1) == []
    assert Delivery.objects.get(kind="move").state == "dropped"


def test_quick_turns_make_one_notice_not_many(chat, time):
    on_discord(chat, "bob", 2, ["move"])
    row = stored_game({"armies": ARMIES}, "city-campaign")
    for _round in range(4):
        order(row, "ana", "pass", army="Guard")
        flush()
        order(row, "bob", "pass", army="Horde")
    order(row, "ana", "pass", army="Guard")
    assert subjects(chat, 2) == ["A test: your move"]
    time.passes(minutes=2)
    assert subjects(chat, 2) == ["A test: your move"]


def test_a_result_awaits_the_opponents_confirmation(chat, time):
    row = stored_game({"map": TOWN, "armies": ARMIES}, "city-campaign")
    for number, name in enumerate(("ana", "bob"), 1):
        on_discord(chat, name, number, ["confirm"])
    order(row, "ana", "advance", army="Guard", sector="mill")
    order(row, "ana", "report", sector="mill", winner="Guard")
    flush()
    (told,) = chat.take()
    assert "a result awaits your confirmation" in told
    assert "ana reports: Victory for Guard" in told
    order(row, "bob", "report", sector="mill", winner="Horde")
    assert subjects(chat, 1) == ["A test: a result awaits your confirmation"]
    assert chat.kept == []


def test_a_player_who_only_has_to_confirm_is_not_given_anothers_deadline(chat, time):
    row = stored_game({"map": TOWN, "armies": ARMIES}, "city-campaign", turn_hours=24)
    order(row, "ana", "advance", army="Guard", sector="mill")
    on_discord(chat, "ana", 1)
    on_discord(chat, "bob", 2, ["deadline"])
    order(row, "bob", "report", sector="mill", winner="Horde")
    time.passes(hours=20)
    (told,) = chat.take("/1/")
    assert "awaits your confirmation" in told
    assert "until" not in told
    assert events(feed_of("ana"))["turn"].summary.value == "A test: This turn"
    time.passes(hours=3)
    assert (subjects(chat, 1), subjects(chat, 2)) == ([], ["A test: your deadline is near"])


def test_a_player_who_has_not_marched_still_hears_that_he_is_attacked(chat, time):
    warband = [{"name": "Warband", "points": 500, "units": 10}]
    lands = [{"name": f"Waste {n}", "borders": ["Hill"]} for n in range(10)]
    setup = {
        "factions": [{"name": "Empire", "player": "ana"}, {"name": "Orks", "player": "bob"}],
        "territories": [
            {"name": "Camp", "owner": "Empire", "borders": ["Ford"]},
            {"name": "Ford", "owner": "Orks"},
            {"name": "Hill", "owner": "Orks"},
            *lands,
        ],
        "armies": [
            {"name": name, "faction": faction, "territory": land, "formations": warband}
            for name, faction, land in (("A", "Empire", "Camp"), ("B", "Orks", "Ford"), ("C", "Orks", "Hill"))
        ],
    }
    on_discord(chat, "bob", 2, ["move"])
    row = stored_game(setup, "epic-campaign")
    assert subjects(chat, 2) == ["A test: your move"]
    order(row, "ana", "invade", territory="Ford", armies=["A"])
    time.passes(minutes=2)
    (told,) = chat.take()
    assert re.findall("Waiting for you: (.*)", told)[0] == "Start the battle at Ford"
    assert "And 3 more orders." in told


def test_the_end_of_a_pause_calls_those_who_are_still_awaited(chat, time):
    row = stored_game()
    on_discord(chat, "ana", 1)
    on_discord(chat, "bob", 2)
    order(row, "ana", "fire", ship="Lance")
    order(row, "referee", "pause")
    time.passes(weeks=3)
    chat.take()
    order(row, "referee", "resume")
    flush()
    assert chat.take("/1/") == []
    (told,) = chat.take("/2/")
    assert "until 23 Jun 2096, 12:00 UTC" in told


def test_only_those_still_awaited_are_reminded_once_for_each_deadline(chat, time):
    row = stored_game()
    on_discord(chat, "ana", 1, ["deadline"])
    on_discord(chat, "bob", 2, ["deadline"], hours=2)
    order(row, "ana", "fire", ship="Lance")
    time.passes(hours=21, minutes=59)
    assert chat.kept == []
    time.passes(minutes=1)
    assert subjects(chat, 2) == ["A test: your deadline is near"]
    time.passes(hours=1, minutes=50)
    order(row, "referee", "extend", hours=10)
    time.passes(hours=8)
    assert chat.kept == []
    time.passes(minutes=10)
    (told,) = chat.take()
    assert "until 2 Jun 2096, 22:00 UTC" in told


def test_a_short_round_is_reminded_half_way(chat, time):
    on_discord(chat, "bob", 2)
    stored_game(round_hours=2)
    time.passes(minutes=59)
    assert subjects(chat, 2) == ["A test: Opening, and your move"]
    time.passes(minutes=1)
    assert subjects(chat, 2) == ["A test: your deadline is near"]


def test_a_seat_that_nobody_holds_calls_the_referee_and_its_old_holder_hears_no_more(chat, time):
    row = stored_game()
    on_discord(chat, "bob", 2)
    on_discord(chat, "marshal", 3, ["move"])
    order(row, "referee", "resolve")
    seating.vacate(row.pk, row.seats.get(name="bob").pk)
    assert subjects(chat, 2) == subjects(chat, 3) == []
    time.passes(days=3)
    (told,) = chat.take()
    assert "Waiting for you: Order Fang" in told


def test_a_channel_gets_each_round_or_every_move_and_the_end(chat):
    row = stored_game()
    channel(chat, row, 8)
    channel(chat, row, 9, when="entry")
    order(row, "ana", "fire", ship="Lance", light="Fang")
    order(row, "referee", "resolve")
    order(row, "bob", "concede")
    order(row, "referee", "validate")
    assert subjects(chat, 8) == ["A test: Round 1", "A test: Validation"]
    moves = chat.take("/9/")
    assert len(moves) == 4
    assert "Lance has sealed its order." in moves[0]


@pytest.mark.parametrize("secret", [False, True])
def test_a_campaigns_channel_gets_its_battles_rounds_once_unless_they_are_secret(chat, secret):
    row, battle = at_war(FLEETS.replace("damage: {}", "damage: {secret: yes}") if secret else FLEETS)
    for game, number in ((row, 8), (row, 9), (battle, 9)):
        channel(chat, game, number)
    fight(battle)
    told = [f"{battle.title}: Round 1"]
    assert subjects(chat, 8) == ([] if secret else told)
    assert subjects(chat, 9) == told


def test_a_channel_gets_the_map_when_it_has_changed(chat):
    row = stored_game({"armies": ARMIES}, "city-campaign")
    channel(chat, row, when="entry")
    order(row, "referee", "pause")
    order(row, "referee", "resume")
    (advance,) = [each for each in game_of(row).prompts("ana") if each.do == "advance"]
    order(row, "ana", "advance", **advance.complete({"sector": advance.asks[0].picks[0].value}))
    flush()
    before, same, after = (call.png for call in chat.kept)
    assert same is None
    assert before[:4] == after[:4] == b"\x89PNG"
    assert before != after


@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)
def test_every_rule_set_opens_in_a_channel_and_calls_somebody(chat, ruleset):
    setup = GameFile.read(catalogue.folder(ruleset) / "starter.yaml").contents.setup
    setup = {key: value for key, value in setup.items() if key != "opened_at"}
    row = stored_game(setup, ruleset.id, publish=False)
    channel(chat, row, 99)
    for number, seat in enumerate(row.seats.all(), 1):
        on_discord(chat, seat.member.name, number)
    client_of("marshal").post(f"/games/{row.pk}/seats", {"do": "publish"})
    assert StoredGame.objects.get(pk=row.pk).published
    assert subjects(chat, 99)[0] == "A test: Opening"
    assert any("Waiting for you" in text for text in chat.take())


def test_a_clubs_league_tells_of_a_report_to_confirm_and_of_each_week(chat, time):
    on_discord(chat, "bob", 2)
    row = stored_game({"rules": "open-league", "force_names": "ana\nbob"}, "club-campaign")
    channel(chat, row)
    time.passes(minutes=31)
    assert subjects(chat, 2) == ["A test: Opening"]
    order(row, "ana", "report", sides={"ana": {"result": "win"}, "bob": {}})
    time.passes(minutes=31)
    (asked,) = chat.take("/2/")
    assert "ana: win" in asked
    time.passes(days=3)
    time.passes(days=4)
    assert "Points: 0 → 3" in "".join(chat.take("/9/"))
    assert "Week 1" in client_of(None).get(feed_of("bob", row)).text
