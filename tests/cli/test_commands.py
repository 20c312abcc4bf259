"""`run`, `verify`, `rules` and `new`: every flag and exit status."""

import json
import os
import subprocess
import sys
import tomllib
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from tests import fog
from tests.depth import DEPTH
from tests.formats.test_gamefile import FILE
from tests.play import ODD_NAMES
from vexil import catalogue
from vexil.cli import app
from vexil.formats.reading.documents import read_document
from vexil.kernel.inputs.options import MARKS, describe

ROLLED = FILE.partition("expect:")[0].replace(", dice: [4, 6, 1, 3]", "")
every_ruleset = pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def vexil(*arguments, status=0):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def file(content, name="game.yaml"):
    Path(name).write_text(content, encoding="utf-8")
    return name


def test_run_prints_the_report_with_every_die_and_the_receipt():
    result = vexil("run", file(FILE), "--log", "game.jsonl")
    assert "4+ needed (agility 3 against 3): 4 6 1, 2 hits. (S5)" in result.stdout
    assert result.stdout.split()[-1] in vexil("verify", "game.jsonl").stdout
    assert result.stderr == ""


@pytest.mark.parametrize(
    ("markup", "sign"),
    [
        ("text", "\n====="),
        ("Markdown", "| --- |"),
        ("bbcode", "[code]"),
        ("discord", "- **Épée** · "),
        ("html", "<table>"),
    ],
)
def test_run_formats(markup, sign):
    assert sign in vexil("run", file(FILE), "--format", markup).stdout


@pytest.mark.parametrize(
    ("language", "day"), [("en", "1 Mar 2026"), ("fr", "1er mars 2026"), ("IT", "1 mar 2026")]
)
def test_run_languages(language, day):
    assert day in vexil("run", file(FILE), "--lang", language).stdout


def test_run_as_a_player_shows_his_sealed_orders_and_nobody_elses():
    name = file(ROLLED + "  - {by: ana, do: fire, ship: Épée, say: marker}\n")
    seen = [
        "marker" in vexil("run", name, "--as", seat, "--log", "log").stdout
        for seat in ("Ana", "bob", "referee")
    ]
    assert seen == [True, False, False]
    assert "marker" not in Path("log").read_text(encoding="utf-8")
    for seat, sealed in (("ana", True), ("bob", False)):
        view = json.loads(vexil("run", name, "--json", "--as", seat).stdout)["view"]
        assert bool(view["ships"]["Épée"]["order"]) is sealed
    assert "Did you mean “ana”?" in vexil("run", name, "--as", "anna", status=2).stderr


def test_a_seed_repeats_the_whole_log_and_without_one_it_differs():
    logs = []
    for flags in (["--seed", "a"], ["--seed", "a"], ["--seed", "b"], [], []):
        vexil("run", file(ROLLED), "--log", "log", *flags)
        logs.append(Path("log").read_bytes())
    assert (logs[0] == logs[1], len(set(logs))) == (True, 4)


def test_json_gives_the_view_or_the_refusal():
    assert json.loads(vexil("run", file(FILE), "--json").stdout)["view"]["ships"]["Fang"]["hull"] == 5
    result = vexil("run", file(FILE.replace("heavy: Épée", "heavy: Fang")), "--json", status=1)
    assert json.loads(result.stdout) == {
        "refused": {"order": 2, "rule": "S4", "message": "Fang is not a flying enemy of Fang."}
    }
    assert result.stderr.startswith("game.yaml, line 12, orders[1].heavy: Order 2 is refused under S4.")


