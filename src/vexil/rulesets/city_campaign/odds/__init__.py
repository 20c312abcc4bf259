"""The arsenal's blast, exactly. The campaign's battles are fought at the table."""

from vexil.kernel import Odds

from .forecast import forecast, hint, of_army, questions

ODDS = Odds(forecast=forecast, questions=questions, answers={"detonate": of_army}, hint=hint)
