"""The kernel's checks on every order, before the rule set's own: its name, its time, and its fields."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from ..inputs.model import CLOCK, REFEREE
from ..inputs.options import Options
from ..inputs.parsing import parse
from ..inputs.prompts import Prompt
from ..inputs.refusal import Malformed, Refusal, suggest
from ..recording.event import Event
from ..text.names import spelling
from ..text.phrases import _
from .desk import AnyDesk, Desk
from .history import History
from .kernel_orders import KERNEL_ORDERS
from .position import Position
from .ruleset import Order, RuleSet
from .scene import Scene, draft_refusal, position_of
from .transaction import Command, DryRunEnded, Transaction

NO_HAND_DICE = _("In a game with secrets, only a referee who holds no seat may enter dice by hand.")


def order_kind(ruleset: RuleSet, do: str) -> type[Order]:
    """The rule set's order of this name, or the kernel's."""
    if kind := ruleset.orders_by_name.get(do) or KERNEL_ORDERS.get(do):
        return kind
    kinds = KERNEL_ORDERS | ruleset.orders_by_name
    if spelt := spelling(do, kinds):
        return kinds[spelt]
    raise Malformed("unknown", suggest(_("There is no order “{name}”.", name=do), do, kinds), "do")


def is_locked_out(position: Position, do: str) -> bool:
    """Whether the game refuses this order because it waits for another order's hand-rolled dice."""
    return position.kernel_state.locked_for not in (None, do) and do not in ("rewind", "pause", "resume")


def check_hand_dice(faces: Sequence[int] | None, options: Options) -> None:
    if faces is not None and not options.hand_dice:
        raise Refusal("dice", _("This game does not take dice rolled by hand."), "dice")


def _needs_full_sight(position: Position, seat: str | None, do: str) -> bool:
    """Whether this is a referee who holds a seat, and an order that would show them too much."""
    secrets = position.ruleset.secrets
    if secrets is None or seat != REFEREE or not position.kernel_state.veiled:
        return False
    return do == "correct" or do in secrets.all_seeing_orders


def admit(transaction: Transaction) -> tuple[Order, Iterator[Event]]:
    """Checks and parses the command.

    Returns its order, and the events, which are decided as they are read.
    """
    command, position = transaction.command, transaction.position
    desk: AnyDesk = Desk(transaction)
    kind, reached = order_kind(position.ruleset, command.do), transaction.log_head.time
    if reached and command.at < reached:
        text = _("Time never runs backwards: the game has already reached {time}.", time=reached)
        raise Refusal("time", text, "at")
    if position.ruleset.status(desk).over and not kind.after_end:
        raise Refusal("over", _("The game has ended."))
    if command.by == CLOCK and position.kernel_state.paused_at:
        raise Refusal("time", _("The game is paused, so the clock does nothing."))
    if is_locked_out(position, kind.do):
        raise Refusal("dice", _("Orders are locked until the dice of this round are entered."))
    if _needs_full_sight(position, command.by, kind.do):
        raise Refusal(
            "seat", _("In a game with secrets, only a referee who holds no seat may do this."), "by"
        )
    if command.dice is not None:
        check_hand_dice(command.dice, desk.options)
        if desk.veiled and not (command.from_file or command.stands_in_for):
            raise Refusal("dice", NO_HAND_DICE, "dice")
    order = parse(kind, command.fields, kind.rule)
    return order, _decided(order, desk, is_checked=transaction.known is not None)


def _decided(order: Order, desk: AnyDesk, *, is_checked: bool) -> Iterator[Event]:
    if not is_checked:
        order.check_legal(desk)
    yield from order.decide(desk)


def dry_run(history: History, command: Command, *, past_seal: bool = False) -> Transaction:
    """Runs an order on a copy of the position, up to its first die or secret. It may refuse it."""
    transaction = Transaction(history.position.copy(), history.log, history.tally, command, None)
    transaction.passes_seal = past_seal
    _order, events = admit(transaction)
    with suppress(DryRunEnded):
        for event in events:
            transaction.record(event)
    return transaction


def is_open(scene: Scene[Any, Any], prompt: Prompt, *, over: bool) -> bool:
    """Whether the scene's seat could give this prompt's order, as far as its fixed fields tell."""
    position = position_of(scene)
    kind = position.ruleset.orders_by_name.get(prompt.do) or KERNEL_ORDERS.get(prompt.do)
    if kind is None:
        # A rule set's mistake, which the conformance suite must get to see.
        return True
    if is_locked_out(position, prompt.do) or (over and not kind.after_end):
        return False
    if _needs_full_sight(position, scene.seat, prompt.do):
        return False
    if kind.check_legal is Order.check_legal:
        return True
    return draft_refusal(scene, kind, prompt.fixed, [ask.name for ask in prompt.asks]) is None
