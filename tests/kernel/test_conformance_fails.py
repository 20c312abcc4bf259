"""The conformance suite can fail: each toy here is broken in one way, and is caught for it."""

from dataclasses import replace
from itertools import count

import pytest

from tests.kernel.toy import RACE, Bid, Dash, Scored, Step, Wager, prompts, view
from vexil import conformance
from vexil.kernel import Event, Line, Payout, Prompt, Refusal, Status, _
from vexil.kernel.recording.dice import chain


def with_order(order, **changes):
    return replace(RACE, orders=[order if each.do == order.do else each for each in RACE.orders], **changes)


def with_event(event):
    return replace(RACE, events=[event, Wager])


class ChangesThenRefuses(Step):
    def decide(self, desk):
        if desk.seat == "Stranger" or desk.seat == "clock":
            desk.state.scores["ana"] += 1
        return super().decide(desk)


class ScoresWithoutEvent(Step):
    def decide(self, desk):
        desk.state.scores[self.mover(desk)] += 1
        return ()


class CrashesOnStrangers(Step):
    def mover(self, desk):
        assert desk.seat in ("ana", "bob", "referee"), "a crash"
        return super().mover(desk)


class NeverAllowed(Step):
    def decide(self, desk):
        raise Refusal("R1", _("No."))


class RefusesLowDice(Dash):
    def decide(self, desk):
        for event in super().decide(desk):
            if event.roll.total < 4:
                raise Refusal("R1", _("Try again."))
            yield event


class HidesItsDie(Dash):
    def decide(self, desk):
        return [event.model_copy(update={"roll": None}) for event in super().decide(desk)]


class InventsItsDie(Dash):
    def decide(self, desk):
        for event in super().decide(desk):
            yield event.model_copy(update={"roll": event.roll.model_copy(update={"sides": 8})})


class RollsUnannounced(Dash):
    rolls = False


class Said(Event):
    event = "said"
    words: str | None


class BlurtsItsSecret(Bid):
    def decide(self, desk):
        return [*super().decide(desk), Said(words=desk.say)]


class ShowsTheNextLink(Step):
    def decide(self, desk):
        link = chain(desk._transaction._secret or b"", 1)[desk._transaction.log_head.links_spent + 1]
        return [*super().decide(desk), Said(words=link.hex())]


class CitesNoSuchRule(Scored):
    def report(self):
        yield from super().report()
        yield Line("Because.", "R99")


def peeking(scene):
    return view(scene) | {"all": [stored.private for stored in scene._log]}


views = count()
BROKEN = {
    "changed the game": with_order(ChangesThenRefuses),
    "gives another state": with_order(ScoresWithoutEvent),
    "a crash": with_order(CrashesOnStrangers),
    "was offered, then refused": with_order(NeverAllowed),
    "refused after a roll": with_order(RefusesLowDice),
    "does not show each of its rolls once": with_order(HidesItsDie),
    "dice that the entry did not roll": with_order(InventsItsDie),
    "rolls, and does not say so": with_order(RollsUnannounced),
    "can see the secret": with_order(BlurtsItsSecret, events=[*RACE.events, Said]),
    "can see the secret of entry": replace(RACE, view=peeking),
    "can see the next dice link": with_order(ShowsTheNextLink, events=[*RACE.events, Said]),
    "which the rule set does not list": with_event(CitesNoSuchRule),
    "gives another view": replace(RACE, view=lambda scene: {"calls": next(views)}),
    "dead end": replace(RACE, prompts=lambda scene: (), due=lambda scene: ()),
    "no end after": replace(RACE, status=lambda scene: Status("For ever")),
    "share an order": replace(RACE, prompts=lambda scene: [*prompts(scene), *prompts(scene)]),
    "a glance is wrong": replace(RACE, prompts=lambda scene: () if scene.glance else prompts(scene)),
    "`awaits` gives": replace(RACE, awaits=lambda scene: ["dash"]),
    "pays less than nothing": replace(RACE, payouts=lambda race: [Payout("ana", "prize", -1)]),
    "There is no order": replace(
        RACE, prompts=lambda scene: [Prompt("fly", "Fly", awaited=True, loose=True)]
    ),
}


@pytest.mark.parametrize("seed", range(4))
def test_the_sound_toy_passes(seed):
    assert conformance.check(RACE, seed, strict=True).status().over


@pytest.mark.filterwarnings("ignore::vexil.conformance.ConformanceWarning")
@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_toy_fails(fault, monkeypatch):
    monkeypatch.setattr(conformance.checks, "MOST_MOVES", 150)

    def suite():
        for seed in range(12):
            conformance.check(BROKEN[fault], seed)

    with pytest.raises(AssertionError, match=fault):
        suite()


class PublishesItsBid(Bid):
    def decide(self, desk):
        return [*super().decide(desk), Said(words=str(self.count))]


class TouchesByItsBid(Bid):
    def decide(self, desk):
        desk.touch("parity", str(self.count % 2))
        return super().decide(desk)


class TellsTheTotal(Step):
    """It reads the others' scores, and does not say that it relies on them."""

    def decide(self, desk):
        yield from super().decide(desk)
        yield Said(words=str(sum(desk.state.scores.values())))


def with_prompts(change):
    return replace(RACE, prompts=lambda scene: filter(None, map(change, prompts(scene))))


def one_runner_less(prompt):
    if prompt.do != "step":
        return prompt
    return replace(prompt, asks=[replace(ask, picks=ask.picks[:1]) for ask in prompt.asks])


def small_bids(prompt):
    return replace(prompt, asks=[replace(prompt.asks[0], most=3)]) if prompt.do == "bid" else prompt


NEWLY_CAUGHT = {
    "a published bid": ("can tell the sealed", with_order(PublishesItsBid, events=[*RACE.events, Said])),
    "a telling touch": ("by its log, a spectator can tell", with_order(TouchesByItsBid)),
    "a stale total": ("is undone, step", with_order(TellsTheTotal, events=[*RACE.events, Said])),
    "a missing prompt": ("do='dash'.* is legal", with_prompts(lambda each: each.do != "dash" and each)),
    "a missing pick": ("do='step'.* is legal", with_prompts(one_runner_less)),
    "a narrow number": ("do='bid'.* is legal", with_prompts(small_bids)),
}


@pytest.mark.parametrize("fault", NEWLY_CAUGHT)
def test_the_stricter_checks_warn_and_fail_only_when_strict(fault):
    words, ruleset = NEWLY_CAUGHT[fault]

    with pytest.raises(AssertionError, match=words):
        for seed in range(4):
            conformance.check(ruleset, seed, strict=True)
    with pytest.warns(conformance.ConformanceWarning, match=words):
        conformance.check(ruleset, seed)
