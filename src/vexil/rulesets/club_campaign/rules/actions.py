"""K12: whether an action may be taken, what it costs, and the reading of its answers."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from vexil.kernel import Refusal, _

from ..events.acts import Deed
from ..formulas.parser import Written, names_in, text_source
from ..formulas.tree import Exact
from ..formulas.values import Scope, items_of, number_text
from ..setup.book import key_in
from ..setup.campaign_rules import Action, Need
from ..state import Force, Offer, Tally
from ..wording import fighting, label_of, value_label
from .questions import Asked, by_question, is_blank, once_key
from .world import World


def unmet(world: World, needs: Sequence[Need], scope: Scope, rule: str) -> Refusal | None:
    """The refusal of the first need that fails, in the club's words if it has some."""
    for need in needs:
        if not world.value(need.that, scope):
            words = world.text(need.else_, scope)
            return Refusal(
                rule, _("{title}", title=words) if words else _("The rules do not allow this now.")
            )
    return None


@dataclass
class Attempt:
    """A force, or the referee, about to take an action."""

    world: World
    name: str
    force: Force | None
    # The names that formulas see besides `force`: those that an offer keeps.
    kept: Scope = field(default_factory=dict)
    # K10: the force's earlier sealed acts, which count towards `limit`, `cost` and `once`.
    sealed: Sequence[Deed] = ()

    @cached_property
    def action(self) -> Action:
        return self.world.book.rules.actions[self.name]

    @property
    def label(self) -> str:
        return label_of(self.name, self.action)

    @cached_property
    def scope(self) -> Scope:
        return self.kept | ({"force": self.force} if self.force else {})

    @property
    def _tally(self) -> Tally:
        self.world.read.add(("acts", self.force.name if self.force else ""))
        return self.force.tally if self.force else self.world.campaign.referee

    @property
    def taken(self) -> int:
        """How often the action has been taken in this round, sealed acts included."""
        return self._tally.taken.get(self.name, 0) + sum(deed.action == self.name for deed in self.sealed)

    @cached_property
    def named(self) -> set[str]:
        return {*self._tally.named, *(key for deed in self.sealed for key in deed.named)}

    def asked(self, name: str, scope: Scope, named: Collection[str] | None = None) -> Asked:
        named = self.named if named is None else named
        return Asked(self.world, name, self.action.asks[name], scope, self.force, named)

    def _is_known(self, written: Written, answers: Collection[str]) -> bool:
        return all(name in answers for name in names_in(written) if name in self.action.asks)

    def costs(self, answers: Scope) -> dict[str, Exact | None]:
        """The amount to pay from each of the force's values.

        None where it needs an answer that is not given.
        """
        scope, purses = self.scope | answers, self.world.book.stored["force"]
        return {
            key_in(purses, purse): (self.world.value(amount, scope) or 0)
            if self._is_known(amount, answers)
            else None
            for purse, amount in self.action.cost.items()
        }

    def limit(self, answers: Scope) -> Exact | None:
        """How often it may be taken in a round.

        None if there is no limit, or it needs an answer not given.
        """
        if self.action.limit is None or not self._is_known(self.action.limit, answers):
            return None
        return self.world.value(self.action.limit, self.scope | answers) or 0

    @cached_property
    def _cost_of_sealed_acts(self) -> dict[str, Exact]:
        """What the earlier sealed acts will cost."""
        promised: dict[str, Exact] = {}
        for deed in self.sealed:
            for purse, amount in (
                Attempt(self.world, deed.action, self.force).costs(self.answers_of(deed)).items()
            ):
                promised[purse] = promised.get(purse, 0) + (amount or 0)
        return promised

    def answers_of(self, deed: Deed) -> Scope:
        return {name: self.world.unpack(stored) for name, stored in deed.answers.items()}

    def unmet_need(self, answers: Scope) -> Refusal | None:
        needs = [
            # If the need's own message uses an answer that is not given yet, the usual message is used.
            need
            if self._is_known(text_source(need.else_ or ""), answers)
            else need.model_copy(update={"else_": None})
            for need in self.action.needs
            if self._is_known(need.that, answers)
        ]
        return unmet(self.world, needs, self.scope | answers, "K12")

    def unpaid_cost(self, answers: Scope) -> Refusal | None:
        for purse, amount in self.costs(answers).items():
            held = self.world.value_of(self.force, purse) - self._cost_of_sealed_acts.get(purse, 0)
            if amount is not None and amount > max(held, 0):
                text = _(
                    "{label}: {cost} needed, {held} available.",
                    label=value_label(self.world.book.rules, "force", purse),
                    cost=number_text(amount),
                    held=number_text(held),
                )
                return Refusal("K12", text)
        return None

    def obstacle(self, answers: Scope) -> Refusal | None:
        """The first need, limit or cost that fails, among those that use no other answers than these."""
        if refusal := self.unmet_need(answers):
            return refusal
        if (limit := self.limit(answers)) is not None and self.taken >= limit:
            return Refusal(
                "K12",
                _("{label}: the limit of {limit} is reached.", label=self.label, limit=number_text(limit)),
            )
        return self.unpaid_cost(answers)

    def why_closed(self) -> Refusal | None:
        """K5: the refusal that the action gets whatever is answered, if there is one."""
        if refusal := self.obstacle({}):
            return refusal
        first = next(iter(self.action.asks), None)
        if first is not None and (asked := self.asked(first, self.scope)).unanswerable:
            return asked.refusal(fighting(asked.away[0]) if asked.away else _("There is nothing to choose."))
        return None

    def read(self, given: Mapping[str, object]) -> Deed:
        """Checks these answers and returns the act, or raises its refusal."""
        with Refusal.within("with"):
            typed = by_question(given, self.action.asks, "K12")
        answers: Scope = {}
        named: list[str] = []
        for name, question in self.action.asks.items():
            asked = self.asked(name, self.scope | answers, self.named.union(named))
            with Refusal.within("with", name):
                answers[name] = asked.answer(typed.get(name), required=asked.required)
            if question.once and not is_blank(typed.get(name)):
                named += map(once_key, items_of(answers[name]))
        if refusal := self.obstacle(answers):
            raise refusal
        return Deed(
            self.force.name if self.force else None,
            self.name,
            self.label,
            {name: self.world.pack(answer) for name, answer in answers.items()},
            {name: label_of(name, question) for name, question in self.action.asks.items()},
            named,
        )


def attempt_by(world: World, name: str, force: Force, sealed: Sequence[Deed] = ()) -> Attempt:
    """K19: a force's attempt at an action, made on what its player knows."""
    known = world.seen_by(force.player)
    return Attempt(known, name, known.campaign.forces[force.name], sealed=sealed)


def offered(world: World, force: Force, offer: Offer) -> Iterator[Attempt]:
    """An attempt at each of an offer's actions, on what its player knows."""
    world.read.add(("offers", force.name))
    if offer.battle:
        world.read.add(("battle", str(offer.battle)))
    if (known := world.seen_by(None if offer.for_referee else force.player)) is not world:
        index = next(index for index, each in enumerate(force.offers) if each is offer)
        world, force = known, known.campaign.forces[force.name]
        offer = force.offers[index]
    kept = {name: world.unpack(stored) for name, stored in offer.names.items()}
    return (Attempt(world, name, force, kept) for name in offer.actions)
