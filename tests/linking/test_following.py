"""K20 and K21 in the club: a campaign and its battles' games stay in step, whatever is done to either."""

import pytest

from tests.club import game_of, member, order, stored_game
from tests.linking.seasons import (
    FLEETS,
    FORCES,
    KINGDOMS,
    LEVIES,
    PAID,
    UNPAID,
    at_war,
    attack,
    fight,
    fresh,
    holders,
    purses,
    rewind,
    season,
    statuses,
    validate,
    view,
    won,
)
from vexil.club import quotas
from vexil.club.games import computer, housekeeping, permissions, seating, succession
from vexil.club.games.links import battle_orders, following, listing, settling
from vexil.club.models import ChosenQuota, LinkedBattle, Payment, StoredGame
from vexil.club.operations import membership
from vexil.club.people import accounts
from vexil.kernel import Refusal

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _nothing_fails_quietly_or_is_left_for_the_worker(db, caplog):
    yield
    settling.tick()
    assert not StoredGame.objects.filter(unsettled=True).exclude(campaign__paused=True).exists()
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelname == "ERROR"] == []


def send(row, who, party, unit, side="", battle="1"):
    battle_orders.reinforce(row.pk, member(who), battle, party, side, [f"{party}/{unit}"])


def reserves(row, who):
    listed = listing.battles_of(permissions.game_access(row.pk, member(who)))
    return {
        each.link.key: [unit.name for party in each.reserves for unit in party.reserves] for each in listed
    }


def standing(row):
    return str(listing.battles_of(permissions.game_access(row.pk, member("ana")))[0].standing)


def test_an_open_battle_is_a_game_with_the_same_people_and_the_ships_as_they_are():
    _row, battle = at_war()
    assert holders(battle) == [("ana", "ana"), ("bob", "bob"), ("referee", "marshal")]
    ships = view(battle)["ships"]
    assert {name: ship["hull"] for name, ship in ships.items()} == {"Axe": 4, "Cat": 6}
    assert ships["Axe"]["working"]["heavy"] == 60
    assert game_of(battle).position.options.bounty_percent == 10


def test_it_reports_at_validation_and_not_before_quotes_its_receipt_and_skips_the_ledger():
    row, battle = at_war()
    fight(battle)
    settling.tick()
    assert purses(row) == UNPAID
    validate(battle)
    assert (purses(row), statuses(row)) == (PAID, ["counted"])
    forces = view(row)["forces"]
    assert (forces["Red"]["units"]["Axe"]["damage"], forces["Blue"]["units"]["Cat"]["active"]) == (2, False)
    assert game_of(battle).tally.receipt in row.entries.order_by("number").last().line
    assert not Payment.objects.exists()
    head = fresh(row).head
    settling.settle(row.pk)
    assert fresh(row).head == head


def test_a_mass_battle_is_resolved_in_one_order_and_its_survivors_carry_on():
    row, battle = at_war(KINGDOMS, LEVIES)
    with pytest.raises(Refusal):
        battle_orders.resolve(permissions.game_access(row.pk, member("ana")), "1")
    battle_orders.resolve(permissions.game_access(row.pk, member("marshal")), "1")
    settling.tick()
    forces, units = view(row)["forces"], view(battle)["units"]
    assert [forces[name]["units"]["Levy"]["men"] for name in ("Red", "Blue")] == [
        units[name]["men"] for name in ("Levy", "Levy 2")
    ]
    assert (forces["Red"]["wins"], statuses(row)) == (1, ["counted"])
    assert units["Levy 2"]["men"] < 100


def test_a_battle_that_cannot_be_a_game_is_reported_by_hand_and_says_why():
    row = season(FLEETS, FORCES.replace("[Lance]", "[Lanse]"))
    assert attack(row) is None
    assert "Axe cannot fight. Weapons: “Lanse” is not in the catalogue" in standing(row)
    order(row, "referee", "report", battle=1, sides={"Red": {"result": "win"}, "Blue": {}})
    assert (view(row)["forces"]["Red"]["wins"], statuses(row)) == (1, [])


