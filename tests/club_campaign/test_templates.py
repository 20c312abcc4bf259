"""The ready-made campaigns, played with values worked out by hand in every language, and at random."""

import pytest

from tests.play import give, open_game
from vexil import conformance
from vexil.conformance.linking import check_as_campaign
from vexil.formats.language import LANGUAGES, Reader
from vexil.kernel import Phrase, Refusal
from vexil.rulesets.club_campaign import RULESET, playtest
from vexil.rulesets.club_campaign.setup.checking import warnings_about
from vexil.rulesets.club_campaign.setup.template_wording import in_language
from vexil.rulesets.club_campaign.setup.templates import template, template_ids

each_template = pytest.mark.parametrize("id", template_ids())
# The shortest campaign that still has every phase twice.
SHORT = {"weeks": 2, "length": 2, "cycles": 2, "seasons": 2, "turns": 3}


class Club:
    """Plays a template in one language. Its methods take the English words."""

    def __init__(self, language):
        self.reader = Reader(language, ruleset=RULESET)

    def say(self, english):
        return self.reader.pattern(Phrase(english))

    def open(self, id, forces, **setup):
        forces = [{"name": each} if isinstance(each, str) else each for each in forces]
        setup["rules"] = in_language(id, self.reader.pattern).as_file()
        setup["forces"] = [each | {"player": each["name"].lower()} for each in forces]
        self.game = open_game("club-campaign", setup)

    def give(self, do, force=None, **fields):
        give(
            self.game,
            force.lower() if force else "referee",
            do,
            **({"force": force} if force else {}),
            **fields,
        )

    def act(self, force, action, do="act", **answers):
        self.give(do, force, action=action, **{"with": answers})

    def challenge(self, force, opponent, **stake):
        self.give("challenge", force, opponent=opponent, **stake)
        self.give("accept", battle=(number := len(self.game.view()["battles"])))
        return number

    def report(self, force, result, sides, battle=None, dice=None):
        sides = sides | {force: sides.get(force, {}) | {"result": self.say(result)}}
        self.give("report", sides=sides, dice=dice, **({"battle": battle} if battle else {}))

    def __getitem__(self, path):
        value = self.game.view()
        for step in path.split("."):
            value = value[step]
        return value

    def each(self, name):
        return [force[name] for force in self["forces"].values()]


@pytest.fixture(params=LANGUAGES)
def club(request):
    return Club(request.param)


def test_the_league_scores_only_the_first_games_of_a_week(club):
    club.open("open-league", "ABC", campaign={"weeks": 2, "cap": 2, "growth": 250})
    club.report("A", "win", {"A": {"painted": True}, "B": {}})
    club.report("A", "draw", {"A": {}, "C": {"painted": True}})
    club.report("A", "win", {"A": {"painted": True}, "C": {}})
    assert club.each("points") == [3 + 1 + 1, 0, 1 + 1]
    club.give("end_phase")
    assert club["campaign.size"] == 1250
    club.report("A", "loss", {"A": {}, "C": {}})
    club.give("end_phase")
    assert (club.each("points"), club.each("wins"), club["winners"]) == ([5, 0, 5], [2, 0, 1], ["A"])


def test_a_swiss_tournament_pairs_the_winners_and_breaks_ties(club):
    club.open("tournament", "ABCD", campaign={"length": 2})
    club.report("A", "win", {"A": {"score": 10}, "B": {"score": 4}}, 1)
    club.report("D", "win", {"C": {"score": 7}, "D": {"score": 8}}, 2)
    assert [set(club[f"battles.{n}.forces"]) for n in (3, 4)] == [{"A", "D"}, {"B", "C"}]
    club.report("A", "draw", {"A": {"score": 5}, "D": {"score": 5}}, 3)
    club.report("B", "draw", {}, 4)
    assert (club.each("points"), club.each("opposition")) == ([4, 1, 1, 4], [5, 5, 5, 5])
    assert (club.each("difference"), club["winners"]) == ([6, -6, -1, 1], ["A"])


def test_in_a_round_robin_of_five_all_meet_once_and_rest_once(club):
    club.open("tournament", "ABCDE", campaign={"system": club.say("Round robin"), "length": 1})
    for number in range(1, 11):
        club.report(min(club[f"battles.{number}.forces"]), "win", {}, number)
    assert len({frozenset(each["forces"]) for each in club["battles"].values()}) == 10
    assert (club.each("points"), club["round"], club["winners"]) == ([15, 12, 9, 6, 3], 5, ["A"])


def test_on_the_ladder_a_winner_climbs_and_an_absentee_slips(club):
    club.open("ladder", "ABCDE", campaign={"weeks": 2, "patience": 2, "lots": "no"})
    assert club.each("rung") == [5, 4, 3, 2, 1]
    for force, opponent in ("EA", "AB"):
        with pytest.raises(Refusal):
            club.challenge(force, opponent)
    club.report("E", "win", {}, club.challenge("E", "B"))
    assert (club.each("rung"), club["forces.E.climbed"]) == ([5, 3, 2, 1, 4], 3)
    club.report("B", "win", {}, club.challenge("C", "B"))
    club.give("end_phase")
    assert club.each("rung") == [5, 3, 2, 1, 4]
    club.give("end_phase")
    assert (club.each("rung"), club["winners"]) == ([4, 3, 2, 1, 5], ["E"])


