"""F16: a game can be renamed, put away, deleted and played again, and its seats can be tidied."""

import csv
import re
from datetime import timedelta
from io import BytesIO, StringIO

import pytest
from django.utils import timezone
from openpyxl import load_workbook

from tests.club import DUEL, api_of, client_of, game_of, member, order, ship, stored_game
from tests.epic_campaign import positions as epic
from tests.storage.keeping import assert_sound
from vexil import catalogue
from vexil.club.games import clock, demos, drafts, housekeeping, seating
from vexil.club.models import StoredGame
from vexil.club.notices import feeds, news
from vexil.formats.language import Reader
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel import Refusal

pytestmark = pytest.mark.django_db


def manage(row, do, by="marshal", **data):
    return client_of(by).post(f"/games/{row.pk}/manage", {"do": do, **data})


def seats(row, do, by="marshal", **data):
    return client_of(by).post(f"/games/{row.pk}/seats", {"do": do, **data})


def holders(row):
    return {seat.name: seat.member and seat.member.name for seat in row.seats.all()}


def days_pass(monkeypatch, days):
    then = timezone.now() + timedelta(days=days)
    monkeypatch.setattr(timezone, "now", lambda: then)


def test_a_new_title_reaches_pages_and_posts_and_the_log_stays():
    row, ana = stored_game(), client_of("ana")
    assert manage(row, "retitle", title=" ").status_code == 422
    manage(row, "retitle", title="Wolf Gate")
    for path in ("/", f"/games/{row.pk}", f"/games/{row.pk}/posts/opening.text"):
        assert "Wolf Gate" in ana.get(path).text and "A test" not in ana.get(path).text
    assert row.entries.count() == 1


@pytest.mark.parametrize("do", ["archive", "abandon"])
def test_a_game_that_is_put_away_takes_no_order_and_loses_no_time(do, monkeypatch):
    row = stored_game(round_hours=2)
    manage(row, do)
    with pytest.raises(Refusal, match=r"archived|abandoned"):
        order(row, "ana", "fire", ship="Lance")
    assert "data-do=" not in client_of("ana").get(f"/games/{row.pk}").text
    assert not api_of("ana").get("/api/v1/games").json()[0]["your_move"]
    assert api_of("ana").get(f"/api/v1/games/{row.pk}").json()["prompts"] == []
    days_pass(monkeypatch, 9)
    clock.tick()
    manage(row, "bring-back")
    order(row, "referee", "resume")
    row.refresh_from_db()
    assert game_of(row).view()["round"] == 1 and row.deadline > timezone.now() + timedelta(hours=1)
    assert row.seats.get(name="ana").awaited
    assert_sound(row)


def test_a_deleted_game_is_nowhere_until_it_is_restored(monkeypatch):
    row, ana = stored_game(public=True, round_hours=2), client_of("ana")
    link = f"/join/{seating.token_of(seating.invite(row.pk, 'ana'))}"
    feed = f"/feeds/{feeds.issue(member('ana'), row, Reader()).token}.atom"
    calendar = f"/feeds/{feeds.issue(member('ana'), None, Reader()).token}.ics"
    ends = ["", "/seats", "/manage", "/log.jsonl", "/feed.atom", "/thumbnail.svg", "/standings.csv", "/rules"]
    paths = [link, feed, *(f"/games/{row.pk}{end}" for end in ends)]
    manage(row, "delete")
    assert {ana.get(path).status_code for path in paths} == {404}
    assert api_of("ana").get(f"/api/v1/games/{row.pk}").status_code == 404
    for page in (*map(ana.get, ("/", "/games", calendar)), client_of(None).get("/")):
        assert row.pk not in page.text
    row.refresh_from_db()
    assert (row.due_at, row.deadline, row.seats.filter(awaited=True).count()) == (None, None, 0)

    days_pass(monkeypatch, 29)
    housekeeping.purge()
    client_of("marshal").post("/games", {"restore": row.pk})
    assert {client_of("ana").get(path).status_code for path in paths} == {200}
    assert_sound(row)


