"""Plays twins of a game, which differ only in what is hidden from one seat. That seat must see no difference.

The playtest's `known_to` says what is hidden. Asking `Secrets` would miss its own leaks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import Any

from vexil import catalogue
from vexil.kernel import REFEREE, Command, Effort, Game, Perspective, Refusal, Roll
from vexil.kernel.deciding.position import events_of
from vexil.kernel.recording.hidden_parts import hidden_rolls, told_to
from vexil.kernel.recording.log import fetch
from vexil.kernel.recording.verify import rolls_in

from .offers import names_in
from .players import START, RandomPlayers
from .secrets import everything_shown, without_noise

# Comparing all that a seat is shown is slow, so at most entries only the story and the log are.
_FULL_LOOK_EVERY = 4
_ORDERS_TRIED = 4
_SHEET_SUBJECTS = 3
_FORECAST_TRIALS = 2


class TwinCheck:
    """Keeps a twin for one player and one for a spectator, until its difference comes to light."""

    def __init__(self, players: RandomPlayers) -> None:
        self._players = players
        self._game = game = players.game
        self._rng = Random(players.secret)
        self._watchers: list[str | None] = []
        self._twins: dict[str | None, Game] = {}
        if game.ruleset.secrets:
            assert hasattr(players.playtest, "known_to"), "with `secrets`, playtest.py needs a `known_to`"
            self._watchers = [*self._rng.sample(game.seats, min(1, len(game.seats))), None]
        for seat in self._watchers if game.tally.hides_secrets else ():
            self._open_twin(seat)

    def _hook(self, name: str) -> Callable[..., Any]:
        return getattr(self._players.playtest, name, lambda *_arguments: None)

    def _open_twin(self, seat: str | None) -> None:
        file, ruleset = self._players.file, self._game.ruleset
        if setup := self._hook("twin_setup")(deepcopy(file["setup"]), seat, self._rng):
            secret = self._players.secret
            self._twins[seat] = Game.open(
                ruleset, setup, options=file.get("options"), at=START, secret=secret
            )
            self._compare(seat, in_full=True)

    def variants(self, command: Command) -> dict[str | None, Command]:
        """The order that each twin gets in place of this one. Call it before the game is given the order.

        It starts a new twin for a seat that has none, if the order can be varied.
        """
        game, found = self._game, {}
        for seat in self._watchers if game.tally.hides_secrets else ():
            may_differ = command.by != seat and command.dice is None
            other = may_differ and self._hook("twin_order")(command, game.position.state, seat, self._rng)
            if other and seat not in self._twins:
                self._twins[seat] = self._players.fork().game
            found[seat] = other or command
        return found

    def follow(self, command: Command, variants: dict[str | None, Command]) -> None:
        """Gives the twins their variants of the order that the game has just taken, and compares them."""
        for seat, twin in list(self._twins.items()):
            # Dice by hand were asked for one by one, to suit this game alone.
            if (
                seat not in variants
                or command.dice is not None
                or twin.tally.head + 1 != self._game.tally.head
            ):
                del self._twins[seat]
                continue
            try:
                twin.give(variants[seat])
            except Refusal as refusal:
                assert command.by != seat, f"{seat} learns a secret from the refusal of {command}: {refusal}"
                del self._twins[seat]
            else:
                is_due = self._game.tally.head % _FULL_LOOK_EVERY == 0
                self._compare(seat, in_full=is_due or variants[seat] is not command)

    def _compare(self, seat: str | None, *, in_full: bool) -> None:
        games, known_to = (self._game, self._twins[seat]), self._players.playtest.known_to
        hiding = all(game.tally.hides_secrets for game in games)
        if not hiding or known_to(games[0].position.state, seat) != known_to(games[1].position.state, seat):
            del self._twins[seat]
            return
        tried = self._orders_to_try(seat) if in_full and seat else []
        # Sheets are also asked about things that only the referee knows of.
        names = list(names_in(self._game.view(REFEREE))) if in_full else []
        abouts = ["", *self._rng.sample(names, min(len(names), _SHEET_SUBJECTS))]
        here, there = (_outputs(game, seat, tried, abouts, in_full=in_full) for game in games)
        for part in here:
            if here[part] == there[part]:
                continue
            if self._showed_in_passing(seat) or _luck_differs(*games, seat):
                del self._twins[seat]
                return
            raise AssertionError(
                f"after entry {self._game.tally.head}, {seat or 'a spectator'} can tell what is hidden "
                f"by its {part}: {_first_difference(here[part], there[part])}"
            )

    def _orders_to_try(self, seat: str) -> list[Command]:
        """Some of the seat's own orders, and some of the others' as if they were its own. Some are late."""
        game, rng, answerer = self._game, self._rng, self._players.fork()
        own = [(seat, prompt) for prompt in game.prompts(seat)]
        others = [(each, prompt) for each in game.seats if each != seat for prompt in game.prompts(each)]
        chosen = [*rng.sample(own, min(len(own), _ORDERS_TRIED)), *rng.sample(others, min(len(others), 1))]
        return [
            Command(
                seat,
                prompt.do,
                game.time,
                answerer.answer(prompt, owner, game.time),
                seen=game.tally.head - rng.randint(0, 2),
            )
            for owner, prompt in chosen
        ]

    def _showed_in_passing(self, seat: str | None) -> bool:
        """Whether the seat knew a difference in the course of the latest order, though not at its end."""
        if self._game.tally.head == 1:
            return False
        known_to = self._players.playtest.known_to
        here, there = (
            list(_knowledge_by_event(game, seat, known_to)) for game in (self._game, self._twins[seat])
        )
        return here != there


def _knowledge_by_event(
    game: Game, seat: str | None, known_to: Callable[[Any, str | None], object]
) -> Iterator[object]:
    """Each thing in turn that the seat knew, as the latest entry's events were applied."""
    position = game.position_at(game.tally.head - 1)
    known = deepcopy(known_to(position.state, seat))
    for event in events_of(game.ruleset, told_to(fetch(game.log, game.tally.head), REFEREE)):
        position.apply(event)
        if (now := known_to(position.state, seat)) != known:
            yield (known := deepcopy(now))


