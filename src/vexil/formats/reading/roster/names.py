"""What the name of a model says about how many there are, and about the unit that it belongs to."""

from __future__ import annotations

import re
from functools import lru_cache

from vexil.kernel.inputs.importing import plain

_ARMED = re.compile(r" (?:with|w|avec|con) .*")
_PAIR = re.compile(r"^(?:an? |une |una )?(?:pair of|paire d[eu]?|coppia di) | (?:pair|paire|coppia)$")


@lru_cache(maxsize=256)
def _stems(name: str) -> set[str]:
    """Its words, cut so that a singular and its plural are alike."""
    words = plain(name).split()
    return {re.sub(r"(?<=..)(?:m[ae]n|ies|ves|es|[aefiosyz])$", "", word)[:7] for word in words if word[2:]}


def names_its_models(name: str, unit: str) -> bool:
    """Whether `name` is that of the unit's own models.

    In `Warden Squad`, `Warden` and `Warden with axe` are, and `Warden axe` is not.
    """
    stems = _stems(_ARMED.sub("", plain(name)))
    return bool(stems) and stems <= _stems(unit)


def shares_a_word(name: str, unit: str) -> bool:
    return bool(_stems(name) & _stems(unit))


def is_pair(name: str) -> bool:
    """Whether the name stands for two models: `Scout Titan Pair`, but not `Duellist with sword pair`."""
    return bool(_PAIR.search(_ARMED.sub("", plain(name))))
