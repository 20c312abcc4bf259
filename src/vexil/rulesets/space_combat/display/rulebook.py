"""The rules in short, as `vexil rules` and the rules page show them."""

from vexil.kernel import Rule, _

RULES = [
    Rule("S1", _("Opening"), _("Two sides, each with a ship or more, meet at a location.")),
    Rule(
        "S2",
        _("Reinforcements"),
        _(
            "For a while after the opening, its last instant included, ships may join. A player keeps to "
            "one side."
        ),
        [
            (
                "ruling",
                _(
                    "The limit binds both sides. Round 1 waits for it, unless the referee resolves sooner "
                    "and so closes it."
                ),
            ),
            (
                "house",
                _(
                    "The referee may remove a ship. It pays no bounty or insurance, and weapons aimed at it "
                    "fire at the costliest enemy."
                ),
            ),
        ],
    ),
    Rule(
        "S3",
        _("Profile"),
        _(
            "A ship has a unique name, a type, a class, a shield (BCL), a hull (PDS), an agility (AGI), a "
            "cost, and lines of light (ALe), heavy (ALo) or missile (PA) weapons. A weapon works until it "
            "is shorted or its ship is destroyed."
        ),
        [
            (
                "house",
                _("A missile line may have a stock. No more of its missiles work than the stock has left."),
            )
        ],
    ),
    Rule(
        "S4",
        _("Targets"),
        _(
            "Each round a ship picks one flying enemy for all its light weapons, one for all its heavy "
            "weapons, and one for each missile. Weapons without a target hold fire."
        ),
        [
            (
                "ruling",
                _("Orders are sealed and last one round. Until it resolves, they may be replaced whole."),
            )
        ],
    ),
    Rule(
        "S5",
        _("To hit"),
        _("Each weapon rolls a d6, and hits if it reaches the number that the two agilities give."),
        [
            (
                "house",
                _(
                    "That number is 4 + the target's agility − the shooter's, from 2 to 6. Any cell can be "
                    "replaced."
                ),
            )
        ],
    ),
    Rule(
        "S6",
        _("Effectiveness"),
        _("A weapon may be better or worse against a type of ship."),
        [("house", _("Its factor for that type multiplies the force of each hit, ion too, rounded down."))],
    ),
    Rule(
        "S7",
        _("Phases"),
        _(
            "Light weapons fire, then heavy weapons, then missiles land. A destroyed ship's guns miss the "
            "later phases."
        ),
        [("ruling", _("A phase is simultaneous: a ship destroyed in it still fires in it."))],
    ),
    Rule(
        "S8",
        _("Shields"),
        _(
            "A shield point cancels one hit of any force. Once the shield is gone, each hit takes its "
            "force from the hull."
        ),
        [
            ("ruling", _("Shields never recover.")),
            (
                "ruling",
                _(
                    "In a phase, ion hits land first, then the rest, each weakest first. Equal ion hits go "
                    "by what they are against: light, heavy, missile."
                ),
            ),
        ],
    ),
    Rule(
        "S9",
        _("Missiles"),
        _(
            "Missiles pass shields, unless a profile says otherwise. They launch as the round starts, and "
            "land even if their ship is lost. If guns destroy a ship whose order says nothing of missiles, "
            "they all fly at the costliest enemy."
        ),
        [
            (
                "ruling",
                _(
                    "That is the costliest still flying after the heavy phase, or of equals the first that "
                    "entered."
                ),
            )
        ],
    ),
    Rule(
        "S10",
        _("Ion against shields"),
        _("An ion hit takes as many shield points as it has force."),
        [("ruling", _("What the shield does not absorb of that hit is lost."))],
    ),
    Rule(
        "S11",
        _("Ion against weapons"),
        _(
            "Past the shield, ions spare the hull and strike the category of weapons that the shooter "
            "chose. Each weapon whose force they pay in full is shorted, and the rest is lost."
        ),
        [
            (
                "ruling",
                _(
                    "All shooters' ions against one category are pooled for the phase, and short the "
                    "strongest weapons that they can cover. Ion missiles that pass the shield strike "
                    "weapons too."
                ),
            ),
            (
                "house",
                _(
                    "With no choice, or none working there, they strike the category with the most working "
                    "force."
                ),
            ),
        ],
    ),
    Rule(
        "S12",
        _("Shorted weapons"),
        _("A shorted weapon still fires in this round, and then never again in the battle."),
    ),
    Rule(
        "S13",
        _("Destruction"),
        _(
            "A ship at 0 hull is destroyed and its pilot escapes. Spare damage is lost, as are later "
            "phases' shots at the wreck."
        ),
    ),
    Rule(
        "S14",
        _("Absence"),
        _(
            "After the deadline, an opponent may aim a ship that has no order, and must fire all that "
            "works. Only its owner may replace that order."
        ),
        [
            (
                "house",
                _(
                    "After the grace, the clock resolves the round. A ship with no order fires everything "
                    "at the costliest enemy; one with only ions prefers an armed enemy."
                ),
            )
        ],
    ),
    Rule(
        "S15",
        _("End"),
        _(
            "A side with no ship flying loses. So does a side with no working weapon against only ions, "
            "and its ships are paralysed. If neither side can fly or fire, it is a draw. Any ship left "
            "with shorted weapons and none working is paralysed too."
        ),
        [
            ("ruling", _("An unarmed ship, or one out of missiles, has no working weapon.")),
            (
                "house",
                _(
                    "The last round ends in a draw. A side loses once all its players with a flying ship "
                    "have conceded."
                ),
            ),
        ],
    ),
    Rule(
        "S16",
        _("Validation"),
        _(
            "The referee validates the result. Winners are paid for enemies destroyed, or paralysed in an "
            "ion victory. Destroyed ships are insured; paralysed ones are not, and show a negative shield."
        ),
        [
            (
                "house",
                _(
                    "The bounty is a share of the summed costs, split evenly; insurance is a share of each "
                    "ship's cost. Both are rounded down."
                ),
            )
        ],
    ),
]
