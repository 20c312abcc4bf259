"""The fleet season and the kingdoms, in every language. The test speaks for the battles' games."""

import pickle

import pytest

from tests.club_campaign.test_templates import Club, row_of
from tests.play import give, open_game, refused, told
from vexil import catalogue
from vexil.formats.language import LANGUAGES
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.importing import load
from vexil.formats.reading.spreadsheet.columns import layout_of
from vexil.formats.reading.spreadsheet.export import write_records
from vexil.formats.writing.render import PlainText
from vexil.kernel import Command, Effort, Refusal, fought_as
from vexil.rulesets.club_campaign import RULESET
from vexil.rulesets.club_campaign.display.reopening import proposed_steps
from vexil.rulesets.club_campaign.setup.catalogue_rows import editable_catalogues, row_model

ODDS = catalogue.odds(RULESET)
FORUM_POST = """
[b]Nom :[/b] Cobra
Type : Escorteur
Classe : Cobra
BCL : 1
PDS : 7
AGI : 3
Coût : 450
Armement : 3 ALe F2, 2 PA F6 (stock 4)
"""


@pytest.fixture(params=LANGUAGES)
def club(request):
    return Club(request.param)


def season(club=None, **values):
    """A and B have a starbase each, on either side of a mining world."""
    club = club or Club("en")
    places = row_of(club, ["Starbase", "Mining world", "Starbase"], "A B")
    club.open("fleet-season", "AB", places=places, campaign={"pirates": 0} | values)
    return club


def meet(club):
    """A's cruiser Ajax and B's corvettes Bee and Wasp, in the middle."""
    for force, model, name in (("A", "Cruiser", "Ajax"), ("B", "Corvette", "Bee"), ("B", "Corvette", "Wasp")):
        club.act(force, "buy", model=club.say(model), called=name)
        club.act(force, "move", goal="P1", ships=[name])


def encounter(club):
    (found,) = RULESET.as_campaign.battles(club.game.position.state)
    return found


def settle(club, winner, units, **answers):
    """`units` has the answers by `Force/Unit`, and `answers` those of each force."""
    parties = {
        party.key: {
            "result": "win" if party.key == winner else "loss",
            "answers": answers.get(party.key, {}),
            "units": {unit.key: units.get(unit.key, {}) for unit in party.units},
        }
        for party in encounter(club).parties
        if party.units
    }
    give(club.game, "clock", "news", battle=encounter(club).key, what="fought", parties=parties, receipt="r")


def is_refused(club, force, action, **answers):
    return refused(club.game, force.lower(), "act", force=force, action=action, **{"with": answers})


def test_ships_fight_stay_lost_or_damaged_and_are_repaired(club):
    meet(season(club))
    club.act("A", "attack", site="P1", enemy="B")
    ships = fought_as("space-combat").setup(encounter(club))["ships"]
    assert [(each["name"], each["hull"], len(each["weapons"])) for each in ships] == [
        ("Ajax", 20, 2),
        ("Bee", 6, 1),
        ("Wasp", 6, 1),
    ]
    for action, answers in (("sell", {}), ("repair", {}), ("give_ship", {"friend": "B"})):
        is_refused(club, "A", action, ship="Ajax", **answers)
    fates = {
        "A/Ajax": {"fate": "flying", "hull_lost": 5},
        "B/Bee": {"fate": "destroyed"},
        "B/Wasp": {"fate": "paralysed"},
    }
    settle(club, "A", fates, A={"credits": 100}, B={"insurance": 200})
    assert club.each("credits") == [2000 - 1200 + 100, 2000 - 800 + 200]
    assert not club["forces.B.units.Bee.active"]
    is_refused(club, "A", "attack", site="P1", enemy="B")
    club.act("B", "repair", ship="Wasp")
    club.act("A", "attack", site="P1", enemy="B")
    assert fought_as("space-combat").setup(encounter(club))["damage"] == {"Ajax": 5}
    settle(club, "A", {"B/Wasp": {"fate": "destroyed"}}, A={"credits": 100}, B={"insurance": 200})
    club.act("A", "repair", ship="Ajax")
    club.give("end_phase")
    # A quarter of the hull costs 1200 × 50% / 4, and freeing Wasp 400 × 25%. A now holds the mining world.
    assert club.each("credits") == [900 + 100 - 150 + 200 + 100, 1400 - 100 + 200 + 200]


