"""Turns what is typed in a blank into a formula, and a formula into what its blank shows."""

from __future__ import annotations

import re
from functools import cached_property

from vexil.kernel import Wording, _, name_key, suggest

from ..formulas import tree
from ..formulas.inference import Inference, mismatch
from ..formulas.limits import LONGEST_FORMULA
from ..formulas.parser import is_name, quoted, tree_of
from ..formulas.types import NOTHING, NUMBER, TEXT
from ..setup.literals import THINGS
from .document import HOLE
from .form import Form
from .offers import Offer, suits
from .slots import Slot, types_in
from .spreadsheet_habits import as_formula

_AS_TYPED = str.maketrans({"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "“": '"', "”": '"'})
_LOOKS_LIKE_A_FORMULA = re.compile(r'[^\W\d]\.\w|\w\(|["\[]')
_NUMBERS = re.compile(r"-?[\d.]+(?:[,; ]+-?[\d.]+)*")
_POOL = re.compile(r"sum\(dice\(([\w.]+), (\d+)\)\)")
_TEXT = r'"[^"]*"'


def parsed(source: str) -> tree.Node | None:
    try:
        return tree_of(source)
    except tree.FormulaMistake:
        return None


class Reading:
    """Of one blank. Whatever `show` gives, `read` takes back as the same formula."""

    def __init__(self, form: Form, slot: Slot) -> None:
        self._form, self._slot = form, slot
        self.offers = form.offers.for_slot(slot)

    @cached_property
    def _by_words(self) -> dict[str, Offer]:
        offers = [*self._form.offers.in_scope(self._slot.scope), *reversed(self.offers)]
        return {name_key(each.words): each for each in offers}

    def mistake(self, source: str) -> Wording | None:
        slot = self._slot
        try:
            node = tree_of(source)
            found = Inference(self._form.book, rolls=slot.rolls).type_of(node, types_in(slot.scope))
            if found != NOTHING and not suits(found, slot.wanted):
                raise mismatch(node, slot.wanted[0], found)
        except tree.FormulaMistake as mistake:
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
        if slot.changed_by and source != HOLE and not isinstance(node, tree.Dot):
            return _("Choose the value that changes.")
        return None

    def read(self, typed: str) -> str:
        if offer := self._by_words.get(name_key(typed)):
            return offer.source
        source = typed.removeprefix("=").strip()
        if not source or not self.mistake(source):
            return source
        wanted = self._slot.wanted
        if wanted == (NUMBER.listed,) and _NUMBERS.fullmatch(source):
            return f"[{', '.join(re.findall(r'[-.0-9]+', source))}]"
        source = re.sub(r"(?<=[\d)]) ?x ?(?=[\d(])", " * ", source.translate(_AS_TYPED))
        spelt = as_formula(self._with_names(source[: LONGEST_FORMULA + 1]))
        if not self.mistake(spelt):
            return spelt
        if _LOOKS_LIKE_A_FORMULA.search(source):
            return spelt if len(source) <= LONGEST_FORMULA else source
        if (TEXT in wanted and self._slot.about) or wanted == (TEXT,):
            return quoted(typed)
        if TEXT.listed in wanted[:1]:
            words = (each.strip() for each in typed.split(","))
            return f"[{', '.join(quoted(self._plain_word(each)) for each in words if each)}]"
        # With the labels that are right read, the mistake is found at the one that is not.
        return spelt if isinstance(parsed(spelt), tree.Binary) else source

    def _plain_word(self, said: str) -> str:
        words = self._form.offers.words_of(self._slot.about).items()
        return next((word for word, each in words if name_key(each) == name_key(said)), said)

    @cached_property
    def _names(self) -> dict[str, str]:
        """A formula may use labels, as in “Fame * 2”, and the club's words, as in “gang.fame”."""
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
        tries += self._with_labels(source)
        return next((each for each in (*tries, source) if parsed(self.read(each)) == node), f"({source})")

    def _with_labels(self, source: str) -> list[str]:
        """A spreadsheet's sums, such as “Fame × 2”, “Income D6” or an IF. The rest stays as typed."""
        words = {each.source: each.words for each in self._form.offers.in_scope(self._slot.scope)}
        whole = sorted(
            (each for each in words if each.count("(") > 1 and each in source), key=len, reverse=True
        )
        nested = "".join(f"{re.escape(each)}|" for each in whole)
        terms = re.split(rf"({_TEXT}|{nested}\w+\([\w.]+\)|[\w.]+)", _POOL.sub(r"\1 D\2", source))
        named = {each for each in terms[1::2] if not re.fullmatch(rf"[\d.dD]+|{_TEXT}", each)}
        signs = set("+-*/() =!<>," if "if" in named else "+-*/() ")
        words["if"] = self._form.say(_("IF"))
        if not named or not words.keys() >= named or not signs >= set("".join(terms[::2])):
            return []
        terms[::2] = [each.replace("*", "×").replace(",", ";") for each in terms[::2]]
        return ["".join(words.get(each, each) if each in named else each for each in terms)]
