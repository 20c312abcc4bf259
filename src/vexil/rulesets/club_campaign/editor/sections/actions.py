"""What a player can do, what the referee can, and the procedures that several rules share."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from vexil.kernel import Wording, _

from ...setup.book import key_in
from ..common_rules.draft import Draft
from ..document import HOLE, Spot, rekey
from ..form import Form
from ..formula_blanks import formula
from ..naming import card, new_entry
from ..questions import needs, questions
from ..step_forms import steps
from ..trying.link import try_link
from ..widgets import Widget, field, group, more, part

_BY = {"player": _("a player"), "referee": _("the referee, at any time")}


def section(form: Form) -> list[Widget]:
    actions, routines = form.rules / "actions", form.rules / "routines"
    new_action = form.adder(
        actions, _("Add an action"), _("Hire a fighter, build a mine…"), partial(_add, form)
    )
    new_routine = form.adder(
        routines, _("Add a procedure"), _("Score a game…"), lambda name: new_entry(form, routines, name, [])
    )
    return [
        part(
            _("Actions"),
            *(_action(form, each) for each in actions.entries()),
            new_action,
            help=_("Anything but fighting a battle. Each becomes a button on the players' page."),
            spot=actions,
        ),
        part(
            _("Procedures"),
            *(card(form, each, steps(form, each), try_link(each)) for each in routines.entries()),
            new_routine,
            help=_("Steps that several rules share. The step “Follow a procedure” runs them."),
            spot=routines,
        ),
    ]


def _add(form: Form, label: str) -> Spot:
    """Adds an action, open in the first phase in which players do anything."""
    action, phases = new_entry(form, form.rules / "actions", label, {}), (form.rules / "phases").entries()
    busy = (each for each in phases if (each / "actions").get() or (each / "battles").get())
    (next(busy, phases[0]) / "actions").append(action.key)
    return action


def _action(form: Form, action: Spot) -> Widget:
    def give_to(who: str) -> None:
        (action / "by").put(who, "player")
        if who == "referee":
            _open_in(form, action, "")

    by_player = (action / "by").get() != "referee"
    limit = formula(form, action / "limit", _("Limit"), placeholder=_("no limit"))
    return card(
        form,
        action,
        _phases(form, action) if by_player else None,
        questions(form, action / "asks", _("What is chosen"), _("Fighter, destination…")),
        group("list", *_costs(form, action / "cost"), title=_("Cost"), spot=action / "cost")
        if by_player or (action / "cost").get()
        else None,
        needs(form, action / "needs", _("Conditions")),
        form.sentence(_("Most times in each {round}: {limit}", round=form.word("round"), limit=limit)),
        steps(form, action / "do", _("What happens")),
        try_link(action),
        more(
            action,
            group(
                "fields",
                field(form.choice(action / "by", _("Who does it"), _BY, "player", write=give_to)),
                field(form.text(action / "help", _("Help for the players"), control="long")),
            ),
        ),
    )


def _lists(form: Form, phase: Spot) -> list[str]:
    return [key_in((form.rules / "actions").get(), name) for name in (phase / "actions").get([])]


def _open_in(form: Form, action: Spot, ticked: str) -> None:
    """Lists the action in the ticked phases and no others. `ticked` has their positions, a line each."""
    for at, phase in enumerate((form.rules / "phases").entries()):
        listed, wanted = _lists(form, phase), str(at) in ticked.split()
        if wanted and action.key not in listed:
            (phase / "actions").append(action.key)
        elif not wanted and action.key in listed:
            (phase / "actions" / listed.index(action.key)).clear()


def _phases(form: Form, action: Spot) -> Widget:
    phases = {str(at): each for at, each in enumerate((form.rules / "phases").entries())}
    shown = "\n".join(at for at, each in phases.items() if action.key in _lists(form, each))
    names = {at: (each / "name").get("") for at, each in phases.items()}
    write = partial(_open_in, form, action)
    ticks = form.blank(
        action / "phases", _("Open in these phases"), shown, write, control="ticks", choices=names
    )
    return field(
        ticks, help="" if shown else _("With none, it is taken only when a step makes a player choose it.")
    )


def _costs(form: Form, costs: Spot) -> Iterator[Widget]:
    purses: dict[str, Wording] = {name: form.words.label("force", name) for name in form.book.kept_numbers}
    paid = [key_in(purses, name) for name in costs.get({})]
    money = Draft(form.rules, form.say).find_money()
    free = sorted((name for name in purses if name not in paid), key=lambda name: name != money)
    for cost, name in zip(costs.entries(), paid, strict=True):
        choices = {each: purses.get(each, each) for each in (name, *free)}
        purse = form.blank(
            cost, _("Paid from"), name, partial(rekey, costs.get(), cost.key), control="choice"
        )
        purse.id, purse.path, purse.choices, purse.reshapes = f"{cost.id}:purse", None, choices, True
        remove = form.remove_sign(cost)
        amount = formula(form, cost, _("How much"), required=True)
        yield form.sentence(_("{amount} from {purse}", amount=amount, purse=purse), remove)
    if free:
        yield form.button(costs, "add", _("Add a cost"), lambda: costs.add(free[0], HOLE), style="add")
    elif not paid:
        yield group("hint", form.say(_("To charge for it, first add a number under “What we count”.")))
