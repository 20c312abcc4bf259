"""Each of the clumsy player's checks can fail."""

from pathlib import Path

import pytest

from tests.clumsy import finding
from tests.clumsy.choosing import Wish
from tests.clumsy.faults import Fault, Journal
from tests.clumsy.opening import Plan, press_enter_in_setup
from tests.clumsy.player import Player
from tests.clumsy.record import query
from vexil import catalogue

FAULTS = Path(__file__).with_name("planted_faults.js")
PLAN = Plan(catalogue.ruleset("mass-combat"), seed=1, preset="aldermere", one_device=True)


@pytest.fixture(scope="module")
def player(club, tmp_path_factory):
    journal = Journal(str(PLAN), tmp_path_factory.mktemp("faults"))
    club.begin(journal)
    player = Player(club, PLAN, journal, slips={})
    club.phones[0].page.add_init_script(path=FAULTS)
    return player


@pytest.fixture
def phone(club, player):
    yield club.phones[0]
    player.slips = {}
    plant(club.phones[0], "")


def plant(phone, name):
    phone.page.evaluate("name => { localStorage.planted = name; sessionStorage.clear(); }", name)


def wish_to(player, do):
    prompts = player.record.prompts("referee")
    return Wish("referee", next(each for each in prompts if each.do == do and not each.fixed.get("wait")), {})


def tap_a_button(player, phone):
    phone.open(player.record.address)
    button = phone.page.query_selector("form.tap:has([name=prompt][value^=play_hour]) button")
    player.send(phone, wish_to(player, "play_hour"), button, excused=False)


def double_tap_a_button(player, phone):
    player.slips = {"double tap": 1}
    tap_a_button(player, phone)


def write(player, phone):
    player.slips |= {"write": 1, "untouched": 1}
    phone.open(player.record.address)
    form = "form.order:has([name=prompt][value^=play_hour])"
    button = phone.page.query_selector(f"{form} .row > button")
    player.give(phone, wish_to(player, "play_hour"), button, interruptible=False)


def write_and_reload(player, phone):
    player.slips = {"reload": 1}
    write(player, phone)


def enter_in_setup(player, phone):
    phone.open(f"/new/{PLAN.ruleset.id}?preset={PLAN.preset}")
    press_enter_in_setup(phone)


@pytest.mark.parametrize(
    ("planted", "gesture", "complaint"),
    [
        ("wrong order", tap_a_button, r"refused: \[409\]"),
        ("dead button", tap_a_button, "refused: the tap did nothing"),
        ("no drafts", write_and_reload, "text lost: .* after a reload"),
        ("text left out", write, "text lost: .* no entry holds it"),
        ("wide banner", tap_a_button, "overflow"),
        ("broken script", tap_a_button, "script error: .*missing"),
        ("deaf counter", double_tap_a_button, "tap lost"),
        ("sent twice", tap_a_button, "counted twice"),
        ("Enter sends", enter_in_setup, "Enter: "),
    ],
)
def test_a_planted_fault_is_found(player, phone, planted, gesture, complaint):
    plant(phone, planted)
    with pytest.raises(Fault, match=complaint):
        gesture(player, phone)


def test_a_move_that_is_not_on_its_page_is_found(club, player):
    """In a game of its own, since one that is played on one device claims nobody's move."""
    battle = Player(club, Plan(catalogue.ruleset("space-combat"), seed=1), player.journal, slips={})
    seat = next(seat for seat in battle.holders if any(each.awaited for each in battle.record.prompts(seat)))
    phone = battle.holders[seat]
    if phone is not club.phones[0]:
        phone.page.add_init_script(path=FAULTS)
    plant(phone, "no forms")
    with pytest.raises(Fault, match="your move: “Your move” leads to a page with none"):
        finding.check_your_move(phone, battle.record, [seat])
    plant(phone, "")


def test_a_traceback_is_found_and_reported_with_the_seed_the_gestures_and_a_picture(player, phone):
    query(phone.site.server, "UPDATE club_storedgame SET draft = 'no JSON' WHERE id = ?", player.record.id)
    with pytest.raises(Fault, match="traceback") as found:
        phone.open(f"{player.record.address}/seats")
    query(phone.site.server, "UPDATE club_storedgame SET draft = NULL WHERE id = ?", player.record.id)
    player.journal.report(found.value)
    report = player.journal.reports[-1]
    assert "seed1" in report
    assert f"opens {player.record.address}/seats" in report
    assert Path(report.rpartition("screenshot: ")[2]).read_bytes().startswith(b"\x89PNG")
