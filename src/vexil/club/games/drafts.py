"""A game before it is published: its setup can change, and no deadline runs."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from vexil.kernel import (
    REFEREE,
    Game,
    Model,
    Name,
    Perspective,
    Phrase,
    Refusal,
    RuleSet,
    _,
    name_key,
    spelling,
)
from vexil.kernel.deciding.admission import NO_HAND_DICE
from vexil.kernel.inputs.importing import numbered
from vexil.kernel.inputs.parsing import parse
from vexil.kernel.recording.hidden_parts import hidden_rolls
from vexil.kernel.recording.log import Log, fetch

from ..library import maps
from ..models import Member, StoredGame, new_secret
from . import room
from .locking import locked_game, locked_row
from .storage import delete, seat_players, seats_of


class _Titled(Model):
    title: Name


@dataclass(frozen=True)
class Draft:
    setup: dict[str, Any] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    # The player and name of each ship, say, that was brought, mended or withdrawn in the lobby, in order.
    changed: list[list[str]] = field(default_factory=list)
    # Each approved sign-up, as its place in `changed`, its seat and its entry.
    approved: list[tuple[int, str, dict[str, Any]]] = field(default_factory=list)

    @classmethod
    def of(cls, row: StoredGame) -> Draft:
        if row.draft is None:
            raise Refusal("time", _("The game is already published."))
        return cls(**json.loads(row.draft))

    def dumped(self) -> str:
        return json.dumps(asdict(self))

    def open(
        self,
        ruleset: RuleSet,
        secret: bytes,
        title: str | None = None,
        dice: Sequence[int] | None = None,
        log: Log | None = None,
    ) -> Game:
        # A game opens when it is published, whatever time a file gave it.
        setup = {name: value for name, value in self.setup.items() if name.casefold() != "opened_at"}
        now = timezone.now().replace(microsecond=0)
        return Game.open(
            ruleset, setup, at=now, secret=secret, options=self.options, title=title, dice=dice, log=log
        )

    def brought(self, place: tuple[str, str]) -> list[dict[str, Any]]:
        """The list of the setup that `brought_to` names."""
        return list(self.setup.get(place[0], []))

    def rehearse(self, ruleset: RuleSet) -> Perspective:
        """A spectator's perspective on its opening, in memory, with dice that the real game will not roll."""
        return self.open(ruleset, new_secret()).seen_by(None)

    def rolls_unseen(self, ruleset: RuleSet) -> bool:
        """Whether its opening rolls hidden dice."""
        return bool(hidden_rolls(fetch(self.open(ruleset, new_secret()).log, 1)))

    def players(self, ruleset: RuleSet) -> list[str]:
        """The draft's players.

        It refuses a wrong draft, but not one that lacks only what players may bring.
        """
        try:
            return self.rehearse(ruleset).seats
        except Refusal as refusal:
            sign_up = ruleset.sign_up
            if sign_up and refusal.place == ("setup", sign_up.fills) and not self.setup.get(sign_up.fills):
                return []
            if (
                (place := brought_to(ruleset)) is None
                or refusal.place != ("setup", place[0])
                or refusal.rule == "setup"
            ):
                raise
            rows = parse(ruleset.setup, self.setup, "setup").model_dump()[place[0]]
            return list(dict.fromkeys(row[place[1]] for row in rows if row[place[1]]))


def brought_to(ruleset: RuleSet) -> tuple[str, str] | None:
    return next((kind.brought_to for kind in ruleset.keepsakes if kind.brought_to), None)


@transaction.atomic
def create(member: Member, ruleset: RuleSet, title: str, draft: Draft, *, public: bool) -> StoredGame:
    """Stores a new draft. Its maker is the referee, and holds the seat that bears their name."""
    row = create_empty(member, ruleset, title, public=public)
    _store(row, draft, title)
    row.save()
    if own := spelling(member.name, row.seats.exclude(name=REFEREE).values_list("name", flat=True)):
        row.seats.filter(name=own).update(member=member)
    return row