def test_the_story_branches_and_its_last_chapter_decides(club):
    club.open("story-campaign", "ABCD")
    assert club.each("team") == [club.say("Wardens"), club.say("Raiders")] * 2
    with pytest.raises(Refusal):
        club.challenge("A", "C")
    club.report("B", "win", {"A": {}, "B": {}})
    club.give("end_phase")
    assert club["campaign.chapter"] == club.say("The burning farms")
    club.act("B", "prepare", plan=club.say("Ambush"))
    assert club.each("supplies") == [2, 0, 1, 1]
    # No battle is fought, so a die gives the chapter to the Raiders.
    club.give("end_phase", dice=[3])
    assert club["campaign.chapter"] == club.say("The last gate")
    club.report("C", "win", {"C": {}, "D": {}})
    club.give("end_phase")
    assert (club.each("story"), club.each("glory"), club["winners"]) == ([3, 2, 3, 2], [0, 3, 3, 0], ["C"])


def test_gangs_take_territory_and_their_fighters_scar_and_advance(club):
    say = club.say
    rats = [{"name": "Boss", "kind": say("Leader")}, {"name": "Nib", "kind": say("Henchman"), "xp": 1}]
    crows = [{"name": "Queen", "kind": say("Leader")}, {"name": "Pip", "kind": say("Rookie")}]
    places = [{"name": name, "kind": say("Hideout"), "owner": name} for name in ("Rats", "Crows")]
    club.open(
        "gang-territories",
        [{"name": "Rats", "units": rats}, {"name": "Crows", "units": crows}],
        places=[*places, {"name": "Stalls", "kind": say("Market")}],
        campaign={"cycles": 1},
    )
    club.act("Rats", "equip", fighter="Nib", item=say("Rifle"))
    battle = club.challenge("Rats", "Crows", place="Stalls")
    # Nib's advance is 3 + 4. The Queen rolls 12 and dies; Pip rolls 25 and loses an eye.
    sides = {"Rats": {"best": "Nib"}, "Crows": {"down": ["Queen", "Pip"]}}
    club.report("Rats", "win", sides, battle, dice=[3, 4, 1, 2, 2, 5])
    club.act("Rats", "improve", "choose", gain=say("Shooting +1"))
    club.act("Crows", "promote", "choose", fighter="Pip")
    nib, pip = club["forces.Rats.units.Nib"], club["forces.Crows.units.Pip"]
    assert (nib["cost"], nib["xp"], nib["advances"]) == (50 + 30 + 10, 0, [say("Shooting +1")])
    assert (pip["kind"], pip["injuries"], pip["resting"]) == (say("Leader"), [say("Shooting -1")], True)
    club.act("Crows", "heal", fighter="Pip", injury=say("Shooting -1"))
    club.act("Crows", "hire", recruit=say("Henchman"))
    club.give("end_phase", dice=[1, 2, 3, 4])
    assert club.each("credits") == [100 - 30 + 50 + 60, 100 + 20 - 40 - 50 + 40]
    assert (club.each("reputation"), club.each("rating"), club["winners"]) == ([2, 0], [210, 75], ["Rats"])


def row_of(club, kinds, owners):
    """Places P0, P1… in a line."""
    return [
        {
            "name": f"P{n}",
            "kind": club.say(kind),
            "owner": owner.strip() or None,
            "borders": [f"P{n - 1}"][:n],
        }
        for n, (kind, owner) in enumerate(zip(kinds, owners, strict=True))
    ]


def test_an_empire_earns_settles_builds_and_conquers_its_way_to_the_goal(club):
    places = row_of(club, ["Capital city", "Plain", "Hills", "Forest", "Capital city"], "A BBB")
    club.open("hex-empires", "AB", places=places, campaign={"goal": 4})
    assert club.each("gold") == [20 + 20, 20 + 30]
    club.act("A", "settle", hex="P1")
    with pytest.raises(Refusal):
        club.act("A", "build", hex="P1", plan=club.say("Sawmill"))
    club.act("A", "build", hex="P1", plan=club.say("Farm"))
    club.act("B", "raise", troops=club.say("Cavalry"))
    assert (club.each("gold"), club.each("income"), club.each("army")) == ([0, 15], [40, 30], [1000, 1100])
    with pytest.raises(Refusal):
        club.challenge("A", "B", place="P3")
    battle = club.challenge("A", "B", place="P2")
    club.report("A", "win", {"B": {"routed": [club.say("Cavalry")]}}, battle, dice=[2])
    club.give("end_phase")
    assert (club.each("size"), club.each("upkeep"), club["winners"]) == ([4, 3], [0, 0], ["A"])


