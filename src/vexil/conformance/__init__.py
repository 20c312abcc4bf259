"""The suite that every rule set must pass, a third party's too: `check(RULESET, seed)`.

It needs a `playtest` module in the rule set's package, with:

- `game(rng)`: a random game's `setup` and `options`;
- optionally `answer(prompt, scene, rng)`: the fields of a prompt that cannot be filled blindly, else None;
- optionally `WEIGHTS`: how often to give each order, 1 by default, so that games reach their end;
- optionally `is_shorthand(command, scene)`: whether a legal order that no prompt offers is only a shorter
  way, for game files and programs, to do what prompts do offer.
"""

from .checks import ConformanceWarning, check
from .players import RandomPlayers

__all__ = ["ConformanceWarning", "RandomPlayers", "check"]
