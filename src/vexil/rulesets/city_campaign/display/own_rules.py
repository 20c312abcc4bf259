"""The rules and options of one campaign. The rule book tells of Port-Seuil, and other cities differ."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from vexil.kernel import Refusal, Rule, _, parse

from ..rules.city_checks import checked
from ..setup.city import City, CityRules, District
from ..setup.factions import RELIEF
from ..setup.models import SHIPPED
from ..setup.shipped import shipped
from ..state import Army, Campaign
from ..wording import effect_name, scenario_name, side_name, victory_points
from .rulebook import RULES

_BOOK = {rule.id: rule for rule in RULES}


@dataclass(frozen=True)
class _Board:
    """What the rules depend on, whether the campaign has opened or is still being set up."""

    city: CityRules
    districts: Sequence[District]
    has_colonists: bool
    armies: Sequence[Army] = ()

    def name_of(self, sector: str) -> str:
        return next(district.title for district in self.districts if district.id == sector)


def _board(game: Campaign | Mapping[str, Any]) -> _Board | None:
    """What the rules depend on in this campaign or setup. None while the setup's city cannot be read."""
    if isinstance(game, Campaign):
        districts = [sector.district for sector in game.sectors.values()]
        return _Board(game.city, districts, game.has_colonists(), game.active())
    chosen = game.get("map") or "port-seuil"
    try:
        ready_made = isinstance(chosen, str) and chosen in SHIPPED
        city = shipped(chosen) if ready_made else checked(parse(City, chosen, "map"), connected=False)
    except Refusal:
        return None
    held = game.get("colonists")
    has_colonists = any(district.colonists for district in city.sectors) if held is None else bool(held)
    return _Board(city, city.sectors, has_colonists)


def idle_options(game: Campaign | Mapping[str, Any]) -> Iterator[str]:
    if (board := _board(game)) is None:
        return
    if not board.has_colonists:
        yield "colonist_percent"
    if board.city.gate is None:
        yield from ("palace_points", "palace_ends")
    if board.city.blast is None:
        yield "blast_roll"


def rules_of(game: Campaign | Mapping[str, Any]) -> list[Rule]:
    board = _board(game)
    if board is None or _is_port_seuil(board.city):
        return RULES
    own = {rule.id: rule for rule in (*_common(board), *_colonists(board), _end(board), *_powers(board))}
    alike_everywhere = ("C3", "C4", "C5", "C6", "C8")
    return [own.get(id, rule) for id, rule in _BOOK.items() if id in own or id in alike_everywhere]


def _is_port_seuil(city: CityRules) -> bool:
    original = shipped("port-seuil")
    return all(getattr(city, part) == getattr(original, part) for part in ("name", "gate", "blast", "morale"))


def _common(board: _Board) -> Iterator[Rule]:
    start = _(
        "Each army has a colour. It starts in the sectors that the organiser gives it; failing that in its "
        "faction's start, if free; failing that in a random free sector. Armies of one side are allies, and "
        "all others are enemies."
    )
    yield replace(_BOOK["C1"], text=start, notes=[note for note in _BOOK["C1"].notes if note[0] == "house"])
    turns = _(
        "Armies act in listed order. A turn is to advance, fortify or pass. Other orders are given at "
        "any time."
    )
    yield _BOOK["C2"] if board.city.blast else replace(_BOOK["C2"], text=turns)
    ceded = _("They are also lost when the sector is ceded.")
    works = _BOOK["C7"]
    yield works if board.has_colonists else replace(works, notes=[("ruling", ceded), *works.notes[1:]])
    briefing = _(
        "A pending battle lists each army's points and effects as they stand now. An army may roll each dice "
        "effect once a battle. An effect that is plotted takes one secret note, after choosing deployment "
        "zones and before deploying. A note is shown when revealed, or when the battle ends. Rolls and notes "
        "outlast a lost effect."
    )
    yield replace(_BOOK["C16"], text=briefing)


def _colonists(board: _Board) -> Iterator[Rule]:
    if not board.has_colonists:
        return
    yield _BOOK["C9"]
    text = _(
        "An army of a relief faction takes an uncontested colonist sector without a battle, and scores it. "
        "Its colonists and their effects are gone for good."
    )
    if armies := [army.name for army in board.armies if army.has_tag(RELIEF)]:
        text = _("{rule} In this campaign: {armies}.", rule=text, armies=armies)
    yield replace(_BOOK["C10"], text=text)


def _end(board: _Board) -> Rule:
    if (gate := board.city.gate) is None:
        text = _("The referee ends the campaign, with a reason. Most victory points wins, and ties share.")
        return Rule("C11", _("The end"), text)
    sector = board.name_of(gate.sector)
    text = _(
        "Only an army of the {side} side with {points} or more may enter {sector}, and the scenario is "
        "always: {scenario}. When the campaign ends, most points wins.",
        side=side_name(gate.side),
        points=victory_points(gate.points),
        sector=sector,
        scenario=scenario_name(gate.scenario),
    )
    empty = _("No army starts there at random, and it is never ceded. Taking it empty is an attacker's win.")
    reinforced = _(
        "Colonists there are never relieved. Once they are attacked, one loyalist army with as many points "
        "may fight in their place, with full points and their works. It takes the sector only if it wins."
    )
    ending = _(
        "Any win there ends the campaign; an option makes it only the attacker's. A draw never does. That "
        "sector is counted, other battles stay contested, and ties share."
    )
    rulings = [empty, reinforced, ending] if board.has_colonists else [empty, ending]
    rule = Rule("C11", _("Final assault"), text, [("ruling", ruling) for ruling in rulings])
    return replace(rule, notes=[*rule.notes, _BOOK["C11"].notes[-1]])


def _powers(board: _Board) -> Iterator[Rule]:
    city = board.city
    if "assassin" in city.effects:
        yield _BOOK["C12"]
    if city.blast:
        text = _(
            "Once in the campaign, the controller of {sector} may leave it and blow it up. Each enemy pin in "
            "{sectors} is lost on a d6 of 4+. Allies are safe.",
            sector=board.name_of(city.blast.sector),
            sectors=[board.name_of(id) for id in city.blast.reaches],
        )
        left = _(
            "Works roll no die. The earliest arrival left holds a sector, with no battle if it is alone. The "
            "sector that was blown up can be taken again."
        )
        yield Rule("C13", _("Blast"), text, [("ruling", left)])
    if sectors := [district.title for district in board.districts if district.reach]:
        text = _(
            "Whoever controls one of these may advance into any free sector: {sectors}.", sectors=sectors
        )
        yield replace(_BOOK["C14"], text=text)
    if morale := city.morale:
        text = _(
            "From when a “{conquerors}” army controls {sector} until a loyalist does, whatever befalls it "
            "meanwhile, “{victims}” armies have this effect: {effect}.",
            conquerors=morale.falls_to,
            sector=board.name_of(morale.sector),
            victims=morale.shakes,
            effect=effect_name(morale.effect, city.effects[morale.effect].name),
        )
        yield Rule("C15", _("Morale"), text)
