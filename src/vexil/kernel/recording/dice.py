"""Dice that anyone can check and nobody can foresee. docs/dice.md states the scheme."""

from __future__ import annotations

import hmac
import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import count

from ..inputs.model import Model
from ..inputs.refusal import DiceWanted, HandRoll, WrongDice
from ..text.phrases import Phrase, _

# Stored games find their next link by counting back from the end, so this can never change.
CHAIN_LENGTH = 1000
HOST = "host"
# The `throw` of every hidden roll, since a number would tell how many came before it.
HIDDEN_THROW = 0


class Roll(Model):
    """Dice thrown together. An event that holds one is checked against its entry by `verify`."""

    throw: int
    sides: int
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces)


@lru_cache(maxsize=64)
def chain(secret: bytes, number: int, *, hidden: bool = False) -> tuple[bytes, ...]:
    """A game's nth hash chain: its public end, then its links in the order that rolls take them."""
    name = b"vexil-hidden-chain-%d" if hidden else b"vexil-chain-%d"
    links = [hmac.digest(secret, name % number, "sha256")]
    for _link in range(CHAIN_LENGTH):
        links.append(sha256(links[-1]).digest())
    return tuple(reversed(links))


class CheckableDice:
    """Dice whose faces are computed from one link of a hash chain, so that anybody can check them."""

    def __init__(self, link: bytes) -> None:
        self._words: Iterator[int] = (
            word
            for block in count()
            for word in struct.unpack(">8I", hmac.digest(link, b"vexil-dice-%d" % block, "sha256"))
        )

    def face(self, sides: int) -> int:
        # Words past the last whole multiple of `sides` would favour the low faces.
        fair = 2**32 - 2**32 % sides
        while (word := next(self._words)) >= fair:
            pass
        return word % sides + 1

    def throw(self, label: Phrase, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self.face(sides) for _die in range(count))


class HandDice:
    """Faces that a player rolled and entered."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0
        self._made: list[HandRoll] = []

    def throw(self, label: Phrase, count: int, sides: int) -> tuple[int, ...]:
        faces = tuple(self._faces[self._used : self._used + count])
        for face in faces:
            if not 1 <= face <= sides:
                raise WrongDice(
                    _(
                        "A d{sides} cannot show {face}: {count}d{sides} is wanted for {label}.",
                        sides=sides,
                        face=face,
                        count=count,
                        label=label,
                    )
                )
        if faces:
            self._made.append(HandRoll(label, self._used, faces))
        if len(faces) < count:
            raise DiceWanted(label, count - len(faces), sides, len(self._faces), self._made)
        self._used += count
        return faces

    def check_all_used(self) -> None:
        if self._used < len(self._faces):
            raise WrongDice(
                _(
                    "Too many dice: this order rolls {wanted}, and {given} were given.",
                    wanted=self._used,
                    given=len(self._faces),
                )
            )
