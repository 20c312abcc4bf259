"""What members, referees and the owner may type, and where it can lead."""

import socket

import pytest
from aiosmtpd.smtp import AuthResult

from tests.club import client_of, stored_game
from tests.notices.post_office import (
    BOT_TOKEN,
    MATRIX_TOKEN,
    Mailbox,
    add,
    address_of,
    allow,
    flush,
    link_in,
    on_discord,
    owner,
)
from vexil.club.notices.models import Address, Delivery, Services

pytestmark = pytest.mark.django_db
HOOK = "/api/webhooks/1/token"
NOT_ALLOWED = {
    "discord": [
        f"https://elsewhere.example{HOOK}",
        f"https://discord.com.elsewhere.example{HOOK}",
        f"https://discord.com@elsewhere.example{HOOK}",
        f"https://elsewhere.example/https://discord.com{HOOK}",
        f"https://discord.com:444{HOOK}",
        f"https://discord.com{HOOK}/../../users",
        f"https://discord.com{HOOK}?next=x",
        f"https://discord.com{HOOK}\nx",
        "https://discord.com/channels/1/2",
        "\0",
        "",
    ],
    "mail": [
        "ana",
        "ana@host",
        "a@b.example\nBcc: c@d.example",
        "a@b.example, c@d.example",
        "a%b@c.example",
        "\0",
    ],
    "matrix": [
        "ana",
        "@ana",
        "https://elsewhere.example",
        "@ana:club.example/x",
        f"@{'a' * 600}:club.example",
    ],
}


@pytest.fixture
def offline(chat, mailbox, monkeypatch):
    """From here on, any look-up or connection fails the test before it is made."""
    with monkeypatch.context() as patch:
        for holder, name in ((socket, "getaddrinfo"), (socket.socket, "connect")):
            patch.setattr(
                holder, name, lambda *_arguments, **_keys: pytest.fail("a connection was attempted")
            )
        yield


def test_an_address_outside_the_allowed_services_is_refused_with_no_connection(offline):
    complaints = {
        "discord": "This is not a Discord webhook",
        "mail": "A mail address is like",
        "matrix": "A Matrix id",
    }
    ana, marshal, row = client_of("ana"), client_of("marshal"), stored_game()
    for service, targets in NOT_ALLOWED.items():
        for target in targets:
            page = add("ana", service, target, ana)
            assert (page.status_code, complaints[service] in page.text) == (422, True), target
    for target in NOT_ALLOWED["discord"]:
        assert marshal.post(f"/games/{row.pk}/notices", {"do": "add", "target": target}).status_code == 422
    assert not Address.objects.exists()


@pytest.mark.parametrize("service", ["push", "mail", "discord", "telegram", "matrix", "pigeon"])
def test_no_service_is_allowed_until_the_owner_says_so(service):
    assert "The owner does not allow this service." in add("ana", service, "x").text
    assert not Address.objects.exists()


def test_only_a_webhooks_id_token_and_thread_are_kept(offline):
    add("ana", "discord", " https://ptb.discordapp.com/api/v10/webhooks/12/to-ken?thread_id=34 ")
    assert address_of("ana").target == "12/to-ken 34"
    assert "to-ken" not in client_of("ana").get("/notices").text


def test_a_forum_channels_thread_is_passed_on(chat):
    add("ana", "discord", f"{chat.webhook()}?thread_id=34")
    flush()
    assert chat.calls[0].path.endswith("?wait=true&thread_id=34")


def test_mail_goes_only_to_a_confirmed_address_and_stops_by_its_link(mailbox):
    add("ana", "mail", "Ana@Élan.example")
    stored_game()
    flush()
    (asking,) = mailbox.take()
    assert asking.recipients == ["Ana@xn--lan-9la.example"]
    reader = client_of(None)
    assert "Confirm" in reader.get(link_in(asking)).text
    assert address_of("ana").state == "unconfirmed"
    assert reader.post(link_in(asking)[:-1] + "x", {"do": "confirm"}).status_code == 404
    reader.post(link_in(asking), {"do": "confirm"})
    stored_game()
    flush()
    (notice,) = mailbox.take()
    assert notice["List-Unsubscribe"].strip() == f"<http://127.0.0.1:8000{link_in(notice)}>"
    stored_game()
    reader.post(link_in(notice), {"do": "remove"})
    flush()
    assert mailbox.take() == []
    assert reader.get(link_in(notice)).status_code == 404


