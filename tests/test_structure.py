"""What import contracts cannot show: nothing goes round a perspective, and no files form a circle."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

import vexil

ROOT = Path(vexil.__file__).parent
SHOWING = ("web", "club/notices", "formats/writing")
# A game, the ways to get one, and what is read from one.
NAMES = {"Game", "History", "Position", "position_of", "StoredEntry"}
ATTRIBUTES = NAMES | {"position", "position_at", "scene_at", "seen_by", "tally", "kernel_state", "snapshot"}
PRIVATE = {"_game", "_moment", "_history", "_position", "_kernel_state"}
RULE_SET_HOOKS = {
    *("status", "view", "board", "drawing", "prompts", "awaits", "bulletins", "corrections", "due"),
    *("admits", "why_closed", "why_not_open", "has_odds", "seats", "payouts"),
}
ODDS_HOOKS = {"forecast", "questions", "hint", "suggest"}


def is_hook(called):
    owner = ast.unparse(called.value)
    return (
        called.attr == "scene"
        or (called.attr in RULE_SET_HOOKS and owner.endswith("ruleset"))
        or (called.attr in ODDS_HOOKS and "odds" in owner)
        or (called.attr == "context" and owner.endswith("sheet"))
    )


def ways_round(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.alias(name=name) if name in NAMES:
                yield name
            case ast.Attribute(attr=name) if name in ATTRIBUTES | PRIVATE:
                yield ast.unparse(node)
            case ast.Call(func=ast.Attribute() as called) if is_hook(called):
                yield ast.unparse(node)


@pytest.mark.parametrize("folder", SHOWING)
def test_what_shows_a_game_has_only_a_perspective(folder):
    found = {path: list(ways_round(path.read_text())) for path in (ROOT / folder).rglob("*.py")}
    assert found
    assert {path: ways for path, ways in found.items() if ways} == {}


def test_no_template_of_the_application_calls_a_hook():
    calls = [f"ruleset.{hook}(" for hook in RULE_SET_HOOKS]
    pages = {path: path.read_text() for path in (ROOT / "web/templates").rglob("*.html")}
    assert pages
    assert [(path, call) for path, text in pages.items() for call in calls if call in text] == []


@pytest.mark.parametrize(
    "fault",
    [
        "from vexil.kernel import Game as G",
        "kernel.Game(ruleset, log, secret)",
        "game.scene(None)",
        "game.position.options",
        "access._game",
        "row.ruleset.board(scene)",
        "catalogue.odds(ruleset).suggest(scene)",
        "sheet.context(scene, about)",
    ],
)
def test_a_way_round_is_found(fault):
    assert list(ways_round(fault))


def circle_in(graph):
    try:
        TopologicalSorter(
            {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
        ).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("vexil", exclude_type_checking_imports=True, cache_dir=None)
    assert circle_in(graph) is None
    graph.add_import(importer="vexil.club.games.storage", imported="vexil.club.notices.queueing")
    assert "vexil.club.games.storage" in circle_in(graph)


def test_every_module_says_what_it_is():
    modules = [path for path in ROOT.rglob("*.py") if "migrations" not in path.parts]
    assert [path for path in modules if not path.read_text().startswith(('"""', 'r"""'))] == []