def test_a_design_is_priced_waits_for_the_referee_and_is_refunded_if_rejected(club):
    season(club)
    design = {"model": club.say("Corvette"), "plating": 4, "screens": 1, "guns": [club.say("Torpedoes")]}
    club.act("A", "design", called="Dream", **design)
    assert club["forces.A.credits"] == 2000 - (400 + 4 * 30 + 60 + 250)
    for action, answers in (("sell", {"ship": "Dream"}), ("copy", {"model": "Dream"})):
        is_refused(club, "A", action, **answers)
    give(club.game, "referee", "choose", force="A", action="reject")
    assert club["forces.A.credits"] == 2000
    club.act("A", "design", called="Hope", **design)
    give(club.game, "referee", "choose", force="A", action="approve")
    club.act("A", "copy", model="Hope")
    assert club["forces.A.units.Hope 2"] == club["forces.A.units.Hope"]
    assert [club[f"forces.A.units.Hope.{name}"] for name in ("hull", "cost", "place")] == [10, 830, "P0"]


def test_a_sister_ship_is_built_while_its_model_fights(club):
    meet(season(club, purse=3000))
    club.act("A", "design", model=club.say("Corvette"), called="Hope", plating=4)
    give(club.game, "referee", "choose", force="A", action="approve")
    club.act("A", "move", goal="P1", ships=["Hope"])
    club.act("A", "attack", site="P1", enemy="B")
    club.act("A", "copy", model="Hope", called="Faith")
    assert [club[f"forces.A.units.Faith.{name}"] for name in ("hull", "place")] == [10, "P0"]
    assert club["forces.A.credits"] == 3000 - 1200 - 2 * 520
    is_refused(club, "A", "sell", ship="Hope")


def test_the_forms_say_what_each_part_of_a_design_costs_and_what_a_sale_pays():
    club = season()
    meet(club)
    forms = {each.fixed.get("action"): each for each in club.game.prompts("a")}
    model, _called, plating, _screens, guns = forms["design"].asks[0].asks
    (ship,) = forms["sell"].asks[0].asks
    hints = [model.picks[0].hint, plating.help, guns.picks[-1].hint, ship.picks[0].hint]
    assert list(map(PlainText().inline, hints)) == [
        "Credits: 400",
        "Credits: 30 each",
        "Credits: 250",
        "Credits: +600",
    ]


def test_a_design_shows_its_total_before_it_is_paid():
    scene = season().game.scene("a")

    def says(**answers):
        fields = {"force": "A", "action": "design", "with": {"called": "Dream", **answers}}
        return PlainText().render(ODDS.answers["act"](scene, fields, Effort(1)).figures).strip()

    assert says(model="Corvette", plating=4, guns=["Torpedoes"]).endswith("Credits: 770")
    assert says(model="Cruiser", plating=30) == "Credits: 2100 needed, 2000 available."
    with pytest.raises(Refusal):
        says(plating=4)


def test_a_payout_that_was_spent_is_owed_when_its_battle_is_reopened():
    club = season()
    meet(club)
    club.act("A", "attack", site="P1", enemy="B")
    wrecks = {"B/Bee": {"fate": "destroyed"}, "B/Wasp": {"fate": "destroyed"}}
    settle(club, "A", wrecks, A={"credits": 200}, B={"insurance": 400})
    club.act("B", "buy", model="Cruiser")
    club.act("B", "buy", model="Corvette")
    give(club.game, "clock", "news", battle="1", what="rewound")
    club.give("reopen", battle=1, reason="A slip")
    assert club.each("credits") == [800, -400]
    is_refused(club, "B", "give_credits", friend="A", amount=1)
    settle(club, "A", wrecks, A={"credits": 200}, B={"insurance": 400})
    assert club.each("credits") == [1000, 0]


