"""The `vexil` command. Each command imports what it needs when it runs, so that `run` starts fast."""

import typer

from . import files, keeping, members, odds, roster, rules, serve, worker

app = typer.Typer(
    help="A referee for wargame campaigns and play-by-post battles.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (
    files.run,
    files.verify,
    odds.odds,
    roster.roster,
    rules.rules,
    rules.new,
    serve.serve,
    worker.worker,
    members.reset_password,
    keeping.backup,
    keeping.restore,
    keeping.export,
):
    app.command()(command)
app.command("import")(keeping.import_)
