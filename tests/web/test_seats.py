"""Accounts, invitations, handovers, privacy and the demo."""

import pytest

from tests.club import DUEL, client_of, form_for, game_of, member, order, ship, stored_game
from tests.site import PASSWORD
from vexil import catalogue
from vexil.club.games import demos, drafts, seating
from vexil.club.games.drafts import Draft
from vexil.club.models import Invite, Member, StoredGame
from vexil.club.people import accounts
from vexil.kernel import Refusal

pytestmark = pytest.mark.django_db


def link(row, seat):
    return f"/join/{seating.token_of(seating.invite(row.pk, seat))}"


def join(address, name, password=PASSWORD):
    client = client_of(None)
    return client, client.post(address, {"name": name, "password": password})


@pytest.mark.parametrize(
    ("address", "warned"), [("http://127.0.0.1:8000", True), ("http://192.168.1.20:8000", False)]
)
def test_a_link_that_no_other_device_can_open_says_so(settings, address, warned):
    settings.VEXIL_ADDRESS = address
    row = stored_game()
    link(row, "bob")
    assert ("only on this computer" in client_of("marshal").get(f"/games/{row.pk}/seats").text) == warned


def test_the_owners_link_works_once():
    address = f"/welcome/{accounts.owner_token()}"
    assert join("/welcome/guess", "Eve")[1].status_code == 404
    assert join(address, "Marshal")[1].status_code == 303
    assert join(address, "Eve")[1].status_code == 404
    assert list(Member.objects.values_list("name", "is_owner")) == [("Marshal", True)]


def test_signing_in_takes_any_letter_case_and_leads_only_to_this_site():
    member("Écorcheur")
    assert join("/sign-in", "écorcheur", "wrong password")[1].status_code == 422
    assert join("/sign-in?next=/ledger", "écorcheur")[1]["Location"] == "/ledger"
    assert join("/sign-in?next=//example.org/", "Écorcheur")[1]["Location"] == "/"


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [
        ("ANA", PASSWORD, "is taken"),
        ("Referee", PASSWORD, "cannot be called"),
        ("zoe", "short", "8 characters"),
    ],
)
def test_a_refused_account_leaves_the_invitation_good(name, password, complaint):
    address = link(stored_game(), "bob")
    assert complaint in join(address, name, password)[1].text
    assert join(address, "zoe")[1].status_code == 303


def test_a_link_starts_with_the_public_address_and_is_not_in_the_database(settings):
    settings.VEXIL_ADDRESS = "https://vexil.example.org"
    row = stored_game()
    address = link(row, "bob")
    assert f"https://vexil.example.org{address}" in client_of("marshal").get(f"/games/{row.pk}/seats").text
    assert address not in client_of("ana").get(f"/games/{row.pk}/seats").text
    assert address.removeprefix("/join/") not in str(list(Invite.objects.values()))


def test_a_handover_is_announced_works_once_and_shuts_out_the_old_holder():
    row = stored_game()
    client_of("bob").post(f"/games/{row.pk}/seats", {"do": "invite", "seat": "bob"})
    address = f"/join/{seating.token_of(row.invites.get())}"
    assert client_of(None).get(address).status_code == 200
    substitute, _answer = join(address, "zoe")
    assert "The seat of bob changes hands." in substitute.get(f"/games/{row.pk}").text
    assert client_of("bob").get(f"/games/{row.pk}").status_code == 404
    assert join(address, "eve")[1].status_code == 404


def test_a_revoked_link_admits_nobody():
    row = stored_game()
    address = link(row, "")
    client_of("marshal").post(f"/games/{row.pk}/seats", {"do": "revoke", "seat": ""})
    assert join(address, "zoe")[1].status_code == 404
    assert not Member.objects.filter(name="zoe").exists()


@pytest.mark.parametrize("do", ["invite", "revoke", "take", "vacate", "public", "discard", "publish"])
def test_a_player_has_none_of_the_referees_powers_over_seats(do):
    row = stored_game(publish=False)
    assert client_of("ana").post(f"/games/{row.pk}/seats", {"do": do, "seat": "bob"}).status_code == 403


