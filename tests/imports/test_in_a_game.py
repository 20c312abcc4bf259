"""Files sent to the forms of a game that is under way."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.club import client_of, form_for, game_of, stored_game
from tests.imports.lists import WATCH, as_zip
from tests.imports.sheets import workbook
from tests.imports.test_newer_lists import LOSSES, epic

pytestmark = pytest.mark.django_db


def test_the_referee_sends_a_list_from_its_page_to_an_epic_army():
    row = stored_game(epic([{"name": "Wardens", "points": 50, "units": 4, "units_left": 3}]), "epic-campaign")
    client = client_of("marshal")
    page = client.post("/army-list", {"file": SimpleUploadedFile("a.rosz", as_zip(WATCH))})
    address, form = re.search(r'action="(/games/[^"]+)"(.*?)</form>', page.text, re.S).groups()
    preview = client.post(address, dict(re.findall(r'hidden" name="([^"]+)" value="([^"]*)"', form)))
    assert '<option value="Wardens" selected>' in preview.text and game_of(row).tally.head == 1
    client.post(address, form_for(preview, "roster"))
    formations = game_of(row).view()["armies"]["First"]["formations"]
    assert {name: each["units"] for name, each in formations.items()} == {"Wardens": 4, "Éclaireur": 1}


def test_a_table_from_a_file_is_shown_in_its_box_or_refused_by_its_cell():
    armies = [{"name": name, "units": [{"name": name, "men": 50}]} for name in ("North", "South")]
    address = f"/games/{stored_game({'armies': armies}, 'mass-combat').pk}/sheets/tables"
    client = client_of("marshal")
    form = form_for(client.get(address), "set_options") | {"edit": "open f.options.loss_table"}

    def sent(rows):
        return client.post(
            address, form | {"file.f.options.loss_table": SimpleUploadedFile("t", workbook(rows))}
        ).text

    assert "d6\t≤0\t1+\n1-3\t1\t2" in sent(LOSSES)
    assert '<small class="fault">Cell C5, “many”' in sent([*LOSSES[:-1], ["4+", 3, "many"]])
