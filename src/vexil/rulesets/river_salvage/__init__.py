"""A skirmish over a drifting cargo, played beside a real table or on the screen."""

from vexil.kernel import RuleSet, _

from .actions import Card, Drop, Move, PickUp, Salvage, Wound
from .board import board
from .bulletins import bulletins
from .corrections import corrections
from .current import EndActivation, Swept
from .deploying import Deploy, DeployCrew, PlaceBridge
from .ending import EndTurn
from .events import EVENTS
from .opening import open_skirmish
from .options import SalvageOptions
from .prompts import prompts
from .rulebook import RULES
from .setup import Opening
from .state import Skirmish
from .view import seats, status, view

RULESET = RuleSet(
    id="river-salvage",
    name=_("River salvage"),
    summary=_("Two crews fish crates from a drifting cargo, beside a real table or on the screen."),
    made_for=_("For Alkemy"),
    source=_("The source is “A la pêche !”, a fan-written French scenario for Alkemy."),
    package=__name__,
    rules=RULES,
    setup=Opening,
    options=SalvageOptions,
    state=Skirmish,
    orders=[
        PlaceBridge,
        Deploy,
        DeployCrew,
        Move,
        Salvage,
        Drop,
        PickUp,
        Card,
        Wound,
        EndActivation,
        Swept,
        EndTurn,
    ],
    events=EVENTS,
    open=open_skirmish,
    seats=seats,
    status=status,
    bulletins=bulletins,
    view=view,
    prompts=prompts,
    corrections=corrections,
    board=board,
    presets={"table": _("Beside a real table"), "screen": _("On the screen")},
    one_device=True,
    odds=f"{__name__}.odds",
)
