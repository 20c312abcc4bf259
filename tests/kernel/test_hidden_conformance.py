"""The conformance suite passes a rule set that keeps its secrets, and catches each kind of leak."""

from dataclasses import replace

import pytest

from tests.depth import seeds
from tests.kernel.woods import SECRETS, WOODS, Dawned, Fed, Forage, March, Moved, known, playtest, tell
from vexil import conformance
from vexil.kernel import Perspective, Refusal, _

SEEDS = range(8)


def with_secrets(**changes):
    return replace(WOODS, secrets=replace(SECRETS, **changes))


def with_order(order):
    return replace(WOODS, orders=[order if each.do == order.do else each for each in WOODS.orders])


def forgetting(field):
    """A `known` that leaves one field of the enemy's bands as it is."""

    def leaky(forest, team):
        seen = known(forest, team)
        for name, band in forest.bands.items():
            setattr(seen.bands[name], field, getattr(band, field))
        return seen

    return leaky


def telling_all_moves(forest, event, team):
    return [event] if isinstance(event, Moved) else tell(forest, event, team)


def telling_a_blank_for_each_die(forest, event, team):
    blanks = len(event.roll.faces) if isinstance(event, Fed) and event.roll else 0
    return tell(forest, event, team) or [Silent(days_left=0, foggy=True)] * blanks


class Silent(Dawned):
    """Nothing shows in the story, but the log's line is longer."""

    event = "silent"

    def report(self):
        return ()


class ForagesOpenly(Forage):
    def decide(self, desk):
        band = desk.state.bands[self.player]
        roll = desk.roll(_("foraging"), openly=True) if band.wood % 2 else None
        yield Fed(player=self.player, food=band.food, roll=roll)


class BumpsIntoTheUnseen(March):
    def decide(self, desk):
        if not desk.veiled and not desk.by_referee and desk.state.bands["bob"].wood % 3 == 0:
            raise Refusal("W1", _("Something is in the way."))
        return super().decide(desk)


def touching_what_is_hidden(forest, _event):
    return [("band", str(band.wood)) for band in forest.bands.values()]


LEAKS = {
    "a value left in the state": (with_secrets(known=forgetting("food")), "by its view"),
    "whose move it is": (with_secrets(known=forgetting("hungry")), "by its sense of whose move"),
    "a line of the story": (with_secrets(tell=telling_all_moves), "by its story"),
    "the size of an entry": (
        replace(with_secrets(tell=telling_a_blank_for_each_die), events=[*WOODS.events, Silent]),
        "by its log",
    ),
    "a count of dice": (with_order(ForagesOpenly), "by its story"),
    "the name of an order": (with_secrets(open_orders=["march", "forage"]), "by its story"),
    "what an entry touches": (with_secrets(touches=touching_what_is_hidden), "by its log"),
    "a refusal": (with_order(BumpsIntoTheUnseen), "on the truth alone"),
}


@pytest.mark.parametrize("seed", seeds(2))
def test_a_rule_set_that_keeps_its_secrets_passes(seed):
    assert conformance.check(WOODS, seed, strict=True).tally.lifted


@pytest.mark.parametrize("leak", LEAKS)
def test_a_planted_leak_is_caught(leak):
    ruleset, complaint = LEAKS[leak]
    with pytest.raises(AssertionError, match=complaint):
        for seed in SEEDS:
            conformance.check(ruleset, seed)


def test_secrets_cannot_go_unchecked(monkeypatch):
    monkeypatch.delattr(playtest, "known_to")
    with pytest.raises(AssertionError, match="needs a `known_to`"):
        conformance.check(WOODS, 0)


def test_odds_that_are_worked_out_from_the_truth_are_caught(monkeypatch):
    def peeking(seen, _odds, _effort):
        return seen._whole.position.state

    monkeypatch.setattr(Perspective, "forecast", peeking)
    monkeypatch.setattr(Perspective, "has_odds", lambda _seen: True)
    with pytest.raises(AssertionError, match="by its odds"):
        for seed in SEEDS:
            conformance.check(WOODS, seed)