def test_in_the_map_war_support_wins_and_the_beaten_retreat(club):
    def army(name, place):
        return {"name": name, "kind": club.say("Army"), "place": place}

    forces = [
        {"name": "A", "units": [army("Van", "P1"), army("Rear", "P1")]},
        {"name": "B", "units": [army("Guard", "P2")]},
    ]
    places = row_of(club, ["Fortress", "Plain", "Town", "Hills", "Fortress"], "AABBB")
    club.open("map-war", forces, places=places, campaign={"share": 80})
    club.act("A", "march", army="Van", goal="P2")
    club.act("A", "support", army="Rear", goal="P2")
    club.give("end_phase")
    assert (club["battles"], club["forces.B.units.Guard.place"]) == ({}, "P3")
    assert (club.each("score"), club.each("allowed")) == ([6, 4], [2, 1])
    club.act("A", "march", army="Van", goal="P3")
    club.give("end_phase")
    club.report("A", "draw", {}, 1)
    assert (club["forces.A.units.Van.place"], club["places.P3.owner"]) == ("P2", "B")
    club.act("A", "march", army="Van", goal="P3")
    club.give("end_phase")
    # The Guard is scattered, and a new army musters in its fortress.
    club.report("A", "crushing win", {}, 2, dice=[3])
    assert club[f"forces.B.units.{club.say('Army')}.place"] == "P4"
    assert (club.each("score"), club["winners"]) == ([3 + 1 + 2 + 1 + 1, 3], ["A"])


def test_in_the_umpired_march_depots_supply_and_a_forest_hides_an_ambush(club):
    def unit(name, kind, place):
        return {"name": name, "kind": club.say(kind), "place": place}

    forces = [
        {"name": "A", "units": [unit("Horse", "Cavalry", "P1"), unit("Base", "Depot", "P0")]},
        {"name": "B", "units": [unit("Foot", "Infantry", "P4"), unit("Guard", "Infantry", "P5")]},
    ]
    places = row_of(club, ["Fortress", "Plain", "Plain", "Town", "Forest", "Fortress"], "A    B")
    club.open("umpired-march", forces, places=places, campaign={"carried": 1, "reach": 3})
    club.act("A", "march", corps="Horse", goal="P5")
    club.act("B", "build", corps="Guard")
    club.give("end_phase")
    assert (club["forces.A.units.Horse.place"], club["places.P3.owner"]) == ("P3", "A")
    assert (club["forces.A.units.Horse.supply"], club["forces.A.units.Base.supply"]) == (1, 4 + 1 + 3 - 1)
    assert (club["forces.B.units.Guard.figures"], club.each("score")) == (28, [5, 3])
    assert club.game.seen_by("a").view()["forces"]["B"]["units"] == {}
    club.give("end_phase")
    assert club["battles.1"] == {"status": "open", "place": "P4", "forces": ["A", "B"]}
    sides = {"A": {"result": club.say("loss"), "losses": {"Horse": 5}}, "B": {"losses": {"Foot": 2}}}
    give(club.game, "a", "report", battle=1, sides=sides)
    give(club.game, "b", "confirm", battle=1)
    assert (club["forces.A.units.Horse.place"], club.each("men")) == ("P3", [7 + 4, 30 + 28 + 4])


@each_template
def test_a_template_has_no_warning_and_a_label_for_everything_in_every_language(id):
    for language in LANGUAGES:
        rules = in_language(id, Reader(language, ruleset=RULESET).pattern)
        assert warnings_about(rules) == []
        assert (rules.text == template(id).text) == (language == "en")
        for owner in ("campaign", "force", "unit", "place"):
            labels = [value.label for value in rules.values.of(owner).values()]
            assert None not in labels and len(set(labels)) == len(labels)
        assert all(each.label for each in (*rules.actions.values(), *rules.tables.values()))
        assert 3 <= sum(value.ask for value in rules.values.campaign.values()) <= 5


@each_template
@pytest.mark.parametrize("count", [2, 16])
def test_a_template_opens_from_its_players_names_alone(id, count):
    names = ", ".join(f"Player {n}" for n in range(count))
    view = open_game("club-campaign", {"rules": id, "force_names": names}).view()
    assert (view["status"], view["round"], view["tasks"]) == ("running", 1, 0)
    owners = {place["owner"] for place in view["places"].values()} - {None}
    assert len(owners) == (count if template(id).kinds.place else 0)


@each_template
def test_a_template_conforms_strictly(id, monkeypatch):
    def game(rng):
        file = playtest.game_on(template(id), rng)
        file["setup"]["campaign"] = {
            key: each for key, each in SHORT.items() if key in template(id).values.campaign
        }
        return file

    def with_news(players):
        linked.extend(RULESET.as_campaign.battles(players.game.position.state))
        check_as_campaign(players)

    linked = []
    monkeypatch.setattr(playtest, "game", game)
    monkeypatch.setattr("vexil.conformance.checks.check_as_campaign", with_news)
    conformance.check(RULESET, 1, strict=True)
    # The news of a battle's game are only tried while such a battle is open.
    assert bool(linked) == bool(template(id).battles.played_as)
