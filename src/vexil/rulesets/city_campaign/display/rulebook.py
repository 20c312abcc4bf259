"""The rules in short, as `vexil rules` and the rules page show them."""

from vexil.kernel import Rule, _

RULES = [
    Rule(
        "C1",
        _("Start"),
        _(
            "Each army has a colour. It starts in the sectors that the organiser gives it; failing that in "
            "its faction's start, if free; failing that in a random free sector, never the palace. Armies "
            "of one side are allies, and all others are enemies."
        ),
        [
            (
                "ruling",
                _(
                    "In Port-Seuil, Chaos Space Marines start in the spaceport, Sisters in the temple and "
                    "the Cadian 90th in their HQ."
                ),
            ),
            ("house", _("A faction that Vexil does not know is a side of its own.")),
            (
                "house",
                _(
                    "The referee may add a late army, which acts last in each round, or retire one, whose "
                    "pins all go."
                ),
            ),
        ],
    ),
    Rule(
        "C2",
        _("Turns"),
        _(
            "Armies act in listed order. A turn is to advance, fortify, detonate or pass. Other orders are "
            "given at any time."
        ),
        [
            ("ruling", _("Play goes on while battles wait.")),
            ("house", _("If turns have a time limit, the clock passes one that has lasted longer.")),
        ],
    ),
    Rule(
        "C3",
        _("Advance"),
        _(
            "An army adds a pin to a sector where it has none, bordering one that it controls, which is to "
            "hold uncontested. A free sector is taken. An enemy's stays its holder's but is contested, "
            "with a battle pending. Armies hostile to all present may join it."
        ),
        [("house", _("An army with no pin anywhere may advance into any free sector."))],
    ),
    Rule(
        "C4",
        _("Allies"),
        _("Allies never share a sector."),
        [
            (
                "ruling",
                _(
                    "An army may cede a sector that it controls, and keeps it until that ally advances "
                    "there. The offer lapses if it is replaced, or the sector is contested or emptied."
                ),
            )
        ],
    ),
    Rule(
        "C5",
        _("Battle"),
        _(
            "The players agree on points and scenario. However many armies fight, there is one battle: the "
            "winner takes the sector, and the others lose their pins."
        ),
        [
            ("ruling", _("On a draw only the holder stays.")),
            (
                "house",
                _(
                    "One player enters the agreement, and may skip it. One reports and any one opponent "
                    "confirms; the referee's report needs no confirmation. A new agreement or report "
                    "replaces the last. An army that joins or leaves voids the report, and nothing else."
                ),
            ),
        ],
    ),
    Rule(
        "C6",
        _("Victory points"),
        _(
            "Points and powers come from the sectors that an army controls now. A contested sector gives "
            "neither, even for its own defence."
        ),
    ),
    Rule(
        "C7",
        _("Fortify"),
        _(
            "Fortifying a controlled sector adds 100 points of works, the defender's equipment, to the "
            "holder's battles there. It can be repeated. Works are lost when the holder's pin goes."
        ),
        [
            ("ruling", _("They are also lost when the sector is ceded or relieved.")),
            ("ruling", _("A sector's starting works go to its first holder, whoever that is.")),
        ],
    ),
    Rule(
        "C8",
        _("Units"),
        _(
            "Survivors of a battle may gain experience, so each unit's sectors, battles and experience are "
            "kept."
        ),
        [
            (
                "house",
                _(
                    "A unit is deployed where its army has a pin or fights, and counts each battle settled "
                    "there. It is nowhere once it is lost or its army leaves. One award for each battle "
                    "adds experience or marks it lost, even after the campaign's end."
                ),
            ),
            (
                "house",
                _(
                    "An army may enter its list at any time. Units that remain keep their records. The "
                    "others are withdrawn, and find their records again if they return. A unit that only "
                    "has a lost one's name is a new unit."
                ),
            ),
        ],
    ),
    Rule(
        "C9",
        _("Colonists"),
        _(
            "Colonists hold some sectors at the start, on the loyalist side. They take no turn, get no "
            "points or powers, and fight with 75% of the agreed points."
        ),
        [
            ("ruling", _("Their share is rounded down, and works are then added whole.")),
            ("house", _("The referee plays them, unless the organiser names a player.")),
        ],
    ),
    Rule(
        "C10",
        _("Relief"),
        _(
            "Sisters, the Salutis Fleet and the Cadian 90th take an uncontested colonist sector without a "
            "battle, and score it. Its colonists and their effects are gone for good."
        ),
        [("ruling", _("No other loyalist advance into a colonist sector is allowed."))],
    ),
    Rule(
        "C11",
        _("Palace"),
        _(
            "Only a renegade army with 10 victory points or more may enter the palace, and the scenario is "
            "always the final assault. One loyalist army with as many may reinforce its assaulted "
            "colonists. When the campaign ends, most points wins."
        ),
        [
            ("ruling", _("The palace is never relieved or ceded. Taking it empty is an attacker's win.")),
            (
                "ruling",
                _(
                    "A reinforcement comes from anywhere and replaces the colonists in the battle, with "
                    "full points and their works. It takes the palace only if it wins."
                ),
            ),
            (
                "ruling",
                _(
                    "Any win there ends the campaign; an option makes it only the attacker's. A draw never "
                    "does. The palace is counted, other battles stay contested, and ties share."
                ),
            ),
            ("house", _("The referee may end the campaign sooner, with a reason.")),
        ],
    ),
    Rule("C12", _("Assassins"), _("Assassins are barred to any army without the assassin effect.")),
    Rule(
        "C13",
        _("Arsenal"),
        _(
            "Once in the campaign, the arsenal's controller may leave it and blow it up. Each enemy pin in "
            "the sectors of the blast is lost on a d6 of 4+. Allies are safe."
        ),
        [
            (
                "ruling",
                _(
                    "Works roll no die, and colonists roll as any army. The earliest arrival left holds "
                    "the sector, with no battle if it is alone. The arsenal can be taken again."
                ),
            )
        ],
    ),
    Rule(
        "C14",
        _("Reach"),
        _(
            "The controller of a sector with reach, such as the spaceport, may advance into any free "
            "sector. The palace keeps its own rule."
        ),
    ),
    Rule(
        "C15",
        _("Cadian morale"),
        _(
            "From when a Chaos army controls the Cadians' HQ until a loyalist does, whatever befalls it "
            "meanwhile, Cadian armies have −1 to morale rolls."
        ),
    ),
    Rule(
        "C16",
        _("Briefing"),
        _(
            "A pending battle lists each army's points and effects as they stand now. An army may roll "
            "each dice effect once a battle. It plots artillery, and geysers once rolled, in one secret "
            "note each, after choosing deployment zones and before deploying. A note is shown when "
            "revealed, or when the battle ends. Rolls and notes outlast a lost effect."
        ),
    ),
]
