"""The ways between a campaign's page and its battles', and what each person may see and do there."""

import pytest

from tests.club import api_of, client_of, member, order
from tests.linking.seasons import (
    FLEETS,
    FORCES,
    KINGDOMS,
    LEVIES,
    PAID,
    at_war,
    attack,
    fight,
    fresh,
    purses,
    season,
    statuses,
    validate,
    view,
)
from tests.web.markup import Page
from vexil.club.games import forecasts, permissions, seating
from vexil.club.games.links import battle_orders, listing, settling
from vexil.club.notices import news

pytestmark = pytest.mark.django_db


def read(who, path):
    answer = client_of(who).get(path, follow=True)
    assert answer.status_code == 200
    return Page(answer.text)


def leads_to(page, row):
    return any(link.split("#")[0].split("?")[0] == f"/games/{row.pk}" for link in page.links)


def test_each_page_leads_to_the_other_and_the_home_page_has_the_battle_under_its_season():
    row, battle = at_war()
    assert leads_to(read("ana", f"/games/{row.pk}"), battle)
    assert leads_to(read("ana", f"/games/{battle.pk}"), row)
    assert client_of("ana").get(f"/games/{row.pk}/battles/1")["Location"] == f"/games/{battle.pk}"
    assert client_of("ana").get(f"/games/{battle.pk}/seats")["Location"] == f"/games/{row.pk}/seats"
    order(row, "ana", "done", force="Red")
    home = client_of("ana").get("/").text
    waiting = home.split('id="waiting"')[1]
    assert home.count('class="card game') == 1
    assert waiting.index(row.pk) < waiting.index(f'href="/games/{battle.pk}"') < waiting.index("Your move")

    fight(battle)
    validate(battle)
    assert not leads_to(read("ana", "/"), battle)
    listed = read("ana", f"/games/{row.pk}/battles")
    assert leads_to(listed, battle) and "Counted in the campaign" in listed.text


@pytest.mark.parametrize(
    ("secret", "public", "watchers"),
    [
        (False, False, {"ana", "marshal", "cid"}),
        (False, True, {"ana", "marshal", "cid", "eve", None}),
        (True, True, {"ana", "marshal"}),
    ],
)
def test_a_battle_is_watched_by_those_who_may_see_its_campaign_unless_that_has_secrets(
    secret, public, watchers
):
    row, battle = at_war(FLEETS.replace("damage: {}", "damage: {secret: yes}") if secret else FLEETS)
    seating.set_public(row.pk, public)
    for who in ("ana", "marshal", "cid", "eve", None):
        assert (client_of(who).get(f"/games/{battle.pk}").status_code == 200) == (who in watchers)
        assert (battle.pk in client_of(who).get(f"/games/{row.pk}/battles").text) == (who in watchers)


def test_reinforcements_are_ticked_and_never_typed():
    row, battle = at_war()
    address = f"/games/{row.pk}/reinforcements?battle=1"
    board = read("ana", f"/games/{battle.pk}")
    assert address in board.links and "Bring a ship" not in board.text
    assert address not in read("bob", f"/games/{battle.pk}").links
    form = read("cid", address).text
    assert "Dog" in form and "Bow" not in form
    for who, sent, words in (
        ("cid", {"party": "Green", "side": "Blue"}, "Tick at least one"),
        ("cid", {"party": "Green", "side": "Mine", "units": "Green/Dog"}, "Choose the side"),
        ("cid", {"party": "Green", "side": "Blue", "units": "Red/Bow"}, "can no longer join"),
        ("bob", {"party": "Red", "units": "Red/Bow"}, "nothing to send"),
    ):
        answer = client_of(who).post(address, sent)
        assert answer.status_code == 422 and words in answer.text
    sent = {"party": "Green", "side": "Blue", "units": "Green/Dog"}
    assert client_of("cid").post(address, sent, follow=True).request["PATH_INFO"] == f"/games/{battle.pk}"
    assert list(view(battle)["ships"]) == ["Axe", "Cat", "Dog"]


def test_the_api_lists_battles_and_sends_reinforcements():
    row, battle = at_war()
    ana = api_of("ana")
    (listed,) = ana.get(f"/api/v1/games/{row.pk}/battles").json()
    assert (listed["game"], listed["reserves"][0]["units"]) == (battle.pk, {"Red/Bow": "Bow"})
    assert ana.get(f"/api/v1/games/{battle.pk}").json()["campaign"] == row.pk
    sent = {"battle": "1", "party": "Red", "units": ["Red/Bow"]}
    path = f"/api/v1/games/{row.pk}/reinforcements"
    assert api_of("bob").post(path, sent, content_type="application/json").status_code >= 400
    assert ana.post(path, sent, content_type="application/json").json()[0]["reserves"] == []
    assert "Bow" in view(battle)["ships"]


