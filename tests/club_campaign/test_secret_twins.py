"""K19: twins of random campaigns, which differ only in what is hidden from a seat, look the same to it."""

import pytest

from vexil import conformance
from vexil.rulesets.club_campaign import RULESET, playtest
from vexil.rulesets.club_campaign.rules.fog.known import Knower


@pytest.fixture(autouse=True)
def _with_every_secret(monkeypatch):
    rules = playtest.rules_in("playtest-secrets.yaml")
    monkeypatch.setattr(playtest, "game", lambda rng: playtest.game_on(rules, rng))


def test_rules_with_every_kind_of_secret_conform():
    assert conformance.check(RULESET, 5).view()["status"] == "ended"


def test_a_planted_leak_is_caught(monkeypatch):
    monkeypatch.setattr(Knower, "_values", lambda _knower, thing: thing.values)
    with pytest.raises(AssertionError, match="can tell what is hidden"):
        conformance.check(RULESET, 5)
