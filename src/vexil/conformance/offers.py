"""Checks that an order which the rules would take is also offered, since pages can give no other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from vexil.kernel import REFEREE, Command, Game, Prompt, Refusal
from vexil.kernel.inputs import prompts as asks
from vexil.kernel.recording.hidden_parts import told_to
from vexil.kernel.recording.log import Entry

from .players import RandomPlayers

_TRIES = 8
_MOST_REMEMBERED = 200


class OfferCheck:
    """Tries made-up orders, and fails on a legal one that no prompt offers.

    It makes them from those offered earlier or to other seats, and from the names in the view.
    """

    def __init__(self, players: RandomPlayers) -> None:
        self._players = players
        # By order: the fields of prompts that were answered at some time.
        self._orders: dict[str, list[dict[str, Any]]] = defaultdict(list)
        # By field: the values that it was ever offered, and some just beyond them.
        self._values: dict[str, list[Any]] = defaultdict(list)
        # A refusal changes nothing, so one copy of the game serves until it takes an order.
        self._copy: Game | None = None

    def run(self, now: datetime) -> None:
        self._copy = None
        players = self._players.fork()
        game, rng, seats = players.game, players.rng, players.seats()
        offered = {seat: game.prompts(seat, now) for seat in seats}
        names = list(dict.fromkeys([*game.seats, *names_in(game.view(None))]))
        starts = self._answer_some(players, offered, now)
        for kind in rng.choices(list(game.ruleset.orders), k=_TRIES):
            starts.append(Command(rng.choice(seats), kind.do, now, rng.choice(self._orders[kind.do] or [{}])))
        for command in starts:
            declared = game.ruleset.orders_by_name[command.do].model_fields
            required = {field.alias or name: field.is_required() for name, field in declared.items()}
            fields, changed = dict(command.fields), rng.choice([None, *required])
            for name in required:
                if name == changed or (required[name] and name not in fields):
                    fields[name] = rng.choice(rng.choice([self._values[name], names]) or names or [1])
            self._check(replace(command, fields=fields), offered)

    def _answer_some(
        self, players: RandomPlayers, offered: Mapping[str, list[Prompt]], now: datetime
    ) -> list[Command]:
        """Some of the orders that are offered now. Their fields are remembered for later positions."""
        own = players.game.ruleset.orders_by_name
        prompts = [(seat, prompt) for seat, each in offered.items() for prompt in each if prompt.do in own]
        commands = []
        for seat, prompt in players.rng.choices(prompts, k=_TRIES) if prompts else ():
            fields = players.answer(prompt, seat, now)
            commands.append(Command(seat, prompt.do, now, fields))
            _keep(self._orders[prompt.do], fields)
            for name, value in fields.items():
                _keep(self._values[name], value)
            for ask in prompt.asks:
                if isinstance(ask, asks.Number):
                    _keep(self._values[ask.name], ask.least - 1)
                    _keep(self._values[ask.name], ask.most + 1)
        return commands

    def _check(self, command: Command, offered: Mapping[str, list[Prompt]]) -> None:
        game = self._players.game
        if (entry := self._outcome(command)) is None or entry.instead_of:
            # A referee who stands in may do more than the player is offered: that is what a referee is for.
            return
        seats = offered if command.by == REFEREE else [command.by]
        prompts = [prompt for seat in seats for prompt in offered[seat] if prompt.do == command.do]
        # A long game has a prompt for each of its battles, and trying one is costly.
        prompts.sort(key=lambda prompt: sum(command.fields.get(k, v) != v for k, v in prompt.fixed.items()))
        if any(self._gives(prompt, command, entry) for prompt in prompts):
            return
        excused = getattr(self._players.playtest, "is_shorthand", lambda _command, _scene: False)
        assert excused(command, game.seen_by(command.by, command.at).scene), (
            f"after entry {game.tally.head}, {command} is legal, but no prompt offers it"
        )

    def _gives(self, prompt: Prompt, command: Command, entry: Entry) -> bool:
        """Whether answering this prompt can bring about the same as the command."""
        # As parsed, since "3" and 3 are one answer.
        given = {**command.fields, **entry.fields}
        answers = {ask.name: given[ask.name] for ask in prompt.asks if ask.name in given}
        if _all_offered(prompt.asks, answers):
            fields = prompt.complete(answers)
            if fields == command.fields or self._same(replace(command, fields=fields), entry):
                return True
        # The rules may take several values for one that is offered, or make no use of the field at all.
        players = self._players.fork()
        for _try in range(_TRIES):
            drawn = players.answer(prompt, command.by, command.at)
            kept = {ask.name: answers[ask.name] for ask in prompt.asks if _is_answered(ask, answers)}
            if self._same(replace(command, fields=prompt.complete({**drawn, **kept})), entry):
                return True
        return False

    def _same(self, command: Command, entry: Entry) -> bool:
        other = self._outcome(command)
        return other is not None and other.events == entry.events

    def _outcome(self, command: Command) -> Entry | None:
        """The entry that this command would make, in a copy of the game."""
        self._copy = self._copy or self._players.fork().game
        try:
            entry = told_to(self._copy.give(command), REFEREE)
        except Refusal:
            return None
        self._copy = None
        return entry


def _keep(values: list[Any], value: Any) -> None:
    if value not in values:
        values.append(value)
        del values[:-_MOST_REMEMBERED]


def names_in(view: object) -> Iterator[str]:
    if isinstance(view, Mapping):
        for key, value in view.items():
            # A view keys its ships, sectors and units by their names.
            if isinstance(value, Mapping):
                yield key
            yield from names_in(value)
    elif isinstance(view, list):
        for value in view:
            yield from names_in(value)
    elif isinstance(view, str):
        yield view


def _all_offered(fields: Sequence[asks.Ask], answers: Mapping[str, Any]) -> bool:
    return all(_is_offered(ask, answers.get(ask.name)) for ask in fields)


def _is_answered(ask: asks.Ask, answers: Mapping[str, Any]) -> bool:
    return ask.name in answers and _is_offered(ask, answers[ask.name])


def _is_offered(ask: asks.Ask, value: Any) -> bool:
    if value is None:
        return True
    match ask, value:
        case asks.Choice(), _:
            return any(pick.value == value for pick in ask.picks)
        case asks.Subset(), list():
            picked = [pick.value for pick in ask.picks]
            return all(each in picked for each in value) and (ask.most is None or len(value) <= ask.most)
        case asks.Number(), int() | float():
            return bool(ask.least <= value <= ask.most)
        case asks.Record(), Mapping():
            return _all_offered(ask.asks, value)
        case asks.Series(), list():
            return all(map(_is_offered, ask.asks, value))
        case asks.Rows(), list():
            return all(_is_offered(ask.row, row) for row in value)
    return True
