"""Rewrites logs as a forger would, from docs/log.md alone."""

import json
from hashlib import sha256


def compact(entry):
    return json.dumps(entry, separators=(",", ":"), ensure_ascii=False)


def forge(game, number, alter, *, relink=True):
    """The log's lines with one entry altered and hashed again. With `relink`, so are all that follow."""
    lines = [stored.line for stored in game.log]
    previous = None
    for index in range(number - 1, len(lines) if relink else number):
        entry = json.loads(lines[index])
        del entry["hash"]
        if previous is None:
            alter(entry)
        else:
            entry["prev"] = previous
        previous = sha256(compact(entry).encode()).hexdigest()
        lines[index] = compact({"hash": previous, **entry})
    return lines
