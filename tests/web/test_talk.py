"""Comments, announcements, the background text and battles' dates."""

from datetime import UTC, datetime
from io import BytesIO

import icalendar
import pytest

from tests.club import DUEL, client_of, form_for, member, order, ship, stored_game
from tests.storage.keeping import repacked
from tests.web.test_strikes import club_game
from vexil.club.games import permissions
from vexil.club.games.battles import dated_battles
from vexil.club.models import Member, StoredGame
from vexil.club.notices import feeds
from vexil.club.notices.models import Delivery
from vexil.club.operations import transfers
from vexil.club.talk import background
from vexil.formats.language import Reader
from vexil.formats.reading.documents import FileMistake

pytestmark = pytest.mark.django_db


def send(row, name, do, **data):
    return client_of(name).post(f"/games/{row.pk}/talk", {"do": do, **data})


def read(row, name, page="/talk"):
    return client_of(name).get(f"/games/{row.pk}{page}").text


def battles(row, name="marshal"):
    return dated_battles(permissions.game_access(row.pk, member(name)))


def arrange(row, name, do, battle=0, **data):
    meeting = battles(row)[battle].meeting
    form = {"battle": meeting.battle, "revision": meeting.revision, "zone": "Europe/Rome"}
    return send(row, name, do, **form | data)


def calendar(name):
    feed = feeds.issue(member(name), None, Reader())
    events = icalendar.Calendar.from_ical(feeds.calendar(feed)).walk("VEVENT")
    return [(each["dtstart"].dt, each.get("location")) for each in events if "-battle-" in each["uid"]]


def listening(name):
    return member(name).addresses.create(service="mail", target=f"{name}@example.org", kinds=["move"])


def test_a_comment_is_outside_the_log_and_stays_text():
    row = stored_game()
    send(row, "ana", "comment", text="[b]Ready[/b] <script>")
    assert "<strong>Ready</strong> &lt;script&gt;" in read(row, "bob")
    assert row.entries.count() == 1
    refused = send(row, "ana", "comment", text="x" * 10_001)
    assert (refused.status_code, "x" * 10_001 in refused.text) == (422, True)
    assert send(row, "ana", "comment", text=" ").status_code == 422
    number = row.comments.get().pk
    assert send(row, "bob", "remove", comment=number).status_code == 403
    send(row, "ana", "remove", comment=number)
    assert "Ready" not in read(row, "bob")


def test_a_long_thread_is_read_a_page_at_a_time():
    row = stored_game()
    made = [row.comments.create(seat="ana", text=f"Word{n}.") for n in range(51)]
    assert "Word0." not in read(row, "bob")
    assert f"before={made[1].pk}" in read(row, "bob")
    assert "Word0." in read(row, "bob", f"/talk?before={made[1].pk}")


def test_an_announcement_is_pinned_and_sent_and_its_removal_withdraws_the_notice():
    row = stored_game()
    ana, _marshal = listening("ana"), listening("marshal")
    send(row, "marshal", "announce", text="Bring [b]dice[/b] & {tape}")
    notice = Delivery.objects.get()
    assert (notice.address, notice.text) == (ana, "A test: Announcement\nBring dice & {tape}")
    assert "Bring dice &amp; {tape}" in read(row, "bob", "")
    send(row, "marshal", "remove", comment=row.comments.get().pk)
    notice.refresh_from_db()
    assert (notice.state, notice.text) == (Delivery.DROPPED, "")
    assert "Bring dice" not in read(row, "bob", "")


def test_one_referee_does_not_overwrite_anothers_background_unawares():
    row = stored_game()
    referee, address, blank = client_of("marshal"), f"/games/{row.pk}/background", background.version("")
    referee.post(address, {"text": "The [i]long[/i] war", "replaces": blank})
    assert "The <em>long</em> war" in read(row, "ana", "/background")
    late = referee.post(address, {"text": "Another war", "replaces": blank})
    assert (late.status_code, "Another war" in late.text) == (422, True)
    assert background.text_of(row) == "The [i]long[/i] war"


def test_a_date_reaches_the_calendar_once_accepted_and_stands_until_another_is():
    row, bob = stored_game(public=True), listening("bob")
    Member.objects.filter(name="bob").update(time_zone="America/New_York")
    arrange(row, "ana", "propose", time="2990-07-01T20:30", place="Ana's; garage")
    assert "14:30" in read(row, "bob")
    assert "14:30" in read(row, "bob", "")
    assert "14:30" in bob.deliveries.get().text
    assert arrange(row, "ana", "accept").status_code == 422
    assert calendar("ana") == []
    arrange(row, "bob", "accept")
    agreed = [(datetime(2990, 7, 1, 18, 30, tzinfo=UTC), "Ana's; garage")]
    assert calendar("ana") == calendar("bob") == agreed
    assert "garage" not in read(row, None) + read(row, "eve", "")

    for dropper in ("ana", "bob"):
        arrange(row, "bob", "propose", time="2990-07-02T20:30")
        arrange(row, dropper, "drop")
        assert calendar("ana") == agreed
        assert ("ana declined" in read(row, "bob")) == (dropper == "ana")
    arrange(row, "bob", "propose", time="2990-12-02T20:30")
    arrange(row, "ana", "accept")
    assert calendar("bob") == [(datetime(2990, 12, 2, 19, 30, tzinfo=UTC), None)]
    arrange(row, "ana", "call_off")
    assert calendar("bob") == []


