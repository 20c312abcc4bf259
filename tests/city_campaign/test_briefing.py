"""C12 and C16: effects, rolls and secret notes."""

import pytest

from tests.city_campaign.positions import advance, campaign, effects, order, rule, see, settle, wait_for
from tests.play import give, refused
from vexil.formats.writing.render import PlainText
from vexil.kernel import Command
from vexil.kernel.seeing.story import story

POWERS = (
    "laboratorium emperor-mount generatorum purification spaceport temple theatre execution-square orphanage"
)
FOR_ALL = {"laboratorium", "artillery", "geysers", "underground", "airborne"}


def battle(name="Sisters", holds=POWERS):
    game = campaign("customs:old-town old-town:generatorum", Tau="old-town", **{name: f"customs {holds}"})
    advance(game, "Tau", "customs")
    return game


def use(game, do, effect, **fields):
    order(game, "Sisters", do, "customs", effect=effect, **fields)


@pytest.mark.parametrize(
    ("name", "more"),
    {
        "Sisters": {"faith", "assassin"},
        "Marines": {"assassin"},
        "Legion": {"summon-slaanesh", "summon-khorne"},
        "Cult": {"summon-slaanesh", "summon-khorne"},
        "Kabal": set(),
        "Orks": set(),
    }.items(),
)
def test_what_each_faction_gets_from_the_sectors_that_it_controls(name, more):
    game = battle(name)
    assert (effects(game, "customs", name), effects(game, "customs", "Tau")) == (FOR_ALL | more, set())


@pytest.mark.parametrize(
    ("sector", "theirs"),
    {
        "administratorum": {"clerk-militia"},
        "commissariat": {"cadet-commissars"},
        "basilica": {"zealots"},
        "theatre": set(),
    }.items(),
)
def test_colonists_have_their_garrisons_effects_and_no_powers(sector, theirs):
    game = campaign(f"customs:{sector}", f"{sector} laboratorium orphanage", Cult="customs")
    advance(game, "Cult", sector)
    assert (effects(game, sector, "colonists"), effects(game, sector, "Cult")) == (
        theirs | {"colonist-list"},
        set(),
    )


@pytest.mark.parametrize(
    ("effect", "results"),
    {
        "laboratorium": [
            "nothing",
            "chem-inhalers",
            "chem-inhalers",
            "cameleoline",
            "cameleoline",
            "cybernetics",
        ],
        "geysers": [2, 3, 4, 5, 6, 7],
        "faith": [1, 2, 3],
    }.items(),
)
def test_each_face_of_each_dice_effect(effect, results):
    for face, result in enumerate(results, 1):
        game = battle()
        use(game, "roll", effect, dice=[face])
        assert see(game, f"battles.customs.armies.Sisters.rolls.{effect}") == result


def test_what_cannot_be_rolled_or_plotted():
    game = battle()
    assert rule(game, "Sisters", "roll", "customs", effect="artillery", dice=[9]) == "C16"
    assert rule(game, "Sisters", "roll", "temple", effect="faith") == "C16"
    assert rule(game, "Tau", "plot", "customs", effect="artillery", note="x") == "C16"
    assert rule(game, "Sisters", "plot", "customs", effect="airborne", note="x") == "C16"
    assert rule(game, "Sisters", "plot", "customs", effect="artillery", note=" ") == "C16"
    assert rule(game, "Sisters", "roll", "customs", effect="luck") == "unknown"
    use(game, "plot", "artillery", note="The gate")
    use(game, "reveal", "artillery")
    assert rule(game, "Sisters", "reveal", "customs", effect="artillery") == "C16"
    assert rule(game, "Sisters", "plot", "customs", effect="artillery", note="Again") == "C16"


