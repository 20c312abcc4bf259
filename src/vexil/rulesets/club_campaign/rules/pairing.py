"""K5: pairs the forces for a round of battles. It works on their positions in a list.

With an odd number of forces, one has a bye: it sits the round out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

# Two positions, the lower first. With an odd number of forces, the one after the last stands for the bye.
Pair = tuple[int, int]


class Pairing:
    def __init__(self, meetings: Mapping[Pair, int], byes: Sequence[int]) -> None:
        """Takes how often each pair has met, and how many byes each force has had."""
        self._forces = len(byes)
        self._size = len(byes) + len(byes) % 2
        self._repeats = Counter(meetings)
        if len(byes) % 2:
            # A second bye is worse than any number of rematches.
            weight = sum(meetings.values()) + 1
            self._repeats.update({(force, len(byes)): had * weight for force, had in enumerate(byes)})

    def in_order(self) -> list[Pair]:
        """The pairs with the fewest repeats.

        Within that, the last has the bye, and each meets the next below.
        """
        pairs = self._greedy()
        return pairs if 2 * len(pairs) == self._size else self._best()

    def round_robin(self) -> list[Pair]:
        """The pairs of the least played round of the circle method.

        Pairing one round at a time can reach a dead end.
        """
        if self._size == 0:
            return []
        circle = min(self._circle_rounds(), key=self._cost)
        if self._cost(circle) == 0:
            return circle
        best = self.in_order()
        return best if self._cost(best) < self._cost(circle) else circle

    def _cost(self, pairs: list[Pair]) -> int:
        return sum(self._repeats[pair] for pair in pairs)

    def _circle_rounds(self) -> Iterator[list[Pair]]:
        last = self._size - 1
        for turn in range(last):
            facing = (((turn + step) % last, (turn - step) % last) for step in range(1, self._size // 2))
            yield sorted([(turn, last), *((min(pair), max(pair)) for pair in facing)])

    def _wishes(self) -> Iterator[list[Pair]]:
        """For the bye and then for each force, its possible pairs from the best to the worst."""
        if self._size > self._forces:
            yield [(force, self._forces) for force in reversed(range(self._forces))]
        for force in range(self._forces):
            yield [(force, other) for other in range(force + 1, self._forces)]

    def _greedy(self) -> list[Pair]:
        free, pairs = set(range(self._size)), []
        for wishes in self._wishes():
            if pair := next(
                (pair for pair in wishes if free.issuperset(pair) and not self._repeats[pair]), None
            ):
                free.difference_update(pair)
                pairs.append(pair)
        return sorted(pairs)

    def _best(self) -> list[Pair]:
        # It is slow to import, and most pairings never need it.
        import networkx

        # Each wish outweighs all later ones together, and one repeat outweighs all wishes.
        base, graph = self._size + 1, networkx.Graph()
        for order, wishes in enumerate(self._wishes()):
            for rank, pair in enumerate(wishes):
                weight = self._repeats[pair] * base ** (base + 1) + rank * base ** (base - order)
                graph.add_edge(*pair, weight=weight)
        return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
