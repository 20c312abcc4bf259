"""A server that starts on a disk that takes nothing, and what a killed backup leaves on one."""

import os
import subprocess
import sys

import pytest

from tests.site import free_port
from vexil.club.operations import backups
from vexil.formats.reading import bundle

# No file may grow past the first argument, and a server that gets as far as serving says so and ends.
_SERVE = """
import resource, sys
import vexil.web.server
from vexil.__main__ import main
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop(1)),) * 2)
vexil.web.server.run = lambda *_where: print("serving")
main()
"""


def serve(data, largest_file, *flags):
    command = [sys.executable, "-B", "-c", _SERVE, str(largest_file), "serve", "--data", str(data)]
    env = {name: value for name, value in os.environ.items() if not name.startswith("VEXIL_")}
    command += ["--port", str(free_port()), *flags]
    return subprocess.run(command, capture_output=True, text=True, env=env, timeout=120)


def test_a_server_on_a_bad_disk_serves_what_it_can_or_says_why_in_one_line(tmp_path):
    def stops(ran):
        return ran.returncode and len(ran.stderr.splitlines()) == 1 and "serving" not in ran.stdout

    assert stops(serve(tmp_path, 0))
    assert serve(tmp_path, 10**9).stderr == ""
    assert stops(serve(tmp_path, 0))
    # Room for SQLite's index of its journal, but not for the demos.
    nearly_full = serve(tmp_path, 32_768, "--demo")
    assert "serving" in nearly_full.stdout
    assert nearly_full.stderr.startswith("Nothing can be stored") and nearly_full.stderr.count("\n") == 1
    (lock := tmp_path / "running.lock").unlink()
    lock.mkdir()
    assert stops(serve(tmp_path, 10**9))


@pytest.mark.django_db(transaction=True)
def test_a_backup_clears_what_a_killed_one_left_and_spares_the_rest(tmp_path):
    killed = (
        "import os, pathlib, sys; from vexil.formats.reading.bundle import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])): os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", killed, tmp_path / "monday.zip"], timeout=120)
    assert len(list(tmp_path.glob(".monday.zip.*.part"))) == 1
    (tmp_path / ".film.part").touch()
    with bundle.replacing(tmp_path / "under-way.zip"):
        backups.back_up(tmp_path / "tuesday.zip")
    assert sorted(each.name for each in tmp_path.iterdir()) == [".film.part", "tuesday.zip", "under-way.zip"]
