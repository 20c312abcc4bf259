"""What happens to a game as a whole: a new title, putting it away, deleting it, and playing it again."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from vexil.kernel import REFEREE, Command, Game, Refusal, _
from vexil.kernel.deciding.position import events_of
from vexil.kernel.inputs.importing import numbered
from vexil.kernel.inputs.parsing import parse
from vexil.kernel.recording.entries import Trail, read_entries
from vexil.kernel.recording.log import fetch

from ..library import photos
from ..models import NAME_LENGTH, HiddenGame, LinkedBattle, Member, Seat, StoredGame
from . import drafts, health, storage
from .drafts import Draft
from .links import settling
from .locking import locked_game, locked_row
from .permissions import access_to

RESTORABLE_FOR = timedelta(days=30)


def retitle(game_id: str, title: str) -> None:
    with locked_row(game_id) as row:
        row.title = drafts.checked_title(title)


def put_away(game_id: str, how: str) -> None:
    """Archives or abandons a game: `how` is `StoredGame.ARCHIVED` or `ABANDONED`."""
    with _stopping(game_id) as row:
        if row.campaign_id and how == StoredGame.ARCHIVED:
            raise Refusal("seat", _("A battle is archived, and brought back, with its campaign."))
        row.put_away = how
        # Only those that are abandoned stay so when the campaign is brought back.
        row.battle_games.filter(put_away="").update(put_away=StoredGame.ARCHIVED)


def open_secrets(game_id: str) -> None:
    """Opens the secrets of an abandoned game, which will never reach the end that would open them."""
    with locked_game(game_id) as locked:
        if locked.row.put_away != StoredGame.ABANDONED:
            raise Refusal("time", _("Only an abandoned game's secrets can be opened before its end."))
        if locked.game.tally.hides_secrets:
            locked.game.open_secrets(storage.now_in(locked.game))


def delete(game_id: str) -> None:
    with _stopping(game_id) as row:
        row.deleted_at = row.deleted_at or timezone.now()
        row.battle_games.filter(deleted_at=None).update(deleted_at=row.deleted_at)


@contextmanager
def _stopping(game_id: str) -> Iterator[StoredGame]:
    """Locks a game that is being put away or deleted, then pauses it, so no deadline passes meanwhile."""
    with locked_row(game_id) as row:
        yield row
        row.save()
        if row.due_at and row.playable and health.examine(game_id):
            with suppress(Refusal), locked_game(game_id) as locked:
                locked.game.give(Command(REFEREE, "pause", storage.now_in(locked.game)))
            row.refresh_from_db()
        if row.has_battles:
            _stop_battles(row)
        if row.campaign_id:
            settling.note_news(row)
        # Not left to the projections, since a game that cannot be opened must stop too.
        row.due_at = row.deadline = None
        row.seats.update(awaited=False, task="")


def _stop_battles(campaign: StoredGame) -> None:
    if campaign.playable:
        # This holds their clocks.
        health.examine(campaign.pk)
        campaign.refresh_from_db()
    campaign.battle_games.update(due_at=None, deadline=None, revision=F("revision") + 1)
    Seat.objects.filter(game__campaign=campaign).update(awaited=False, task="")


def bring_back(game_id: str) -> None:
    """Undoes `put_away`."""
    with locked_row(game_id) as row:
        if row.campaign_id and not comes_back_alone(row):
            raise Refusal("seat", _("A battle is archived, and brought back, with its campaign."))
        row.battle_games.filter(put_away=StoredGame.ARCHIVED).update(put_away="")
        row.put_away = ""
    _start_again(row)


def comes_back_alone(battle: StoredGame) -> bool:
    """Whether an abandoned battle can be brought back: only until its campaign has heard of that."""
    open_links = LinkedBattle.objects.filter(
        status=LinkedBattle.OPEN, campaign__put_away="", campaign__deleted_at=None
    )
    return open_links.filter(game=battle).exists()


def restore(game_id: str, member: Member) -> None:
    """Undoes `delete`."""
    with locked_row(game_id) as row:
        if not restorable_by(member).filter(pk=game_id).exists():
            raise Refusal("unknown", _("There is no such game among those that you can restore."))
        row.battle_games.filter(deleted_at=row.deleted_at).update(deleted_at=None)
        row.deleted_at = None
    _start_again(row)


def _start_again(row: StoredGame) -> None:
    if row.published and row.playable:
        health.examine(row.pk)
    for battle in row.battle_games.filter(finished=False, put_away="", deleted_at=None):
        _start_again(battle)


def restorable_by(member: Member) -> QuerySet[StoredGame]:
    refereed = member.seats.filter(name=REFEREE).values("game")
    rows = StoredGame.objects.filter(pk__in=refereed, deleted_at__gt=timezone.now() - RESTORABLE_FOR)
    return rows.filter(campaign__deleted_at=None).defer("snapshot", "opened_from").order_by("-deleted_at")


def purge() -> None:
    storage.delete(StoredGame.objects.filter(deleted_at__lte=timezone.now() - RESTORABLE_FOR))


def is_hidden(member: Member, row: StoredGame) -> bool:
    return member.hidden_games.filter(game=row).exists()


def set_hidden(member: Member, row: StoredGame, hidden: bool) -> None:
    if hidden:
        HiddenGame.objects.get_or_create(member=member, game=row)
    else:
        member.hidden_games.filter(game=row).delete()


@transaction.atomic
def play_again(old: StoredGame, member: Member) -> StoredGame:
    """A draft with the same setup and the same people in their seats, and the options as they last were.

    Where the setup is not known, the draft has none: its referee enters it.
    """
    if not old.published:
        raise Refusal("time", _("The game has not been published yet."))
    if old.campaign_id:
        raise Refusal("seat", _("A campaign's battle is opened from the campaign."))
    if old.hides_secrets and not access_to(old, member).sees_all:
        text = _("Its setup holds secrets. Until it ends, only a referee who holds no seat may copy it.")
        raise Refusal("seat", text)
    game = storage.load(old)
    setup = json.loads(old.opened_from)["setup"] if old.opened_from else _setup_from_log(game)
    chosen = game.scene(None).options.model_dump(mode="json", exclude_defaults=True)
    taken = StoredGame.objects.filter(seats__member=member, deleted_at=None).values_list("title", flat=True)
    stem = old.title.rstrip("0123456789").rstrip() if _is_numbered_copy(old.title, taken) else old.title
    (title,) = numbered([stem[: NAME_LENGTH - 5]], list(taken))
    row = drafts.create_empty(member, old.ruleset, title, public=old.public)
    for seat in old.seats.exclude(name=REFEREE, member=member):
        row.seats.create(name=seat.name, member_id=seat.member_id, computer=seat.computer)
    row.draft = draft = Draft(_with_latecomers(game, setup), chosen).dumped()
    for digest in old.photos.values_list("digest", flat=True):
        if digest in draft and (jpeg := photos.fetch(old, digest)):
            photos.store(row, jpeg)
    row.save()
    return row


def _setup_from_log(game: Game) -> dict[str, Any]:
    ruleset = game.ruleset
    if ruleset.setup_from is None:
        return {}
    found = ruleset.setup_from(list(events_of(ruleset, fetch(game.known_to(REFEREE).log, 1).read())))
    return parse(ruleset.setup, found, "setup").model_dump(mode="json", by_alias=True, exclude_unset=True)


def _with_latecomers(game: Game, setup: dict[str, Any]) -> dict[str, Any]:
    ruleset = game.ruleset
    if ruleset.with_latecomers is None or not setup:
        return setup
    trail = Trail(game.tally.head)
    trail.follow(read_entries(game.known_to(REFEREE).log, 1, game.tally.head))
    return dict(ruleset.with_latecomers(setup, [events_of(ruleset, each) for each in trail.standing[::-1]]))


def _is_numbered_copy(title: str, titles: QuerySet[StoredGame, str]) -> bool:
    """Whether it is "Harrow 2" beside "Harrow", and so is followed by "Harrow 3"."""
    stem, _space, number = title.rpartition(" ")
    return number.isdecimal() and stem in titles
