"""M11, M12: attitudes, events, actions and outcomes."""

import pytest

from tests.mass_combat.positions import MAUD, battle, flat, gm, hero, lined_up, of, put, strike, unit
from tests.play import give, own_prompts, refused

EVENTS = (
    "captured-commander HAPT surrounded HA cut-off HA duel H enemy-chief HA under-fire HAPT mount-killed HAPT"
)
ACTIONS = (
    "challenge H seize-banner H rescue HAP flee PT bold-attack HA defend PT encircle H "
    "find-mount HAPT join-ally HAPT fight HAP"
)
ATTITUDES = ["heroic", "aggressive", "prudent", "timid"]


def allowed(listing, attitude):
    words = listing.split()
    return [
        name
        for name, initials in zip(words[::2], words[1::2], strict=True)
        if attitude[0].upper() in initials
    ]


def ready(attitude="heroic", game=None, **options):
    game = game or battle(rebels=[unit("Outlaws", leader=MAUD)], characters=[hero(leads=True)], **options)
    gm(game, "attitude", character="Isolde", attitude=attitude)
    return lined_up(game)


def isolde(game, do, *dice, **fields):
    gm(game, do, *dice, character="Isolde", **fields)


def trials(game):
    return game.view()["characters"]["Isolde"]["trials"]


@pytest.mark.parametrize("attitude", ATTITUDES)
@pytest.mark.parametrize(
    ("do", "key", "listing", "rule"), [("event", "event", EVENTS, "M11"), ("act", "action", ACTIONS, "M12")]
)
def test_an_attitude_allows_and_offers_only_its_own(attitude, do, key, listing, rule):
    prompt = next(
        each for each in ready(attitude).prompts("cid" if do == "act" else "referee") if each.do == do
    )
    assert [pick.value for pick in prompt.asks[0].picks] == allowed(listing, attitude)
    for name in listing.split()[::2]:
        game = ready(attitude)
        if name in allowed(listing, attitude):
            give(game, "referee", do, character="Isolde", **{key: name})
            assert trials(game)[0]["feat"] == name
        else:
            assert refused(game, "referee", do, character="Isolde", **{key: name}).rule == rule


@pytest.mark.parametrize("attitude", ATTITUDES)
def test_a_draw_has_one_face_for_each_allowed_event_then_its_foes(attitude):
    foes = {"surrounded": (4, 6), "enemy-chief": (6, 6), "under-fire": (3, 3)}
    game, events = ready(attitude), allowed(EVENTS, attitude)
    for face, name in enumerate(events, 1):
        die, count = foes.get(name, (None, None))
        if die:
            assert refused(game, "referee", "event", character="Isolde", dice=[face, die + 1]).rule == "dice"
        isolde(game, "event", face, *[die] * bool(die))
        assert (trials(game)[-1]["feat"], trials(game)[-1]["count"]) == (name, count)
    assert refused(game, "referee", "event", character="Isolde", dice=[len(events) + 1]).rule == "dice"


def test_a_character_in_reserve_has_no_enemy_until_his_unit_supports():
    game = battle([unit("Spears", initiative=1), unit("Bows")], characters=[hero(unit="Bows")])
    gm(game, "initiative", 5, 5)
    gm(game, "engage", unit="Spears", target="Outlaws")
    isolde(game, "attitude", attitude="heroic")
    assert refused(game, "referee", "event", character="Isolde", event="enemy-chief").rule == "M11"
    for action in ("seize-banner", "bold-attack", "encircle"):
        assert refused(game, "cid", "act", character="Isolde", action=action).rule == "M12"
    isolde(game, "event", 6)
    assert trials(game)[0]["feat"] == "mount-killed"
    gm(game, "support", unit="Bows", ally="Spears")
    isolde(game, "act", 3, 81, action="seize-banner", outcome="success")
    assert of(game, "Outlaws")["state"] == "routed"


