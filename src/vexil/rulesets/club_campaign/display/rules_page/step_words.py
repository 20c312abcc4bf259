"""Reads steps back as a list of instructions, indented as they are nested."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from vexil.kernel import Line, Phrase, _

from ...formulas import tree
from ...formulas.parser import text_source, tree_of
from ...formulas.types import FORCE, PLACE, UNIT
from ...setup.book import key_in
from ...setup.clash_options import Clash, Retreat
from ...setup.literals import THINGS
from ...setup.steps import Step
from ...wording import label_of
from .formula_words import FormulaWords, InHand, Words, joined, one_of, quoted

PAIRINGS = {
    "swiss": _("pair everybody with somebody close in the standings, avoiding rematches"),
    "round-robin": _("pair everybody with somebody that they have not met"),
    "random": _("pair everybody at random, avoiding rematches"),
}
SWAPS = {
    "meet": _("when enemies try to swap places, the weaker stays and defends; a die decides between equals"),
    "stop": _("when enemies try to swap places, both stay where they were"),
    "pass": _("enemies that swap places pass each other by"),
}
TIES = {
    "battle": _("the sides that are left fight a battle"),
    "stand-off": _("if several sides are left, those that moved in are beaten"),
    "dice": _("if several sides are left, a die picks the winner"),
}
WAYS = {
    "back": _("back where it came from"),
    "own": _("next door, on its own side's ground"),
    "unowned": _("next door, on ground that nobody owns"),
    "any": _("anywhere next door"),
}


def item(text: Words, depth: int = 1) -> Line:
    return Line(joined(text), indent=depth)


class StepWords:
    def __init__(self, words: FormulaWords) -> None:
        self.words = words
        # By section and name, the names known where a table, routine or action is first used.
        self.hands: dict[tuple[str, str], InHand] = {}
        # The same keys, in a list that may grow while it is read.
        self.used: list[tuple[str, str]] = []

    def title(self, section: str, name: str) -> str:
        """The title of a table, routine or action."""
        entries = getattr(self.words.book.rules, section)
        return label_of(name, entries.get(key_in(entries, name)))

    def use(self, section: str, name: str, hand: InHand) -> Phrase:
        if (key := (section, key_in(getattr(self.words.book.rules, section), name))) not in self.hands:
            self.hands[key] = hand
            self.used.append(key)
        return quoted(self.title(section, name))

    def lines(self, steps: Sequence[Step], hand: InHand, depth: int = 1) -> Iterator[Line]:
        for step in steps:
            if step.note:
                # The organiser's words read better than any that are made up, so they lead.
                yield item(step.note, depth)
                yield from (replace(line, tone="quiet") for line in self._step(step, hand, depth + 1))
            else:
                yield from self._step(step, hand, depth)
            if step.let is not None:
                named = None if step.let in THINGS else quoted(label_of(step.let))
                hand = hand.with_name(step.let, self.words.type_of(tree_of(step.under("be")), hand), named)
            elif step.create is not None:
                hand = hand.with_name("new", UNIT)

    def _step(self, step: Step, hand: InHand, depth: int) -> Iterator[Line]:
        test = None if step.if_ is None else self.words.test(step.if_, hand)
        if step.verb == "then":
            yield from self._under(_("if {test}", test=test), step.then or [], hand, depth)
            if step.else_:
                yield from self._under(_("otherwise"), step.else_, hand, depth)
            return
        if step.verb in ("each", "repeat"):
            lead, inner = self._loop(step, hand)
            first, *rest = self._under(lead, step.do or [], inner, depth)
        elif step.clash is not None:
            first, *rest = self._clash(step.clash, step.do or [], hand, depth)
        elif step.retreat is not None:
            first, *rest = self._retreat(step.retreat, step.else_, hand, depth)
        else:
            first, rest = item(self._instruction(step, hand), depth), []
        yield first if test is None else item(_("if {test}, {step}", test=test, step=first.text), depth)
        yield from rest

    def _under(self, lead: Words, steps: Sequence[Step], hand: InHand, depth: int) -> list[Line]:
        """A lead with its steps indented below it, or on the same line if there is only one."""
        inner = list(self.lines(steps, hand, depth + 1)) or [item(_("nothing happens"))]
        if len(inner) == 1:
            return [item(_("{lead}: {step}", lead=lead, step=inner[0].text), depth)]
        return [item(_("{lead}:", lead=lead), depth), *inner]

    def _loop(self, step: Step, hand: InHand) -> tuple[Words, InHand]:
        if step.repeat is not None:
            return _("as many times as {count}", count=self.words.value(step.repeat, hand)), hand
        node = tree_of(step.under("each"))
        found = self.words.type_of(node, hand).item
        name = step.as_ or (found.base if found.base in THINGS else "it")
        if name in THINGS:
            one, inner = self.words.word(name), replace(hand.with_name(name, found), subject=name)
        else:
            one = quoted(label_of(name)) if step.as_ else _("item")
            inner = hand.with_name(name, found, one if step.as_ else None)
        match node:
            case tree.ListOf((tree.Call("pick") as picked,)):
                return _("for {thing}", thing=self.words.read(picked, hand)), inner
        if node == tree.Name(f"{name}s"):
            return _("for each {thing}", thing=one), inner
        if isinstance(node, tree.Where) and node.items == tree.Name(f"{name}s"):
            return _("for each {thing}", thing=self.words.filtered(one, node, hand)), inner
        return _("for each {thing} among {things}", thing=one, things=self.words.read(node, hand)), inner

    def _instruction(self, step: Step, hand: InHand) -> Words:
        def value(key: str) -> Words:
            return self.words.value(step.under(key), hand)

        match step.verb:
            case "add":
                return _("add {amount} to {value}", amount=value("add"), value=value("to"))
            case "take":
                return _("take {amount} from {value}", amount=value("take"), value=value("from"))
            case "set":
                return self._set(step, hand)
            case "let":
                name = quoted(label_of(step.under("let")))
                return _("{name} stands for {value}", name=name, value=value("be"))
            case "run":
                return _("follow {routine}", routine=self.use("routines", step.under("run"), hand))
            case "table":
                table = self.use("tables", step.under("table"), hand)
                if step.at is None:
                    return _("roll on the table {table}", table=table)
                return _("look up {value} in the table {table}", value=value("at"), table=table)
            case "create":
                return self._create(step, hand)
            case "remove":
                return _("remove {thing} from the campaign", thing=value("remove"))
            case "restore":
                return _("bring {thing} back into the campaign", thing=value("restore"))
            case "offer":
                inner = hand.with_name("force", FORCE)
                actions = one_of([self.use("actions", name, inner) for name in step.offer or ()])
                who = self.words.value(step.to or "force", hand)
                if step.by:
                    return _("the referee chooses for {force}: {actions}", force=who, actions=actions)
                return _("{force} must take this action: {actions}", force=who, actions=actions)
            case "battle":
                battle = _("open a battle between {forces}", forces=value("battle"))
                return battle if step.at is None else _("{step}, in {place}", step=battle, place=value("at"))
            case "pair":
                return PAIRINGS[step.under("pair")]
            case "say":
                return _("announce {text}", text=quoted(self.words.text(step.under("say"), hand)))
            case "task":
                return _("ask the referee: {text}", text=quoted(self.words.text(step.under("task"), hand)))
        return _("the campaign ends at once") if step.end else _("nothing happens")

    def _set(self, step: Step, hand: InHand) -> Words:
        target, new = tree_of(step.under("set")), tree_of(step.under("to"))
        value, to = self.words.read(target, hand), self.words.read(new, hand)
        match target, new:
            case _, tree.Constant(bool(flag)):
                return _("tick {flag}", flag=value) if flag else _("untick {flag}", flag=value)
            case _, tree.Constant(None):
                return _("clear {value}", value=value)
            case tree.Dot(thing, "owner"), _:
                return _("give {place} to {force}", place=self.words.read(thing, hand), force=to)
            case tree.Dot(thing, "place"), _:
                return _("move {unit} to {place}", unit=self.words.read(thing, hand), place=to)
        return _("{value} becomes {new}", value=value, new=to)

    def _create(self, step: Step, hand: InHand) -> Words:
        text = _(
            "{force} gains one {unit}: {kind}",
            force=self.words.value(step.for_ or "force", hand),
            unit=self.words.word("unit"),
            kind=self.words.value(text_source(step.under("create")), hand),
        )
        return (
            text
            if step.at is None
            else _("{step}, in {place}", step=text, place=self.words.value(step.at, hand))
        )

    def _clash(self, clash: Clash, beaten: Sequence[Step], hand: InHand, depth: int) -> Iterator[Line]:
        words, unit = self.words, replace(hand.with_name("unit", UNIT), subject="unit")
        yield item(_("settle the clashes among {units}:", units=words.value(clash.units, hand)), depth)
        rules: list[Words] = [SWAPS[clash.swaps]] if clash.origin != "none" else []
        rules += [
            _(
                "where enemies meet, each adds {strength} to its side",
                strength=words.value(clash.strength, unit),
            )
        ]
        if clash.support != "none":
            rules += [_("so does each one that stays where it is and supports its side there")]
            if clash.cut:
                rules += [
                    _("an attack on a supporter cuts its support, unless it comes from the place supported")
                ]
        if clash.defence != "0":
            defence = words.value(clash.defence, hand.with_name("place", PLACE))
            rules += [_("the owner's side adds {defence}", defence=defence)]
        if clash.lead != "0":
            lead = words.value(clash.lead, hand.with_name("place", PLACE))
            rules += [_("a side that trails the strongest by {lead} or more is beaten at once", lead=lead)]
        yield from (item(rule, depth + 1) for rule in [*rules, TIES[clash.ties]])
        yield from self._under(_("for each one that is beaten"), beaten, unit, depth + 1)

    def _retreat(
        self, retreat: Retreat, trapped: Sequence[Step] | None, hand: InHand, depth: int
    ) -> Iterator[Line]:
        units = self.words.value(retreat.units, hand)
        yield item(_("{units} retreat, each by the first way that is open:", units=units), depth)
        yield from (item(WAYS[way], depth + 1) for way in retreat.ways)
        yield item(_("a retreat never goes where an enemy stands, or where the winner came from"), depth)
        unit = replace(hand.with_name("unit", UNIT), subject="unit")
        steps = [Step(remove="unit")] if trapped is None else trapped
        yield from self._under(_("with nowhere to go"), steps, unit, depth)
