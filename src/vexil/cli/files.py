"""`vexil run` and `vexil verify`."""

from __future__ import annotations

import json
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from vexil.formats.language import Reader
from vexil.formats.reading import logfile
from vexil.formats.reading.documents import FileMistake, read_bytes
from vexil.formats.reading.gamefile import GameFile, Played
from vexil.formats.writing.parts import LONGEST, SHORTEST, joined, parts
from vexil.formats.writing.post import Post, bulletins, chapters, named_post, post
from vexil.formats.writing.render import RENDERERS, PlainText, Renderer
from vexil.kernel import REFEREE, Perspective, _, find, spelling
from vexil.kernel.recording.verify import verify as verify_log

from .console import FAILED, UNREADABLE, Language, LanguageOption, complain, readable, show, stop

_LONGEST_LINK = 200


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    bbcode = "bbcode"
    forumactif = "forumactif"
    discord = "discord"
    html = "html"


def run(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game files, in YAML or JSON.")],
    markup: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="The report's markup.")
    ] = Format.text,
    language: LanguageOption = Language.en,
    seat: Annotated[
        str, typer.Option("--as", metavar="PLAYER", help="Show what this player sees, or a `spectator`.")
    ] = REFEREE,
    seed: Annotated[str | None, typer.Option(help="Any text: the same seed gives the same dice.")] = None,
    log: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write the game's log to this file.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the final view, or the refusal, as JSON.")
    ] = False,
    name: Annotated[
        str | None,
        typer.Option(
            "--post",
            metavar="NAME",
            help="Print one post: opening, latest, briefing, standings, or an entry's number.",
        ),
    ] = None,
    length: Annotated[
        int | None,
        typer.Option(min=SHORTEST, max=LONGEST, help="Split posts into parts of this many characters."),
    ] = None,
    link: Annotated[str | None, typer.Option(metavar="URL", help="End each part with this address.")] = None,
) -> None:
    """Play game files and print their reports."""
    reader = Reader(language)
    if log and len(files) > 1:
        stop(reader, _("--log takes one game file at a time."))
    if link and len(link) > _LONGEST_LINK:
        stop(reader, _("--link holds at most {most} characters.", most=_LONGEST_LINK))
    status = 0
    for path in files:
        try:
            file = GameFile.read(path)
            reader = replace(reader, ruleset=file.ruleset)
            played = file.play(seed)
        except FileMistake as mistake:
            complain(reader, mistake.message)
            status = UNREADABLE
            continue
        for note in file.notes:
            complain(reader, note)
        game = played.game
        with readable(reader):
            viewer = _viewer(game.seats, seat)
        seen = game.seen_by(viewer)
        # Before the report, since a reader that closes the pipe early ends the command.
        if log:
            _write_log(log, path, logfile.as_file(seen.log_lines()), reader)
        if as_json:
            show(played_json(played, viewer, reader))
        else:
            renderer = RENDERERS[markup](reader)
            with readable(reader):
                posts = _named(seen, name, link) if name else _whole(seen, renderer, length, link)
            show(joined([part for each in posts for part in parts(each, renderer, length)]))
        for failure in played.failures:
            complain(reader, failure.message)
            status = max(status, FAILED)
    raise typer.Exit(status)


def _viewer(players: list[str], name: str) -> str | None:
    """The seat that `--as` names. `spectator` gives None, unless a player is called so."""
    if name.casefold() == "spectator" and not spelling(name, players):
        return None
    return find({each: each for each in [REFEREE, *players]}, name, _("player"))


def _named(seen: Perspective, name: str, link: str | None) -> list[Post]:
    """The posts that `--post` names. `briefing` stands for all of `briefing-1`, `briefing-2` and so on."""
    several = [each for each in bulletins(seen) if each.startswith(f"{name.casefold()}-")]
    return [named_post(seen, each, link) for each in several or [name]]


def _whole(seen: Perspective, renderer: Renderer, length: int | None, link: str | None) -> list[Post]:
    """The whole story as one post or, in a format that shortens long posts, as a post for each round."""
    title, passages = seen.title, seen.story()
    whole = post(title, passages, link)
    if not renderer.most_parts or len(parts(whole, renderer, length)) == 1:
        return [whole]
    return [post(title if each[0].number == 1 else None, each, link) for each in chapters(passages)]


def played_json(played: Played, viewer: str | None, reader: Reader) -> str:
    if played.refused is None:
        return json.dumps({"view": played.game.seen_by(viewer).view()})
    number, refusal = played.refused
    message = PlainText(reader).inline(refusal.message)
    return json.dumps({"refused": {"order": number, "rule": refusal.rule, "message": message}})


def _write_log(log: Path, game_file: Path, content: bytes, reader: Reader) -> None:
    try:
        if log.exists() and log.samefile(game_file):
            stop(reader, _("{file}: the log would overwrite the game file.", file=str(log)))
        log.write_bytes(content)
    except OSError as error:
        stop(reader, _("{file}: the log cannot be written: {cause}.", file=str(log), cause=error.strerror))


def verify(
    log: Annotated[Path, typer.Argument(help="An exported log, in JSON Lines.")],
    receipt: Annotated[
        str | None, typer.Option(metavar="HASH", help="An earlier receipt, which the log must hold.")
    ] = None,
    language: LanguageOption = Language.en,
) -> None:
    """Check a log's hashes, dice and sealed orders, and name the first bad entry."""
    reader = Reader(language)
    if receipt is not None and not receipt.strip():
        # An unset shell variable must not pass for a receipt that was found.
        stop(reader, _("--receipt is empty."))
    with readable(reader):
        content = read_bytes(log, logfile.MOST_LOG_BYTES)
    if not any(line.startswith("{") for line in logfile.lines(content)):
        stop(
            reader,
            _("{file}: this is not a log. `vexil run --log` and a game's page write one.", file=str(log)),
        )
    verdict = verify_log(logfile.lines(content), receipt)
    show(PlainText(reader).render(logfile.verdict_report(verdict)))
    raise typer.Exit(FAILED if verdict.fault else 0)
