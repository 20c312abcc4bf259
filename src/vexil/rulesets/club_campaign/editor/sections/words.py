"""Our words: the campaign's name, the organiser's own text, and what the club calls things."""

from __future__ import annotations

from vexil.kernel import _

from ..form import Form
from ..widgets import Widget, field, group, part

_THINGS = {
    "force": (_("What each player leads"), _("Such as a gang, an army or a realm. In a league, a player.")),
    "unit": (_("What it is made of"), _("Such as fighters, regiments or ships. A league needs none.")),
    "place": (_("What is fought over"), _("Such as territories or planets, with or without a map.")),
    "round": (_("How time is counted"), _("Such as weeks, turns or seasons.")),
}


def section(form: Form) -> list[Widget]:
    rules = form.rules
    name = field(form.text(rules / "name", _("Name of the campaign"), look="name"))
    text = form.text(rules / "text", _("Your own words for the players"), control="long")
    about = _("They open the rules page. Vexil writes the rest of it from what you enter.")
    things = []
    for key, (title, examples) in _THINGS.items():
        one = form.text(rules / "words" / key, _("{label}: one", label=title), placeholder=form.word(key))
        several = rules / "words" / f"{key}s"
        many = form.text(several, _("{label}: several", label=title), placeholder=form.word(several.key))
        both = form.sentence(_("one {one} several {several}", one=one, several=many))
        things.append(field(both, title, examples))
    return [
        part(_("Our campaign"), name, field(text, help=about)),
        part(_("What we call things"), group("fields", *things), help=_("Every page will use your words.")),
    ]
