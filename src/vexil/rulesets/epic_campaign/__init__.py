"""Battles and sieges between campaign armies, for Epic Armageddon."""

from vexil.kernel import Keepsake, RuleSet, _

from .display.board import SHEETS, board
from .display.bulletins import bulletins
from .display.map_drawing import drawing
from .display.rulebook import RULES
from .display.view import battles, seats, status, view
from .events import EVENTS
from .forms.map_kind import MAPS
from .forms.prompts import prompts
from .forms.setup_form import setup_form
from .forms.sign_up import SIGN_UP
from .rules.aftermath import Retreat
from .rules.amending import (
    CancelCommit,
    CancelMoat,
    CancelReserve,
    CancelStronghold,
    RemoveDefence,
    RenameArmy,
    RestoreDefence,
    ReturnWorks,
)
from .rules.army_lists import EnterList
from .rules.awaiting import awaits
from .rules.committing import Commit, SettleCritical
from .rules.corrections import corrections
from .rules.fighting import AnnounceWithdrawal, Casualties, Withdraw
from .rules.latecomers import AddFaction, Enlist
from .rules.marching import EndCampaign, EndCampaignTurn, Invade, Move, StrategicRetreat
from .rules.opening import open_game
from .rules.reopening import setup_from, with_latecomers
from .rules.reporting import Confirm, EndTurn, StartBattle
from .rules.siege import (
    AnswerCapitulation,
    BuyWorks,
    DigMoat,
    HoldInReserve,
    LoseDefence,
    OfferCapitulation,
    PhotographFort,
    Sally,
    SetLayout,
)
from .rules.spending import AddDefence, BuildStronghold, Grant, Recruit, Repair
from .setup.importing import ARMIES, FORMATIONS, TERRITORIES
from .setup.models import ArmyList, Opening
from .setup.options import CampaignOptions
from .state import Campaign

RULESET = RuleSet(
    id="epic-campaign",
    name=_("Epic campaign"),
    summary=_("Battles and sieges between campaign armies, from invasion to retreat."),
    made_for=_("For Epic Armageddon"),
    source=_(
        "The source is the battle chapter of a fan-written Italian campaign for Epic Armageddon. Its "
        "strategic chapter is lost."
    ),
    package=__name__,
    rules=RULES,
    setup=Opening,
    options=CampaignOptions,
    state=Campaign,
    orders=[
        *(EndCampaignTurn, EndCampaign, Grant, Repair, Recruit, Invade, Move, BuildStronghold, AddDefence),
        *(Commit, SettleCritical, StrategicRetreat, Sally, HoldInReserve, BuyWorks, DigMoat, SetLayout),
        *(StartBattle, Casualties, LoseDefence, EndTurn, AnnounceWithdrawal, Withdraw, PhotographFort),
        *(OfferCapitulation, AnswerCapitulation, Confirm, Retreat, EnterList),
        *(CancelCommit, CancelReserve, ReturnWorks, CancelMoat, RestoreDefence, RemoveDefence),
        *(CancelStronghold, RenameArmy, AddFaction, Enlist),
    ],
    events=EVENTS,
    open=open_game,
    setup_from=setup_from,
    with_latecomers=with_latecomers,
    seats=seats,
    status=status,
    bulletins=bulletins,
    battles=battles,
    view=view,
    prompts=prompts,
    awaits=awaits,
    corrections=corrections,
    keepsakes=[Keepsake("epic-army", _("Epic army"), _("Epic armies"), ArmyList)],
    board=board,
    sheets=SHEETS,
    drawing=lambda scene: None if scene.state.single else drawing(scene),
    maps=MAPS,
    presets={"harrow": _("The war for Harrow"), "battle": _("One battle"), "siege": _("One siege")},
    setup_form=setup_form,
    one_device=True,
    files=["territories", "armies"],
    sign_up=SIGN_UP,
    importers=[FORMATIONS, ARMIES, TERRITORIES],
    odds=f"{__name__}.odds",
    has_odds=lambda _scene: False,
)
