"""Loading and exporting in a browser, and what its forms must refuse."""

import csv
from io import StringIO

from playwright.sync_api import expect

from tests.imports.lists import SQUAD, WATCH, army, as_json, as_zip, pick
from tests.imports.pasted import APP
from tests.imports.sheets import SHIPS, loaded, workbook
from tests.site import PHONE, overflows, press

POST = (
    "[b]Nom :[/b] =1+1\nType : Escorteur\nClasse : Cobra\nBCL : 4\nPDS 20\nAGI 3\n3 ALe F2\nÉquipage : "
    "<i>300\n"
)


def upload(target, name, content):
    with target.page.expect_response(lambda response: response.request.method == "POST"):
        target.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value.path().read_bytes()


def open_loader(page, name):
    loader = page.locator(f"[id='loader-{name}']")
    loader.locator("summary").click()
    return loader


def test_a_forum_post_is_confirmed_into_the_hangar_and_a_spreadsheet_fills_an_army(site):
    page = site.owner(size=PHONE)
    page.goto("/kept/space-combat/ship")
    batch = page.locator("#batch")
    template = download(page, batch.get_by_role("button", name="Template XLSX"))
    assert [ship["name"] for ship in loaded(template, SHIPS).rows] == ["Lance", "Fang"]

    batch.get_by_label("profiles from the forum").fill(POST)
    press(batch, "Preview")
    expect(batch).to_contain_text("Line 8 was not understood: “Équipage : <i>300”")
    expect(page.locator(".games li")).to_have_count(0)
    assert not overflows(page)
    # A forum profile has no cost, so saving asks for it.
    press(batch, "Save to: Hangar")
    expect(batch.get_by_label("Cost")).to_have_attribute("aria-invalid", "true")
    batch.get_by_label("Cost").fill("400")
    press(batch, "Save to: Hangar")
    expect(page.locator(".games li")).to_contain_text("BCL 4, PDS 20, AGI 3, cost 400, weapons 3")
    (ship,) = loaded(download(page, page.get_by_role("link", name="CSV")), SHIPS).rows
    assert (ship["name"], ship["weapons"][0]["force"]) == ("=1+1", 2)

    page.goto("/new/mass-combat")
    page.fill("[name='f.title']", "Ford")
    for n, name in enumerate(["North", "South"]):
        units = f"f.setup.armies.{n}.units"
        page.fill(f"[name='f.setup.armies.{n}.name']", name)
        file = open_loader(page, units).locator("[type=file]")
        upload(file, "units.csv", b"name;men\nA;many")
        expect(page.locator(".alert")).to_contain_text("units.csv: Cell B2, “many”")
        upload(
            file,
            "units.xlsx",
            workbook([["Unité", "Effectif", "Mobilité"], [f"{name} horse", 50, "à cheval"]]),
        )
        press(page, "Use these")
    exported = download(page, open_loader(page, units).get_by_role("button", name="Export CSV"))
    assert list(csv.reader(StringIO(exported.decode("utf-8-sig"))))[1][:2] == ["South horse", "50"]

    page.click("#options > summary")
    table = open_loader(page, "f.options.loss_table")
    upload(
        table.locator("[type=file]"),
        "t.xlsx",
        download(page, table.get_by_role("button", name="Template XLSX")),
    )
    expect(page.locator("[name='f.options.loss_table']")).not_to_be_empty()
    with page.expect_navigation():
        page.get_by_role("button", name="Start on this device").click()
    expect(page.locator("main")).to_contain_text("South horse")


def test_an_army_list_opens_a_campaign_and_a_newer_one_follows(site):
    page = site.owner("Ana")
    page.goto("/new/city-campaign")
    page.fill("[name='f.title']", "Siege")
    for key, value in {"name": "Watch", "player": "Ana", "faction": "watch"}.items():
        page.fill(f"[name='f.setup.armies.0.{key}']", value)
    page.wait_for_load_state("networkidle")
    upload(open_loader(page, "f.setup.armies.0.units").locator("[type=file]"), "a.rosz", as_zip(WATCH))
    expect(page.locator(".loaded")).to_contain_text("Battle Size")
    press(page, "Use these")
    with page.expect_navigation():
        page.get_by_role("button", name="Next: invite the players").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Publish the game").click()

    page.goto("/army-list")
    page.get_by_label("Paste it").fill(APP)
    press(page, "Preview")
    expect(page.locator("#preview")).to_contain_text("Warden Squad")
    # A file chosen after a paste takes its place.
    upload(
        page.locator("[type=file]"),
        "b.json",
        as_json(army(SQUAD | {"customName": "Greys"}, pick("Tank", 90))),
    )
    expect(page.locator("#preview")).to_contain_text("2 units, 175 pts")
    with page.expect_navigation():
        page.get_by_role("button", name="Load the army list of Watch").click()
    expect(page.locator(".loaded")).to_contain_text("Would be withdrawn: Éclaireur")
    tank = page.locator(".matches select").last
    tank.select_option("Éclaireur")
    expect(page.locator(".loaded")).not_to_contain_text("Would be withdrawn")
    tank.select_option("")
    expect(page.locator(".loaded")).to_contain_text("Would be withdrawn: Éclaireur")
    press(page.locator("form", has=page.locator(".matches")), "Enter this list")
    expect(page.locator(".story")).to_contain_text("kept from Wardens")
    expect(page.locator(".story")).to_contain_text("Withdrawn: Éclaireur")