def test_only_the_campaigns_ships_join_and_each_one_battle_at_a_time():
    row, battle = at_war()
    giant = {"name": "Giant", "type": "x", "class": "x", "shield": 0, "hull": 9999, "agility": 9, "cost": 1}
    for seat in ("ana", "referee"):
        for do in ("join", "reinforce"):
            with pytest.raises(Refusal, match="Only the campaign's ships"):
                order(battle, seat, do, ship=giant | {"side": "Red", "player": "ana"})
    assert (reserves(row, "ana"), reserves(row, "cid")) == ({"1": ["Bow"]}, {"1": ["Dog"]})
    with pytest.raises(Refusal, match="nothing to send"):
        send(row, "ana", "Green", "Dog", "Red")
    with pytest.raises(Refusal, match="Choose the side"):
        send(row, "cid", "Green", "Dog")
    send(row, "cid", "Green", "Dog", "Blue")
    send(row, "ana", "Red", "Bow")
    assert list(view(battle)["ships"]) == ["Axe", "Cat", "Dog", "Bow"]
    assert ("cid", "cid") in holders(battle)
    with pytest.raises(Refusal, match="can no longer join"):
        send(row, "ana", "Red", "Bow")
    # Both of the Ford's ships are away.
    order(row, "ana", "challenge", force="Red", opponent="Green", place="Ford")
    order(row, "cid", "accept", battle=2)
    assert row.battle_games.count() == 1


def test_nobody_joins_once_the_window_has_closed():
    row, battle = at_war(
        FLEETS, FORCES.replace("[Lance]", "[]").replace("Cat,", "Cat, hull: 99, weapons: [1 ALe F1],")
    )
    order(battle, "referee", "resolve")
    assert reserves(row, "ana") == {"1": []}
    with pytest.raises(Refusal, match="window has closed"):
        send(row, "ana", "Red", "Bow")


@pytest.mark.parametrize("how", ["rewind", "remove"])
def test_a_reinforcement_that_the_battle_takes_back_is_free_again(how):
    row, battle = at_war()
    send(row, "ana", "Red", "Bow")
    assert reserves(row, "ana") == {"1": []}
    order(battle, "referee", how, reason="A slip", **({"to": 1} if how == "rewind" else {"ship": "Bow"}))
    settling.tick()
    assert reserves(row, "ana") == {"1": ["Bow"]}


def test_a_reinforcement_that_the_campaign_forgets_is_told_again_or_else_the_battle_starts_afresh():
    row, battle = at_war()
    before = fresh(row).head
    send(row, "ana", "Red", "Bow")
    rewind(row, before)
    order(row, "referee", "resume")
    assert (reserves(row, "ana"), statuses(row)) == ({"1": []}, ["open"])

    rewind(row, before)
    other = attack(row, on=("cid", "Green"), place="Ford")
    order(row, "referee", "resume")
    assert statuses(row) == ["dropped", "open", "open"]
    playing = [list(view(each)["ships"]) for each in row.battle_games.filter(put_away="")]
    assert sorted(playing) == [["Axe", "Cat"], ["Bow", "Dog"]]
    assert fresh(battle).stopped and not fresh(other).paused


def test_a_paused_campaign_holds_its_battles_clocks_and_their_reports():
    row, battle = at_war()
    order(row, "referee", "pause")
    assert fresh(battle).paused and fresh(battle).due_at is None
    with pytest.raises(Refusal, match="paused"):
        send(row, "ana", "Red", "Bow")
    order(row, "referee", "resume")
    assert not fresh(battle).paused and fresh(battle).due_at
    order(row, "referee", "pause")
    fight(battle)
    validate(battle)
    assert purses(row) == UNPAID and "once the referee resumes" in standing(row)
    entry = order(row, "referee", "resume")
    assert purses(row) == PAID and fresh(row).head == entry + 1


