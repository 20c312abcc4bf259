"""A form that is sent twice acts once, and both sendings get the same answer."""

import re
from copy import deepcopy
from datetime import timedelta
from io import BytesIO

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.test import Client
from django.urls import URLPattern, get_resolver, resolve

from tests.club import at_once, client_of, member, order, stored_game
from tests.linking import seasons
from tests.site import PASSWORD
from tests.web.markup import Page
from vexil import catalogue
from vexil.club.games import demos, housekeeping, seating, sign_ups
from vexil.club.models import Member, SentForm, Token
from vexil.club.operations import access, transfers
from vexil.club.people import accounts, club_invites, sent_forms
from vexil.club.talk import background
from vexil.web.repeats import UNGUARDED_ROUTES

pytestmark = pytest.mark.django_db(transaction=True)

NEW_PASSWORD = "a new password"
# Nothing connects to it: a Discord server is not checked, and no worker runs.
DISCORD = "http://discord.invalid"
PROFILE = {
    "name": "Dart",
    "type": "escort",
    "class": "Cobra",
    "shield": 0,
    "hull": 5,
    "agility": 3,
    "cost": 400,
}


def under(prefix, values):
    return {f"{prefix}.{name}": value for name, value in values.items()}


class Form:
    """As one browser holds it, ready to be sent any number of times."""

    def __init__(self, name, address, data, *, drawn_at=None):
        self.browser, self.address = Client(enforce_csrf_checks=True), address
        if name:
            self.browser.force_login(member(name))
        page = Page(self.browser.get(drawn_at or address).text)
        self.data = {"csrfmiddlewaretoken": page.forms[0].data["csrfmiddlewaretoken"][0]} | data

    def twin(self):
        """The same browser, as it stays if an answer and its cookies are lost."""
        twin = Client(enforce_csrf_checks=True)
        twin.cookies = deepcopy(self.browser.cookies)
        return twin

    def send(self, browser=None, **changes):
        data = {
            name: SimpleUploadedFile("upload", value) if isinstance(value, bytes) else value
            for name, value in (self.data | changes).items()
        }
        return (browser or self.browser).post(self.address, data)


def link(row, seat):
    return f"/join/{seating.token_of(seating.invite(row.pk, seat))}"


def owner():
    return accounts.register("olga", PASSWORD, owner=True).name


def sign_in():
    return Form(None, "/sign-in?next=/ledger", {"name": member("zoe").name, "password": PASSWORD})


def welcome():
    return Form(None, f"/welcome/{accounts.owner_token()}", {"name": "zoe", "password": PASSWORD})


def named_link():
    return Form(None, link(stored_game(), "bob"), {"name": "zoe", "password": PASSWORD})


def open_link():
    return Form(None, link(stored_game(), ""), {"name": "zoe", "password": PASSWORD})


def link_of_a_member():
    return Form("zoe", link(stored_game(), "bob"), {})


def reset():
    zoe = member("zoe")
    return Form(None, f"/reset/{zoe.pk}/{accounts.reset_token(zoe)}", {"password": NEW_PASSWORD})


def password():
    return Form("zoe", "/account", {"do": "password", "old": PASSWORD, "password": NEW_PASSWORD})


def token():
    return Form("zoe", "/account", {"do": "issue", "label": "Phone"})


def imported_game():
    transfers.export(stored_game().pk, file := BytesIO())
    return Form(owner(), "/transfers", {"file": file.getvalue()})


def new_game():
    ships = [PROFILE | {"name": side, "side": side, "player": side} for side in ("red", "blue")]
    fields = under("f.setup.ships.0", ships[0]) | under("f.setup.ships.1", ships[1])
    return Form("zoe", "/new/space-combat", {"f.title": "Another", "f.setup.location": "Gate"} | fields)


def revised_game():
    address = f"/games/{stored_game(publish=False).pk}/setup"
    form = Form("marshal", address, {})
    form.data = next(
        each for each in Page(form.browser.get(address).text).forms if "f.title" in each.data
    ).data
    return form


