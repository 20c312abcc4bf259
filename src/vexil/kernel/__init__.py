"""The rule-set protocol, the game, the dice and the log. No I/O, no clock, no Django, and no rule set's name.

Its folders import one way: `seeing`, `deciding`, `recording`, `inputs`, `text`.
The names below are what a rule set may build on, and are public.
"""

from .deciding.desk import Desk
from .deciding.ruleset import (
    Bulletin,
    Correction,
    Due,
    Keepsake,
    MapKind,
    Order,
    Payout,
    Rule,
    RuleSet,
    Sheet,
    SignUp,
    Status,
)
from .deciding.scene import Scene
from .deciding.transaction import Command
from .game import Game
from .inputs.importing import Importer, ListedUnit, Loaded, Shorthand
from .inputs.matching import KnownUnit, Matching
from .inputs.model import (
    CLOCK,
    REFEREE,
    Count,
    Invalid,
    Labels,
    Model,
    Name,
    PhotoId,
    Player,
    Positive,
    Prose,
    Refers,
    Setup,
    Shared,
    Whole,
    Widget,
)
from .inputs.model_fields import record
from .inputs.options import Options, hand_dice_option, option
from .inputs.parsing import parse
from .inputs.prompts import (
    Ask,
    Choice,
    Flag,
    Number,
    Pairs,
    Photo,
    Pick,
    Point,
    Prompt,
    Raw,
    Record,
    Rows,
    Series,
    Subset,
    Text,
)
from .inputs.refusal import Refusal, find, suggest
from .recording.dice import Roll
from .recording.event import Event, Secret, events_in
from .recording.kernel_state import seat_name
from .recording.report import Block, Dice, Grid, Heading, Line, Picture, Quote, Report
from .seeing.forecast import Chart, Effort, Estimate, Forecast, Odds, Suggestion, percent, rounded, settled
from .seeing.perspective import Perspective
from .text.names import name_key, plain_letters, spelling
from .text.phrases import N_, Phrase, Wording, _, ngettext

__all__ = [
    "CLOCK",
    "N_",
    "REFEREE",
    "Ask",
    "Block",
    "Bulletin",
    "Chart",
    "Choice",
    "Command",
    "Correction",
    "Count",
    "Desk",
    "Dice",
    "Due",
    "Effort",
    "Estimate",
    "Event",
    "Flag",
    "Forecast",
    "Game",
    "Grid",
    "Heading",
    "Importer",
    "Invalid",
    "Keepsake",
    "KnownUnit",
    "Labels",
    "Line",
    "ListedUnit",
    "Loaded",
    "MapKind",
    "Matching",
    "Model",
    "Name",
    "Number",
    "Odds",
    "Options",
    "Order",
    "Pairs",
    "Payout",
    "Perspective",
    "Photo",
    "PhotoId",
    "Phrase",
    "Pick",
    "Picture",
    "Player",
    "Point",
    "Positive",
    "Prompt",
    "Prose",
    "Quote",
    "Raw",
    "Record",
    "Refers",
    "Refusal",
    "Report",
    "Roll",
    "Rows",
    "Rule",
    "RuleSet",
    "Scene",
    "Secret",
    "Series",
    "Setup",
    "Shared",
    "Sheet",
    "Shorthand",
    "SignUp",
    "Status",
    "Subset",
    "Suggestion",
    "Text",
    "Whole",
    "Widget",
    "Wording",
    "_",
    "events_in",
    "find",
    "hand_dice_option",
    "name_key",
    "ngettext",
    "option",
    "parse",
    "percent",
    "plain_letters",
    "record",
    "rounded",
    "seat_name",
    "settled",
    "spelling",
    "suggest",
]
