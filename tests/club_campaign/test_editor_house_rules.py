"""Real clubs' harder rules, entered with only what blanks offer and a spreadsheet user types, and played."""

import re

import pytest

from tests.club_campaign.campaigns import run, seen
from tests.club_campaign.editing import Editing
from tests.play import give, open_game, refused
from vexil.kernel import Line

GANGS = """
words: {force: gang, forces: gangs, unit: fighter, units: fighters, place: turf, places: turfs}
values:
  force: {credits: {}, fame: {}}
  unit: {injuries: {type: list}}
  place: {price: {start: 2}, building: {type: text}}
kinds:
  unit: {Leader: {}, Junior: {}}
  place: {Settlement: {}, Mountain: {price: 3}}
standings: [force.fame]
battles: {stake: places, asks: {down: {type: unit, many: yes}}}
"""
AFTER = "battles.after"


class Organiser(Editing):
    def fill(self, at, *blanks):
        """Each blank is `id: words`, which its list must offer, or `id= typed`, or `:button`."""
        for blank in blanks:
            if blank.startswith(":") or re.fullmatch(r"[\w.]+:[\w-]+", blank):
                self.press(f"{at}.{blank}".replace(".:", ":"))
                continue
            id, sign, words = re.fullmatch(r"([\w.]+)([:=]) (.*)", blank).groups()
            if sign == ":":
                assert words in self.offers(f"{at}.{id}")
            self.type(f"{at}.{id}", words)

    def step(self, steps, verb, *blanks):
        """Adds one to this list, and gives its id."""
        path = self.press(f"{steps}:add-{verb}").address["at"]
        self.fill(at := f"{steps}.{re.findall(r'[0-9]+', path)[-1]}", *blanks)
        return at

    def paste(self, grid, text, button="replace"):
        editor = self.open("tables")
        editor.take({"do": [f"r.{grid}:{button}"], f"r.{grid}:pasted": [text]})
        boxes = (getattr(each, "context", {}) for each in editor.page.walk())
        return next(box for box in boxes if box.get("outcome"))

    def play(self, places=()):
        assert self.mistakes() == {}
        units = [{"name": kind, "kind": kind} for kind in self.rules.get("kinds", {}).get("unit", ())]
        forces = [{"name": name, "player": name, "units": units} for name in ("Red", "Blue", "Green")]
        places = [{"name": kind, "kind": kind, "owner": "Red"} for kind in places]
        return open_game("club-campaign", {"rules": self.rules, "forces": forces, "places": places})


def fight(game, winner="Red", loser="Blue", dice=(), place="Settlement", **answers):
    sides = {winner: {"result": "win"}, loser: answers}
    give(game, "referee", "report", sides=sides, dice=list(dice), **({"place": place} if place else {}))


def test_an_injury_that_comes_twice_retires_a_fighter():
    club = Organiser(GANGS)
    club.press("tables:add", "Wounds")
    club.paste("tables.0", "1 Roll d6 more times\n2 -1 Toughness\n3 Lost eye\n4-6 Unhurt", "paste")
    rows = "tables.0.rows"
    each = club.step(AFTER, "each", "each: Down")
    club.step(f"{each}.do", "table")
    club.rules["tables"]["wounds"]["rows"]["3"]["do"] = [{"if": "_", "then": [], "else": []}]
    club.fill(f"{rows}.2.do.0", "if.0.left: Injuries of this fighter", "if.0.right= Lost eye")
    club.step(f"{rows}.2.do.0.then", "remove", "remove: this fighter")
    club.step(f"{rows}.2.do.0.else", "add", "to: Injuries of this fighter", "add= Lost eye")
    assert club.widget(f"{rows}.2.do.0.if.0.test").shown == "has"
    game = club.play(["Settlement"])
    for active in (True, False):
        fight(game, dice=[3], down=["Junior"])
        assert seen(game, "forces.Blue.units.Junior.active") is active
    club.type(f"{rows}.2.do.0.if.0.right", "Lost eyes")
    (remark,) = club.open("words").findings
    assert club.say(remark.message) == "No rule ever gives it “Lost eyes”. Did you mean “Lost eye”?"
    assert sum(len(each.warnings) for each in club.open("tables").page.walk()) == 1


@pytest.mark.parametrize(("test", "paid"), [("double", 90), ("no double", 110)])
def test_a_handful_of_dice_is_tested_for_a_double(test, paid):
    club = Organiser(GANGS)
    club.step(AFTER, "let", "be: 3 dice of 6 sides")
    add = club.step(AFTER, "add", "to: Credits of this gang", "add= the total of Outcome x 10", ":with-if")
    club.fill(add, "if.0.left: Outcome", f"if.0.test= {test}")
    assert (club.widget(f"{add}.if.0.left").shown, club.widget(f"{add}.if.0.test").shown) == ("Outcome", test)
    fight(game := club.play(["Settlement"]), dice=[2, 5, 2, 1, 4, 6])
    assert seen(game, "forces.Red.credits") + seen(game, "forces.Blue.credits") == paid