def map_edit():
    address = client_of("zoe").post("/maps", {"ruleset": "epic-campaign", "regions": 3})["Location"]
    return Form("zoe", address, {"revision": 0, "region": 0, "do": "clear"})


def new_rules():
    return Form("zoe", "/my-rules", {"ruleset": "club-campaign"})


def campaign_rules():
    return f"/games/{stored_game({'rules': 'open-league'}, 'club-campaign').pk}/rules"


def working_copy():
    return Form("marshal", f"{(address := campaign_rules())}/amend", {"do": "edit"}, drawn_at=address)


def copied_rules():
    return Form("marshal", f"{(address := campaign_rules())}/keep", {}, drawn_at=address)


def rules_edit():
    address = client_of("zoe").post("/my-rules", {"ruleset": "club-campaign"})["Location"]
    return Form("zoe", address, {"revision": 0, "r.name": "Turf war"})


def on_seats(name, **data):
    return Form(name, f"/games/{stored_game(publish=False).pk}/seats", data)


def invitation():
    return on_seats("marshal", do="invite", seat="zoe", newcomer=1)


def discarded_draft():
    return on_seats("marshal", do="discard")


def brought_ship():
    return on_seats("ana", do="bring", **under("f.brought", PROFILE | {"side": "empire"}))


def kept_ship():
    return Form("zoe", "/kept/space-combat/ship", under("f.kept", PROFILE))


def new_map():
    return Form("zoe", "/maps", {"ruleset": "epic-campaign", "regions": "4"})


def services():
    return Form(owner(), "/services", {"service": "discord", "server": DISCORD})


def address():
    services().send()
    webhook = f"{DISCORD}/api/webhooks/{'1' * 18}/{'a' * 68}"
    return Form("zoe", "/notices", {"do": "add", "service": "discord", "target": webhook})


def channel():
    form = address()
    data = {"do": "add", "target": form.data["target"]}
    return Form("marshal", f"/games/{stored_game().pk}/notices", data)


def restarted_demo():
    demos.restart(catalogue.ruleset("space-combat"))
    return Form("zoe", "/demos/space-combat/restart", {}, drawn_at="/")


def club_link():
    invite = club_invites.make(member("marshal"), reusable=False)
    return Form(None, f"/enrol/{club_invites.token_of(invite)}", {"name": "zoe", "password": PASSWORD})


def club_invitation():
    return Form(owner(), "/members", {"do": "invite"})


def removed_member():
    return Form(owner(), f"/members/{member('zoe').pk}/manage", {"do": "remove", "password": PASSWORD})


def new_referee():
    return Form(owner(), "/referees", {"game": stored_game().pk, "referee": member("zoe").pk})


def game_played_again():
    return Form("marshal", f"/games/{stored_game().pk}/manage", {"do": "again"})


def restored_game():
    housekeeping.delete((row := stored_game()).pk)
    return Form("marshal", "/games", {"restore": row.pk})


def sign_up():
    sign_ups.start((row := stored_game()).pk)
    return Form("ana", f"/games/{row.pk}/sign-up", under("f.entry", PROFILE | {"side": "empire"}))


def comment():
    return Form("ana", f"/games/{stored_game().pk}/talk", {"do": "comment", "text": "Tuesday?"})


def background_text():
    written = {"text": "A long war", "replaces": background.version("")}
    return Form("marshal", f"/games/{stored_game().pk}/background", written)


def struck_text():
    order(row := stored_game(), "referee", "pause", say="Sent by mistake")
    row.refresh_from_db()
    form = Form("marshal", f"/games/{row.pk}/entries/{row.head}/remove", {})
    [key] = re.findall(r'name="what" value="([^"]+)"', form.browser.get(form.address).text)
    form.data["what"] = key
    return form


def raised_quota():
    return Form(owner(), "/quotas", {"maps": "150"})


