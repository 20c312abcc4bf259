"""What a form shows is what it reads back, and a refusal loses none of it."""

import json
from collections import Counter
from contextlib import suppress
from importlib import import_module
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory

from tests.club import client_of, order, stored_game
from tests.play import ODD_NAMES
from tests.web.markup import Page
from vexil import catalogue
from vexil.club.games.drafts import Draft
from vexil.club.models import StoredGame
from vexil.conformance import RandomPlayers
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel import Refusal
from vexil.kernel.deciding.kernel_orders import KERNEL_ORDERS
from vexil.kernel.inputs import prompts as asks
from vexil.kernel.inputs.parsing import parse
from vexil.web.forms.form import Form, token
from vexil.web.responses import page, page_environment

pytestmark = pytest.mark.django_db
each_ruleset = pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)
SPACE = catalogue.ruleset("space-combat")


def drawn(form):
    """What a browser would post."""
    bare = '{% import "fields.html" as f %}<form>{{ f.fields(form, form.asks) }}</form>'
    return (
        Page(page(RequestFactory().get("/"), page_environment().from_string(bare), {"form": form}).text)
        .form()
        .data
    )


def read(fields, data, ruleset=SPACE):
    form = Form(fields, ruleset)
    form.read(RequestFactory().post("/", data))
    return form


def as_a_form_holds(ask, value):
    """A form shows the default of a field that was left out, and its ticked boxes have no order."""
    match ask:
        case asks.Record() if isinstance(value, dict):
            held = {each.name: as_a_form_holds(each, value.get(each.name, each.default)) for each in ask.asks}
            # Unticked boxes and empty lists are left out, unless they have a default.
            optional = [
                each
                for each in ask.asks
                if isinstance(each, asks.Flag | asks.Subset | asks.Rows) and not each.required
            ]
            blank = {
                each.name for each in optional if each.default is None and held[each.name] in (False, [])
            }
            held = value | {name: each for name, each in held.items() if each is not None}
            blank |= {each.name for each in ask.asks if held.get(each.name) == {} and not each.required}
            return {name: each for name, each in held.items() if name not in blank}
        case asks.Record() if value is None:
            return as_a_form_holds(ask, {}) or None
        case asks.Choice() if value is not None and value not in [pick.value for pick in ask.picks]:
            # A playtest may answer a loose prompt with what no form could send.
            return ask.picks[0].value
        case asks.Rows() if value:
            return [as_a_form_holds(ask.row, row) for row in value]
        case asks.Series() if value:
            given = ask.required or any(each is not None for each in value)
            return list(map(as_a_form_holds, ask.asks, value)) if given else None
        case asks.Subset() if value:
            return [pick.value for pick in ask.picks if pick.value in value]
        case asks.Raw() | asks.Number() if isinstance(value, int):
            return str(value)
        case asks.Raw() if isinstance(value, dict):
            return json.loads(json.dumps(value), parse_int=str)
    return value


def meaning(game, prompt, answers):
    kind = (game.ruleset.orders_by_name | KERNEL_ORDERS)[prompt.do]
    fields = prompt.complete(answers)
    if prompt.do == "set_options":
        kind, fields = game.ruleset.options, game.position.kernel_state.options | fields["options"]
    try:
        return parse(kind, fields, "form").model_dump(mode="json", exclude_none=True)
    except Refusal as refusal:
        return refusal.place


@each_ruleset
def test_a_filled_prompt_is_read_back_as_the_same_order(ruleset):
    tried = Counter()
    for seed in range(2):
        players = RandomPlayers(ruleset, seed)
        game = players.game
        for _step in range(80):
            if players.finished():
                break
            for seat, prompt in [(who, each) for who in players.seats() for each in game.prompts(who)]:
                tried[seed, prompt.do] += 1
                if prompt.asks and tried[seed, prompt.do] in (1, 2, 10):
                    whole = asks.Record("", "", prompt.asks)
                    answers = as_a_form_holds(whole, players.answer(prompt, seat, game.time))
                    if prompt.do == "set_options":
                        answers = {"options": game.position.kernel_state.options}
                    usual = {ask.name: ask.default for ask in prompt.asks}
                    answers = {
                        name: value
                        for name, value in answers.items()
                        if name in usual and (value != [None] or usual[name])
                    }
                    back = read(
                        prompt.asks, drawn(Form(prompt.asks, ruleset, values=answers)), ruleset
                    ).values
                    assert meaning(game, prompt, back) == meaning(game, prompt, answers), prompt.do
            with suppress(Refusal):
                game.give(players.next_move().command)
    assert {do for _seed, do in tried} - set(KERNEL_ORDERS)


def openings(ruleset):
    file = GameFile.read(catalogue.folder(ruleset) / "demo.yaml")
    yield file.setup, file.contents.options or {}
    for seed in range(2):
        game = import_module(f"{ruleset.package}.playtest").game(Random(seed))
        yield game["setup"], game.get("options") or {}


def opening(ruleset, setup, options):
    setup = parse(ruleset.setup, setup, "setup").model_dump(mode="json", exclude={"opened_at"})
    if "campaign" in setup:
        # A club's questions are shown with their starts, which the form then sends.
        values = setup["rules"].get("values", {}).get("campaign", {})
        starts = {
            name: str(rule["start"]) for name, rule in values.items() if rule.get("ask") and "start" in rule
        }
        setup["campaign"] = starts | setup["campaign"]
    return {
        "setup": setup,
        "options": parse(ruleset.options, options, "options").model_dump(mode="json"),
    }


