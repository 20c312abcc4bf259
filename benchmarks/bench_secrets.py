"""What hidden state costs: the umpired march, against the same rules with nothing hidden."""

import time
from datetime import UTC, datetime
from typing import Any

from vexil import catalogue
from vexil.kernel import REFEREE, Command, Game
from vexil.rulesets.club_campaign.setup.templates import template

RULESET = catalogue.ruleset("club-campaign")
START = datetime(2026, 3, 1, tzinfo=UTC)
DAYS = 3


def in_the_open(rules: Any) -> Any:
    """Less their sight, their secret values and their private lines."""
    if isinstance(rules, list):
        return list(map(in_the_open, rules))
    if not isinstance(rules, dict):
        return rules
    dropped = ("secret", "sight", "to") if "say" in rules else ("secret", "sight")
    return {key: in_the_open(value) for key, value in rules.items() if key not in dropped}


def play(rules: dict[str, Any], players: int) -> tuple[float, float]:
    """The milliseconds of an order, with the look at whose move it is that a server adds, and its bytes."""
    forces = [{"name": f"Army {n}", "player": f"player {n}"} for n in range(players)]
    game = Game.open(RULESET, {"rules": rules, "forces": forces}, at=START, secret=b"bench")
    day = [Command(each["player"], "done", START, {"force": each["name"]}) for each in forces]
    for each in forces:
        goal = game.view()["forces"][each["name"]]["units"]["Main depot"]["place"]
        march = {"force": each["name"], "action": "march", "with": {"corps": "First corps", "goal": goal}}
        day.insert(0, Command(each["player"], "act", START, march))
    started = time.process_time()
    for command in day * DAYS:
        game.give(command)
        for seat in [REFEREE, *game.seats]:
            game.awaits(seat)
    orders = len(day) * DAYS
    stored = sum(len(each.line) + len(each.hidden or "") for each in game.log.between(2, game.tally.head))
    return (time.process_time() - started) * 1000 / orders, stored / orders


def main() -> None:
    rules = template("umpired-march").as_file()
    for players in (4, 16):
        (open_ms, open_bytes), (ms, size) = play(in_the_open(rules), players), play(rules, players)
        print(
            f"{players} players: an order takes {ms:.1f} ms against {open_ms:.1f} ({ms / open_ms:.1f}x), "
            f"and {size:,.0f} bytes against {open_bytes:,.0f} ({size / open_bytes:.1f}x)"
        )


if __name__ == "__main__":
    main()