def test_reopening_warns_of_what_cannot_be_taken_back_from_a_purse_with_a_floor():
    club = season()
    meet(club)
    club.act("A", "attack", site="P1", enemy="B")
    settle(club, "A", {"B/Bee": {"fate": "destroyed"}}, A={"credits": 100}, B={"insurance": 200})
    club.act("B", "give_credits", friend="A", amount=1350)

    def warnings():
        campaign = club.game.position.state
        steps = [PlainText().inline(each.words) for each in proposed_steps(campaign, campaign.battle(1))]
        return [each for each in steps if "spent" in each]

    assert warnings() == []
    rules = club.game.position.state.rules.as_file()
    rules["values"]["force"]["credits"]["least"] = 0
    club.give("amend", rules=rules, reason="No debts")
    assert warnings() == ["B, Credits: take away 200 (of which 150 is already spent, and stays so)"]


def test_no_credit_comes_from_nothing():
    club = season(resale=100, bounty_percent=80, cover=100)
    assert club["campaign.insurance_percent"] == 20
    for amount in (-5, 0, 2001, 0.5):
        is_refused(club, "A", "give_credits", friend="B", amount=amount)
    is_refused(club, "A", "give_credits", friend="A", amount=5)
    is_refused(club, "A", "design", model="Corvette", called="Cheap", plating=-5)
    meet(club)
    club.act("A", "attack", site="P1", enemy="B")
    # Insurance is for wrecks alone, and a paralysed ship sells for less by the bounty that it gave.
    settle(club, "A", {"B/Bee": {"fate": "paralysed"}}, A={"credits": 320}, B={"insurance": 400})
    for force, ship in (("A", "Ajax"), ("B", "Bee"), ("B", "Wasp")):
        club.act(force, "sell", ship=ship)
    is_refused(club, "A", "sell", ship="Ajax")
    assert club.each("credits") == [2320, 1680]


def test_only_free_ships_nearby_that_have_not_moved_may_reinforce():
    club = season(purse=9000)
    meet(club)
    for name in ("Near", "Tired", "Draft"):
        club.act("A", "design" if name == "Draft" else "buy", model="Corvette", called=name)
    club.give("intervene", reason="A test", steps=[{"set": 'unit("A/Tired").moved', "to": "yes"}])
    club.act("A", "attack", site="P1", enemy="B")
    assert [unit.name for party in encounter(club).parties for unit in party.reserves] == ["Near"]
    give(
        club.game,
        "clock",
        "news",
        battle="1",
        what="joined",
        joined=[{"party": "A", "side": "A", "unit": "A/Near"}],
    )
    settle(club, "A", {})
    assert club["forces.A.units.Near.place"] == "P1"


def test_with_no_map_a_ship_goes_anywhere_and_a_latecomer_has_the_starting_credits():
    club = Club("en")
    club.open("fleet-season", "A", place_names="Gate, Reef, Nebula", campaign={"pirates": 0, "purse": 500})
    give(club.game, "referee", "enlist", force={"name": "B", "player": "b"})
    for force in "AB":
        club.act(force, "buy", model="Corvette")
    club.act("A", "move", goal=club["forces.B.home"], ships=["Corvette"])
    club.act("A", "attack", site=club["forces.B.home"], enemy="B")
    assert club.each("credits") == [100, 100]


def test_pirates_raid_hold_no_phase_up_and_start_no_season_alone(club):
    pirates = club.say("Pirates")
    club.open("fleet-season", "")
    assert (club["round"], list(RULESET.computer_seats(club.game.position.state))) == (1, [pirates])
    season(club, pirates=2)
    club.act("A", "buy", model=club.say("Cruiser"), called="Ajax")
    club.act("A", "move", goal="P1", ships=["Ajax"])
    club.give("done", "A")
    club.give("done", "B", dice=[4])
    assert (club["round"], club["battles.1.forces"]) == (2, [pirates, "A"])
    assert [len(party.units) for party in encounter(club).parties] == [2, 1]
    assert not club.game.awaits(pirates)


