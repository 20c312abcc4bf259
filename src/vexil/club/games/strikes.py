"""Strikes texts and photos from a stored game. Perspectives leave them out, and the photos are deleted."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass

from vexil.kernel import REFEREE, Refusal, _
from vexil.kernel.recording.log import digest
from vexil.kernel.recording.strikes import without_photos
from vexil.kernel.seeing.contributions import Contribution, entries_holding, strikes_for

from ..models import StoredGame
from .locking import locked_game
from .permissions import GameAccess, access_to
from .storage import keep_strikes, load


@dataclass(frozen=True)
class Strikable:
    """A text or a photo that an entry shows, and that is this person's or under their refereeing."""

    what: Contribution
    # The other entries that a photo would leave too.
    also_in: list[int]
    # False for a photo that another seat added first, since it cannot leave one entry and stay in the other.
    allowed: bool = True

    @property
    def key(self) -> str:
        return digest(f"{self.what.entry} {self.what.value}")[:16]


def strikable(access: GameAccess, entry: int) -> list[Strikable]:
    """What this person may strike from an entry. Of what is sealed, only what their own seats may read."""
    if not access.held:
        raise Refusal("seat", _("You hold no seat in this game."))
    passages = (each for seat in access.held for each in access.perspective(seat).story(entry, entry))
    found = []
    for what in dict.fromkeys(each for passage in passages for each in passage.contributions):
        if not (access.referees or what.seat in access.held):
            continue
        if not what.is_photo:
            found.append(Strikable(what, []))
        elif access.row.photos.filter(digest=what.value).exists():
            game = load(access.row)
            holding = entries_holding(game.known_to(REFEREE), what.value)
            allowed = REFEREE in access.held or holding[0][1] in access.held
            known = entries_holding(game.known_to(access.also_holds or REFEREE), what.value)
            found.append(Strikable(what, [number for number, _by in known if number != entry], allowed))
    return found


def strike(access: GameAccess, entry: int, keys: Collection[str]) -> None:
    """Strikes what these keys of `strikable` name. One that is no longer there is passed over."""
    with locked_game(access.row.pk) as locked:
        row = locked.row
        offered = strikable(access_to(row, access.member), entry)
        chosen = [each.what for each in offered if each.allowed and each.key in keys]
        game = locked.game
        whole = game.known_to(REFEREE)
        game.strikes = (*game.strikes, *(new for what in chosen for new in strikes_for(whole, what)))
        keep_strikes(row, game.strikes)
        row.photos.filter(digest__in=[what.value for what in chosen if what.is_photo]).delete()
        _spare_a_rematch(row, chosen)


def _spare_a_rematch(row: StoredGame, struck: list[Contribution]) -> None:
    """Removes what was struck from the published setup, so that playing again does not bring it back."""
    if row.opened_from and struck:
        draft = without_photos(json.loads(row.opened_from), [what.value for what in struck if what.is_photo])
        if any(what.entry == 1 and not what.is_photo for what in struck):
            draft["setup"].pop("say", None)
        row.opened_from = json.dumps(draft)
