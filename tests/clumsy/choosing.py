"""Which order to give next, and with what answers. It knows the prompts, and no rule set."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from vexil.conformance.players import RandomPlayers
from vexil.kernel import Command, Prompt, Refusal
from vexil.kernel.deciding.kernel_orders import KERNEL_ORDERS
from vexil.kernel.inputs import prompts as asks
from vexil.web.forms.form import inner, shown, token


@dataclass(frozen=True)
class Wish:
    seat: str
    prompt: Prompt
    answers: dict

    @property
    def names(self):
        """What the order is about: a ship, a model, a territory."""
        return [value for value in self.prompt.fixed.values() if isinstance(value, str)]

    def inputs(self):
        """The answers as the form's inputs should hold them: by name, a list of values."""
        return dict(_record_inputs(self.prompt.asks, "f", self.answers))


def _record_inputs(fields, name, answers):
    for ask in fields:
        if ask.name in answers:
            yield from _inputs(ask, inner(name, ask.name), answers[ask.name])


def _inputs(ask, name, answer):
    match ask:
        case asks.Choice() if answer is not None or any(pick.value is None for pick in ask.picks):
            yield name, [token(answer)]
        case _ if answer is None:
            return
        case asks.Record():
            yield from _record_inputs(ask.asks, name, answer)
        case asks.Series():
            for n, (each, item) in enumerate(zip(ask.asks, answer, strict=True)):
                yield from _inputs(each, inner(name, n), item)
        case asks.Rows():
            for n, item in enumerate(answer):
                yield from _inputs(ask.row, inner(name, n), item)
        case asks.Point():
            yield from ((inner(name, axis), [shown(round(value, 1))]) for axis, value in enumerate(answer))
        case asks.Subset():
            yield name, [token(value) for value in answer]
        case asks.Flag():
            yield name, ["true"] if answer else []
        case asks.Pairs() | asks.Photo():
            return
        case _:
            yield name, [shown(answer)]


class Chooser:
    """Plays at leisure at first, favouring orders not yet given, and then makes for the end."""

    def __init__(self, record, seats, plan):
        self._record = record
        self._seats = seats
        self._leisure = plan.leisure
        self._rng = Random(f"choices-{plan}")
        self._players = RandomPlayers(record.ruleset, plan.seed)
        self._tried = []
        self._misses = Counter()

    def shun(self, wish):
        """Its form was out of reach. An awaited order is tried again, since other answers may do."""
        self._misses[self._record.head, wish.seat, wish.prompt.key] += 1

    def _offers(self, seats):
        head = self._record.head
        offers = [(seat, prompt) for seat in seats for prompt in self._record.prompts(seat)]
        return [
            (seat, prompt)
            for seat, prompt in offers
            if prompt.awaited or not self._misses[head, seat, prompt.key]
        ]

    def finished(self):
        awaited = any(prompt.awaited for _seat, prompt in self._offers(self._seats))
        return self._record.game.status().over and not awaited

    def _wish(self, seat, prompt):
        self._players.game = self._record.game
        return Wish(seat, prompt, self._players.answer(prompt, seat, self._record.now()))

    def choose(self, seats=None):
        """None if these seats have nothing to do."""
        offers = self._offers(self._seats if seats is None else seats)
        if len(self._tried) >= self._leisure:
            if len(self._tried) >= 1.5 * self._leisure and (ending := self._ending(offers)):
                return ending
            # When only the clock is awaited, some other order has to move the game on.
            offers = [(seat, prompt) for seat, prompt in offers if prompt.awaited] or [
                (seat, prompt) for seat, prompt in offers if prompt.do not in KERNEL_ORDERS
            ]
        else:
            offers = [
                (seat, prompt) for seat, prompt in offers if prompt.awaited or not self._ends(seat, prompt)
            ]
        weights = [self._weight(prompt, offers) for _seat, prompt in offers]
        if not any(weights):
            return None
        seat, prompt = self._rng.choices(offers, weights)[0]
        self._tried.append(prompt.do)
        return max((self._wish(seat, prompt) for _each in range(5)), key=self._novelty)

    def _weight(self, prompt, offers):
        usual = self._players._weights.get(prompt.do, 1)
        alike = sum(other.do == prompt.do for _seat, other in offers)
        return usual**0.5 / alike * (2 if prompt.awaited else 1) / (1 + self._tried.count(prompt.do))

    def _novelty(self, wish):
        """How many untried orders it would open: an advance that starts a battle beats one that does not."""
        game = self._after(wish)
        opened = {prompt.do for seat in self._seats for prompt in game.prompts(seat)} if game else ()
        return len(set(opened) - set(self._tried)) if game else -1

    def _after(self, wish):
        """The game as the order would leave it, or None if it would be refused."""
        game, now = self._record.copy(), self._record.now()
        with suppress(Refusal):
            game.give(Command(wish.seat, wish.prompt.do, now, wish.answers))
            return game
        return None

    def _ending(self, offers):
        return next((self._wish(*offer) for offer in offers if self._ends(*offer)), None)

    def _ends(self, seat, prompt):
        if prompt.do in KERNEL_ORDERS or self._record.game.status().over:
            return False
        game = self._after(self._wish(seat, prompt))
        return bool(game and game.status().over)
