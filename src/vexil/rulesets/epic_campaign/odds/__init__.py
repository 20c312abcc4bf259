"""The odds, of which there are none: the battles' dice are rolled at the table."""

from vexil.kernel import Forecast, Odds, _

_NOTHING = Forecast(_("There are no dice to forecast: this campaign's battles are fought at the table."))

ODDS = Odds(forecast=lambda _scene, _effort: _NOTHING)
