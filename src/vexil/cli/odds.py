"""`vexil odds`."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Annotated, Any

import typer

from vexil import catalogue
from vexil.formats.language import Reader
from vexil.formats.reading import rulesfile
from vexil.formats.reading.documents import FileMistake, read_bytes, read_document
from vexil.formats.reading.gamefile import GameFile
from vexil.formats.writing.forecast import forecast_json, forecast_report
from vexil.formats.writing.render import RENDERERS, PlainText
from vexil.kernel import REFEREE, Block, Effort, Line, Odds, Perspective, Refusal, _, find
from vexil.kernel.recording.hidden_parts import hidden_rolls
from vexil.kernel.seeing.forecast import MOST_TRIALS

from .console import FAILED, Language, LanguageOption, complain, readable, show, stop
from .files import Format, played_json

_QUIET_SECONDS = 1
_SAMPLE_FORCES = 4


def odds(
    file: Annotated[Path, typer.Argument(help="A game file or a club's rules file, in YAML or JSON.")],
    question: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUESTION FIELD=VALUE...]", help="A narrower question. The forecast lists those open."
        ),
    ] = None,
    trials: Annotated[
        int | None, typer.Option(min=1, max=MOST_TRIALS, help="How many times to simulate what is not exact.")
    ] = None,
    simulate: Annotated[bool, typer.Option("--simulate", help="Simulate even what could be exact.")] = False,
    seed: Annotated[str | None, typer.Option(help="Any text: the same seed gives the same figures.")] = None,
    seat: Annotated[str, typer.Option("--as", metavar="PLAYER", help="Ask as this player.")] = REFEREE,
    suggest: Annotated[bool, typer.Option("--suggest", help="Print the computer's orders instead.")] = False,
    forces: Annotated[
        int | None,
        typer.Option(help="Play a campaign from its start on so many sample forces: 4 if the file has none."),
    ] = None,
    markup: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="The report's markup.")
    ] = Format.text,
    language: LanguageOption = Language.en,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Give the chances from a game file's last position."""
    if suggest and question:
        stop(Reader(language), _("--suggest takes no question."))
    with readable(Reader(language)):
        source = _game_file(file)
    reader = Reader(language, ruleset=source.ruleset)
    with readable(reader):
        played = source.play(seed)
    for note in source.notes:
        complain(reader, note)
    if played.failures:
        if as_json and played.refused:
            show(played_json(played, REFEREE, reader))
        for failure in played.failures:
            complain(reader, failure.message)
        raise typer.Exit(FAILED)

    game, game_odds = played.game, catalogue.odds(source.ruleset)
    with readable(reader):
        viewer = find({name: name for name in [REFEREE, *game.seats]}, seat, _("player"))
    if seed is None and (
        game.tally.links_spent or any(map(hidden_rolls, game.log.between(1, len(game.log))))
    ):
        complain(
            reader, _("The file leaves dice to Vexil, so each run reaches another position. --seed fixes it.")
        )
    if suggest:
        seats = [game.seen_by(each) for each in (game.seats if viewer == REFEREE else [viewer])]
        return show(_suggestions(game_odds, seats, reader, as_json))
    seen = game.seen_by(viewer)
    position = [Line(seen.status().headline, tone="strong")]
    more = (
        list(_open_questions(game_odds, seen)) if markup == Format.text and not (question or as_json) else []
    )
    computers = source.ruleset.computer_seats(seen.scene.state) if source.ruleset.computer_seats else ()
    has_players = bool(set(game.seats) - set(computers))
    with readable(reader), _progress(reader) as progress:
        effort = Effort(trials, seed or "", simulate, progress)
        if game_odds.of_setup and not question and (forces is not None or not has_players):
            count = _SAMPLE_FORCES if forces is None else forces
            forecast = game_odds.of_setup(source.ruleset, source.setup, count, effort)
            # The file's own position has no bearing on these figures.
            position, more = [], []
        elif forces is not None:
            stop(reader, _("--forces is for a campaign on a club's own rules, and takes no question."))
        elif question:
            find(game_odds.answers, question[0], _("question"))
            with _naming_the_field():
                forecast = seen.forecast(game_odds, effort, question[0], _fields(question[1:], reader))
        else:
            forecast = seen.forecast(game_odds, effort)
    if as_json:
        return show(json.dumps(forecast_json(forecast, reader)))
    return show(RENDERERS[markup](reader).render([*position, *forecast_report(forecast), *more]))