def test_the_attack_form_gives_the_odds_of_its_battle():
    club = season()
    meet(club)
    scene = club.game.scene("a")
    weighed = {
        each.fixed["action"]
        for each in club.game.prompts("a")
        if each.do == "act" and ODDS.weighs_draft(scene, each)
    }
    assert weighed == {"attack", "design"}
    before = club.game.snapshot()
    fields = {"force": "A", "action": "attack", "with": {"site": "P1", "enemy": "B"}}
    forecast = ODDS.answers["act"](scene, fields, Effort(200))
    assert set(forecast.outcomes) == {"A", "B", None} and forecast.outcomes["A"].value > 0.5
    assert club.game.snapshot() == before
    (prospect,) = RULESET.as_campaign.prospects(scene)
    assert [[unit.name for unit in party.units] for party in prospect.parties] == [["Ajax"], ["Bee", "Wasp"]]


def test_the_odds_count_a_hidden_value_as_its_kinds():
    def chance(hull):
        rules = {
            "values": {"unit": {"hull": {"secret": True}, "weapons": {"type": "list"}}},
            "kinds": {"unit": {"Sloop": {"hull": 4, "weapons": ["2 ALe F2"]}}},
            "phases": [{"name": "Play", "actions": ["raid"], "battles": ["challenge"]}],
            "actions": {"raid": {"do": [{"battle": "forces"}]}},
            "battles": {"played_as": "space-combat"},
        }
        forces = [
            {"name": name, "player": name.lower(), "units": [{"name": name, "kind": "Sloop", "hull": own}]}
            for name, own in (("A", 4), ("B", hull))
        ]
        scene = open_game("club-campaign", {"rules": rules, "forces": forces}).seen_by("a").scene
        outcomes = ODDS.answers["challenge"](scene, {"force": "A", "opponent": "B"}, Effort()).outcomes
        assert ODDS.answers["act"](scene, {"force": "A", "action": "raid"}, Effort()).outcomes == outcomes
        return outcomes

    assert chance(4) == chance(400) and chance(4)["A"].value == pytest.approx(chance(4)["B"].value)


def rows_in(club, catalogue, text):
    """As the process that reads strangers' files gets its model."""
    model = pickle.loads(pickle.dumps(row_model(club.game.position.state.book, catalogue)))
    return load(text.encode(), RULESET, model, "").rows


def test_the_catalogue_takes_forum_posts_and_spreadsheets_and_leaves_bought_ships_alone(club):
    season(club)
    armoury, corvette = club.say("armoury"), club.say("Corvette")
    club.act("A", "buy", model=corvette, called="Old")
    sheet = f"Nom;Type;Classe;BCL;PDS;AGI;Prix;Armes\n{corvette};Escorteur;Furet;0;3;4;100;1 ALe F1"
    ships = rows_in(club, "kinds", FORUM_POST) + rows_in(club, "kinds", sheet)
    club.give("catalogue", of="kinds", rows=ships, remove=[club.say("Cruiser")])
    assert club.say("Ion frigate") not in told(club.game)
    guns = rows_in(club, armoury, "[b]Lance[/b] : 1 ALo F8 - 1 200 crédits\n- Gatling : 6 ALe F1 (90)")
    assert [(each["weapons"], each["cost"]) for each in guns] == [("1 ALo F8", 1200), ("6 ALe F1", 90)]
    club.give("catalogue", of=armoury, rows=guns)
    club.act("A", "buy", model=corvette, called="New")
    club.act("A", "design", model="Cobra", called="Mine", guns=["Gatling"])
    assert [club[f"forces.A.units.{name}.cost"] for name in ("Old", "New", "Mine")] == [400, 100, 540]
    assert club["forces.A.units.Mine.weapons"] == ["3 ALe F2", "2 PA F6 stock 4", "6 ALe F1"]
    is_refused(club, "A", "buy", model=club.say("Cruiser"))


