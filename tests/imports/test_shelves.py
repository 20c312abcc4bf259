import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.club import api_of, client_of, member
from tests.imports.lists import WATCH, as_zip
from tests.imports.pasted import APP

pytestmark = pytest.mark.django_db
HANGAR = "/kept/space-combat/ship"
SHIPS = "name,type,class,shield,hull,agility,cost\nLance,escort,Cobra,1,6,3,400\n"


def token(response):
    return re.search(r'name="loaded.f.batch" value="([^"]+)"', response.text)[1]


def previewed(client, paste):
    """Sending a paste that was never previewed previews it."""
    return client.post(HANGAR, {"batch": 1, "paste.f.batch": paste})


def kept():
    return [each.name for each in member("ana").kept.all()]


def test_nothing_is_kept_before_the_preview_is_confirmed_and_replacing_is_announced():
    client = client_of("ana")
    preview = previewed(client, SHIPS)
    assert kept() == []
    client.post(HANGAR, {"batch": 1, "loaded.f.batch": token(preview)})
    assert kept() == ["Lance"]
    assert "under the same name: Lance" in previewed(client, SHIPS).text


def test_one_unfinished_ship_keeps_them_all_out_and_loses_none():
    client = client_of("ana")
    post = "Nom A\nType t\nClasse c\nBCL 1 PDS 2 AGI 3 coût 4\nNom Unfinished\nPDS 5"
    answer = client.post(HANGAR, {"batch": 1, "loaded.f.batch": token(previewed(client, post))})
    assert (answer.status_code, kept()) == (422, [])
    assert 'value="A"' in answer.text and 'value="Unfinished"' in answer.text


def test_an_altered_preview_is_refused_and_a_wrong_paste_stays_in_its_box():
    client = client_of("ana")
    answer = client.post(HANGAR, {"batch": 1, "loaded.f.batch": "x" + token(previewed(client, SHIPS))})
    assert "This preview has expired" in answer.text and kept() == []
    answer = previewed(client, SHIPS.replace("400", "dear"))
    assert "Cell G2" in answer.text and "3,dear\n</textarea>" in answer.text


def test_an_army_list_goes_from_its_page_to_a_shelf():
    client = client_of("ana")
    page = client.post("/army-list", {"file": SimpleUploadedFile("a.rosz", as_zip(WATCH))})
    client.post("/kept/epic-campaign/epic-army", {"batch": 1, "loaded.f.batch": token(page)})
    assert kept() == ["Grey Watch"]
    # The same preview means nothing on another shelf.
    assert client.post(HANGAR, {"batch": 1, "loaded.f.batch": token(page)}).status_code == 422


def test_a_pasted_list_is_previewed_and_a_refused_one_stays_in_its_box():
    client = client_of("ana")
    page = client.post("/army-list", {"paste": APP})
    assert "3 units" in page.text
    client.post("/kept/epic-campaign/epic-army", {"batch": 1, "loaded.f.batch": token(page)})
    assert kept() == ["Grey Watch"]
    refused = client.post("/army-list", {"paste": "<Spearmen>"})
    assert refused.status_code == 422 and "&lt;Spearmen&gt;</textarea>" in refused.text


def test_a_program_reads_a_list_into_records_that_a_shelf_takes():
    api = api_of("ana")
    address = "/api/v1/army-list?ruleset=epic-campaign"
    read = api.post(address, {"text": APP}, content_type="application/json").json()
    army = {"fields": {"name": read["name"], "formations": read["records"]}}
    api.post("/api/v1/kept/epic-campaign/epic-army", army, content_type="application/json")
    assert (kept(), read["points"]) == (["Grey Watch"], 1000)
    file = {"file": SimpleUploadedFile("a.txt", APP.encode("utf-16"))}
    assert api.post("/api/v1/army-list/file", file).json()["units"] == read["units"]
    refused = api.post(address, {"text": "Hello"}, content_type="application/json")
    assert refused.status_code == 422 and "No unit was found" in refused.text


def test_a_visitor_reads_a_list_or_learns_why_not():
    for content, status, text in ((as_zip(WATCH), 200, "Éclaireur"), (b"<catalogue/>", 422, "data file")):
        page = client_of(None).post("/army-list", {"file": SimpleUploadedFile("a", content)})
        assert page.status_code == status and text in page.text


def test_an_armys_preview_gives_its_units_a_table_of_their_own():
    sheet = {"batch": 1, "paste.f.batch": "army,strategy,unit,men\nNorth,2,Levy,50"}
    preview = client_of("ana").post("/kept/mass-combat/army", sheet).text
    rows = [re.findall("<td>(.*?)</td>", row) for row in re.findall("<tr>.*?</tr>", preview, re.DOTALL)]
    assert [row for row in rows if row] == [["North", "2"], ["Levy", "50"]]
