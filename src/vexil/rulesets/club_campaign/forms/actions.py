"""The prompts for a club's actions, and what a page says of each: its cost, and why it is closed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from vexil.kernel import Prompt, Record, Refusal, Wording, _

from ..formulas.parser import names_in
from ..formulas.values import Scope, Value, number_text
from ..rules.acting import attempt_in_phase
from ..rules.actions import Attempt, offered
from ..rules.flow import listed_actions
from ..rules.questions import names_used, once_key
from ..rules.world import World
from ..setup.steps import Step
from ..state import CampaignScene, Force, Offer
from ..wording import labelled, plain, value_label, with_aside
from .prices import proceeds, surcharge
from .questions import Fields, pick_of, token

# With more first answers than this, one form serves for all.
_MOST_SEPARATE_FORMS = 24


@dataclass(frozen=True)
class Availability:
    """One action as it stands for one force."""

    name: str
    label: str
    help: str | None
    # Why it cannot be taken now. None if it can.
    closed: Wording | None
    # Where it is open but has no form, what stands in the way of even the cheapest answer.
    hindrance: Wording | None
    # Each value's label with the amount, or its range. None if the answers are too many to tell.
    cost: list[tuple[str, str | None]]
    # How often it was taken in this round, and its limit if it has one that no answer bears on.
    taken: int
    limit: str | None


def availability(scene: CampaignScene, force: Force, world: World | None = None) -> list[Availability]:
    """Every action of the present phase, open or closed. It counts the sealed acts that the seat may read."""
    campaign, world = scene.state, world or World(scene.state)
    found = []
    for name in listed_actions(campaign, campaign.phase) if campaign.phase else ():
        try:
            attempt = attempt_in_phase(scene, world, force, name)
            found.append(_availability(attempt, attempt.why_closed()))
        except Refusal as refusal:
            found.append(_availability(Attempt(world, name, force), refusal))
    return found


def offer_availability(world: World, force: Force, offer: Offer) -> list[Availability]:
    return [_availability(attempt, attempt.why_closed()) for attempt in offered(world, force, offer)]


def _availability(attempt: Attempt, closed: Refusal | None) -> Availability:
    limit = attempt.limit({})
    return Availability(
        attempt.name,
        attempt.label,
        attempt.action.help,
        closed.message if closed else None,
        None if closed else _hindrance(attempt),
        _cost_range(attempt),
        attempt.taken,
        None if limit is None else number_text(limit),
    )


def _hindrance(attempt: Attempt) -> Wording | None:
    """Why an open action has no answer that would be accepted, if that is so.

    It follows one way through the questions, as far as they offer a choice.
    """
    answers: Scope = {}
    for name, question in attempt.action.asks.items():
        asked = attempt.asked(name, attempt.scope | answers)
        if asked.skipped or not asked.required:
            answers[name] = asked.blank()
            continue
        if question.takes_many or not (ways := [answers | {name: each} for each in asked.choices or ()]):
            return None
        if (way := next((each for each in ways if not attempt.obstacle(each)), None)) is None:
            cheapest = min(ways, key=lambda each: sum(filter(None, attempt.costs(each).values())))
            refusal = attempt.obstacle(cheapest)
            return refusal.message if refusal else None
        answers = way
    return None


def _cost(attempt: Attempt, answers: Scope) -> list[tuple[str, str | None]]:
    return [
        (
            value_label(attempt.world.book.rules, "force", purse),
            None if amount is None else number_text(amount),
        )
        for purse, amount in attempt.costs(answers).items()
    ]


def _cost_range(attempt: Attempt) -> list[tuple[str, str | None]]:
    """Each value's label with the action's cost. Where one question decides it, that is a range."""
    asks = attempt.action.asks
    deciding = {name for written in attempt.action.cost.values() for name in names_in(written)} & asks.keys()
    name = deciding.pop() if len(deciding) == 1 else None
    if name is None or asks[name].takes_many or names_used(asks[name]) & asks.keys():
        return _cost(attempt, {})
    each = [attempt.costs({name: value}) for value in attempt.asked(name, attempt.scope).choices or ()]
    ranges: list[tuple[str, str | None]] = []
    for purse, (label, fixed) in zip(attempt.costs({}), _cost(attempt, {}), strict=True):
        amounts = sorted(costs[purse] or 0 for costs in each)
        ends = dict.fromkeys(map(number_text, amounts[:1] + amounts[-1:]))
        ranges.append((label, "–".join(ends) or fixed))
    return ranges


def _price(attempt: Attempt, answers: Scope) -> Wording | None:
    known = [labelled(label, amount) for label, amount in _cost(attempt, answers) if amount is not None]
    return _("{title}", title=known) if known else None


def act_prompts(scene: CampaignScene, world: World, force: Force) -> Iterator[Prompt]:
    phase = scene.state.open_phase
    for name in listed_actions(scene.state, phase) if phase else ():
        try:
            attempt = attempt_in_phase(scene, world, force, name)
        except Refusal:
            return
        yield from action_prompts(attempt, "act", attempt.label)


def choice_prompts(world: World, force: Force) -> Iterator[Prompt]:
    """The forms for the actions of the force's oldest offer."""
    offer = force.offers[0]
    about = [plain(offer.names[name]) for name in ("unit", "place") if offer.names.get(name)]
    for attempt in offered(world, force, offer):
        yield from action_prompts(
            attempt, "choose", with_aside(attempt.label, about) if about else attempt.label
        )


