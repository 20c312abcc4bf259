import pytest

from tests.clumsy.opening import Plan
from tests.clumsy.player import play
from vexil import catalogue


@pytest.mark.parametrize(
    "plan", [Plan(ruleset, seed=1, setups=8) for ruleset in catalogue.rulesets()], ids=str
)
def test_a_clumsy_player_reaches_the_end_unharmed(club, plan, tmp_path):
    journal = play(club, plan, tmp_path)
    assert not journal.reports, "\n\n".join(journal.reports)
