"""Drives the rules editor as its page does, with no server."""

from pathlib import Path

from tests.club_campaign.campaigns import rules
from vexil import catalogue
from vexil.formats.language import Reader
from vexil.formats.reading.documents import read_document
from vexil.formats.writing.render import PlainText
from vexil.rulesets.club_campaign.editor.page import Editor
from vexil.rulesets.club_campaign.editor.places import SECTION_TITLES, section_of
from vexil.rulesets.club_campaign.setup.templates import template, template_ids

RULESET = catalogue.ruleset("club-campaign")
TESTS = Path(__file__).parents[1]


def all_rules():
    """Every template, and the rules of every case, by name."""
    found = {id: template(id).as_file() for id in template_ids()}
    for folder in (TESTS / "cases/club-campaign", TESTS.parents[1] / "shared/cases/club-campaign"):
        for path in sorted(folder.glob("*.yaml")):
            inline = read_document(path.read_bytes()).data["setup"]["rules"]
            if isinstance(inline, dict) and inline not in found.values():
                found[f"{folder.parts[-3]}-{path.stem}"] = inline
    return found


class Editing:
    def __init__(self, file="", language="en"):
        """`file` is a rules file's data, or YAML for the sections that differ from the usual rules."""
        self.say = PlainText(Reader(language, ruleset=RULESET)).inline
        self.document = Editor(
            {"rules": rules(file) if isinstance(file, str) else file}, {}, self.say
        ).document

    @property
    def rules(self):
        return self.document["rules"]

    def open(self, section, **address):
        return Editor(self.document, {"section": section, **address}, self.say)

    def widgets(self):
        return [each for section in SECTION_TITLES for each in self.open(section).page.walk()]

    def _opened_at(self, id):
        return self.open(section_of((id.split(":")[0].split(".")[1],)))

    def widget(self, id):
        return next(each for each in self._opened_at(f"r.{id}").page.walk() if each.id == f"r.{id}")

    def type(self, id, text):
        self._opened_at(f"r.{id}").take({f"r.{id}": [text]})

    def press(self, id, typed="", how="do"):
        """Gives the editor that is then drawn."""
        assert self.widget(id)
        editor = self._opened_at(f"r.{id}")
        editor.take({how: [f"r.{id}"], f"r.{id}": [typed]})
        return editor

    def offers(self, id):
        editor = self._opened_at(f"r.{id}")
        blank = next(each for each in editor.page.walk() if each.id == f"r.{id}")
        known = editor.form.completions.as_json()
        return [known["entries"][at][0] for at in known["lists"][int(blank.offers)]]

    def mistakes(self):
        return {each.path: self.say(each.message) for each in self.open("words").findings if each.is_mistake}
