"""The model-written cases of each rule set, and the game files that it ships."""

from pathlib import Path

import pytest

from vexil import catalogue
from vexil.formats.reading.gamefile import GameFile

CASES = sorted((Path(__file__).parent / "cases").glob("*/*.yaml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_case_holds(path):
    played = GameFile.read(path).play("case")
    assert [str(failure) for failure in played.failures] == []


SHIPPED = [
    path
    for folder in map(catalogue.folder, catalogue.rulesets())
    for path in (folder / "starter.yaml", folder / "demo.yaml", *sorted(folder.glob("demo-*.yaml")))
]


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_shipped_file_plays_whatever_the_dice(path):
    file = GameFile.read(path)
    for seed in range(20):
        assert [str(failure) for failure in file.play(str(seed)).failures] == []
