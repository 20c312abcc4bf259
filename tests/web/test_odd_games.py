"""Odd names on every rule set's pages, and games that this server can no longer open."""

import json
import re
from xml.etree import ElementTree

import pytest

from tests.club import api_of, client_of, game_of, member, stored_game
from tests.web.markup import Page
from vexil import catalogue
from vexil.club.games import demos
from vexil.club.models import Payment, StoredGame
from vexil.club.notices import feeds
from vexil.formats.language import Reader
from vexil.formats.reading.documents import read_document
from vexil.formats.reading.gamefile import GameFile
from vexil.web.responses import url

pytestmark = pytest.mark.django_db

ODD = """ & T'au "Mk. IV" <i id=odd>[b]É=1+1 @everyone %s {0} ?#/\\"""


def names_in(value):
    if isinstance(value, dict):
        yield from (each for key, each in value.items() if key in ("name", "player", "side") and each)
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from names_in(each)


def renamed(value, names):
    if isinstance(value, dict):
        return {renamed(key, names): renamed(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [renamed(each, names) for each in value]
    return f"{value}{ODD}" if value in names else value


@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)
def test_odd_names_show_as_typed_on_every_page_of_a_game(ruleset, monkeypatch):
    """F8, on the demo with every name in it made odd."""
    demo = GameFile.read(catalogue.folder(ruleset) / "demo.yaml")
    data = demo.document.data | {"setup": demo.setup, "expect": {}}
    odd = json.dumps(renamed(data, {data["title"], *names_in(demo.setup)})).encode()
    monkeypatch.setattr(GameFile, "read", lambda _path: GameFile(read_document(odd)))
    row, client = demos.restart(ruleset), client_of(None)
    base = f"/games/{row.pk}"
    has_map = ruleset.drawing and ruleset.drawing(game_of(row).scene(None))
    addresses = ["/", f"{base}/posts", f"{base}/feed.atom", *([f"{base}/map.svg"] if has_map else [])]
    addresses += [url("game", row.pk, as_=seat.name) for seat in row.seats.all()]
    sheets = set()
    for address in addresses:
        answer = client.get(address)
        assert answer.status_code == 200, address
        assert "odd" not in str(answer.headers).replace(row.pk, "")
        if "html" not in answer["Content-Type"]:
            assert not ElementTree.fromstring(answer.content).findall(".//*[@id='odd']")
            continue
        page = Page(answer.text)
        assert ODD in page.text, address
        assert not [tag for tag, attributes in page.tags if attributes.get("id") == "odd"], address
        # Escaped twice, or not at all within quotes.
        values = [value or "" for _tag, attributes in page.tags for value in attributes.values()]
        for text in [page.text, *values]:
            assert not re.search("&(amp|lt|quot|#x27|#39);", text), address
        assert not [attributes for _tag, attributes in page.tags if "mk." in attributes], address
        found = {link for link in page.links if "/sheets/" in link or "/suggestions" in link} - sheets
        addresses += sorted(found)[: 40 - len(sheets)]
        sheets |= set(sorted(found)[: 40 - len(sheets)])


def test_a_game_whose_rule_set_was_removed_breaks_no_list():
    gone, kept = stored_game(public=True), stored_game()
    demo = demos.restart(kept.ruleset)
    Payment.objects.create(game=gone, seat="ana", member=member("ana"), purse="credits", amount=5)
    StoredGame.objects.filter(pk__in=[gone.pk, demo.pk]).update(ruleset_id="naval-war")
    owner = member("ana")
    owner.is_owner = True
    owner.save()
    client, calendar = client_of("ana"), feeds.issue(owner, None, Reader())

    for path in ("/", "/transfers", f"/feeds/{calendar.token}.ics"):
        assert kept.pk in client.get(path).text
    for page in (client.get("/"), client_of(None).get("/"), client.get(f"/games/{gone.pk}")):
        assert "There is no rule set called “naval-war”" in page.text
    assert client.get("/ledger").status_code == 200
    assert len(api_of("ana").get("/api/v1/games").json()) == 2
    assert api_of("ana").get("/api/v1/ledger").json() == {}
