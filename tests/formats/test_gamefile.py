"""Game files as people write and save them, and what they are told about their mistakes."""

import codecs
import json
import re
import unicodedata
from dataclasses import replace
from datetime import UTC, datetime

import pytest
import yaml

from tests.play import ODD_NAMES
from vexil import catalogue
from vexil.formats.reading.documents import MOST_BYTES, FileMistake, read_document
from vexil.formats.reading.gamefile import MOST_ORDERS, GameFile

FILE = """\
ruleset: space-combat
setup:
  location: Gate
  opened_at: 2026-03-01T20:00:00Z
  ships:
    - {name: Épée, player: ana, side: empire, type: escort, class: Cobra, shield: 1, hull: 6, agility: 3,
       cost: 400, weapons: [{category: light, count: 3, force: 2}]}
    - {name: Fang, player: bob, side: chaos, type: escort, class: Thorn, shield: 1, hull: 7, agility: 3,
       cost: 500, weapons: [{category: heavy, count: 1, force: 5}]}
orders:
  - {by: ana, do: fire, ship: Épée, light: Fang, at: 2026-03-01T20:05:00Z}
  - {by: bob, do: fire, ship: Fang, heavy: Épée}
  - {by: referee, do: resolve, dice: [4, 6, 1, 3]}
expect:
  ships.Fang.hull: 5
  ships.Épée.shield: 1
"""
DATA = yaml.load(FILE, yaml.BaseLoader)


def play(content, **keys):
    return GameFile(read_document(content.encode() if isinstance(content, str) else content)).play(
        "x", **keys
    )


def failures(content):
    return [str(failure) for failure in play(content).failures]


def mistake(content):
    with pytest.raises(FileMistake) as caught:
        play(content)
    return str(caught.value)


