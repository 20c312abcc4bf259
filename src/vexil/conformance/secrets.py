"""Checks that no seat can learn what another has sealed, nor the dice to come."""

from __future__ import annotations

import re
from dataclasses import replace

from vexil.kernel import REFEREE, Game, Perspective, Refusal
from vexil.kernel.recording.dice import chain
from vexil.kernel.recording.hidden_parts import told_to
from vexil.kernel.recording.log import RawEntry

from .players import Move, RandomPlayers, entries_of

_MARKER = re.compile(r"marker\d+x")
# Hashes differ whatever is sealed, and so do the addresses by which Python shows some objects.
_HASH, _ADDRESS = re.compile(r"[0-9a-f]{64}"), re.compile(r" at 0x[0-9a-fA-F]+")
_OTHER_ANSWERS = 3


def without_noise(shown: object) -> str:
    return _ADDRESS.sub("", _HASH.sub("#" * 64, repr(shown)))


def everything_shown(seen: Perspective) -> dict[str, object]:
    return {
        "status": seen.status(),
        "view": seen.view(),
        "prompts": seen.prompts(),
        "board": seen.board(),
        "map": seen.drawing(),
        "story": seen.story(seen.entry - 10),
        "posts": [(each.title, list(each.blocks)) for each in seen.bulletins()],
        "log": list(seen.log_lines()),
    }


def check_words_stay_sealed(players: RandomPlayers) -> None:
    """Checks that no seat is shown the next dice link, or a marker word that another seat sealed."""
    game = players.game
    entries = [(stored, told_to(stored, REFEREE)) for stored in entries_of(game)]
    events = [event for _stored, entry in entries for event in entry.events]
    opened = {event["entry"] for event in events if event["event"] == "game.unsealed"}
    sealers = {event["entry"]: event["seat"] for event in events if event["event"] == "game.sealed"}
    next_link = chain(players.secret, game.tally.chain)[game.tally.links_spent + 1].hex()
    # A sealed order may name a thing that an earlier, public, order gave a marker for its name.
    public_since = {
        word: entry.number
        for stored, entry in reversed(entries)
        for word in _MARKER.findall(_written(stored))
    }
    for seat in [None, *players.seats()]:
        shown = repr(everything_shown(game.seen_by(seat)))
        words = set(_MARKER.findall(shown))
        assert next_link not in shown, f"{seat} can see the next dice link"
        for stored, entry in entries:
            if stored.private and entry.number not in opened and sealers[entry.number] != seat:
                sealed = words.intersection(_MARKER.findall(stored.private))
                leaked = [word for word in sealed if public_since.get(word, entry.number) >= entry.number]
                assert not leaked, f"{seat} can see the secret of entry {entry.number}"


def check_answers_stay_sealed(players: RandomPlayers, move: Move, before: bytes) -> None:
    """Checks that other seats would see the same had the move, just sealed, held other answers.

    `before` is the game's snapshot from before the move.
    """
    game, sealed = players.game, entries_of(players.game)[-1]
    if move.prompt is None or not _stays_sealed(sealed):
        return
    seals = [seal for seal in game.position.kernel_state.seals.values() if seal.entry == game.tally.head]
    readers = {move.command.by, *(seal.seat for seal in seals), *(seal.shown_to for seal in seals)}
    for _attempt in range(_OTHER_ANSWERS):
        other = players.fork(before, entries=game.tally.head - 1)
        fields = other.answer(move.prompt, move.seat, move.command.at)
        if fields == move.command.fields:
            continue
        try:
            stored = other.game.give(replace(move.command, fields=fields, say="Other words"))
        except Refusal:
            continue
        if _stays_sealed(stored):
            # Both come from the snapshot, since one that is read back may show 8 as 8.0.
            same = players.fork(before, entries=game.tally.head - 1).game
            same.give(move.command)
            for seat in [None, *(seat for seat in players.seats() if seat not in readers)]:
                _check_same(same, other.game, seat, f"{move.command.fields} from {fields}")
            return


def _written(stored: RawEntry) -> str:
    return stored.line + (stored.hidden or "")


def _stays_sealed(stored: RawEntry) -> bool:
    """Whether an entry sealed something and opened no seal. A round's last order may open even its own."""
    return stored.private is not None and '"game.unsealed"' not in _written(stored)


def _check_same(game: Game, other: Game, seat: str | None, answers: str) -> None:
    here, there = everything_shown(game.seen_by(seat)), everything_shown(other.seen_by(seat))
    for part in here:
        assert without_noise(here[part]) == without_noise(there[part]), (
            f"by its {part}, {seat or 'a spectator'} can tell the sealed answers {answers}"
        )
