"""Web Push, to a push service on loopback whose subscriber decrypts."""

import json
import re
from datetime import timedelta
from email.utils import format_datetime

import pytest

from tests.club import client_of, member, order, stored_game
from tests.fog import setup as foggy_setup
from tests.notices.post_office import address_of, flush, owner
from tests.notices.subscriber import Subscriber, claims_of
from vexil.club.notices import news
from vexil.club.notices.carriers import Push, push
from vexil.club.notices.models import Address, Services
from vexil.club.operations import backups
from vexil.kernel import Refusal

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/130.0.0.0 Mobile Safari/537.36"


@pytest.fixture(autouse=True)
def https(settings):
    settings.VEXIL_ADDRESS = "https://club.example:8443"


@pytest.fixture
def phone(chat, monkeypatch):
    monkeypatch.setattr(push, "SERVICES", re.compile(re.escape(chat.url)))
    phone = Subscriber(f"{chat.url}/push/1")
    form = {"do": "device", "target": phone.subscription}
    assert client_of("ana").post("/notices", form, headers={"User-Agent": ANDROID}).status_code == 303
    flush()
    assert phone.read(chat.calls.pop())["title"] == "Vexil's notices for ana will come here."
    return phone


def page_key():
    return re.search(r'data-key="([\w-]+)"', client_of("ana").get("/notices").text)[1]


def renew(phone, name="ana"):
    form = {"do": "renew", "address": address_of("ana").pk, "target": phone.subscription}
    return client_of(name).post("/notices", form).status_code


def test_your_move_reaches_a_phone_signed_and_encrypted(chat, phone, time):
    row = stored_game()
    flush()
    order(row, "referee", "resolve")
    time.passes(minutes=1)
    opening, round = chat.calls
    notice = phone.read(round)
    assert notice["title"] == "A test: Round 1, and your move"
    assert notice["body"].startswith("Waiting for you: Order Lance")
    assert notice["url"] == f"https://club.example:8443/games/{row.pk}"
    claims = claims_of(round, page_key())
    assert (claims["aud"], claims["sub"]) == (chat.url, "https://club.example")
    assert 3600 < claims["exp"] - time.now.timestamp() <= 24 * 3600
    assert int(round.headers["TTL"]) > 0
    assert re.fullmatch(r"[\w-]{1,32}", round.headers["Topic"])
    for header in ("Topic", "Authorization"):
        assert opening.headers[header] == round.headers[header]
    page = client_of("ana").get("/notices").text
    assert ("Chrome, Android" in page, "/push/1" in page) == (True, False)


def test_long_news_is_cut_to_fit_and_replaces_nothing(chat, phone):
    row = stored_game()
    for sign in '"🎲':
        news.tell([member("ana")], row, sign * 500, sign * 5000)
    flush()
    assert len({call.headers["Topic"] for call in chat.calls}) == 3
    for call in chat.calls:
        assert len(json.dumps(phone.read(call), ensure_ascii=False).encode()) < 2700


@pytest.mark.parametrize(
    ("status", "ends"), [(404, True), (410, True), (401, False), (403, False), (503, False)]
)
def test_only_404_and_410_end_a_subscription(chat, phone, time, status, ends):
    chat.script.append((status, b"", {}))
    stored_game()
    flush()
    time.passes(minutes=1)
    assert (len(chat.calls), address_of("ana").state) == ((1, "stopped") if ends else (2, "active"))


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_waited_out_when_it_is_a_date(chat, phone, time, status):
    chat.script.append((status, b"", {"Retry-After": format_datetime(time.now + timedelta(hours=1), True)}))
    stored_game()
    flush()
    time.passes(minutes=59)
    assert len(chat.calls) == 1
    time.passes(minutes=1)
    assert len(chat.calls) == 2


def test_each_visit_renews_the_subscription_but_never_brings_back_a_removed_one(chat, phone):
    assert (renew(phone), renew(phone, "bob")) == (204, 410)
    Address.objects.update(state="stopped")
    afresh = Subscriber(f"{chat.url}/push/2")
    assert (renew(phone), renew(afresh)) == (409, 204)
    stored_game()
    flush()
    assert "your move" in afresh.read(chat.calls[0])["title"]
    client_of("ana").post("/notices", {"do": "remove", "address": address_of("ana").pk})
    assert renew(afresh) == 410


def test_only_the_browser_makers_services_are_accepted():
    """`target` only reads the text: nothing is connected to."""
    read = Push(Services()).target
    hosts = "fcm.googleapis.com updates.push.services.mozilla.com web.push.apple.com a-1.notify.windows.com"
    for host in hosts.split():
        assert host in read(Subscriber(f"https://{host}/w/?token=a%2b:c").subscription)
    endpoints = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:444/a",
        "https://fcm.googleapis.com.elsewhere.example/a",
        "https://fcm.googleapis.com@elsewhere.example/a",
        "https://elsewhere.example?.push.apple.com/a",
        "https://elsewhere.example/web.push.apple.com/a",
        7,
    ]
    good = Subscriber("https://fcm.googleapis.com/a").subscription
    broken = ["", "[]", "[" * 2999, good.replace('"auth": "', '"auth": "AAAA'), good.replace(': "B', ': "A')]
    for typed in [*(Subscriber(each).subscription for each in endpoints), *broken]:
        with pytest.raises(Refusal):
            read(typed)


def test_it_is_offered_over_https_until_the_owner_switches_it_off(settings):
    def offered():
        return "Tell me on this device" in client_of("ana").get("/notices").text

    assert offered()
    owner().post("/services", {"do": "forbid", "service": "push"})
    assert not offered()
    owner().post("/services", {"do": "allow", "service": "push"})
    assert offered()
    settings.VEXIL_ADDRESS = "http://club.example"
    assert not offered()


@pytest.mark.usefixtures("database")
def test_a_restored_club_still_reaches_its_phones(chat, phone, settings, tmp_path):
    settings.VEXIL_DATA, key = tmp_path, page_key()
    backups.back_up(tmp_path / "club.zip")
    Services.objects.all().delete()
    with (tmp_path / "club.zip").open("rb") as file:
        backups.restore(file, replace=True)
    stored_game()
    flush()
    assert claims_of(chat.calls[0], key)
    assert "your move" in phone.read(chat.calls[0])["title"]


def test_a_private_report_is_pushed_with_the_enemy_first_and_none_of_their_secrets(chat, phone, time):
    row = stored_game(foggy_setup(gold=7531), "club-campaign")
    flush()
    chat.calls.clear()
    for _phase in range(2):
        order(row, "referee", "end_phase")
    flush()
    time.passes(minutes=1)
    (notice,) = map(phone.read, chat.calls)
    assert notice["title"] == "A test: Your private report: Round 1"
    assert notice["body"].startswith("No other side is in sight.\nYour side\nRed · Gold: 0")
    assert not any(word in notice["body"] for word in ("7531", "Cat"))
