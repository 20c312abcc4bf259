"""What the battle sheet says: before harm, after a verdict, and about a report that did not go through."""

import re
from html import unescape
from pathlib import Path

import pytest

from tests.club import client_of, form_for, game_of, order, stored_game
from tests.epic_campaign.positions import army, cadia, formation, mob, setup
from tests.play import told
from vexil.formats.reading import logfile
from vexil.kernel import Game
from vexil.kernel.recording.log import MemoryLog, RawEntry
from vexil.rulesets.epic_campaign import RULESET
from vexil.rulesets.epic_campaign.state import Fate
from vexil.web.responses import url

pytestmark = pytest.mark.django_db
GOALS = {"empire": ["blitzkrieg", "take-and-hold"]}


class Sheet:
    """Ford, which Cadia has invaded."""

    def __init__(self, *armies, **lands):
        self.row = stored_game(setup(*armies, **lands), "epic-campaign")
        self.give("ana", "invade", armies=["Cadia"])

    def give(self, seat, do, **fields):
        order(self.row, seat, do, **{"territory": "Ford"} | fields)
        return self

    def until_turn_3(self):
        return self.give("referee", "start_battle").give("referee", "end_turn").give("referee", "end_turn")

    def html(self, seat, address=None):
        answer = client_of(seat).get(address or url("sheet", self.row.pk, "battle", about="Ford"))
        assert answer.status_code == 200
        return answer.text

    def text(self, seat, address=None):
        page = re.sub(r"<svg.*?</svg>", "", self.html(seat, address), flags=re.S)
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", page)).split())

    def ticks(self, seat):
        return re.findall(r'name="f.goals.(\w+)" value="([\w-]+)"[^>]* checked', self.html(seat))


def test_side_with_no_refuge_is_warned_at_each_step_and_told_why_afterwards():
    assert "no refuge" not in Sheet().text("bob")
    sheet = Sheet(cadia(), mob(), mob(name="Flyers", airborne=True), Hill={"owner": "eldar"})
    assert "Losing Ford destroys Mob." in sheet.text("bob")
    assert "it has no refuge" in sheet.text("bob", url("game", sheet.row.pk))
    assert "Losing Ford destroys Mob." in sheet.until_turn_3().text("bob")
    sheet.give("ana", "end_turn", goals=GOALS)
    assert "it has no refuge" in sheet.html("bob").partition('id="confirm"')[2]
    verdict = sheet.give("bob", "confirm").text("bob")
    assert "Mob lost: there was no refuge" in verdict
    assert "Flyers had no refuge, and escaped off the map" in verdict


def test_total_defeat_is_announced_before_it_is_confirmed():
    sheet = Sheet().until_turn_3().give("ana", "end_turn", score={"empire": 4, "orks": 0})
    assert "That would destroy Mob, survivors" in sheet.html("bob").partition('id="confirm"')[2]


def test_old_verdict_keeps_its_own_fates():
    sheet = Sheet(cadia(), mob(), army("Host", "eldar", "Wood")).until_turn_3()
    sheet.give("referee", "end_turn", goals=GOALS)
    order(sheet.row, "referee", "end_campaign_turn")
    sheet.give("ana", "move", territory="Camp", armies=["Cadia"]).give("cleo", "invade", armies=["Host"])
    order(sheet.row, "referee", "correct", path="armies.Mob.formations.Troops.units", value=0, reason="Gone")
    verdict = sheet.text("bob")
    assert "Cadia stayed at Ford Mob retreated to Hill" in verdict
    assert "That left Ford to empire. It has changed hands since." in verdict
    assert "The verdict · Campaign turn 1" in verdict


def test_every_earlier_battle_opens_with_its_own_fates():
    sheet = Sheet().until_turn_3().give("referee", "end_turn", goals=GOALS)
    order(sheet.row, "referee", "end_campaign_turn")
    sheet.give("bob", "invade", armies=["Mob"]).until_turn_3()
    sheet.give("referee", "end_turn", goals={"orks": GOALS["empire"]})
    order(sheet.row, "referee", "rename_army", army="Mob", name="Horde")
    assert "Cadia retreated to Camp" in sheet.text("cleo")
    (link,) = re.findall(r'href="([^"]+)">empire won at Ford', sheet.html("cleo"))
    first = sheet.text("cleo", unescape(link))
    assert "Cadia stayed at Ford Horde retreated to Hill" in first
    assert "Other battles here Campaign turn 2 · orks won at Ford." in first
    for about in ("Ford/3", "Ford/0", "Ford/x", "Hill/1"):
        assert client_of("bob").get(url("sheet", sheet.row.pk, "battle", about=about)).status_code == 404


