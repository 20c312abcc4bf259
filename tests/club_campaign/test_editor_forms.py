"""The file and the forms never disagree: all that a file can say has a blank, which keeps what it says."""

import json
from copy import deepcopy
from random import Random

import pytest
from pydantic import BaseModel

from tests.club import client_of, member
from tests.club_campaign.campaigns import data
from tests.club_campaign.editing import RULESET, Editing, all_rules
from tests.depth import DEPTH
from tests.web.markup import Page
from vexil.club.library import kept_rules
from vexil.kernel import Refusal, parse
from vexil.rulesets.club_campaign.editor.form import Form
from vexil.rulesets.club_campaign.editor.places import SECTION_TITLES, section_of
from vexil.rulesets.club_campaign.editor.slots import verb_of
from vexil.rulesets.club_campaign.editor.widgets import Blank, Button
from vexil.rulesets.club_campaign.formulas.parser import tree_of
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules
from vexil.rulesets.club_campaign.setup.steps import VERBS
from vexil.rulesets.club_campaign.setup.templates import template_ids

RULES = all_rules()
# What no template or case has.
RARE = data("""
values: {force: {gold: {}}}
kinds: {unit: {Ship: {}}}
opening: {home: {}, units: [{name: One, kind: Ship}]}
battles: {brings: force.units, reserves: force.units}
phases: [{name: Play, orders: in-turn, actions: [all]}]
actions:
  all:
    do:
      - {restore: force.units, note: Back again.}
      - {retreat: {units: units}, else: [{end: yes}]}
      - {repeat: 2, do: [{battle: forces, at: first(places)}]}
""")


def read(rules):
    return parse(CampaignRules, rules, "K4")


def meaning(editing):
    """The rules with each formula as its tree, so that spaces and brackets do not count."""
    document = deepcopy(editing.document)
    document["rules"] = read(document["rules"]).model_dump(mode="json", exclude_defaults=True)
    for slot in Form(document, {}, editing.say, {}).slots.at.values():
        if not slot.is_text and slot.spot.get() is not None:
            slot.spot.set(tree_of(slot.spot.get()))
    # A blank cell is the same as none.
    for rows in document["rules"].get("catalogues", {}).values():
        rows |= {name: {key: cell for key, cell in row.items() if cell} for name, row in rows.items()}
    return document["rules"]


@pytest.mark.django_db
@pytest.mark.parametrize("name", RULES)
def test_rules_come_back_unchanged_from_their_pages(name):
    zoe, kept = client_of("zoe"), kept_rules.create(member("zoe"), RULESET, RULES[name], str)
    for section in {section_of((key,)) for key in RULES[name]}:
        address = f"/my-rules/{kept.pk}?section={section}"
        page = Page(zoe.get(address).text)
        assert not page.inline
        assert [tag for tag, attributes in page.tags if attributes.get("class") == "fault"] == []
        assert zoe.post(address, page.form(id="rules-editor").data).status_code == 303
    kept.refresh_from_db()
    assert kept.revision == 0
    assert read(kept_rules.document(kept)["rules"]) == read(RULES[name])


@pytest.mark.parametrize(
    ("name", "language"),
    [(name, ("en", "fr", "it")[at % 3]) for at, name in enumerate(RULES if DEPTH > 1 else template_ids())],
)
def test_typing_into_every_blank_what_it_shows_keeps_the_rules(name, language):
    """The page passes over a blank that comes back as it was shown. Here each is made to read it."""
    editing = Editing(RULES[name], language)
    before = meaning(editing)
    blanks = [each for each in editing.widgets() if isinstance(each, Blank) and not each.reshapes]
    for blank in blanks:
        # Choosing a type drops what goes with another.
        if not blank.id.endswith(".type"):
            blank.write(blank.shown)
    assert len(blanks) > 20
    assert meaning(editing) == before


def fields_in(value, path=()):
    """Each field of each record in the rules, set or not, with its place."""
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            yield (type(value).__name__, name), (here := (*path, field.alias or name)), getattr(value, name)
            yield from fields_in(getattr(value, name), here)
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from fields_in(item, (*path, key))


def all_fields(model, seen):
    def models(annotation):
        if isinstance(annotation, type) and issubclass(annotation, BaseModel):
            yield annotation
        for each in getattr(annotation, "__args__", ()):
            yield from models(each)

    model.model_rebuild()
    for name, field in model.model_fields.items():
        if (model.__name__, name) not in seen:
            seen.add((model.__name__, name))
            for inner in models(field.annotation):
                all_fields(inner, seen)
    return seen


def test_every_field_of_the_rules_has_a_form():
    """A new field fails this until it has a blank, in some template or case or else in `RARE`."""
    wanting = all_fields(CampaignRules, set())
    assert len(wanting) > 130
    for file in (RARE, *RULES.values()):
        editing, fields = Editing(file), [each for each in fields_in(read(file)) if each[0] in wanting]
        # Only the sections that may have something new are built.
        sections = {section_of(path) for _field, path, value in fields if value or file is RARE}
        paths = {each.path for section in sections for each in editing.open(section).page.walk() if each.path}
        drawn = {path[:length] for path in paths for length in range(len(path) + 1)}
        wanting -= {field for field, path, _value in fields if path in drawn}
    # This step has no blank: to add it is to say yes.
    assert wanting == {("Step", "end")}


def test_every_kind_of_step_can_be_added():
    editing = Editing()
    for verb in VERBS:
        editing.press(f"start:add-{verb}")
    assert [verb_of(step) for step in editing.rules["start"]] == list(VERBS)


JUNK = [
    "",
    "0",
    "-1,5",
    "d6 +",
    "force.gold",
    "Points",
    "((",
    '"',
    "{",
    "{force}",
    "<b>é",
    "a\nb",
    "_",
    "x" * 130,
]
JUNK += ["yes", "not", "units where", "1 = ", "name", "it.", "and", "win", "\x00"]


@pytest.mark.parametrize(("seed", "name"), [(1, "tournament"), (2, "tests-turf-war")])
def test_no_gesture_breaks_the_editor(seed, name, gestures=25):
    random, editing = Random(seed), Editing(RULES[name])
    for _gesture in range(gestures):
        section = random.choice(list(SECTION_TITLES))
        editor = editing.open(section)
        assert editor.players_page()
        kind = random.choice([Blank, Button])
        widgets = [each for each in editor.page.walk() if isinstance(each, kind)]
        rarer = [each for each in widgets if ":add-" not in each.id]
        if not (widget := random.choice((rarer if random.random() < 0.7 else widgets) or [None])):
            continue
        typed = random.choice([*JUNK, *list(getattr(widget, "choices", ())) * 10])
        before = json.dumps(editing.document)
        try:
            editing.open(section).take(
                {widget.id: [typed]} | ({"agreed": [widget.id]} if kind is Button else {})
            )
        except Refusal:
            editing.document = json.loads(before)
        editing.document = json.loads(json.dumps(editing.document))
    assert editing.rules != Editing(RULES[name]).rules
