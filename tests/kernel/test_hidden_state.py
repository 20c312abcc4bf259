"""What each seat of a game with secrets is shown, and how its orders are judged."""

from dataclasses import replace

import pytest

from tests.kernel.woods import WOODS, March, woods
from tests.play import SECRET, give, refused, told
from vexil.kernel import REFEREE, Command, Game, Refusal, _
from vexil.kernel.recording.strikes import Strike
from vexil.kernel.seeing.detached import DetachedScene


def wood_of(game, band, seat):
    return game.view(seat)[band]["wood"]


def with_march(order):
    return replace(WOODS, orders=[order if each is March else each for each in WOODS.orders])


def test_each_side_knows_its_part_and_the_referee_all():
    game = woods()
    seats = ("ana", "cy", "bob", None, "Stranger", REFEREE)
    assert [wood_of(game, "ana", seat) for seat in seats] == [1, 1, None, None, None, 1]
    assert game.seen_by("ana").scene.veiled
    assert not game.seen_by(REFEREE).scene.veiled
    assert "ana is in wood 1" in told(game, "cy")
    assert "ana is in wood" not in told(game, "bob") + told(game)


def test_an_enemy_is_seen_while_in_sight_and_the_past_stays_as_it_was_known():
    game = woods(bob=2)
    give(game, "bob", "march", player="bob", wood=1)
    give(game, "bob", "march", player="bob", wood=0)
    seen = game.seen_by("ana")
    assert [seen.at(entry).view()["bob"]["wood"] for entry in (1, 2, 3)] == [None, 1, None]
    assert [bool(passage.blocks) for passage in seen.story(2)] == [True, False]


def test_who_gave_an_order_is_public_but_not_which_nor_its_words():
    game = woods()
    give(game, "ana", "march", player="ana", wood=2, say="To the east!")
    give(game, REFEREE, "march", player="ana", wood=3, say="Further east!")
    give(game, REFEREE, "dawn", say="The sun rises.")
    assert [(each.by, each.do) for each in game.seen_by("bob").story(2)] == [
        ("ana", "order"),
        (REFEREE, "order"),
        (REFEREE, "dawn"),
    ]
    assert "east" not in told(game, "bob")
    assert "The sun rises." in told(game)
    assert told(game, "cy").count("east!") == 2


def test_a_sealed_order_is_hidden_from_the_referee_and_opened_for_its_side_alone():
    game = woods()
    give(game, "ana", "night_march", player="ana", wood=2)
    assert [game.seen_by(seat).scene.is_sealed("ana") for seat in ("ana", "bob")] == [True, False]
    assert "night march" not in told(game, REFEREE) + told(game, "cy")
    give(game, REFEREE, "dawn")
    assert ["night march" in told(game, seat) for seat in ("cy", REFEREE, "bob")] == [True, True, False]


def test_a_referee_looks_through_a_seats_eyes_or_is_held_to_their_own():
    game = woods()
    assert game.seen_by("bob", standing_in=True).view() == game.view("bob")
    seated = game.seen_by(REFEREE, also_holds="bob")
    assert seated.view() == seated.at(1).view() == game.view("bob")
    assert list(seated.log_lines()) == list(game.seen_by("bob").log_lines())
    assert seated.corrections() == []
    assert {"carry", "correct"} & {prompt.do for prompt in seated.prompts()} == set()
    assert {"carry", "correct"} <= {prompt.do for prompt in game.prompts(REFEREE)}


@pytest.mark.parametrize(
    ("do", "fields", "dice"),
    [
        ("carry", {"player": "ana", "wood": 0}, None),
        ("correct", {"path": "ana.food", "value": 1, "reason": "Why not"}, None),
        ("forage", {"player": "ana"}, None),
        ("dawn", {}, [4]),
    ],
)
def test_some_powers_are_for_a_referee_who_holds_no_seat(do, fields, dice):
    game = woods()
    command = Command(REFEREE, do, game.time, fields, dice=dice)
    for attempt in (game.preview, game.give):
        with pytest.raises(Refusal, match="only a referee who holds no seat"):
            attempt(replace(command, also_holds="bob"))
    game.give(command)
    game.give(Command(REFEREE, "dawn", game.time, also_holds="bob"))


def test_a_player_enters_dice_by_hand_only_in_a_game_file():
    game = woods()
    assert refused(game, "ana", "forage", player="ana", dice=[]).rule == "dice"
    game.give(Command("ana", "forage", game.time, {"player": "ana"}, dice=[6], from_file=True))
    assert game.view("ana")["ana"]["food"] == 6
    assert "rolled by hand" in told(game, REFEREE)
    assert "by hand" not in told(game, "bob")


class WaryMarch(March):
    """It refuses a wood that holds an enemy, which must not tell of one that is out of sight."""

    def check_legal(self, scene):
        if scene.state.bands["bob"].wood == self.wood:
            raise Refusal("W1", _("Somebody is there."))


class LateWaryMarch(March):
    def decide(self, desk):
        WaryMarch.check_legal(self, desk)
        return super().decide(desk)


def test_an_order_is_checked_on_what_its_giver_knows_and_runs_on_the_truth():
    game = woods(with_march(WaryMarch), bob=2)
    march = Command("ana", "march", game.time, {"player": "ana", "wood": 2})
    assert [str(line.text) for line in game.preview(march)] == ["ana is in wood 2."]
    game.give(march)
    assert wood_of(game, "bob", "ana") == 2
    assert "Somebody" in str(refused(game, "cy", "march", player="cy", wood=2))


