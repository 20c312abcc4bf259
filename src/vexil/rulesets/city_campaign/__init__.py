"""A map campaign for a ruined city."""

from vexil.kernel import RuleSet, _

from .allies import Cede, Reinforce
from .battles import Agree, Confirm, Recount, ReportBattle
from .board import SHEETS, board
from .briefing import Plot, Reveal, RollEffect
from .bulletins import bulletins
from .corrections import corrections
from .editing import MAPS
from .events import EVENTS
from .importing import UNITS
from .listing import EnterList
from .mapping import drawing
from .opening import open_campaign
from .options import CampaignOptions
from .organising import EndCampaign, Enlist, Rename, Retire
from .own_rules import idle_options, rules_of
from .prompts import prompts
from .rulebook import RULES
from .setup import Opening
from .setup_form import setup_form
from .state import Campaign
from .turns import Advance, Detonate, Fortify, Pass, due, retime
from .units import Award, Deploy
from .view import seats, status, view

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
    seats=seats,
    status=status,
    bulletins=bulletins,
    view=view,
    prompts=prompts,
    due=due,
    deadlines={"turn": _("This turn")},
    options_changed=retime,
    corrections=corrections,
    board=board,
    sheets=SHEETS,
    drawing=drawing,
    maps=MAPS,
    setup_form=setup_form,
    files=["map"],
    importers=[UNITS],
    odds=f"{__name__}.odds",
    # The arsenal's blast is the only thing that can be forecast.
    has_odds=lambda scene: scene.state.city.blast is not None and not scene.state.detonated,
)
