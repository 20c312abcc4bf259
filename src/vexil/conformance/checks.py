"""What must hold at every step of a random game, and at its end."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vexil.kernel import CLOCK, REFEREE, Command, Dice, Game, Grid, Line, Phrase, Refusal, Roll, RuleSet
from vexil.kernel.dice import chain
from vexil.kernel.log import MemoryLog, Stored
from vexil.kernel.referee import KERNEL_ORDERS
from vexil.kernel.refusal import DiceWanted, Malformed
from vexil.kernel.story import story
from vexil.kernel.verify import verify

from .players import Move, RandomPlayers

MOST_MOVES = 4000


def check(ruleset: RuleSet, seed: int | str) -> Game:
    """Plays one random game to its end, and returns it. Raises `AssertionError` at the first fault."""
    players = RandomPlayers(ruleset, seed)
    game = players.game
    for step in range(MOST_MOVES):
        if players.finished():
            break
        move = players.next_move()
        if step % 5 == 0:
            _try_out_of_turn(players, move)
        _give(players, move)
        if game.position.table.seals and step % 3 == 0:
            _check_secrets(players)
        if step % 40 == 7:
            _check_replay(players)
    else:
        raise AssertionError(f"no end after {MOST_MOVES} moves")
    _check_replay(players)
    _check_secrets(players)
    _check_story(game)
    verdict = verify(stored.line for stored in _all(game))
    assert verdict.fault is None, f"entry {verdict.bad_entry}: {verdict.fault}"
    return game


def _all(game: Game) -> list[Stored]:
    return list(game.log.between(1, game.tally.head))


def _attempt(game: Game, command: Command) -> Refusal | None:
    """Gives an order; if it is refused, checks that nothing changed."""
    before = game.snapshot()
    try:
        game.give(command)
    except Refusal as refusal:
        assert game.snapshot() == before, f"refusing {command} changed the game"
        assert str(refusal.message)
        return refusal
    return None


def _give(players: RandomPlayers, move: Move) -> None:
    game, command, rng = players.game, move.command, players.rng
    if move.prompt and command.do not in KERNEL_ORDERS and rng.random() < 0.1:
        # A referee who stands in for a seat sends that seat's prompts as they are.
        command = replace(command, by=REFEREE)
    if rng.random() < 0.1:
        _check_preview(game, command)
    if move.prompt and game.position.options.hand_dice and rng.random() < 0.3:
        command = replace(command, dice=[])
    while isinstance(refusal := _attempt(game, command), DiceWanted):
        if refusal.betrays:
            game.lock(command, refusal)
        faces = [rng.randint(1, refusal.sides) for _die in range(refusal.count)]
        command = replace(command, dice=[*(command.dice or ()), *faces])
    if refusal:
        allowed = (
            move.prompt
            and move.prompt.loose
            and not isinstance(refusal, Malformed)
            and refusal.rule != "seat"
        )
        assert allowed, f"{command} was offered, then refused under {refusal.rule}: {refusal}"
    elif _all(game)[-1].read().dice:
        assert game.ruleset.orders_by_name[command.do].rolls, f"{command.do} rolls, and does not say so"


def _check_preview(game: Game, command: Command) -> None:
    before = game.snapshot()
    try:
        list(map(str, _phrases(game.preview(command))))
    except Refusal:
        assert _attempt(game, command), f"{command} is refused in a preview only"
    assert game.snapshot() == before, f"previewing {command} changed the game"


def _try_out_of_turn(players: RandomPlayers, move: Move) -> None:
    """The same order from another seat, or with a field gone wrong, never crashes."""
    game, rng = players.game, players.rng
    command = move.command
    if command.fields and rng.random() < 0.5:
        wrong: Any = rng.choice([None, "nobody", -1, 10**12, [], ["nobody"], {}])
        command = replace(command, fields={**command.fields, rng.choice(list(command.fields)): wrong})
    else:
        command = replace(command, by=rng.choice([*players.seats(), CLOCK, "Stranger"]))
    _attempt(Game(game.ruleset, MemoryLog(_all(game)), players.secret, game.snapshot()), command)


def _check_replay(players: RandomPlayers) -> None:
    game = players.game
    public = MemoryLog(Stored(stored.line) for stored in _all(game))
    for how, again in {
        "replaying the public log": Game(game.ruleset, public, b""),
        "loading a snapshot": Game(game.ruleset, public, b"", game.snapshot()),
    }.items():
        assert again.position.state == game.position.state, f"{how} gives another state"
        assert (again.position.table, again.tally) == (game.position.table, game.tally), (
            f"{how} gives another table"
        )
        assert again.view(None) == game.view(None), f"{how} gives another view"
    for seat in [None, *players.seats()]:
        json.dumps(game.view(seat))
        prompts = game.prompts(seat) if seat else []
        awaited = any(prompt.awaited for prompt in prompts)
        assert not seat or game.awaits(seat) == awaited, f"a glance is wrong on whether {seat} is awaited"
        keys = [prompt.key for prompt in prompts]
        assert len(keys) == len(set(keys)), f"two prompts of {seat} share an order and its fixed fields"
    for payout in game.ruleset.payouts(game.position.state):
        assert payout.amount >= 0, f"{payout} pays less than nothing"


def _check_secrets(players: RandomPlayers) -> None:
    game = players.game
    entries = [(stored, stored.read()) for stored in _all(game)]
    events = [event for _stored, entry in entries for event in entry.events]
    opened = {event["entry"] for event in events if event["event"] == "game.unsealed"}
    sealers = {event["entry"]: event["seat"] for event in events if event["event"] == "game.sealed"}
    export = "\n".join(stored.line for stored, _entry in entries)
    next_link = chain(players.secret, game.tally.chain)[game.tally.links_spent + 1].hex()
    for seat in [None, *players.seats()]:
        scene = game.scene(seat)
        board = game.ruleset.board(scene) if game.ruleset.board else None
        recent = story(game, seat, game.tally.head - 10)
        shown = repr((export, game.view(seat), seat and game.prompts(seat), recent, board))
        words = set(re.findall(r"marker\d+x", shown))
        assert next_link not in shown, f"{seat} can see the next dice link"
        for stored, entry in entries:
            if stored.private and entry.number not in opened and sealers[entry.number] != seat:
                leaked = words.intersection(re.findall(r"marker\d+x", stored.private))
                assert not leaked, f"{seat} can see the secret of entry {entry.number}"


def _check_story(game: Game) -> None:
    for passage in story(game):
        list(map(str, _phrases(passage.blocks)))
        shown = sorted((roll.throw, roll.faces) for roll in _rolls(passage.blocks))
        rolled = [(roll.throw, roll.faces) for roll in passage.dice.rolls] if passage.dice else []
        assert shown == rolled, f"entry {passage.number} ({passage.do}) does not show each of its rolls once"
        cited = {block.rule for block in passage.blocks if isinstance(block, Line | Grid) and block.rule}
        unknown = cited - {rule.id for rule in game.ruleset.rules} - {"dice"}
        assert not unknown, f"entry {passage.number} cites {unknown}, which the rule set does not list"


def _contents(value: Any) -> Iterator[Any]:
    yield value
    inner: Any = ()
    if isinstance(value, list | tuple):
        inner = value
    elif isinstance(value, Phrase):
        inner = value.slots.values()
    elif isinstance(value, Grid):
        inner = (value.columns, value.rows)
    elif hasattr(value, "text"):
        inner = (value.text,)
    for each in inner:
        yield from _contents(each)


def _phrases(blocks: Any) -> Iterator[Phrase]:
    return (each for each in _contents(blocks) if isinstance(each, Phrase))


def _rolls(blocks: Any) -> Iterator[Roll]:
    return (each.roll for each in _contents(blocks) if isinstance(each, Dice))
