"""What the pages draw: the map, the army sheets, and the sheet of a battle or a siege."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from vexil.kernel import Phrase, Prompt, Refusal, Sheet, Subset, _, spelling
from vexil.tabletop.drawing import Token
from vexil.tabletop.liveries import LIVERIES

from .. import wording
from ..rules import forces, scoring
from ..rules.awaiting import yet_to_move
from ..rules.checks import find_territory
from ..rules.siege import prices
from ..setup.models import FORT_NAMES
from ..state import Campaign, CampaignScene, Conflict, Formation, Outcome, Territory
from ..wording import battle_title, condition, due_on_table
from . import map_drawing
from .standings import standings


@dataclass(frozen=True)
class Side:
    """One faction's column of the battle sheet."""

    name: str
    role: Phrase
    available: list[Formation]
    fielded: list[Formation]
    must_choose: bool
    worth: float


@dataclass(frozen=True)
class Outlook:
    """What a field battle would come to, if it ended now at this score."""

    attacker: int
    defender: int
    verdict: Phrase
    reason: Phrase
    # At this score, the battle does not end with this turn.
    goes_on: bool
    coin: bool
    # What the loser would suffer beyond losing the territory.
    harm: Phrase | None


def _shared_context(scene: CampaignScene) -> dict[str, Any]:
    campaign = scene.state
    return {
        "campaign": campaign,
        "own": campaign.faction_of(scene.seat),
        "liveries": LIVERIES,
        "flags": {name: Token("pin", "", colour) for name, colour in map_drawing.colours(campaign).items()},
        "pins": map_drawing.army_pins(campaign),
        "forts": FORT_NAMES,
        "words": wording,
        "condition": condition,
        "list_points": forces.list_points,
        "battle_title": battle_title,
        "stage": partial(_stage, scene),
    }


def board(scene: CampaignScene) -> dict[str, Any]:
    campaign = scene.state
    if campaign.single:
        return battle_sheet(scene, next(iter(campaign.territories)))
    return _shared_context(scene) | {
        "drawing": partial(map_drawing.drawing, scene),
        "lit": partial(_highlighted, campaign),
        "holding": partial(map_drawing.holding, campaign),
        "standings": standings(campaign),
        "key": map_drawing.key(),
        "waiting_for": _waiting_for(campaign),
    }


def _highlighted(campaign: Campaign, prompts: Iterable[Prompt]) -> dict[str, str]:
    """The territories that an army can march to overland. From off the map it would be all of them."""
    lit = {}
    for prompt in prompts:
        armies = prompt.asks[0] if prompt.do in ("invade", "move") else None
        if isinstance(armies, Subset) and any(
            campaign.armies[str(pick.value)].territory for pick in armies.picks
        ):
            lit[prompt.fixed["territory"]] = "go"
    return lit


def _waiting_for(campaign: Campaign) -> list[Phrase]:
    """What stands between now and the next campaign turn."""
    if campaign.over:
        return []
    waits = [_("Yet to move: {factions}.", factions=idle)] if (idle := yet_to_move(campaign)) else []
    if campaign.conflicts:
        waits.append(_("The referee can end the campaign turn once every conflict is decided."))
    else:
        waits.append(_("The referee ends the campaign turn, and then every army may move again."))
    return waits


def _stage(scene: CampaignScene, conflict: Conflict) -> Phrase:
    """Where the conflict stands, in words: mostly, what it waits for."""
    if conflict.retreating:
        return _("Decided: {faction} must retreat.", faction=conflict.retreating)
    if conflict.capitulation == "offered":
        return _("Capitulation is offered, and {faction} must answer.", faction=conflict.defender)
    if conflict.claim and conflict.claim.disputed:
        return conflict.claim.next_step(scene.seat)
    if conflict.claim:
        return _(
            "Reported, and not yet confirmed: {summary}.", summary=wording.report_summary(conflict.claim)
        )
    if conflict.dropped:
        return _("A report was dropped, and must be sent again.")
    if conflict.turn:
        return _("Turn {turn} is being played.", turn=conflict.turn)
    if forces.unsettled_criticals(scene.state, conflict):
        return _("Criticals must be settled first.")
    if choosing := [side for side in conflict.sides if not forces.fielded(scene, conflict, side)]:
        return _("Over the limit, and yet to commit: {factions}.", factions=choosing)
    return _("Both sides are committed, and the battle can start.")


