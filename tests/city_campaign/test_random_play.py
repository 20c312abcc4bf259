"""What holds after every order of a random campaign."""

from itertools import combinations

import pytest

from vexil import catalogue
from vexil.conformance import RandomPlayers
from vexil.kernel import Refusal


@pytest.mark.parametrize("seed", range(100, 108))
def test_f15_nothing_goes_below_its_floor_and_the_map_stays_lawful(seed):
    players = RandomPlayers(catalogue.ruleset("city-campaign"), seed)
    game = players.game
    while not game.status().over and game.tally.head < 120:
        try:
            game.give(players.next_move().command)
        except Refusal:
            continue
        campaign = game.position.state
        for sector in campaign.sectors.values():
            assert sector.works >= 0
            assert (sector.battle is not None) == sector.contested
            assert not any(campaign.are_allies(*pair) for pair in combinations(sector.fighters, 2))
            assert sector.ceded_to is None or campaign.are_allies(sector.controller, sector.ceded_to)
        for army in campaign.armies.values():
            assert sum(army.gains.values()) == campaign.points(army) >= 0
            for unit in army.units.values():
                assert min(unit.experience, unit.battles) >= 0
                assert unit.sector is None or army.name in campaign.sectors[unit.sector].fighters
        sealed = [
            note
            for _sector, battle in campaign.pending()
            for notes in battle.notes.values()
            for note in notes.values()
        ]
        assert sealed.count(None) == len(game.position.kernel_state.seals)
