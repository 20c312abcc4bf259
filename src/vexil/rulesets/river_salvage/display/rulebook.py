"""The rules in short, as `vexil rules` and the rules page show them."""

from vexil.kernel import Rule, _

RULES = [
    Rule(
        "R1",
        _("Table"),
        _(
            "The table is 120 cm (48″) square. A river, 5 cm (2″) wide or more, crosses its middle from "
            "west to east, and is difficult ground. No base may end partly off the table, or overlap "
            "another."
        ),
        [("ruling", _("A model's centre gives its place. The water's edge counts as river."))],
    ),
    Rule(
        "R2",
        _("Bridge"),
        _(
            "Before deployment, the bridge is centred (2d6 − 1) × 10 cm from the west edge. It spans just "
            "the river. Players agree on other scenery, or use Alkemy's Bornes Jins method."
        ),
        [("house", _("The bridge is 5 cm (2″) wide."))],
    ),
    Rule(
        "R3",
        _("Deployment"),
        _(
            "Each crew deploys on its own bank, 50 cm (20″) or more from the water. Models may redeploy "
            "until the last is placed, which starts play."
        ),
        [("ruling", _("The whole base must be that far. A crew that has no room cannot start a game."))],
    ),
    Rule(
        "R4",
        _("Cargo"),
        _(
            "The cargo, a disc of 2.5 cm (1″) or more, starts in midstream on the west edge. At the end of "
            "each turn it drifts d6 + 5 inches east, through any model."
        ),
        [("ruling", _("It passes under the bridge."))],
    ),
    Rule(
        "R5",
        _("End"),
        _("The game ends when the cargo leaves the table, and only then."),
        [("ruling", _("It has left once its centre is past the east edge."))],
    ),
    Rule(
        "R6",
        _("Salvage"),
        _(
            "A model that touches the cargo, from any place, takes a crate for 1 action point. It carries "
            "one at most, and the cargo never empties. Action points refill each turn, and cannot be "
            "overspent."
        ),
        [("house", _("On the screen, edges within 0.5 cm touch."))],
    ),
    Rule(
        "R7",
        _("Crates"),
        _(
            "A model drops its crate as an action starts, or picks one up as an action ends, for free. A "
            "crate dropped in the river is lost."
        ),
        [
            (
                "ruling",
                _(
                    "A crate lies at the centre of the model that dropped it. An empty-handed model picks "
                    "up the nearest within reach of its base, or the oldest of those that tie."
                ),
            ),
            (
                "ruling",
                _(
                    "At 0 life a model dies, and drops its crate. One swept off the table loses it. "
                    "Neither takes any more orders."
                ),
            ),
        ],
    ),
    Rule(
        "R8",
        _("Carriers"),
        _("A model with a crate cannot run or charge, and plays only the inactive or parry combat card."),
    ),
    Rule(
        "R9",
        _("Current"),
        _(
            "A model that ends its activation in the river tests agility (water) against 8. If it fails, "
            "it loses 1 life and is swept 2d6 inches due east; off the table, it is removed. If it was "
            "engaged, it takes a disengage test."
        ),
        [
            (
                "house",
                _(
                    "2d6 + agility must reach the difficulty, unless the players give the result of their "
                    "own test."
                ),
            ),
            (
                "ruling",
                _(
                    "The dead are not swept. The swept keep their crates, pass through models, and stay in "
                    "the river under the bridge until they move. They are off the table once their centre "
                    "is past the east edge."
                ),
            ),
            (
                "ruling",
                _(
                    "Once its activation ends, a model only plays cards and takes wounds that turn. A turn "
                    "cannot end until every model in the river has ended its own."
                ),
            ),
        ],
    ),
    Rule(
        "R10",
        _("Collisions"),
        _(
            "Optional. A swept model that touches one of its size or smaller takes it along, and that one "
            "loses 1 life. Touching a larger one stops it."
        ),
        [
            ("ruling", _("Only models in the river count, and one that is killed stays behind.")),
            (
                "ruling",
                _(
                    "The group moves as one for the distance that remains. Any member's touch counts, "
                    "against the size of the first. A stop comes before touches at the same instant."
                ),
            ),
        ],
    ),
    Rule(
        "R11",
        _("Score"),
        _(
            "At the end, a player scores 2 for each crate that their models carry, and 1 for each that lies "
            "on their bank."
        ),
        [("ruling", _("A crate on the bridge scores nothing. More points wins, and equal is a draw."))],
    ),
]