def unordered(value):
    """Lists of names are ticked boxes."""
    if isinstance(value, dict):
        return {name: unordered(each) for name, each in value.items() if name != "borders" or each}
    if isinstance(value, list):
        return sorted(value) if all(isinstance(each, str) for each in value) else list(map(unordered, value))
    return value


@each_ruleset
def test_a_setup_and_its_options_come_through_the_form_unchanged(ruleset):
    client, address = client_of("marshal"), f"/new/{ruleset.id}"
    for setup, options in openings(ruleset):
        expected = opening(ruleset, setup, options)
        file = json.dumps({"ruleset": ruleset.id, "title": "A test", **expected}).encode()
        shown = client.post(address, {"edit": "file", "file": SimpleUploadedFile("game.yaml", file)})
        saved = client.post(address, Page(shown.text).form(id="setup").data)
        again = f"{saved.url}/setup"
        assert client.post(again, Page(client.get(again).text).form(id="setup").data).status_code == 303
        draft = Draft.of(StoredGame.objects.get(pk=saved.url.rpartition("/")[2]))
        assert unordered(opening(ruleset, draft.setup, draft.options)) == unordered(expected)


def test_a_drawn_map_that_lists_no_borders_still_takes_them_from_its_shapes():
    lands = [
        {"name": name, "owner": name, "shape": [[x, 0], [x + 10, 0], [x + 10, 10], [x, 10]]}
        for name, x in (("West", 0), ("East", 10))
    ]
    setup = {
        "factions": [{"name": "West", "player": "ana"}, {"name": "East", "player": "bob"}],
        "territories": lands,
        "armies": [],
    }
    file = json.dumps({"ruleset": "epic-campaign", "title": "A test", "setup": setup}).encode()
    client, address = client_of("marshal"), "/new/epic-campaign"
    shown = client.post(address, {"edit": "file", "file": SimpleUploadedFile("game.yaml", file)})
    assert client.post(address, Page(shown.text).form(id="setup").data).status_code == 303


@pytest.mark.parametrize(
    ("typed", "whole", "meant"),
    [
        ("2,000", True, "2000"),
        ("2.000", True, "2000"),
        ("1\u202f500", True, "1500"),
        ("−1.250.000", True, "-1250000"),
        ("2,5", True, "2.5"),
        ("0,125", True, "0.125"),
        ("1,125", False, "1.125"),
    ],
)
def test_a_number_is_read_as_its_writer_meant(typed, whole, meant):
    assert read([asks.Number("n", "", whole=whole)], {"f.n": typed}).values == {"n": meant}


@pytest.mark.parametrize(
    ("ask", "typed"),
    [
        (asks.Choice("a", "", [asks.Pick("Ana", "Ana"), asks.Pick(None, "A draw")]), token(None)),
        (asks.Raw("a", ""), '"[b]x"'),
        (asks.Raw("a", ""), "name: My city\r\n# To do\r\nsectors: []"),
        *[
            (asks.Choice("a", "", [asks.Pick(name, name) for name in ODD_NAMES]), name)
            for name in ODD_NAMES[3:8]
        ],
        (asks.Text("a", "", long=True), "</textarea>\r\n&amp;"),
    ],
)
def test_a_form_that_is_drawn_again_shows_what_was_typed(ask, typed):
    assert drawn(read([ask], {"f.a": typed})) == {"f.a": [typed]}


@pytest.mark.parametrize("value", ["null", None])
def test_an_army_called_null_is_not_a_draw(value):
    ask = asks.Choice("a", "", [asks.Pick("null", "null"), asks.Pick(None, "A draw")])
    assert read([ask], {"f.a": token(value)}).values == {"a": value}


def test_a_line_break_counts_once_as_it_does_in_the_box():
    assert read([asks.Text("a", "", long=True)], {"f.a": "one\r\ntwo"}).values == {"a": "one\ntwo"}


def test_unticking_a_box_is_an_answer_even_if_it_is_the_only_one():
    record = asks.Record("r", "", [asks.Flag("on", "", required=False, default=True)], required=False)
    assert read([record], {}).values == {"r": {"on": False}}
    assert read([record], {"f.r.on": "true"}).values == {"r": {"on": True}}


def test_too_long_a_list_is_refused_and_not_cut_short():
    form = read(
        [asks.Rows("r", "", asks.Text("", ""))], {"f.r": 2001} | {f"f.r.{n}": "x" for n in range(2001)}
    )
    assert (str(form.refusal), len(form.values["r"])) == ("The list may hold at most 2000.", 2001)


def test_rows_that_were_never_on_the_page_are_not_drawn():
    claimed = {"f.setup.ships": 90} | {f"f.setup.ships.{n}.weapons": 2000 for n in range(90)}
    assert client_of("ana").post("/new/space-combat", claimed | {"edit": "refresh"}).status_code == 400


def test_what_was_written_for_an_order_that_has_closed_is_given_back():
    row, client = stored_game(), client_of("marshal")
    order(row, "ana", "fire", ship="Lance", light="Fang")
    form = Page(client.get(f"/games/{row.pk}").text).form(data_do="rewind").data
    order(row, "referee", "resolve")
    reason = "Bob had sent his order by mail, and I forgot to enter it."
    answer = client.post(f"/games/{row.pk}", form | {"prompt": "gone", "f.reason": reason, "say": "Sorry."})
    assert answer.status_code == 409
    assert f"<blockquote>{reason}</blockquote><blockquote>Sorry.</blockquote>" in answer.text


def test_a_form_sent_with_every_default_taken_off_is_drawn_again_without_them():
    picks = [asks.Pick("Fang", "Fang")]
    fields = [asks.Choice("light", "Light", picks, "Hold", required=False, default="Fang")]
    assert drawn(Form(fields, SPACE)) != drawn(read(fields, {"f.light": ""}))