def test_a_refusal_that_only_the_truth_gives_is_a_fault_of_the_rules():
    game = woods(with_march(LateWaryMarch), bob=2)
    with pytest.raises(AssertionError, match="on the truth alone"):
        give(game, "ana", "march", player="ana", wood=2)
    assert wood_of(game, "ana", REFEREE) == 1


def test_only_what_a_seat_was_told_makes_its_order_stale():
    game = woods()
    give(game, REFEREE, "carry", player="bob", wood=9)
    give(game, "ana", "forage", player="ana", seen=1)
    assert refused(game, "ana", "forage", player="ana", seen=1).rule == "stale"
    give(game, "cy", "night_march", player="cy", wood=4, seen=1)
    give(game, REFEREE, "dawn")
    assert refused(game, "bob", "forage", player="bob", seen=4).rule == "stale"


def test_no_order_can_be_taken_back_once_there_are_secrets():
    game = woods(foggy=False)
    give(game, "ana", "march", player="ana", wood=2)
    assert "undo" in [prompt.do for prompt in game.prompts("ana")]
    game = woods()
    give(game, "ana", "march", player="ana", wood=2)
    assert "undo" not in [prompt.do for prompt in game.prompts("ana")]
    assert "secrets" in str(refused(game, "ana", "undo"))


def test_whose_move_it_is_can_be_a_secret():
    game = woods(ana=2)
    give(game, "ana", "forage", player="ana")
    assert game.awaits("ana")
    assert [game.seen_by(seat).is_awaited("ana") for seat in (REFEREE, "bob", None)] == [True, False, False]


def test_a_correction_tells_its_reason_to_all_and_its_value_to_those_who_may_know():
    game = woods()
    give(game, REFEREE, "correct", path="ana.food", value=4321, reason="A slip")
    assert all("A slip" in told(game, seat) for seat in (None, "ana", "bob", REFEREE))
    assert ["321" in told(game, seat) for seat in ("ana", REFEREE, "bob")] == [True, True, False]
    assert "ana.food" not in "".join(game.seen_by("bob").log_lines())


def test_secrets_may_begin_in_mid_game_and_hide_only_what_follows():
    game = woods(foggy=False)
    give(game, REFEREE, "dawn", foggy=True)
    give(game, "ana", "march", player="ana", wood=2)
    assert [stored.read().format[0] for stored in game.log] == [1, 2, 2]
    assert [game.seen_by("bob").at(entry).view()["ana"]["wood"] for entry in (1, 2, 3)] == [1, None, None]
    give(game, REFEREE, "rewind", to=1, reason="Too soon")
    assert wood_of(game, "ana", "bob") == 1
    assert "wood 2" not in told(game, "bob")


def test_at_the_end_everybody_sees_all_until_a_rewind_takes_the_end_back():
    game = woods(days=1)
    give(game, "ana", "march", player="ana", wood=2)
    give(game, REFEREE, "dawn")
    assert told(game) == told(game, REFEREE)
    assert game.seen_by(None).at(1).view()["bob"]["wood"] == 7
    give(game, REFEREE, "correct", path="ana.food", value=3, reason="A slip")
    give(game, REFEREE, "rewind", to=3, reason="No slip")
    assert wood_of(game, "bob", "ana") == 7
    give(game, REFEREE, "rewind", to=2, reason="One more day")
    assert wood_of(game, "bob", "ana") is None
    assert told(game, "ana").count("keeps its secrets again") == 1


def test_each_player_is_sent_their_sides_reports_even_at_the_end():
    game = woods(days=1)
    give(game, REFEREE, "dawn")
    reports = game.seen_by("bob").private_reports(1)
    assert [(entry, title, str(line.text)) for entry, title, (line,) in reports] == [
        (2, "Morning report", "The larder of bob holds 0.")
    ]


def test_a_scene_for_another_process_holds_no_more_than_its_seat_knows():
    game = woods()
    give(game, "bob", "night_march", player="bob", wood=8)
    give(game, "ana", "night_march", player="ana", wood=2)
    detached = DetachedScene.of(game.seen_by("ana"))
    assert detached.scene().state.bands["bob"].wood is None
    assert [(number, stored.hidden) for number, stored in detached.seals.items()] == [(3, None)]


def test_a_hidden_text_can_be_struck():
    game = woods()
    give(game, "ana", "forage", player="ana", say="Rude words")
    assert [len(game.seen_by(seat).story(2)[0].contributions) for seat in ("cy", "bob")] == [1, 0]
    game.strikes = (Strike(entry=2, value="Rude words", reach="entry"),)
    assert "Rude" not in told(game, "cy") + told(game, REFEREE)
    assert wood_of(game, "ana", "bob") is None


def test_a_replay_and_a_snapshot_give_the_same_game():
    game = woods()
    give(game, "ana", "forage", player="ana")
    game.renew_dice(b"another", game.time)
    give(game, "bob", "forage", player="bob")
    for snapshot in (None, game.snapshot()):
        again = Game(WOODS, game.log, SECRET, snapshot)
        assert again.snapshot() == game.snapshot()
        assert again.view("ana") == game.view("ana")
