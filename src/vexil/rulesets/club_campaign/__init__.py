"""A club's own campaign, for any game: the club writes its rules as data, and this interprets them."""

from dataclasses import replace

from vexil.kernel import AsCampaign, RuleSet, _

from .display.board import board
from .display.bulletins import bulletins
from .display.map_drawing import drawing
from .display.rulebook import RULES
from .display.rules_page.own_rules import OWN_RULES
from .display.sheets import SHEETS
from .display.telling import SECRETS
from .display.view import computer_seats, pending_battles, seats, status, view
from .editor.page import Editor
from .events import EVENTS
from .forms.map_kind import MAPS
from .forms.prompts import awaits, prompts
from .forms.setup_form import PRESETS, setup_form, with_template_in_language
from .forms.sign_up import SIGN_UP
from .rules.acting import Act, Choose, Done, EndPhase, Withdraw
from .rules.amending import Amend
from .rules.arrivals import AddUnits
from .rules.cataloguing import Catalogue
from .rules.challenging import Accept, Arrange, Challenge, Decline
from .rules.encounters import open_encounters, played_as, receipts
from .rules.flow import due
from .rules.intervening import Intervene, Reopen
from .rules.news import News
from .rules.opening import open_campaign
from .rules.prospects import prospects
from .rules.recounting import Recount
from .rules.refereeing import Cancel, CloseTask, Enlist, Retire, corrections
from .rules.renaming import Rename, RenameForce
from .rules.reopening import setup_from, with_latecomers
from .rules.reporting import Confirm, Report
from .setup.catalogue_rows import CATALOGUE_IMPORTER
from .setup.importing import IMPORTERS
from .setup.models import Opening
from .state import Campaign
from .wording import DEADLINES

RULESET = RuleSet(
    id="club-campaign",
    name=_("Club campaign"),
    summary=_("Your club's own league, gang campaign or map war, with its own rules."),
    made_for=_("For any game"),
    package=__name__,
    rules=RULES,
    own_rules=replace(OWN_RULES, editor=Editor),
    setup=Opening,
    state=Campaign,
    orders=[
        *(Act, Choose, Done, Withdraw, Challenge, Accept, Decline, Arrange, Report, Confirm, Recount),
        *(EndPhase, CloseTask, Intervene, Reopen, Cancel, Enlist, Retire, Amend, AddUnits, Rename),
        *(RenameForce, Catalogue, News),
    ],
    events=EVENTS,
    open=open_campaign,
    setup_from=setup_from,
    with_latecomers=with_latecomers,
    seats=seats,
    status=status,
    view=view,
    secrets=SECRETS,
    prompts=prompts,
    awaits=awaits,
    bulletins=bulletins,
    battles=pending_battles,
    due=due,
    deadlines=DEADLINES,
    corrections=corrections,
    board=board,
    sheets=SHEETS,
    drawing=drawing,
    maps=MAPS,
    presets=PRESETS,
    in_language=with_template_in_language,
    setup_form=setup_form,
    as_campaign=AsCampaign(
        battles=open_encounters,
        reported=receipts,
        news=News,
        played_as=played_as,
        prospects=prospects,
        reopening_sheet="battle",
    ),
    sign_up=SIGN_UP,
    importers=[*IMPORTERS, CATALOGUE_IMPORTER],
    computer_seats=computer_seats,
    files=["rules", "map", "forces", "places"],
    odds=f"{__name__}.odds",
    has_odds=lambda scene: bool(scene.state.forces),
)
