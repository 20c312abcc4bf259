"""A stranger's install: from a wheel and from a git URL, in a clean environment outside the checkout."""

import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.site import Server
from vexil import catalogue

ROOT = Path(__file__).parent.parent


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    # Only a head start: pip, below, installs whichever declared dependencies uv did not.
    uv = [sys.executable, "-m", "uv", "pip", "install", "--python", folder / "venv/bin/python"]
    subprocess.run([*uv, "--requirements", ROOT / "pyproject.toml"], capture_output=True)
    return folder


def wheel(folder):
    run(
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target",
        "wheel",
        "--directory",
        folder / "dist",
        cwd=ROOT,
    )
    return next((folder / "dist").glob("*.whl"))


def git_url(folder):
    """Of a copy, so that work not yet committed is tested, and a checkout without git's history is too."""
    copy = folder / "repository"
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    author = ["-c", "user.name=Tests", "-c", "user.email=tests@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*author, "commit", "--message", "Copy"]):
        run("git", *step, cwd=copy)
    return f"git+{copy.as_uri()}"


def test_a_git_url_gives_the_same_files_as_the_wheel(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "wheel", "--no-deps", "--wheel-dir", "from-git"]
    run(*pip, git_url(tmp_path), cwd=tmp_path)
    with ZipFile(next(tmp_path.glob("from-git/*.whl"))) as from_git, ZipFile(wheel(tmp_path)) as built:
        assert sorted(from_git.namelist()) == sorted(built.namelist())


def test_an_install_runs_files_and_serves_every_demo(environment, tmp_path):
    python, vexil = environment / "venv/bin/python", environment / "venv/bin/vexil"
    pip = [sys.executable, "-m", "pip", "--python", python, "--quiet"]
    run(*pip, "install", "--no-compile", wheel(tmp_path), cwd=tmp_path)
    assert str(environment) in run(python, "-c", "import vexil; print(vexil.__file__)", cwd=tmp_path)

    (tmp_path / "battle.yaml").write_text(run(vexil, "new", "space-combat", cwd=tmp_path))
    assert "Lance" in run(vexil, "run", "battle.yaml", cwd=tmp_path)

    server = Server(tmp_path, "--demo", python=python)
    try:

        def get(path):
            with urllib.request.urlopen(server.url + path) as answer:
                return answer.read().decode()

        demos = set(re.findall(r'href="(/games/\w+)"', get("/")))
        files = [file for each in catalogue.rulesets() for file in catalogue.folder(each).glob("demo*.yaml")]
        assert len(demos) >= len(files) > len(catalogue.rulesets())
        pages = "".join(get(f"{demo}?as=referee") for demo in demos) + get("/api/v1/docs")
        assert all(get(asset) for asset in set(re.findall(r'"(/static/[^"]+\.(?:css|js|svg))"', pages)))
    finally:
        server.stop()
