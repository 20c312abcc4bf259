"""F5: whatever is done to a log, `verify` names the entry or the receipt gives it away."""

import json
from copy import deepcopy
from datetime import timedelta
from itertools import combinations

import pytest

from tests.kernel.forgery import compact, forge
from tests.kernel.toy import race
from tests.play import START, give
from vexil.kernel.recording.verify import verify


@pytest.fixture(scope="module")
def game():
    game = race()
    give(game, "ana", "dash", say="Écoutez !\u2028")  # 2
    give(game, "ana", "bid", count=3, at=START + timedelta(hours=1))
    give(game, "referee", "step", player="bob")  # 4
    give(game, "referee", "undo")
    give(game, "referee", "reveal")  # 6
    give(game, "referee", "rewind", to=4, reason="Again")
    give(game, "bob", "dash", dice=[6])  # 8
    game.renew_dice(b"another secret", game.time)
    give(game, "bob", "dash")  # 10
    return game


@pytest.fixture
def lines(game):
    return [stored.line for stored in game.log]


def alterations(value):
    """Every copy of a JSON value that differs from it in one place: changed, removed or added."""
    if isinstance(value, dict):
        yield value | {"extra": 1}
        for key, inner in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: altered} for altered in alterations(inner))
    elif isinstance(value, list):
        yield [*value, 1]
        for index, inner in enumerate(value):
            yield value[:index] + value[index + 1 :]
            yield from ([*value[:index], altered, *value[index + 1 :]] for altered in alterations(inner))
    elif isinstance(value, str):
        yield from (value[:-1] + ("1" if value.endswith("0") else "0"), None, 1, [])
    else:
        yield from (1 if value is None else value + 1, "x", {})


def test_the_true_log_verifies_and_is_counted(game, lines):
    verdict = verify(lines, game.log[3].hash[:8].upper())
    assert (verdict.fault, verdict.entries, verdict.receipt) == (None, 10, game.tally.receipt)
    assert (verdict.checked_rolls, verdict.hand_rolls, verdict.opened_seals) == (3, 1, 1)
    assert verdict.receipt_entry == 4


@pytest.mark.parametrize("number", range(1, 11))
def test_altering_any_field_fails_at_that_entry(lines, number):
    entry = json.loads(lines[number - 1])
    assert compact(entry) == lines[number - 1]
    for altered in alterations(entry):
        lines[number - 1] = compact(altered)
        assert verify(lines).bad_entry == number, altered


def test_removing_repeating_or_swapping_entries_fails_at_the_first_one_moved(lines):
    for index in range(9):
        assert verify(lines[:index] + lines[index + 1 :]).bad_entry == index + 1
        assert verify(lines[: index + 1] + lines[index:]).bad_entry == index + 2
    for one, other in combinations(range(10), 2):
        swapped = list(lines)
        swapped[one], swapped[other] = lines[other], lines[one]
        assert verify(swapped).bad_entry == one + 1


def test_a_cut_tail_fails_against_a_receipt(game, lines):
    for kept in range(1, 10):
        assert verify(lines[:kept]).fault is None
        assert "cut short" in str(verify(lines[:kept], game.tally.receipt).fault)
    assert verify([]).bad_entry == 1
    assert verify([*lines[:9], lines[9][:-20]]).bad_entry == 10


@pytest.mark.parametrize("length", [1, 7])
def test_a_receipt_too_short_to_prove_anything_is_not_taken(game, lines, length):
    assert "not a receipt" in str(verify(lines, game.tally.receipt[:length]).fault)


def test_an_entry_that_is_hashed_again_fails_at_the_next(game):
    assert verify(forge(game, 4, lambda entry: entry.update(by="bob"), relink=False)).bad_entry == 5


@pytest.mark.parametrize("number", range(1, 11))
def test_a_forger_who_hashes_everything_again_fails_against_the_receipt(game, number):
    entry = json.loads(game.log[number - 1].line)
    del entry["hash"]
    for altered in alterations(entry):
        lines = forge(game, number, lambda each, altered=altered: (each.clear(), each.update(altered)))
        assert verify(lines, game.tally.receipt).fault, altered


def other_face(roll):
    roll["faces"][0] = roll["faces"][0] % 6 + 1


def better_dice(entry):
    other_face(entry["dice"]["rolls"][0])
    other_face(entry["events"][0]["roll"])


def seventh_face(entry):
    entry["dice"]["rolls"][0]["faces"] = entry["events"][0]["roll"]["faces"] = [7]


def other_bid(entry):
    opened = entry["events"][0]
    opened["private"] = opened["private"].replace('"dice":3', '"dice":4')


@pytest.mark.parametrize(
    ("number", "alter", "words"),
    [
        (2, better_dice, "do not follow from their link"),
        (2, lambda entry: other_face(entry["events"][0]["roll"]), "dice that the entry did not roll"),
        (2, lambda entry: entry.pop("dice"), "dice that the entry did not roll"),
        (2, lambda entry: entry["dice"]["links"].update(host="ab" * 32), "not the next one"),
        (2, lambda entry: entry["dice"]["links"].update(host="zz"), "not an entry"),
        (2, lambda entry: entry["dice"].update(number=2), "out of sequence"),
        (8, seventh_face, "a face that it does not have"),
        (6, other_bid, "differs from the one that was sealed"),
        (6, lambda entry: entry["events"][0].update(seat="bob"), "differs from the one that was sealed"),
        (3, lambda entry: entry["events"][0].update(entry=2), "not an entry"),
        (4, lambda entry: entry.update(at="2026-03-01T20:00:00Z"), "dated before"),
        (7, lambda entry: entry["events"][0].update(to=7), "does not come before it"),
        (1, lambda entry: entry.pop("chains"), "does not open a game"),
    ],
)
def test_even_without_a_receipt_a_forger_cannot_choose_dice_or_secrets(game, number, alter, words):
    verdict = verify(forge(game, number, alter))
    assert (verdict.bad_entry, words in str(verdict.fault)) == (number, True)


def test_a_forger_cannot_roll_a_link_twice_or_skip_one(game):
    first, second = (json.loads(game.log[index].line) for index in (1, 5))

    def rolled_as(entry, number):
        return lambda forged: forged.update(dice=deepcopy(entry["dice"]) | {"number": number}, events=[])

    for number, alter in ((6, rolled_as(first, 2)), (2, rolled_as(second, 1))):
        verdict = verify(forge(game, number, alter))
        assert (verdict.bad_entry, "not the next one" in str(verdict.fault)) == (number, True)