def reinforcement():
    row, _battle = seasons.at_war()
    return Form("ana", f"/games/{row.pk}/reinforcements?battle=1", {"party": "Red", "units": "Red/Bow"})


def resolved_battle():
    row, _battle = seasons.at_war(seasons.KINGDOMS, seasons.LEVIES)
    return Form("marshal", f"/games/{row.pk}/battles", {"resolve": "1"})


SIGNING_IN = [sign_in, club_link, welcome, named_link, open_link, link_of_a_member, reset, password]
MAKING = [map_edit, token, imported_game, new_game, revised_game, invitation, discarded_draft, brought_ship]
MAKING += [kept_ship, new_map, services, address, channel, restarted_demo]
MAKING += [club_invitation, removed_member, new_referee, game_played_again, restored_game, sign_up]
MAKING += [comment, background_text, struck_text, raised_quota, new_rules, rules_edit]
MAKING += [working_copy, copied_rules]
MAKING += [reinforcement, resolved_battle]
# They answer with a page or sign out, and have tests of their own below.
REDRAWN_ROUTES = {"delete-account", "members", "address"}


def stored():
    """Less what only records that somebody came by."""
    models = [each for each in apps.get_app_config("club").get_models() if each.__name__ != "Attempt"]
    rows = {model.__name__: list(model.objects.order_by("pk").values()) for model in models}
    for each in rows["Member"]:
        del each["last_login"]
    return rows


def signed_in_as(browser):
    answer = browser.get("/account")
    return re.search("<h1>(.*)</h1>", answer.text)[1] if answer.status_code == 200 else None


@pytest.mark.parametrize("make", SIGNING_IN + MAKING)
def test_a_second_sending_changes_nothing_whether_the_first_answer_came_or_was_lost(make):
    form = make()
    unanswered, before = form.twin(), stored()
    first = form.send()
    assert first.status_code == 303, Page(first.text).text
    after = stored()
    for browser in (form.browser, unanswered):
        again = form.send(browser)
        assert (again.status_code, again["Location"]) == (303, first["Location"])
        assert signed_in_as(browser) == signed_in_as(form.browser) is not None
        assert stored() == after != before
    assert unanswered.get(first["Location"], follow=True).status_code == 200


@pytest.mark.parametrize("make", [welcome, named_link, reset, password, new_game])
def test_sendings_at_the_same_moment_get_one_answer(make, database):
    form = make()
    browsers = [form.twin() for _tap in range(3)]
    answers = at_once(*(lambda browser=browser: form.send(browser) for browser in browsers))
    assert [each.status_code for each in answers] == [303] * 3
    assert len({each["Location"] for each in answers}) == 1
    assert [signed_in_as(browser) for browser in browsers] == ["zoe"] * 3


def test_every_page_that_takes_a_form_is_tried_above_or_listed_as_unguarded():
    tried = set()
    for make in SIGNING_IN + MAKING:
        Member.objects.filter(is_owner=True).delete()
        tried.add(resolve(make().address.partition("?")[0]).url_name)
    taking_forms = set()
    for route in get_resolver().url_patterns:
        if isinstance(route, URLPattern):
            path = "/" + re.sub("<.*?>", "1", str(route.pattern))
            if Client().post(path).status_code != 405:
                taking_forms.add(route.name)
    assert taking_forms == tried | REDRAWN_ROUTES | UNGUARDED_ROUTES


@pytest.mark.parametrize("make", [welcome, named_link, reset])
def test_a_used_link_serves_nobody_else(make):
    form = make()
    stranger, other_password = form.twin(), form.twin()
    form.send()
    assert form.send(stranger, name="eve", password="eve's password").status_code == 404
    assert form.send(other_password, password="only a guess").status_code == 404
    assert (signed_in_as(stranger), signed_in_as(other_password)) == (None, None)
    assert client_of("eve").get(form.address).status_code == 404


@pytest.mark.parametrize("make", [welcome, named_link, open_link, reset])
def test_a_used_link_leads_its_user_where_it_did(make):
    form = make()
    first = form.send()
    assert form.browser.get(form.address)["Location"] == first["Location"]