def with_orders(*orders):
    return FILE.partition("expect:")[0] + "".join(f"  - {order}\n" for order in orders)


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("space-combat", "space-kombat", ["line 1, ruleset:", "Did you mean “space-combat”?"]),
        ("orders:", "order:", ["line 10, order:", "Did you mean “orders”?"]),
        ("setup:", "options: {max_round: 3}\nsetup:", ["line 2, options.max_round:", "“max_rounds”?"]),
        ("  location: Gate\n", "", ["line 2, setup.location:", "missing"]),
        ("20:00:00Z", "8pm", ["line 4, setup.opened_at:", "A time such as"]),
        ("2026-03-01T20:00:00Z", "1970-01-01T00:00:00+01:00", ["line 4", "from 1970 to 2999"]),
        ("hull: 7", "hul: 7", ["line 8, setup.ships[1].hul:", "Did you mean “hull”?"]),
        ("hull: 7", "hull: seven", ["line 8, setup.ships[1].hull:", "whole number", "“seven”"]),
        ("hull: 7", "hull: 0", ["line 8, setup.ships[1].hull:", "1 or more"]),
        ("hull: 7", "hull: ", ["line 8, setup.ships[1].hull:", "needs a value"]),
        ("hull: 7", "hull: " + "9" * 5000, ["line 8, setup.ships[1].hull:"]),
        ("hull: 7", "hull: 7, hull: 8", ["line 8", "given twice"]),
        ("category: heavy", "category: hevy", ["line 9, setup.ships[1].weapons[0].category:", "“heavy”?"]),
        ("name: Fang", "name: Épée", ["line 8, setup.ships[1].name:", "already in the battle"]),
        ("do: resolve", "do: reslove", ["line 13, orders[2].do:", "Did you mean “resolve”?"]),
        ("heavy: Épée", "havy: Épée", ["line 12, orders[1].havy:", "Did you mean “heavy”?"]),
        ("by: bob", "bye: bob", ["line 12, orders[1].by:", "The order has: bye"]),
        ("by: bob", "by: bob, By: ana", ["line 12, orders[1].By:", "given twice"]),
        ("[4, 6, 1, 3]", "4 6 1 3", ["line 13, orders[2].dice:", "A list is wanted"]),
        ("  location", "\tlocation", ["line 3:", "starts with a tab"]),
        ("heavy: Épée}", "heavy: Épée", ["line 13:", "in what starts at line 12"]),
        ("location: Gate", "location: *gate", ["line 3", "No anchor “gate”"]),
        ("location: Gate", "location: Ga\x01te", ["line 3:", "control character"]),
        ("location: Gate", 'location: "Ga\\ete"', ["line 3, setup.location:", "control character"]),
        ("do: resolve", "do: resolve, dise: [1]", ["line 13, orders[2].dise:", "Did you mean “dice”?"]),
        ("do: resolve", "do: pause, raeson: x", ["line 13, orders[2].raeson:", "Did you mean “reason”?"]),
        ("do: resolve", "do: resolve, say: Fire, all!", ["line 13, orders[2]:", "“all!” stands alone"]),
        ("cost: 500", "cost: 1,500", ["line 9, setup.ships[1]:", "“500” stands alone"]),
        ("cost: 500", "cost: 8.000", ["line 9, setup.ships[1].cost:", "Write 8000 or 8"]),
        ("2026-03-01T20:00:00Z", "20260301", ["line 4, setup.opened_at:", "A time such as"]),
        ("hull: 7", "hull:7", ["line 8, setup.ships[1]:", "“hull:7” needs a space"]),
        ("ruleset: ", "ruleset:", ["line 2:", "A space must follow"]),
        ("- {by: bob", "-{by: bob", ["line 12:", "A space must follow"]),
        ("location: Gate", "location: Gate: north", ["line 3:", "holds a colon"]),
        ("location: Gate", "location: @gate", ["line 3:", "starts with a sign"]),
        ("location: Gate", "location: !Kung gate", ["line 3, setup.location:", "starts with “!”"]),
        ("location: Gate", 'location: "C:\\Users"', ["line 3:", "each backslash twice"]),
        ("do: resolve", "do: resolve, say: Ordre : feu", ["line 13:", "brackets and commas"]),
        ("ruleset", "{\\rtf1\\ansi ruleset", ["rich text"]),
        ("expect:", "---\nexpect:", ["line 15:", "a second starts here"]),
    ],
)
def test_a_mistake_gets_its_line_field_cause_and_nearest_name(old, new, wanted):
    message = mistake(FILE.replace(old, new))
    assert all(words in message for words in wanted), message


@pytest.mark.parametrize("content", [b"", b"- a list", b"words", b"\x89PNG\r\n\x1a\n\0\0", b"\xff\xfe\0"])
def test_what_is_no_game_file_is_told_so(content):
    assert any(words in mistake(content) for words in ("starts with `ruleset:`", "not a text file"))


def test_a_refusal_stops_play_and_names_the_nearest_ship():
    played = play(FILE.replace("light: Fang", "light: Fangs"))
    assert (played.refused[0], played.refused[1].rule, len(played.game.log)) == (1, "unknown", 1)
    assert str(played.failures[0]) == (
        "line 11, orders[0].light: Order 1 is refused under unknown. "
        "There is no ship called “Fangs”. Did you mean “Fang”?"
    )


def shouted(value):
    if isinstance(value, dict):
        words = {"category", "do", "by", "ship", "light", "heavy", "ruleset"}
        return {key.upper(): item.upper() if key in words else shouted(item) for key, item in value.items()}
    return list(map(shouted, value)) if isinstance(value, list) else value


