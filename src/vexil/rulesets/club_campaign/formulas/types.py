"""K4: the types that a formula may have."""

from __future__ import annotations

from dataclasses import dataclass

from vexil.kernel import Phrase, _


@dataclass(frozen=True, slots=True)
class Type:
    base: str
    # Whether it is a list of `base`. No list holds a list.
    many: bool = False
    # For a row, the name of its catalogue.
    of: str | None = None

    @property
    def item(self) -> Type:
        return Type(self.base, False, self.of)

    @property
    def listed(self) -> Type:
        return Type(self.base, True, self.of)

    def in_words(self) -> Phrase:
        one, several = _WORDS[self.base]
        return several if self.many else one


NUMBER, FLAG, TEXT = Type("number"), Type("flag"), Type("text")
FORCE, UNIT, PLACE = Type("force"), Type("unit"), Type("place")
BATTLE, CAMPAIGN = Type("battle"), Type("campaign")
# The type of `none`, which fits wherever a value is wanted. Its list is the type of `[]`.
NOTHING = Type("nothing")

_WORDS = {
    "number": (_("a number"), _("a list of numbers")),
    "flag": (_("a yes or no"), _("a list of yes or no")),
    "text": (_("a text"), _("a list of texts")),
    "force": (_("a force"), _("a list of forces")),
    "unit": (_("a unit"), _("a list of units")),
    "place": (_("a place"), _("a list of places")),
    "battle": (_("a battle"), _("a list of battles")),
    "row": (_("a row of a catalogue"), _("a list of rows")),
    "campaign": (_("the campaign"), _("a list")),
    "nothing": (_("nothing"), _("a list")),
}


def common(one: Type, other: Type) -> Type | None:
    """The type that fits both, if there is one."""
    for vague, precise in ((one, other), (other, one)):
        if vague in (precise, NOTHING) or (vague == NOTHING.listed and precise.many):
            return precise
    return None


def fits(found: Type, wanted: Type) -> bool:
    return common(found, wanted) == wanted
