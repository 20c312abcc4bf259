"""The read-only position that a rule set's functions are given."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from ..inputs.model import CLOCK, REFEREE
from ..inputs.options import Options
from ..inputs.refusal import Refusal
from ..recording.event import Secret
from ..recording.kernel_state import seat_name
from ..recording.log import Log, Private, RawEntry, fetch
from ..text.phrases import _
from .position import Position, read_secret

if TYPE_CHECKING:
    from .ruleset import Order

State = TypeVar("State")
Chosen = TypeVar("Chosen", bound=Options)
Kept = TypeVar("Kept", bound=Secret)

CANNOT_STAND_IN = _("In a game with secrets, only a referee who holds no seat may play for another.")


class Scene(Generic[State, Chosen]):
    """A position as one seat sees it at one moment. A spectator's `seat` is None.

    The state holds nothing that is hidden from the seat, so views and boards may show all of it.
    """

    def __init__(
        self,
        position: Position,
        log: Log,
        seat: str | None,
        now: datetime,
        blind: bool = False,
        *,
        glance: bool = False,
    ) -> None:
        self.state: State = position.state
        self.seat = seat
        self.now = now
        # For a rule set with no `awaits`: its prompts are read only to learn whether it is this seat's move,
        # so they may leave out their fields, and all but the awaited ones.
        self.glance = glance
        self._position = position
        self._kernel_state = position.kernel_state
        self._log = log
        self._blind = blind
        self._from_file = False

    @property
    def options(self) -> Chosen:
        return cast(Chosen, self._position.options)

    @property
    def paused(self) -> bool:
        return self._kernel_state.paused_at is not None

    @property
    def by_referee(self) -> bool:
        return self.seat == REFEREE

    @property
    def veiled(self) -> bool:
        """Whether the state comes from `Secrets.known`, and so holds only what `side` knows."""
        return self._kernel_state.veiled

    @property
    def side(self) -> str | None:
        """The side whose knowledge a veiled state holds. None is a spectator's."""
        return self._kernel_state.side

    def require(self, *players: str | None) -> None:
        """Refuses under `seat` unless this seat is one of these, or a referee from whom nothing is hidden."""
        if self.by_referee and self.veiled and set(players) - {None, REFEREE, CLOCK}:
            raise Refusal("seat", CANNOT_STAND_IN, "by")
        if self.seat != REFEREE and (self.seat is None or self.seat not in players):
            allowed = [seat_name(seat) for seat in dict.fromkeys(players) if seat] or [seat_name(REFEREE)]
            seat = self.seat and seat_name(self.seat)
            text = _("This order is for {allowed} to give, not {seat}.", allowed=allowed, seat=seat)
            raise Refusal("seat", text, "by")

    def refusal(self, kind: type[Order], /, **fields: Any) -> Refusal | None:
        """Why this seat may not give an order with these fields, by its `check_legal`. None if it may.

        The fields are taken as they are, unparsed. The check ends at the first required one that is left out.
        """
        return draft_refusal(self, kind, fields)

    def allows(self, kind: type[Order], /, **fields: Any) -> bool:
        """Whether `refusal` finds nothing against such an order: for choosing what a prompt offers."""
        return draft_refusal(self, kind, fields) is None

    def deadline(self, name: str) -> datetime | None:
        """When a deadline falls, or None if it is not set.

        While the game is paused, it moves on with `now`.
        """
        at = self._kernel_state.deadlines.get(name)
        return at and at + (self.now - (self._kernel_state.paused_at or self.now))

    def is_past(self, name: str, grace: timedelta = timedelta()) -> bool:
        """Whether a deadline has passed.

        Its last instant is still in time, and one that is not set never passes.
        """
        at = self.deadline(name)
        return at is not None and self.now > at + grace

    def is_sealed(self, key: str) -> bool:
        return key in self._kernel_state.seals

    def own_secret(self, key: str, kind: type[Kept]) -> Kept | None:
        """What is sealed under this key, if it is this seat's to read."""
        private = self._own_sealed_text(key)
        return None if private is None else self._read(private, kind)

    def secret_in_hand(self, key: str, kind: type[Kept]) -> Kept | None:
        """As `own_secret`, for judging a further order of the seat that it was sealed for.

        The referee reads what the referee sealed for that seat, and in a game file whatever is sealed.
        """
        if not self.by_referee or key not in self._kernel_state.seals:
            return self.own_secret(key, kind)
        stored = fetch(self._log, self._kernel_state.seals[key].entry)
        readable = self._from_file or stored.read().by == REFEREE
        return self._read(stored.private, kind) if readable and stored.private else None

    def shown_secret(self, key: str, kind: type[Kept]) -> Kept | None:
        """What another seat sealed under this key, if `Desk.show_seal` let this one read it."""
        seal = self._kernel_state.seals.get(key)
        if seal is None or self.seat is None or seal.shown_to != self.seat or self._blind:
            return None
        private = fetch(self._log, seal.entry).private
        return None if private is None else self._read(private, kind)

    def own_words(self, key: str) -> str:
        """The role-play text that this seat sealed under this key."""
        private = self._own_sealed_text(key)
        return (private and Private.model_validate_json(private).say) or ""

    def _own_sealed_text(self, key: str) -> str | None:
        seal = self._kernel_state.seals.get(key)
        if seal is None or seal.seat != self.seat or (self._blind and self.glance):
            return None
        stored = fetch(self._log, seal.entry)
        # A referee who stands in reads only what the referee sealed.
        return None if self._blind and stored.read().by != REFEREE else stored.private

    def _read(self, private: str, kind: type[Kept]) -> Kept:
        secret = read_secret(self._position.ruleset, private)
        assert isinstance(secret, kind)
        return secret


def draft_refusal(
    scene: Scene[Any, Any], kind: type[Order], fields: Mapping[str, Any], blank: Collection[str] = ()
) -> Refusal | None:
    """Runs an order's check on some of its fields, up to the first that it needs and does not have.

    `blank` names those that are still to be answered, and so do not take their defaults.
    """
    draft = kind.model_construct(**fields)
    for name, field in kind.model_fields.items() if blank else ():
        if (field.alias or name) in blank:
            vars(draft).pop(name, None)
    try:
        draft.check_legal(scene)
    except Refusal as refusal:
        return refusal
    except AttributeError as error:
        if error.obj is not draft or error.name not in kind.model_fields:
            raise
    return None


def position_of(scene: Scene[Any, Any]) -> Position:
    """The whole position behind a scene, for the kernel's own orders. Rule sets cannot import this."""
    return scene._position


def seals_known_to(scene: Scene[Any, Any]) -> dict[int, RawEntry]:
    """The entries that a scene may fetch, by number, each without its sealed part unless it may read it."""
    known = {}
    for key, seal in scene._kernel_state.seals.items():
        if scene.seat is not None and scene.seat in (seal.seat, seal.shown_to):
            stored = fetch(scene._log, seal.entry)
            shown = seal.shown_to == scene.seat and not scene._blind
            known[seal.entry] = stored if shown or scene._own_sealed_text(key) else RawEntry(stored.line)
    return known


def log_of(scene: Scene[Any, Any]) -> Log:
    """The log behind a scene, for the kernel's own orders."""
    return scene._log