@pytest.mark.parametrize("make", [welcome, named_link, open_link])
def test_the_same_name_and_password_in_another_tab_sign_in(make):
    form = make()
    other_tab = Form(None, form.address, {"name": "Zoé", "password": PASSWORD})
    assert form.send()["Location"] == other_tab.send()["Location"]
    assert signed_in_as(other_tab.browser) == "zoe"


def test_a_repeat_signs_in_neither_without_its_cookie_nor_once_the_password_has_changed():
    form = sign_in()
    unanswered, elsewhere = form.twin(), Client(enforce_csrf_checks=True)
    form.send()
    assert form.send(elsewhere).status_code == 403
    access.reset_password(member("zoe"), NEW_PASSWORD)
    assert form.send(unanswered).status_code == 422
    assert (signed_in_as(unanswered), signed_in_as(elsewhere)) == (None, None)


def test_a_repeat_of_any_other_form_signs_nobody_in():
    form = token()
    form.send()
    del form.browser.cookies["vexil_session"]
    assert form.send()["Location"].startswith("/sign-in")


def test_a_token_is_shown_again_on_a_reload_only_in_its_browser_and_not_for_long():
    form = token()
    page = form.send()["Location"]

    def shown(browser):
        return set(re.findall(r"vexil_\w{43}", browser.get(page).text))

    (secret,) = shown(form.browser)
    assert (shown(form.browser), accounts.member_of(secret).name) == ({secret}, "zoe")
    assert shown(client_of("zoe")) == set()
    assert secret[-20:] not in repr(stored())
    Token.objects.update(created_at=F("created_at") - accounts.TOKEN_SHOWN_FOR)
    assert shown(form.browser) == set()


def test_the_same_answers_on_a_fresh_page_and_other_answers_on_the_same_page_both_count():
    form = token()
    form.send()
    form.send(label="Laptop")
    token().send()
    assert sorted(Token.objects.values_list("label", flat=True)) == ["Laptop", "Phone", "Phone"]


def test_a_refused_form_is_judged_afresh():
    form = named_link()
    member("zoe")
    assert form.send().status_code == 422
    member("zoe").delete()
    assert form.send().status_code == 303


def test_a_form_that_a_dead_server_left_unanswered_can_be_sent_again():
    assert sent_forms.claim("key") is None
    SentForm.objects.update(sent_at=F("sent_at") - sent_forms.ABANDONED_AFTER - timedelta(seconds=1))
    assert sent_forms.claim("key") is None


def test_exporting_twice_tells_the_players_once():
    row = stored_game()
    form = Form(owner(), "/transfers", {"export": row.pk})
    assert all(b"".join(form.send()).startswith(b"PK") for _tap in range(2))
    assert row.entries.count() == 2


def test_deleting_an_account_twice_ends_at_the_sign_in_page():
    form = Form("zoe", "/account/delete", {"password": PASSWORD})
    unanswered = form.twin()
    assert form.send()["Location"] == "/account/delete?done=1"
    assert form.send(unanswered)["Location"].startswith("/sign-in")


def test_a_second_tap_leaves_the_first_reset_link_good():
    form = Form(owner(), "/members", {"member": member("zoe").pk})
    links = [re.search(r"/reset/\d+/[\w-]+", form.send().text)[0] for _tap in range(2)]
    assert [Client().get(each).status_code for each in links] == [200, 200]


@pytest.mark.parametrize(("do", "told"), [("confirm", "Confirmed."), ("remove", "No notices go")])
def test_a_mailed_link_answers_twice_alike(do, told):
    mail = member("zoe").addresses.create(service="mail", target="zoe@example.org", state="unconfirmed")
    form = Form(None, f"/notices/{mail.token}", {"do": do})
    assert [(each.status_code, told in each.text) for each in (form.send(), form.send())] == [(200, True)] * 2
