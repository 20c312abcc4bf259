"""The manual says what the code does."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_generated_references_are_up_to_date():
    for path, text in reference.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run: python -m scripts.reference"


def test_the_readmes_examples_run_and_print_what_it_shows(tmp_path):
    (session,) = re.findall(r"```console\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    examples = [example.splitlines() for example in session.split("$ ")[1:]]
    assert examples
    for command, *shown in examples:
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env={"PATH": path}, capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, ""), command
        assert done.stdout.splitlines()[: len(shown)] == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_page_is_in_the_readme_and_every_setting_in_a_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert {name for name in re.findall(r'"(VEXIL_\w+)"', source) if name not in manual} == set()