@pytest.mark.parametrize(("do", "fields"), [("event", {"text": "A dragon"}), ("act", {"action": "fight"})])
def test_an_attitude_is_needed_then_fixed_then_forgotten(do, fields):
    game = lined_up(battle(characters=[hero()]))
    assert refused(game, "referee", do, character="Isolde", **fields).rule == "M11"
    isolde(game, "attitude", attitude="timid")
    isolde(game, "attitude", attitude="heroic")
    isolde(game, do, **fields)
    assert refused(game, "cid", "attitude", character="Isolde", attitude="timid").rule == "M11"
    gm(game, "fight", 1, 1)
    gm(game, "end_turn")
    assert refused(lined_up(game), "referee", do, character="Isolde", **fields).rule == "M11"


def test_malformed_events_and_unknown_names():
    game = ready()
    assert refused(game, "referee", "event", character="Isolde", event="duel", text="x").rule == "M11"
    assert refused(game, "referee", "event", character="Isolde", event="dragon").rule == "M11"
    assert refused(game, "cid", "act", character="Isolde", action="dance").rule == "M12"
    assert refused(game, "cid", "act", character="Nobody", action="fight").rule == "unknown"


def test_outcomes_go_to_the_latest_open_trial_first():
    game = ready()
    isolde(game, "event", event="cut-off")
    isolde(game, "event", text="The bridge burns.")
    isolde(game, "act", action="fight", outcome="success")
    isolde(game, "outcome", outcome="failure")
    assert of(game, "Spears")["state"] == "steady"
    isolde(game, "outcome", 60, outcome="failure")
    assert of(game, "Spears")["state"] == "disorganised"
    assert refused(game, "referee", "outcome", character="Isolde", outcome="success").rule == "M11"


def test_what_is_open_at_the_fight_lapses():
    game = ready(loss_table=flat(10))
    isolde(game, "act", action="bold-attack")
    gm(game, "fight", 1, 1)
    gm(game, "end_turn")
    assert of(game, "Outlaws")["men"] == 90
    assert refused(lined_up(game), "referee", "outcome", character="Isolde", outcome="success").rule == "M11"


@pytest.mark.parametrize(
    ("attitude", "do", "fields", "dice"),
    [
        ("heroic", "event", {"event": "cut-off", "outcome": "success"}, []),
        ("heroic", "event", {"event": "enemy-chief", "outcome": "failure"}, [1]),
        ("heroic", "act", {"action": "seize-banner", "outcome": "failure"}, [1]),
        ("heroic", "act", {"action": "bold-attack", "outcome": "failure"}, []),
        ("timid", "act", {"action": "defend", "outcome": "failure"}, []),
        ("timid", "act", {"action": "flee", "outcome": "failure"}, []),
    ],
)
def test_the_other_outcome_changes_nothing(attitude, do, fields, dice):
    game = ready(attitude, loss_table=flat(10))
    isolde(game, do, *dice, **fields)
    gm(game, "fight", 1, 1)
    assert [(each["men"], each["leader"]) for each in game.view()["units"].values()] == [
        (90, "Isolde"),
        (90, "Maud"),
    ]


def test_a_routed_enemy_loses_its_chief_and_takes_no_test():
    game = put(ready(), "Outlaws", state="routed")
    isolde(game, "event", 1, event="enemy-chief", outcome="success")
    assert of(game, "Outlaws")["leader"] is None


def test_a_beaten_chief_who_is_a_character_stays_but_leads_no_more():
    game = ready(game=battle(characters=[hero(), hero("Wat", "Outlaws", leads=True)]))
    gm(game, "tactics", character="Wat", result="critical")
    isolde(game, "event", 1, 1, event="enemy-chief", outcome="success")
    assert refused(game, "referee", "tactics", character="Wat", result="success").rule == "M7"
    gm(game, "attitude", character="Wat", attitude="timid")
    gm(game, "fight", 1, 1)
    assert strike(game, "Outlaws").modifiers == {}


