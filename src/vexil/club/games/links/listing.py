"""A campaign's battles as one person may see them, and the battles that they could start."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from vexil.kernel import REFEREE, Combatant, Encounter, Party, Perspective, Refusal, Wording, _
from vexil.kernel.fielding import terms_of

from ...models import LinkedBattle, StoredGame
from .. import cards, stored_wording
from ..permissions import GameAccess, NoSuchGame, access_to, game_access, spectator
from .battle_games import cast_of


@dataclass
class ListedBattle:
    link: LinkedBattle
    campaign: GameAccess
    # By the key of each open battle, the parties that the reader plays, as their seats may know them.
    known: dict[str, list[Party]]

    @property
    def title(self) -> Wording:
        title: Wording = stored_wording.read(self.link.title)
        return title

    @cached_property
    def access(self) -> GameAccess | None:
        """The reader's access to the battle's game, if it has one that they may see."""
        row = self.link.game
        try:
            return access_to(row, self.campaign.member) if row else None
        except NoSuchGame:
            return None

    @property
    def is_theirs(self) -> bool:
        """Whether they have a player's seat in it."""
        seats = self.link.game.seats.all() if self.link.game else ()
        return any(seat.name in self.campaign.held_players for seat in seats)

    @property
    def to_move(self) -> bool:
        return bool(self.access and self.access.awaited_seats and not self.access.row.paused)

    @property
    def headline(self) -> Wording | None:
        return cards.headline(self.access.row) if self.access and self.access.row.playable else None

    @property
    def standing(self) -> Wording | None:
        """What the campaign makes of it, unless it is simply being fought."""
        link, row = self.link, self.link.game
        match link.status:
            case link.COUNTED:
                return _("Counted in the campaign.")
            case link.REWOUND:
                return _("Its game has changed since it was counted. The referee can reopen the battle.")
            case link.DROPPED:
                return _("The campaign has dropped this battle, so this game does not count.")
            case link.BY_HAND:
                # The reason may name a unit that is hidden from the reader.
                if link.secret and not self.campaign.sees_all:
                    return _("Report this battle by hand.")
                return _("Report this battle by hand. {reason}", reason=stored_wording.read(link.reason))
        if row and link.secret and self.campaign.referees and not self.access:
            return _("You also play, so this secret battle is hidden from you. It needs no validation.")
        if row and row.finished and self.campaign.row.paused:
            return _("It will count once the referee resumes the campaign.")
        return None

    @cached_property
    def reserves(self) -> list[Party]:
        """The reader's parties that could send units to it now."""
        row = self.link.game
        if not (self._is_fought and row and row.ruleset.as_battle and row.ruleset.as_battle.reinforce):
            return []
        parties = [each for each in self.known.get(self.link.key, []) if each.reserves]
        return parties if parties and _public(row).admits_newcomers() else []

    @property
    def sides(self) -> list[str]:
        return cast_of(self.link).sides if self.link.cast else []

    def profile(self, unit: Combatant) -> list[Wording]:
        """What the battle would take of a reserve."""
        assert self.link.game is not None
        terms = [term for term in terms_of(self.link.game.ruleset).takes if term.of == "unit"]
        given = unit.given(terms)
        return [
            term.label
            if term.type == "flag"
            else _("{name}: {value}", name=term.label, value=given[term.name])
            for term in terms
            if term.name in given
        ]

    @property
    def may_resolve(self) -> bool:
        row = self.link.game
        terms = row.ruleset.as_battle if row and self._is_fought else None
        return bool(terms and terms.resolve and self.campaign.referees)

    @property
    def reopening_sheet(self) -> str | None:
        """The campaign's sheet on which the reader can reopen it, if its game was rewound."""
        row = self.campaign.row
        is_due = self.link.status == LinkedBattle.REWOUND and self.campaign.referees and not row.finished
        terms = row.ruleset.as_campaign if is_due and row.playable else None
        return terms.reopening_sheet if terms else None

    @property
    def _is_fought(self) -> bool:
        row = self.link.game
        running = row is not None and row.playable and not (row.stopped or row.finished or row.broken)
        return running and self.link.status == LinkedBattle.OPEN


def _public(row: StoredGame) -> Perspective:
    return spectator(row).perspective(None)


def battles_of(
    campaign: GameAccess, *, only_pending: bool = False, game: StoredGame | None = None
) -> list[ListedBattle]:
    """The campaign's battles, the newest first. With `game`, just the battle that it fights."""
    if not campaign.row.has_battles:
        return []
    links = campaign.row.links.select_related("game").defer("game__snapshot").prefetch_related("game__seats")
    if only_pending:
        waiting = Q(status__in=[LinkedBattle.OPEN, LinkedBattle.BY_HAND])
        links = links.filter(waiting | Q(status=LinkedBattle.REWOUND, game__finished=False))
    found = list((links.filter(game=game) if game else links).order_by("-pk"))
    known = _known_to(campaign) if any(link.status == link.OPEN for link in found) else {}
    return [ListedBattle(link, campaign, known) for link in found]


def as_battle(battle: GameAccess) -> ListedBattle | None:
    """A battle's game, as its campaign lists it. None if they may not see the campaign."""
    try:
        campaign = game_access(battle.row.campaign_id or "", battle.member)
    except NoSuchGame:
        return None
    return next(iter(battles_of(campaign, game=battle.row)), None)


def _known_to(campaign: GameAccess) -> dict[str, list[Party]]:
    """By battle, the parties that this person plays. A referee also plays those whose seats nobody holds."""
    terms, known = campaign.row.ruleset.as_campaign, dict[str, list[Party]]()
    assert terms is not None
    vacant = {seat.name for seat in campaign.seats if seat.member_id is None}
    for seat in campaign.held if campaign.may_stand_in else campaign.held_players:
        own = {None, *vacant} - set(campaign.held) if seat == REFEREE else {seat}
        for encounter in terms.battles(campaign.perspective(seat).scene.state):
            parties = known.setdefault(encounter.key, [])
            parties += [party for party in encounter.parties if party.seat in own]
    return known


def prospects(campaign: GameAccess, seat: str | None) -> list[Encounter]:
    """The battles that this seat could start, from what it may know."""
    terms, seen = campaign.row.ruleset.as_campaign, campaign.perspective(seat)
    return list(terms.prospects(seen.scene)) if terms and seat else []


def prospect(campaign: GameAccess, seat: str | None, key: str) -> Encounter:
    if found := next((each for each in prospects(campaign, seat) if each.key == key), None):
        return found
    raise Refusal("unknown", _("You cannot start that battle now."), "battle")
