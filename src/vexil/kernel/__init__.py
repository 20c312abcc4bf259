"""The rule-set protocol, the game, the dice and the log. No I/O, no clock, no Django, and no rule set's name.

The names below are what a rule set may build on, and are public.
"""

from .desk import Desk, Scene
from .dice import Roll
from .event import Event, Secret, events_in
from .forecast import Chart, Effort, Estimate, Forecast, Odds, Suggestion, percent, rounded, settled
from .game import Command, Game
from .importing import Importer, ListedUnit, Loaded, Shorthand
from .model import (
    CLOCK,
    REFEREE,
    Count,
    Invalid,
    Labels,
    Model,
    Moment,
    Name,
    PhotoId,
    Player,
    Positive,
    Prose,
    Setup,
    Whole,
    Widget,
)
from .options import Options, hand_dice_option, option
from .parsing import parse
from .prompts import Ask, Choice, Flag, Number, Photo, Pick, Point, Prompt, Record, Rows, Series, Subset, Text
from .records import record
from .refusal import Refusal, find, suggest
from .report import Block, Dice, Grid, Heading, Line, Picture, Quote, Report
from .ruleset import Bulletin, Correction, Due, Keepsake, MapKind, Order, Payout, Rule, RuleSet, Sheet, Status
from .words import N_, Phrase, Wording, _, ngettext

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
    "Labels",
    "Line",
    "ListedUnit",
    "Loaded",
    "MapKind",
    "Model",
    "Moment",
    "Name",
    "Number",
    "Odds",
    "Options",
    "Order",
    "Payout",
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
    "Record",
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
    "Sheet",
    "Shorthand",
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
    "ngettext",
    "option",
    "parse",
    "percent",
    "record",
    "rounded",
    "settled",
    "suggest",
]
