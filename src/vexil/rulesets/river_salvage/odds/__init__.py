"""When the cargo will leave the table, and what the current will do. All of it is exact."""

from vexil.kernel import Odds

from .forecast import forecast, hint

ODDS = Odds(forecast=forecast, hint=hint)