def test_a_deleted_game_is_purged_after_thirty_days(monkeypatch):
    row, kept = stored_game(), stored_game()
    manage(row, "delete")
    days_pass(monkeypatch, 30)
    assert client_of("marshal").post("/games", {"restore": row.pk}).status_code == 404
    housekeeping.purge()
    assert list(StoredGame.objects.all()) == [kept]


def test_playing_again_keeps_players_setup_and_options_and_rolls_other_dice():
    row = stored_game(round_hours=7)
    order(row, "bob", "concede")
    again = StoredGame.objects.get(pk=manage(row, "again").url.split("/")[2])
    drafts.publish(again.pk)
    assert (again.title, holders(again)) == ("A test 2", holders(row))
    game = game_of(again)
    assert (list(game.view()["ships"]), game.scene(None).options.round_hours) == (["Lance", "Fang"], 7)
    assert bytes(again.dice_secret) != bytes(row.dice_secret)
    assert StoredGame.objects.get(pk=manage(again, "again").url.split("/")[2]).title == "A test 3"


OPENINGS = [
    path
    for each in catalogue.rulesets()
    if each.setup_from
    for path in [catalogue.folder(each) / "demo.yaml", *sorted(catalogue.folder(each).glob("presets/*.yaml"))]
]


@pytest.mark.parametrize("path", OPENINGS, ids=lambda path: "/".join(path.parts[-2:]))
def test_a_game_that_came_without_its_draft_is_played_again_from_its_log(path):
    file = GameFile.read(path)
    # A club campaign's templates come with no players.
    players = {"force_names": "Reds\nBlues\nGreens"} if file.ruleset.own_rules else {}
    row = stored_game(file.setup | players, file.ruleset.id, **(file.contents.options or {}))
    StoredGame.objects.filter(pk=row.pk).update(opened_from=None)
    again = StoredGame.objects.filter(pk=manage(row, "again").url.split("/")[2])
    assert client_of("marshal").get(f"/games/{again.get().pk}/setup").status_code == 200
    again.update(dice_secret=row.dice_secret)
    drafts.publish(again.get().pk)
    first, second = (
        re.sub(r"\d{4}-\d\d-\d\dT[\d:]+", "", str(game_of(each).view())) for each in (row, again.get())
    )
    assert first == second


def _played_again(row):
    again = StoredGame.objects.get(pk=manage(row, "again").url.split("/")[2])
    drafts.publish(again.pk)
    return game_of(again).view()


def test_a_late_epic_faction_plays_again_with_its_land_and_army_but_not_what_was_undone():
    row = stored_game(epic.setup(), "epic-campaign")
    order(row, "bob", "move", territory="Hill", armies=["Mob"])
    order(
        row, "referee", "add_faction", faction={"name": "tau", "player": "dan"}, territories=["Ford", "Marsh"]
    )
    order(row, "referee", "enlist", army=epic.army("Cadre", "tau", "Ford"))
    order(row, "referee", "enlist", army=epic.army("Mistake", "tau", "Ford"))
    order(row, "referee", "undo")
    view = _played_again(row)
    places = {name: army["territory"] for name, army in view["armies"].items()}
    assert places == {"Cadia": "Camp", "Mob": "Ford", "Cadre": "Marsh"}
    assert [view["territories"][name]["owner"] for name in ("Ford", "Marsh")] == ["orks", "tau"]


def test_a_late_city_army_plays_again_even_under_the_first_name_of_another():
    armies = [{"name": name, "player": name, "faction": name} for name in ("ana", "bob")]
    row = stored_game({"map": "port-seuil", "armies": armies}, "city-campaign")
    order(row, "referee", "rename_army", army="ana", name="Owls")
    late = {"name": "ana", "player": "cleo", "faction": "Foxes", "units": [{"name": "Scouts", "points": 70}]}
    order(row, "referee", "enlist", army=late)
    armies = _played_again(row)["armies"]
    assert (armies["ana 2"]["player"], list(armies["ana 2"]["units"])) == ("cleo", ["Scouts"])