def test_the_home_page_shows_a_date_to_answer_and_then_the_agreed_one():
    row = stored_game(public=True)
    order(row, "referee", "pause")

    def home(name):
        return client_of(name).get("/").text

    arrange(row, "ana", "propose", time="2990-07-01T20:30", place="The crypt")
    assert 'id="waiting"' in home("bob") and "ana proposes" in home("bob")
    assert not any("crypt" in home(name) for name in ("ana", "marshal", "eve"))
    arrange(row, "bob", "accept")
    assert all("The crypt" in home(name) and 'id="waiting"' not in home(name) for name in ("ana", "bob"))
    row.meetings.update(agreed_time=datetime(2020, 1, 1, tzinfo=UTC))
    assert "crypt" not in home("bob")


def test_a_damaged_game_with_a_date_leaves_the_home_page_whole():
    row = stored_game()
    arrange(row, "ana", "propose", time="2990-07-01T20:30")
    StoredGame.objects.update(snapshot=None)
    row.entries.update(line="damaged")
    assert row.title in client_of("bob").get("/").text


def test_nobody_accepts_a_date_that_they_have_not_seen():
    row = stored_game()
    arrange(row, "ana", "propose", time="2990-07-01T20:30")
    arrange(row, "ana", "propose", time="2990-07-09T20:30")
    assert arrange(row, "bob", "accept", revision=1).status_code == 422
    assert calendar("bob") == []


@pytest.mark.parametrize(
    ("time", "cause"),
    [
        ("soon", "Choose a day"),
        ("2020-01-01T20:00", "already passed"),
        ("2990-03-28T02:30", "clocks go forward"),
    ],
)
def test_a_bad_time_is_refused_and_the_place_is_kept(time, cause):
    answer = arrange(stored_game(), "ana", "propose", time=time, place="The crypt")
    assert (answer.status_code, cause in answer.text, "The crypt" in answer.text) == (422, True, True)


@pytest.mark.parametrize("last", ["cleo", "marshal"])
def test_among_three_all_must_accept_unless_the_referee_settles_it(last):
    row = stored_game(DUEL | {"ships": [*DUEL["ships"], ship("Claw", "cleo", "chaos")]})
    arrange(row, "ana", "propose", time="2990-07-01T20:30")
    arrange(row, "bob", "accept")
    assert calendar("ana") == []
    arrange(row, last, "accept")
    assert len(calendar("cleo")) == 1


def test_each_pending_battle_of_the_city_has_its_own_date_until_it_is_fought():
    row = club_game("city-campaign")
    index = [each.players for each in battles(row)].index(["ana", "bob"])
    assert arrange(row, "cleo", "propose", index, time="2990-07-01T20:30").status_code == 403
    arrange(row, "ana", "propose", index, time="2990-07-01T20:30")
    arrange(row, "bob", "accept", index)
    assert (len(calendar("ana")), calendar("cleo")) == (1, [])
    assert "Cadian 90th" in read(row, "ana")
    order(row, "bob", "report", sector="crusade-boulevard", winner="Black Legion")
    order(row, "ana", "confirm", sector="crusade-boulevard")
    assert calendar("ana") == []


@pytest.mark.parametrize("ruleset", ["epic-campaign", "river-salvage", "mass-combat"])
def test_other_games_have_a_battle_to_date(ruleset):
    row = club_game(ruleset)
    first, second = battles(row)[0].players
    arrange(row, first, "propose", time="2990-07-01T20:30")
    arrange(row, second, "accept")
    assert len(calendar(first)) == 1


def test_all_of_it_travels_in_a_transfer_file():
    row = stored_game()
    send(row, "ana", "comment", text="Good luck")
    send(row, "marshal", "announce", text="Bring dice")
    background.write(permissions.game_access(row.pk, member("marshal")), "A long war", background.version(""))
    arrange(row, "ana", "propose", time="2990-07-01T20:30", place="The crypt")
    arrange(row, "bob", "accept")
    transfers.export(row.pk, file := BytesIO())
    moved = transfers.import_game(file, member("olga")).row
    pages = "".join(read(moved, "olga", page) for page in ("/talk", "/background"))
    assert [text for text in ("Good luck", "A long war", "The crypt") if text not in pages] == []
    assert "Bring dice" in read(moved, "olga", "")


def test_a_transfer_file_with_damaged_talk_is_refused_whole():
    transfers.export(stored_game().pk, file := BytesIO())
    damaged = b'{"strikes": [{"entry": 1, "value": "Lance", "reach": "photo"}]}'
    with pytest.raises(FileMistake, match=r"talk\.json"):
        transfers.import_game(BytesIO(repacked(file.getvalue(), "talk.json", lambda _old: damaged)), None)
    assert StoredGame.objects.count() == 1


def test_dice_for_anything_are_rolled_from_the_games_page():
    row, ana = stored_game(hand_dice=True), client_of("ana")
    address = f"/games/{row.pk}"
    form = form_for(ana.get(address), "roll_dice") | {"f.roll": "d66", "f.reason": "Weather"}
    assert "Roll 2d6 for “d66”" in ana.post(address, form | {"by_hand": 1}).text
    assert "gives 35" in ana.post(address, form | {"by_hand": 1, "dice": [3, 5]}, follow=True).text
