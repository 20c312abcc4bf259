"""The rules in short, as `vexil rules` and the rules page show them."""

from vexil.kernel import Rule, _

RULES = [
    Rule(
        "M1",
        _("Power"),
        _(
            "A unit's power is its men times the power of a man: a base of 5 to 7, plus what its weapons, "
            "armour, quality, experience and mobility add. It falls with every loss."
        ),
        [("ruling", _("A man is worth at least 1. There is no bonus for a charge."))],
    ),
    Rule(
        "M2",
        _("Morale, initiative and leader"),
        _(
            "A unit has a morale, an initiative from −5 to +5, and perhaps a war chief with a Command "
            "bonus. A character who leads takes the chief's place."
        ),
        [("ruling", _("Unless it is given, a unit's morale follows its experience."))],
    ),
    Rule(
        "M3",
        _("The day"),
        _(
            "A day has at most 10 turns of an hour. Each goes: initiative; pairing; support, events and "
            "actions; the fight; rallies. Then night parts the armies."
        ),
        [("house", _("Disorganised units start the next day steady."))],
    ),
    Rule(
        "M4",
        _("Initiative"),
        _(
            "Each general rolls d10 + Strategy: +2 with fewer than 5 units on the field, −2 with more than "
            "10, or −5 with more than 20. Each unit adds its own initiative, −2 while disorganised and −10 "
            "while routed."
        ),
    ),
    Rule(
        "M5",
        _("Pairing"),
        _(
            "Each hour, the free unit with the highest initiative, of either army, picks a free enemy, and "
            "so on while one can."
        ),
        [
            (
                "ruling",
                _(
                    "Ties go to the higher power, then the first listed. A routed unit never picks, but "
                    "can be picked."
                ),
            ),
            (
                "house",
                _(
                    "Automatic picks take unrouted enemies first, then the nearest in power. Each spare "
                    "unit then supports the unrouted friend with the fewest supporters, then the lowest "
                    "power."
                ),
            ),
        ],
    ),
    Rule(
        "M6",
        _("Spare units"),
        _("Each spare unit supports an engaged friend for the hour, or stays in reserve."),
        [("ruling", _("Spare units neither strike nor take losses. Routed units give no support."))],
    ),
    Rule(
        "M7",
        _("The fight"),
        _(
            "All strikes land at once, and a routed unit does not strike. Each adds to its die: +5 for the "
            "higher initiative; +15 against a routed or +5 against a disorganised unit; +5 with a leader; "
            "+5 with one supporter or +10 with more; −5 if disorganised; and for the Tactics of a "
            "character who leads it, +5 on a success, +10 on a critical, −5 on a fumble."
        ),
        [("house", _("The die is a d100."))],
    ),
    Rule(
        "M8",
        _("Losses"),
        _(
            "The target's losses are read in a table, at the striker's total and the gap between their "
            "powers. They are at most the men that it has."
        ),
        [
            (
                "house",
                _(
                    "The source's table is lost. Ours takes the gap in percent of the weaker power, and "
                    "gives a percentage of the target's starting men, at most as many as the striker has."
                ),
            ),
            (
                "ruling",
                _("The characters' factors multiply the losses exactly, and the result is rounded up once."),
            ),
        ],
    ),
    Rule(
        "M9",
        _("Morale"),
        _(
            "A unit that a fight leaves with half its men or fewer tests on a d100. It holds, is "
            "disorganised, or routs."
        ),
        [
            (
                "ruling",
                _(
                    "The half is of the men that it had at its last test for losses, or at the start. A "
                    "test never improves its state, and a routed unit takes none."
                ),
            ),
            (
                "house",
                _(
                    "The source's table is lost. In ours, units hold up to / are disorganised up to: "
                    "militia 30/65, normal 50/80, veteran 65/90, elite 80/95."
                ),
            ),
        ],
    ),
    Rule(
        "M10",
        _("Rally"),
        _(
            "After the fight, a disorganised or routed unit with a leader may try once to become steady: a "
            "die + Command, −1 if it has lost more than 75% of its men, −2 if routed. A disorganised unit "
            "may try every hour, a routed one once a rout."
        ),
        [
            (
                "house",
                _(
                    "The source's table is lost. Ours takes a d10, and needs 10 for militia, 8 for normal, "
                    "6 for veteran and 4 for elite morale."
                ),
            ),
            (
                "house",
                _("A unit still routed at the end of the hour after it broke, or at nightfall, has fled."),
            ),
        ],
    ),
    Rule(
        "M11",
        _("Characters"),
        _(
            "Each hour a character is heroic, aggressive, prudent or timid. The game master picks or draws "
            "events that this attitude allows, or adds their own, and enters how they went. Average foes are "
            "well below the character, strong ones just below, elite ones a match or better."
        ),
        [
            (
                "ruling",
                _(
                    "The fight does not wait for an attitude. Events and actions need one, and fix it for "
                    "the hour. A character who has fled, or whose unit is off the field, takes no orders."
                ),
            ),
            (
                "ruling",
                _(
                    "A character's enemy is the unit paired with their own, or with the one that it "
                    "supports. If they beat its chief, it also loses its leader; a character so beaten "
                    "stays, but leads no more."
                ),
            ),
            ("ruling", _("Outcomes apply at once. Those still open at the fight lapse.")),
        ],
    ),
    Rule(
        "M12",
        _("Actions"),
        _(
            "A character takes one action an hour, of those that their attitude allows. The game master may "
            "give them more, but none that sways the battle. A seized banner makes the enemy test morale; a "
            "bold attack multiplies its losses by 1.5, an encirclement by 1.25 in the next hour; a defence "
            "halves the unit's own."
        ),
        [
            (
                "ruling",
                _(
                    "The first of several actions may sway the battle. The same factor counts once for a "
                    "unit and an hour."
                ),
            )
        ],
    ),
    Rule(
        "M13",
        _("The end"),
        _("The battle goes on, day after day, until an army loses."),
        [
            (
                "house",
                _(
                    "An army loses when it concedes, or when an hour ends and it has no steady or "
                    "disorganised unit. Both at once is a draw."
                ),
            ),
            (
                "house",
                _(
                    "A correction that leaves an army so ends the battle at once, unless an hour is under "
                    "way and the army still has a routed unit on the field."
                ),
            ),
        ],
    ),
]
