"""Nothing that Vexil says is left in English."""

import re
from dataclasses import fields, is_dataclass
from functools import cache
from html.parser import HTMLParser
from string import Formatter

import pytest

from scripts import messages
from tests.club import client_of, member
from vexil import catalogue
from vexil.club.games.projections import update_projections
from vexil.club.games.storage import DatabaseLog, load
from vexil.club.models import Member, StoredGame
from vexil.conformance import RandomPlayers
from vexil.formats.language import Reader, _catalogue, _folders, _owners
from vexil.formats.writing.render import PlainText
from vexil.formats.writing.rulebook import rulebook
from vexil.kernel import REFEREE, Phrase, Refusal
from vexil.kernel.seeing.story import story
from vexil.web.responses import page_environment

each_ruleset = pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)
marked = cache(messages.marked)


def slots(text):
    return {slot for _literal, slot, _spec, _conversion in Formatter().parse(text) if slot is not None}


def fault(message, translation, plural_forms):
    if isinstance(message, str):
        wanted, forms = slots(message), [translation]
    else:
        wanted, forms = slots(message[1]), translation
    if not translation or not all(form.strip() for form in forms):
        return "no translation"
    if not isinstance(message, str):
        if len(forms) != plural_forms:
            return f"{plural_forms} forms are wanted"
        # A singular may spell out its count.
        forms = [forms[0] + "{n}" * ("n" in wanted), *forms[1:]]
    return "other slots" if any(slots(form) != wanted for form in forms) else None


@pytest.mark.parametrize("language", messages.TRANSLATED)
@pytest.mark.parametrize("package", messages.packages(), ids=lambda package: package.name)
def test_every_marked_message_is_translated_with_its_slots_and_forms(package, language):
    po = messages.read(package, language)
    known = {each.id: each.string for each in po if not each.fuzzy}
    faults = {each: fault(each, known.get(each, ""), po.num_plurals) for each in marked(package)}
    assert len(faults) > 100
    assert {message: why for message, why in faults.items() if why} == {}


@pytest.mark.parametrize(
    ("message", "translation"),
    [
        ("Round {round}", ""),
        ("Round {round}", "Tour {tour}"),
        (("{n} hit", "{n} hits"), ("{n} touche", "{n} touches", "")),
        (("{n} hit", "{n} hits"), ("{n} touche", "{n} touches")),
        (("{n} hit", "{n} hits"), ("{n} touche", "{n} touches", "des touches")),
    ],
)
def test_a_bad_translation_is_found(message, translation):
    assert fault(message, translation, 3)


@pytest.mark.parametrize(
    ("language", "wanted"),
    [("fr", ["0 heure", "1 heure", "2 heures"]), ("it", ["0 ore", "1 ora", "2 ore"])],
)
def test_each_language_has_its_own_plural_rule(language, wanted):
    words = PlainText(Reader(language))
    assert [words.inline(Phrase("{n} hour", {"n": n}, "{n} hours")) for n in range(3)] == wanted


class _Words(HTMLParser):
    """The words that a template would show as they are written."""

    SHOWN = ("title", "alt", "aria-label", "placeholder", "label", "data-confirm")
    # Names, commands and addresses; and the attributes and classes that a block hands to its parent's tag.
    NOT_PROSE = re.compile(
        r"Vexil|BBCode|Markdown|vexil verify LOG|\S*example\.org"
        r"""|[\w-]+="[^"]*"|\b[a-z\d]+(-[a-z]+)+|^current"""
    )

    def __init__(self, source):
        super().__init__()
        self.found = []
        stand_ins = {"variable_begin": "0", "block_begin": " "}
        tokens = page_environment().lex(source)
        self.feed(
            "".join(text if kind == "data" else stand_ins.get(kind, "") for _line, kind, text in tokens)
        )
        self.close()

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in self.SHOWN:
                self._note(value or "")

    def handle_data(self, data):
        if self.cdata_elem not in ("style", "script"):
            self._note(data)

    def _note(self, text):
        self.found += re.findall(r"[^\W\d_]{2,}", self.NOT_PROSE.sub("", text.strip()))


def test_templates_hold_no_unmarked_words():
    jinja = page_environment()
    found = {name: _Words(jinja.loader.get_source(jinja, name)[0]).found for name in jinja.list_templates()}
    assert "base.html" in found
    assert {name: words for name, words in found.items() if words} == {}


