import json
import subprocess
import sys

import pytest
import yaml
from typer.testing import CliRunner

from tests.play import ODD_NAMES
from vexil import catalogue
from vexil.cli import app

DEMO = catalogue.folder(catalogue.ruleset("space-combat")) / "demo.yaml"


def vexil(*words):
    return CliRunner().invoke(app, ["odds", *map(str, words)])


def figures(*words):
    result = vexil(*words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def changed_demo(folder, *orders):
    file = yaml.safe_load(DEMO.read_text(encoding="utf-8"))
    file["orders"] += orders
    (folder / "game.yaml").write_text(yaml.safe_dump(file))
    return folder / "game.yaml"


def test_a_seed_repeats_the_figures_and_the_intervals_hold_them():
    found, again, other = (figures(DEMO, "--trials", 700, "--seed", seed) for seed in "aab")
    assert found == again != other
    assert (found["exact"], found["trials"], list(found["outcomes"])) == (
        False,
        700,
        ["Concord", "Corsairs", "draw"],
    )
    low, high = found["intervals"]["outcomes"]["Concord"]
    assert low <= found["outcomes"]["Concord"] <= high < low + 0.08


def test_the_report_states_its_policy_and_the_open_questions():
    text = vexil(DEMO, "--trials", 100).stdout
    assert all(
        words in text for words in ("costliest enemy", "Simulated 100 times", "Who wins", "volley ship=")
    )


def test_the_report_names_its_position_and_warns_when_fresh_dice_led_to_it():
    unseeded, seeded = vexil(DEMO, "--trials", 1), vexil(DEMO, "--trials", 1, "--seed", "a")
    assert "Round 2 at Veiled Gate" in seeded.stdout.splitlines()[0]
    assert ("--seed" in unseeded.stderr, seeded.stderr) == (True, "")


def test_a_question_takes_fields_and_lists():
    found = figures(DEMO, "fire", "ship=Kestrel", "missiles[]=", "missiles[]=Black Tithe", "--seed", "a")
    assert found["targets"]["Black Tithe"]["damage"] == pytest.approx({"0": 1 / 6, "3": 5 / 6})


def test_suggested_orders_can_be_pasted_into_the_file(tmp_path):
    orders = yaml.safe_load(vexil(DEMO, "--suggest", "--as", "ana", "--seed", "a").stdout)
    assert [order["ship"] for order in orders] == ["Steadfast", "Kestrel"]
    assert vexil(changed_demo(tmp_path, *orders), "--seed", "a", "--trials", 1).exit_code == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nowhere.yaml"], "nowhere.yaml"),
        ([DEMO, "--trials", 0], "--trials"),
        ([DEMO, "--trials", 10**12], "--trials"),
        ([DEMO, "--as", "Anna"], "Did you mean “Ana”"),
        ([DEMO, "voley"], "Did you mean “volley”"),
        ([DEMO, "volley"], "ship: This field is missing"),
        ([DEMO, "volley", "ship=Kestrel", "--suggest"], "--suggest takes no question"),
        ([DEMO, "volley", "Kestrel"], "FIELD=VALUE"),
        ([DEMO, "volley", "ship=Kestral"], "Did you mean “Kestrel”"),
    ],
)
def test_what_cannot_be_read_names_its_cause(words, cause):
    result = vexil(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_refused_order_gives_no_odds(tmp_path):
    result = vexil(changed_demo(tmp_path, {"by": "Ana", "do": "fire", "ship": "Nettle"}), "--json")
    assert (result.exit_code, list(json.loads(result.stdout))) == (1, ["refused"])


def test_names_show_as_typed(tmp_path):
    ships = [
        {"name": name, "player": ODD_NAMES[n % 2], "side": ODD_NAMES[6 + n % 2], "type": "x", "class": "x"}
        | {"shield": 0, "hull": 1, "agility": 1, "cost": 1}
        for n, name in enumerate(ODD_NAMES)
    ]
    (tmp_path / "odd.json").write_text(
        json.dumps({"ruleset": "space-combat", "setup": {"location": "x", "ships": ships}})
    )
    assert all(name in vexil(tmp_path / "odd.json", "--trials", 1).stdout for name in ODD_NAMES)
    assert "<i>" not in vexil(tmp_path / "odd.json", "--format", "html").stdout


def test_a_long_run_shows_progress_apart_from_its_figures(monkeypatch):
    monkeypatch.setattr("vexil.cli.odds._QUIET_SECONDS", 0)
    result = vexil(DEMO, "--trials", 12_000, "--json")
    assert json.loads(result.stdout)["trials"] == 12_000
    assert "Simulated 12,000 of 12,000." in result.stderr


def test_playing_a_file_imports_no_numpy():
    code = "import sys, vexil.cli, vexil.catalogue as c; c.rulesets(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