def test_rolls_and_notes_outlast_a_lost_effect():
    game = battle()
    use(game, "roll", "geysers", dice=[2])
    use(game, "plot", "geysers", note="The square")
    advance(game, "Tau", "generatorum")
    assert "geysers" not in effects(game, "customs", "Sisters")
    use(game, "reveal", "geysers")
    sisters = see(game, "battles.customs.armies.Sisters", "tau")
    assert (sisters["rolls"], sisters["notes"]) == ({"geysers": 3}, {"geysers": "The square"})
    settle(game, "generatorum", "Sisters")
    assert rule(game, "Sisters", "roll", "customs", effect="geysers") == "C16"


def test_a_lost_effect_can_no_longer_be_plotted():
    game = battle()
    use(game, "roll", "geysers")
    advance(game, "Tau", "generatorum")
    assert rule(game, "Sisters", "plot", "customs", effect="geysers", note="Late") == "C16"


def test_each_battle_has_its_own_rolls():
    game = battle()
    use(game, "roll", "faith")
    assert refused(game, "sisters", "undo").rule == "undo"
    settle(game, "customs", None)
    advance(game, "Tau", "customs")
    use(game, "roll", "faith", dice=[3])
    assert see(game, "battles.customs.armies.Sisters.rolls") == {"faith": 3}


def everything(game, seat):
    scene = game.scene(seat)
    sheets = [sheet.context(scene, "1") for sheet in game.ruleset.sheets]
    log = [stored.line for stored in game.log.between(1, game.tally.head)]
    prompts = seat and game.prompts(seat)
    return repr(
        (game.view(seat), prompts, story(game, seat), game.ruleset.board(scene), sheets, log, game.snapshot())
    )


@pytest.mark.parametrize("by", ["sisters", "referee"])
def test_f3_a_note_is_its_players_alone_until_the_battle_ends(by):
    game = battle()
    give(
        game, by, "plot", army="Sisters", sector="customs", effect="artillery", note="zqmarker", say="zqaside"
    )
    assert see(game, "battles.customs.armies.Sisters.notes.artillery", "sisters") == "zqmarker"
    for seat in ("tau", "referee", None):
        assert "zq" not in everything(game, seat)
    # A stand-in reads only what the referee sealed.
    assert ("zq" in repr(game.ruleset.view(game.scene("sisters", blind=True)))) == (by == "referee")
    settle(game, "customs", "Tau")
    assert "zqmarker" in repr(story(game)[-1].blocks)


def test_a_note_is_shown_when_the_blast_calls_its_battle_off():
    game = campaign("customs:hab-gamma", Sisters="customs emperor-mount", Tau="hab-gamma", Guard="arsenal")
    advance(game, "Sisters", "hab-gamma")
    order(game, "Sisters", "plot", "hab-gamma", effect="artillery", note="zqmarker")
    wait_for(game, "Guard")
    order(game, "Guard", "detonate", dice=[4])
    assert "zqmarker" in repr(story(game)[-1].blocks)
    assert not game.position.kernel_state.seals


def test_f4_games_that_differ_in_a_note_look_alike_to_the_opponent():
    seen = []
    for note in ("The gate", "A much longer note about the tower"):
        game = battle()
        use(game, "plot", "artillery", note=note)
        give(game, "sisters", "report", sector="customs", winner="Sisters")
        refusal = refused(game, "tau", "reveal", army="Sisters", sector="customs", effect="artillery")
        preview = game.preview(Command("tau", "confirm", game.time, {"sector": "customs"}))
        seen.append(
            (game.view("tau"), game.prompts("tau"), str(refusal), preview, story(game, "tau")[-2].blocks)
        )
    assert seen[0] == seen[1]


def test_a_posted_briefing_has_the_dice_table_and_says_who_may_have_no_assassin():
    game = campaign("laboratorium:temple", Cult="laboratorium", Guard="temple orphanage")
    advance(game, "Cult", "temple")
    briefing = next(iter(game.ruleset.bulletins(game.scene(None))))
    guard, cult = PlainText().render(list(briefing.blocks)).split("\nCult\n")
    assert "You may buy one assassin" in guard and "barred" not in guard
    assert "Assassins are barred." in cult and "4–5  cameleoline, for 10 points a unit" in cult