def test_a_battle_that_its_referee_paused_stays_paused():
    row, battle = at_war()
    order(battle, "referee", "pause")
    order(row, "referee", "pause")
    order(row, "referee", "resume")
    assert fresh(battle).paused


def test_a_battle_rewound_after_its_report_gives_one_task_and_counts_again_only_once_reopened():
    row, battle = won()
    rewind(battle, 1)
    assert (view(row)["tasks"], statuses(row)) == (1, ["rewound"])
    order(battle, "referee", "resume")
    order(battle, "ana", "concede")
    validate(battle)
    assert (view(row)["tasks"], purses(row)) == (1, PAID)
    order(row, "referee", "reopen", battle=1, reason="Fought again")
    forces = view(row)["forces"]
    assert (purses(row), statuses(row)) == (UNPAID, ["counted"])
    assert (forces["Red"]["wins"], forces["Blue"]["wins"]) == (0, 1)


def test_rewinding_the_campaign_past_the_report_opens_the_battle_again():
    row, _battle = won()
    rewind(row, fresh(row).head - 1)
    assert (view(row)["battles"]["1"]["status"], purses(row), statuses(row)) == ("open", UNPAID, ["open"])
    order(row, "referee", "resume")
    assert (purses(row), row.battle_games.count()) == (PAID, 1)


def test_rewinding_it_past_the_opening_drops_the_game_and_rewinding_forward_brings_it_back():
    row, battle = won()
    counted = fresh(row).head
    rewind(row, 1)
    assert (statuses(row), fresh(battle).put_away) == (["dropped"], "abandoned")
    with pytest.raises(Refusal):
        housekeeping.bring_back(battle.pk)
    rewind(row, counted)
    order(row, "referee", "resume")
    assert (statuses(row), fresh(battle).put_away, purses(row), view(row)["tasks"]) == (
        ["counted"],
        "",
        PAID,
        0,
    )


def test_another_battle_under_the_same_number_gets_another_game():
    row, first = at_war()
    opened = fresh(row).head
    rewind(row, 1)
    second = attack(row, on=("cid", "Green"), place="Ford")
    assert list(view(second)["ships"]) == ["Bow", "Dog"]
    rewind(row, opened)
    assert (fresh(first).stopped, fresh(second).stopped, statuses(row)) == (False, True, ["open", "dropped"])


def test_a_cancelled_battles_game_stops_and_goes_on_if_that_is_undone():
    row, battle = at_war()
    order(row, "referee", "cancel", battle=1, reason="A truce")
    assert (fresh(battle).due_at, battle.seats.filter(awaited=True).count()) == (None, 0)
    with pytest.raises(Refusal, match="set aside"):
        order(battle, "ana", "concede")
    order(row, "referee", "undo")
    assert fresh(battle).due_at and battle.seats.get(name="ana").awaited
    fight(battle)
    validate(battle)
    assert purses(row) == PAID


def test_a_player_cannot_undo_their_way_out_of_a_battle_that_has_begun():
    row, battle = at_war()
    order(row, "bob", "undo")
    assert statuses(row) == ["dropped"]
    order(row, "bob", "accept", battle=1)
    fight(battle)
    with pytest.raises(Refusal, match="has begun"):
        order(row, "bob", "undo")
    assert statuses(row) == ["open"]


@pytest.mark.parametrize("stop", [housekeeping.delete, lambda pk: housekeeping.put_away(pk, "abandoned")])
def test_a_battle_whose_game_is_deleted_or_abandoned_is_reported_by_hand(stop):
    row, battle = at_war()
    stop(battle.pk)
    settling.tick()
    assert standing(row) == "Report this battle by hand. Its game was abandoned or deleted."
    order(row, "ana", "report", battle=1, sides={"Red": {"result": "win"}, "Blue": {}})
    order(row, "bob", "confirm", battle=1)
    assert view(row)["forces"]["Red"]["wins"] == 1
    if fresh(battle).deleted_at:
        housekeeping.restore(battle.pk, member("marshal"))
    assert fresh(battle).stopped


