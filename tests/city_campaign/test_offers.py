"""What is offered is what the checks allow, and an undo leaves no later entry wrong."""

from tests.city_campaign.positions import advance, campaign, order, pins, settle, wait_for
from tests.play import give, open_game, refused
from vexil.kernel import Command
from vexil.rulesets.city_campaign.display.board import board
from vexil.rulesets.city_campaign.playtest import is_shorthand
from vexil.rulesets.city_campaign.rules.turns import Advance


def reported():
    game = campaign("customs:temple", Cult="customs", Guard="temple", Tau="arsenal")
    order(game, "Cult", "deploy", "customs", unit="Mob")
    advance(game, "Cult", "temple")
    order(game, "Cult", "deploy", "temple", unit="Mob")
    wait_for(game, "Tau")
    give(game, "cult", "report", sector="temple", winner="Cult")
    return game


def awaited(game, seat):
    return set(game.ruleset.awaits(game.scene(seat)))


def test_a_confirmation_stands_once_the_round_has_counted_its_points():
    game = reported()
    give(game, "guard", "confirm", sector="temple")
    assert "undo" in [prompt.do for prompt in game.prompts("guard")]
    order(game, "Tau", "pass")
    assert refused(game, "guard", "undo").rule == "undo"
    assert pins(game, "temple") == ["Cult"]


def test_the_turn_a_confirmation_and_a_dispute_are_awaited():
    game = reported()
    assert awaited(game, "tau") == {"pass", "fortify", "detonate"}
    assert [awaited(game, seat) for seat in ("guard", "cult", "referee")] == [{"confirm"}, set(), set()]
    give(game, "guard", "report", sector="temple", winner="Guard")
    assert [awaited(game, seat) for seat in ("guard", "cult", "referee")] == [set(), {"confirm"}, {"report"}]


def test_every_sector_that_the_check_allows_is_offered():
    game = open_game(
        "city-campaign",
        {"armies": [{"name": "Orks", "player": "orks", "faction": "orks", "holds": []}]},
    )
    for _turn in range(20):
        scene = game.scene("orks")
        legal = [id for id in scene.state.sectors if scene.allows(Advance, army="Orks", sector=id)]
        [prompt] = [prompt for prompt in game.prompts("orks") if prompt.do == "advance"]
        assert [pick.value for pick in prompt.asks[0].picks] == legal
        order(game, "Orks", "advance", legal[0])
        if scene.state.sectors[legal[0]].battle:
            settle(game, legal[0], "Orks")


def test_a_battle_can_be_told_however_many_were_fought_since():
    game = campaign("customs:temple", Cult="customs", Guard="temple", Tau="arsenal")
    for _battle in range(12):
        advance(game, "Cult", "temple")
        settle(game, "temple", "Guard")
    assert [each.fixed["battle"] for each in game.prompts("cult") if each.do == "recount"] == [*range(1, 13)]
    assert not [each for each in game.prompts("tau") if each.do == "recount"]


def test_only_a_sectors_name_and_the_latest_battles_number_are_shorthands():
    game = reported()
    settle(game, "temple", "Cult")

    def excused(do, **fields):
        return is_shorthand(Command("cult", do, game.time, {"army": "Cult", **fields}), game.scene("cult"))

    assert excused("fortify", sector="Douane") and not excused("fortify", sector="customs")
    assert excused("award", unit="Mob", battle=1) and not excused("award", unit="Mob")


def test_among_many_armies_a_card_offers_the_sector_to_its_neighbours_only():
    def card(**others):
        game = campaign("customs:temple", Cult="customs", Guard="temple", **others)
        return next(each for each in board(game.scene("referee"))["cards"] if each.sector.id == "temple")

    few, many = card(Tau="arsenal"), card(**{f"Host{n}": "" for n in range(9)})
    assert (few.takers, few.has_other_takers) == (["Cult", "Tau", "colonists"], False)
    assert (many.takers, many.has_other_takers) == (["Cult"], True)