def test_the_open_link_never_gives_away_a_seat_of_the_same_name():
    row = stored_game()
    seating.leave(row.pk, member("bob"))
    client_of("bob").post(link(row, ""))
    assert dict(row.seats.values_list("name", "member__name")) == {
        "referee": "marshal",
        "ana": "ana",
        "bob": None,
        "bob 2": "bob",
    }


def test_a_game_keeps_a_referee():
    row = stored_game()
    first = row.seats.get(name="referee")
    with pytest.raises(Refusal, match="at least one referee"):
        seating.vacate(row.pk, first.pk)
    client_of("zoe").post(link(row, "referee"))
    seen_by_him = link(row, "bob")
    seating.vacate(row.pk, first.pk)
    assert row.seats.get(name="referee").member.name == "zoe"
    assert client_of("marshal").post(seen_by_him).status_code == 404


@pytest.mark.parametrize("name", [None, "eve"])
def test_a_private_game_is_hidden_and_an_open_one_is_read_only(name):
    row, client = stored_game(), client_of(name)
    address = f"/games/{row.pk}"
    paths = ["", "/rules", "/log.jsonl", "/posts/1.bbcode"]
    assert [client.get(address + path).status_code for path in paths] == [404] * 4
    seating.set_public(row.pk, True)
    assert [client.get(address + path).status_code for path in paths] == [200] * 4
    form = form_for(client_of("ana").get(address), "fire")
    assert client.post(address, form).status_code == 403
    assert client.post(f"{address}?as=ana", form).status_code == 403
    assert game_of(row).tally.head == 1


def test_the_referee_stands_in_and_the_log_says_so():
    row, client = stored_game(), client_of("marshal")
    address = f"/games/{row.pk}?as=bob"
    client.post(address, form_for(client.get(address), "concede"))
    assert "The referee gave this order for bob." in client_of("ana").get(f"/games/{row.pk}").text
    assert game_of(row).view()["winner"] == "empire"


def test_the_demo_opens_nothing_but_the_demo(settings):
    private, demo = stored_game(), demos.restart(catalogue.ruleset("space-combat"))
    client, address = client_of(None), f"/games/{demo.pk}?as=Ana"
    assert client.post(address, form_for(client.get(address), "fire")).status_code == 303
    assert client.get(f"/games/{private.pk}?as=ana").status_code == 404
    for path in ("/new/space-combat", "/account", "/ledger", f"/games/{demo.pk}/seats"):
        assert client.get(path)["Location"].startswith("/sign-in")
    assert (
        client_of("eve").post(f"/games/{demo.pk}/seats", {"do": "invite", "seat": "Ana"}).status_code == 403
    )
    settings.VEXIL_DEMO = False
    assert client.get(address).status_code == 404
    assert client.post("/demos/space-combat/restart").status_code == 404


def test_revising_a_draft_keeps_a_ship_that_was_brought_meanwhile():
    row = stored_game(publish=False)
    drafts.bring(row.pk, "bob", ship("Claw", "ana", "chaos"))
    drafts.revise(row.pk, "Renamed", Draft(DUEL | {"location": "Inner gate"}), public=False, changes_seen=0)
    drafts.publish(row.pk)
    view = game_of(row).view()
    assert (view["location"], view["ships"]["Claw"]["player"]) == ("Inner gate", "bob")


def test_home_lists_the_games_that_wait_for_me_first_by_deadline_in_my_zone():
    titles = {"ordered": 1, "late": 48, "soon": 2}
    rows = {title: stored_game(round_hours=hours) for title, hours in titles.items()}
    for title, row in rows.items():
        StoredGame.objects.filter(pk=row.pk).update(title=f"Battle {title}")
    order(rows["ordered"], "ana", "fire", ship="Lance")
    accounts.set_preferences(member("ana"), time_zone="Asia/Tokyo", language="")
    page = client_of("ana").get("/").text
    assert page.index("Battle soon") < page.index("Battle late") < page.index("Battle ordered")
    assert page.count("Your move") == 2
    assert f"{(rows['soon'].deadline.hour + 9) % 24:02}:{rows['soon'].deadline.minute:02} JST" in page
