"""Adding, renaming and removing the things that the rules name. People type labels, and names follow them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from vexil.kernel import Refusal, Term, Wording, _, fought_as, name_key

from ..setup.book import BUILT_IN, EVERYWHERE
from ..setup.checking.formulas import Where
from ..setup.checking.rules import ALSO_TAKEN
from ..setup.fields import as_title
from ..setup.game_terms import OWNER_OF
from .document import Spot, identifier, rekey, unused
from .form import Form, as_name
from .removing import remover
from .uses import Finder, Use, uses_of
from .widgets import Blank, Group, Widget, group

_USUALLY_IN_HAND = ("force", "unit", "place", "battle", "opponent", "new", *EVERYWHERE)


def _has_label(path: Where) -> bool:
    return path[0] in ("values", "actions", "tables", "battles")


def _is_identifier(path: Where) -> bool:
    """Whether the entry here is named by an identifier, rather than by the very words that were typed."""
    return _has_label(path) or (path[0] == "catalogues" and len(path) != 3)


def title_of(spot: Spot) -> str:
    label = (spot / "label").get() if _has_label(spot.path) else None
    return label or (
        as_title(spot.key) if _is_identifier(spot.path) or spot.path[0] == "routines" else spot.key
    )


def _taken(form: Form, entries: Spot) -> list[str]:
    """The names that a new entry here must not have."""
    taken = list(entries.get({}))
    match entries.path:
        case ("values", str(owner)):
            asks = (form.rules / "battles" / "asks").get({}) if owner == "unit" else ()
            taken += [*BUILT_IN[owner], *ALSO_TAKEN.get(owner, ()), *asks]
        case ("catalogues", str(), str()):
            taken += ["name", *(column for row in entries.parent.get().values() for column in row)]
        case ("catalogues",):
            taken += _in_hand(form, ())
        case ("battles", "asks"):
            taken += [
                *BUILT_IN["battle"],
                *BUILT_IN["unit"],
                *form.book.values["unit"],
                *_in_hand(form, entries.path),
            ]
        case (*action, "asks"):
            taken += _in_hand(form, tuple(action))
    return taken


def _in_hand(form: Form, within: Where, givers: Iterable[Where] = ()) -> list[str]:
    """All the names that formulas see in this part of the rules, or wherever these give one."""
    wanted, names = set(givers), {*_USUALLY_IN_HAND, *(form.rules / "catalogues").get({})}
    for path, slot in form.slots.at.items():
        if path[: len(within)] == within or any(each.givers & wanted for each in slot.scope.values()):
            names.update(slot.scope)
    return list(names)


def _key_for(path: Where, label: str, taken: list[str]) -> str:
    if _is_identifier(path):
        return identifier(label, taken, keep_capitals=not _has_label(path))
    if unused(label, taken) != label:
        raise Refusal("K4", _("The name “{name}” is taken. Choose another.", name=label))
    return label


def _games_terms(form: Form, entries: Spot) -> list[Term]:
    """The terms by which the game that fights the battles knows the entries here."""
    game = fought_as((form.rules / "battles" / "played_as").get(""))
    if game is None or entries.path == ("battles", "asks"):
        return list(game.gives) if game else []
    return [term for term in game.takes if entries.path == ("values", OWNER_OF[term.of])]


def _is_read_by_game(form: Form, path: Where) -> bool:
    """Whether the battles' game looks for this catalogue or column by name.

    Neither has a label, so it cannot be shown under another name as a value can.
    """
    game = fought_as((form.rules / "battles" / "played_as").get(""))
    match path:
        case ("catalogues", str(name)) if game:
            return name in game.catalogues
        case ("catalogues", str(name), _, str(column)) if game:
            return column in game.catalogues.get(name, ())
    return False


def new_entry(form: Form, entries: Spot, label: str, entry: Any) -> Spot:
    path, taken, terms = (*entries.path, ""), _taken(form, entries), _games_terms(form, entries)
    meant = (each.name for each in terms if name_key(form.say(each.label)) == name_key(label))
    key = next((name for name in meant if name not in taken), None) or _key_for(path, label, taken)
    return entries.add(key, {"label": label, **entry} if _has_label(path) else entry)


def note_renamed(form: Form, part: object, owner: object, old: str, new: str) -> None:
    """Records a renaming, so that a running campaign does not lose what it holds under the old name."""
    form.document["renamed"].append([part, owner, old, new])


def rename(form: Form, spot: Spot, label: str) -> None:
    if not (label := as_name(label)):
        raise Refusal("K4", _("It needs a name. To be rid of it, remove it."))
    old, path = spot.key, spot.path
    is_answer = path[0] == "actions" and len(path) == 4
    taken = _taken(form, spot.parent) + (_in_hand(form, path, [path]) if is_answer else [])
    new = _key_for(path, label, [each for each in taken if each != old])
    if _has_label(path):
        (spot / "label").set(label)
    if new == old or any(term.name == old for term in _games_terms(form, spot.parent)):
        return
    if _is_read_by_game(form, path):
        text = _("The game that fights the battles looks for “{name}”, so it must keep that name.", name=old)
        raise Refusal("K20", text)
    if is_answer:
        _rename_local(form, path, old, new)
        return
    for use in uses_of(form, spot):
        use.rename(new)
    if path[0] == "catalogues" and len(path) == 4:
        for row in spot.parent.parent.get().values():
            rekey(row, old, new)
        return
    rekey(spot.parent.get(), old, new)
    if path[0] == "battles":
        note_renamed(form, "asks", "", old, new)
    else:
        note_renamed(form, path[0], path[1] if len(path) == 3 else "", old, new)


def _rename_local(form: Form, giver: Where, old: str, new: str) -> None:
    """Renames what a question or a step defines, with its uses.

    A routine may get the name from several questions and steps, which must then all change together.
    """
    givers, shared = {giver}, {slot.scope[old].givers for slot in form.slots.at.values() if old in slot.scope}
    while more := {each for together in shared if together & givers for each in together} - givers:
        givers |= more
    new = unused(new, [each for each in _in_hand(form, giver, givers) if each != old], "_")
    for use in list(Finder(form).of_local(givers, old)):
        use.rename(new)
    for path in givers:
        if (spot := Spot(form.rules.root, path)).path[-2] == "asks":
            rekey(spot.parent.get(), old, new)
        else:
            spot.set(new)


def name_blank(form: Form, spot: Spot, label: Wording) -> Blank:
    """A blank for the name of an entry. A catalogue's column is given as its cell in any row."""

    def write(typed: str) -> None:
        rename(form, spot, typed)

    path = (*spot.path, "label") if _has_label(spot.path) else None
    return Blank(
        id=f"{spot.id}:name",
        path=path,
        label=label,
        shown=title_of(spot),
        write=write,
        reshapes=True,
        look="name",
    )


def local_name_blank(form: Form, spot: Spot, label: Wording) -> Blank:
    """A blank for the name that a step gives to a result, or to each item."""

    def write(typed: str) -> None:
        if not typed and spot.key == "as":
            spot.clear()
        elif typed:
            _rename_local(form, spot.path, spot.get(""), identifier(typed, keep_capitals=True))

    return form.blank(spot, label, as_title(spot.get("")), write, reshapes=True)


def rename_word(uses: Iterable[Use], old: str, new: str) -> None:
    if name_key(old) != name_key(new):
        for use in list(uses):
            use.rename(new)


def menu(spot: Spot, title: Wording, *buttons: Widget | None) -> Group:
    return group("menu", *buttons, id=f"{spot.id}:menu", title=_("More for “{name}”", name=title))


def card(form: Form, spot: Spot, *children: Widget | None, help: Wording = "") -> Group:
    """An entry that folds away under its name. One that is alone starts open."""
    title = title_of(spot)
    head = group(
        "row", name_blank(form, spot, _("Name")), menu(spot, title, *form.moves(spot), remover(form, spot))
    )
    return group("card", head, *children, spot=spot, title=title, help=help, open=len(spot.parent.get()) == 1)
