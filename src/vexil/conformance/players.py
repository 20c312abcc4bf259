"""Seeded random players, who know nothing but the prompts."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from importlib import import_module
from random import Random
from typing import Any

from vexil.kernel import CLOCK, REFEREE, Command, Game, Prompt, RuleSet
from vexil.kernel.inputs import prompts as asks
from vexil.kernel.recording.log import MemoryLog, RawEntry

NEWCOMER = "Newcomer"
START = datetime(2026, 3, 1, 20, tzinfo=UTC)
_KERNEL_WEIGHTS = {
    "undo": 0.05,
    "pause": 0.02,
    "resume": 0.5,
    "extend": 0.02,
    "correct": 0.02,
    "rewind": 0.01,
    "set_options": 0,
}


@dataclass(frozen=True)
class Move:
    command: Command
    # None for the clock, which has no prompts.
    prompt: Prompt | None
    seat: str


def entries_of(game: Game) -> list[RawEntry]:
    return list(game.log.between(1, game.tally.head))


class RandomPlayers:
    def __init__(self, ruleset: RuleSet, seed: int | str, *, meddling: bool = True) -> None:
        """Opens a random game of the rule set.

        Without `meddling`, nobody undoes, corrects, rewinds or pauses.
        """
        self.rng = Random(f"{ruleset.id}-{seed}")
        self.secret = self.rng.randbytes(32)
        self.playtest = import_module(f"{ruleset.package}.playtest")
        self._weights = (_KERNEL_WEIGHTS if meddling else dict.fromkeys(_KERNEL_WEIGHTS, 0)) | getattr(
            self.playtest, "WEIGHTS", {}
        )
        if "roll_dice" not in ruleset.orders_by_name:
            # The kernel's own roll bears on nothing, so it would only lengthen the game.
            self._weights["roll_dice"] = 0
        self._markers = 0
        self._forks_rng = Random(f"{ruleset.id}-{seed}-aside")
        self.file = file = self.playtest.game(self.rng)
        self.game = Game.open(
            ruleset, file["setup"], options=file.get("options"), at=START, secret=self.secret
        )

    def fork(self, snapshot: bytes | None = None, *, entries: int | None = None) -> RandomPlayers:
        """The same players at a copy of the game, or of its first `entries` with their `snapshot`.

        They draw from other random numbers, so trying things there leaves the seed's own game as it is.
        """
        game, other = self.game, copy(self)
        log = MemoryLog(entries_of(game)[:entries])
        other.game = Game(game.ruleset, log, self.secret, snapshot or game.snapshot())
        other.rng = self._forks_rng
        return other

    def seats(self) -> list[str]:
        admits = self.game.ruleset.admits(self.game.seen_by(None).scene)
        return list(dict.fromkeys([*self.game.seats, REFEREE, *([NEWCOMER] if admits else [])]))

    def finished(self) -> bool:
        game = self.game
        return game.status().over and not any(p.awaited for seat in self.seats() for p in game.prompts(seat))

    def next_move(self) -> Move:
        game, rng = self.game, self.rng
        now = game.time + timedelta(minutes=rng.choices([0, 2, 2000], [10, 10, 1])[0])
        due = game.due()
        if due and (due.at <= now or rng.random() < 0.02):
            return Move(Command(CLOCK, due.do, max(now, due.at), due.fields), None, CLOCK)
        offers = [(seat, prompt) for seat in self.seats() for prompt in game.prompts(seat, now)]
        # A campaign may wait for a battle's own game, which the referee's orders then stand in for.
        fought = game.ruleset.as_campaign
        waits = due or game.scene(None).paused or (fought and any(fought.battles(game.position.state)))
        if not waits and not any(prompt.awaited for _seat, prompt in offers):
            raise AssertionError(f"dead end at entry {game.tally.head}: nobody is awaited and nothing is due")
        weights = [self._weights.get(prompt.do, 1) for _seat, prompt in offers]
        seat, prompt = rng.choices(offers, weights)[0]
        return Move(
            Command(seat, prompt.do, now, self.answer(prompt, seat, now), self.marker()), prompt, seat
        )

    def answer(self, prompt: Prompt, seat: str, now: datetime) -> dict[str, Any]:
        special = getattr(self.playtest, "answer", lambda *_arguments: None)
        answers = special(prompt, self.game.seen_by(seat, now).scene, self.rng)
        if prompt.do == "rewind":
            answers = {"to": max(self.game.tally.head - self.rng.randint(1, 4), 1), "reason": self.marker()}
        return prompt.complete(self._record(prompt.asks) if answers is None else answers)

    def marker(self) -> str:
        """A word that appears nowhere else, by which a leak can be traced."""
        self._markers += 1
        return f"marker{self._markers}x"

    def _record(self, fields: Any) -> dict[str, Any]:
        return {ask.name: self._value(ask) for ask in fields if self._answered(ask)}

    def _answered(self, ask: asks.Ask) -> bool:
        return ask.required or (bool(getattr(ask, "picks", True)) and self.rng.random() < 0.8)

    def _value(self, ask: asks.Ask) -> Any:
        rng = self.rng
        match ask:
            case asks.Choice():
                return rng.choice(ask.picks).value
            case asks.Subset():
                most = min(len(ask.picks), len(ask.picks) if ask.most is None else ask.most)
                return [pick.value for pick in rng.sample(list(ask.picks), rng.randint(ask.least, most))]
            case asks.Number():
                least = max(ask.least, min(-20, ask.most))
                top = min(ask.most, least + 2000)
                return rng.randint(int(least), int(top)) if ask.whole else rng.uniform(least, top)
            case asks.Flag():
                return rng.random() < 0.5
            case asks.Text() | asks.Photo():
                return self.marker()
            case asks.Point():
                return [round(rng.uniform(0, ask.width), 1), round(rng.uniform(0, ask.height), 1)]
            case asks.Record():
                return self._record(ask.asks)
            case asks.Series():
                return [self._value(each) if self._answered(each) else None for each in ask.asks]
            case asks.Rows():
                return [self._value(ask.row) for _row in range(ask.least or min(1, ask.most or 1))]
            case asks.Pairs():
                return {}
        return rng.randint(0, 3)
