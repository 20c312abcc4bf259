"""A map campaign for a ruined city."""

from vexil.kernel import RuleSet, _

from .display.board import SHEETS, board
from .display.bulletins import bulletins
from .display.map_drawing import drawing
from .display.own_rules import idle_options, rules_of
from .display.rulebook import RULES
from .display.view import battles, seats, status, view
from .events import EVENTS
from .forms.map_kind import MAPS
from .forms.prompts import awaits, prompts
from .forms.setup_form import setup_form
from .forms.sign_up import SIGN_UP
from .rules.allies import Cede, Reinforce
from .rules.army_lists import EnterList
from .rules.battles import Agree, Confirm, Recount, ReportBattle
from .rules.briefing import Plot, Reveal, RollEffect
from .rules.corrections import corrections
from .rules.opening import open_campaign
from .rules.organising import EndCampaign, Enlist, Rename, Retire
from .rules.reopening import setup_from, with_latecomers
from .rules.turns import Advance, Detonate, Fortify, Pass, due, reschedule_turn
from .rules.units import Award, Deploy
from .setup.importing import UNITS
from .setup.models import Opening
from .setup.options import CampaignOptions
from .state import Campaign

RULESET = RuleSet(
    id="city-campaign",
    name=_("City campaign"),
    summary=_("A club's map campaign for a ruined city: sectors, works, briefings and the final assault."),
    made_for=_("For Warhammer 40,000 city fights"),
    source=_(
        "The source is “Port-Seuil”, a fan-written French campaign for Warhammer 40,000, whose map is lost."
    ),
    package=__name__,
    rules=RULES,
    rules_of=rules_of,
    idle_options=idle_options,
    setup=Opening,
    options=CampaignOptions,
    state=Campaign,
    orders=[
        *(Advance, Fortify, Detonate, Pass, Cede, Reinforce),
        *(Agree, ReportBattle, Confirm, Recount, RollEffect, Plot, Reveal),
        *(Deploy, Award, EnterList, Enlist, Retire, Rename, EndCampaign),
    ],
    events=EVENTS,
    open=open_campaign,
    setup_from=setup_from,
    with_latecomers=with_latecomers,
    seats=seats,
    status=status,
    bulletins=bulletins,
    battles=battles,
    view=view,
    prompts=prompts,
    awaits=awaits,
    due=due,
    deadlines={"turn": _("This turn")},
    options_changed=reschedule_turn,
    corrections=corrections,
    board=board,
    sheets=SHEETS,
    drawing=drawing,
    maps=MAPS,
    setup_form=setup_form,
    files=["map"],
    sign_up=SIGN_UP,
    importers=[UNITS],
    odds=f"{__name__}.odds",
    # The arsenal's blast is the only thing that can be forecast.
    has_odds=lambda scene: scene.state.city.blast is not None and not scene.state.detonated,
)
