"""The `vexil` command."""

import atexit
import gc
import os
import sys


def main() -> None:
    # Importing makes many lasting objects and no garbage, so collecting then, and at exit, is time lost.
    gc.disable()
    # Vexil uses no pydantic plugin, and looking for them reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from .cli import app

    # Typer would work out the options of every command, though only one runs.
    named = [command for command in app.registered_commands if [command.name] == sys.argv[1:2]]
    app.registered_commands = named or app.registered_commands
    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    app(prog_name="vexil")


if __name__ == "__main__":
    main()
