"""A phone subscribes to notices. Only the browser's talk with its maker's push service is a stand-in."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.club import member
from tests.notices.post_office import Chat, flush, in_thread
from tests.notices.subscriber import Subscriber
from tests.site import PASSWORD, PHONE, go, launch, overflows
from vexil.club.notices.carriers import push

STAND_IN = """
Object.defineProperty(Notification, "permission", { get: () => localStorage.permission || "default" });
Notification.requestPermission = async () => (localStorage.permission = "granted");
const unsubscribe = async () => delete localStorage.subscribed;
const subscription = { toJSON: () => (SUBSCRIPTION), unsubscribe };
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
PushManager.prototype.subscribe = async () => ((localStorage.subscribed = "yes"), subscription);
"""
SHOW = """notice => new Promise((shown) => {
  self.registration.showNotification = async (title, options) => shown([title, options.data.url]);
  self.dispatchEvent(new PushEvent("push", { data: notice }));
})"""


@pytest.fixture
def phone(live_server, settings, monkeypatch):
    # Django's test server would take static files away from our middleware, which versions them.
    monkeypatch.setattr(StaticFilesHandler, "_should_handle", lambda _handler, _path: False)
    # A browser trusts localhost as it does https.
    settings.VEXIL_ADDRESS = "https://club.example"
    member("ana")
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        page = browser.new_context(viewport=PHONE, base_url=live_server.url).new_page()
        page.goto("/sign-in")
        page.fill("[name=name]", "ana")
        page.fill("[name=password]", PASSWORD)
        go(page, "Sign in")
        yield page


def test_one_tap_subscribes_a_phone_until_its_member_signs_out(phone, monkeypatch):
    manifest = phone.request.get(phone.get_attribute("[rel=manifest]", "href")).json()
    for icon in manifest["icons"]:
        assert (
            "{}x{}".format(*Image.open(BytesIO(phone.request.get(icon["src"]).body())).size) == icon["sizes"]
        )

    with closing(Chat()) as service, ThreadPoolExecutor() as worker:
        monkeypatch.setattr(push, "SERVICES", re.compile(re.escape(service.url)))
        subscriber = Subscriber(f"{service.url}/push/1")
        phone.context.add_init_script(STAND_IN.replace("SUBSCRIPTION", subscriber.subscription))
        phone.goto("/notices")
        go(phone, "Tell me on this device")
        expect(phone.get_by_text("this one")).to_be_visible()
        expect(phone.locator("#add-device")).to_be_hidden()
        expect(phone.get_by_text("Sending…")).to_be_visible()
        worker.submit(in_thread, flush).result()
        expect(phone.get_by_text("A test message was sent")).to_be_visible()
        assert not overflows(phone)
        notice = subscriber.read(service.calls[0])
    assert phone.context.service_workers[0].evaluate(SHOW, json.dumps(notice)) == [
        notice["title"],
        notice["url"],
    ]

    later = phone.context.new_page()
    with later.expect_response(lambda answer: answer.request.method == "POST") as renewal:
        later.goto("/")
    assert renewal.value.status == 204

    # Where the browser lets nothing be copied, the text is selected and the page says so.
    later.goto("/notices")
    go(later, "Make a secret address")
    later.evaluate("delete Navigator.prototype.clipboard; document.execCommand = () => false; null")
    later.get_by_role("button", name="Copy").click()
    expect(later.locator("#toast")).to_contain_text("copy it yourself")
    expect(later.get_by_label("Secret address")).to_be_focused()

    later.locator("header summary").click()
    go(later, "Sign out")
    for _try in range(100):
        if not (subscribed := later.evaluate("localStorage.subscribed")):
            break
        later.wait_for_timeout(100)
    assert not subscribed
