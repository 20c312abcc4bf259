"""What space and mass combat declare, and how the guide's rule set and conformance take to the link."""

import re
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.club import game_of, order
from tests.linking.seasons import attack, season, setup, view
from tests.play import SECRET, START, give, refused
from vexil import catalogue, conformance
from vexil.club.games.links import settling
from vexil.conformance.linking import check_as_battle, check_as_campaign
from vexil.conformance.players import RandomPlayers
from vexil.kernel import Aftermath, Combatant, Encounter, Game, Party, Refusal, Term
from vexil.kernel.fielding import Fielding
from vexil.rulesets.space_combat import playtest
from vexil.rulesets.space_combat.setup.models import Profile

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "linked-battles.md").read_text()
SPACE, MASS = catalogue.ruleset("space-combat"), catalogue.ruleset("mass-combat")
ARMOURY = {
    "weapons": {
        "Laser": {"category": "légère", "force": 2, "count": 0, "ammo": 0, "versus": ""},
        "2 Pounder": {"category": "heavy", "force": 5, "ion": True, "versus": "cruiser: 2, fighter: 0,5"},
        "Harpoon": {"category": "PA", "force": 6, "count": 2, "ammo": 3, "shielded": True},
        "Odd": {"category": "medium", "force": 1},
    }
}


def ship(**values):
    return SPACE.as_battle.check_unit(Combatant("1", "Lance", "escort", {"hull": 6} | values), ARMOURY)[0]


def opened(ruleset, *parties, **values):
    fielding = Fielding.of(
        ruleset, Encounter(key="1", title="", played_as=ruleset.id, parties=parties, values=values)
    )
    return fielding.open(START, SECRET), fielding.cast


def party(name, seat, side, **units):
    return Party(name, name, seat, side, [Combatant(key, key, "", values) for key, values in units.items()])


@pytest.mark.parametrize(
    ("weapons", "lines"),
    [
        (["laser", "2 x Laser"], [{"category": "light", "count": 3, "force": 2, "name": "Laser"}]),
        (
            "3 ALe F2; 1 ALo F4",
            [{"category": "light", "count": 3, "force": 2}, {"category": "heavy", "count": 1, "force": 4}],
        ),
        (
            ["2 Pounder"],
            [
                {
                    "category": "heavy",
                    "count": 1,
                    "force": 5,
                    "name": "2 Pounder",
                    "ion": True,
                    "versus": {"cruiser": 2, "fighter": 0.5},
                }
            ],
        ),
        (
            ["Harpoon", "2 Harpoon"],
            [{"category": "missile", "count": 6, "force": 6, "name": "Harpoon", "ammo": 9, "shielded": True}],
        ),
        ("", []),
    ],
)
def test_weapons_come_from_the_catalogue_or_the_forums_notation(weapons, lines):
    assert [line.model_dump(exclude_defaults=True) for line in ship(weapons=weapons).weapons] == lines


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"hull": 0}, "Lance cannot fight. Hull"),
        ({"damage": 6}, "Hull already lost: It must be less"),
        ({"damage": -1}, "Hull already lost"),
        ({"agility": 1.5}, "Agility"),
        ({"weapons": ["Lazer"]}, "Did you mean “Laser”"),
        ({"weapons": ["Odd"]}, "light, heavy or missile"),
        ({"weapons": ["2000 x Laser"]}, "Weapons"),
    ],
)
def test_a_wrong_profile_names_the_ship_and_the_value(values, words):
    with pytest.raises(Refusal, match=words):
        ship(**values)


def test_any_ship_comes_back_whole_from_its_plain_values():
    rng = Random(20)
    for number in range(100):
        record = playtest.ship(rng, "Lance")
        record["weapons"] = [line | {"name": f"Gun {number}-{n}"} for n, line in enumerate(record["weapons"])]
        assert ship(**SPACE.as_battle.values_of(record)) == Profile.model_validate(record)


def test_an_ion_victory_paralyses_and_a_player_with_two_forces_has_one_share():
    ions = {"hull": 9, "cost": 100, "weapons": ["60 ALo F9 ion"]}
    game, cast = opened(
        SPACE,
        party("Red", "ana", "A", Axe=ions),
        party("Pink", "ana", "A", Bow={"hull": 9, "damage": 4}),
        party("Blue", None, "B", Cat={"hull": 99, "cost": 1000, "weapons": ["1 ALe F1"]}),
        bounty_percent=30,
    )
    give(game, "referee", "fire", ship="Cat")
    give(game, "referee", "resolve")
    assert cast.report(game) is None
    give(game, "referee", "validate")
    report = cast.report(game)
    assert {key: (each.result, each.answers["credits"]) for key, each in report.items()} == {
        "Red": ("win", 300),
        "Pink": ("win", 0),
        "Blue": ("loss", 0),
    }
    assert report["Blue"].units == {"Cat": {"fate": "paralysed", "hull_left": 99, "hull_lost": 0}}
    assert report["Pink"].units == {"Bow": {"fate": "flying", "hull_left": 5, "hull_lost": 4}}


def test_allies_make_one_army_whose_traits_may_be_in_french():
    game, _cast = opened(
        MASS,
        party(
            "Red",
            "ana",
            "A",
            Knights={"men": 50, "weapons": "lourdes", "armour": "Heavy", "mobility": "monté"},
        ),
        party("Pink", "cid", "A", Levy={"men": 10, "base": 0, "morale": "", "leader": "Aude", "command": 2}),
        party("Blue", None, "B", Mob={"men": 5}),
    )
    seen = game.view()
    assert (seen["units"]["Knights"]["power"], seen["units"]["Levy"]["leader"]) == (550, "Aude")
    assert {name: (army["player"], army["men"]) for name, army in seen["armies"].items()} == {
        "A": ("ana", 60),
        "B": (None, 5),
    }
    refused(game, "ana", "play_battle")


