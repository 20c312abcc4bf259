"""The questions of an action or of a battle's report, and the conditions that must then hold."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from vexil.kernel import Wording, _

from ..setup.fields import as_title
from .conditions import condition, listing
from .document import HOLE, Spot
from .form import Form
from .formula_blanks import formula, wording
from .naming import menu, name_blank, new_entry, rename_word, title_of
from .removing import remover
from .uses import Finder
from .widgets import Blank, Widget, field, group, more

_THING_KEYS = ("from", "many", "once")
# The keys that go with only some types. One that takes several may also have `least` and `most`.
_KEYS = {
    "number": ("least", "most", "decimals", "choices", "from", "many"),
    "flag": (),
    "text": ("choices", "from", "many", "once"),
    "list": ("choices", "from", "least", "most"),
    "force": _THING_KEYS,
    "unit": ("kind", *_THING_KEYS),
    "place": ("kind", *_THING_KEYS),
    "row": ("of", "kind", *_THING_KEYS),
}
_ALWAYS = ("label", "help", "when", "optional", "required", "shared", "per")


def types_offered(form: Form) -> dict[str, Wording]:
    plain: dict[str, Wording] = {
        "number": _("a number"),
        "flag": _("a yes or no"),
        "text": _("a text"),
        "list": _("a list of texts"),
    }
    return plain | {key: _("one {thing}", thing=form.word(key)) for key in ("force", "unit", "place")}


def choices_blank(form: Form, rule: Spot, owner: str) -> Widget:
    """A blank for a value's choices. If one line is reworded, the rules that name it follow."""
    blank = form.lines(rule / "choices", _("Only these, one to a line"))
    before, write = (rule / "choices").get([]), blank.write

    def reword(typed: str) -> None:
        # A single choice would be none, so one line is read as a list.
        write(typed if "\n" in typed else re.sub(r"[,;]", "\n", typed))
        after = (rule / "choices").get([])
        gone, come = (
            [each for each in one if each not in other] for one, other in ((before, after), (after, before))
        )
        if len(gone) == len(come) == 1:
            finder = Finder(form)
            cells = [use.spot for use in finder.cells(owner, rule.key)]
            uses = [
                *finder.of_word((owner, rule.key), gone[0]),
                *finder.names([rule / "start", *cells], gone[0]),
            ]
            rename_word(uses, gone[0], come[0])

    blank.write = reword
    return field(blank)


def questions(form: Form, asks: Spot, title: Wording, example: Wording) -> Widget:
    adder = form.adder(asks, _("Add a question"), example, lambda label: new_entry(form, asks, label, {}))
    return group("list", *(_question(form, each) for each in asks.entries()), adder, spot=asks, title=title)


def _retype(form: Form, question: Spot, chosen: str) -> None:
    kept = (*_ALWAYS, *(("many",) if "many" in _KEYS[chosen] else ()))
    question.set({key: each for key, each in question.get().items() if key in kept})
    (question / "type").put(chosen, "number")
    if chosen == "row":
        (question / "of").set(next(iter((form.rules / "catalogues").get({})), "kinds"))


def _question(form: Form, question: Spot) -> Widget:
    rule = question.get()
    keys = {*_KEYS[rule.get("type", "number")], *(("least", "most") if rule.get("many") else ()), *rule}
    types = types_offered(form) | {"row": _("a row of a price list")}
    kind = form.choice(
        question / "type", _("What it asks for"), types, "number", write=partial(_retype, form, question)
    )
    lists: dict[str, Wording] = {name: as_title(name) for name in (form.rules / "catalogues").get({})}
    lists["kinds"] = _("kinds of {unit}", unit=form.word("unit"))
    said = form.sentence(
        _("{name} is {type}", name=name_blank(form, question, _("Name")), type=kind),
        form.choice(question / "of", _("Price list"), lists) if "of" in keys else None,
        form.tick(question / "many", _("or several")) if "many" in keys else None,
    )
    tools = menu(question, title_of(question), *form.moves(question), remover(form, question))
    details = more(question, group("fields", *(fields := list(_details(form, question, keys)))))
    if given := [each for each in fields if any(isinstance(one, Blank) and one.given for one in each.walk())]:
        said_there = (each.label if isinstance(each, Blank) else getattr(each, "title", "") for each in given)
        details.look, details.title = "fold", " · ".join(map(form.say, said_there))
    return group("entry", group("row", said, tools), details, spot=question)


def _details(form: Form, question: Spot, keys: set[str]) -> Iterator[Widget]:
    """A question's further fields, with what most clubs want first."""
    rule, in_report = question.get(), question.path[0] == "battles"
    if "choices" in keys:
        yield choices_blank(form, question, ("unit" if "per" in rule else "battle") if in_report else "")
    ticks = {
        "required": (in_report, _("It must be answered")),
        "shared": (in_report, _("One answer counts for all sides")),
        "optional": (not in_report, _("It may be left out")),
        "once": (not in_report and "once" in keys, _("The same one cannot be chosen twice in a phase")),
    }
    yield from (
        form.tick(question / key, label) for key, (fits, label) in ticks.items() if fits or key in rule
    )
    if "from" in keys:
        title = _("Chosen among")
        yield field(listing(form, question / "from", title, placeholder=_("the usual ones")), title)
    if "kind" in keys and ((kinds := _kinds(form, question)) or "kind" in rule):
        yield field(form.ticks(question / "kind", _("Only of these kinds"), kinds))
    for key, label in (("least", _("At least")), ("most", _("At most"))):
        if key in keys:
            yield field(formula(form, question / key, label))
    if "decimals" in keys:
        yield field(form.number(question / "decimals", _("Decimals"), 0))
    yield field(condition(form, question / "when"), _("Asked only if"))
    if in_report or "per" in rule:
        title = _("Asked separately for each of")
        yield field(listing(form, question / "per", title), title)
    yield field(form.text(question / "help", _("Help for the players"), control="long"))


def _kinds(form: Form, question: Spot) -> dict[str, Wording]:
    kind, of = (question / "type").get(), (question / "of").get("")
    if kind == "row" and of != "kinds":
        cells = [row.get("kind") for row in (form.rules / "catalogues" / of).get({}).values()]
        return {each: each for each in cells if each and isinstance(each, str)}
    return {name: name for name in (form.rules / "kinds" / ("unit" if kind == "row" else kind)).get({})}


def needs(form: Form, spot: Spot, title: Wording) -> Widget:
    """Conditions, each with what a player is told if it fails."""
    entries = []
    for need in spot.entries():
        test = form.sentence(_("only if {test}", test=condition(form, need / "that", required=True)))
        refusal = wording(
            form, need / "else", _("What the player is told"), placeholder=_("why it is refused")
        )
        remove = form.remove_sign(need)
        otherwise = form.sentence(_("otherwise say {text}", text=refusal))
        about = _("The rule in your own words, if you like")
        note = form.text(need / "note", about, placeholder=about, look="note")
        entries.append(group("entry", group("row", test, remove), otherwise, note, spot=need))
    add = form.button(spot, "add", _("Add a condition"), lambda: spot.append({"that": HOLE}), style="add")
    return group("list", *entries, add, spot=spot, title=title)