def _game_file(file: Path) -> GameFile:
    """Reads a game file. A file of a club's rules alone stands for a game with no players."""
    document = read_document(read_bytes(file), str(file))
    if not isinstance(document.data, dict) or document.data.keys() & {"ruleset", "setup", "orders"}:
        return GameFile(document, file.parent)
    ruleset, rules, _under = rulesfile.rules_in(document)
    assert ruleset.own_rules
    if mistakes := ruleset.own_rules.of_file(rules).mistakes:
        raise document.mistake(mistakes[0])
    return GameFile(
        replace(document, data={"ruleset": ruleset.id, "setup": {ruleset.own_rules.field: rules}})
    )


@contextmanager
def _naming_the_field() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise FileMistake(refusal.message, place=refusal.place) from None


def _fields(words: list[str], reader: Reader) -> dict[str, Any]:
    """A question's fields from its FIELD=VALUE words. One written `name[]=value` gathers a list."""
    fields: dict[str, Any] = {}
    for word in words:
        name, equals, value = word.partition("=")
        listed = name.endswith("[]")
        name = name.removesuffix("[]")
        if not equals or (name in fields and not (listed and isinstance(fields[name], list))):
            stop(reader, _("“{word}”: give each field once, as FIELD=VALUE.", word=word))
        fields[name] = [*fields.get(name, []), value or None] if listed else value
    return fields


def _open_questions(game_odds: Odds, seen: Perspective) -> Iterator[Block]:
    for prompt in seen.questions(game_odds):
        words = " ".join([prompt.do, *(f"{ask.name}=…" for ask in prompt.asks)])
        yield Line(_("{question}: vexil odds FILE {words}", question=prompt.label, words=words), tone="quiet")


def _suggestions(game_odds: Odds, seats: list[Perspective], reader: Reader, as_json: bool) -> str:
    """The computer's orders, as JSON or as lines to paste under a game file's `orders`."""
    if game_odds.suggest is None:
        stop(reader, _("The computer does not play this rule set."))
    orders = [
        {"by": seen.seat, "do": each.do, **each.fields}
        for seen in seats
        for each in seen.suggestions(game_odds)
    ]
    if as_json:
        return json.dumps({"orders": orders})
    lines = [f"  - {json.dumps(order, ensure_ascii=False)}" for order in orders]
    return "\n".join(lines) or PlainText(reader).inline(_("There is no order to give."))


@contextmanager
def _progress(reader: Reader) -> Iterator[Callable[[int, int], None]]:
    """Shows progress: as a bar on a terminal, and elsewhere as a line each tenth. A short run shows none."""
    started, tenths = monotonic(), 0
    bars: list[Any] = []

    def tell(done: int, wanted: int) -> None:
        nonlocal tenths
        if monotonic() - started < _QUIET_SECONDS:
            return
        if sys.stderr.isatty():
            if not bars:
                from rich.console import Console
                from rich.progress import Progress

                bars.append(shown.enter_context(Progress(console=Console(stderr=True), transient=True)))
                bars[0].add_task(PlainText(reader).inline(_("Simulating")))
            bars[0].update(bars[0].task_ids[0], completed=done, total=wanted)
        elif tenths < (tenths := 10 * done // wanted):
            complain(reader, _("Simulated {done} of {wanted}.", done=done, wanted=wanted))

    with ExitStack() as shown:
        yield tell
