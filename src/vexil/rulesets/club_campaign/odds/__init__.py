"""The odds of a whole campaign, which random players play to its end many times."""

from vexil.kernel import Odds

from .forecast import forecast, of_setup

ODDS = Odds(forecast=forecast, slow=True, of_setup=of_setup)
