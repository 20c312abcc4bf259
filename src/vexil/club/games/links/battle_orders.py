"""The two things that are done to a battle from its campaign: sending reinforcements, and resolving it."""

from __future__ import annotations

from collections.abc import Sequence

from vexil.kernel import REFEREE, Command, Refusal, _, fielding

from ...models import LinkedBattle, Member
from .. import room
from ..locking import locked_game
from ..permissions import GameAccess, access_to, require_in_play
from ..storage import now_in
from . import battle_games
from .following import tell


def reinforce(
    campaign_id: str, member: Member | None, key: str, party_key: str, side: str, units: Sequence[str]
) -> None:
    """Sends a party's reserves to a battle.

    Both games change in one transaction, so a unit is never in two battles, nor lost between them.
    """
    with locked_game(campaign_id) as campaign:
        access, terms = access_to(campaign.row, member), campaign.row.ruleset.as_campaign
        link = _fought(access, key)
        assert terms is not None and link.game_id is not None
        encounter = next(
            (each for each in terms.battles(campaign.game.position.state) if each.key == key), None
        )
        party = next(
            (each for each in (encounter.parties if encounter else ()) if each.key == party_key), None
        )
        if not (encounter and party and (access.may_stand_in or party.seat in access.held)):
            raise Refusal("seat", _("You have nothing to send to this battle."))
        if not units:
            raise Refusal("seat", _("Tick at least one."), "units")
        with locked_game(link.game_id) as battle:
            require_in_play(battle.row)
            if campaign.row.paused or battle.row.paused:
                raise Refusal("time", _("The game is paused. Reinforcements can join once it is resumed."))
            room.for_order(battle.row)
            game, cast = battle.game, battle_games.cast_of(link)
            cast = fielding.reinforce(game, cast, encounter, party, party.side or side, units, now_in(game))
            # A referee who plays may have just come to have a part in it.
            link.cast, link.seating = cast.model_dump_json(), ""
            link.save()
            battle_games.seat_newcomers(battle.row, game, cast, access.seats)
            joined = [each.model_dump() for each in cast.arrivals(game)]
        tell(campaign, key, "joined", joined=joined)


def resolve(campaign: GameAccess, key: str) -> None:
    """The campaign's referee has a battle played to its end, even a secret one that they may not look at."""
    if not campaign.referees:
        raise Refusal("seat", _("Only a referee may do this."))
    row = _fought(campaign, key).game
    assert row is not None
    if not (row.ruleset.as_battle and (do := row.ruleset.as_battle.resolve)):
        raise Refusal("seat", _("This battle must be played."))
    with locked_game(row.pk) as battle:
        require_in_play(battle.row)
        room.for_order(battle.row)
        battle.game.give(Command(REFEREE, do, now_in(battle.game)))


def _fought(campaign: GameAccess, key: str) -> LinkedBattle:
    require_in_play(campaign.row)
    for link in campaign.row.links.filter(status=LinkedBattle.OPEN).exclude(game=None):
        if link.key == key:
            return link
    raise Refusal("stale", _("That battle is no longer being fought."))