@pytest.mark.parametrize(
    "sheet",
    [
        "Nom;Catégorie;Nombre;Force;Ion;Munitions;Prix\nLance;ALo;2;5;oui;;120\nDard;PA;1;6;non;4;90",
        "Weapon,Type,Count,Force,Ion,Stock,Cost\nLance,heavy,2,5,x,,120\nDard,missile,1,6,,4,90",
        "Arma\tPrezzo\tCategoria\tQuantità\tForza\tIonica\tScorta\n"
        "Lance\t120\tpesante\t2\t5\tsì\t\nDard\t90\tmissili\t1\t6\t\t4",
        "Nom;Armes;Prix\nLance;2 ALo F5 ion;120\nDard;1 PA F6 stock 4;90",
    ],
)
def test_a_sheet_of_weapons_may_have_a_column_for_each_trait(club, sheet):
    rows = rows_in(season(club), club.say("armoury"), sheet)
    assert rows == [
        {"name": "Lance", "weapons": "2 ALo F5 ion", "cost": 120},
        {"name": "Dard", "weapons": "1 PA F6 stock 4", "cost": 90},
    ]


@pytest.mark.parametrize("price", ["120 cre\u0301dits", "120 €"])
def test_a_weapons_price_may_end_in_a_sign_or_a_word_with_a_separate_accent(price):
    assert [each["cost"] for each in rows_in(season(), "armoury", f"Laser : 2 ALe F2 - {price}")] == [120]


def test_a_wrong_trait_of_a_weapon_is_refused_at_its_cell():
    with pytest.raises(FileMistake, match="C2"):
        rows_in(season(), "armoury", "Name;Category;Force;Cost\nLance;heavy;strong;120")


def test_a_ship_in_the_catalogue_needs_no_type_or_class():
    club = season()
    club.give("catalogue", of="kinds", rows=rows_in(club, "kinds", "Tug\nBCL 0 / PDS 6 / AGI 1\nCoût : 100"))
    club.act("A", "buy", model="Tug")
    assert club["forces.A.units.Tug.hull"] == 6


@pytest.mark.parametrize("id", ["fleet-season", "kingdoms"])
def test_each_catalogues_spreadsheet_template_loads_back(club, id):
    club.open(id, "A")
    book = club.game.position.state.book
    for name in editable_catalogues(book):
        layout = layout_of(RULESET, row_model(book, name))
        rows = rows_in(
            club, name, write_records(layout, layout.importer.examples, "csv", club.reader).decode()
        )
        club.give("catalogue", of=name, rows=rows)
        assert {each["name"] for each in layout.importer.examples} <= set(
            club.game.position.state.book.rows_of(name)
        )


@pytest.mark.parametrize(
    ("fields", "place", "words"),
    [
        (
            {"of": "armoury", "rows": [{"name": "Wand", "weapons": "magic", "cost": 1}]},
            ("rows", 0),
            "3 ALe F2",
        ),
        ({"of": "kinds", "rows": [{"name": "Hulk"}]}, ("rows", 0, "shield"), ""),
        ({"of": "armoury", "remove": ["Torpedos"]}, ("remove", 0), "Torpedoes"),
        ({"of": "spells", "remove": ["Torpedoes"]}, ("of",), "no catalogue"),
        ({"of": "kinds"}, ("rows",), "Add a row"),
    ],
)
def test_a_bad_catalogue_is_refused_at_its_place(fields, place, words):
    refusal = refused(season().game, "referee", "catalogue", **fields)
    assert refusal.place == place and words in str(refusal)


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Laser : 2 ALe F2 - 1,200 credits", ("2 ALe F2", 1200)),
        ("Laser\u00a0: 2 ALe F2 – Prix : 1\u202f200\r", ("2 ALe F2", 1200)),
        ("**Siluri**: 2 PA F6 (stock 4), costo 250", ("2 PA F6 (stock 4)", 250)),
        ("Torpedoes : 2 PA F6 (stock 4)", None),
    ],
)
def test_a_pasted_weapons_price_is_read_or_its_line_is_left_out(line, read):
    rows = rows_in(season(), "armoury", f"Gun : 1 ALe F1 - 5\n{line}")
    assert [(each["weapons"], each["cost"]) for each in rows[1:]] == ([read] if read else [])