def test_a_counted_battle_still_counts_when_its_game_is_gone_for_good():
    row, battle = won()
    housekeeping.delete(battle.pk)
    settling.tick()
    assert not fresh(battle).unsettled
    battle.delete()
    settling.settle(row.pk)
    assert (purses(row), view(row)["tasks"], statuses(row)) == (PAID, 0, ["counted"])
    rewind(row, fresh(row).head - 1)
    order(row, "referee", "resume")
    assert statuses(row) == ["by-hand"]


@pytest.mark.parametrize(
    ("stop", "start"),
    [
        (lambda pk: housekeeping.put_away(pk, "archived"), housekeeping.bring_back),
        (lambda pk: housekeeping.put_away(pk, "abandoned"), housekeeping.bring_back),
        (housekeeping.delete, lambda pk: housekeeping.restore(pk, member("marshal"))),
    ],
)
def test_battles_stop_and_come_back_with_their_campaign(stop, start):
    row, battle = at_war()
    cancelled = attack(row, on=("cid", "Green"), place="Ford")
    order(row, "referee", "cancel", battle=2, reason="A truce")
    stop(row.pk)
    settling.tick()
    assert fresh(battle).stopped and game_of(battle).scene(None).paused
    assert not battle.seats.filter(awaited=True).exists()
    assert battle not in housekeeping.restorable_by(member("marshal"))
    with pytest.raises(Refusal):
        housekeeping.bring_back(battle.pk)
    start(row.pk)
    assert fresh(battle).due_at and battle.seats.get(name="ana").awaited and fresh(cancelled).stopped
    fight(battle)
    validate(battle)
    assert purses(row) == PAID


def test_a_purged_campaign_takes_its_battles_with_it(monkeypatch):
    row, _battle = won()
    lone = stored_game()
    housekeeping.delete(row.pk)
    monkeypatch.setattr(housekeeping, "RESTORABLE_FOR", housekeeping.timedelta())
    housekeeping.purge()
    assert list(StoredGame.objects.all()) == [lone] and not LinkedBattle.objects.exists()


def test_a_battle_follows_every_change_of_seat_in_its_campaign():
    row, battle = at_war()
    accounts.register("olga", "a long enough password", owner=True)
    seating.vacate(row.pk, row.seats.get(name="bob").pk)
    seating.seat_member(row.pk, "bob", member("zoe").name)
    seating.seat_member(row.pk, "referee", member("ada").name)
    seating.leave(row.pk, member("marshal"))
    assert holders(battle) == [("ana", "ana"), ("bob", "zoe"), ("referee", "ada")]
    with pytest.raises(permissions.NoSuchGame):
        permissions.game_access(battle.pk, member("bob"))
    with pytest.raises(Refusal):
        seating.leave(battle.pk, member("zoe"))
    succession.appoint_referee(row.pk, member("eve"))
    assert ("referee", "eve") in holders(battle)
    for name in ("eve", "ana"):
        membership.remove(member(name))
    assert holders(battle) == [("ana", None), ("bob", "zoe"), ("referee", "olga")]


def test_nobody_takes_a_campaigns_seat_to_read_its_sealed_order_in_their_battle():
    row, battle = at_war()
    order(battle, "ana", "fire", ship="Axe", heavy="Cat")
    seating.leave(row.pk, member("ana"))
    with pytest.raises(Refusal, match="has a sealed order"):
        seating.take(row.pk, "ana", member("marshal"))
    assert ("ana", None) in holders(row)