def test_only_the_referee_resolves_a_mass_battle_in_one_click():
    row, battle = at_war(KINGDOMS, LEVIES)
    assert "in one click" not in read("ana", f"/games/{row.pk}").text
    assert "in one click" in read("marshal", f"/games/{row.pk}").text
    assert "Resolve the whole battle" in read("marshal", f"/games/{battle.pk}").text
    assert client_of("ana").post(f"/games/{row.pk}/battles", {"resolve": "1"}).status_code == 403
    client_of("marshal").post(f"/games/{row.pk}/battles", {"resolve": "1"})
    settling.tick()
    assert statuses(row) == ["counted"]


def test_the_campaigns_page_says_why_a_battle_is_reported_by_hand():
    attack(row := season(FLEETS, FORCES.replace("Cat,", "Cat, damage: 6,")))
    assert "Report this battle by hand. Cat cannot fight." in read("ana", f"/games/{row.pk}").text


def test_a_player_sees_the_odds_of_an_attack_before_it_and_nothing_is_stored(monkeypatch):
    monkeypatch.setattr(forecasts, "_PATIENCE_SECONDS", 60)
    row = season(FLEETS.replace("count: 60", "count: 1"))
    ana = api_of("ana")
    prospects = ana.get(f"/api/v1/games/{row.pk}/prospects").json()
    key = next(each["key"] for each in prospects if "Blue" in each["title"] and "Mill" in each["title"])
    forecast = ana.get(f"/api/v1/games/{row.pk}/battle-odds", {"battle": key}).json()
    # The unarmed Cat has fifty rounds in which to be hit once.
    assert "Red" in str(forecast["outcomes"]) and not fresh(row).has_battles
    page = Page(client_of("ana").get(f"/games/{row.pk}/battle-odds", {"battle": key}).text)
    assert "only what you know now" in page.text and "99" in page.text
    assert "cannot start that battle" in read("ana", f"/games/{row.pk}/battle-odds?battle=none").text
    assert api_of("bob").get(f"/api/v1/games/{row.pk}/prospects", {"seat": "ana"}).status_code == 403


def test_muting_a_season_mutes_its_battles():
    row, battle = at_war()
    news.set_muted(member("ana"), row, True)
    later = attack(row, on=("cid", "Green"), place="Ford")
    assert news.is_muted(member("ana"), battle) and news.is_muted(member("ana"), later)
    news.set_muted(member("ana"), row, False)
    assert not member("ana").mutes.exists()


def test_a_battle_is_not_archived_or_played_again_alone():
    _row, battle = at_war()
    assert "Play again" not in read("marshal", f"/games/{battle.pk}/manage").text
    for do in ("archive", "again", "leave"):
        assert client_of("marshal").post(f"/games/{battle.pk}/manage", {"do": do}).status_code == 422


def test_with_secrets_the_odds_use_only_what_a_seat_knows_and_a_battle_still_counts():
    rules = FLEETS.replace("hull: {start: 6}", "hull: {start: 6, secret: yes}").replace(
        "gold: {}", "gold: {secret: yes}"
    )
    rows = [season(rules, FORCES.replace("Cat,", f"Cat, hull: {hull},")) for hull in (6, 77)]
    known = [
        [each.parties for each in listing.prospects(permissions.game_access(row.pk, member("ana")), "ana")]
        for row in rows
    ]
    assert known[0] == known[1] != []

    row, battle = rows[0], attack(rows[0])
    battle_orders.reinforce(row.pk, member("ana"), "1", "Red", "", ["Red/Bow"])
    fight(battle)
    validate(battle)
    assert purses(row) == PAID
    for who, told in (("cid", False), ("marshal", True)):
        assert ('"what":"fought"' in client_of(who).get(f"/games/{row.pk}/log.jsonl").text) == told


@pytest.mark.parametrize("secret", [False, True])
def test_a_move_in_a_battle_redraws_its_campaigns_page_unless_it_is_secret(
    secret, django_capture_on_commit_callbacks
):
    row, battle = at_war(FLEETS.replace("damage: {}", "damage: {secret: yes}") if secret else FLEETS)
    drawn = {"Vexil-Revision": str(fresh(row).revision)}
    with django_capture_on_commit_callbacks(execute=True):
        order(battle, "ana", "fire", ship="Axe")
    assert client_of("ana").get(f"/games/{row.pk}", headers=drawn).status_code == (204 if secret else 200)