def test_a_catalogue_at_the_opening_replaces_the_samples():
    club = season()
    club.open("fleet-season", "A", catalogues={"kinds": rows_in(club, "kinds", FORUM_POST)})
    assert list(club.game.position.state.rules.kinds.unit) == ["Cobra"]
    assert list(club["forces.Pirates.units"]) == ["Cobra", "Cobra 2"]
    with pytest.raises(Refusal) as caught:
        club.open("fleet-season", "A", catalogues={"kinds": [{"name": "Hulk"}]})
    assert caught.value.place[-4:] == ("catalogues", "kinds", 0, "shield")


def test_levies_march_clash_and_their_survivors_carry_on(club):
    say = club.say
    club.open(
        "kingdoms",
        "AB",
        places=row_of(club, ["Fortress", "Plain", "Town", "Fortress"], "AABB"),
        campaign={"share": 100},
    )
    sheet = "Name,Men,Armour,Cost\nGuard,40,heavy,30"
    club.give("catalogue", of="kinds", rows=rows_in(club, "kinds", sheet))
    club.act("A", "raise", troops=say("Spearmen"), camp="P1", called="Pikes")
    club.act("B", "raise", troops=say("Peasants"), camp="P2", called="Mob")
    club.act("B", "raise", troops="Guard", camp="P2")
    assert club["forces.B.units.Guard.armour"] == say("heavy armour")
    club.give("end_phase")
    march = {"force": "A", "action": "march", "with": {"goal": "P2", "host": ["Pikes"]}}
    assert ODDS.answers["act"](club.game.scene("a"), march, Effort(50)).outcomes["A"].value < 0.9
    club.act("A", "march", **march["with"])
    club.give("end_phase")
    armies = fought_as("mass-combat").setup(encounter(club))["armies"]
    assert [
        [(unit["men"], unit["armour"], unit["experience"]) for unit in army["units"]] for army in armies
    ] == [
        [(80, "light", "normal")],
        [(100, "none", "militia"), (40, "heavy", "normal")],
    ]
    fates = {
        "A/Pikes": {"fate": "steady", "men_lost": 20},
        "B/Mob": {"fate": "fled", "men_lost": 70},
        "B/Guard": {"fate": "destroyed", "men_lost": 40},
    }
    settle(club, "A", fates)
    pikes, mob = club["forces.A.units.Pikes"], club["forces.B.units.Mob"]
    assert (pikes["men"], pikes["experience"], mob["men"], mob["place"]) == (60, say("veteran"), 30, "P3")
    assert (club["forces.B.units.Guard.active"], club["places.P2.owner"]) == (False, "A")
    club.act("A", "refill", levy="Pikes")
    # Taxes, less a tenth of each levy's cost in wages. A quarter of the Pikes cost 50 / 4, rounded up.
    assert club.each("gold") == [200 - 50 + 40 + 15 + 30 - 5 - 13, 200 - 20 - 30 + 40 - 2]


def test_pirates_mend_their_hulls_between_turns():
    club = season(pirates=1)
    club.game.give(
        Command(
            "referee",
            "intervene",
            club.game.time,
            {"steps": [{"set": "units.damage", "to": 3}], "reason": "A mine"},
        )
    )
    (raider,) = club.game.position.state.units.values()
    assert raider.values["damage"] == 3
    club.give("done", "A")
    club.give("done", "B")
    assert raider.values["damage"] == 0
