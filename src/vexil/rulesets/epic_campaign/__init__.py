"""Battles and sieges between campaign armies, for Epic Armageddon."""

from vexil.kernel import Keepsake, RuleSet, _

from .aftermath import Retreat
from .amending import (
    CancelCommit,
    CancelMoat,
    CancelReserve,
    CancelStronghold,
    RemoveDefence,
    RenameArmy,
    RestoreDefence,
    ReturnWorks,
)
from .board import SHEETS, board
from .bulletins import bulletins
from .committing import Commit, SettleCritical
from .corrections import corrections
from .editing import MAPS
from .events import EVENTS
from .fighting import AnnounceWithdrawal, Casualties, Withdraw
from .importing import ARMIES, FORMATIONS
from .listing import EnterList
from .mapping import drawing
from .marching import EndCampaign, EndCampaignTurn, Invade, Move, StrategicRetreat
from .opening import open_game
from .options import CampaignOptions
from .prompts import prompts
from .reporting import Confirm, EndTurn, StartBattle
from .rulebook import RULES
from .setup import ArmyList, Opening
from .setup_form import setup_form
from .siege import (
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
from .spending import AddDefence, BuildStronghold, Grant, Recruit, Repair
from .state import Campaign
from .view import seats, status, view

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
        *(CancelStronghold, RenameArmy),
    ],
    events=EVENTS,
    open=open_game,
    seats=seats,
    status=status,
    bulletins=bulletins,
    view=view,
    prompts=prompts,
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
    importers=[FORMATIONS, ARMIES],
    odds=f"{__name__}.odds",
    has_odds=lambda _scene: False,
)
