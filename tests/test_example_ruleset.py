"""Somebody else's package gets all that the built-in rule sets get, with no change to Vexil."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.site import PHONE, Server, Site, press

EXAMPLE = Path(__file__).parent.parent / "examples" / "vexil-dice-race"
# The example as version 0.1.0 shipped it, which stands for every rule set written then. Never edit it.
RELEASED = Path(__file__).parent / "compatibility" / "vexil-dice-race"


@pytest.fixture(scope="module", params=[EXAMPLE, RELEASED], ids=["current", "released"])
def example(request):
    return request.param


@pytest.fixture(scope="module")
def installed(example, tmp_path_factory):
    """Installed apart, so that the other tests see only the built-in rule sets."""
    target = tmp_path_factory.mktemp("example")
    install = ["pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target", target, example]
    subprocess.run([sys.executable, "-m", *install], check=True)
    return {"PYTHONPATH": str(target)}


def python(installed, *arguments):
    done = subprocess.run([sys.executable, *arguments], env=installed, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_is_as_short_as_the_guide_says():
    files = [path for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".toml", ".yaml")]
    assert sum(len(path.read_text().splitlines()) for path in files) < 150


def test_it_passes_the_conformance_suite(example, installed):
    script = (
        "from vexil import conformance; from vexil_dice_race import RULESET;"
        f"games = [conformance.check(RULESET, seed, strict={example == EXAMPLE}) for seed in range(10)];"
        "print(sum(game.status().over for game in games))"
    )
    assert python(installed, "-c", script) == "10\n"


def test_it_plays_from_a_file(installed, tmp_path):
    file = tmp_path / "race.yaml"
    file.write_text(python(installed, "-m", "vexil", "new", "dice-race"))
    assert "Ana rolls 5 3: now 8. (D1)" in python(installed, "-m", "vexil", "run", file, "--format", "bbcode")


def test_it_gets_pages_forms_dice_a_log_and_posts(installed, browser, tmp_path):
    site = Site(browser, Server(tmp_path, env=installed))
    try:
        page = site.owner(size=PHONE)
        page.get_by_role("link", name="Open a game").click()
        page.locator("li", has_text="Dice race").get_by_role("link", name="Set up").click()
        page.get_by_label("Title").fill("The circus")
        page.locator('[name="f.setup.drivers.0"]').fill("Ana")
        page.locator('[name="f.setup.drivers.1"]').fill("Bruno")
        page.get_by_text("Options and house rules").click()
        page.get_by_label("Track").fill("1")
        page.get_by_role("button", name="Start on this device").click()
        press(page, "Drive")
        expect(page.locator(".headline")).to_have_text("Ana wins!")
        game = page.url.split("?")[0]
        assert "[b]Ana wins![/b]" in page.request.get(f"{game}/posts/2.bbcode").text()
        (tmp_path / "log.jsonl").write_bytes(page.request.get(f"{game}/log.jsonl").body())
    finally:
        site.close()
        site.server.stop()
    assert "Rolls checked: 1" in python({}, "-m", "vexil", "verify", tmp_path / "log.jsonl")
