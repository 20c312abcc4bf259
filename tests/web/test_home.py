"""What the home page puts first, what it leaves a page away, and games that cannot be opened."""

import re
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.club import client_of, game_of, member, order, stored_game, titled
from tests.web.markup import Page
from vexil import catalogue
from vexil.club.games import demos, drafts, health, housekeeping
from vexil.club.games.drafts import Draft
from vexil.club.models import StoredGame
from vexil.formats.reading.presets import preset
from vexil.kernel import Perspective

pytestmark = pytest.mark.django_db


def groups(name="ana", path="/"):
    lists = re.findall(r'<ul class="games" id="(\w+)">(.*?)</ul>', client_of(name).get(path).text, re.DOTALL)
    return {group: re.findall(r'class="cover"[^>]*>([^<]*)', cards) for group, cards in lists}


def test_only_what_truly_waits_claims_my_move():
    titled("Late", round_hours=48), titled("Soon", round_hours=2), titled("Draft", publish=False)
    order(titled("Ordered"), "ana", "fire", ship="Lance")
    order(titled("Holiday", round_hours=1), "referee", "pause")
    order(won := titled("Won"), "bob", "concede")
    order(won, "referee", "validate")
    housekeeping.put_away(titled("Shelved").pk, StoredGame.ARCHIVED)
    housekeeping.set_hidden(member("ana"), titled("Dull"), True)
    epic = catalogue.ruleset("epic-campaign")
    drafts.start_on_one_device(
        member("ana"), epic, "Table", Draft(preset(epic, "battle").setup), public=False
    )

    assert groups() == {
        "waiting": ["Soon", "Late"],
        "running": ["Table", "Ordered"],
        "paused": ["Holiday"],
        "draft": ["Draft"],
    }
    assert client_of("ana").get("/").text.count("Your move") == 2
    assert groups(path="/games") == {"found": ["Dull", "Shelved", "Won"]}
    assert "Dull" in groups("bob")["waiting"]
    assert groups(path="/games?q=SHÉLV+space+Bob") == {"found": ["Shelved"]}
    assert groups(path="/games?q=holi") == {"found": ["Holiday"]}


def test_a_card_names_the_thing_to_do_in_the_readers_language():
    row = stored_game()
    (prompt,) = [each for each in game_of(row).prompts("ana") if each.awaited]
    assert f"Your move {prompt.label}" in " ".join(Page(client_of("ana").get("/").text).text.split())
    french = client_of("ana").get("/", headers={"Accept-Language": "fr"}).text
    assert "Lance" in french and str(prompt.label) not in french


def test_the_home_page_reads_no_log_and_no_snapshot_however_many_games_it_lists():
    def queries():
        client = client_of("ana")
        with CaptureQueriesContext(connection) as made:
            client.get("/")
        return [each["sql"] for each in made]

    stored_game(public=True)
    few = queries()
    for _game in range(3):
        stored_game()
    assert len(queries()) == len(few)
    assert not [sql for sql in few if "club_storedentry" in sql or '"snapshot"' in sql]


@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda each: each.id)
def test_a_board_has_a_small_picture_that_is_kept(ruleset):
    row = demos.restart(ruleset)
    answer = client_of(None).get(f"/games/{row.pk}/thumbnail.svg?at={row.head}")
    if ruleset.drawing and game_of(row).seen_by(None).drawing() is None and answer.status_code == 303:
        assert answer.url.endswith(f"/{ruleset.id}/cover.svg")
        return
    assert "immutable" in answer["Cache-Control"] and len(answer.content) < 20_000
    assert len(list(ElementTree.fromstring(answer.content).iter())) > 6


@pytest.mark.parametrize("damage", [lambda kept: kept[:40], lambda kept: kept.replace(b"Lance", b"Lancf")])
def test_a_damaged_snapshot_is_rebuilt_from_the_log(damage):
    row = stored_game()
    StoredGame.objects.filter(pk=row.pk).update(snapshot=damage(bytes(row.snapshot)))
    page = client_of("ana").get(f"/games/{row.pk}")
    assert (page.status_code, "Lancf" in page.text) == (200, False)
    assert bytes(StoredGame.objects.get(pk=row.pk).snapshot) == bytes(row.snapshot)


def assert_marked(row):
    ana = client_of("ana")
    assert "This game cannot be opened" in ana.get(f"/games/{row.pk}").text
    home = ana.get("/").text
    assert (home.count("Damaged"), home.count("Your move")) == (1, 1)
    assert ana.get(f"/games/{row.pk}/log.jsonl").text.splitlines() == [
        each.line for each in row.entries.all()
    ]


def test_a_game_whose_log_is_unreadable_is_one_marked_card_and_can_be_deleted():
    row, _sound = stored_game(), stored_game()
    row.entries.update(line="{not json")
    StoredGame.objects.filter(pk=row.pk).update(snapshot=None)
    assert_marked(row)
    client_of("marshal").post(f"/games/{row.pk}/manage", {"do": "delete"})
    assert "Damaged" not in client_of("ana").get("/").text
    assert StoredGame.objects.get(pk=row.pk).due_at is None


def test_a_game_whose_rules_raise_is_marked_until_they_are_mended(monkeypatch):
    row, _sound = stored_game(), stored_game()
    with monkeypatch.context() as patch:
        patch.setattr(Perspective, "board", lambda _self: 1 / 0)
        assert_marked(row)
    health.examine_doubtful()
    assert "Damaged" not in client_of("ana").get("/").text
    assert StoredGame.objects.get(pk=row.pk).updated_at == row.updated_at
