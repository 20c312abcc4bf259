"""Pitched battles for role-playing games."""

from vexil.kernel import Keepsake, RuleSet, _

from .board import SHEETS, board
from .bulletins import bulletins
from .characters import Act, Befall, Settle, StandBy, Tactics, TakeAttitude
from .corrections import corrections
from .day import Concede, EndTurn, Initiative, NextDay
from .events import EVENTS
from .fighting import Fight
from .importing import ARMIES, LOSSES, UNITS
from .morale import Rally
from .opening import open_battle
from .options import BattleOptions
from .pairing import AutoEngage, Engage, Support
from .playing import PlayDay, PlayHour
from .prompts import prompts
from .rulebook import RULES
from .setup import Muster, Roster
from .state import Battle
from .view import seats, status, view

RULESET = RuleSet(
    id="mass-combat",
    name=_("Mass combat"),
    summary=_(
        "Pitched battles for a role-playing game: dozens of units, the players' characters, one click an "
        "hour."
    ),
    made_for=_("For a role-playing game's battles"),
    source=_(
        "The source is “Combat de masse”, a fan-written French aid for medieval role-playing games, "
        "whose three tables are lost."
    ),
    package=__name__,
    rules=RULES,
    setup=Muster,
    options=BattleOptions,
    state=Battle,
    orders=[
        Initiative,
        Engage,
        AutoEngage,
        Support,
        TakeAttitude,
        Befall,
        Act,
        StandBy,
        Settle,
        Tactics,
        Fight,
        Rally,
        EndTurn,
        NextDay,
        Concede,
        PlayHour,
        PlayDay,
    ],
    events=EVENTS,
    open=open_battle,
    seats=seats,
    status=status,
    bulletins=bulletins,
    view=view,
    prompts=prompts,
    corrections=corrections,
    keepsakes=[
        Keepsake(
            "army", _("Army"), _("Armies"), Roster, brought_to=("armies", "player"), ready_from=["aldermere"]
        )
    ],
    board=board,
    sheets=SHEETS,
    presets={"aldermere": _("The field of Aldermere")},
    one_device=True,
    importers=[UNITS, ARMIES, LOSSES],
    odds=f"{__name__}.odds",
)
