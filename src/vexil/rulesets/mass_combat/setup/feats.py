"""M11, M12: the feats, which are the events that can befall a character and the actions they can take."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from vexil.kernel import Phrase, _

Attitude = Literal["heroic", "aggressive", "prudent", "timid"]
Outcome = Literal["success", "failure"]
TacticsResult = Literal["critical", "success", "failure", "fumble"]
EventName = Literal[
    "captured-commander", "surrounded", "cut-off", "duel", "enemy-chief", "under-fire", "mount-killed"
]
ActionName = Literal[
    "challenge",
    "seize-banner",
    "rescue",
    "flee",
    "bold-attack",
    "defend",
    "encircle",
    "find-mount",
    "join-ally",
    "fight",
]


@dataclass(frozen=True)
class Feat:
    """An event or an action."""

    label: Phrase
    # The initials of the attitudes that allow it.
    attitudes: str
    # What the group's own game must settle. One that rolls has a `{count}` slot.
    task: Phrase
    # What its outcome does to the battle.
    stake: Phrase | None = None
    # The sides of the die for its number of foes or shots, and what is added to that.
    die: int = 0
    plus: int = 0
    # It needs an enemy paired with the character's unit.
    needs_enemy: bool = False
    # It changes the battle, so it can only be a character's first action of the hour.
    only_first: bool = False

    def allows(self, attitude: Attitude) -> bool:
        return attitude[0].upper() in self.attitudes


# In M11's order, which is that of the faces of a draw.
EVENTS: dict[EventName, Feat] = {
    "captured-commander": Feat(
        _("Commander captured"), "HAPT", _("A friendly commander is taken, and can be rescued this hour.")
    ),
    "surrounded": Feat(_("Surrounded"), "HA", _("Average foes closing in: {count}."), die=4, plus=2),
    "cut-off": Feat(
        _("Cut off"),
        "HA",
        _("The company must fight its way back to its lines."),
        _("On a failure, the unit tests morale."),
    ),
    "duel": Feat(_("Duel"), "H", _("An elite foe calls for single combat.")),
    "enemy-chief": Feat(
        _("Enemy chief in reach"),
        "HA",
        _("Strong foes in the way: {count}."),
        _("On a success, the enemy loses its leader and tests morale."),
        die=6,
        needs_enemy=True,
    ),
    "under-fire": Feat(_("Under fire"), "HAPT", _("Shots to take at once: {count}."), die=3),
    "mount-killed": Feat(_("Mount killed"), "HAPT", _("The fight goes on, on foot.")),
}

ACTIONS: dict[ActionName, Feat] = {
    "challenge": Feat(_("Challenge a champion"), "H", _("Beat an elite foe.")),
    "seize-banner": Feat(
        _("Seize the banner"),
        "H",
        _("Strong foes in the way: {count}."),
        _("On a success, the enemy tests morale."),
        die=6,
        needs_enemy=True,
        only_first=True,
    ),
    "rescue": Feat(_("Rescue a companion"), "HAP", _("Fight the companion's foes.")),
    "flee": Feat(
        _("Flee the field"),
        "PT",
        _("Roll Stealth to go unseen."),
        _("On a success, there is no coming back."),
    ),
    "bold-attack": Feat(
        _("Lead a bold attack"),
        "HA",
        _("Roll Command and Tactics, and beat 3 strong foes."),
        _("On a success, the enemy loses half as many again this hour."),
        needs_enemy=True,
        only_first=True,
    ),
    "defend": Feat(
        _("Organise the defence"),
        "PT",
        _("Roll Tactics."),
        _("On a success, the unit's losses are halved this hour."),
        only_first=True,
    ),
    "encircle": Feat(
        _("Encircle the enemy"),
        "H",
        _("Roll Tactics, and beat 2 foes in turn."),
        _("On a success, that enemy loses a quarter more next hour."),
        needs_enemy=True,
        only_first=True,
    ),
    "find-mount": Feat(_("Find a mount"), "HAPT", _("Get past any foes, then roll Riding.")),
    "join-ally": Feat(_("Join an ally"), "HAPT", _("Get past any foes to a character of the same unit.")),
    "fight": Feat(_("Fight in the ranks"), "HAP", _("Take on whoever comes.")),
}

FEATS: dict[str, Feat] = dict([*EVENTS.items(), *ACTIONS.items()])

# M12: what a successful action multiplies a unit's losses by. Each is exact as a float.
FACTORS = {"bold-attack": 1.5, "defend": 0.5, "encircle": 1.25}
