"""What a rule set gives the kernel so that its games can have hidden state."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..recording.event import Event
from ..recording.log import Touch
from ..text.phrases import Wording


@dataclass(frozen=True, kw_only=True)
class Secrets:
    """The functions by which a rule set says what each side knows and is told.

    Each but `notice` first takes the state. A side is a name, and None is a spectator. A referee who holds no
    seat sees all, and so does everybody once the game is over.
    """

    # Whether the game keeps secrets now. It is asked after every event, and may change in mid-game.
    kept: Callable[[Any], bool] = lambda _state: True
    # Each seat's side, which is public. A seat that has none knows what a spectator does.
    sides: Callable[[Any], Mapping[str, str]]
    # Takes a side, and gives a new state with only what it knows. The two may share parts that all know.
    known: Callable[[Any, str | None], Any]
    # Takes an event that has just been applied and a side, and gives what that side is told of it: the
    # event, others in its place, or none. They are stored and reported, and never applied.
    tell: Callable[[Any, Event, str | None], Iterable[Event]]
    # Takes an event that is told, and names what it changes. Only this can make that side's orders stale.
    touches: Callable[[Any, Event], Iterable[Touch]] = lambda _state, _event: [()]
    # Takes an event that is told. With a title, its report is also sent to each player who is told it.
    notice: Callable[[Event], Wording | None] = lambda _event: None
    # The referee's orders that a referee who holds a seat may not give.
    all_seeing_orders: Collection[str] = ()
    # The orders whose name and role-play text everybody is told, and not the giver's side alone.
    open_orders: Collection[str] = ()
