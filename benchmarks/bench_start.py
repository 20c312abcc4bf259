"""How long `vexil run` takes on a small file, against a bare import of the libraries that it needs."""

import resource
import subprocess
import sys
from pathlib import Path

from vexil import catalogue

RUNS = 10
BARE = [sys.executable, "-c", "import typer, rich.console; from pydantic import BaseModel"]
# What any such command pays before a line of its own: its libraries and one model.
FLOOR = """
import gc; gc.disable()
import importlib.metadata, msgspec, pydantic, typer, yaml
pydantic.create_model("One", count=(int, pydantic.Field(ge=0)))(count=1)
gc.freeze()
"""


def cpu_seconds(command: list[str]) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return spent() - before


def main() -> None:
    vexil = str(Path(sys.executable).with_name("vexil"))
    commands = {"bare": BARE, "its libraries and one model": [sys.executable, "-c", FLOOR]} | {
        f"vexil run, {ruleset.id}": [vexil, "run", str(catalogue.folder(ruleset) / "starter.yaml")]
        for ruleset in catalogue.rulesets()
    }
    runs = [{name: cpu_seconds(command) for name, command in commands.items()} for _run in range(RUNS)]
    best = {name: min(run[name] for run in runs) for name in commands}
    bare = best.pop("bare")
    print(f"bare import: {bare * 1000:.0f} ms")
    for name, seconds in best.items():
        print(f"{name}: {seconds * 1000:.0f} ms, {seconds / bare:.2f}x (target 1.5x)")


if __name__ == "__main__":
    main()
