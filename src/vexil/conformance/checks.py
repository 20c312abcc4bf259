"""Plays a random game, and runs every check at its steps and at its end."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any

from vexil.kernel import CLOCK, REFEREE, Command, Game, Prompt, Refusal, RuleSet
from vexil.kernel.deciding.kernel_orders import orders_of
from vexil.kernel.inputs.refusal import DiceWanted, Malformed
from vexil.kernel.recording.hidden_parts import hidden_rolls
from vexil.kernel.recording.log import MemoryLog, RawEntry
from vexil.kernel.recording.verify import verify

from .linking import check_as_battle, check_as_campaign
from .offers import OfferCheck
from .players import Move, RandomPlayers, entries_of
from .reports import check_story, check_wording
from .secrets import check_answers_stay_sealed, check_words_stay_sealed
from .twins import TwinCheck
from .undoing import UndoCheck

MOST_MOVES = 4000


class ConformanceWarning(UserWarning):
    """A fault found by a check that fails only with `strict=True`."""


def check(ruleset: RuleSet, seed: int | str, *, strict: bool = False) -> Game:
    """Plays one random game to its end, and returns it. Raises `AssertionError` at the first fault.

    Three checks only warn, unless `strict`: that sealed answers do not leak, that an undo leaves no later
    entry wrong, and that what is legal is offered. A leak of hidden state always fails.
    """
    return _Playtest(RandomPlayers(ruleset, seed), strict=strict).play()


class _Playtest:
    def __init__(self, players: RandomPlayers, *, strict: bool) -> None:
        self._players = players
        self._game = players.game
        self._strict = strict
        self._undoing = UndoCheck(players.game, players.secret)
        self._offers = OfferCheck(players)
        self._twins = TwinCheck(players)
        self._battles: set[str] = set()
        self._warned_by: set[Callable[..., None]] = set()

    def play(self) -> Game:
        players, game = self._players, self._game
        if game.ruleset.as_battle:
            check_as_battle(players)
        for step in range(MOST_MOVES):
            if players.finished():
                break
            move = players.next_move()
            if step % 5 == 0:
                _try_out_of_turn(players, move)
            if step % 4 == 1:
                self._strictly(self._offers.run, move.command.at)
            self._give(move)
            if game.position.kernel_state.seals and step % 3 == 0:
                check_words_stay_sealed(players)
            if game.ruleset.as_campaign and (self._has_new_battle() or step % 10 == 3):
                check_as_campaign(players)
            if step % 40 == 7:
                _check_replay(players)
        else:
            raise AssertionError(f"no end after {MOST_MOVES} moves")
        _check_replay(players)
        check_words_stay_sealed(players)
        check_story(game)
        verdict = verify(game.seen_by(None).log_lines())
        assert verdict.fault is None, f"entry {verdict.bad_entry}: {verdict.fault}"
        return game

    def _has_new_battle(self) -> bool:
        """Whether a battle has opened since the last call.

        Each is checked as it opens, since random players often report it at once.
        """
        terms, known = self._game.ruleset.as_campaign, self._battles
        assert terms is not None
        self._battles = {each.key for each in terms.battles(self._game.position.state)}
        return bool(self._battles - known)

    def _strictly(self, check: Callable[..., None], *arguments: object) -> None:
        """Runs a check that only warns unless `strict`, since an older rule set may not pass it."""
        if check in self._warned_by:
            return
        try:
            check(*arguments)
        except Exception as fault:
            if self._strict:
                raise
            self._warned_by.add(check)
            warnings.warn(f"{self._game.ruleset.id}: {fault}", ConformanceWarning, stacklevel=2)

    def _give(self, move: Move) -> None:
        game, command, rng = self._game, move.command, self._players.rng
        if move.prompt and command.do in game.ruleset.orders_by_name and rng.random() < 0.1:
            # A referee who stands in for a seat sends that seat's prompts as they are.
            command = _stood_in_for(game, command)
        if rng.random() < 0.1:
            _check_preview(game, command)
        may_enter_dice = command.by == REFEREE or not game.tally.hides_secrets
        if move.prompt and game.position.options.hand_dice and may_enter_dice and rng.random() < 0.3:
            command = replace(command, dice=[])
        while isinstance(refusal := self._attempt(replace(move, command=command)), DiceWanted):
            if refusal.revealed_seals:
                game.lock(command, refusal)
            faces = [rng.randint(1, refusal.sides) for _die in range(refusal.count)]
            command = replace(command, dice=[*(command.dice or ()), *faces])
        if refusal:
            loose = move.prompt and move.prompt.loose
            allowed = loose and not isinstance(refusal, Malformed) and refusal.rule != "seat"
            assert allowed, f"{command} was offered, then refused under {refusal.rule}: {refusal}"
        elif (latest := entries_of(game)[-1]).read().dice or hidden_rolls(latest):
            assert orders_of(game.ruleset)[command.do].rolls, f"{command.do} rolls, and does not say so"

    def _attempt(self, move: Move) -> Refusal | None:
        log_head, before = copy(self._game.tally), self._game.snapshot()
        variants = self._twins.variants(move.command)
        if refusal := _attempt(self._game, move.command, before):
            return refusal
        self._twins.follow(move.command, variants)
        self._strictly(self._undoing.follow, move.command, log_head, before)
        self._strictly(check_answers_stay_sealed, self._players, move, before)
        return None


def _stood_in_for(game: Game, command: Command) -> Command:
    """The command as the referee's, or unchanged if the referee would be refused.

    The referee is judged on the true state, which may refuse what a player who knows less is allowed.
    """
    standing_in = replace(command, by=REFEREE)
    if game.tally.hides_secrets:
        try:
            game.preview(standing_in)
        except Refusal:
            return command
    return standing_in


def _attempt(game: Game, command: Command, before: bytes) -> Refusal | None:
    """Gives an order; if it is refused, checks that the game's snapshot is still `before`."""
    try:
        game.give(command)
    except Refusal as refusal:
        assert game.snapshot() == before, f"refusing {command} changed the game"
        assert str(refusal.message)
        return refusal
    return None