def action_prompts(attempt: Attempt, do: str, label: Wording) -> Iterator[Prompt]:
    """An action's forms. Where later questions depend on the first answer, each first answer has its own."""
    if attempt.why_closed():
        return
    first, *later = attempt.action.asks.items() or [("", None)]
    name, question = first
    starts: list[Scope] = [{}]
    if (
        question
        and not question.takes_many
        and any(name in names_used(each) for _name, each in later if each)
    ):
        asked = attempt.asked(name, attempt.scope)
        if (
            asked.required
            and not asked.skipped
            and len(choices := asked.choices or []) <= _MOST_SEPARATE_FORMS
        ):
            starts = [{name: value} for value in choices if _leads_on(attempt, {name: value}, later[0][0])]
    forms = [_prompt(attempt, do, label, answers) for answers in starts]
    open_forms = [prompt for prompt, dead_end in forms if not dead_end]
    # K5: an offer waits even if no answer will do, and its form then says why.
    yield from open_forms if open_forms or do == "act" else [_prompt(attempt, do, label, {})[0]]


def _leads_on(attempt: Attempt, answers: Scope, following: str) -> bool:
    return (
        not attempt.obstacle(answers) and not attempt.asked(following, attempt.scope | answers).unanswerable
    )


def _only_said(steps: Sequence[Step]) -> set[str]:
    """The names that these steps only pass on to a reader, such as a letter."""
    said, used, left = set[str](), set[str](), list(steps)
    while left:
        step = left.pop()
        for key, written in step.formulas():
            (said if key in ("say", "task") else used).update(names_in(written))
        left += [inner for _key, body in step.bodies() for inner in body]
    return said - used


def _prompt(attempt: Attempt, do: str, label: Wording, answers: Scope) -> tuple[Prompt, bool]:
    """An action's form, and whether it is a dead end that would be refused however it was filled in."""
    action, campaign = attempt.action, attempt.world.campaign
    for value in answers.values():
        label = labelled(label, pick_of(value, attempt.force).label)
    left = {name: question for name, question in action.asks.items() if name not in answers}
    named = attempt.named | {once_key(value) for name, value in answers.items() if action.asks[name].once}
    conditions = [*(need.that for need in action.needs), *action.cost.values(), action.limit or "none"]
    judged = {name for written in conditions for name in names_in(written)} & left.keys()
    priced = {name for written in action.cost.values() for name in names_in(written)}

    def judge(name: str, value: Value) -> tuple[bool, Wording | None]:
        given = answers | {name: value}
        if name not in priced:
            hint = proceeds(attempt, given, name)
        else:
            hint = _price(attempt, given) or surcharge(attempt, answers, name, value)
        return name not in judged or not attempt.obstacle(given), hint

    fields = Fields(
        attempt.world, attempt.force, attempt.scope | answers, named, messages=_only_said(action.do)
    )
    fields.judge, fields.surcharge = judge, partial(surcharge, attempt, answers)
    asks = fields.asks(left)
    fixed: dict[str, Any] = {"force": attempt.force.name} if attempt.force else {}
    fixed |= {"action": attempt.name} | (
        {"with": {name: token(value) for name, value in answers.items()}} if answers else {}
    )
    price = _price(attempt, answers)
    prompt = Prompt(
        do,
        with_aside(label, price) if price else label,
        fixed,
        # With questions left, even if none can be shown, the check leaves the answers to the order itself.
        [Record("with", attempt.label, asks)] if left else [],
        help=action.help,
        verb=attempt.label,
        awaited=do == "choose",
        loose=fields.loose or bool(judged),
        occasion=f"{campaign.round} {campaign.phase_index} {attempt.taken}",
    )
    return prompt, fields.dead_end