def test_one_member_cannot_send_a_stranger_many_mails(mailbox):
    ana = client_of("ana")
    for _time in range(10):
        add("ana", "mail", "stranger@club.example", ana)
        ana.post("/notices", {"do": "remove", "address": address_of("ana").pk})
    assert "enough test messages" in add("ana", "mail", "stranger@club.example").text
    assert Delivery.objects.count() == 10


def test_telegram_takes_only_the_chat_that_sent_this_members_code(chat):
    add("ana", "telegram")
    ana, address = client_of("ana"), address_of("ana")
    assert f"https://t.me/club_bot?start={address.token}" in ana.get("/notices").text
    chat.updates += [{"edited_message": {}}, {"message": {"text": "/start 1-other", "chat": {"id": 7}}}]
    assert "has not heard from you" in ana.post("/notices", {"do": "started", "address": address.pk}).text
    assert client_of(None).post(f"/notices/{address.token}", {"do": "confirm"}).status_code == 404


def test_addresses_channels_and_services_are_their_holders_alone(chat):
    row, bob = stored_game(), client_of("bob")
    on_discord(chat, "ana", 1)
    assert bob.post("/notices", {"do": "remove", "address": address_of("ana").pk}).status_code == 422
    assert bob.post(f"/games/{row.pk}/notices", {"do": "add", "target": chat.webhook()}).status_code == 403
    assert "Latest deliveries" not in bob.get(f"/games/{row.pk}/notices").text
    assert bob.post("/services", {"do": "forbid", "service": "discord"}).status_code == 404
    assert client_of("eve").get(f"/games/{row.pk}/notices").status_code == 404
    assert "These get no notices: bob, marshal." in client_of("marshal").get(f"/games/{row.pk}/notices").text


def test_a_member_counts_as_untold_if_he_wants_nothing_or_his_service_is_off(chat):
    page, marshal = f"/games/{stored_game().pk}/notices", client_of("marshal")
    on_discord(chat, "ana", 1)
    on_discord(chat, "bob", 2, [])
    assert "These get no notices: bob, marshal." in marshal.get(page).text
    owner().post("/services", {"do": "forbid", "service": "discord"})
    assert "These get no notices: ana, bob, marshal." in marshal.get(page).text


def test_the_owner_is_warned_while_links_lead_only_to_his_own_computer(settings):
    assert "only on this computer" in owner().get("/services").text
    settings.VEXIL_ADDRESS = "https://club.example"
    assert "only on this computer" not in owner().get("/services").text


def test_the_owners_settings_are_tried_before_they_are_kept_and_secrets_are_not_shown(chat):
    assert "token has expired, or is not right" in allow("matrix", server=chat.url, secret="wrong").text
    assert allow("telegram", server=chat.url, secret="").status_code == 303
    for server in (
        "",
        "club.example",
        "ftp://club.example",
        "https://a@club.example",
        "https://club.example:x",
    ):
        assert "address is like" in allow("discord", server=server).text
    services, page = Services.current(), owner().get("/services").text
    assert (services.matrix_secret, services.telegram_secret) == (MATRIX_TOKEN, BOT_TOKEN)
    assert MATRIX_TOKEN not in page
    assert BOT_TOKEN not in page


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_the_mail_server_gets_its_password_and_never_without_the_encryption_asked_for():
    passwords = []

    def check(server, session, envelope, mechanism, login):
        passwords.append(login.password)
        return AuthResult(success=login.password == b"sesame", handled=False)

    mailbox = Mailbox(authenticator=check, auth_require_tls=False)
    try:
        form = mailbox.form | {"user": "vexil", "secret": "sesame"}
        assert "No secure connection" in allow("mail", **form | {"security": "starttls"}).text
        assert passwords == []
        assert "(code 535)" in allow("mail", **form | {"secret": "wrong"}).text
        assert "A port is a number" in allow("mail", **form | {"port": "0"}).text
        assert not Services.current().allows("mail")
        assert allow("mail", **form).status_code == 303
    finally:
        mailbox.close()
