import pytest

from tests.depth import seeds
from vexil import catalogue, conformance


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)
def test_random_game_conforms(ruleset, seed):
    assert conformance.check(ruleset, seed, strict=True).status().over