def test_an_unmarked_word_is_found():
    source = '<p class="note" title="Hint">{{ _("Marked") }} {% if late %}too late{% endif %}</p>'
    assert _Words(source).found == ["Hint", "too", "late"]


@pytest.fixture
def lacking(monkeypatch):
    """Gathers the messages that are shown and that a catalogue within the reader's reach does not hold."""
    found = set()
    pattern = Reader.pattern

    def watched(reader, phrase):
        for language in messages.TRANSLATED:
            reach = (
                _catalogue(folder, language) for folder in _folders(_owners().get(id(phrase), reader.ruleset))
            )
            if phrase.message and not any(phrase.message in each.messages for each in reach):
                found.add((language, phrase.message))
        return pattern(reader, phrase)

    monkeypatch.setattr(Reader, "pattern", watched)
    return found


def phrases(thing):
    if isinstance(thing, Phrase):
        yield thing
    elif isinstance(thing, list | tuple):
        for each in thing:
            yield from phrases(each)
    elif is_dataclass(thing) and not isinstance(thing, type):
        yield from phrases([getattr(thing, field.name) for field in fields(thing)])


def play(players, moves):
    for _move in range(moves):
        if players.finished():
            return
        move = players.next_move()
        yield move.prompt
        try:
            players.game.give(move.command)
        except Refusal as refusal:
            yield refusal.message
        yield players.game.status()


@each_ruleset
def test_random_games_ask_for_no_message_that_the_catalogues_lack(ruleset, lacking):
    words = PlainText(Reader("fr", ruleset=ruleset))
    words.render(rulebook(ruleset))
    for seed in range(2):
        players = RandomPlayers(ruleset, seed)
        words.inline(list(phrases(list(play(players, 120)))))
        for passage in story(players.game, REFEREE):
            words.render(passage.blocks)
            words.inline(passage.closes)
    assert lacking == set()


def stored(players):
    """All its seats are the marshal's."""
    game = players.game
    row = StoredGame.objects.create(ruleset_id=game.ruleset.id, title="Partie", dice_secret=players.secret)
    log = DatabaseLog(row)
    for entry in game.log.between(1, game.tally.head):
        log.append(entry)
    for seat in (REFEREE, *game.seats):
        row.seats.create(name=seat, member=member("marshal"))
    update_projections(row, load(row))
    row.save()
    return row


def french_owner():
    Member.objects.filter(pk=member("marshal").pk).update(language="fr", is_owner=True)
    return client_of("marshal")


def read(client, paths):
    for path in paths:
        answer = client.get(path)
        assert (path, answer.status_code) == (path, 200)
        assert '<html lang="fr">' in answer.text


@pytest.mark.django_db
@each_ruleset
def test_a_games_pages_ask_for_no_message_that_the_catalogues_lack(ruleset, lacking):
    players = RandomPlayers(ruleset, 0)
    list(play(players, 25))
    game = f"/games/{stored(players).pk}"
    paths = [
        "/",
        f"/new/{ruleset.id}",
        *(f"{game}/{page}" for page in ("rules", "seats", "posts", "notices")),
    ]
    paths += [f"/new/{ruleset.id}?preset={preset}" for preset in ruleset.presets]
    paths += [f"/kept/{ruleset.id}/{kind.kind}" for kind in ruleset.keepsakes]
    paths += [f"{game}/sheets/{sheet.name}" for sheet in ruleset.sheets if sheet.listed]
    paths += [f"{game}?as={seat}" for seat in (REFEREE, *players.game.seats[:2])]
    read(french_owner(), paths)
    assert lacking == set()


@pytest.mark.django_db
def test_the_clubs_pages_ask_for_no_message_that_the_catalogues_lack(lacking):
    pages = [
        "account",
        "members",
        "ledger",
        "notices",
        "services",
        "maps",
        "army-list",
        "verify",
        "transfers",
    ]
    read(french_owner(), [f"/{page}" for page in pages])
    assert lacking == set()


def test_a_message_that_the_catalogues_lack_is_found(lacking):
    PlainText(Reader("fr")).inline(Phrase("Never marked"))
    assert lacking == {("fr", "Never marked"), ("it", "Never marked")}


@pytest.mark.parametrize("package", messages.packages(), ids=lambda package: package.name)
def test_no_message_takes_its_reader_or_a_player_for_a_man(package):
    masculine = re.compile(r"\b(he|him|his|himself)\b", re.IGNORECASE)
    assert [each for each in marked(package) if masculine.search(str(each))] == []
