"""Space combat: two fleets choose targets in secret, then all fire at once, round after round."""

from vexil.kernel import Keepsake, RuleSet, _

from .display.advice import why_not_open
from .display.board import board
from .display.bulletins import bulletins
from .display.rulebook import RULES
from .display.view import seats, status, view
from .events import EVENTS
from .forms.prompts import awaits, prompts
from .forms.sign_up import SIGN_UP
from .rules.corrections import Remove, corrections
from .rules.ending import Concede, Validate, payouts
from .rules.linking import AS_BATTLE
from .rules.opening import Join, Reinforce, open_battle, why_closed, window_is_open
from .rules.reopening import setup_from
from .rules.resolving import Resolve, due
from .rules.targeting import Fire
from .setup.importing import SHIPS
from .setup.models import Opening, Profile
from .setup.options import BattleOptions
from .state import Battle

RULESET = RuleSet(
    id="space-combat",
    name=_("Space combat"),
    summary=_("Fleet battles for a forum: sealed targets, three phases of fire, ions and missiles."),
    made_for=_("For space battles on a forum"),
    source=_("The source is the fan-written combat rules of a French role-playing forum."),
    package=__name__,
    rules=RULES,
    setup=Opening,
    options=BattleOptions,
    state=Battle,
    orders=[Join, Fire, Resolve, Concede, Remove, Validate, Reinforce],
    events=EVENTS,
    open=open_battle,
    setup_from=setup_from,
    seats=seats,
    status=status,
    bulletins=bulletins,
    view=view,
    prompts=prompts,
    awaits=awaits,
    why_not_open=why_not_open,
    due=due,
    deadlines={"round": _("Orders for this round"), "window": _("Reinforcements")},
    corrections=corrections,
    payouts=payouts,
    purses={"credits": _("Credits"), "insurance": _("Insurance")},
    keepsakes=[Keepsake("ship", _("Ship"), _("Hangar"), Profile, brought_to=("ships", "player"))],
    board=board,
    admits=window_is_open,
    why_closed=why_closed,
    sign_up=SIGN_UP,
    importers=[SHIPS],
    as_battle=AS_BATTLE,
    odds=f"{__name__}.odds",
)