def create_empty(member: Member, ruleset: RuleSet, title: str, *, public: bool) -> StoredGame:
    room.for_game(member)
    row = StoredGame.objects.create(
        made_by=member,
        ruleset_id=ruleset.id,
        title=checked_title(title),
        public=public,
        draft=Draft().dumped(),
    )
    row.seats.create(name=REFEREE, member=member)
    return row


def checked_title(title: str) -> str:
    return parse(_Titled, {"title": title}, "setup").title


def revise(game_id: str, title: str, draft: Draft, *, public: bool, changes_seen: int) -> None:
    """Stores the referee's new version of a draft, and keeps what players changed meanwhile.

    `changes_seen` is the length of `Draft.changed` when the form was drawn.
    """
    with locked_row(game_id) as row:
        before = Draft.of(row)
        draft = replace(draft, changed=before.changed, approved=before.approved)
        if place := brought_to(row.ruleset):
            unseen = before.changed[changes_seen:]
            rows = [each for each in draft.brought(place) if _label(each, place) not in unseen]
            rows += [each for each in before.brought(place) if _label(each, place) in unseen]
            draft = replace(draft, setup=draft.setup | {place[0]: rows})
        elif sign_up := row.ruleset.sign_up:
            for at, seat, entry in before.approved:
                if at >= changes_seen:
                    draft = replace(draft, setup=sign_up.into_setup(draft.setup, entry, seat))
        gone = set(players_so_far(row)) - set(_store(row, draft, title))
        vacant = list(row.seats.filter(name__in=gone, member=None).values_list("name", flat=True))
        row.seats.filter(name__in=vacant).delete()
        row.invites.filter(seat__in=vacant).delete()
        row.public = public


def bring(game_id: str, seat: str, thing: Mapping[str, Any], *, instead_of: str | None = None) -> None:
    """An invited player adds a ship, say, of their own to the setup, or mends the one of this name."""
    _exchange(game_id, seat, instead_of, thing)


def add_sign_up(row: StoredGame, seat: str, entry: dict[str, Any]) -> None:
    """Adds an approved sign-up to a draft's setup. Call it under the game's lock."""
    draft, sign_up = Draft.of(row), row.ruleset.sign_up
    assert sign_up is not None
    added = replace(
        draft,
        setup=sign_up.into_setup(draft.setup, entry, seat),
        changed=[*draft.changed, [seat, str(entry.get("name"))]],
        approved=[*draft.approved, (len(draft.changed), seat, entry)],
    )
    _store(row, added, row.title)


def players_so_far(row: StoredGame) -> list[str]:
    """Those whom a draft's setup names. If it is wrong or missing, any seat may be one of them."""
    draft = Draft.of(row)
    try:
        return draft.players(row.ruleset)
    except Refusal:
        return [seat.name for seat in seats_of(row) if seat.name != REFEREE]


def withdraw(game_id: str, seat: str, name: str) -> None:
    """Takes a ship, say, of this seat's out of the setup. The seat stays."""
    _exchange(game_id, seat, name, None)


def brought_by_seat(row: StoredGame) -> list[tuple[str, dict[str, Any]]]:
    """The ships, say, of a draft, each with the seat that owns it."""
    place, seats = brought_to(row.ruleset), [seat.name for seat in seats_of(row)]
    if place is None:
        return []
    named = [(str(each.get(place[1]) or REFEREE), each) for each in Draft.of(row).brought(place)]
    return [(spelling(player, seats) or player, each) for player, each in named]


def _exchange(game_id: str, seat: str, old: str | None, new: Mapping[str, Any] | None) -> None:
    with locked_row(game_id) as row:
        draft, place = Draft.of(row), brought_to(row.ruleset)
        assert place is not None
        rows, labels = (
            draft.brought(place),
            [(owner, each.get("name")) for owner, each in brought_by_seat(row)],
        )
        if old is not None and (seat, old) not in labels:
            raise Refusal("stale", _("“{name}” is no longer in the game.", name=old))
        at = len(rows) if old is None else labels.index((seat, old))
        added = [] if new is None else [{**new, place[1]: seat}]
        changed = [*draft.changed, *(_label(each, place) for each in [*rows[at : at + 1], *added])]
        setup = draft.setup | {place[0]: [*rows[:at], *added, *rows[at + 1 :]]}
        try:
            _store(row, replace(draft, setup=setup, changed=changed), row.title)
        except Refusal as refusal:
            refusal.place = refusal.place[3:]
            raise


