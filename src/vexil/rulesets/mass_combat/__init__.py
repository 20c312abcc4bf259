"""Pitched battles for role-playing games."""

from vexil.kernel import Keepsake, RuleSet, _

from .display.board import SHEETS, board
from .display.bulletins import bulletins
from .display.rulebook import RULES
from .display.view import seats, status, view
from .events import EVENTS
from .forms.awaiting import awaits
from .forms.prompts import prompts
from .rules.characters import Act, EnterOutcome, GiveEvent, StandBy, Tactics, TakeAttitude
from .rules.corrections import corrections
from .rules.day import Concede, EndTurn, Initiative, NextDay
from .rules.fighting import Fight
from .rules.linking import AS_BATTLE
from .rules.morale import Rally
from .rules.opening import open_battle
from .rules.pairing import AutoEngage, Engage, Support
from .rules.playing import PlayBattle, PlayDay, PlayHour
from .rules.reopening import setup_from
from .setup.importing import ARMIES, LOSSES, UNITS
from .setup.models import Muster, Roster
from .setup.options import BattleOptions
from .state import Battle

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
        GiveEvent,
        Act,
        StandBy,
        EnterOutcome,
        Tactics,
        Fight,
        Rally,
        EndTurn,
        NextDay,
        Concede,
        PlayHour,
        PlayDay,
        PlayBattle,
    ],
    events=EVENTS,
    open=open_battle,
    setup_from=setup_from,
    seats=seats,
    status=status,
    bulletins=bulletins,
    view=view,
    prompts=prompts,
    awaits=awaits,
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
    as_battle=AS_BATTLE,
    odds=f"{__name__}.odds",
)
