"""Throttling, resets, and the settings behind a proxy."""

import os
import re
import subprocess
import sys
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from tests.club import api_of, client_of, member
from tests.site import PASSWORD
from vexil.club.models import Attempt
from vexil.club.people import accounts, throttle

pytestmark = pytest.mark.django_db


def sign_in(password, name="ana", **meta):
    return Client(**meta).post("/sign-in", {"name": name, "password": password}).status_code


def test_guessing_a_password_is_stopped_for_a_while_without_locking_its_owner_out():
    member("ana")
    guesses = [sign_in(f"guess {n}") for n in range(throttle.MOST_AT_A_NAME_FROM_AN_ADDRESS + 1)]
    assert guesses == [422] * throttle.MOST_AT_A_NAME_FROM_AN_ADDRESS + [429]
    assert sign_in(PASSWORD, "ANA") == 429
    assert sign_in(PASSWORD, HTTP_X_FORWARDED_FOR="203.0.113.7") == 303
    Attempt.objects.update(at=F("at") - timedelta(minutes=throttle.WINDOW_MINUTES, seconds=1))
    assert sign_in(PASSWORD) == 303


def test_signing_in_rightly_never_counts():
    member("ana")
    assert {sign_in(PASSWORD) for _time in range(throttle.MOST_AT_A_NAME_FROM_AN_ADDRESS + 1)} == {303}


@pytest.mark.parametrize("path", ["/join/guess", "/welcome/guess", "/reset/1/guess"])
def test_guessing_links_is_stopped_whatever_address_the_guesser_claims(path):
    answers = [
        Client(REMOTE_ADDR="192.168.1.9", HTTP_X_FORWARDED_FOR=f"203.0.113.{n}").get(path).status_code
        for n in range(throttle.MOST_FROM_AN_ADDRESS + 1)
    ]
    assert answers == [404] * throttle.MOST_FROM_AN_ADDRESS + [429]


def test_the_owner_resets_a_password_with_a_link_that_works_once_and_ends_old_sessions():
    accounts.register("marshal", PASSWORD, owner=True)
    old_session, old_token = client_of("ana"), api_of("ana")
    ask = {"member": member("ana").pk}
    assert client_of("bob").post("/members", ask).status_code == 403
    link = re.search(r"/reset/\d+/[\w-]+", client_of("marshal").post("/members", ask).text)[0]
    assert Client().post(link, {"password": "short"}).status_code == 422
    assert Client().post(link, {"password": "a new password"}).status_code == 303
    assert Client().post(link, {"password": "another password"}).status_code == 404
    assert (sign_in(PASSWORD), sign_in("a new password")) == (422, 303)
    assert (old_session.get("/account").status_code, old_token.get("/api/v1/games").status_code) == (303, 401)


def test_the_deployment_check_is_clean_behind_a_proxy(tmp_path):
    settings = {
        "DJANGO_SETTINGS_MODULE": "vexil.web.settings",
        "VEXIL_ADDRESS": "https://vexil.example.org",
        "VEXIL_DATA": str(tmp_path),
    }
    check = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(check, env=os.environ | settings, capture_output=True, text=True)
    assert "no issues (2 silenced)" in done.stdout, done.stderr