def test_an_events_morale_test_does_not_move_the_half_for_losses():
    game = put(ready(loss_table=flat(10)), "Spears", men=60)
    isolde(game, "event", 1, event="cut-off", outcome="failure")
    gm(game, "fight", 1, 1, 100)
    assert of(game, "Spears")["state"] == "routed"


def test_a_character_who_has_fled_leads_no_more_and_takes_no_orders():
    game = ready("timid")
    isolde(game, "tactics", result="critical")
    isolde(game, "event", event="mount-killed")
    isolde(game, "act", action="flee", outcome="success")
    for do, fields in [("event", {}), ("act", {"action": "find-mount"}), ("outcome", {"outcome": "success"})]:
        assert refused(game, "referee", do, character="Isolde", **fields).rule == "M11"
    gm(game, "fight", 1, 1)
    assert strike(game, "Spears").modifiers == {}
    gm(game, "end_turn")
    assert refused(game, "cid", "attitude", character="Isolde", attitude="timid").rule == "M11"
    assert own_prompts(game, "cid") == []


@pytest.mark.parametrize("gone", [{"state": "fled"}, {"men": 0}])
def test_a_character_leaves_the_field_with_his_unit(gone):
    game = put(battle([unit("Spears"), unit("Bows")], characters=[hero(leads=True)]), "Spears", **gone)
    assert refused(game, "cid", "attitude", character="Isolde", attitude="timid").rule == "M11"
    assert refused(game, "referee", "tactics", character="Isolde", result="success").rule == "M11"


@pytest.mark.parametrize(
    ("attitude", "action"),
    [("heroic", "seize-banner"), ("heroic", "bold-attack"), ("heroic", "encircle"), ("prudent", "defend")],
)
def test_an_action_that_sways_the_battle_can_only_be_the_first(attitude, action):
    game = ready(attitude)
    give(game, "cid", "act", character="Isolde", action="rescue")
    assert refused(game, "cid", "act", character="Isolde", action="fight").rule == "M12"
    assert refused(game, "referee", "act", character="Isolde", action=action).rule == "M12"
    isolde(game, "act", action="fight")
    assert len(trials(game)) == 2


def acting(game, **actions):
    lined_up(game)
    for name, action in actions.items():
        gm(game, "attitude", character=name, attitude="timid" if action == "defend" else "heroic")
        gm(game, "act", character=name, action=action, outcome="success")
    gm(game, "fight", 1, 1)
    lost = strike(game, "Spears").lost
    gm(game, "end_turn")
    return lost


def test_each_factor_counts_once_and_all_are_rounded_once():
    characters = [hero("A"), hero("B"), hero("C", "Outlaws"), hero("D", "Outlaws")]
    game = battle(*([unit(name, 500)] for name in ("Spears", "Outlaws")), characters, loss_table=flat(9))
    assert acting(game, A="encircle", B="encircle") == 9
    # 9 × 1.25 × 1.5 × 0.5 = 8.4375
    assert acting(game, A="bold-attack", B="bold-attack", C="defend", D="defend") == 9
    assert acting(game, A="encircle", B="bold-attack") == 14
    assert acting(game) == 12
    assert acting(game) == 9


def test_night_breaks_an_encirclement():
    game = battle(characters=[hero()], loss_table=flat(8), day_hours=1)
    acting(game, Isolde="encircle")
    gm(game, "next_day")
    assert acting(game) == 8


def test_players_on_their_phones_do_not_make_each_others_orders_stale():
    game = battle(characters=[hero(), hero("Perrin", player="dee")])
    seen = game.tally.head
    give(game, "cid", "attitude", character="Isolde", attitude="heroic", seen=seen)
    give(game, "referee", "initiative", seen=seen)
    give(game, "dee", "attitude", character="Perrin", attitude="timid", seen=seen)
    give(game, "cid", "undo")
    assert [each["attitude"] for each in game.view()["characters"].values()] == [None, "timid"]
