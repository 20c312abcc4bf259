"""The odds of a whole campaign, which random players play to its end many times."""

from vexil.kernel import Odds

from .battles import may_start_a_battle, of_act, of_challenge
from .computer import suggest
from .forecast import forecast, of_setup

ODDS = Odds(
    forecast=forecast,
    answers={"act": of_act, "challenge": of_challenge},
    weighs_draft=may_start_a_battle,
    suggest=suggest,
    slow=True,
    of_setup=of_setup,
)
