"""The odds of a day of battle, of one pair's fight, and the men that would even them."""

from vexil.kernel import Odds

from .balance import balance
from .forecast import forecast, questions
from .pair import hint, of_pair

ODDS = Odds(
    forecast=forecast,
    questions=questions,
    answers={"pair": of_pair, "engage": of_pair, "balance": balance},
    hint=hint,
)
