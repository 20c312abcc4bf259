"""Turns what is typed in a blank into a formula, and a formula into what its blank shows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from vexil.kernel import Wording, _, name_key, suggest

from ..display.rules_page.formula_words import FormulaWords, InHand, Words, joined
from ..formulas import tree
from ..formulas.inference import Inference, mismatch
from ..formulas.limits import LONGEST_FORMULA
from ..formulas.parser import is_name, quoted, tree_of
from ..formulas.types import FLAG, NOTHING, NUMBER, TEXT
from ..setup.literals import THINGS
from .document import HOLE
from .form import Form
from .offers import Offer, hand_of, suits
from .sentences.sentence import Sentence
from .sentences.sources import source as written
from .slots import Slot, type_in, types_in
from .spreadsheet_habits import as_formula

_AS_TYPED = str.maketrans({"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "“": '"', "”": '"'})
_LOOKS_LIKE_A_FORMULA = re.compile(r'[^\W\d]\.\w|\w\(|["\[]')
_SEVERAL_WORDS = re.compile(r"[^\W\d]+ [^\W\d]+ [^\W\d]")
_NUMBERS = re.compile(r"-?[\d.]+(?:[,; ]+-?[\d.]+)*")
_TEXT = r'"[^"]*"'


def parsed(source: str) -> tree.Node | None:
    try:
        return tree_of(source)
    except tree.FormulaMistake:
        return None


class _BracketedWords(FormulaWords):
    """For a formula whose usual words could mean another, such as “the lower of 1 and 2 + 3”."""

    def _operand(self, node: tree.Node, hand: InHand, binding: int = 0) -> Words:
        words = self.read(node, hand)
        return joined("(", words, ")") if isinstance(node, tree.Binary | tree.Where | tree.Call) else words


class Reading:
    """Converts between one blank's text and its formula.

    Whatever `show` gives, `read` takes back the same.
    """

    def __init__(self, form: Form, slot: Slot) -> None:
        self._form, self._slot = form, slot
        self.offers = form.offers.for_slot(slot)

    @cached_property
    def _by_words(self) -> dict[str, Offer]:
        offers = [*self._form.offers.in_scope(self._slot.scope), *reversed(self.offers)]
        return {name_key(each.words): each for each in offers}

    def _check(self, source: str) -> None:
        slot, node = self._slot, tree_of(source)
        found = Inference(self._form.book, rolls=slot.rolls).type_of(node, types_in(slot.scope))
        if found != NOTHING and not suits(found, slot.wanted):
            raise mismatch(node, slot.wanted[0], found)

    def _names_no_value(self, source: str) -> bool:
        return bool(self._slot.changed_by) and source != HOLE and not isinstance(parsed(source), tree.Dot)

    def fits(self, source: str) -> bool:
        """Far quicker than wording its mistake."""
        try:
            self._check(source)
        except tree.FormulaMistake:
            return False
        return not self._names_no_value(source)

    def mistake(self, source: str) -> Wording | None:
        slot = self._slot
        try:
            self._check(source)
        except tree.FormulaMistake as mistake:
            if not slot.is_text and (worded := self._mistake_in_words(source, mistake)):
                return worded
            if re.fullmatch(r"[^\W\d][\w '’]*", source) and not slot.is_text:
                unknown = _("There is no “{name}” here. Choose from the list.", name=source[:80])
                return suggest(unknown, source, [each.words for each in self.offers])
            part = source[mistake.start : mistake.end].strip()
            if is_name(part) and part not in {**slot.scope, **self._form.book.everywhere} and parsed(source):
                unknown = _("There is no “{name}” here.", name=part[:80])
                return suggest(unknown, part, [*slot.scope, *self._form.book.everywhere, *self._names])
            if part and part != source:
                return _("At “{part}”: {cause}", part=part[:80], cause=mistake.message)
            return mistake.message
        return _("Choose the value that changes.") if self._names_no_value(source) else None

    def _mistake_in_words(self, source: str, mistake: tree.FormulaMistake) -> Wording | None:
        """For a formula of sound parts that do not go together, and for a sentence that makes none."""
        if parsed(source):
            part = source[mistake.start : mistake.end]
            if type_in(self._form.book, part, self._slot.scope) == NOTHING:
                return None
            if part == source:
                return mistake.message
            return _("At “{part}”: {cause}", part=self.show(part)[:80], cause=mistake.message)
        if len(source) > LONGEST_FORMULA or not _SEVERAL_WORDS.search(source):
            return None
        if (word := self._sentence(source).unknown_word) is None:
            text = _("These words make no formula together. Try brackets, or choose from the list.")
            return suggest(text, source, [each.words for each in self.offers])
        stem = name_key(word).removesuffix("s")
        unknown = _("There is no “{name}” here. Choose from the list.", name=word[:80])
        having = [each.words for each in self.offers if len(stem) > 3 and stem in name_key(each.words)]
        return suggest(unknown, having[0] if having else source, [each.words for each in self.offers])

    def read(self, typed: str) -> str:
        wanted, offer = self._slot.wanted, self._by_words.get(name_key(typed))
        if offer and suits(offer.type, wanted):
            return offer.source
        source = typed.removeprefix("=").strip()
        if not offer and (not source or self.fits(source)):
            return source
        meant = self._meanings(source)
        if fitting := next((each for each in meant if self.fits(each)), offer and offer.source):
            return fitting
        if wanted == (NUMBER.listed,) and _NUMBERS.fullmatch(source):
            return f"[{', '.join(re.findall(r'[-.0-9]+', source))}]"
        as_typed, source = source, re.sub(r"(?<=[\d)]) ?x ?(?=[\d(])", " * ", source.translate(_AS_TYPED))
        spelt = as_formula(self._with_names(source[: LONGEST_FORMULA + 1]))
        if self.fits(spelt):
            return spelt
        if _LOOKS_LIKE_A_FORMULA.search(source):
            return spelt if len(source) <= LONGEST_FORMULA and parsed(spelt) else as_typed
        if (TEXT in wanted and self._slot.about) or wanted == (TEXT,):
            return quoted(typed)
        if TEXT.listed in wanted[:1]:
            words = (each.strip() for each in typed.split(","))
            return f"[{', '.join(quoted(self._plain_word(each)) for each in words if each)}]"
        # With the labels that are right read, the mistake is found at the one that is not.
        return next(iter(meant), spelt if isinstance(parsed(spelt), tree.Binary) else as_typed)

    def _sentence(self, typed: str) -> Sentence:
        return Sentence(typed[: LONGEST_FORMULA + 1], self._form.grammar, self._form.book, self._slot.scope)

    def _meanings(self, typed: str) -> list[str]:
        """The formulas that a sentence may stand for. One thing also stands for a list of one."""
        found = self._sentence(typed).meanings() if len(typed) <= LONGEST_FORMULA else {}
        # Plain words are kept just as they were typed.
        nodes = [each for each in found.values() if tree.plain_text(each) is None]
        if self._slot.wanted and all(each.many for each in self._slot.wanted):
            nodes += [tree.ListOf((each,)) for type, each in found.items() if type.base in THINGS]
        return [written(each) for each in nodes]

    def _plain_word(self, said: str) -> str:
        words = self._form.offers.words_of(self._slot.about).items()
        return next((word for word, each in words if name_key(each) == name_key(said)), said)

    @cached_property
    def _names(self) -> dict[str, str]:
        """The formula for each label or club's word that may be typed, as in “Fame * 2” or “gang.fame”."""
        names = {self._form.word(key): key for thing in THINGS for key in (thing, f"{thing}s")}
        scope, words = self._slot.scope, self._form.words
        for owner in ("campaign", *(name for name in scope if scope[name].type.base in THINGS)):
            base = scope[owner].type.base if owner in scope else owner
            for name in self._form.book.values[base]:
                names[words.label(base, name)] = f"{owner}.{name}"
        names |= {each.words: each.source for each in self._by_words.values()}
        return {
            said: name
            for said, name in names.items()
            if (said.lower() not in scope or said.lower() == name) and not said.isdigit()
        }

    def _with_names(self, source: str) -> str:
        names = {said.lower(): name for said, name in self._names.items()}
        longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        pattern = re.compile(rf"{_TEXT}|(?<![\w.])(?:{longest_first})(?![\w(])", re.IGNORECASE)
        return pattern.sub(lambda found: names.get(found[0].lower(), found[0]), source)

    def show(self, source: str) -> str:
        if source in (HOLE, ""):
            return ""
        if (node := parsed(source)) is None:
            return source
        tries = [each.words for each in self.offers if each.source == source]
        items = node.items if isinstance(node, tree.ListOf) else [node]
        if all(words := [tree.plain_text(each) or "" for each in items]) and words:
            said = self._form.offers.words_of(self._slot.about)
            tries.append(", ".join(said.get(each, each) for each in words))
        tries += [
            each.words for each in self._form.offers.in_scope(self._slot.scope) if each.source == source
        ]
        tried = chain(tries, self._in_words(source, node), [source])
        return next((each for each in tried if parsed(self.read(each)) == node), f"({source})")

    def words_for(self, source: str, words: FormulaWords) -> str:
        is_test = type_in(self._form.book, source, self._slot.scope) == FLAG
        is_test = is_test and isinstance(parsed(source), tree.Binary | tree.Unary)
        return self._form.say((words.test if is_test else words.value)(source, hand_of(self._slot.scope)))

    def _in_words(self, source: str, node: tree.Node) -> Iterator[str]:
        """First with no quotation marks around what the rules have a name for."""
        if not any(isinstance(each, tree.Name | tree.Call | tree.Dice) for each in tree.walk(node)):
            return
        for words in (self._form.words, _BracketedWords(self._form.book)):
            said = self.words_for(source, words)
            yield self._sentence(said).with_fewer_quotations()
            yield said
