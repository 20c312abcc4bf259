from pytest import approx

from tests.odds.asking import every_roll, odds, tally
from tests.play import give, open_game
from vexil import catalogue
from vexil.conformance.players import RandomPlayers


def city(**options):
    armies = [
        {"name": "Cult", "player": "ana", "faction": "renegades", "holds": ["arsenal", "customs"]},
        {"name": "Guard", "player": "bob", "faction": "imperial-guard", "holds": ["hab-gamma", "cadian-hq"]},
        {"name": "Kabal", "player": "cleo", "faction": "dark-eldar", "holds": ["purification"]},
    ]
    return open_game(
        "city-campaign", {"map": "port-seuil", "colonists": ["palace"], "armies": armies}, **options
    )


def test_the_blast_is_what_every_roll_through_the_referee_gives():
    game = city(blast_roll=5)
    give(game, "ana", "pass", army="Cult")
    give(game, "bob", "pass", army="Guard")
    give(game, "cleo", "advance", army="Kabal", sector="emperor-mount")
    give(game, "ana", "advance", army="Cult", sector="hab-gamma")
    give(game, "bob", "pass", army="Guard")
    give(game, "cleo", "pass", army="Kabal")

    def pins(game):
        return {
            (id, pin)
            for id, sector in game.position.state.sectors.items()
            for pin in sector.pins
            if id != "arsenal"
        }

    found = odds(game)["blast"]
    ends = list(every_roll(game, "ana", "detonate", army="Cult"))
    assert found["lost"] == approx(
        tally((str(len(pins(game) - pins(after))), chance) for after, chance in ends)
    )
    assert {
        (id, pin): chance for id, each in found["pins"].items() for pin, chance in each.items()
    } == approx(tally((pin, chance) for after, chance in ends for pin in pins(game) - pins(after)))
    assert found["points"] == approx(
        tally(
            (name, chance * army["points"])
            for after, chance in ends
            for name, army in after.view()["armies"].items()
        )
    )
    assert odds(ends[0][0])["blast"] is None


def test_another_armys_blast_can_be_asked_for():
    assert odds(city(), "detonate", army="kabal")["blast"]["pins"] == {
        "cadian-hq": {"Guard": 0.5},
        "hab-gamma": {"Guard": 0.5},
    }


def test_epic_says_that_it_has_nothing_to_forecast():
    found = odds(RandomPlayers(catalogue.ruleset("epic-campaign"), 0).game)
    assert "no dice to forecast" in found["policy"]
    assert found["outcomes"] == {}
