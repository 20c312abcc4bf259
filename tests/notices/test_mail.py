"""Mail servers of each kind, and what a member is told of a confirmation."""

import ssl
from contextlib import closing

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from tests.club import client_of
from tests.notices.post_office import Mailbox, add, address_of, allow, flush
from vexil.club.notices.models import Services

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]
LOGIN = {"user": "vexil", "secret": "sesame"}


@pytest.mark.parametrize("half", LOGIN)
def test_half_a_login_is_refused(mailbox, half):
    assert "or neither" in allow("mail", **mailbox.form | {half: LOGIN[half]}).text


def test_a_server_that_offers_no_login_is_not_blamed_on_tls(mailbox):
    page = allow("mail", **mailbox.form | LOGIN).text
    assert ("offers no login" in page, "No secure connection" in page) == (True, False)


@pytest.mark.parametrize("typed", ["ana@straße.de", "ana@Straße.DE", "ana@xn--strae-oqa.de"])
def test_a_domain_keeps_its_sharp_s(mailbox, typed):
    add("ana", "mail", typed)
    flush()
    assert mailbox.take()[0].recipients == ["ana@xn--strae-oqa.de"]
    assert "ana@straße.de" in client_of("ana").get("/notices").text


def test_starttls_with_a_login(tmp_path, monkeypatch):
    authority, context, logins = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def check(server, session, envelope, mechanism, login):
        logins.append((bool(session.ssl), login.login, login.password))
        return AuthResult(success=True)

    with closing(Mailbox(tls_context=context, authenticator=check, auth_required=True)) as mailbox:
        form = mailbox.form | {"security": "starttls"}
        assert "No secure connection" in allow("mail", **form | LOGIN).text
        assert logins == []
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        assert "asks for a login" in allow("mail", **form).text
        assert not Services.current().allows("mail")
        assert allow("mail", **form | LOGIN).status_code == 303
        add("ana", "mail", "ana@club.example")
        flush()
        assert mailbox.take()[0].recipients == ["ana@club.example"]
        assert logins == [(True, b"vexil", b"sesame")] * 2


def test_a_confirmation_mails_card_says_how_it_has_fared(mailbox):
    ana = client_of("ana")

    def card():
        return ana.get("/notices").text.partition('id="address-')[2].partition("</form>")[0]

    mailbox.script.append("554 No")
    add("ana", "mail", "ana@club.example")
    assert "Sending…" in card()
    flush()
    assert "has not gone. The service refused the message. (code 554)" in card()
    assert "Open its link" not in card()
    answer = ana.post("/notices", {"do": "test", "address": address_of("ana").pk})
    assert answer["Location"] == f"/notices#address-{address_of('ana').pk}"
    flush()
    assert "A mail has gone to this address" in card()