def test_first_of_two_battles_opens_during_the_second_without_its_orders():
    sheet = Sheet(cadia(), mob(formation("A", 5000), formation("B", 5000)))
    sheet.give("bob", "commit", armies=["Mob"], only={"Mob": ["A"]}).until_turn_3()
    sheet.give("referee", "end_turn", goals=GOALS).give("referee", "start_battle")
    first = sheet.text("bob", url("sheet", sheet.row.pk, "battle", about="Ford/1"))
    assert "The verdict of the first battle" in first
    assert "stayed at Ford" not in first
    assert "End turn 1" not in first


def test_board_ranks_the_factions():
    sheet = Sheet().until_turn_3().give("referee", "end_turn", goals=GOALS)
    board = sheet.text("bob", url("game", sheet.row.pk))
    assert "Battles won Armies 1. empire 3 1 1 2. orks 1 0 1 2. eldar 1 0 0" in board


def test_game_stored_by_the_first_release_has_its_fates():
    file = Path(__file__).parents[1] / "storage" / "released" / "0.1.0" / "epic-campaign-1.jsonl"
    game = Game(RULESET, MemoryLog(map(RawEntry, logfile.lines(file.read_bytes()))), b"")
    outcome = game.position.state.territories["Land 1"].outcome
    assert (outcome.holder, outcome.fates["Army 2"]) == ("empire", Fate("beaten", "Land 0"))
    assert outcome.fates["Army 4"] is None
    assert game.view()["armies"]["Army 4"]["territory"] != "Land 1"


def test_sheet_outlives_a_retreat_with_no_battle():
    text = Sheet().give("bob", "strategic_retreat", to="Hill").text("bob")
    assert "orks gave up Ford unfought." in text
    assert "Mob retreated to Hill" in text


def test_late_casualty_drops_the_report_aloud_and_keeps_its_ticks_for_this_turn_only():
    sheet = Sheet().until_turn_3().give("ana", "end_turn", goals={"empire": ["blitzkrieg"]})
    sheet.give("bob", "casualties", army="Mob", formation="Troops", units=9)
    for seat in ("ana", "bob"):
        assert "The report by ana was dropped" in sheet.text(seat)
        assert sheet.ticks(seat) == [("empire", "blitzkrieg")]
    assert "must be sent again" in told(game_of(sheet.row))
    sheet.give("bob", "end_turn", goals={"orks": ["blitzkrieg"]})
    assert "isputed" not in sheet.text("ana")
    sheet.give("ana", "confirm")
    assert (sheet.ticks("ana"), "was dropped" in sheet.text("ana")) == ([], False)


@pytest.mark.parametrize("purse", [0, 100])
def test_only_a_player_with_points_is_reminded_to_spend_them(purse):
    row = stored_game(setup(purse=purse), "epic-campaign")
    assert ('id="purchases"' in client_of("ana").get(f"/games/{row.pk}").text) == bool(purse)
    assert form_for(client_of("ana").get(url("sheet", row.pk, "armies")), "recruit")


def test_page_refuses_a_near_twin_recruit_that_the_rules_accept():
    row = stored_game(setup(purse=9), "epic-campaign")
    client, address = client_of("ana"), url("sheet", row.pk, "armies")
    recruit = {"name": "Tróops", "points": 1, "units": 1}
    form = form_for(client.get(address), "recruit") | {f"f.formation.{k}": v for k, v in recruit.items()}
    assert "are the same name" in client.post(address, form).text
    order(row, "ana", "recruit", army="Cadia", formation=recruit)
    assert list(game_of(row).view()["armies"]["Cadia"]["formations"]) == ["Troops", "Tróops"]


def test_disputed_result_shows_both_reports():
    sheet = Sheet().until_turn_3().give("ana", "end_turn", goals=GOALS).give("bob", "end_turn", goals={})
    for seat in ("ana", "bob", "cleo", "marshal"):
        text = sheet.text(seat)
        assert "Disputed ana reports: turn 3 is over, at empire 2" in text
        assert "bob reports: turn 3 is over, at empire 0" in text
        assert "It counts once" not in text
    assert (sheet.ticks("ana"), sheet.ticks("bob")) == ([("empire", each) for each in GOALS["empire"]], [])


def test_refused_capitulation_is_told():
    sheet = Sheet(Ford={"fort": "stronghold"}).give("referee", "start_battle")
    sheet.give("ana", "offer_capitulation").give("bob", "answer_capitulation", accept=False)
    assert "orks refused to capitulate." in sheet.text("ana")
    assert "Capitulation was refused in turn 1" in sheet.give("referee", "end_turn").text("ana")


def test_pages_lead_to_the_move_or_say_whom_they_wait_for():
    sheet = Sheet()
    armies = sheet.html("bob", url("sheet", sheet.row.pk, "armies"))
    assert "The battle of Ford</a>" in armies.partition('id="awaiting"')[2]
    assert "once every conflict is decided" in sheet.text("cleo", url("game", sheet.row.pk))
