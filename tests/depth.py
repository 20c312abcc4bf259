"""How much random play the tests do. CI does little, and `make test DEPTH=5` five times as much."""

import os

DEPTH = int(os.environ.get("DEPTH", "1"))


def seeds(count, first=0):
    return range(first, first + count * DEPTH)