def _luck_differs(game: Game, twin: Game, seat: str | None) -> bool:
    """Whether the seat saw the same dice fall otherwise, since other hidden dice were rolled before them."""

    def kinds(rolls: list[Roll]) -> list[tuple[int, int]]:
        return [(roll.sides, len(roll.faces)) for roll in rolls]

    entries = [fetch(each.log, each.tally.head) for each in (game, twin)]
    rolled, twin_rolled = map(hidden_rolls, entries)
    told, twin_told = (list(rolls_in(told_to(stored, seat).events)) for stored in entries)
    return kinds(rolled) != kinds(twin_rolled) and kinds(told) == kinds(twin_told) and told != twin_told


def _outputs(
    game: Game, seat: str | None, tried: list[Command], abouts: list[str], *, in_full: bool
) -> dict[str, str]:
    """What the seat is shown, as texts. Hashes are blanked but keep their length, so sizes are compared."""
    seen = game.seen_by(seat)
    shown: dict[str, object] = {"story": seen.story(seen.entry), "log": list(seen.log_lines(seen.entry))}
    if in_full:
        shown = everything_shown(seen) | {
            "sheets": [_answer(seen.sheet, each, about) for each in game.ruleset.sheets for about in abouts],
            "reports": seen.private_reports(seen.entry),
            "battles": seen.battles(),
            "sense of whose move it is": [seen.is_awaited(each) for each in [*game.seats, REFEREE]],
            "previews and refusals": [_preview(seen, command) for command in tried],
            "odds": _odds(seen, tried),
        }
    return {part: without_noise(value) for part, value in shown.items()}


def _odds(seen: Perspective, tried: list[Command]) -> list[object]:
    """The forecast, the hints, the computer's advice, and the chances of the orders that were tried."""
    odds, effort = catalogue.odds(seen.ruleset), Effort(_FORECAST_TRIALS)
    weighed = [command for command in tried if command.do in odds.answers]
    return [
        seen.has_odds() and _answer(seen.forecast, odds, effort),
        seen.questions(odds),
        [seen.with_chances(odds, prompt) for prompt in seen.prompts()],
        seen.suggestions(odds) if seen.seat else [],
        [_answer(seen.forecast, odds, effort, command.do, command.fields) for command in weighed],
    ]


def _preview(seen: Perspective, command: Command) -> object:
    return _answer(seen.preview, command), _answer(seen.preview, replace(command, seen=None))


def _answer(ask: Callable[..., object], *arguments: object) -> object:
    try:
        return ask(*arguments)
    except Refusal as refusal:
        return refusal.rule, refusal.message, refusal.place


def _first_difference(here: str, there: str) -> str:
    at = next((at for at, pair in enumerate(zip(here, there, strict=False)) if pair[0] != pair[1]), len(here))
    start = max(at - 80, 0)
    return f"“…{here[start : at + 80]}…” against “…{there[start : at + 80]}…”"