def test_several_files_are_all_played_and_the_worst_status_stands():
    good, unmet = file(FILE), file(FILE.replace("hull: 5", "hull: 4"), "unmet.yaml")
    assert "unmet.yaml, line 15" in vexil("run", unmet, good, status=1).stderr
    result = vexil("run", "absent.yaml", unmet, good, "--json", status=2)
    assert [list(json.loads(line)) for line in result.stdout.splitlines()] == [["view"], ["view"]]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run absent.yaml", "absent.yaml: The file cannot be read"),
        ("run .", "cannot be read"),
        ("run", "Missing argument"),
        ("run game.yaml --format pdf", "pdf"),
        ("run game.yaml --lang xx", "xx"),
        ("run game.yaml game.yaml --log out", "one game file at a time"),
        ("run game.yaml --log no/such/folder", "cannot be written"),
        ("run game.yaml --log ./game.yaml", "would overwrite the game file"),
        ("verify absent.jsonl", "cannot be read"),
        ("verify game.yaml", "not a log"),
        ("verify game.yaml --receipt=", "is empty"),
        ("rules space", "Did you mean “space-combat”?"),
        ("new space", "Did you mean “space-combat”?"),
        ("rnu", "No such command"),
    ],
)
def test_what_cannot_be_read_ends_with_status_2_and_its_cause(arguments, words):
    name = file(FILE)
    assert words in vexil(*arguments.split(), status=2).stderr
    assert Path(name).read_text(encoding="utf-8") == FILE


@pytest.fixture
def log():
    vexil(
        "run", file(ROLLED.replace("heavy: Épée", 'heavy: Épée, say: "a\\u2028b \\"🚀\\""')), "--log", "log"
    )
    return Path("log").read_bytes().decode().split("\n")[:-1]


def test_verify_names_the_first_bad_entry(log):
    assert "Entries: 4. Rolls checked: 1." in vexil("verify", "log").stdout
    log[2] = log[2].replace('"by":"bob"', '"by":"ana"', 1)
    assert "Entry 3 is bad." in vexil("verify", file("\n".join(log), "log"), status=1).stdout


def test_verify_catches_a_cut_tail_by_its_receipt(log):
    earlier, latest = (json.loads(log[index])["hash"] for index in (1, 3))
    cut = file("\n".join(log[:3]), "cut")
    assert "is that of entry 2" in vexil("verify", cut, "--receipt", earlier).stdout
    assert "cut short" in vexil("verify", cut, "--receipt", latest, status=1).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_verify_takes_a_log_that_windows_or_a_json_tool_has_saved_again(log, encoding):
    entries = [json.loads(line) for line in log]
    Path("log").write_bytes("\r\n\r\n".join(map(json.dumps, entries)).encode(encoding))
    assert entries[-1]["hash"] in vexil("verify", "log").stdout
    entries[2]["by"] = "b ob"
    assert (
        "Entry 3 is bad."
        in vexil("verify", file("\n".join(map(json.dumps, entries)), "log"), status=1).stdout
    )


@pytest.mark.parametrize("line", ["{", '{"hash":"\\ud800"}', "[" * 5000, "null", '{"hash": 1}'])
def test_verify_fails_cleanly_on_a_line_that_is_no_entry(log, line):
    assert "Entry 2 is bad." in vexil("verify", file(f"{log[0]}\n{line}", "log"), status=1).stdout


@pytest.mark.parametrize("name", ODD_NAMES)
def test_f8_an_odd_name_shows_as_typed_and_survives_the_log(name):
    game = file(ROLLED.replace("Fang", json.dumps(name)))
    assert f"{name} fires 1 × heavy" in vexil("run", game, "--log", "log").stdout
    assert name in Path("log").read_text(encoding="utf-8")
    vexil("verify", "log")


@every_ruleset
def test_rules_lists_a_rule_set_and_shows_all_of_it(ruleset):
    assert ruleset.id in vexil("rules").stdout
    page = vexil("rules", ruleset.id.upper()).stdout
    wanted = [f"\n{rule.id} " for rule in ruleset.rules]
    wanted += [f"({MARKS[mark]}) " for rule in ruleset.rules for mark, _note in rule.notes]
    wanted += [f"\n{info.name} = " for info in describe(ruleset.options)]
    wanted += [f"\n{order.do}" for order in ruleset.orders]
    assert [words for words in wanted if words not in page] == []