def test_the_computer_fights_the_battles_of_a_seat_that_it_holds_in_the_campaign():
    row, battle = at_war()
    seating.leave(row.pk, member("ana"))
    computer.set_seat(row.pk, "ana", seated=True)
    computer.tick()
    assert view(battle)["ships"]["Axe"]["ordered"]
    computer.set_seat(row.pk, "ana", seated=False)
    assert not battle.seats.get(name="ana").computer
    assert not computer.may_sit_in(season(KINGDOMS, LEVIES))


def test_no_quota_keeps_a_battle_from_opening_or_counting():
    row = season()
    ChosenQuota.objects.create(name=quotas.GAMES.name, most=1)
    battle = attack(row)
    ChosenQuota.objects.create(name=quotas.ENTRIES.name, most=fresh(row).head)
    with pytest.raises(Refusal):
        order(row, "referee", "pause")
    fight(battle)
    validate(battle)
    assert purses(row) == PAID


def test_the_worker_opens_the_battles_that_one_order_leaves(monkeypatch):
    monkeypatch.setattr(following, "MOST_OPENED_AT_ONCE", 1)
    row = season()
    steps = [
        {"battle": f'forces where it.name != "{out}"', "at": f'first(places where it.name = "{place}")'}
        for out, place in (("Green", "Mill"), ("Blue", "Ford"))
    ]
    order(row, "referee", "intervene", steps=steps, reason="War")
    assert row.battle_games.count() == 1
    settling.tick()
    assert (row.battle_games.count(), fresh(row).unsettled) == (2, False)


def test_a_force_renamed_in_mid_battle_is_reinforced_and_paid():
    row, battle = at_war()
    order(row, "ana", "rename_force", force="Red", name="Crimson")
    (listed,) = listing.battles_of(permissions.game_access(row.pk, member("ana")))
    assert "Crimson" in str(listed.title)
    battle_orders.reinforce(row.pk, member("ana"), "1", listed.reserves[0].key, "", ["Red/Bow"])
    fight(battle)
    validate(battle)
    assert purses(row) == {"Crimson": 40, "Blue": 200, "Green": 0}
    assert view(row)["forces"]["Crimson"]["wins"] == 1


def with_a_secret(rules):
    return rules.replace("wins: {}", "wins: {}, plan: {secret: yes}")


def may_see(who, row):
    return listing.battles_of(permissions.game_access(row.pk, member(who)))[0].access is not None


@pytest.mark.parametrize(("referee", "sees"), [("marshal", True), ("ana", True), ("cid", False)])
def test_a_referee_who_plays_sees_only_their_own_secret_battles(referee, sees):
    row, _battle = at_war(with_a_secret(FLEETS), referee=referee)
    assert may_see(referee, row) == sees


def test_a_referee_who_plays_comes_to_referee_a_secret_battle_by_joining_it():
    row, battle = at_war(with_a_secret(FLEETS), referee="cid")
    send(row, "cid", "Green", "Dog", "Blue")
    assert ("referee", "cid") in holders(battle)


def test_a_secret_battle_that_no_referee_may_see_counts_as_it_ends_and_is_opened_by_the_campaigns_end():
    row, battle = at_war(with_a_secret(FLEETS) + "rounds: 1", referee="cid")
    order(battle, "bob", "concede", player="bob")
    settling.tick()
    assert (view(row)["forces"]["Red"]["wins"], may_see("cid", row)) == (1, False)
    before_the_end = fresh(row).head
    order(row, "referee", "end_phase")
    assert may_see("cid", row)
    rewind(row, before_the_end)
    assert not may_see("cid", row)


def test_a_referee_who_plays_resolves_a_secret_mass_battle_unseen():
    row, _battle = at_war(with_a_secret(KINGDOMS), LEVIES + "- {name: Green, player: cid}", referee="cid")
    battle_orders.resolve(permissions.game_access(row.pk, member("cid")), "1")
    settling.tick()
    assert (statuses(row), may_see("cid", row)) == (["counted"], False)
