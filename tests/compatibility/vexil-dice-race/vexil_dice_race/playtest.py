from random import Random
from typing import Any


def game(rng: Random) -> dict[str, Any]:
    return {"setup": {"drivers": ["Ana", "Bruno", "Chiara"][: rng.randint(2, 3)]}}