@every_ruleset
def test_new_prints_a_commented_file_that_runs_and_verifies(ruleset):
    starter = vexil("new", ruleset.id).stdout
    assert starter.startswith("#")
    vexil("run", file(starter), "--log", "log")
    vexil("verify", "log")


def holders(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from holders(value[key])


WRONG = [None, "", "x", "referee", "-1", "0", "1.5", "1e400", "nan", "999999999", "9" * 30, "true", "{x}"]
WRONG += ["\x1b[2J", "2999-12-31T23:59:59Z", [], [None], [["x"]], {}, {"x": {}}]


def mangle(data, rng):
    data = deepcopy(data)
    places = list(holders(data))
    holder, key = rng.choice(places)
    if rng.random() < 0.15:
        del holder[key]
    else:
        other, other_key = rng.choice(places)
        holder[key] = deepcopy(rng.choice(WRONG) if rng.random() < 0.8 else other[other_key])
    return data


@every_ruleset
def test_no_mangled_file_gives_a_traceback(ruleset):
    data = read_document((catalogue.folder(ruleset) / "starter.yaml").read_bytes()).data
    rng = Random(ruleset.id)
    for _file in range(25 * DEPTH):
        name = file(json.dumps(mangle(data, rng)))
        result = CliRunner().invoke(app, ["run", name, "--seed", "x"], catch_exceptions=False)
        assert bool(result.stderr) == (result.exit_code != 0)
        assert "\x1b" not in result.output


def test_run_imports_nothing_heavy_and_loses_no_letter_to_an_ascii_locale():
    demos = [str(catalogue.folder(each) / "demo.yaml") for each in catalogue.rulesets()]
    command = [sys.executable, "-X", "importtime", "-m", "vexil", "run", file(FILE), *demos]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=ascii_only, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pydantic" in imported
    assert not imported & {"django", "numpy", "shapely"}
    assert "Épée" in done.stdout


def test_the_manuals_example_holds_and_its_mistake_reads_as_printed():
    page = (Path(__file__).parents[2] / "docs" / "game-files.md").read_text(encoding="utf-8")
    example = page.partition("```yaml\n")[2].partition("```")[0]
    vexil("run", file(example))
    assert vexil("run", file(example.replace("hull: 6", "hul: 6", 1)), status=2).stderr in page


def test_the_log_is_written_even_if_nobody_reads_the_report(tmp_path):
    starter = catalogue.folder(catalogue.ruleset("space-combat")) / "starter.yaml"
    command = [sys.executable, "-m", "vexil", "run", starter, "--log", tmp_path / "log.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as running:
        running.stdout.close()
    assert len((tmp_path / "log.jsonl").read_text(encoding="utf-8").splitlines()) == 4


def test_the_version_is_the_packages():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert vexil("--version").stdout == f"Vexil {project['version']}\n"


def test_run_as_a_player_of_a_game_with_secrets_gives_only_their_story_view_and_log():
    loot = {"by": "bob", "do": "act", "force": "Blue", "action": "loot", "with": {"greed": 1}, "dice": [6]}
    orders = [{"by": "referee", "do": "end_phase"}, loot]
    game = file(json.dumps({"ruleset": "club-campaign", "setup": fog.setup(gold=770), "orders": orders}))
    for seat, knows in (("referee", True), ("bob", True), ("ana", False), ("spectator", False)):
        story = vexil("run", game, "--as", seat, "--log", "log.jsonl").stdout
        blue = json.loads(vexil("run", game, "--as", seat, "--json").stdout)["view"]["forces"]["Blue"]
        told = [
            " 776" in story,
            '"greed":1' in Path("log.jsonl").read_text(),
            "gold" in blue,
            "Cat" in blue["units"],
        ]
        assert told == [knows] * 4
        assert ("This game has secrets" in vexil("verify", "log.jsonl").stdout) == (seat != "referee")