def test_one_order_plays_a_mass_battle_through_its_nights():
    game, cast = opened(
        MASS, party("Red", None, "A", Host={"men": 500}), party("Blue", None, "B", Horde={"men": 500})
    )
    give(game, "referee", "set_options", options={"day_hours": 1})
    give(game, "referee", "play_battle")
    assert game.view()["day"] > 1 and cast.report(game)


@pytest.mark.parametrize(
    ("sides", "words"),
    [("ABC", "exactly two sides"), ("AA", "exactly two sides"), ("AB", "B brings no unit")],
)
def test_three_sides_or_an_empty_one_make_no_game(sides, words):
    parties = [
        party(side, None, side, **({} if n == 1 else {f"U{n}": {"men": 5}})) for n, side in enumerate(sides)
    ]
    with pytest.raises(Refusal, match=words):
        opened(MASS, *parties)


@pytest.mark.parametrize("ruleset", [SPACE, MASS], ids=lambda ruleset: ruleset.id)
def test_the_docs_name_all_that_passes(ruleset):
    section = GUIDE.split(f"### {ruleset.name}")[1].split("\n#")[0]
    for term in (*ruleset.as_battle.takes, *ruleset.as_battle.gives):
        assert f"`{term.name}`" in section


@pytest.fixture
def race(monkeypatch):
    """The guide's own code, installed."""
    monkeypatch.syspath_prepend(ROOT / "examples" / "vexil-dice-race")
    exec(re.search("```python\n(.*?)```", GUIDE, re.DOTALL)[1], names := {})
    ruleset, installed = catalogue.ruleset, catalogue.installed
    monkeypatch.setattr(
        catalogue, "ruleset", lambda id: names["RULESET"] if id == "dice-race" else ruleset(id)
    )
    monkeypatch.setattr(catalogue, "installed", lambda id: id == "dice-race" or installed(id))
    return names["RULESET"]


@pytest.mark.django_db
def test_the_guides_rule_set_conforms_and_fights_a_campaigns_battle(race):
    conformance.check(race, 1, strict=True)
    rules = """
    name: The games
    values: {campaign: {track: {start: 1}}, force: {wins: {}}, unit: {ran: {}}}
    phases: [{name: Play, battles: [challenge]}]
    battles:
      played_as: dice-race
      after:
        - {if: battle.result = "win", add: 1, to: force.wins}
        - {each: battle.fielded, do: [{add: unit.lengths, to: unit.ran}]}
    standings: [force.wins]
    """
    forces = """
    - {name: Red, player: ana, units: [{name: Chariot, place: Mill}]}
    - {name: Blue, player: bob, units: [{name: Chariot, place: Mill}]}
    """
    battle = attack(row := season(rules, forces))
    order(battle, "ana", "drive")
    settling.tick()
    red = view(row)["forces"]["Red"]
    assert (red["wins"], red["units"]["Chariot"]["ran"]) == (1, game_of(battle).view()["lengths"]["ana"])


def _changed(**changes):
    def aftermath(state, parties):
        after = SPACE.as_battle.aftermath(state, parties)
        return after and replace(after, **changes)

    return {"aftermath": aftermath}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"aftermath": lambda *_arguments: None}, "has no aftermath"),
        (
            {
                "aftermath": lambda state, _parties: Aftermath(
                    winner=None, units={name: {} for name in state.ships}
                )
            },
            "before it is fought",
        ),
        (_changed(winner="Nobody"), "not one of the two sides"),
        (_changed(units={}), "says nothing of"),
        (_changed(parties={}), "but gives"),
        ({"gives": [replace(term, type="flag") for term in SPACE.as_battle.gives]}, "not a flag"),
        ({"takes": [Term("agility", "", required=True)]}, "agility is required"),
        ({"takes": [Term("fate", "")]}, "share a name"),
        ({"fielded": lambda _state: ["Lance", "Lance 2"]}, "lacks a reinforcement"),
    ],
)
def test_conformance_finds_a_wrong_declaration(fault, words):
    with pytest.raises(AssertionError, match=words):
        check_as_battle(RandomPlayers(replace(SPACE, as_battle=replace(SPACE.as_battle, **fault)), 0))


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({}, None),
        ({"reported": lambda _state: {}}, "no receipt is kept"),
        ({"battles": lambda _state: [SPACE.as_battle.example] * 2}, "share a key"),
        ({"battles": lambda _state: [SPACE.as_battle.example]}, "still open"),
    ],
)
def test_conformance_tells_a_campaign_each_kind_of_news(fault, words):
    campaigns = catalogue.ruleset("club-campaign")
    players = RandomPlayers(SPACE, 0)
    ruleset = replace(campaigns, as_campaign=replace(campaigns.as_campaign, **fault))
    players.game = game = Game.open(ruleset, setup(), at=START, secret=players.secret)
    give(game, "ana", "challenge", force="Red", opponent="Blue", place="Mill")
    give(game, "bob", "accept", battle=1)
    with pytest.raises(AssertionError, match=words) if words else nullcontext():
        check_as_campaign(players)
    assert game.tally.head == 3
