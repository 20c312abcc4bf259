"""A skirmish over a drifting cargo, played beside a real table or on the screen."""

from vexil.kernel import RuleSet, _

from .display.board import board
from .display.bulletins import bulletins
from .display.rulebook import RULES
from .display.view import seats, status, view
from .events import EVENTS
from .forms.prompts import awaits, prompts
from .rules.actions import Card, Drop, Move, PickUp, Salvage, Wound
from .rules.corrections import corrections
from .rules.current import EndActivation, Swept
from .rules.deploying import Deploy, DeployCrew, PlaceBridge
from .rules.ending import EndTurn
from .rules.opening import open_skirmish
from .rules.reopening import setup_from
from .setup.models import Opening
from .setup.options import SalvageOptions
from .state import Skirmish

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
    setup_from=setup_from,
    seats=seats,
    status=status,
    bulletins=bulletins,
    view=view,
    prompts=prompts,
    awaits=awaits,
    corrections=corrections,
    board=board,
    presets={"table": _("Beside a real table"), "screen": _("On the screen")},
    one_device=True,
    odds=f"{__name__}.odds",
)
