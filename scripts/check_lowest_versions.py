"""Installs the lowest version of each dependency that pyproject.toml allows, and runs some tests on them.

Arguments go to pytest, in place of the usual few tests.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from uv import find_uv_bin

ROOT = Path(__file__).parent.parent
TOOLS = [
    "aiosmtpd",
    "bbcode",
    "markdown-it-py",
    "feedparser",
    "hypothesis",
    "playwright",
    "psycopg[binary]",
    "pytest-django",
    "vobject",
]
TESTS = [
    "tests/tabletop/test_drawing.py",
    "tests/maps/test_drawings.py",
    "tests/imports/test_pictures.py",
    "tests/web/test_behind_a_proxy.py",
    "tests/cli/test_commands.py",
    "tests/notices/test_readers.py",
    "tests/notices/test_who_is_told.py",
    "tests/notices/test_push.py",
]


def uv(*arguments: str | Path) -> str:
    command = [find_uv_bin(), "--quiet", *arguments]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def main(tests: list[str]) -> int:
    with TemporaryDirectory() as folder:
        python, lowest = Path(folder) / "venv" / "bin" / "python", Path(folder) / "lowest.txt"
        uv("venv", "--python", sys.executable, python.parents[1])
        uv(
            "pip",
            "compile",
            "--python",
            python,
            "--resolution",
            "lowest-direct",
            "-o",
            lowest,
            "pyproject.toml",
        )
        # In one go, so that no test tool can bring in a newer version.
        uv("pip", "install", "--python", python, "--requirement", lowest, "--editable", ".", *TOOLS)
        print(*(line for line in lowest.read_text().splitlines() if "==" in line), flush=True)
        return subprocess.run([python, "-m", "pytest", "-q", *tests], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or TESTS))