def test_a_late_force_plays_again_and_one_that_was_brought_back_is_there_once():
    file = GameFile.read(next(path for path in OPENINGS if "club_campaign/presets" in path.as_posix()))
    row = stored_game(file.setup | {"force_names": "Reds\nBlues\nGreens"}, file.ruleset.id)
    order(row, "referee", "retire", force="Reds")
    order(row, "referee", "enlist", force="Reds")
    order(row, "referee", "enlist", force={"name": "Golds"})
    assert {"Reds", "Blues", "Greens", "Golds"} <= set(_played_again(row)["forces"])


def test_a_player_mutes_a_game_leaves_it_and_may_come_back():
    row = stored_game()
    manage(row, "mute", "bob")
    assert news.is_muted(member("bob"), row)
    manage(row, "leave", "bob")
    assert holders(row)["bob"] is None
    assert "at least one referee" in manage(row, "leave").text
    seating.accept(seating.token_of(seating.invite(row.pk, "")), member("bob"))
    assert "bob" in holders(row).values()


def test_a_freed_player_comes_back_only_when_the_referee_seats_them():
    row = stored_game()
    link = f"/join/{seating.token_of(seating.invite(row.pk, ''))}"
    seats(row, "vacate", seat=row.seats.get(name="bob").pk)
    assert "taken you out of this game" in client_of("bob").post(link).text
    assert "bob" not in holders(row).values()
    assert "No member is called" in seats(row, "seat", seat="bob", member="rob").text
    assert "Somebody holds this seat" in seats(row, "seat", seat="ana", member="bob").text
    seats(row, "seat", seat="bob", member=" BÖB ")
    assert holders(row)["bob"] == "bob"


@pytest.mark.parametrize("publish", [True, False])
def test_only_a_stray_seat_is_removed_and_its_link_goes_with_it(publish):
    row = stored_game(publish=publish)
    link = f"/join/{seating.token_of(seating.invite(row.pk, 'Tpyo'))}"
    assert client_of("marshal").get(f"/games/{row.pk}/seats").text.count("Remove the seat") == 1
    for seat in row.seats.all():
        seats(row, "remove", seat=seat.pk)
    assert (list(holders(row)), client_of(None).get(link).status_code) == (["referee", "ana", "bob"], 404)


def tables(client, path):
    sheet = load_workbook(BytesIO(client.get(f"{path}.xlsx").content)).active
    assert all(cell.data_type != "f" for line in sheet.iter_rows() for cell in line)
    written = client.get(f"{path}.csv").content.decode("utf-8-sig")
    return list(sheet.values), list(csv.reader(StringIO(written)))


def test_standings_and_the_ledger_are_spreadsheets_in_which_no_name_is_a_formula():
    row = stored_game(
        DUEL | {"ships": [ship("=1+1", "ana", "@empire"), ship("Fang", "bob", "chaos", hull=1)]},
        hand_dice=True,
    )
    manage(row, "retitle", title="=2+2")
    order(row, "ana", "fire", ship="=1+1", light="Fang")
    order(row, "bob", "fire", ship="Fang")
    order(row, "referee", "resolve", dice=[6, 6])
    order(row, "referee", "validate")
    cells, lines = tables(client_of("ana"), f"/games/{row.pk}/standings")
    assert (cells[1][:4], lines[1][:4]) == (("=1+1", "@empire", 0, 50), ["'=1+1", "'@empire", "0", "50"])
    assert ["Player", "Credits", "Insurance"] in lines
    cells, lines = tables(client_of("ana"), "/ledger")
    assert {line[2] for line in lines[1:]} == {"'=2+2"}
    paid = sum(each.amount for each in member("ana").payments.all())
    assert sum(line[-1] for line in cells[1:]) == paid > 0


@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda each: each.id)
def test_every_rule_sets_standings_are_offered_as_a_spreadsheet(ruleset):
    row, client = demos.restart(ruleset), client_of(None)
    assert f"/games/{row.pk}/standings.xlsx" in client.get(f"/games/{row.pk}").text
    cells, lines = tables(client, f"/games/{row.pk}/standings")
    assert len(cells) == len(lines) > 2
