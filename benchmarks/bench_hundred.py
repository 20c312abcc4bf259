"""Random players, in CPU time: playing a campaign, against giving the same orders once they are known.

Playing includes all that is noted for the charts. Giving is the interpreter alone, with no log to write.
"""

import time
from contextlib import suppress
from random import Random

from vexil import catalogue
from vexil.kernel import Order, Rehearsal
from vexil.rulesets.club_campaign.odds.forecast import Start, sample_start
from vexil.rulesets.club_campaign.odds.players import RandomPlayers
from vexil.rulesets.club_campaign.odds.record import Recorder, Stopped
from vexil.rulesets.club_campaign.setup.templates import template_ids

RULESET = catalogue.ruleset("club-campaign")
FORCES, CAMPAIGNS, REPEATS, TARGET = 6, 10, 3, 2


class Noting(Rehearsal):
    given: list[Order]

    def give(self, order: Order) -> None:
        self.given.append(order)
        super().give(order)


def costs(start: Start, seed: int) -> tuple[float, float, int]:
    """The seconds to play one campaign and to give its orders again, and their number."""
    recorder = Recorder()
    played, replayed = Noting(RULESET, Random(seed), recorder.watch), Rehearsal(RULESET, Random(seed), id)
    played.given = []
    recorder.follow(played.state)
    for each in (played, replayed):
        each.state.simulated = True
        start.prepare(each, Random(seed))
    began = time.process_time()
    with suppress(Stopped):
        RandomPlayers(played, recorder, Random(f"players {seed}")).play(lambda: None)
    between = time.process_time()
    for order in played.given:
        replayed.give(order)
    ended = time.process_time()
    assert recorder.record.last_round < played.state.round or replayed.state == played.state
    return between - began, ended - between, len(played.given)


def main() -> None:
    print(f"{FORCES} sample forces. Target: playing costs at most {TARGET} times giving.")
    print(f"{'template':20} {'orders':>7} {'playing':>10} {'giving':>10} {'ratio':>6}")
    for id in template_ids():
        start = sample_start(RULESET, {"rules": id}, FORCES)
        runs = [[costs(start, seed) for _repeat in range(REPEATS)] for seed in range(CAMPAIGNS)]
        playing, giving, orders = (
            sum(min(each[part] for each in repeats) for repeats in runs) / CAMPAIGNS for part in range(3)
        )
        ratio = playing / giving
        verdict = "" if ratio <= TARGET else "  MISSED"
        print(f"{id:20} {orders:7.0f} {playing * 1000:7.1f} ms {giving * 1000:7.1f} ms {ratio:6.2f}{verdict}")


if __name__ == "__main__":
    main()
