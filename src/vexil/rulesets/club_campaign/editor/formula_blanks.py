"""The blanks that hold a formula, or a text with formulas in it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from vexil.kernel import Wording, _, spelling, suggest

from ..formulas import tree
from ..formulas.parser import source_of, text_source
from ..setup.literals import THINGS
from .document import HOLE, Spot
from .form import Form
from .offers import hand_of
from .slots import About, Slot
from .typed_formulas import Reading, parsed
from .widgets import Blank

_BRACED = re.compile(r"(?<!\{)\{([^{}]+)\}")


def formula(
    form: Form, spot: Spot, label: Wording, *, required: bool = False, placeholder: Wording = ""
) -> Blank:
    """Left empty, one that is not `required` is taken out of the rules."""

    def write(source: str) -> None:
        spot.put(source or (HOLE if required else ""))

    source, slot = source_of(spot.get("")), form.slots.at[spot.path]
    return formula_part(form, slot, spot.id, label, source, write, path=spot.path, placeholder=placeholder)


def target(form: Form, spot: Spot, label: Wording, amount: Spot) -> Blank:
    """The value that a step changes. Words typed as its amount may make sense only once it is known."""
    blank = formula(form, spot, label, required=True)
    write = blank.write

    def write_and_read_again(typed: str) -> None:
        write(typed)
        changed = Form(form.document, form.address, form.say, {})
        _read_again(changed, changed.slots.at[amount.path])

    blank.write = write_and_read_again
    return blank


def read_mistakes_again(form: Form, *, only_sentences: bool) -> bool:
    """Words may have been typed before what they name was added, or given its type. Tells if any now fit."""
    slots = (form.slots.at.get(tuple(mistake.place)) for mistake in form.examined.mistakes)
    written = [slot for slot in slots if slot and not slot.is_text and slot.spot.get() is not None]
    again = [slot for slot in written if not (only_sentences and parsed(source_of(slot.spot.get())))]
    return sum(_read_again(form, slot) for slot in again) > 0


def _read_again(form: Form, slot: Slot) -> bool:
    reading, source = Reading(form, slot), source_of(slot.spot.get())
    if reading.fits(source) or not reading.fits(again := reading.read(source)):
        return False
    slot.spot.set(again)
    return True


def formula_part(
    form: Form, slot: Slot, id: str, label: Wording, source: str, write: Callable[[str], object], **more: Any
) -> Blank:
    """A blank for `source`, which may be only a part of the formula in its slot."""
    reading = Reading(form, slot)
    shown, mistake = reading.show(source), reading.mistake(source) if source else None
    blank = Blank(
        id=id,
        control="formula",
        label=label,
        shown=shown,
        write=lambda typed: write(reading.read(" ".join(typed.splitlines()))),
        given=bool(source),
        wanting=source == HOLE,
        offers=form.completions.of_offers(reading.offers),
        scope=form.completions.of_scope(slot.scope),
        **more,
    )
    if mistake:
        _mark(form, slot, blank, mistake)
    node = parsed(source)
    if node and (remark := never_given(form, slot.about, node)):
        blank.warnings.append(remark)
    # Numbers and dice read well enough as they are.
    plain = not node or not any(isinstance(each, tree.Name | tree.Call) for each in tree.walk(node))
    if shown in (source, f"({source})") and not mistake and not plain:
        said = reading.words_for(source, form.words)
        blank.reading = "" if said == shown else said
    return blank


def never_given(form: Form, compared: About | None, node: tree.Node) -> Wording | None:
    """A misspelt “Minne” would make a rule about mines do nothing."""
    word = tree.plain_text(node)
    if not word or not compared or not (given := form.given.get(compared)) or given.is_open:
        return None
    if spelling(word, known := list(form.offers.words_of(compared))):
        return None
    # Unless its words come from a list, the referee may well give it others.
    if not given.names_of and not get_close_matches(word[:80], known, cutoff=0.85):
        return None
    return suggest(_("No rule ever gives it “{word}”.", word=word[:80]), word, known)


def wording(
    form: Form, spot: Spot, label: Wording, *, required: bool = False, placeholder: Wording = ""
) -> Blank:
    """Words, in which a brace opens a formula. A label may stand for one, as in `{Fame}`."""
    slot, text = form.slots.at[spot.path], spot.get("")
    reading, inner = Reading(form, slot), Reading(form, replace(slot, is_text=False, about=None))

    def read(typed: str) -> str:
        if reading.fits(text_source(typed)):
            return typed
        return _BRACED.sub(lambda found: "{" + inner.read(found[1]) + "}", typed)

    def write(typed: str) -> None:
        spot.put(
            read(_braced_if_a_label(form, slot, typed) if typed != text else typed), None if required else ""
        )

    shown = _BRACED.sub(lambda found: "{" + inner.show(found[1]) + "}", text)
    meant = parsed(text_source(text))
    if meant is None or parsed(text_source(read(shown))) != meant:
        shown = text
    blank = form.blank(spot, label, shown, write, control="wording", placeholder=placeholder)
    blank.offers = form.completions.of_offers(inner.offers)
    blank.scope = form.completions.of_scope(slot.scope)
    if mistake := reading.mistake(text_source(text)):
        _mark(form, slot, blank, mistake)
    elif "{" in text and shown == text:
        blank.reading = form.say(form.words.text(text, hand_of(slot.scope)))
    return blank


def _braced_if_a_label(form: Form, slot: Slot, typed: str) -> str:
    """A unit that is “called Name” takes the answer to the question “Name”, and not that very word."""
    labels = {local.label: name for name, local in slot.scope.items() if local.label and not local.type.many}
    if spelling(typed, form.offers.words_of(slot.about)) or not (label := spelling(typed, labels)):
        return typed
    name = labels[label]
    return f"{{{name}.name}}" if slot.scope[name].type.base in (*THINGS, "row") else f"{{{name}}}"


def _mark(form: Form, slot: Slot, blank: Blank, mistake: Wording) -> None:
    """In what nothing uses yet, a name may come from a use that is still to be written."""
    (blank.warnings if slot.spot.path[:2] in form.slots.unused else blank.mistakes).append(mistake)
