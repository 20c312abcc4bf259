"""The odds of a fleet battle, and the computer's orders."""

from vexil.kernel import Odds

from .aiming import hint, of_order, of_ship, questions
from .forecast import forecast
from .opponent import suggest

ODDS = Odds(
    forecast=forecast,
    questions=questions,
    answers={"volley": of_ship, "fire": of_order},
    hint=hint,
    suggest=suggest,
)
