"""Whatever a process draws first, it can draw everything else afterwards."""

import os
import subprocess
import sys

_FRESH_PROCESS = """
import django
django.setup()
from django.test import Client
from django.test.utils import setup_databases
from vexil import catalogue
from vexil.club.games import demos
from vexil.club.notices import letters
from vexil.club.notices.models import Address, Delivery

setup_databases(0, False, serialized_aliases=())
rows = [demos.restart(catalogue.ruleset(name)) for name in ("city-campaign", "epic-campaign")]
for row in rows:
    channel = Address(game=row, service="discord")
    assert letters.write(Delivery(address=channel, game=row, kind="entry", entry=row.head)).picture
for path in ("/map.svg", ""):
    print(*(Client().get(f"/games/{row.pk}{path}").status_code for row in rows))
"""


def test_a_map_drawn_for_a_letter_or_a_file_before_any_page_leaves_the_pages_whole():
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    done = subprocess.run([sys.executable, "-c", _FRESH_PROCESS], env=env, capture_output=True, text=True)
    assert done.stdout.split() == ["200"] * 4, done.stderr
