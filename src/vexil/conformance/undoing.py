"""Checks that taking an order back leaves no later entry wrong."""

from __future__ import annotations

from vexil.kernel import REFEREE, Command, Game, Refusal
from vexil.kernel.deciding.admission import admit
from vexil.kernel.deciding.position import Position
from vexil.kernel.deciding.transaction import Transaction
from vexil.kernel.recording.entries import is_undo_or_rewind, read_entries
from vexil.kernel.recording.log import Entry, LogHead, fetch

_ADVICE = "Name what the later order depends on with `desk.rely_on`, or what it changes with `desk.touch`."


class UndoCheck:
    """Keeps the game as it would be without each order that can still be taken back.

    Every later order is decided again there, and must come out the same. So each undo that the game would
    allow is tried, and not only those that random players happen to make.
    """

    def __init__(self, game: Game, secret: bytes) -> None:
        self._game = game
        self._secret = secret
        # By the number of the entry that is left out.
        self._without: dict[int, Position] = {}

    def follow(self, command: Command, log_head: LogHead, before: bytes) -> None:
        """Takes the command that has just been stored, with the log's head and the snapshot before it."""
        game = self._game
        entry = fetch(game.log, game.tally.head).read()
        undoable = {order.entry for order in game.position.kernel_state.undoable.values()}
        if game.status().over and not game.seen_by(REFEREE).corrections():
            # An ended game takes no undo, and no correction can reopen this one.
            undoable = set()
        if is_undo_or_rewind(entry):
            self._without = {number: self._rebuilt(number) for number in undoable}
            return
        self._without = {number: each for number, each in self._without.items() if number in undoable}
        for number, position in list(self._without.items()):
            # After a fault, the position is no longer one that the game could be in.
            del self._without[number]
            self._decide_again(
                Transaction(position, game.log, log_head, command, self._secret), entry, number
            )
            self._without[number] = position
        if entry.number in undoable:
            self._without[entry.number] = Position.load(game.ruleset, before.partition(b"\n")[2])

    def _decide_again(self, transaction: Transaction, entry: Entry, without: int) -> None:
        if entry.do not in self._game.ruleset.orders_by_name:
            transaction.position.play([entry])
            return
        undone = fetch(self._game.log, without).read()
        gap = f"once {undone.do} (entry {without}) is undone, {entry.do} (entry {entry.number})"
        try:
            transaction.run(admit(transaction)[1])
        except Refusal as refusal:
            raise AssertionError(f"{gap} would be refused: {refusal} {_ADVICE}") from None
        again = [event for event in transaction.events if event not in entry.events]
        stored = [event for event in entry.events if event not in transaction.events]
        assert transaction.events == entry.events, f"{gap} holds {stored}, not {again}. {_ADVICE}"

    def _rebuilt(self, without: int) -> Position:
        game = self._game
        left_out = game.position.kernel_state.void | {without}
        position = Position(game.ruleset)
        position.play(
            [each for each in read_entries(game.log, 1, game.tally.head) if each.number not in left_out]
        )
        return position