SAME_FILE = {
    "Windows": codecs.BOM_UTF8 + FILE.replace("\n", "\r\n").encode(),
    "Windows-1252": FILE.encode("cp1252"),
    "Windows-1252 after a BOM": codecs.BOM_UTF8 + FILE.encode("cp1252"),
    "old Mac": FILE.replace("\n", "\r").encode("mac_roman"),
    "French spacing": FILE.replace(": ", "\u202f: ").replace(", ", ",\xa0 "),
    "decomposed accents": unicodedata.normalize("NFD", FILE),
    **{code: FILE.encode(code) for code in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "from a chat": f"```yaml\n{FILE}```\n",
    "from a forum": FILE.replace("  ", "\xa0 ").replace(": ", ":\xa0"),
    "local time": FILE.replace("T20:05:00Z", " 21:05:00+01:00"),
    "numbers as a spreadsheet has them": FILE.replace("hull: 7", "hull: '7.0'"),
    "aliases": FILE.replace("- {name: Épée,", "- &first {name: Épée,").replace(
        "type: escort, class: Thorn", "<<: *first, class: Thorn"
    ),
    "JSON": json.dumps(DATA, separators=(",", ":")),
    "JSON with tabs": "\t" + json.dumps(DATA, indent="\t"),
    "capitals": json.dumps(shouted(DATA)),
}


@pytest.mark.parametrize("form", SAME_FILE)
def test_the_same_game_however_it_was_saved(form):
    played = play(SAME_FILE[form])
    assert played.failures == []
    assert played.game.view() == play(FILE).game.view()


def test_json_with_an_escaped_emoji_keeps_it_and_its_line_numbers():
    rows = json.dumps(DATA | {"title": "🚀"}).replace(', "orders"', ',\n\n"orders"')
    assert play(rows).game.position.kernel_state.title == "🚀"
    assert mistake(rows.replace("resolve", "reslove")).startswith("line 3, orders[2].do")


def test_french_spacing_in_role_play_text_is_kept():
    words = "«\xa0Feu\xa0!\xa0» Ordre\xa0: tirez"
    assert play(with_orders(f'{{by: bob, do: concede, say: "{words}"}}')).game.log[-1].read().say == words


@pytest.mark.parametrize("name", [*ODD_NAMES, "007", "1e3", "12:30", "true", "{x}"])
def test_f8_an_odd_name_stays_as_typed(name):
    typed, path = (f'"{name}"', f'"ships.{name}.hull"') if name[0] in "[@{" else (name, f"ships.{name}.hull")
    played = play(FILE.replace("ships.Fang.hull", path).replace("Fang", typed).replace("bob", typed))
    assert played.failures == []
    assert played.game.view()["ships"][name]["player"] == name


@pytest.mark.parametrize(
    ("expectation", "failure"),
    [
        ("winner: null", None),
        ("ships.Ghost: null", None),
        ("sides.1: chaos", None),
        ("sides: [empire, chaos]", None),
        ("ships.Fang.ordered: no", None),
        ("ships.Fang.working: {light: 0, heavy: 1, missile: 0}", None),
        ("ships.Fang.working: {Light: 0, HEAVY: 1, missile: 0}", None),
        ("ships.Fang.status: Flying", None),
        ("sides: [Chaos, Empire]", None),
        ("round: 2.0", None),
        ("round: 3", "Expected 3, found 2."),
        ("round: null", "Expected null, found 2."),
        ("round: nan", "Expected nan, found 2."),
        ("winner: empire", "Expected empire, found null."),
        ("ships.Fang.ordered: 0", "Expected 0, found false."),
        ("sides: [empire]", "found"),
        ("ships.Fang.working: {heavy: 1}", "found"),
        ("ships.Fang.hul: 5", "Did you mean “ships.Fang.hull”?"),
    ],
)
def test_expectations(expectation, failure):
    found = failures(f"{FILE}  {expectation}\n")
    assert len(found) == bool(failure)
    assert all(each.startswith("line 17, expect.") and failure in each for each in found)


@pytest.mark.parametrize(
    ("order", "failure"),
    [
        ("{by: ana, do: validate, refused: seat}", None),
        ("{by: referee, do: validate, refused: s16}", None),
        ("{by: ana, do: validate, refused: true}", None),
        ("{by: ana, do: concede, refused: false}", None),
        ("{by: ana, do: concede, at: 2026-03-01T20:04:59Z, refused: time}", None),
        ("{by: ana, do: validate, refused: S16}", "The file expects S16."),
        ("{by: ana, do: concede, refused: true}", "Order 4 should be refused, and was taken."),
        ("{by: ana, do: concede, expect: {winner: empire}}", "orders[3].expect.winner: Expected empire"),
    ],
)
def test_an_orders_own_expectations(order, failure):
    assert [failure in each for each in failures(with_orders(order))] == [True] * bool(failure)


@pytest.mark.parametrize("to", ["5", "5.0", "+5", "0000000005"])
def test_a_rewind_counts_the_files_orders_the_refused_ones_too(to):
    game = play(
        with_orders(
            "{by: ana, do: validate, refused: true}",
            "{by: ana, do: fire, ship: Épée}",
            "{by: bob, do: fire, ship: Fang}",
            f"{{by: referee, do: rewind, to: {to}, reason: Again}}",
        )
    ).game
    assert [ship["ordered"] for ship in game.view()["ships"].values()] == [True, False]


@pytest.mark.parametrize("to", ["-1", "3", "99", "two", "[1]", "null"])
def test_a_rewind_to_no_earlier_order_is_refused(to):
    assert (
        play(with_orders(f"{{by: referee, do: rewind, to: {to}, reason: Again}}")).refused[1].rule == "rewind"
    )


def test_the_clock_acts_only_where_the_file_says_so():
    assert play(with_orders("{by: ana, do: fire, ship: Épée, at: 2027-01-01}")).game.view()["round"] == 2


def test_dice_in_a_file_allow_hand_dice_unless_its_options_forbid_them():
    assert play(f"options: {{hand_dice: false}}\n{FILE}").refused[1].rule == "dice"


def test_a_file_can_be_moved_in_time():
    ending = datetime(2030, 1, 1, 12, tzinfo=UTC)
    game = play(FILE, ending=ending).game
    assert (game.time, game.log[0].read().at) == (ending, ending.replace(hour=11, minute=55))


def test_a_mistake_in_a_linked_file_is_placed_there_and_an_upload_links_nothing(tmp_path, monkeypatch):
    linking = replace(catalogue.ruleset("space-combat"), files=["ships"])
    monkeypatch.setattr(catalogue, "ruleset", lambda _name: linking)
    (tmp_path / "fleet.yaml").write_text("\n- {name: A, hul: 1}")
    for name, words in [("fleet.yaml", r"fleet.yaml, line 2, \[0\].hul"), ('"a\\0.yaml"', "cannot be read")]:
        content = f"ruleset: space-combat\nsetup: {{location: Gate, ships: {name}}}"
        (tmp_path / "game.yaml").write_text(content)
        with pytest.raises(FileMistake, match=words):
            GameFile.read(tmp_path / "game.yaml").play()
        assert "A list is wanted" in mistake(content)


def test_of_merged_keys_the_first_stands_and_ones_own_before_all():
    merged = read_document(b"{<<: [{a: 1, b: 1}, {a: 2, b: 2, c: 2}], b: 3}").data
    assert merged == {"a": "1", "b": "3", "c": "2"}


def laughs():
    return "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 30))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"#" * (MOST_BYTES + 1), "larger than 4 MB"),
        (lambda: "[" * 50 + "]" * 50, "nested more than 40 deep"),
        (lambda: "\t" + "[" * 100_000, "line 1"),
        (lambda: "a: &a [*a]", "No anchor"),
        (lambda: f"a: [&a {'x' * 100_000}{', *a' * 300}]", "more than 400000 values"),
        (lambda: f"a: [&a {{? {'x' * 100_000} : 1}}{', *a' * 300}]", "more than 400000 values"),
        (laughs, "more than 400000 values"),
        (lambda: FILE.partition("orders:")[0] + f"orders: [{'{},' * (MOST_ORDERS + 1)}]", "at most 50000"),
        (lambda: FILE.replace("Gate", "x" * 121), "at most 120 characters"),
    ],
)
def test_input_past_a_limit_is_refused(content, words):
    assert words in mistake(content())


def test_a_rewind_with_no_reason_gives_its_line():
    played = play(with_orders("{by: referee, do: pause}", "{by: referee, do: rewind, to: 0}"))
    assert played.failures == []
    assert re.fullmatch(r".*:\d+", played.game.log[-1].read().events[0]["reason"])