def _check_preview(game: Game, command: Command) -> None:
    before = game.snapshot()
    try:
        check_wording(game.preview(command))
    except Refusal:
        assert _attempt(game, command, before), f"{command} is refused in a preview only"
    assert game.snapshot() == before, f"previewing {command} changed the game"


def _try_out_of_turn(players: RandomPlayers, move: Move) -> None:
    """Checks that the same order from another seat, or with a bad field, does not crash."""
    rng = players.rng
    command = move.command
    if command.fields and rng.random() < 0.5:
        wrong: Any = rng.choice([None, "nobody", -1, 10**12, [], ["nobody"], {}])
        command = replace(command, fields={**command.fields, rng.choice(list(command.fields)): wrong})
    else:
        command = replace(command, by=rng.choice([*players.seats(), CLOCK, "Stranger"]))
    _attempt(players.fork().game, command, players.game.snapshot())


def _check_replay(players: RandomPlayers) -> None:
    game = players.game
    public = MemoryLog(RawEntry(stored.line, None, stored.hidden) for stored in entries_of(game))
    for how, again in {
        "replaying the public log": Game(game.ruleset, public, b""),
        "loading a snapshot": Game(game.ruleset, public, b"", game.snapshot()),
    }.items():
        assert again.position.state == game.position.state, f"{how} gives another state"
        assert (again.position.kernel_state, again.tally) == (game.position.kernel_state, game.tally), (
            f"{how} gives another kernel state"
        )
        assert again.view(None) == game.view(None), f"{how} gives another view"
    for seat in [None, *players.seats()]:
        json.dumps(game.view(seat))
        if game.tally.hides_secrets:
            seen = game.seen_by(seat)
            check_wording([passage.blocks for passage in seen.story(seen.entry - 40)])
            verdict = verify(seen.log_lines())
            assert verdict.fault is None, f"entry {verdict.bad_entry}, as {seat} has it: {verdict.fault}"
        prompts = game.prompts(seat) if seat else []
        if seat:
            _check_awaited(game, seat, prompts)
        keys = [prompt.key for prompt in prompts]
        assert len(keys) == len(set(keys)), f"two prompts of {seat} share an order and its fixed fields"
    for payout in game.ruleset.payouts(game.position.state):
        assert payout.amount >= 0, f"{payout} pays less than nothing"


def _check_awaited(game: Game, seat: str, prompts: list[Prompt]) -> None:
    awaited = {prompt.do for prompt in prompts if prompt.awaited}
    if game.ruleset.awaits is None:
        assert game.awaits(seat) == bool(awaited), f"a glance is wrong on whether {seat} is awaited"
    elif not game.position.kernel_state.locked_for:
        named = set(game.ruleset.awaits(game.seen_by(seat).scene))
        assert named == awaited, f"`awaits` gives {named} for {seat}, whose awaited prompts are {awaited}"