def test_a_score_counts_each_beaten_opponent_once():
    club = Organiser("values: {force: {score: {is: _}, kills: {}}}\nstandings: [force.score]")
    beaten = "the number of different beaten opponents of this force"
    club.fill("values.force.0", f"is: {beaten}", f"is= 2 x {beaten} + Kills")
    assert club.widget("values.force.0.is").shown == f"2 × {beaten} + Kills of this force"
    game = club.play()
    for winner, loser in (("Red", "Blue"), ("Red", "Blue"), ("Red", "Green"), ("Blue", "Red")):
        fight(game, winner, loser, place=None)
    assert [seen(game, f"forces.{name}.score") for name in ("Red", "Blue", "Green")] == [4, 2, 0]


def test_lots_settle_only_what_is_still_tied():
    club = Organiser()
    club.open("winning").take({"do": ["r:common-lots"]})
    run(game := club.play(), "[{add: 1, to: 'force(\"Green\").gold'}]")
    for dice, ranks in (([2, 1], [3, 2, 1]), ([1, 2], [2, 3, 1])):
        give(game, "referee", "end_phase", dice=dice)
        assert [seen(game, f"forces.{name}.rank") for name in ("Red", "Blue", "Green")] == ranks


def test_a_price_is_raised_by_what_is_bought():
    club = Organiser(GANGS)
    club.press("actions:add", "Claim")
    club.press("actions.0.asks:add", "Tile")
    club.fill("actions.0", "asks.0.type= place", "cost:add")
    club.fill("actions.0", 'cost.0= Price of Tile + IF(Building of Tile = "Castle"; 1; 0)')
    shown = "Price of Tile + (if Building of Tile is “Castle”, 1; otherwise 0)"
    assert club.widget("actions.0.cost.0").shown == shown
    run(
        game := club.play(["Mountain"]),
        "[{set: places.building, to: {text: Castle}}, {add: 7, to: forces.credits}]",
    )
    claim = {"force": "Blue", "action": "claim", "with": {"tile": "Mountain"}}
    give(game, "Blue", "act", **claim)
    assert seen(game, "forces.Blue.credits") == 3
    refused(game, "Blue", "act", **claim)


def test_players_read_a_condition_in_the_organisers_words_and_then_as_it_is_enforced():
    club = Organiser()
    club.open("battles").take({"do": ["r:common-no_rematches"]})
    club.type("battles.needs.0.note", "Never the same foe twice.")
    blocks = club.open("battles").players_page()
    lines = [club.say(each.text) for each in blocks if isinstance(each, Line)]
    enforced = lines[lines.index("Never the same foe twice.") + 1]
    assert enforced.startswith("It is allowed only if the opponent is not among “Last opponents”")


WOUNDS = """
tables:
  wounds:
    die: d6
    rows:
      1: {text: Dead, do: [{say: dead}]}
      2: {text: Bad leg, do: [{say: leg}]}
      3: {text: Bad arm, do: [{say: arm}]}
      4: {text: Shaken, do: [{say: shaken}]}
      5-6: Unhurt
"""


def test_a_paste_keeps_the_effects_of_reworded_rows_and_tells_of_those_that_go():
    club = Organiser(WOUNDS)
    box = club.paste("tables.0", "1 Bad\n2 Lame\n3 Shaken\n4-5 Dead, gear lost\n6 Fine")
    effects = {key: row.get("do") for key, row in club.rules["tables"]["wounds"]["rows"].items()}
    assert {key: steps[0]["say"] for key, steps in effects.items() if steps} == {
        "2": "leg",
        "3": "shaken",
        "4-5": "dead",
    }
    assert (box["reworded"], box["gone"]) == (
        ["2 Lame ← Bad leg", "4-5 Dead, gear lost ← Dead"],
        ["3 Bad arm"],
    )


def test_a_pasted_price_list_tells_of_the_rows_that_go_and_its_slips_are_listed_on_every_tab():
    club = Organiser("catalogues: {wares: {Sword: {price: 10, hands: 1}, Bow: {price: 15}}}")
    assert club.paste("catalogues.0", "Sabre\t10\nBow\t12\nAxe\t5")["gone"] == ["Sword"]
    club.type("catalogues.0.1.0", "1O")
    (remark,) = club.open("words").findings
    assert (remark.path, remark.is_mistake) == (("catalogues", "wares", "Bow", "price"), False)
    assert sum(len(each.warnings) for each in club.open("tables").page.walk()) == 1
