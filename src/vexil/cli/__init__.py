"""The `vexil` command. Each command imports what it needs when it runs, so that `run` starts fast."""

from importlib.metadata import version
from typing import Annotated

import typer

from . import backups, files, members, odds, roster, rules, serve, worker
from .console import show


def _show_version(asked: bool) -> None:
    if asked:
        show(f"Vexil {version('vexil')}")
        raise typer.Exit


def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """A referee for wargame campaigns and play-by-post battles."""


app = typer.Typer(
    callback=_options,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (
    files.run,
    files.verify,
    odds.odds,
    roster.roster,
    rules.rules,
    rules.check_rules,
    rules.new,
    serve.serve,
    worker.worker,
    members.reset_password,
    backups.backup,
    backups.restore,
    backups.export,
    backups.import_,
):
    app.command(command.__name__.rstrip("_").replace("_", "-"))(command)
