"""What the board's template is given: the calendar, what each force may do, and the map's shortcuts."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from math import floor
from typing import Any, Literal, Protocol

from vexil.kernel import Choice, Prompt, Record, Refusal, Wording, _
from vexil.tabletop.liveries import LIVERIES

from .. import wording
from ..events.battles import answers_in_words
from ..forms.actions import Availability, availability, offer_availability
from ..forms.prompts import awaiting_referee, runs_by_the_clock
from ..rules.acting import sealed_deeds
from ..rules.challenging import check_forces, check_may_start
from ..rules.results import question_labels
from ..setup.campaign_rules import CampaignRules
from ..state import Campaign, CampaignScene, Force
from .battle_record import PRESENCE, by_thing, change_detail
from .map_drawing import drawing
from .showing import Showing


class Offered(Protocol):
    """An order on the page."""

    @property
    def prompt(self) -> Prompt: ...

    @property
    def elsewhere(self) -> str | None: ...


@dataclass(frozen=True)
class Shortcut:
    """An order that can be aimed at a place from its card."""

    prompt: Prompt
    # By the path of a field, as `data-answers` takes them.
    answers: dict[str, str]
    # The place is all that its form asks.
    complete: bool
    hint: Wording | None
    # Where its form is, if the page has no room for it.
    elsewhere: str | None


@dataclass(frozen=True)
class Holdups:
    """K8 and K9: what the calendar waits for, now or before the next phase."""

    not_done: list[str]
    battles: int
    choosers: list[str]
    tasks: int


@dataclass(frozen=True)
class Options:
    """What one of the reader's forces can do, and why it cannot do the rest."""

    force: Force
    actions: list[Availability]
    # The actions of its oldest offer.
    choices: list[Availability]
    # By `report` or `challenge`, for each that the phase lists, why it may be closed.
    battles: dict[str, Wording]
    sealed: list[Wording]


def shared_context(scene: CampaignScene) -> dict[str, Any]:
    return {
        "campaign": scene.state,
        "show": Showing(scene),
        "words": wording,
        "liveries": LIVERIES,
        "presence": PRESENCE,
        "by_thing": by_thing,
        "change_detail": change_detail,
        "answers_in_words": answers_in_words,
        "question_labels": question_labels(scene.state.rules.battles),
    }


def board(scene: CampaignScene) -> dict[str, Any]:
    context, campaign = shared_context(scene), scene.state
    show: Showing = context["show"]
    last_round = None if show.rules.rounds is None else floor(show.world.value(show.rules.rounds, {}) or 0)
    return context | {
        "last_round": last_round and max(last_round, campaign.round),
        "phases": [
            phase
            for phase in show.rules.phases
            if phase is campaign.phase or phase.when is None or show.world.value(phase.when, {})
        ],
        "holdups": _holdups(scene),
        "options": [_options(scene, show, force) for force in show.own if force.active],
        "rulings": [_options(scene, show, force) for force in awaiting_referee(campaign) if scene.by_referee],
        "shortcuts_of": partial(shortcuts, show.rules),
        "drawing_with": lambda places: drawing(scene, _highlighted(campaign, places)),
    }


def _highlighted(campaign: Campaign, places: Collection[str]) -> dict[str, str]:
    """The places to highlight. None if that would be all of them, which would only wash the fog out."""
    return {} if campaign.lookouts and len(places) == len(campaign.places) else dict.fromkeys(places, "go")


def _holdups(scene: CampaignScene) -> Holdups:
    campaign = scene.state
    waits = campaign.stage == "ending" or campaign.phase is None or campaign.phase.wait
    return Holdups(
        [force.name for force in campaign.not_done() if not runs_by_the_clock(scene)],
        len(campaign.pending) * waits,
        [
            force.name
            for force in campaign.forces.values()
            if waits and any(not each.for_referee for each in force.offers)
        ],
        sum(waits or task.holds for task in campaign.tasks)
        + sum(waits and offer.for_referee for force in campaign.forces.values() for offer in force.offers),
    )


def _options(scene: CampaignScene, show: Showing, force: Force) -> Options:
    phase = scene.state.open_phase
    return Options(
        force,
        availability(scene, force, show.world) if phase else [],
        offer_availability(show.world, force, force.offers[0]) if force.offers else [],
        {how: _why_no_battle(scene, show, force, how) for how in (phase.battles if phase else ())},
        [deed.in_words() for deed in sealed_deeds(scene, force)],
    )


def _why_no_battle(
    scene: CampaignScene, show: Showing, force: Force, how: Literal["report", "challenge"]
) -> Wording:
    """The reason to give if no such order is open: the one that holds against the first opponent."""
    other = next((each for each in scene.state.active_forces() if each is not force), None)
    try:
        check_may_start(scene, force, how)
        if other is None:
            return _("There is no opponent yet.")
        check_forces(show.world, force, [force, other], None)
    except Refusal as refusal:
        return refusal.message
    return _("There is nothing to fight over.")


def shortcuts(rules: CampaignRules, offers: Iterable[Offered]) -> dict[str, list[Shortcut]]:
    """By place, the open orders that may name it."""
    found: dict[str, list[Shortcut]] = {}
    for offer in offers:
        for path, choice, complete in _place_fields(rules, offer.prompt):
            for pick in choice.picks:
                place = str(pick.value)
                shortcut = Shortcut(offer.prompt, {path: place}, complete, pick.hint, offer.elsewhere)
                found.setdefault(place, []).append(shortcut)
    return found


def _place_fields(rules: CampaignRules, prompt: Prompt) -> Iterator[tuple[str, Choice, bool]]:
    """The prompt's first field that picks a place, with its path and whether it is the only field."""
    asks, prefix = prompt.asks, ""
    questions: Mapping[str, Any] = {}
    if prompt.do in ("act", "choose") and asks and isinstance(asks[0], Record):
        asks, prefix, questions = asks[0].asks, "with.", rules.actions[prompt.fixed["action"]].asks
    for ask in asks:
        at_stake = prompt.do == "challenge" and ask.name == "place" and ask.required
        if isinstance(ask, Choice) and (at_stake or (prefix and questions[ask.name].type == "place")):
            yield prefix + ask.name, ask, len(asks) == 1
            return
