"""The log of a game with secrets: what it shows in mid-game, and what `verify` makes of it."""

import hashlib
import hmac
import json
from dataclasses import replace

import pytest

from tests.kernel.forgery import compact
from tests.kernel.woods import WOODS, woods
from tests.play import SECRET, give
from vexil.formats.reading import logfile
from vexil.kernel import REFEREE, Game
from vexil.kernel.inputs.refusal import UnreadableLog
from vexil.kernel.recording.hidden_parts import entries_in
from vexil.kernel.recording.log import MemoryLog, RawEntry, digest
from vexil.kernel.recording.verify import verify


def played(days=2):
    game = woods(days=days)
    give(game, "ana", "forage", player="ana")
    give(game, "bob", "night_march", player="bob", wood=8)
    give(game, "bob", "forage", player="bob")
    give(game, REFEREE, "dawn")
    return game


def download(game, seat):
    return list(game.seen_by(seat).log_lines())


def forged(game, number, alter):
    """The whole log up to an entry, whose whole is altered, with its commitment and hash made again."""
    stored = game.log[number - 1]
    first, *sides = stored.hidden.split("\n")
    whole, entry = json.loads(first), json.loads(stored.line)
    alter(whole)
    del entry["hash"]
    entry["hidden"]["whole"] = digest(compact(whole))
    line = compact({"hash": digest(compact(entry)), **entry})
    return [*game.seen_by(REFEREE).at(number - 1).log_lines(), line, compact(whole), *sides]


def test_in_mid_game_each_log_verifies_and_opens_only_what_its_reader_may_see():
    game = played()
    verdicts = [verify(download(game, seat), game.tally.receipt) for seat in (None, "ana", REFEREE)]
    assert [
        (each.fault, each.closed_entries, each.told_entries, each.checked_rolls) for each in verdicts
    ] == [
        (None, 5, 0, 1),
        (None, 5, 5, 1),
        (None, 0, 0, 3),
    ]
    assert not any(word in "".join(download(game, None)) for word in ('"wood"', "forage", '"link"', "sealed"))
    anas = [json.loads(line) for line in download(game, "ana")]
    assert {tuple(line["seats"]) for line in anas if "opens" in line} == {("ana", "cy")}


def test_no_size_or_number_tells_a_roll_from_a_march():
    one, other = woods(bob=11), woods(bob=4)
    give(one, "bob", "forage", player="bob", say="A long speech. " * 20)
    give(other, "bob", "march", player="bob", wood=5)
    for game in (one, other):
        give(game, "ana", "forage", player="ana")
        give(game, REFEREE, "dawn")
    assert list(map(len, download(one, "ana"))) == list(map(len, download(other, "ana")))
    assert one.view("ana") == other.view("ana")
    assert one.log[-1].read().dice == other.log[-1].read().dice


def test_at_the_end_all_is_opened_checks_against_an_early_receipt_and_replays():
    game = played(days=1)
    lines = download(game, None)
    verdict = verify(lines, game.log[1].hash)
    assert (verdict.fault, verdict.receipt_entry, verdict.opened_entries) == (None, 2, 5)
    assert (verdict.checked_rolls, verdict.opened_seals) == (3, 1)
    assert Game(WOODS, MemoryLog(entries_in(lines)), b"").view(None) == game.view(REFEREE)
    withheld = verify(line for line in lines if not line.startswith('{"opens":4,'))
    assert (withheld.bad_entry, "has ended" in str(withheld.fault)) == (4, True)


def test_a_part_cannot_be_changed_moved_or_repeated():
    lines = download(played(), "ana")
    assert '"faces":[' in lines[3]
    for wrong in (
        [*lines[:3], lines[3].replace('"faces":[', '"faces":[6,'), *lines[4:]],
        [*lines[:3], lines[1], *lines[4:]],
        [*lines[:4], *[lines[3]] * 500, *lines[4:]],
    ):
        verdict = verify(wrong)
        assert (verdict.bad_entry, "not one that it committed to" in str(verdict.fault)) == (2, True)
    assert verify(lines[1:]).bad_entry == 1


def other_face(roll):
    roll["faces"][0] = roll["faces"][0] % 6 + 1


@pytest.mark.parametrize(
    ("alter", "fault"),
    [
        (lambda whole: other_face(whole["events"][0]["roll"]), "did not roll"),
        (lambda whole: whole["rolls"].insert(0, {"throw": 0, "sides": 6, "faces": [6] * 9}), "do not follow"),
        (lambda whole: whole.update(link="ab" * 32), "not the next one"),
        # The link of the entry before is on the chain, but is not this entry's.
        (
            lambda whole: whole.update(link=hashlib.sha256(bytes.fromhex(whole["link"])).hexdigest()),
            "not the",
        ),
        (lambda whole: whole["events"].append(99), "not an entry"),
    ],
)
def test_a_host_who_committed_to_false_hidden_dice_is_caught_when_they_are_opened(alter, fault):
    game = played()
    assert verify(forged(game, 4, lambda _whole: None)).fault is None
    verdict = verify(forged(game, 4, alter))
    assert (verdict.bad_entry, fault in str(verdict.fault)) == (4, True)


def test_each_entry_takes_one_hidden_link_as_the_docs_say():
    link = hmac.digest(SECRET, b"vexil-hidden-chain-1", "sha256")
    for _step in range(1000 - 4):
        link = hashlib.sha256(link).digest()
    assert json.loads(played().log[3].hidden.split("\n")[0])["link"] == link.hex()


def test_hidden_dice_go_on_past_the_end_of_a_chain_and_a_new_secret():
    game = woods()
    for _order in range(1001):
        give(game, "ana", "forage", player="ana")
    game.renew_dice(b"another", game.time)
    give(game, "ana", "forage", player="ana")
    assert [number for number, stored in enumerate(game.log, 1) if stored.read().hidden.chain] == [
        1,
        1000,
        1003,
    ]
    verdict = logfile.verdict_on(logfile.export(game.log))
    assert (verdict.fault, verdict.checked_rolls) == (None, 1002)


def test_a_game_cannot_be_opened_without_its_hidden_parts():
    with pytest.raises(UnreadableLog, match="Entry 1"):
        Game(WOODS, MemoryLog(RawEntry(stored.line) for stored in played().log), SECRET)


def test_a_game_that_keeps_no_secret_has_the_first_format():
    logs = []
    for ruleset in (WOODS, replace(WOODS, secrets=None)):
        game = woods(ruleset, foggy=False)
        give(game, "ana", "forage", player="ana", say="Hello")
        logs.append(list(game.log))
    assert logs[0] == logs[1]
    assert "hidden" not in logs[0][1].line


def test_a_part_cannot_stand_for_one_event_many_times():
    assert verify(forged(played(), 5, lambda whole: whole["events"].extend([0] * 1000))).bad_entry == 5
