"""The long run, which `make clumsy` starts. Its name keeps it out of `make test`."""

import os
from dataclasses import replace

import pytest

from tests.clumsy.opening import Club, Plan
from tests.clumsy.player import play
from vexil import catalogue

FIRST_SEED, LAST_SEED = map(int, os.environ.get("SEEDS", "1-5").split("-"))


def plans(ruleset, seed):
    for preset in [None, *ruleset.presets]:
        plan = Plan(ruleset, seed, preset, leisure=40)
        yield plan
        if ruleset.one_device:
            yield replace(plan, one_device=True)


PLANS = [
    plan
    for seed in range(FIRST_SEED, LAST_SEED + 1)
    for ruleset in catalogue.rulesets()
    for plan in plans(ruleset, seed)
]


@pytest.fixture(scope="module")
def patient_club(club):
    return Club(club.site, patient=True)


@pytest.mark.parametrize("plan", PLANS, ids=str)
def test_a_clumsy_player_reaches_the_end_unharmed(patient_club, plan, tmp_path):
    journal = play(patient_club, plan, tmp_path)
    assert not journal.reports, "\n\n".join(journal.reports)
