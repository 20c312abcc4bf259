"""Common rules on land and money. Each has a function that finds it in the rules, and one that adds it."""

from __future__ import annotations

from vexil.kernel import _

from ..document import Spot
from ..pasting.price_lists import is_price_word
from .draft import Data, Draft, changes, mentions, steps_within

_ACCOUNTS = _("Accounts")


def _paying_for(draft: Draft, verb: str, thing: str) -> list[Data]:
    """The steps of phases that add or take money by a force's places, or by its units."""
    money = draft.find_money()
    return [
        step
        for step in draft.phase_steps()
        if changes(step, verb, money) and (draft.reads(step[verb], f"{thing}s") or mentions(step, thing))
    ]


def find_income(draft: Draft) -> list[Data]:
    return _paying_for(draft, "add", "place")


def add_income(draft: Draft) -> Spot:
    draft.have_places()
    income = draft.value("place", "income revenue revenu revenus rendita entrate", _("Income"), start="10")
    step = {"each": "forces", "do": [{"add": f"sum(force.places.{income})", "to": f"force.{draft.money()}"}]}
    steps = draft.phase_before_play(_ACCOUNTS)
    # Ahead of any upkeep, which it may have to pay.
    return steps.append(step).move(-len(steps.get()))


def find_upkeep(draft: Draft) -> list[Data]:
    return _paying_for(draft, "take", "unit")


def add_upkeep(draft: Draft) -> Spot:
    money = draft.money()
    upkeep = draft.value(
        "unit", "upkeep wage entretien solde mantenimento", _("Upkeep"), start="5", least="0"
    )
    step = {"each": "forces", "do": [{"take": f"sum(force.units.{upkeep})", "from": f"force.{money}"}]}
    lists = (phase / key for phase in (draft.rules / "phases").entries() for key in ("first", "last"))
    paydays = (
        steps
        for steps in lists
        if any(changes(each, "add", money) for each, _tests in steps_within(steps.get([])))
    )
    return (next(paydays, None) or draft.phase_before_play(_ACCOUNTS)).append(step)


def find_conquest(draft: Draft) -> list[Data]:
    steps = [*(step for step, _tests in draft.steps_after()), *draft.phase_steps()]
    return [step for step in steps if changes(step, "set", "owner")]


def remove_conquest(draft: Draft, steps: list[Data]) -> None:
    draft.drop(steps)
    if not mentions(draft.rules.get(), "battle.place"):
        (draft.rules / "battles" / "stake").clear()


def add_conquest(draft: Draft) -> Spot:
    draft.have_places()
    (draft.rules / "battles" / "stake").made("places where it.owner = none or it.owner = opponent")
    return draft.after_battle({"if": draft.won(), "set": "battle.place.owner", "to": "force"})


def find_loot(draft: Draft) -> list[Data]:
    money = draft.find_money()
    return [step for step, _tests in draft.steps_after() if changes(step, "add", money)]


def add_loot(draft: Draft) -> Spot:
    purse = f"force.{draft.money()}"
    won, otherwise = [{"add": "d6 * 10", "to": purse}], [{"add": "10", "to": purse}]
    return draft.after_battle({"if": draft.won(), "then": won, "else": otherwise})


def find_shop(draft: Draft) -> list[Data]:
    return [
        action
        for action in draft.actions()
        for name, question in action.get("asks", {}).items()
        if question.get("of") not in (None, "kinds")
        and action.get("cost")
        and any(step.get("add") == f"{name}.name" for step, _tests in steps_within(action.get("do", ())))
    ]


def add_shop(draft: Draft) -> Spot:
    """Adds an action that sells from a price list which no action uses yet, or else from a new one."""
    money, catalogues = draft.money(), draft.rules / "catalogues"
    sold = {question.get("of") for action in draft.actions() for question in action.get("asks", {}).values()}
    unsold = (
        (each, column)
        for each in catalogues.entries()
        for cells in each.get().values()
        for column in cells
        if each.key not in sold and is_price_word(column)
    )
    wares, price = next(unsold, (None, draft.name(_("Cost"))))
    if wares is None:
        stock = [(_("Blade"), "10"), (_("Pistol"), "15"), (_("Body armour"), "35")]
        wares = catalogues.add(
            draft.name(_("Wares")), {draft.say(name): {price: cost} for name, cost in stock}
        )
    gear = draft.value(
        "force", "gear equipment equipement materiel equipaggiamento dotazione", _("Gear"), type="list"
    )
    item = draft.name(_("Item"))
    action = {
        "asks": {item: {"label": draft.say(_("Item")), "type": "row", "of": wares.key}},
        "cost": {money: f"{item}.{price}"},
        "do": [{"add": f"{item}.name", "to": f"force.{gear}"}],
    }
    draft.action(_("Buy equipment"), action)
    return wares


def find_recruiting(draft: Draft) -> list[Data]:
    return [
        action
        for action in draft.actions()
        if any("create" in step for step, _tests in steps_within(action.get("do", ())))
    ]


def add_recruiting(draft: Draft) -> Spot:
    cost = draft.value("unit", "cost price cout prix costo prezzo", _("Cost"), start="50", least="0")
    if not (kinds := draft.rules / "kinds" / "unit").get():
        # Once kinds are listed, those that the rules already name must be among them.
        named = [each["kind"] for each in (draft.rules / "opening" / "units").get([]) if each.get("kind")]
        usual = {draft.say(_("Infantry")): {cost: "20"}, draft.say(_("Cavalry")): {cost: "35"}}
        kinds.set({kind: {} for kind in named} or usual)
    recruit, called = draft.name(_("Troops")), draft.name(_("New name"))
    step = {"create": f"{{{recruit}.name}}", "name": f"{{{called}}}"}
    action = {
        "asks": {
            recruit: {"label": draft.say(_("Troops")), "type": "row", "of": "kinds"},
            called: {"label": draft.say(_("Name")), "type": "text", "optional": True},
        },
        "cost": {draft.money(): f"{recruit}.{cost}"},
        "do": [step | ({"at": "first(force.places)"} if draft.on_a_map else {})],
    }
    return draft.action(_("Recruit troops"), action)
