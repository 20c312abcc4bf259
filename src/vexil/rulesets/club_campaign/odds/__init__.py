"""The odds of a whole campaign, which random players play to its end many times."""

from vexil.kernel import Odds

from .battles import of_challenge
from .computer import suggest
from .drafts import of_act, weighs_draft
from .forecast import forecast, of_setup

ODDS = Odds(
    forecast=forecast,
    answers={"act": of_act, "challenge": of_challenge},
    weighs_draft=weighs_draft,
    suggest=suggest,
    slow=True,
    of_setup=of_setup,
)
