"""What holds in every club's campaign, as `vexil rules` shows it and as refusals cite it."""

from vexil.kernel import Rule, _

RULES = [
    Rule(
        "K1",
        _("Things"),
        _(
            "A campaign has forces, each with a player, their units, and places. A club gives them its "
            "own words."
        ),
    ),
    Rule(
        "K2",
        _("Values"),
        _(
            "A club chooses what it keeps count of. A number is rounded down at each change, and kept "
            "within its bounds."
        ),
    ),
    Rule("K3", _("Formulas"), _("Formulas read like a spreadsheet's, and their numbers are exact.")),
    Rule(
        "K4",
        _("Checking"),
        _("Names and types are checked when the rules are saved, so no formula fails in play."),
    ),
    Rule(
        "K5",
        _("Steps"),
        _(
            "Steps run in order. They change values, roll on tables, open battles, offer choices and "
            "leave the referee tasks."
        ),
    ),
    Rule(
        "K6",
        _("Tables"),
        _("A table is read at its die, or at a value. A number off the table reads the nearest row."),
    ),
    Rule(
        "K7",
        _("Endless rules"),
        _("An order whose steps run too long or too deep stops there, and leaves the referee a task."),
    ),
    Rule(
        "K8",
        _("Calendar"),
        _(
            "Each round runs its phases in order. A phase takes orders until every force is done, or the "
            "referee or the clock ends it."
        ),
    ),
    Rule(
        "K9",
        _("Waiting"),
        _(
            "The next phase waits for every battle, choice and task, unless the club's rules say not to. "
            "So does the end."
        ),
    ),
    Rule(
        "K10",
        _("Orders"),
        _("A phase's orders are given freely, in turn, or sealed and then opened together."),
    ),
    Rule(
        "K11",
        _("Standings"),
        _("The highest first value leads, and later ones break ties. The first rank wins."),
    ),
    Rule(
        "K12",
        _("Actions"),
        _(
            "An action asks its questions. It is refused unless its needs hold, it is within its limit "
            "and its cost can be paid."
        ),
    ),
    Rule(
        "K13",
        _("Battles"),
        _(
            "A force challenges another, or reports a game that the players arranged. The forces of one "
            "team are allies."
        ),
    ),
    Rule(
        "K14",
        _("Reports"),
        _(
            "One player reports a battle and an opponent confirms it. The club's steps then run for each "
            "force."
        ),
    ),
    Rule(
        "K15",
        _("The referee"),
        _(
            "The referee may run any steps, cancel, admit and retire forces, reopen a battle, and amend "
            "the rules or the map."
        ),
    ),
    Rule(
        "K16",
        _("Secret values"),
        _(
            "A secret value, and whatever is worked out from it, is hidden from other teams and from "
            "spectators. When the campaign ends, everybody sees all."
        ),
    ),
    Rule(
        "K17",
        _("Sight"),
        _(
            "Where the rules give sight, a team sees another's unit only in a place that it sees. The map "
            "keeps each last sighting. Owners of places, and battles, are public."
        ),
    ),
    Rule(
        "K18",
        _("Private lines"),
        _("An act, or a line of the story, is told only to those who see all that it names."),
    ),
    Rule(
        "K19",
        _("Orders in the fog"),
        _("Your orders are offered and checked on what your team sees, and carried out on the truth."),
    ),
    Rule(
        "K20",
        _("Battles that Vexil fights"),
        _(
            "An open battle becomes a game of its own, with the units that each side brings. A unit is in "
            "one battle at a time, and no action can name it meanwhile. With three sides or no units, the "
            "players report the battle by hand."
        ),
    ),
    Rule(
        "K21",
        _("A game's report"),
        _(
            "Once that game is final it makes the report, exactly once, and quotes its receipt. If it is "
            "rewound afterwards, the referee gets a task."
        ),
    ),
]