def battle_sheet(scene: CampaignScene, about: str) -> dict[str, Any]:
    """The context of a territory's battle sheet: its conflict or, after that, the verdict.

    `about` is the territory's name. `Ford/2` is the second verdict ever given at Ford.
    """
    campaign = scene.state
    name, _slash, number = about.rpartition("/")
    if name and not spelling(about, campaign.territories):
        return _earlier_verdict(scene, find_territory(campaign, name), number)
    land = find_territory(campaign, about)
    conflict = campaign.conflicts.get(land.name)
    if not conflict and not land.outcome:
        raise Refusal("unknown", _("No battle has been fought at {territory}.", territory=land.name))
    decided = not conflict or conflict.retreating or (conflict.battle == 2 and not conflict.turn)
    outcome = land.outcome if decided else None
    sheet = _shared_context(scene) | {
        "land": land,
        "conflict": conflict,
        "outcome": outcome,
        "other_outcomes": _other_outcomes(land, outcome),
        # Taking the invasion back would take this page away, so that is left to the map.
        "may_undo": campaign.single or not conflict or _has_begun(conflict, land),
    }
    if not conflict:
        return sheet
    return sheet | {
        "sides": list(_sides(scene, conflict)),
        "refuge_warnings": {} if conflict.retreating else wording.refuge_warnings(campaign, conflict),
        # The end of this turn may decide the battle.
        "decisive": conflict.turn
        >= (
            scoring.LAST_SIEGE_TURN
            if conflict.siege and not conflict.withdrawing
            else scoring.FIRST_SCORED_TURN
        ),
        "last_turn": scoring.LAST_SIEGE_TURN if conflict.siege else scoring.LAST_FIELD_TURN,
        "unlimited": forces.unlimited(campaign, conflict),
        "worth": scoring.worth,
        "outlooks": list(_outlooks(scene, conflict)),
        "reserves": forces.standing_reserves(scene, conflict),
        "reserve_places": forces.reserve_places(scene, conflict),
        "due_on_table": due_on_table,
        "emplacements": conflict.emplacements if conflict.turn else forces.most_emplacements(scene, conflict),
        "prices": prices(scene, conflict),
        "bought": {(works.item, works.zone): works.count for works in conflict.works},
    }


def _other_outcomes(land: Territory, shown: Outcome | None) -> dict[str, Outcome]:
    """The territory's outcomes but the one shown, latest first, by the `about` of their sheets."""
    numbered = reversed(list(enumerate(land.outcomes, 1)))
    return {f"{land.name}/{number}": each for number, each in numbered if each is not shown}


def _earlier_verdict(scene: CampaignScene, land: Territory, number: str) -> dict[str, Any]:
    outcome = _other_outcomes(land, None).get(f"{land.name}/{number}")
    if outcome is None:
        raise Refusal("unknown", _("No such battle has been fought at {territory}.", territory=land.name))
    return _shared_context(scene) | {
        "is_earlier": True,
        "land": land,
        "conflict": None,
        "outcome": outcome,
        "other_outcomes": _other_outcomes(land, outcome),
    }


def _has_begun(conflict: Conflict, land: Territory) -> bool:
    """Whether something has been done on the sheet that only an undo can take back."""
    sallied = land.fort is not None and not conflict.siege
    return bool(conflict.turn or conflict.battle == 2 or conflict.claim or conflict.dropped or sallied)


def _sides(scene: CampaignScene, conflict: Conflict) -> Iterator[Side]:
    for name, role in zip(conflict.sides, (_("Attacker"), _("Defender")), strict=True):
        fielded = forces.fielded(scene, conflict, name)
        yield Side(
            name,
            role,
            forces.available(scene.state, conflict, name),
            fielded,
            forces.must_choose(scene, conflict, name),
            wording.exact(sum(map(scoring.worth, fielded))),
        )


def _outlooks(scene: CampaignScene, conflict: Conflict) -> Iterator[Outlook]:
    """Who would win at each possible score, so that the page needs no rules to follow the ticks."""
    if not conflict.in_battle or conflict.siege or conflict.withdrawing:
        return
    values = scoring.values(scene.state, conflict)
    for goals in product(range(len(wording.GOALS) + 1), repeat=2):
        score = dict(zip(conflict.sides, goals, strict=True))
        winner, how = scoring.verdict(conflict, score, values)
        leader = winner or conflict.attacker
        yield Outlook(
            goals[0],
            goals[1],
            _("{faction} would win.", faction=winner) if winner else _("It would be a toss-up."),
            wording.reason(how, leader, conflict.other(leader), score, values),
            conflict.turn < scoring.LAST_FIELD_TURN and not scoring.by_goals(score),
            winner is None,
            _total_defeat(scene.state, conflict, conflict.other(leader)) if how == "total-defeat" else None,
        )


def _total_defeat(campaign: Campaign, conflict: Conflict, loser: str) -> Phrase | None:
    doomed = [name for name in conflict.committed[loser] if not campaign.armies[name].airborne]
    if campaign.single or not doomed:
        return None
    return _("That would destroy {armies}, survivors included.", armies=doomed)


def _army_list(scene: CampaignScene, about: str) -> dict[str, Any]:
    """The page that loads an army's list. With no army of that name, it offers them all."""
    return _shared_context(scene) | {"army": spelling(about, scene.state.armies)}


SHEETS = [
    Sheet("list", _("Army list"), _army_list, listed=False),
    Sheet("armies", _("Armies"), lambda scene, _about: _shared_context(scene)),
    Sheet("battle", _("Battle sheet"), battle_sheet, listed=False),
]
