"""No page of a campaign with secrets shows its reader what is hidden from them."""

import pytest

from tests.club import order

from .campaigns import data
from .test_pages import Visit, campaign
from .test_secrets import ARMIES, GOLD, ROAD

pytestmark = pytest.mark.django_db


@pytest.fixture
def row():
    rules = data(GOLD) | {"sight": "force.units.place", "standings": ["force.gold"]}
    rules["battles"] = data(
        """{briefing: ['{force} pays {force.gold}.'], asks: {hurt: {type: unit, many: yes}},
        after: [{add: 1, to: battle.hurt.xp}, {add: 8000, to: force.gold}]}"""
    )
    row = campaign(rules, data(ARMIES.replace("Axe", "Hatchet")), places=data(ROAD))
    order(row, "ana", "act", force="Red", action="plot", **{"with": {"sum": 900}})
    for _battle in range(2):
        order(row, "ana", "report", sides={"Red": {"result": "win", "hurt": ["Hatchet"]}, "Blue": {}})
    order(row, "bob", "confirm", battle=1)
    return row


def all_pages(row, member):
    visit = Visit(row, member)
    left, seen, texts = [visit.address, f"{visit.address}?at=2", f"{visit.address}/rules"], set(), []
    while left:
        texts.append(visit.open(left.pop()).text)
        fresh = {link for link in visit.page.links if "/sheets/" in link and "download" not in link} - seen
        seen |= fresh
        left += [link for link in fresh if "at=" not in link]
    return " ".join(texts)


@pytest.mark.parametrize("member", ["bob", None])
def test_an_enemy_or_a_spectator_finds_no_secret_on_any_page(row, member):
    text = all_pages(row, member)
    assert [
        word for word in ("Hatchet", "8,973", "8973", "→ 973", "Sum: 900", "Red pays") if word in text
    ] == []
    assert "The standings are secret until the campaign ends." in text and "Out of sight" in text
    assert "This sheet shows only what you can see." in text


def test_an_ally_finds_them_all(row):
    text = all_pages(row, "cid")
    assert all(word in text for word in ("Hatchet", "8973", "→ 973", "Sum: 900", "Red pays"))


@pytest.mark.parametrize(("sheet", "about"), [("unit", "Red/Hatchet"), ("statement", "gold/Red")])
def test_a_sheet_about_what_is_hidden_is_not_found(client, row, sheet, about):
    assert client.get(f"/games/{row.pk}/sheets/{sheet}", {"about": about}).status_code == 404
