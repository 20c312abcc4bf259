"""The rules in short, as `vexil rules` and the rules page show them."""

from vexil.kernel import Rule, _

RULES = [
    Rule(
        "E1",
        _("The map"),
        _(
            "Territories have borders, and may have an owner and a fort. Armies list formations, each with "
            "points and units, and keep their losses from battle to battle."
        ),
        [
            (
                "house",
                _(
                    "Once a campaign turn, an army in no conflict may move to its own land or invade any "
                    "other, across a border or, if airborne, from off the map. Retreating spends that move."
                ),
            ),
            (
                "house",
                _(
                    "Land with no enemy army is taken at once. Otherwise a conflict opens, which no third "
                    "faction may enter. Until its first battle starts, both sides may add armies, and the "
                    "defender may fall back to a refuge."
                ),
            ),
            (
                "house",
                _(
                    "Outside conflicts, reinforcement points buy lost units (pro rata, rounded up), "
                    "formations and strongholds. A lost army is gone for good. The referee may give an "
                    "army a newer list, in which the formations that remain keep their losses."
                ),
            ),
            (
                "house",
                _(
                    "The referee grants points and, when no conflict is open, ends the campaign turn or "
                    "the campaign."
                ),
            ),
            ("house", _("A stronghold can be given back for what it cost, until it is attacked.")),
            (
                "house",
                _(
                    "The referee may rename an army, add a late faction with land where no army stands, or "
                    "add a late army outside conflicts."
                ),
            ),
        ],
    ),
    Rule(
        "E2",
        _("Limit"),
        _(
            "Each side fields at most 3 armies and 8,000 points, except in a battle for a base. A side "
            "over the limit commits what it chooses. One army may go in part, if those named do not fit "
            "whole."
        ),
        [
            (
                "ruling",
                _("The points are the list points of living formations. A lone formation always fits."),
            ),
            ("house", _("A new commit or an arrival cancels that side's choice and reserves.")),
            ("house", _("A side may withdraw its choice until the battle starts.")),
        ],
    ),
    Rule(
        "E3",
        _("Second battle"),
        _(
            "If the loser has formations there that did not fight, a second battle of the same kind "
            "follows; never a third. Nothing is repaired, and criticals are settled first."
        ),
        [
            (
                "ruling",
                _(
                    "Both sides commit afresh: the loser from what did not fight, the winner from all it "
                    "has there. A winner with nothing left yields the territory unfought."
                ),
            ),
            ("ruling", _("The last battle decides the territory, and retreats wait for it.")),
            (
                "ruling",
                _(
                    "When a battle ends, the broken rally and an army with no units is lost. Criticals "
                    "lapse with the conflict."
                ),
            ),
        ],
    ),
    Rule(
        "E4",
        _("Score"),
        _(
            "At the end of turns 3 and 4, each side scores one for each of the five tournament goals. A "
            "side with at least 2, and more than the other, wins."
        ),
        [
            ("ruling", _("Otherwise turn 4 follows turn 3. Only at 0–0 may the players stop instead.")),
            (
                "house",
                _(
                    "A side's report waits for the other to confirm it, and any other order in that "
                    "conflict drops it. The referee's report acts at once."
                ),
            ),
        ],
    ),
    Rule(
        "E5",
        _("Failed invasion"),
        _(
            "The attacker loses a battle that ends 0–0. If it was the last, its armies go back where they "
            "came from."
        ),
        [
            ("ruling", _("The attacker loses even if both sides invaded.")),
            (
                "ruling",
                _("An army that came neither from a refuge nor from off the map retreats like any loser."),
            ),
        ],
    ),
    Rule(
        "E6",
        _("On points"),
        _(
            "Any other score with no winner after turn 4 goes to the side whose committed formations are "
            "worth more. One that is broken, or down to half its units, is worth half; one that is both, "
            "nothing. An unbroken war engine is worth full. Equal sums go to a coin."
        ),
        [("ruling", _("Halves are not rounded."))],
    ),
    Rule(
        "E7",
        _("Total defeat"),
        _(
            "At 4–0 or 5–0 the loser's armies that fought are lost, survivors included. Airborne armies "
            "are spared."
        ),
        [("ruling", _("An army that fought in part is lost whole."))],
    ),
    Rule(
        "E8",
        _("Announcing a withdrawal"),
        _(
            "A side that invaded may announce a withdrawal at the end of turn 1 or 2. It will lose, and "
            "scores are ignored."
        ),
        [
            ("ruling", _("All its committed armies must have come by invasion in this campaign turn.")),
            ("ruling", _("If both sides qualify, only the first may announce.")),
        ],
    ),
    Rule(
        "E9",
        _("Withdrawing"),
        _(
            "Its formations leave by their own table edge, in turns 3 and 4 only. The battle ends once all "
            "have left or died, or after turn 4. Whatever stays behind is lost."
        ),
        [("ruling", _("The battle waits for a reserve. One that is due after turn 4 is safe."))],
    ),
    Rule("E10", _("The winner"), _("The winner owns the territory at once.")),
    Rule(
        "E11",
        _("The loser"),
        _(
            "The loser retreats, all together, to a refuge: bordering land of its own. With none its "
            "armies are lost, but airborne ones go off the map or to their base."
        ),
        [
            (
                "ruling",
                _(
                    "Land with a conflict is no refuge. Whenever just one refuge is left, the loser goes "
                    "there at once."
                ),
            ),
            (
                "ruling",
                _(
                    "Airborne armies driven off the map may move to their base that campaign turn, even if "
                    "their move is spent."
                ),
            ),
        ],
    ),
    Rule(
        "E12",
        _("Siege"),
        _(
            "Defenders in a fort fight a siege of 6 turns. The attacker wins only by holding the central "
            "objective uncontested. There is no score."
        ),
        [
            ("ruling", _("The objective counts after turn 6. Withdrawals work as in the field.")),
            ("house", _("Before the first battle the defender may sally, and fight in the field instead.")),
        ],
    ),
    Rule(
        "E13",
        _("Fixed defences"),
        _(
            "They are listed on the fort's sheet, and heavy ones cost points. They neither hold nor "
            "contest the objective, cannot engage, and are restored when the turn ends."
        ),
        [
            ("ruling", _("That turn is the campaign turn.")),
            ("house", _("The referee adds and prices each, outside conflicts.")),
            (
                "house",
                _(
                    "Its owner may give one back for what it cost, until the fort is attacked. One marked as "
                    "destroyed by mistake can be restored in the same battle."
                ),
            ),
        ],
    ),
    Rule(
        "E14",
        _("Tank emplacements"),
        _(
            "The defender gets one free for each armoured vehicle deployed inside the fort or within 5 cm. "
            "They are trenches for armoured vehicles only."
        ),
    ),
    Rule(
        "E15",
        _("Reserves"),
        _(
            "The attacker may hold back one formation in four, rounded down, and declares its turn and "
            "entry point. It must enter then, advancing, or by one move if it fails to activate. A supreme "
            "commander in reserve gives no re-roll."
        ),
        [
            ("house", _("Declaring a formation again replaces its turn and entry point.")),
            ("house", _("A formation can be taken out of reserve until the battle starts.")),
        ],
    ),
    Rule(
        "E16",
        _("Siege works"),
        _(
            "The attacker buys trenches (30), bunkers (30), tank traps (20) and wire (10) for one battle. "
            "All but bunkers may stand forward, 30 cm or more from the walls, at twice the price. At a "
            "base the defender may dig a moat, and then the attacker may buy bridges."
        ),
        [
            ("house", _("Works are refunded on a sally or a strategic retreat.")),
            ("house", _("A moat is free, and lasts for this conflict.")),
            (
                "house",
                _(
                    "Until the battle starts, works can be given back for what they cost. A moat can be "
                    "filled in before the first battle, if no bridge is bought."
                ),
            ),
        ],
    ),
    Rule(
        "E17",
        _("Layout"),
        _(
            "A fort has one gate, or two opposite ones. The start of its first siege fixes the layout for "
            "good, with a photo that later sieges show."
        ),
        [("house", _("If the layout was fixed without a photo, the defender may add one in any siege."))],
    ),
    Rule(
        "E18",
        _("Capitulation"),
        _(
            "Once a siege, at the start of a turn, the attacker may offer it. If the defender accepts, it "
            "loses and retreats."
        ),
        [
            (
                "ruling",
                _(
                    "The offer comes before the turn's first casualties, and not after a withdrawal is "
                    "announced."
                ),
            ),
            ("ruling", _("The defender retreats like any loser, with no second battle.")),
        ],
    ),
]