def _label(thing: Mapping[str, Any], place: tuple[str, str]) -> list[str]:
    return [str(thing.get(place[1])), str(thing.get("name"))]


def _part_twin_seats(row: StoredGame, draft: Draft) -> Draft:
    """Numbers the later of two seats such as `bob` and `Bob`, which would open as one player."""
    if (place := brought_to(row.ruleset)) is None:
        return draft
    seats = [seat.name for seat in seats_of(row)]
    first: dict[str, str] = {}
    renamed: dict[str, str] = {}
    for name in dict.fromkeys(str(each.get(place[1])) for each in draft.brought(place)):
        if name in seats and first.setdefault(name.casefold(), name) != name:
            (renamed[name],) = numbered([name], [*seats, *renamed.values()])
            row.seats.filter(name=name).update(name=renamed[name])
            row.invites.filter(seat=name).update(seat=renamed[name])
    if not renamed:
        return draft
    rows = [each | {place[1]: renamed.get(each[place[1]], each[place[1]])} for each in draft.brought(place)]
    return replace(draft, setup=draft.setup | {place[0]: rows})


def why_too_early(opening: Perspective) -> Phrase | None:
    """Why a draft cannot be published yet, if so: with under two players it would end as it opens."""
    if opening.ruleset.sign_up and len(opening.seats) < 2 and opening.status().over:
        return _("With so few players, it would end as soon as it opens.")
    return None


def publish(game_id: str, dice: Sequence[int] | None = None, *, also_plays: bool = False) -> None:
    """Opens a draft's game. A referee who `also_plays` may not roll a secret opening by hand."""
    with locked_game(game_id) as locked:
        row = locked.row
        if not row.published:
            draft = _part_twin_seats(row, Draft.of(row))
            if dice is not None and also_plays and draft.rehearse(row.ruleset).hides_secrets:
                raise Refusal("dice", NO_HAND_DICE)
            locked.game = draft.open(row.ruleset, bytes(row.dice_secret), row.title, dice, locked.log)
            if reason := why_too_early(locked.game.seen_by(None)):
                raise Refusal("setup", reason)
            row.draft, row.opened_from = None, Draft(draft.setup, draft.options).dumped()


@transaction.atomic
def start_on_one_device(
    member: Member, ruleset: RuleSet, title: str, draft: Draft, *, public: bool
) -> StoredGame:
    row = create(member, ruleset, title, draft, public=public)
    row.seats.update(member=member)
    publish(row.pk)
    return row


def discard(game_id: str) -> None:
    """Throws a draft away for good. A published game is spared."""
    delete(StoredGame.objects.filter(pk=game_id).exclude(draft=None))


def _store(row: StoredGame, draft: Draft, title: str) -> list[str]:
    row.title = checked_title(title)
    draft = _part_twin_seats(row, draft)
    players = draft.players(row.ruleset)
    row.draft = replace(draft, setup=maps.copy_picture_to_game(row, draft.setup)).dumped()
    seats = seats_of(row)
    _refuse_new_twins(players, {seat.name for seat in seats})
    seat_players(row, players, seats, lambda: draft.rehearse(row.ruleset))
    return players


def _refuse_new_twins(players: list[str], seated: set[str]) -> None:
    """Refuses two spellings of one player's name, unless both already have seats."""
    first: dict[str, str] = {}
    for name in players:
        if (other := first.setdefault(name_key(name), name)) != name and not {name, other} <= seated:
            text = _(
                "“{name}” and “{other}” are the same name. Spell them alike for one player, or rename one.",
                name=name,
                other=other,
            )
            raise Refusal("setup", text)
